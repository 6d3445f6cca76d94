; The Market and the Boss Muster, which differ only in what their records hold.

MARKET_MUSIC = 0x4F
MUSTER_MUSIC = 0x51
HUB_ENTRIES  = 8
MORE         = HUB_ENTRIES - 1 ; it opens the entries from this one on
MORE_ENTRIES = 3
MOST_POTIONS = 99
PARTY_LEFT   = 14

run_market:
    jsr is_trading
    bne .done
    ldx routes
    dex
    bne trade
.done:
    rts

run_muster:
    jsr is_trading
    bne .done
    ldx routes
    dex
    beq trade
.done:
    rts

; Sets the zero flag if the company is at a Market or a Muster, and loads it.
is_trading:
    lda phase
    cmp #IN_MARKET
    bne run_muster.done
    jsr load_market
    lda #0
    rts

trade:
    lda #MEMBERS
    jsr count_members
    bne .open
    jsr can_hire
    bcs .open
    lda #DISBANDED
    jmp commit_phase
.open:
    lda #MARKET_MUSIC
    ldx routes
    dex
    bne .music_known
    lda #MUSTER_MUSIC
.music_known:
    jsr open_screen
    lda #0
    sta hub_choice
.hub:
    lda hub_choice
    sta choice
    address .page
    ldy #HUB_ENTRIES
    jsr pick
    sta hub_choice
    bcs .hub
    jsr open_entry
    lda phase
    cmp #IN_MARKET
    beq .hub
    rts
.page:
    page hub_title, hub_entry, hub_detail, HUB_ENTRIES, 2

; In: A = an entry, counted through the first page and then the second.
open_entry:
    asl a
    tax
    lda .actions, x
    sta vector
    lda .actions + 1, x
    sta vector + 1
    jmp (vector)
.actions:
    #d word(pick_route), word(hire), word(buy_gear), word(refresh), word(rest), word(buy_potion)
    #d word(manage_company), word(show_more), word(view_artifacts), word(view_records), word(disband)

show_more:
    lda #0
.list:
    sta choice
    address .page
    ldy #MORE_ENTRIES
    jsr pick
    bcs .done
    pha
    adc #HUB_ENTRIES
    jsr open_entry
    pla
    ldx phase
    cpx #IN_MARKET
    beq .list
.done:
    rts
.page:
    page market_heading, .entry, .detail, HUB_ENTRIES, 2
.entry:
    tay
    lda #words_hub + MORE
    jmp say_nth
.detail:
    tay
    lda #words_hub_help + MORE
    jmp say_nth

market_heading:
    load16 market_title
    jmp print_loaded

hub_title:
    jsr market_heading
    window 1, LIST_ROW - 1, PARTY_LEFT - 1, 17
    window PARTY_LEFT, 17, 17, 3
    at PARTY_LEFT + 4, 18
    lda #words_coin
    jsr say
    window PARTY_LEFT, LIST_ROW - 1, 17, 14
    address .fighter
    ldy #FIGHTERS
    jmp each_member
.fighter:
    lda #PARTY_LEFT + 1
    jsr show_fighter
    lda #words_health
    jmp say

; Shows the member in hand, one of the first four, at column A, and moves the pen beside it.
show_fighter:
    pha
    jsr load_hero
    lda place
    tax
    asl a
    adc place
    adc #LIST_ROW
    tay
    pla
    jsr show_hero
    ldy figure_y, x
    iny
    lda figure_x, x
    clc
    adc #3
    tax
    jmp move_to

hub_entry:
    tay
    lda #words_more
    cpy #MORE
    beq hub_detail.say
    lda #words_hub
    jmp say_nth

hub_detail:
    tax
    lda #words_more_help
    cpx #MORE
    beq .say
    ldy .prices, x
    lda market, y
    sta price
    lda market + 1, y
    sta price + 1
    txa
    bne .help
    ldx routes
    dex
    bne .help
    lda #words_muster
.say:
    jmp say
.help:
    tay
    lda #words_hub_help
    jmp say_nth
.prices:
    #d8 0, recruit_price - market, 0, refresh_price - market, rest_price - market
    #d8 potion_price - market, 0

; Takes A, X from the purse, or says that it cannot and sets carry.
pay:
    sta temp
    stx temp + 1
    lda coin
    sec
    sbc temp
    tay
    lda coin + 1
    sbc temp + 1
    bcc .poor
    sty coin
    sta coin + 1
    clc
    rts
.poor:
    lda #words_poor
    jmp tell

refresh:
    lda refreshes
    cmp most_refreshes
    bcs .spent
    load16 refresh_price
    jsr pay
    bcs .done
    inc refreshes
    jsr restock
    jsr commit
    lda #words_refreshed
    jmp tell
.spent:
    lda #words_no_refresh
    jmp tell
.done:
    rts

rest:
    lda #0
    sta counter
    address .look
    ldy #MEMBERS
    jsr each_member
    lda counter
    beq .needless
    load16 rest_price
    jsr pay
    bcs refresh.done
    jsr refresh_company
    jsr commit
    lda #words_rested
    jmp tell
.needless:
    lda #words_no_rest
    jmp tell
.look:
    lda counter
    ora member_wounds, x
    ora member_wounds + 1, x
    ldy #8
.level:
    ora member_spent, x
    inx
    dey
    bne .level
    sta counter
    rts

refresh_company:
    address refresh_member
    ldy #MEMBERS
    jmp each_member

buy_potion:
    lda potions
    cmp #MOST_POTIONS
    bcs .full
    load16 potion_price
    jsr pay
    bcs .done
    inc potions
    jmp commit
.full:
    lda #words_no_potion
    jmp tell
.done:
    rts

disband:
    lda #words_disband
    jsr confirm_loss
    bcs buy_potion.done
    lda #DISBANDED
    jmp commit_phase
