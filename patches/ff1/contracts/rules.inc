; A battle's disclosed rule. It is judged every `rule_period` rounds, and obeyed if either of its
; two tests passes. Obeying may cost one hero a toll; breaking may cost everyone a penalty.

COMMAND_BITS  = 0x7C
DEAD          = 0x01
MESSAGE_BOX   = 4
MESSAGE_FRAMES = 60
BANNER        = 0x2022      ; in video memory
BANNER_LEN    = 28
BANNER_EDGE_LEN = 22        ; the tiles of it that lie on the boxes' edge
TOP_TILE      = 0xF8
TOP_RIGHT_TILE = 0xF9
HARM_UNIT_SHIFT = 3         ; a harm test counts in eights of HP
ROUND_STRIDE  = 67          ; between the places in the game's table of rolls where rounds start

start_rule:
    lda #0
    ldx #deadly - round
.clear:
    sta round, x
    dex
    bpl .clear
    lda rule_period
    sta rounds_left
    rts

; Before the orders for a round are given. Their save needs a revision of its own, which is raised
; here because a resumed round skips this, and so counts once.
announce_round:
    jsr next_revision
    lda round
    bne .started
    copy16 boss_hp, first_enemy_hp
.started:
    lda rule_period
    bne show_banner
    rts

; Writes the rule over the top edge of the battle, where no box ever covers it.
show_banner:
    lda #0
    ldx #BANNER_LEN - 1
.outside:
    sta buffer, x
    dex
    cpx #BANNER_EDGE_LEN
    bne .outside
    lda #TOP_RIGHT_TILE
.edge:
    sta buffer, x
    lda #TOP_TILE
    dex
    bpl .edge
    point pen, buffer
    jsr is_settled
    bne .open
    lda #words_broken
    bne .last
.open:
    load16 rule_banner
    jsr print_loaded
    lda rule_period
    cmp #2
    bcc .send
    lda #words_rounds_left
.last:
    jsr say
.send:
    jsr wait_in_battle
    lda #hi(BANNER)
    ldy #lo(BANNER)
    jsr aim_video.within
    ldx #0
.tile:
    lda buffer, x
    sta PPU_DATA
    inx
    cpx #BANNER_LEN
    bne .tile
    far finish_battle_frame
    rts

; Sets the zero flag once a rule that can only be broken once has been.
is_settled:
    lda rule_penalty
    ora rule_penalty + 1
    bne .done
    lda broken
    beq .open
    lda #0
    rts
.open:
    lda #1
.done:
    rts

; The orders are given. The game rolls a number on every frame spent in a menu, so the rolls are
; set here from the seed: the same orders always have the same result.
start_round:
    inc round
    bne .counted
    dec round
.counted:
    lda route_seed
    ldx round
.stride:
    clc
    adc #ROUND_STRIDE
    dex
    bne .stride
    sta battle_rng
    ldx #FIGHTERS - 1
    ldy #4 * (FIGHTERS - 1)
.fighter:
    lda commands, x
    sta old_commands, x
    lda battle_orders, y
    and #COMMAND_BITS
    sta commands, x
    ora used
    sta used
    dey
    dey
    dey
    dey
    dex
    bpl .fighter
    rts

end_round:
    lda rule_period         ; zero for a boss with no rule
    beq .done
    dec rounds_left
    bne .done
    lda rule_period
    sta rounds_left
    jsr is_settled
    beq .done
    jsr judge
    lda #0
    sta used
    copy16 boss_hp, first_enemy_hp
    bcc .broken
    lda rule_toll
    ora rule_toll + 1
    beq .done
    lda rule_tests + 1
    jsr find_fighter
    copy16 number, rule_toll
    jsr strike
    lda #words_held
    jmp .struck
.done:
    rts
.broken:
    copy16 number, rule_penalty
    ldx #0
.everyone:
    jsr strike
    jsr next_fighter
    bne .everyone
    lda #words_broken
.struck:
    pha
    far draw_fighter_status
    pla
; Shows text A in the battle's message box: for a second, or at the fast pace for as
; long as any other message.
show_message:
    pha
    lda #SPACE
    ldy #31
.clear:
    sta buffer, y
    dey
    bpl .clear
    point pen, buffer
    pla
    jsr say
    lda #0
    jsr put_tile
    ldx #lo(buffer)
    ldy #hi(buffer)
    lda #MESSAGE_BOX
    far draw_battle_box
    lda #battles_are_fast
    beq .a_second
    far wait_for_reader
    jmp .close
.a_second:
    lda #MESSAGE_FRAMES
    sta counter
.frame:
    far battle_frame
    dec counter
    bne .frame
.close:
    lda #1
    far undraw_battle_boxes
    rts

; The last round is cut short by the last blow, so a rule of every round is judged here.
judge_victory:
    lda rule_period
    cmp #1
    bne .done
    lda rule_tests          ; but a countdown that has not run out is not
    beq .done
    cmp #HOLDS
    bne judge
.done:
    rts

; Sets carry if the rule is obeyed, and notes the round if it is not.
judge:
    ldx #0
    jsr run_test
    bcs .done
    ldx #2
    jsr run_test
    bcs .done
    lda broken
    bne .done
    lda round
    sta broken
.done:
    rts

; Takes `number` HP from the fighter at X, if it stands, and notes if that fells the last hero.
strike:
    lda fighter_ailments, x
    and #DEAD_OR_STONE
    bne .done
    lda fighter_hp, x
    sec
    sbc number
    sta fighter_hp, x
    lda fighter_hp + 1, x
    sbc number + 1
    sta fighter_hp + 1, x
    bcc .falls
    ora fighter_hp, x
    bne .done
.falls:
    lda #0
    sta fighter_hp, x
    sta fighter_hp + 1, x
    lda #DEAD
    sta fighter_ailments, x
    ldy #0
.standing:
    lda fighter_ailments, y
    and #DEAD_OR_STONE
    beq .done
    tya
    clc
    adc #FIGHTER_LEN
    tay
    bne .standing
    inc deadly
.done:
    rts

; ---- Tests, numbered as in market.rs. In: A = the operand. Out: carry set for a pass.

HOLDS = 3

run_test:
    lda rule_tests, x
    asl a
    tay
    lda .tests, y
    sta vector
    lda .tests + 1, y
    sta vector + 1
    lda rule_tests + 1, x
    jmp (vector)
.tests:
    #d word(fail), word(all_stand), word(all_healthy), word(holds), word(repeats)
    #d word(changes), word(unused), word(is_used), word(harms)

all_stand:
    ldx #0
.fighter:
    lda fighter_place, x
    beq .next
    lda fighter_ailments, x
    and #DEAD_OR_STONE
    bne fail
.next:
    jsr next_fighter
    bne .fighter
    sec
    rts

; Everyone has half their HP or more.
all_healthy:
    jsr all_stand
    bcc fail
.fighter:
    lda fighter_hp, x
    asl a
    tay
    lda fighter_hp + 1, x
    rol a
    pha
    tya
    cmp fighter_max_hp, x
    pla
    sbc fighter_max_hp + 1, x
    bcc fail
    jsr next_fighter
    bne .fighter
pass:
    sec
    rts

fail:
    clc
    rts

; The operand is a place.
holds:
    jsr find_fighter
    lda fighter_ailments, x
    and #DEAD_OR_STONE
    beq pass
    bne fail

; The operand is a command's bit.
unused:
    and used
    beq pass
    bne fail

is_used:
    and used
    bne pass
    beq fail

; The operand is a bit for each place. A hero who could not act in either round is excused.
repeats:
    ldy #0
    beq compare_commands
changes:
    ldy #1
compare_commands:
    sta temp
    sty temp + 1
    ldx #FIGHTERS - 1
.fighter:
    lda bits, x
    and temp
    beq .next
    lda commands, x
    beq .next
    lda old_commands, x
    beq .next
    eor commands, x
    beq .compared
    lda #1
.compared:
    cmp temp + 1
    bne fail
.next:
    dex
    bpl .fighter
    bmi pass

harms:
    sta temp
    lda boss_hp
    sec
    sbc first_enemy_hp
    sta number
    lda boss_hp + 1
    sbc first_enemy_hp + 1
    bcc fail
    ldx #HARM_UNIT_SHIFT
.halve:
    lsr a
    ror number
    dex
    bne .halve
    tax
    bne pass
    lda number
    cmp temp
    rts
