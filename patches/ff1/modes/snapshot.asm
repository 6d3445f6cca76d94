; A battle is saved as each round's orders are given. Resuming sets the same battle up again,
; puts everything back and plays that round, which can only go as it went before.

#include "ram.inc"
#import round_start, round_bytes, enemy_bytes
#export sum_snapshot, store_snapshot

play_round     = 0x9452
erase_enemy    = 0x0C_BBEE
draw_hp_boxes  = 0x0C_AA50
ENEMY_SEATS = 9
ENEMY_SIZE  = 20
rewards = battle_enemies + 13   ; EXP and gold, which the game zeroes when an enemy flees
span   = temp               ; 2 bytes
action = temp + 2
entry  = temp + 3
length = temp + 4
total  = temp + 5
unpaid = temp + 6           ; 2 bytes: a bit for each seat that pays nothing, the first highest
STORE  = 0x80
LOAD   = 0x40

#guard 0C:BBEE was EE B6 6B
#guard 0C:AA50 was 20 76 97

#hook before 0C:9327 order 10 was 4C AE 93
resume_round:
    lda battle_phase
    cmp #ORDERS_SET
    bne .from_the_start
    jsr sum_stored
    cmp snapshot_sum
    bne .from_the_start
    jsr erase_the_fallen
    ldx #0
    ldy #0
.masks:
    lda battle_masks, y
    sta hero_ailment, x
    iny
    next_hero
    bne .masks
    stx battle_boxes
    stx battle_attack
    far draw_hp_boxes
    lda #LOAD
    jsr walk
    jsr clear_unpaid
    inc already_fired
    jmp .resume
.from_the_start:
    rts
.resume:
    leave play_round

#section
erase_the_fallen:
    ldx #ENEMY_SEATS - 1
.seat:
    lda snapshot, x
    cmp battle_enemy_ids, x
    beq .next
    stx battle_target
    txa
    pha
    far erase_enemy
    pla
    tax
.next:
    dex
    bpl .seat
    rts

note_unpaid:
    ldx #0
    stx unpaid
    stx unpaid + 1
.seat:
    lda rewards, x
    ora rewards + 1, x
    ora rewards + 2, x
    ora rewards + 3, x
    eor #0xFF
    cmp #0xFF               ; sets carry only if all four are zero
    rol unpaid
    rol unpaid + 1
    txa
    clc
    adc #ENEMY_SIZE
    tax
    cpx #ENEMY_SEATS * ENEMY_SIZE
    bne .seat
    rts

clear_unpaid:
    ldx #(ENEMY_SEATS - 1) * ENEMY_SIZE
.seat:
    lsr unpaid + 1
    ror unpaid
    bcc .next
    lda #0
    sta rewards, x
    sta rewards + 1, x
    sta rewards + 2, x
    sta rewards + 3, x
.next:
    txa
    sec
    sbc #ENEMY_SIZE
    tax
    bcs .seat
    rts

sum_stored:
    ldx #0
    txa
.add:
    clc
    adc snapshot, x
    inx
    cpx #SNAPSHOT_BYTES
    bne .add
    rts

store_snapshot:
    lda #STORE
    bne walk

; Out: A = the sum of the bytes that a snapshot would hold.
sum_snapshot:
    lda #0
walk:
    sta action
    jsr note_unpaid
    ldx #0
    stx total
    stx entry
.span:
    ldy entry
    lda spans + 2, y
    beq .done
    sta length
    lda spans, y
    sta span
    lda spans + 1, y
    sta span + 1
    iny
    iny
    iny
    sty entry
    ldy #0
.byte:
    lda (span), y
    bit action
    bpl .stored
    sta snapshot, x
.stored:
    bvc .loaded
    lda snapshot, x
    sta (span), y
.loaded:
    clc
    adc total
    sta total
    inx
    iny
    cpy length
    bne .byte
    beq .span
.done:
    lda total
    rts

#ruledef
{
    keep {count} from {address} => word(address) @ byte(count)
}

; All that a round can change or read stale, beside the live pages. The order is frozen.
; With fixes on, each enemy has one more byte and the turn order nine fewer: src/games/ff1/modes/.
SNAPSHOT_BYTES = 9 + 99 + 8 + 3 + 13 * 10 + 2
spans:
    keep 9 from battle_enemy_ids
    keep round_bytes from round_start ; turn order, arithmetic, the random index and the orders
    keep 8 from 0x6B7E      ; the look of each hero's spell
    keep 3 from 0x6BAE      ; first strike, and potions not yet promised
    keep 10 from battle_heroes + 2 + 18 * 0
    keep 10 from battle_heroes + 2 + 18 * 1
    keep 10 from battle_heroes + 2 + 18 * 2
    keep 10 from battle_heroes + 2 + 18 * 3
    keep enemy_bytes from battle_enemies + 2 + 20 * 0
    keep enemy_bytes from battle_enemies + 2 + 20 * 1
    keep enemy_bytes from battle_enemies + 2 + 20 * 2
    keep enemy_bytes from battle_enemies + 2 + 20 * 3
    keep enemy_bytes from battle_enemies + 2 + 20 * 4
    keep enemy_bytes from battle_enemies + 2 + 20 * 5
    keep enemy_bytes from battle_enemies + 2 + 20 * 6
    keep enemy_bytes from battle_enemies + 2 + 20 * 7
    keep enemy_bytes from battle_enemies + 2 + 20 * 8
    keep 2 from unpaid
    keep 0 from 0
