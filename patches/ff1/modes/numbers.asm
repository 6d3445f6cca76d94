; Prints numbers at the pen.

#include "ram.inc"
#import put_tile
#export print_number, print_byte, print_word, print_var, print_gold, divide

#section
; In: A = the least width.
print_gold:
    ldx #2
    pha
.copy:
    lda gold, x
    sta number, x
    dex
    bpl .copy
    pla
    jmp print_number

; In: A = a variable.
print_var:
    tax
    lda vars, x
    ldy #0

; In: A = the number, Y = the least width.
print_byte:
    ldx #0

; In: A, X = the number, low byte first, Y = the least width.
print_word:
    sta number
    stx number + 1
    lda #0
    sta number + 2
    tya

; In: number, A = the least width. It is set to the right.
print_number:
    sta number_width
    ldy #0
.digit:
    lda #10
    jsr divide
    pha
    iny
    lda number
    ora number + 1
    ora number + 2
    bne .digit
.pad:
    cpy number_width
    bcs .print
    lda #SPACE
    jsr put_tile
    dec number_width
    bne .pad
.print:
    pla
    ora #DIGITS
    jsr put_tile
    dey
    bne .print
    rts

; Divides number by A, at most 128. Out: A = the remainder. Keeps Y.
divide:
    sta divisor
    sty kept_y
    ldx #2
    lda #0
.leading:
    ldy number, x
    bne .byte
    dex
    bne .leading
.byte:
    ldy #8
.bit:
    asl number, x
    rol a
    cmp divisor
    bcc .less
    sbc divisor
    inc number, x
.less:
    dey
    bne .bit
    dex
    bpl .byte
    ldy kept_y
    rts
