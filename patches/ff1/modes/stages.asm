; The count of stages, and the values that texts show of it.

#include "ram.inc"
#import print_byte, print_nth_text, stage_names, stage_count
#export row_stage_won, print_won, print_stage, print_stages, print_boss

LONGEST_SPLIT = 0xFE        ; its high byte; above it, a best split is none

#section
row_stage_won:
    inc stages_won
    ldx #0
    sec
    jsr .byte
    sta split
    jsr .byte
    sta split + 1
    jsr .byte
    bne .too_long
    lda split + 1
    cmp #LONGEST_SPLIT
    bcc .timed
.too_long:
    lda #LONGEST_SPLIT
    sta split + 1
.timed:
    rts
.byte:
    inx
    lda clock - 1, x
    tay
    sbc stage_began - 1, x
    pha
    tya
    sta stage_began - 1, x
    pla
    rts

; Out: A = the first stage not yet won, from 0; after a clear, the last.
next_stage:
    lda stages_won
    cmp #stage_count
    bcc .known
    sbc #1
.known:
    rts

print_stage:
    jsr next_stage
    clc
    adc #1
    bne print_plain

print_stages:
    lda #stage_count
    jmp print_plain

print_won:
    lda stages_won
print_plain:
    ldy #0
    jmp print_byte

print_boss:
    aim TEXT, stage_names
    jsr next_stage
    tay
    jmp print_nth_text
