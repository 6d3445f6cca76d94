; A shop of consumables, at the prices that this run's shops ask.
; The file that includes this one sets FAST_PACE.

#include "ram.inc"
#include "screen.inc"
#import fetch, read_next, draw_gold_window
#import text_shop, text_leave, text_thanks, text_too_poor, text_bag_full, text_shop_columns
#export row_shop

stock_count = row_work
line        = row_work + 1
stock       = row_work + 2
TOP      = 11
BAG_SIZE = 99
item_names = 0x0A_B700

#section
; Operands: the count of goods, then each.
row_shop:
    jsr fetch
    sta stock_count
    ldx #0
    stx choice
.read:
    jsr fetch
    sta stock, x
    inx
    cpx stock_count
    bne .read
    jsr screen_clear
    jsr open_message
    print text_shop
    window 1, 7, 30, 16
    at 14, TOP - 2
    print text_shop_columns
#if FAST_PACE
{
    jsr show_hint
}
.redraw:
    jsr draw_goods
    jsr draw_gold_window
    ldx stock_count
    inx
    txa
    ldx #2
    ldy #TOP
#if FAST_PACE
{
    jsr browse_goods
}
#else
{
    jsr choose
}
    bcs .leave
    cmp stock_count
    beq .leave
    jsr open_message
    jsr buy
    jmp .redraw
.leave:
    rts

open_message:
    window 1, 2, 30, 5
    rts

buy:
    ldx choice
    ldy stock, x
    lda item_counts, y
    cmp #BAG_SIZE
    bcs .full
    tya
    far load_price
    lda gold
    sec
    sbc temp
    tax
    lda gold + 1
    sbc temp + 1
    tay
    lda gold + 2
    sbc #0
    bcc .too_poor
    stx gold
    sty gold + 1
    sta gold + 2
    ldy choice
    ldx stock, y
    inc item_counts, x
    print text_thanks
    rts
.full:
    print text_bag_full
    rts
.too_poor:
    print text_too_poor
    rts

draw_goods:
    lda #0
    sta line
.next:
    lda line
    asl a
    adc #TOP
    tay
    ldx #5
    jsr move_to
    ldx line
    cpx stock_count
    beq .last
    lda stock, x
    pha
    pha
    jsr print_item
    pla
    far load_price
    ldx #2
.price:
    lda temp, x
    sta number, x
    dex
    bpl .price
    ldx #14
    ldy print_y
    jsr move_to
    lda #6
    jsr print_number
    pla
    tax
    lda item_counts, x
    ldy #8
    jsr print_byte
    inc line
    bne .next
.last:
    print text_leave
    rts

; In: A = an item or spell.
print_item:
    asl a
    sta cursors + TEXT
    lda #>item_names
    adc #0
    sta cursors + TEXT + 1
    lda #bank(item_names)
    sta cursors + TEXT + 2
    ldx #TEXT
    jsr read_next
    pha
    jsr read_next
    tay
    pla
    tax
    lda #bank(item_names)
    jmp print_text_at
