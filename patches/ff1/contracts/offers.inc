; Buying and selling equipment. A set holds more pieces than are shown: those that would help
; nobody are passed over when it arrives.

FIRST_OFFER_BIT = RECRUITS
CARD_LINES = 3

; Takes piece A of the set in hand, as `item`, `slot` and `price`. Sets the zero flag if it has none.
take_piece:
    sta temp
    asl a
    adc temp
    adc #RECRUITS * RECRUIT_LEN
    jsr find_stock
    ldy #2
    lda (source), y
    sta price + 1
    dey
    lda (source), y
    sta price
    dey
    lda (source), y
    sta item
    tay
    lda contracts_gear_slot, y
    sta slot
    tya
    rts

; A set arrives.
restock:
    lda #0
    sta sold
    lda #PIECES - 1
    sta index
.piece:
    lda #1
    sta counter
    lda index
    jsr take_piece
    beq .judged
    address .judge
    ldy #MEMBERS
    jsr each_member
.judged:
    lsr counter
    rol passed_over
    dec index
    bpl .piece
    rts
.judge:
    lda counter
    beq .done
    lda slot                ; a Black Belt's fists strike twice as often as any weapon
    bne .not_fists
    lda member_class, x
    cmp #BLACK_BELT
    beq .done
.not_fists:
    jsr find_slot
    ldy member_gear, x
    lda contracts_gear_rank, y
    ldy item
    cmp contracts_gear_rank, y
    bcs .done
    jsr load_hero
    ldy item
    jsr can_use
    beq .done
    dec counter
.done:
    rts

; Lists in `shelf` the pieces on offer. Out: Y = how many.
list_offers:
    ldx #0
    ldy #0
.piece:
    lda bits, x
    and passed_over
    bne .next
    txa
    sta shelf, y
    iny
    cpy #OFFERS
    beq .listed
.next:
    inx
    cpx #PIECES
    bne .piece
.listed:
    sty offer_count
    rts

; Takes offer A in hand. Sets the zero flag if it is unsold.
take_offer:
    pha
    tax
    lda shelf, x
    jsr take_piece
    pla
    tax
    lda bits + FIRST_OFFER_BIT, x
    and sold
    rts

buy_gear:
    lda #0
.list:
    sta choice
    jsr list_offers
    iny
    address .page
    jsr pick
    bcs .done
    sta offer
    jsr .picked
    lda offer
    jmp .list
.done:
    rts
.picked:
    cmp offer_count
    bne buy_offer
    jmp sell_gear
.page:
    page .title, .entry, .detail, OFFERS + 1, 2
.title:
    lda #words_equipment
    jmp title_with_purse
.entry:
    ldy #words_sell
    cmp offer_count
    beq .say
    jsr take_offer
    php
    ldy #words_offer
    plp
    beq .say
    ldy #words_sold
.say:
    tya
    jmp say
.detail:
    cmp offer_count
    bne .compare
    tay
    beq .no_offers
    lda #words_sell_help
    jmp say
.no_offers:
    lda #words_no_offers
    jmp say
.compare:
    jsr take_offer
    jsr draw_card
    address .fighter
    ldy #FIGHTERS
    jmp each_member
.fighter:
    lda place
    clc
    adc #CARD_LINES
    jsr to_detail
    jmp compare_gear

; Asks who is to wear offer A, and then whether to pay.
buy_offer:
    jsr take_offer
    beq .unsold
    jmp gone
.unsold:
    lda coin
    cmp price
    lda coin + 1
    sbc price + 1
    bcs .affordable
    jmp pay.poor
.affordable:
    ldx #0
    ldy #0
.place:                     ; `picks` lists the places that are taken, and then the stash
    txa
    sta picks, y
    pha
    jsr take_member
    beq .next
    iny
.next:
    pla
    tax
    inx
    cpx #MEMBERS
    bne .place
    txa
    sta picks, y
    iny
    sty wearers
    lda #0
    sta choice
.list:
    address .page
    ldy wearers
    jsr pick
    bcs .done
    jsr .take_wearer
    beq .ask
    jsr load_hero
    ldy item
    jsr can_use
    beq .list
.ask:
    lda #words_buy
    jsr confirm
    bcs .list
    load16 price
    jsr pay
    lda item
    jsr stow
    lda choice
    jsr .take_wearer
    beq .bought
    ldy item
    jsr wear
.bought:
    lda offer
    clc
    adc #FIRST_OFFER_BIT
    tax
    jmp commit_sale
.done:
    rts
; Sets the zero flag for the stash.
.take_wearer:
    tax
    lda picks, x
    cmp #MEMBERS
    beq .done
    jmp take_member
.page:
    page .title, .entry, .detail, 6, 2
.title:
    lda #words_wearers
    jmp say
.entry:
    jsr .take_wearer
    bne compare_gear
    lda #words_for_stash
    jmp say
.detail:
    jsr draw_card
    lda #CARD_LINES
    jsr to_detail
    jmp print_text          ; who can use it follows each card

; Says what `item` would do for the member in hand.
compare_gear:
    jsr load_fighter
    ldy item
    jsr can_use
    bne .usable
    lda #words_unusable
    jmp say
.usable:
    jsr .stat
    sta counter
    jsr find_slot
    lda member_gear, x
    pha
    lda item
    sta member_gear, x
    jsr load_fighter
    jsr find_slot
    pla
    sta member_gear, x
    jsr .stat
    ldy #0                  ; the same, more, less
    sec
    sbc counter
    beq .known
    iny
    bcs .known
    iny
    eor #0xFF
    adc #1
.known:
    sta counter
    lda #words_damage_change
    ldx slot
    beq .say
    lda #words_absorb_change
.say:
    jmp say_nth
.stat:
    lda hero + HERO_DAMAGE
    ldx slot
    beq .found
    lda hero + HERO_ABSORB
.found:
    rts

; Describes `item`.
draw_card:
    ldy item
    address contracts_gear_cards
    jmp print_listed

sell_gear:
    lda #0
    sta choice
.list:
    ldx #0
    stx temp
.gear:
    ldy contracts_gear_order, x
    lda stash, y
    beq .next
    tya
    ldy temp
    sta picks, y
    inc temp
.next:
    inx
    cpx #GEAR
    bne .gear
    ldy temp
    bne .stocked
    lda #words_empty_stash
    jmp tell
.stocked:
    cpy choice
    bne .chosen
    dec choice
.chosen:
    address .page
    jsr pick
    bcs .done
    jsr .take
    lda #words_sell_one
    jsr confirm
    bcs .list
    ldx item
    dec stash, x
    load16 price
    jsr earn
    jsr commit
    jmp .list
.done:
    rts
.page:
    page .title, .entry, .detail, 8, 2
.title:
    lda #words_selling
    jmp title_with_purse
.entry:
    jsr .take
    lda #words_for_sale
    jmp say
.detail:
    jsr .take
    jmp draw_card
.take:
    jsr take_pick
    lda contracts_resale_low, y
    sta price
    lda contracts_resale_high, y
    sta price + 1
    rts
