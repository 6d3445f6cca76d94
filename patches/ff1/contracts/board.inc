; The board of Contracts, founding a company, its Records and its end.

BOARD_MUSIC    = 0x41
FAREWELL_MUSIC = 0x52
VICTORY_MUSIC  = 0x53
ENDING_MUSIC   = 0x43

; A Contract's entry in contracts_board, as in board.rs.
terms        = buffer + 0x20
first_market = terms + 0
reward       = terms + 1    ; Renown
purse        = terms + 3
kits         = terms + 5    ; a set of gear for each class
terms_title  = kits + 6 * SLOTS
terms_brief  = terms_title + 32
terms_opens  = terms_brief + 96
TERMS_LEN    = 0xE0
BRIEF_LINES  = 3
BOARD_LINES  = 6

; Takes Contract A in hand: its terms, and its Record in `buffer`.
take_contract:
    sta contract
    tay
    lda #TERMS_LEN
    sta temp
    address contracts_board
    jsr find_entry
    sta source
    stx source + 1
    point target, terms
    ldy #TERMS_LEN
    lda #bank(contracts_board)
    jsr fetch
    jsr find_record
    ldy #0
.byte:
    lda company_records, x
    sta buffer, y
    inx
    iny
    cpy #RECORD_LEN
    bne .byte
    rts

; Out: X = the offset of the Record of the Contract in hand.
find_record:
    ldy contract
    ldx .offsets, y
    rts
.offsets:
    #d8 0x00, 0x08, 0x10, 0x40, 0x48, 0x50, 0x80, 0x88, 0x90, 0xC0, 0xC8, 0xD0

board_entry:
    jsr take_contract
    address terms_title
    jsr print_loaded
    ldx #21
    ldy print_y
    jsr move_to
    ldy #0
    lda contract
    cmp cleared
    bcc .known
    beq .open
    iny
.open:
    iny
.known:
    lda #words_standings
    jmp say_nth

board_detail:
    jsr take_contract
    address terms_brief
    jsr print_loaded
    lda contract
    cmp cleared
    bcs .done
    lda #BRIEF_LINES
    jsr to_detail
    lda #words_record
    jmp say
.done:
    rts

view_records:
    lda market_contract
    sta choice
    address .page
    ldy #contracts_count
    jmp pick
.page:
    page .title, board_entry, board_detail, BOARD_LINES, 2
.title:
    lda #words_records
    jmp say

; The party just made signs an open Contract. The old company lasts until then; Records stay.
run_found_company:
    ldx #0
    ldy #0
.founder:
    lda fighter_class, x
    clc
    adc #1
    sta founders, y
.letter:
    lda fighter_name, x
    sta founders + 1, y
    iny
    inx
    txa
    and #3
    bne .letter
    iny
    txa
    clc
    adc #FIGHTER_LEN - 4
    tax
    bne .founder
    jsr load_market
    lda #BOARD_MUSIC
    jsr open_screen
    ldx cleared
    cpx #contracts_count
    bcc .next_contract
    ldx #0
.next_contract:
    stx choice
.list:
    address .page
    ldy #contracts_count
    jsr pick
    bcs .list
    cmp cleared
    beq sign_contract
    bcc sign_contract
    lda #words_locked
    jsr tell
    jmp .list
.page:
    page .title, board_entry, board_detail, BOARD_LINES, 2
.title:
    lda #words_board
    jmp say

sign_contract:
    jsr take_contract
    lda first_market
    sta market_number
    jsr load_market
    load16 purse
    jsr earn
    load16 renown
    jsr earn
    lda #FIGHTERS - 1
.founder:
    jsr take_member
    lda place
    asl a
    asl a
    adc place
    adc #lo(founders)
    sta source
    lda #hi(founders)
    sta source + 1
    jsr enlist
    lda #SLOTS
    jsr issue_kit
    ldx place
    dex
    txa
    bpl .founder
    jsr restock
    far row_done
    lda #IN_MARKET
    jmp commit_phase

; Gives the member in hand the first A pieces of its class's kit, of the Contract in hand.
issue_kit:
    sta temp
    ldx member
    lda member_class, x
    asl a
    asl a
    adc member_class, x
    tay
.gear:
    lda kits - SLOTS, y
    sta member_gear, x
    inx
    iny
    dec temp
    bne .gear
    rts

; Writes the Record and pays the Renown, in one step and only for a first clear; then shows them.
run_company_record:
    lda phase
    cmp #CLOSED
    beq .due
    cmp #CLOSING
    beq .due
    rts
.due:
    jsr load_market
    lda phase
    cmp #CLOSED
    beq .show
    lda #0
    sta coin_won
    sta coin_won + 1
    lda market_contract
    cmp cleared
    bne .closed
    jsr write_record
.closed:
    lda #CLOSED
    jsr commit_phase
.show:
    lda #BOARD_MUSIC
    jsr open_screen
    address .page
    jsr show_page
    lda #0
    ldx #TALLIES - 1
.clear:
    sta tallies, x
    dex
    bpl .clear
    ldx market_contract
    inx
    cpx #contracts_count
    bcs .last
    jmp next_market
.last:
    lda #RETIRED
    jmp commit_phase
.page:
    page .title, nothing, .detail, BOARD_LINES, 2
.title:
    lda market_contract
    jsr take_contract
    address terms_title
    jsr print_loaded
    lda #0
    jsr to_list
    lda coin_won
    ora coin_won + 1
    beq .again
    lda #words_closed
    jsr say
    lda #4
    jsr to_list
    address terms_opens
    jmp print_loaded
.again:
    lda #words_closed_again
    jmp say
.detail:
    lda market_contract
    jmp board_detail

write_record:
    jsr take_contract
    inc cleared
    copy16 coin_won, reward
    lda renown
    clc
    adc reward
    sta renown
    lda renown + 1
    adc reward + 1
    sta renown + 1
    lda #0
.leader:                    ; the first on the roll: a victory always leaves someone
    jsr take_member
    bne .found
    ldx place
    inx
    txa
    cmp #MEMBERS
    bne .leader
.found:
    jsr find_record
    txa
    tay
    ldx member
    lda #4
    sta temp
.letter:
    lda member_name, x
    sta company_records, y
    inx
    iny
    dec temp
    bne .letter
    ldx #0
.tally:
    lda tallies, x
    sta company_records, y
    iny
    inx
    cpx #TALLIES
    bne .tally
    rts

; The last screen of a company, disbanded or retired. Then the title screen.
run_farewell:
    lda phase
    ldx #FAREWELL_MUSIC
    cmp #DISBANDED
    beq .show
    ldx #ENDING_MUSIC
    cmp #RETIRED
    beq .show
    rts
.show:
    txa
    pha
    jsr load_market
    pla
    jsr open_screen
    address .page
    jsr show_page
    jsr view_records
    jmp game_start
.page:
    page .title, nothing, .detail, 8, 2
.title:
    jsr .which
    lda #words_farewell_titles
    jsr say_nth
    lda #0
    jsr to_list
    jsr .which
    lda #words_farewells
    jmp say_nth
.which:
    ldy phase
    beq .known
    ldy #1
.known:
    rts
.detail:
    lda #words_new_company
    jmp say
