; Shops and chests say what they hold, and item shops sell ten at once.

#include "details.inc"
#import count_ten, buy_all_but_one, draw_text
#import phrase_found, phrase_no_room, phrase_buy_menu, phrase_quote

a_presses    = 0x24
b_presses    = 0x25
found_item   = 0x61
cursor       = 0x62
choices      = 0x63
shop_kind    = 0x66
goods        = 0x0300
chosen_item  = 0x030C
chosen_price = 0x030E

CARAVAN      = 7
SPEECH_BOX   = 0
COMMAND_BOX  = 3
SMALL_BOX_COLUMNS = 7
LIST_CURSORS = 0xA97F       ; in text_pointer while the cursor is on a list of goods

DRAW_SHOP_BOX  = 0x0E_AA3B
CHOOSE_COMMAND = 0x0E_A907
COMMAND_CHOSEN = 0xA484
ASK_YES_OR_NO  = 0xA497
SMITHS_WEAPON  = 0x9384     ; an operand
LEAVE_CHEST_SHUT = 0xDDCE
AIM_AT_TEXT    = 0xDC80
ERASE_BOX      = 0xE146

; The details take the place of the command box.
LEFT    = 1
TOP     = 16
COLUMNS = 17
ROWS    = 10

#guard 0E:AA3B was 20 41 AA
#guard 0E:A907 was A9 77 85 3E
#guard 0F:DDCE was A9 F1 60
#guard 0F:DC80 was AD 02 20 A6 3A

; The gold box and its colour move right to make room.
#patch 0E:AC44 was 12
    #d8 LEFT + COLUMNS + 2

#patch 0E:AC90 was AA
    #d8 0xFF

; There is no need to erase the command box first.
#patch 0E:A8AB was 20 46 E1
    nop
    nop
    nop

#patch 0E:A9E9 was 20 46 E1
    nop
    nop
    nop

; A list of goods has been drawn.
#hook before 0E:A912 was A9 7F 85 3E
open_details:
    lda #0
    sta item_shown
    jsr place_details
    jmp DRAW_BOX

; A frame has gone by in any menu of a shop.
#hook after 0E:A931 was 20 27 A7
follow_cursor:
    lda text_pointer
    cmp #<LIST_CURSORS
    bne .done
    jsr place_details
    lda a_presses
    ora b_presses
    beq .browsing
    jmp ERASE_BOX
.browsing:
    ldx cursor
    lda goods, x
    cmp item_shown
    bne .moved
.done:
    rts
.moved:
    sta item_shown
    jsr look_up
    lda #phrase_details
    ldx #COLUMNS
    ldy #ROWS
    jsr compose
    lda #<LIST_CURSORS
    sta text_pointer
    lda #>LIST_CURSORS
    sta text_pointer + 1

    ; Every row is written whole, so the old text needs no erasing. Half fit in a VBlank.
    lda #0
    sta letters_sent
    lda #LEFT + 1
    sta text_x
    lda #TOP + 1
    sta text_y
.half:
    jsr MENU_STALL
.row:
    jsr AIM_AT_TEXT
    ldx letters_sent
    ldy #COLUMNS
.letter:
    lda composed, x
    bpl .pad
    sta PPU_DATA
    inx
    dey
    bne .letter
    beq .row_sent
.pad:
    lda #SPACE
.space:
    sta PPU_DATA
    dey
    bne .space
.row_sent:
    lda composed, x
    beq .no_more
    inx
.no_more:
    stx letters_sent
    inc text_y
    lda text_y
    cmp #TOP + 1 + ROWS / 2
    beq .half
    cmp #TOP + 1 + ROWS
    bne .row
    jmp ZERO_SCROLL

; An item shop asks "Buy" or "Exit". The caravan, which sells a key item, still does.
#hook before 0E:A481 was 20 B1 A8
offer_ten:
    lda #0
    sta buying_ten
    lda shop_kind
    cmp #CARAVAN
    bne .offer
    rts
.offer:
    lda #COMMAND_BOX
    ldx #phrase_buy_menu
    jsr fill_shop_box
    lda #3
    sta choices
    far CHOOSE_COMMAND
    bcs .chosen
    lsr cursor              ; both ways to buy become the game's "Buy"
    rol buying_ten          ; clears carry
.chosen:
    leave COMMAND_CHOSEN

; The price is about to be asked.
#hook before 0E:A494 was 20 65 AA
quote_ten:
    lda #1
    sta amount
    lda buying_ten
    beq .one
    ldx cursor
    lda goods, x
    jsr count_ten
    bcs .several
.one:
    rts
.several:
    lda item
    sta chosen_item         ; what the game's own quote would have noted
    lda price
    sta chosen_price
    lda price + 1
    sta chosen_price + 1
    lda #SPEECH_BOX
    ldx #phrase_quote
    jsr fill_shop_box
    leave ASK_YES_OR_NO

#hook before 0E:A4BF was FE 20 60
    jmp buy_all_but_one

FOUND   = 0xF0              ; dialogue ids
NO_ROOM = 0xF1
SPEECH_COLUMNS = 24
SPEECH_ROWS    = 8

; A line of dialogue has been looked up. Carry and X hold twice its id.
#hook before 0F:DB88 was A9 0A 85 17
tell_of_find:
    txa
    ror a
    ldx #phrase_no_room
    cmp #NO_ROOM
    beq .tell
    cmp #FOUND
    bne .done
    ldx #phrase_found
    lda found_item
    cmp #FIRST_WEAPON
    bcc .done
    cmp #FIRST_GOLD
    bcs .done
.tell:
    txa
    pha
    lda found_item
    jsr look_up
    pla
    ldx #SPEECH_COLUMNS
    ldy #SPEECH_ROWS
    jsr compose
    lda #<composed
    sta text_pointer
    lda #>composed
    sta text_pointer + 1
.done:
    rts

; A hundredth potion stays in its chest, where the game throws it away.
#patch 0F:DD8E was B0 03
    bcs LEAVE_CHEST_SHUT

; The smith names the sword that does not fit, too.
#patch 0E:9395 was A9 3A 60
    jmp sword_does_not_fit

#section in 0F
sword_does_not_fit:
    lda SMITHS_WEAPON
    clc
    adc #FIRST_WEAPON - 1
    sta found_item
    lda #NO_ROOM
    rts

#section
place_details:
    lda #LEFT
    sta box_x
    lda #TOP
    sta box_y
    lda #COLUMNS + 2
    sta box_width
    lda #ROWS + 2
    sta box_height
    lda bank_now
    sta home_bank
    rts

; In: A = one of the shop's small boxes, X = a phrase.
fill_shop_box:
    pha
    txa
    ldx #SMALL_BOX_COLUMNS
    ldy #ROWS
    jsr compose
    pla
    far DRAW_SHOP_BOX
    lda #<composed
    ldy #>composed
    jmp draw_text
