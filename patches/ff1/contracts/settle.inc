; What a battle comes to. It is one step, committed before anything is shown.

MOST_COIN = 9999
MOST_ARTIFACTS = 9
TOP_LEVEL = 50
STONE = 2                   ; once a battle is over, ailments are 1 dead, 2 stone, 3 poison
WIPED = 1                   ; what the battle returns
FLED  = 3

; In: A = how the battle ended.
settle:
    pha
    lda #0
    ldx #REPORT_LEN - 1
.clear:
    sta report, x
    dex
    bpl .clear
    sta counter
    lda broken
    sta broken_round
    pla
    ldx #RETREATED
    cmp #FLED
    beq .known
    ldx #VICTORY
    cmp #WIPED
    bne .known
    ldx deadly
    inx
.known:
    stx outcome

    ldx #0
.fighter:
    stx index
    jsr recall_fighter
    ldx index
    jsr next_fighter
    bne .fighter

    lda outcome
    bne .defeat
    jsr reward_company
    jmp .commit
.defeat:
    jsr console_company
.commit:
    lda #DEBRIEFING
    jmp commit_phase

; Brings the wounds and spent charges of the fighter at X back to its member.
; `counter` counts those who are lost.
recall_fighter:
    ldy fighter_place, x
    beq .done
    dey
    tya
    jsr take_member
    ldy index
    lda fighter_ailments, y
    beq .wounds
    cmp #STONE + 1
    bcs .wounds
    lda outcome             ; after a victory the fallen get up, barely
    ora #contracts_no_revive
    bne .lost
    sta fighter_hp + 1, y
    lda #1
    sta fighter_hp, y
.wounds:
    lda fighter_max_hp, y
    sec
    sbc fighter_hp, y
    sta member_wounds, x
    lda fighter_max_hp + 1, y
    sbc fighter_hp + 1, y
    sta member_wounds + 1, x
    lda #8
    sta temp
.level:
    lda fighter_max_charges, y
    sec
    sbc fighter_charges, y
    sta member_spent, x
    inx
    iny
    dec temp
    bne .level
.done:
    rts
.lost:
    inc counter
    ldx #FALLEN
    jsr tally
    jmp remove_member

; Counts one more in tally X, up to 255.
tally:
    inc tallies, x
    bne .done
    dec tallies, x
.done:
    rts

; Out: A = the bit of the place in hand, X = which byte of `levelled` holds it.
find_level_bit:
    lda place
    and #7
    tay
    lda place
    lsr a
    lsr a
    lsr a
    tax
    lda bits, y
    rts

; A defeat pays no coin: only credit for the fallen, up to the cap.
console_company:
    ldx #DEFEATS
    jsr tally
    copy16 number, credit
    ldx counter
    beq .granted
.each:
    lda number
    clc
    adc credit_each
    sta number
    lda number + 1
    adc credit_each + 1
    sta number + 1
    dex
    bne .each
    lda number
    cmp credit_cap
    lda number + 1
    sbc credit_cap + 1
    bcc .granted
    copy16 number, credit_cap
.granted:
    lda number
    sec
    sbc credit
    tay
    lda number + 1
    sbc credit + 1
    bcc .done
    sty coin_won
    sta coin_won + 1
    copy16 credit, number
.done:
    rts

reward_company:
    lda risk
    beq .counted
    sta counter
.risk:
    ldx #RISKS_TAKEN
    jsr tally
    dec counter
    bne .risk
.counted:
    copy16 number, route_coin
    lda broken
    bne .broken
    lda rule_period         ; a boss may have no rule to obey
    beq .artifact
    ldx #RULES_KEPT
    jsr tally
    lda number
    clc
    adc route_bonus
    sta number
    lda number + 1
    adc route_bonus + 1
    sta number + 1
    jmp .artifact
.broken:
    ldx routes              ; a boss gives up its Artifact however it fell
    dex
    bne .pay
.artifact:
    lda route_artifact
    sta artifact_won
.pay:
    ldy artifacts + PURSE
    jsr add_eighths
    sta coin_won
    stx coin_won + 1
    jsr earn
    copy16 number, route_exp
    ldy artifacts + TOME
    jsr add_eighths
    sta exp_won
    stx exp_won + 1
    address reward_member
    ldy #MEMBERS
    jsr each_member

    ldx artifact_won
    beq .healing
    lda artifacts - 1, x
    cmp #MOST_ARTIFACTS
    bcs .healing
    inc artifacts - 1, x
.healing:
    ldx routes
    dex
    bne .done
    jmp refresh_company
.done:
    rts

; Out: A, X = `number` and Y eighths more of it; `temp` = one eighth.
add_eighths:
    lda number
    sta temp
    lda number + 1
    ldx #3
.halve:
    lsr a
    ror temp
    dex
    bne .halve
    sta temp + 1
.add:
    dey
    bmi .done
    lda number
    clc
    adc temp
    sta number
    lda number + 1
    adc temp + 1
    sta number + 1
    jmp .add
.done:
    load16 number
    rts

; Adds A, X to the purse, up to its cap.
earn:
    clc
    adc coin
    sta coin
    txa
    adc coin + 1
    sta coin + 1
    bcs .cap
    lda coin + 2
    bne .cap
    lda coin
    cmp #lo(MOST_COIN)
    lda coin + 1
    sbc #hi(MOST_COIN)
    bcc .done
.cap:
    point coin, MOST_COIN
    lda #0
    sta coin + 2
.done:
    rts

; The reserve rests, and learns half as much.
reward_member:
    copy16 number, exp_won
    lda place
    cmp #FIGHTERS
    bcc .learn
    jsr refresh_member
    lsr number + 1
    ror number
    ldx member
.learn:
    lda member_exp, x
    clc
    adc number
    sta member_exp, x
    lda member_exp + 1, x
    adc number + 1
    sta member_exp + 1, x
    lda member_level, x
    sta counter
.level:
    jsr load_hero
    lda member_exp, x
    sec
    sbc hero_next_exp
    tay
    lda member_exp + 1, x
    sbc hero_next_exp + 1
    bcc .salve
    sta member_exp + 1, x
    tya
    sta member_exp, x
    lda member_level, x
    cmp #TOP_LEVEL
    bcs .level
    inc member_level, x
    bne .level

.salve:
    lda artifacts + SALVE
    beq .report
    copy16 number, hero_max_hp
    ldy #0
    jsr add_eighths
    ldx member
    ldy artifacts + SALVE
.eighth:
    lda member_wounds, x
    sec
    sbc temp
    sta member_wounds, x
    lda member_wounds + 1, x
    sbc temp + 1
    sta member_wounds + 1, x
    bcc .whole
    dey
    bne .eighth
    beq .report
.whole:
    lda #0
    sta member_wounds, x
    sta member_wounds + 1, x
.report:
    lda member_level, x
    cmp counter
    beq .done
    jsr find_level_bit
    ora levelled, x
    sta levelled, x
.done:
    rts
