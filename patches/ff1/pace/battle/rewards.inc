; One screen for the spoils, and one for each hero who gains any number of levels.

level_hero    = 0x86        ; 2 bytes: the hero's record
HERO_LEVEL    = 0x26
TOP_LEVEL     = 49          ; counted from 0
stats_gained  = 0x6AAC      ; 0 or 1 for each of the five
combat_boxes  = 0x6AF8
stats_line    = 0x6B3A
MESSAGE_BOX   = 4
LEVEL_GAINED  = 0x20        ; in raised_stats, above a bit for each stat

; The texts of DRAW_REWARD_BOX; the last two begin runs of four.
TEXT_PERISHED = 0
TEXT_SPOILS   = 1
TEXT_LEVEL    = 5

; Bank 0B
POINT_AT_EXP       = 0x9BF3
POINT_AT_THRESHOLD = 0x9C01
GAIN_LEVEL         = 0x9C14
COMPARE_POINTED    = 0x9EB1 ; Y + 1 bytes
DRAW_REWARD_BOX    = 0x9F3B ; A = which, X = its text
CLOSE_REWARD_BOXES = 0x9F57

; The party keeps its order.
#patch 0C:AC96 was A2
    rts

#patch 0B:9B1A was A9 04 20
    jmp 0x9B25

#patch 0B:9B58 was A9 00 8D A6 6A A9 01 8D A7 6A 20 C5 9D
    ldx #TEXT_SPOILS
    jsr draw_four_boxes
    lda #MESSAGE_BOX
    ldx #TEXT_PERISHED
    jsr DRAW_REWARD_BOX
    nop

#section in 0B
; In: X = the first text.
draw_four_boxes:
    stx reward_text
    lda #0
.box:
    pha
    ldx reward_text
    inc reward_text
    jsr DRAW_REWARD_BOX
    pla
    clc
    adc #1
    cmp #4
    bne .box
    rts

; GAIN_LEVEL returns where it began to show the level.
#patch 0B:9D65 was A9
    rts

#patch 0B:9BE8 was 20 01 9C
    jmp gain_levels

#section in 0B
gain_levels:
    lda #0
.level:
    sta raised_stats
    ldy #HERO_LEVEL
    lda (level_hero), y
    cmp #TOP_LEVEL
    beq .show
    jsr POINT_AT_EXP
    jsr POINT_AT_THRESHOLD
    ldy #2
    jsr COMPARE_POINTED
    bcc .show
    jsr GAIN_LEVEL
    jsr frame               ; many levels in one frame would stall the music
    ldx #4
    lda #1
.stat:
    asl a
    ora stats_gained, x
    dex
    bpl .stat
    ora raised_stats
    bne .level
.show:
    lda raised_stats
    beq .done
    ldx #TEXT_LEVEL
    jsr draw_four_boxes
    far list_raised_stats
    bcc .shown
    lda #MESSAGE_BOX
    jsr DRAW_MESSAGE_BOX
    inc combat_boxes
.shown:
    jsr wait_for_button
    jmp CLOSE_REWARD_BOXES
.done:
    rts

#section
; Out: X, Y = the text, with carry set, if any stat rose.
list_raised_stats:
    lda raised_stats
    cmp #LEVEL_GAINED + 1
    bcc .done
    ldx #0
    ldy #0
.letter:
    lda raised_stats
    lsr a
    bcc .next
    lda .words, x
    sta stats_line, y
    iny
.next:
    inx
    txa
    and #3
    bne .letter
    lsr raised_stats
    bne .letter
    ldx #lo(stats_line)
    ldy #hi(stats_line)
.done:
    rts
.words:                     ; Str Agi Int Vit Lck up
    #d 0x9CB7B5FF_8AAAACFF_92B1B7FF_9FACB7FF_95A6AEFF_B8B30000
