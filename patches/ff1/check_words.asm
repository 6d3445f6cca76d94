; Shows the run's three check words on the title screen, so that racers can compare games.

#import check_words, check_words_row, check_words_tile

WIDTH = 20
LEFT = 6

box_x      = 0x38
box_y      = 0x39
box_width  = 0x3C
box_height = 0x3D
DRAW_BOX   = 0xC006

PPU_STATUS  = 0x2002
PPU_ADDRESS = 0x2006
PPU_DATA    = 0x2007

; The title's own boxes are drawn and the screen is still off.
#hook before 0E:A1AD was A9 0F 8D 15 40
    lda #LEFT - 1
    sta box_x
    lda #check_words_row - 1
    sta box_y
    lda #WIDTH + 2
    sta box_width
    lda #3
    sta box_height
    jsr DRAW_BOX

    lda PPU_STATUS
    lda #>check_words_tile + LEFT
    sta PPU_ADDRESS
    lda #<check_words_tile + LEFT
    sta PPU_ADDRESS
    ldx #0
.letter:
    lda check_words, x
    sta PPU_DATA
    inx
    cpx #WIDTH
    bne .letter
    rts
