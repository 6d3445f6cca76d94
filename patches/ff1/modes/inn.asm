; A rest that is paid for. Each stay doubles the price of the next.

#include "ram.inc"
#include "screen.inc"
#import row_rest, rest_revives, inn_price, text_too_poor, text_no_need
#export row_inn, print_inn

DEAREST = 0x07              ; from this high byte on, twice the price would take seven digits

#section
row_inn:
    jsr needs_rest
    bcs .pay
    jsr open_notice
    print text_no_need
    jmp wait_for_button
.pay:
    jsr find_price
    lda gold
    sec
    sbc number
    tax
    lda gold + 1
    sbc number + 1
    tay
    lda gold + 2
    sbc number + 2
    bcc .too_poor
    stx gold
    sty gold + 1
    sta gold + 2
    lda number + 2
    cmp #DEAREST
    bcs .rest
    inc inn_stays
.rest:
    jmp row_rest
.too_poor:
    jsr open_notice
    print text_too_poor
    jmp wait_for_button

open_notice:
    jsr screen_clear
    window 1, 12, 30, 5
    rts

print_inn:
    jsr find_price
    lda #0
    jmp print_number

; Out: number.
find_price:
    point number, inn_price
    lda #0
    ldx inn_stays
    beq .known
.double:
    asl number
    rol number + 1
    rol a
    dex
    bne .double
.known:
    sta number + 2
    rts

; Sets carry if a rest would change any hero.
needs_rest:
    ldx #0
.hero:
    lda hero_ailment, x
    beq .well
    cmp #DEAD
    bne .yes
    lda #rest_revives
    beq .next
.yes:
    sec
    rts
.well:
    lda hero_hp, x
    cmp hero_max_hp, x
    bne .yes
    lda hero_hp + 1, x
    cmp hero_max_hp + 1, x
    bne .yes
    txa
    tay
.charges:
    lda hero_charges, y
    cmp hero_max_charges, y
    bne .yes
    iny
    tya
    and #7
    bne .charges
.next:
    next_hero
    bne .hero
    clc
    rts
