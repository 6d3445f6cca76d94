; What `{name}` shows in a text is the routine `field_name`. In: A = the least width of a number.

#export field_coin, field_credit, field_potions, field_renown, field_price, field_refreshes
#export field_name, field_class, field_level, field_hp, field_max_hp, field_exp, field_next_exp
#export field_damage, field_hit, field_absorb, field_evade, field_place, field_gear, field_worn
#export field_count, field_rule, field_left, field_round, field_won, field_exp_won, field_artifact
#export field_defeats, field_fallen, field_kept, field_risk, field_leader

#ruledef fields
{
    show_byte {at} => asm
    {
        tay
        lda {at}
        jmp print_byte
    }

    show_word {at} => asm
    {
        tay
        lda {at}
        ldx {at} + 1
        jmp print_word
    }
}

field_coin:      show_word coin
field_credit:    show_word credit
field_potions:   show_byte potions
field_renown:    show_word renown
field_price:     show_word price
field_count:     show_byte counter
field_hp:        show_word hero_hp
field_max_hp:    show_word hero_max_hp
field_next_exp:  show_word hero_next_exp
field_damage:    show_byte hero + HERO_DAMAGE
field_hit:       show_byte hero + HERO_HIT
field_absorb:    show_byte hero + HERO_ABSORB
field_evade:     show_byte hero + HERO_EVADE
field_left:      show_byte rounds_left
field_round:     show_byte broken_round
field_won:       show_word coin_won
field_exp_won:   show_word exp_won
field_defeats:   show_byte buffer + 4 + DEFEATS
field_fallen:    show_byte buffer + 4 + FALLEN
field_kept:      show_byte buffer + 4 + RULES_KEPT
field_risk:      show_byte buffer + 4 + RISKS_TAKEN

field_refreshes:
    tay
    lda most_refreshes
    sec
    sbc refreshes
    jmp print_byte

field_place:
    tay
    ldx place
    inx
    txa
    jmp print_byte

field_level:
    tay
    ldx member
    lda member_level, x
    jmp print_byte

field_exp:
    tay
    ldx member
    lda member_exp, x
    pha
    lda member_exp + 1, x
    tax
    pla
    jmp print_word

field_name:
    ldx member
    inx
    txa
    ldx #hi(members)
    jmp print_name

field_class:
    ldy hero_class
    address contracts_class_names
    jmp print_entry

; What the member in hand has in `slot`.
field_worn:
    jsr find_slot
    ldy member_gear, x
    jmp print_gear

field_gear:
    ldy item
print_gear:
    address contracts_gear_names
    jmp print_entry

field_rule:
    load16 rule_name
    jmp print_loaded

field_artifact:
    ldy artifact_won
    dey
    lda #words_artifact_names
    jmp say_nth

; Of the Record in `buffer`.
field_leader:
    address buffer
    jmp print_name
