; The report of a battle, and where the company goes from it.

run_debrief:
    lda phase
    cmp #DEBRIEFING
    bne .done
    jsr load_market
    lda risk
    jsr take_route
    lda #VICTORY_MUSIC
    ldx outcome
    beq .open
    lda #FAREWELL_MUSIC
.open:
    jsr open_screen
    lda #SETTLE_FRAMES
    sta pad_delay
    address .page
    jsr show_page
    ldy outcome
    beq .won
    jsr ends_company
    lda #IN_MARKET          ; the very same one, with what was sold still sold
    bcc .commit
    lda #DISBANDED
    jmp commit_phase
.won:
    ldx routes
    dex
    bne next_market
    lda #CLOSING
.commit:
    jmp commit_phase
.done:
    rts
.page:
    page report_title, nothing, report_detail, 7, 2

; Sets carry if this defeat is the company's last: under ironman, any but a retreat.
ends_company:
    lda #contracts_ironman
    lsr a
    bcc .done
    lda #RETREATED - 1
    cmp outcome
.done:
    rts

next_market:
    inc market_number
    lda #0
    sta refreshes
    jsr load_market
    jsr restock
    lda #IN_MARKET
    jmp commit_phase

; Those who went into the battle, as they came out of it.
report_title:
    ldy outcome
    lda #words_outcomes
    jsr say_nth
    jsr show_purse
    lda #0
    sta index
.fighter:
    ldx index
    ldy fighter_place, x
    beq .next
    dey
    tya
    jsr take_member
    beq .lost
    lda #LEFT
    jsr show_fighter
    lda #words_survivor
    jsr say
    jsr find_level_bit
    and levelled, x
    beq .next
    ldx #22
    ldy print_y
    jsr move_to
    lda #words_level_up
    jsr say
    jmp .next
.lost:
    lda place
    asl a
    adc place
    adc #LIST_ROW + 1
    tay
    ldx #LEFT + 3
    jsr move_to
    lda index
    ora #lo(fighter_name)
    ldx #hi(fighter_name)
    jsr print_name
    inc pen
    lda #words_fallen
    jsr say
.next:
    ldx index
    jsr next_fighter
    stx index
    bne .fighter
    rts

report_detail:
    ldy outcome
    lda #words_reports
    jsr say_nth
    lda artifact_won
    beq .verdict
    lda #2
    jsr to_detail
    lda #words_artifact_won
    jsr say
.verdict:
    lda #3
    jsr to_detail
    lda outcome
    beq .rule
    jsr ends_company
    lda #words_last_defeat
    bcs .say
.rule:
    lda rule_period
    beq .done
    lda #words_was_broken
    ldy broken_round
    bne .say
    lda #words_was_obeyed
    ldy outcome
    beq .say
    lda #words_was_unbroken
.say:
    jmp say
.done:
    rts
