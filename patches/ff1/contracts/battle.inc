; Sending the first four into battle.

HIDDEN_Y = 0xE8

run_contract_battle:
    lda phase
    cmp #IN_BATTLE
    beq .fight
    rts
.fight:
    jsr load_market
    lda risk
    jsr take_route
    far contracts_resuming
    bne .placed
    jsr place_fighters
    jsr start_rule
    jsr next_revision
.placed:
    ldx backdrop
    ldy #0
    tya                     ; the game's formation 0 is `battle_record`
    far fight
    jmp settle

place_fighters:
    ldx #0
.empty:                     ; an empty place is a fallen hero with no name
    txa
    pha
    ldy #0
    tya
    sta fighter_place, x
.byte:
    sta fighter_spells, x
    cpy #FIGHTER_USED
    bcs .next
    sta fighter, x
.next:
    inx
    iny
    cpy #MAGIC_USED
    bne .byte
    pla
    tax
    inc fighter_ailments, x
    lda #SPACE
    sta fighter_name, x
    sta fighter_name + 1, x
    sta fighter_name + 2, x
    sta fighter_name + 3, x
    jsr next_fighter
    bne .empty
    address send_member
    ldy #FIGHTERS
    jmp each_member

; Moves X on a fighter. Sets the zero flag after the last.
next_fighter:
    txa
    clc
    adc #FIGHTER_LEN
    tax
    rts

; Out: X = the offset of the fighter in place A.
find_fighter:
    lsr a
    ror a
    ror a
    tax
    rts

; Writes the member in hand as the game's own hero.
send_member:
    jsr load_fighter
    lda place
    jsr find_fighter
    stx temp + 1
    ldy place
    iny
    tya
    sta fighter_place, x
    lda #0
    sta fighter_ailments, x
    lda hero_class
    sta fighter_class, x
    lda hero_hp
    sta fighter_hp, x
    lda hero_hp + 1
    sta fighter_hp + 1, x
    lda hero_max_hp
    sta fighter_max_hp, x
    lda hero_max_hp + 1
    sta fighter_max_hp + 1, x
    ldy member
    lda member_level, y
    sta fighter_level, x
    dec fighter_level, x
    lda member_gear, y
    beq .unarmed
    ora #EQUIPPED
    sta fighter_weapon, x
.unarmed:
    lda #4
    sta temp
.name_and_armour:
    lda member_name, y
    sta fighter_name, x
    lda member_gear + 1, y
    beq .bare
    clc
    adc #EQUIPPED - WEAPONS
    sta fighter_armour, x
.bare:
    inx
    iny
    dec temp
    bne .name_and_armour

    ldx temp + 1
    ldy #0
.stat:
    lda hero + HERO_DAMAGE, y
    sta fighter_damage, x
    cpy #5
    beq .magic
    lda hero_stats, y
    sta fighter_stats, x
    inx
    iny
    bne .stat

.magic:
    lda #0
    sta counter
.level:
    lda counter
    clc
    adc member
    tay
    lda counter
    adc temp + 1
    tax
    lda member_spent, y
    sta temp
    ldy counter
    lda hero_charges, y
    sta fighter_max_charges, x
    sec
    sbc temp
    sta fighter_charges, x
    tya
    asl a
    asl a
    adc temp + 1
    tax
    lda hero_spells, y
    sta temp
    ldy #0
.spell:
    iny
    lsr temp
    bcc .unknown
    tya
    sta fighter_spells, x
    inx
.unknown:
    lda temp
    bne .spell
    inc counter
    lda counter
    cmp #8
    bne .level
    rts

hide_empty_places:
    ldx #0
    ldy #0
.place:
    lda fighter_place, x
    bne .next
    lda #HIDDEN_Y
    sta fighter_sprite_y, y
.next:
    iny
    iny
    iny
    iny
    jsr next_fighter
    bne .place
    rts
