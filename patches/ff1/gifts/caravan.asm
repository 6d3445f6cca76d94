; The caravan sells its one gift once, at the BOTTLE's price, and stays until it has. The retail
; game shuts it when the Fairy is free, which a BOTTLE from elsewhere would bring about too soon.

#include "game.inc"
#import give

shop_kind   = 0x66
stock       = 0x0300
chosen_item = 0x030C
priced_item = 0x0316        ; whose price the list shows, and the shop then asks
sale        = flags         ; object 0 stands for the caravan

CARAVAN = 7
BOTTLE  = 0x0F

NO_SALE      = 0xA472
SELL_GOODS   = 0xA4B0
CANNOT_CARRY = 0xA4B7
PAY          = 0xA4C2
DRAW_BOX     = 0xAA3B
SPEAK        = 0xAA5B

#guard 0E:A472 was A9 25
#guard 0E:A4B7 was A9 0C
#guard 0E:A4C2 was 20 CD A4
#guard 0E:A867 was 99 16 03

#patch 0F:C4E5 was AD 13 62 29 01
    lda sale
    and #GIVEN

; "Buy" has been chosen.
#patch 0E:A48C was 20 5B AA
    jsr refuse_a_second

#section in 0E
refuse_a_second:
    ldx shop_kind
    cpx #CARAVAN
    bne .speak
    tax
    lda sale
    and #GIVEN
    bne .sold
    txa
.speak:
    jmp SPEAK
.sold:
    pla
    pla
    jmp NO_SALE

; The text of the list is ready to be drawn.
#patch 0E:A898 was 20 3B AA
    jsr set_price

#section in 0E
set_price:
    ldx shop_kind
    cpx #CARAVAN
    bne .draw
    ldx #BOTTLE
    stx priced_item
.draw:
    jmp DRAW_BOX

; The party can pay.
#patch 0E:A4AD was AE 0C 03
    jmp sell

#section in 0E
sell:
    lda shop_kind
    cmp #CARAVAN
    beq .gift
    ldx chosen_item
    jmp SELL_GOODS
.gift:
    lda stock
    jsr give
    bcs .no_room
    lda sale
    ora #GIVEN
    sta sale
    jmp PAY
.no_room:
    jmp CANNOT_CARRY
