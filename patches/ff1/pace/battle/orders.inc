; Orders: START repeats the last round's, RUN shows when it is barred, and an attack finds a target.

ORDER_FIGHT = 0x04          ; anything lower is no order
ORDER_DRINK = 0x08
ORDER_ITEM  = 0x10
ORDER_MAGIC = 0x40
TARGET      = 2             ; in an order: an enemy's seat, a hero, or a whole side
FIRST_HERO  = 0x80

DRINK_MENU  = 0x95F5
ITEM_MENU   = 0x9679
ORDER_GIVEN = 0x9374

; ---- The command box

; A text's first byte says when it is shown.
ALWAYS     = 0x01
IF_ORDERS  = 0x02
IF_FREE    = 0x04
IF_BARRED  = 0x08
RUN_TEXT   = 0xFA4D

#guard 0F:FA23 was 39 FA
#guard 0F:FA37 was 4D FA

#patch 0F:F700 was A0 00 A2
    jmp DRAW_NEW_BOX

; The last round's orders are still in place, less those of heroes who were stopped in it.
#hook before 0C:9426 was 20 15 F2
list_commands:
    ldx #ORDERS_BYTES - 1
.keep:
    lda orders, x
    sta last_orders, x
    dex
    bpl .keep
    inx
    stx repeating
    jsr ignore_held_buttons

    ldx #ALWAYS | IF_FREE
    lda no_run_bit
    ora #no_escape
    lsr a
    bcc .chosen
    ldx #ALWAYS | IF_BARRED
.chosen:
    lda last_orders
    ora last_orders + 4
    ora last_orders + 8
    ora last_orders + 12
    cmp #ORDER_FIGHT
    txa
    bcc .no_orders
    ora #IF_ORDERS
.no_orders:
    sta scratch

    ldy #0
.block:
    ldx #0
.byte:
    lda .blocks, y
    sta new_block, x
    iny
    inx
    cpx #BLOCK_LEN
    bne .byte
    lda new_block
    beq .add
    and scratch
    beq .next
.add:
    jsr ADD_BLOCK
.next:
    cpy #.end - .blocks
    bne .block
    rts

; A text blanks the row above it, so the lower of two neighbours comes first.
.blocks:
    #d8 0, 12, 0, 13, 10
    #d byte(IF_ORDERS), 19`8, 6`8, word(start_text)
    #d byte(IF_ORDERS), 19`8, 5`8, word(repeat_text)
    #d byte(ALWAYS), 14`8, 1`8, word(0xFA39)
    #d byte(ALWAYS), 14`8, 3`8, word(0xFA3E)
    #d byte(ALWAYS), 14`8, 5`8, word(0xFA43)
    #d byte(ALWAYS), 14`8, 7`8, word(0xFA48)
    #d byte(IF_FREE), 20`8, 1`8, word(RUN_TEXT)
    #d byte(IF_BARRED), 20`8, 2`8, word(RUN_TEXT)
    #d byte(IF_BARRED), 20`8, 1`8, word(no_text)
.end:

#section in 0F
repeat_text:
    #d 0x9BA8A7B2C2_00      ; Redo-
start_text:
    #d 0x9C9D8A9B9D_00      ; START
no_text:
    #d 0x9798_00            ; NO

; ---- Repeating

; Repeating goes on from hero to hero, and stops at the first who cannot do the same again.
#hook before 0C:949C was 20 2C 9A
offer_repeat:
    jsr can_repeat
    lda #BUTTON_A | BUTTON_B
    bcc .ask
    ldx repeating
    beq .offer
    jmp repeat_order
.offer:
    ora #BUTTON_START
.ask:
    sta menu_exits
    lda #0
    sta repeating
    rts

#hook after 0C:949C was 20 2C 9A
command_picked:
    ldx #BUTTON_A | BUTTON_B
    stx menu_exits
    and #BUTTON_START
    beq .by_hand
    sta repeating
    jmp repeat_order
.by_hand:
    rts

; A mode may refuse potions and items as their menus open, so repeats go that far too.
#hook before 0C:9603 was 20 24 F2
    jmp menu_allowed

#hook before 0C:968F was 20 21 F2
    jmp menu_allowed

#section
repeat_order:
    jsr find_last_order
    cmp #ORDER_ITEM
    beq .item
    cmp #ORDER_DRINK
    bne give_last_order
    leave DRINK_MENU
.item:
    leave ITEM_MENU

menu_allowed:
    lda repeating
    bne give_last_order
    rts

give_last_order:
    jsr find_last_order
    sta orders, y
    cmp #ORDER_DRINK
    bne .copy
    lda last_orders + SPENT, x
    tax
    dec potions, x
.copy:
    lda last_orders + 1, y
    sta orders + 1, y
    lda last_orders + TARGET, y
    sta orders + TARGET, y
    ldx ordered_hero
    lda last_orders + USED_ITEM, x
    sta orders + USED_ITEM, x
    lda last_orders + SPENT_KIND, x
    sta orders + SPENT_KIND, x
    lda last_orders + SPENT, x
    sta orders + SPENT, x
    leave ORDER_GIVEN

; Out: X = the hero being asked, Y = four times that, A = the kind of the hero's last order.
find_last_order:
    lda ordered_hero
    tax
    asl a
    asl a
    tay
    lda last_orders, y
    rts

; Sets carry unless there was no order, its charge or potion is gone, or the hero it is for fell.
can_repeat:
    jsr find_last_order
    cmp #ORDER_FIGHT
    bcc .no
    pha
    lda last_orders + SPENT, x
    tax
    pla
    cmp #ORDER_MAGIC
    beq .spell
    cmp #ORDER_DRINK
    bne .yes
    lda potions, x
    jmp .counted
.spell:
    lda hero_charges, x
.counted:
    beq .no
    lda last_orders + TARGET, y
    eor #FIRST_HERO
    cmp #4
    bcs .yes
    lsr a
    ror a
    ror a
    tax
    lda hero_ailments, x
    and #DEAD_OR_STONE
    bne .no
.yes:
    sec
    rts
.no:
    clc
    rts

; ---- Targets

#hook before 0C:A366 was BE 91 68
aim_blow:
    lda orders + TARGET, y
    jsr living_enemy
    sta orders + TARGET, y
    rts

; Spells, and gear that casts one.
#hook before 0C:B480 was 20 B4 B0
aim_spell:
    lda defender
    jsr living_enemy
    sta defender
    rts

#section
; In: A = a seat. Out: A = that seat or the next that is taken, if any is. Keeps Y.
living_enemy:
    tax
    lda #ENEMY_SEATS
    sta scratch
.seat:
    lda enemy_ids, x
    cmp #EMPTY_SEAT
    bne .found
    inx
    cpx #ENEMY_SEATS
    bcc .next
    ldx #0
.next:
    dec scratch
    bne .seat
.found:
    txa
    rts
