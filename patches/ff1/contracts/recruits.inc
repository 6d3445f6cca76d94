; Recruits on offer.

RECRUIT_SLOTS = 2           ; a recruit brings a weapon and body armour

; Points `source` at byte A of the set on offer.
find_stock:
    ldy #STOCK_LEN
    sty temp
    clc
    adc #lo(stock)
    ldx #hi(stock)
    ldy refreshes
    jsr find_entry
    sta source
    stx source + 1
    rts

; Makes the member in hand recruit A, armed as a founder of the Contract before this one.
enlist_recruit:
    sta temp
    asl a
    asl a
    adc temp
    jsr find_stock
    jsr enlist
    ldx market_contract
    beq .known
    dex
.known:
    txa
    jsr take_contract
    lda #RECRUIT_SLOTS
    jmp issue_kit

; Sets carry if credit and coin together pay for a recruit.
can_hire:
    lda coin
    clc
    adc credit
    tay
    lda coin + 1
    adc credit + 1
    cpy recruit_price
    sbc recruit_price + 1
    rts

hire:
    lda #0
    sta choice
.list:
    copy16 price, recruit_price
    address .page
    ldy #RECRUITS
    jsr pick
    bcs .done
    jsr .hire
    jmp .list
.done:
    rts
.page:
    page .title, .entry, .detail, RECRUITS + 2, 2
.title:
    lda #words_recruits
    jsr title_with_purse
    lda credit
    ora credit + 1
    beq .done
    at LIST_LEFT, LIST_ROW + 2 * (RECRUITS + 1)
    lda #words_credit
    jmp say
.entry:
    jsr .preview
    jsr load_hero
    ldx index
    lda bits, x
    and sold
    beq .on_offer
    lda #words_hired
    jmp say
.on_offer:
    lda #words_recruit
    jmp say
.detail:
    jsr .preview
    jmp draw_sheet
.preview:
    lda #MEMBERS
    jsr take_member
    lda index
    jmp enlist_recruit

.hire:
    tax
    lda bits, x
    and sold
    bne gone
    jsr can_hire
    bcs .affordable
    jmp pay.poor
.affordable:
    lda #MEMBERS
    jsr count_members
    cmp #MEMBERS
    bcc .ask
    lda #words_full
    jmp tell
.ask:
    lda choice
    sta index
    jsr .preview
    lda #words_hire
    jsr confirm
    bcc enrol
    rts

gone:
    lda #words_gone
    jmp tell

; Pays for recruit `choice`, who takes the first empty place. Credit goes first.
enrol:
    lda credit
    sec
    sbc recruit_price
    sta credit
    lda credit + 1
    sbc recruit_price + 1
    sta credit + 1
    bcs .paid
    lda coin
    adc credit
    sta coin
    lda coin + 1
    adc credit + 1
    sta coin + 1
    lda #0
    sta credit
    sta credit + 1
.paid:
    lda #0
.place:
    jsr take_member
    beq .empty
    ldx place
    inx
    txa
    bne .place
.empty:
    lda choice
    jsr enlist_recruit
    jsr outfit_member
    ldx choice
; Commits with bit X of `sold` set.
commit_sale:
    lda bits, x
    ora sold
    sta sold
    jmp commit
