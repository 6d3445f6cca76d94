; The pen, and windows, on the canvas.

#include "ram.inc"
#import point_at_row
#export draw_window, move_to, next_row, next_line, put_tile

#section
; Moves the pen to its margin, two rows down as in the game's own windows.
next_line:
    inc print_y
next_row:
    ldx print_margin
    ldy print_y
    iny

; In: X, Y = the column and row at which to print, before the next frame. New lines start at that
; column too.
move_to:
    stx print_margin
    sty print_y
    lda #1
    sta stale_rows, y
aim_pen:
    lda print_y
    jsr point_at_row
    ora print_margin
    sta pen
    lda pointer + 1
    sta pen + 1
    rts

; In: A = a tile to print. Keeps X and Y.
put_tile:
    sty kept_y
    ldy #0
    sta (pen), y
    inc pen
    ldy kept_y
    rts

; In: X, Y = the top left corner, A = width, window_height. Both are at least 3.
; Printing goes on two tiles in and two down.
draw_window:
    sta window_width
    stx print_margin
    sty print_y
    tya
    pha
    ldx #0
    jsr window_row
    dec window_height
    dec window_height
    ldx #3
.middle:
    jsr window_row
    dec window_height
    bne .middle
    ldx #6
    jsr window_row
    pla
    tay
    iny
    iny
    ldx print_margin
    inx
    inx
    jmp move_to

; A row that is there already is not sent again, so a window can be drawn over itself to clear it.
window_row:
    jsr aim_pen
    ldy window_width
    dey
    lda border_tiles + 2, x
    jsr change_tile
    lda border_tiles + 1, x
.same:
    dey
    beq .left
    cmp (pen), y
    beq .same
    jsr change_tile
.fill:
    sta (pen), y
    dey
    bne .fill
.left:
    lda border_tiles, x
    jsr change_tile
    inc print_y
    rts

change_tile:
    cmp (pen), y
    beq .done
    sta (pen), y
    sty kept_y
    ldy print_y
    sta stale_rows, y
    ldy kept_y
.done:
    rts

border_tiles:
    #d8 0xF7, 0xF8, 0xF9
    #d8 0xFA, SPACE, 0xFB
    #d8 0xFC, 0xFD, 0xFE
