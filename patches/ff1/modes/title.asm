; The game saves by itself, so the title screen must not let a new game slip over a save.

#include "ram.inc"
#include "screen.inc"
#import load_game, has_ended, text_run_over, text_other_save, text_replace_save, text_keep_or_replace

begin_play = 0xC0B7

; Carry is set for NEW GAME.
#hook after 0F:C074 was 20 56 A1
title_chosen:
    bcs .new_game
    jsr load_game
    bne .not_loaded
    leave begin_play
.not_loaded:
    jsr has_ended
    bne .not_ended
    jsr open_notice
    lda save + stages_won - live
    sta stages_won
    print text_run_over
    jmp .told
.not_ended:
    jsr holds_a_save
    bne .go_on
    jsr open_notice
    print text_other_save
.told:
    jsr wait_for_button
    jmp restart_game
.go_on:
    rts
.new_game:
    jsr holds_a_save
    bne .go_on
    jsr screen_clear
    window 1, 6, 30, 9
    print text_replace_save
    window 1, 15, 30, 7
    at 5, 17
    print text_keep_or_replace
    lda #0
    sta choice
    lda #2
    ldx #2
    ldy #17
    jsr choose
    bcs .keep
    beq .keep
    lda #0
    sta PPU_MASK
    rts
.keep:
    jmp restart_game

#section
open_notice:
    jsr screen_clear
    window 1, 8, 30, 13
    rts

; Out: Z set if a save of any game is there, whole or not.
holds_a_save:
    lda save + SAVE_MARK
    cmp #MARKED
    bne .done
    lda save + SAVE_SIGN
    cmp #SIGNED
.done:
    rts
