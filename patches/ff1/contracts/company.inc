; The roll of the company, a member's page, and the Artifacts.

MOVE        = 0             ; a member's page: this, the five slots, and these
BEST_GEAR   = 1 + SLOTS
DISMISS     = 2 + SLOTS
SPELLS_A_LINE = 5
SPELL_LINES = 2
ROLL_LINES  = 6             ; a longer list leaves no room for spells

; Describes the member in hand in the lower window.
draw_sheet:
    jsr load_fighter
    ldx #0
    ldy detail_row
    iny
    lda #28
    jsr show_hero
    lda #words_stats
    jsr say
    lda hero_charges
    beq .done
    jsr next_line
    lda #words_charges
    jsr say
    lda #0
    sta counter
.charges:
    ldy counter
    tya
    clc
    adc member
    tax
    lda hero_charges, y
    beq .spells
    sec
    sbc member_spent, x
    inc pen
    ora #DIGITS
    jsr put_tile
    inc counter
    lda counter
    cmp #8
    bne .charges

.spells:                    ; the strongest that fit
    lda #ROLL_LINES
    cmp page_lines
    bcc .done
    lda #63
    sta counter
    lda #SPELL_LINES
    sta target
.line:
    jsr next_line
    lda #SPELLS_A_LINE
    sta target + 1
.spell:
    lda counter
    bmi .done
    dec counter
    pha
    and #7
    tax
    pla
    pha
    lsr a
    lsr a
    lsr a
    tay
    lda hero_spells, y
    and bits, x
    cmp #1
    pla
    bcc .spell
    tay
    lda #4
    sta temp
    address contracts_spell_names
    jsr find_entry
    jsr print_name
    inc pen
    dec target + 1
    bne .spell
    dec target
    bne .line
.done:
    rts

roll_entry:
    jsr take_member
    beq .empty
    jsr load_hero
    lda #words_member
    jmp say
.empty:
    lda #words_empty
    jmp say

roll_detail:
    jsr take_member
    beq .empty
    jmp draw_sheet
.empty:
    sta figure_y
    rts

manage_company:
    lda #0
.list:
    sta choice
    address .page
    ldy #MEMBERS
    jsr pick
    bcs .done
    sta member_choice
    jsr take_member
    beq .next
    jsr manage_member
.next:
    lda member_choice
    jmp .list
.done:
    rts
.page:
    page .title, roll_entry, roll_detail, ROLL_LINES, 2
.title:
    lda #words_company
    jmp say

; The page of the member in hand, who is in place `member_choice`.
manage_member:
    lda #0
.list:
    sta choice
    address .page
    ldy #DISMISS + 1
    jsr pick
    bcs .done
    beq move_member
    cmp #DISMISS
    beq dismiss_member
    pha
    jsr .change_gear
    pla
    jmp .list
.done:
    rts
.change_gear:
    cmp #BEST_GEAR
    beq .best
    jmp pick_gear
.best:
    jsr outfit_member
    jmp commit
.page:
    page .title, .entry, draw_sheet, DISMISS + 1, 2
.title:
    jsr load_hero
    lda #words_member
    jmp say
.entry:
    tay
    sty slot
    dec slot
    lda #words_member_actions
    jmp say_nth

dismiss_member:
    lda #MEMBERS
    jsr count_members
    cmp #2
    bcs .ask
    lda #words_last_member
    jmp tell
.ask:
    lda #words_dismiss
    jsr confirm_loss
    bcs manage_member.done
    jsr remove_member
    jmp commit

move_member:
    lda member_choice
    sta choice
    address .page
    ldy #MEMBERS
    jsr pick
    bcs .done
    lda member_choice
    jsr take_member
    txa
    tay
    lda choice
    sta member_choice
    jsr take_member
    lda #MEMBER_LEN
    sta temp
.swap:
    lda members, x
    pha
    lda members, y
    sta members, x
    pla
    sta members, y
    inx
    iny
    dec temp
    bne .swap
    jmp commit
.done:
    rts
.page:
    page .title, roll_entry, roll_detail, ROLL_LINES, 2
.title:
    lda member_choice
    jsr take_member
    lda #words_move
    jmp say

; In: A = the slot, from 1.
pick_gear:
    sta slot
    dec slot
    jsr list_picks
    address .page
    jsr pick_from_top
    bcs move_member.done
    tax
    ldy picks, x
    jsr wear
    jmp commit
.page:
    page .title, .entry, .detail, 8, 2
.title:
    lda #words_stash
    jmp say
.entry:
    jsr take_pick
    beq .none
    lda #words_pick
    jmp say
.none:
    lda #words_take_off
    jmp say
.detail:
    jsr take_pick
    jmp draw_card

; Takes entry A of `picks` in hand, as `item`, with its count in the stash. Out: Y and flags = it.
take_pick:
    tax
    ldy picks, x
    lda stash, y
    sta counter
    sty item
    tya
    rts

view_artifacts:
    address .page
    ldy #ARTIFACTS
    jmp pick_from_top
.page:
    page .title, .entry, .detail, 8, 2
.title:
    lda #words_artifacts
    jmp say
.entry:
    tay
    lda artifacts, y
    sta counter
    lda #words_artifact_held
    jsr say
    ldy index
    lda #words_artifact_names
    jmp say_nth
.detail:
    tay
    lda #words_artifact_help
    jmp say_nth
