; Prints a text at the pen. It is tiles and the codes below, as in src/games/ff1/layout.rs.

#include "ram.inc"
#import next_row, next_line, read_next
#export print_text, print_text_at, print_nth_text

NEXT_ROW   = 1              ; 0 ends the text
VALUE      = 2              ; then the address and bank of a routine that prints it, and its A
NEXT_LINE  = 3              ; two rows down
FIRST_TILE = 4

#section
; In: X, Y, A = a text's address and bank.
print_text_at:
    stx cursors + TEXT
    sty cursors + TEXT + 1
    sta cursors + TEXT + 2

; Prints the text at the TEXT cursor, which ends up just past it.
print_text:
    jsr print_tiles
    tax
    tya
    clc
    adc pen
    sta pen
    tya
    sec
    adc cursors + TEXT
    sta cursors + TEXT
    bcc .passed
    inc cursors + TEXT + 1
.passed:
    txa
    beq .done
    cmp #VALUE
    beq .value
    bcs .next_line
    jsr next_row
    jmp print_text
.next_line:
    jsr next_line
    jmp print_text
.done:
    rts
.value:
    ldx #TEXT
    ldy #0
.read_call:
    jsr read_next
    sta temp, y
    iny
    cpy #4
    bne .read_call
    ldx #2
.keep_text:                 ; the value may be a text itself
    lda cursors + TEXT, x
    pha
    dex
    bpl .keep_text
    lda temp
    sta far_pointer
    lda temp + 1
    sta far_pointer + 1
    lda temp + 3
    sta far_a
    lda temp + 2
    jsr far_call
    pla
    tax
    pla
    tay
    pla
    jmp print_text_at

; Copies the tiles at the TEXT cursor to the pen. Out: Y = how many, A = the code after them.
; For a text in another bank the loop runs from RAM, as a far call for each tile would stall the music.
print_tiles:
    lda cursors + TEXT
    sta pointer
    lda cursors + TEXT + 1
    sta pointer + 1
    ldy #0
    lda cursors + TEXT + 2
    cmp bank_now
    bne .elsewhere
.tile:
    lda (pointer), y
    cmp #FIRST_TILE
    bcc .copied
    sta (pen), y
    iny
    bne .tile
.copied:
    rts
.elsewhere:
    ldx #.elsewhere - .tile - 1
.install:
    lda .tile, x
    sta temp, x
    dex
    bpl .install
    point far_pointer, temp
    lda cursors + TEXT + 2
    jmp far_call

; In: the TEXT cursor at a list of texts that show no value, Y = which.
print_nth_text:
    ldx #TEXT
    tya
    beq .found
.skip:
    jsr read_next
    bne .skip
    dey
    bne .skip
.found:
    jmp print_text
