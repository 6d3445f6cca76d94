; The modes' shop at the fast pace: it says what its goods do, and sells ten at once.

FAST_PACE = true
#include "../../modes/shop.inc"
#import look_up, compose, count_ten, buy_all_but_one
#import phrase_goods, text_select_for_ten

composed = 0x6C00           ; as in details.inc

DETAILS_ROW = 21            ; free unless the list is at its longest
DETAILS_COLUMNS = 25

; Like `choose`, with the details of the goods under the cursor. SELECT buys all but the last of ten.
browse_goods:
    sta choice_count
    stx cursor_x
    sty choice_top
    lda #2
    sta choice_step
    lda #PAD_A | PAD_B | PAD_SELECT
    sta choice_exits
    point on_choice, describe_goods
.browse:
    jsr browse
    bcs .done
    tax
    lda pad_pressed
    and #PAD_SELECT
    beq .done
    cpx stock_count
    beq .browse
    lda stock, x
    jsr count_ten
    jsr buy_all_but_one
    clc
.done:
    lda choice
    rts

describe_goods:
    lda stock_count
    cmp #(DETAILS_ROW - TOP) / 2
    bcs .none
    at 5, DETAILS_ROW
    ldx #DETAILS_COLUMNS
.blank:
    lda #SPACE
    jsr put_tile
    dex
    bne .blank
    at 5, DETAILS_ROW
    ldx choice
    cpx stock_count
    beq .none
    lda stock, x
    jsr look_up
    lda #phrase_goods
    ldx #DETAILS_COLUMNS
    ldy #1
    jsr compose
    ldx #0
.tile:
    lda composed, x
    bpl .none
    jsr put_tile
    inx
    bne .tile
.none:
    rts

show_hint:
    window 18, 23, 13, 6
    print text_select_for_ten
    rts
