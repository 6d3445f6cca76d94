; The power-safe save. The live pages are battery-backed too, so they are sealed and marked,
; copied, and unmarked; if the power fails in between, boot finishes the copy.
; The save keeps the game's own format, and adds the run's tag and a stronger sum.

#include "ram.inc"
#import run_tag, has_backup, save_place, sum_snapshot, store_snapshot
#export save_game, load_game, erase_save, is_whole, has_ended, note_clock, row_autosave, row_erase_save

to_map_form    = 0x0B_9A71
to_battle_form = 0x0B_9A2A
check_game_sum = 0x0F_C888
source      = temp          ; 2 bytes each
destination = temp + 2
sum         = temp + 4
FRAMES_TO_SAVE = 3          ; in a battle

#guard 0F:C888 was A9 00 A2 00 18
#guard 0B:9A2A was A9 00 8D B4 68
#guard 0B:9A71 was A9 00 8D B4 68

; Before the game wipes the live pages for its title screen.
#hook before 0F:C012 order 10 was A9 00 8D 00 20
finish_cut_save:
    lda #LIVE_PAGE
    jsr is_whole
    bne .nothing_pending
    jmp finish_save
.nothing_pending:
    rts

#section
; A battle keeps levels, spells and ailments in a form of its own, which no save should hold.
row_autosave:
save_game:
    lda battle_phase
    cmp #ORDERS_SET
    bne write_save
    ldx #0
    ldy #0
.keep_masks:
    lda hero_ailment, x
    sta battle_masks, y
    iny
    next_hero
    bne .keep_masks
    far to_map_form
    jsr sum_snapshot
    sta snapshot_sum
    jsr write_save
    far to_battle_form
    ldx #0
    ldy #0
.restore_masks:
    lda battle_masks, y
    sta hero_ailment, x
    iny
    next_hero
    bne .restore_masks
    lda clock_running       ; it counts the frames that the game waits for, and this missed some
    beq .done
    lda clock_reached
    clc
    adc #FRAMES_TO_SAVE
    sta clock_reached
    bcc .done
    inc clock_reached + 1
    bne .done
    inc clock_reached + 2
.done:
    rts

write_save:
    jsr save_place
    lda battle_random
    sta saved_random
    lda #SAVE_FORMAT
    sta save_format
    ldx #3
.tag:
    lda run_tag, x
    sta run_id, x
    dex
    bpl .tag
    lda #LIVE_PAGE
    jsr seal_of
    stx live + SEAL
    sta live + SEAL + 1
    lda #SIGNED
    sta live + SAVE_SIGN
    ldx #0
    stx live + SAVE_SUM
    lda #MARKED             ; the game's own sum counts the mark, which must be written last
    clc
.add:
    adc live, x
    adc live + 0x100, x
    adc live + 0x200, x
    adc live + 0x300, x
    inx
    bne .add
    eor #0xFF
    sta live + SAVE_SUM
    lda #MARKED
    sta live + SAVE_MARK

; Can be run again from its start, any number of times.
finish_save:
    ldx #0
.copy:
    lda live, x
    sta save, x
    lda live + 0x100, x
    sta save + 0x100, x
    lda live + 0x200, x
    sta save + 0x200, x
    lda live + 0x300, x
    sta save + 0x300, x
    inx
    bne .copy
    lda #has_backup
    beq .copied
.back_up:
    lda live, x
    sta backup, x
    lda live + 0x100, x
    sta backup + 0x100, x
    lda live + 0x200, x
    sta backup + 0x200, x
    lda live + 0x300, x
    sta backup + 0x300, x
    inx
    bne .back_up
    lda battle_phase
    cmp #ORDERS_SET
    beq .copied             ; the clock is running
    jsr note_clock
.copied:
    lda battle_phase
    cmp #ORDERS_SET
    bne .unmark
    jsr store_snapshot
.unmark:
    lda #0
    sta live + SAVE_MARK
    rts

note_clock:
    lda clock
    sta clock_reached
    lda clock + 1
    sta clock_reached + 1
    lda clock + 2
    sta clock_reached + 2
    rts

; Another game's save is left alone.
row_erase_save:
erase_save:
    lda #has_backup
    beq .own_copy
    lda #0
    sta backup + SAVE_MARK
.own_copy:
    lda #SAVE_PAGE
    jsr is_ours
    bne .done
    lda #ENDED
    sta save + SAVE_MARK
.done:
    rts

; Loads this run's save, or its backup if the save is damaged. Out: Z set if it did.
load_game:
    lda #SAVE_PAGE
    jsr is_whole
    beq .load
    lda #has_backup
    eor #1
    bne .done
    jsr holds_another_game
    bne .done
    lda #BACKUP_PAGE
    jsr is_whole
    bne .done
.load:
    lda #LIVE_PAGE
    sta destination + 1
    ldy #0
    sty destination
    ldx #4
.byte:
    lda (source), y
    cpy #SAVE_MARK
    bne .store
    cpx #4
    beq .next               ; the live pages must not come out marked
.store:
    sta (destination), y
.next:
    iny
    bne .byte
    inc source + 1
    inc destination + 1
    dex
    bne .byte
.done:
    rts

; Out: Z clear if the save is sound by the game's own rule, and is not this run's.
holds_another_game:
    lda save + SAVE_MARK
    cmp #MARKED
    bne .no
    jsr check_game_sum
    bcs .no
    lda #SAVE_PAGE
    jmp is_ours
.no:
    lda #0
    rts

; Out: Z set if this run's save was erased, and nothing has taken its place.
has_ended:
    lda #SAVE_PAGE
    ldx #ENDED
    bne has_mark

; In: A = the first page of a copy. Out: Z set if it is marked and has this run's tag; source = it.
is_ours:
    ldx #MARKED
has_mark:
    jsr point_source
    ldy #SAVE_MARK
    txa
    cmp (source), y
    bne .done
    ldy #<(run_id + 3)
    ldx #4
.tag:
    lda (source), y
    cmp run_tag - 1, x
    bne .done
    dey
    dex
    bne .tag
.done:
    rts

; The same, and its seal must match too.
is_whole:
    jsr is_ours
    bne .done
    lda source + 1
    jsr seal_of
    ldy #SEAL + 1
    cmp (source), y
    bne .done
    dey
    txa
    cmp (source), y
.done:
    rts

; In: A = the first page of a copy. Out: X, A = a sum and a sum of sums, which a change of any
; byte or of their order alters; source = the copy.
seal_of:
    pha
    jsr point_source
    ldx #0
    stx sum
    ldy #SEAL
    jsr .page
    jsr .page
    jsr .page
    jsr .page
    pla
    sta source + 1
    lda sum
    rts
.page:
    dey
    txa
    clc                     ; a carry from the second sum could hide a damaged byte
    adc (source), y
    tax
    adc sum
    sta sum
    tya
    bne .page
    inc source + 1
    rts

point_source:
    sta source + 1
    lda #0
    sta source
    rts
