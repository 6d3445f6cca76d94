; The routes of a Market, and a look at the enemies of one before it is taken.

STAGE_ROWS   = 4            ; of attribute bytes, each as many wide
FOE_WINDOW_ROWS = 10
WINDOW_BLUE  = 0x01
ATTRIBUTES   = 0x23C0

; Takes route A in hand.
take_route:
    tay
    lda #ROUTE_LEN
    sta temp
    address market_routes
    jsr find_entry
    sta source
    stx source + 1
    ldy #ROUTE_LEN - 1
.byte:
    lda (source), y
    sta route, y
    dey
    bpl .byte
    ldx #15
.record:
    lda route_record, x
    sta battle_record, x
    dex
    bpl .record
    rts

pick_route:
    lda #FIGHTERS
    jsr count_members
    bne .first
    lda #words_nobody
    jmp tell
.first:
    lda #0
.list:
    sta choice
    address .page
    ldy routes
    jsr pick
    bcs .done
    pha
    jsr scout
    bcc .set_out
    jsr load_art
    pla
    jmp .list
.set_out:
    pla
    sta risk
    lda #IN_BATTLE
    jmp commit_phase
.done:
    rts
.page:
    page market_heading, .entry, .detail, 6, 4
.entry:
    jsr take_route
    load16 route_summary
    jmp print_loaded
.detail:
    jsr take_route
    load16 rule_text
    jmp print_loaded

; Shows the enemies of route A. Clears carry if the player goes on.
scout:
    jsr take_route
    jsr darken
    far load_battle_graphics
    lda #WINDOW_BLUE
    sta palettes + 14
    jsr draw_stage
    lda route_foes_row
    sta row
    ldx #0
    jsr draw_foes
    ldx #2
    jsr draw_foes
    window 17, 1, 14, 7
    at 20, 3
    lda #words_scouted
    jsr say
    jsr next_line
    lda #words_scouted + 1
    jsr say
    lda #0
    sta choice
    lda #2
    ldx #18
    ldy #3
    jsr choose
    bcs .done
    lsr a
.done:
    rts

; The enemies' pictures, as in stage.rs: two palettes, attributes, and then runs of tiles that
; count up, each a length, a column, a row and a first tile.
draw_stage:
    copy16 source, route_stage
    ldy #7
.colour:
    lda (source), y
    sta palettes + 4, y
    dey
    bpl .colour
    lda #8
    sta index
    ldy #lo(ATTRIBUTES)
.attribute_row:
    sty temp
    lda #hi(ATTRIBUTES)
    jsr aim_video.within
    ldx #STAGE_ROWS
.attribute:
    jsr .next_byte
    sta PPU_DATA
    dex
    bne .attribute
    lda temp
    clc
    adc #8
    tay
    cpy #lo(ATTRIBUTES) + 8 * STAGE_ROWS
    bne .attribute_row
.run:
    jsr .next_byte
    sta counter
    tax
    beq .done
    jsr .next_byte
    tax
    jsr .next_byte
    tay
    jsr move_to
    jsr .next_byte
    tax
.tile:
    txa
    jsr put_tile
    inx
    dec counter
    bne .tile
    beq .run
.next_byte:
    ldy index
    lda (source), y
    inc index
    bne .done
    inc source + 1
.done:
    rts

; Describes the kind at X in route_foes, if there is one, in a window at `row`.
draw_foes:
    stx index
    lda route_foes + 1, x
    beq draw_stage.done
    lda #FOE_WINDOW_ROWS + 1
    sta window_height
    ldx #1
    ldy row
    lda #30
    jsr draw_window
    ldx row
    inx
    txa
    jsr to_row
    lda row
    clc
    adc #FOE_WINDOW_ROWS
    sta row
    ldx index
    lda route_foes + 1, x
    ora #DIGITS
    jsr put_tile
    inc pen
    ldy route_foes, x
    address contracts_foes
    jmp print_listed
