; Buying ten, for the game's shops and the modes'. Each then sells the last one as it sells any.

#include "details.inc"
#export count_ten, buy_all_but_one

gold       = 0x601C
BAG_SIZE   = 99
LOAD_PRICE = 0x0E_ECB9

#section
; In: A = goods. Out: `amount` and `total` for as many of ten as fit and can be paid for, and
; carry set if that is more than one.
count_ten:
    sta item
    far LOAD_PRICE
    lda tmp
    sta price
    lda tmp + 1
    sta price + 1
    lda #0
    ldx #3
.clear:
    sta amount, x           ; and the total
    dex
    bpl .clear
.one_more:
    ldx item
    cpx #FIRST_GOODS
    bcc .counted            ; a second key item is of no use
    lda amount
    cmp #10
    bcs .counted
    adc item_counts, x
    cmp #BAG_SIZE
    bcs .counted
    lda total
    adc price
    sta tmp
    lda total + 1
    adc price + 1
    tax
    lda total + 2
    adc #0
    tay
    stx tmp + 1
    sty tmp + 2
    lda gold
    cmp tmp
    lda gold + 1
    sbc tmp + 1
    lda gold + 2
    sbc tmp + 2
    bcc .counted
    lda tmp
    sta total
    stx total + 1
    sty total + 2
    inc amount
    bne .one_more
.counted:
    lda amount
    cmp #2
    rts

buy_all_but_one:
    lda amount
    cmp #2
    bcc .done
    dec amount
    ldx item
    inc item_counts, x
    lda gold
    sbc price
    sta gold
    lda gold + 1
    sbc price + 1
    sta gold + 1
    bcs buy_all_but_one
    dec gold + 2
    bcc buy_all_but_one
.done:
    rts
