; The modes' shop at the fast pace: it says what its goods do, and sells ten at once.

FAST_PACE = true
#include "../../modes/shop.inc"
#import look_up, compose, count_ten, buy_all_but_one
#import phrase_goods, phrase_select_for_ten

composed = 0x6C00           ; as in details.inc

PAD_SELECT  = 0x20
DETAILS_ROW = 21            ; free unless the list is at its longest
DETAILS_COLUMNS = 25

; Like `choose`, with the details of the goods under the cursor. SELECT buys all but the last of ten.
browse:
    sta choice_count
    stx cursor_x
    jsr screen_show
.moved:
    lda choice
    asl a
    adc #TOP
    sta cursor_y
    jsr describe_goods
.wait:
    jsr screen_frame
    ldx choice
    and #PAD_A | PAD_B | PAD_SELECT | PAD_UP | PAD_DOWN
    beq .wait
    bmi .picked
    cmp #PAD_B
    bcs .done
    cmp #PAD_SELECT
    bcs .ten
    cmp #PAD_DOWN
    beq .down
    dex
    bpl .step
    ldx stock_count
    bne .step
.down:
    inx
    cpx choice_count
    bcc .step
    ldx #0
.step:
    stx choice
    far move_sound
    jmp .moved
.ten:
    cpx stock_count
    beq .wait
    lda stock, x
    jsr count_ten
    jsr buy_all_but_one
.picked:
    far confirm_sound
    lda choice
    clc
.done:
    rts

describe_goods:
    lda stock_count
    cmp #(DETAILS_ROW - TOP) / 2
    bcs .done
    at 5, DETAILS_ROW
    ldx #DETAILS_COLUMNS
.blank:
    lda #0xFF
    jsr put_tile
    dex
    bne .blank
    at 5, DETAILS_ROW
    ldx choice
    cpx stock_count
    beq .done
    lda stock, x
    jsr look_up
    lda #phrase_goods
    ldx #DETAILS_COLUMNS
    ldy #1
    bne print_phrase
.done:
    rts

show_hint:
    window 18, 23, 13, 6
    at 20, 25
    lda #phrase_select_for_ten
    ldx #10
    ldy #2

; In: as for compose.
print_phrase:
    jsr compose
    ldx #0
.tile:
    txa
    pha
    lda composed, x
    beq .done
    bmi .put
    inc print_y
    lda print_margin
    sta print_x
    bne .next
.put:
    jsr put_tile
.next:
    pla
    tax
    inx
    bne .tile
.done:
    pla
    rts
