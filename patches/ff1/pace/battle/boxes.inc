; Boxes open and close between two frames. The game renders them into a buffer, from a list of
; five-byte blocks, and sent all of it a row a frame. A loop is too slow to send a large box in
; one vertical blank, so the changed tiles become straight code in RAM, which takes 1,400 cycles
; at most. It lies over the map's tile set, which the game loads again after a battle.

queue       = 0x0400
QUEUE_LAST_PAGE = 0x07
QUEUE_MARGIN = 0xF0         ; in that page: leaves room for an address, a tile and the return
blocks      = 0x68BA        ; a box is 0, x, y, width, height; a text is 1, x, y, address
BLOCK_LEN   = 5
new_block   = 0x6A9E
next_block  = 0x8C          ; 2 bytes each
blocks_end  = 0x8E
box_count   = 0x6AA3
boxes_left  = 0x6AA5
row_tiles   = 0x6D54        ; free between texts
BOXES_ON_SCREEN = 0x2240
TALL        = 6             ; rows that take too long to render and to queue in the same frame
SECOND_LINE = 3             ; of a menu, or a row lower; no message is on either
SPELL_BOX_BYTES = 5 * BLOCK_LEN

LOCATE_TILE = 0xF544        ; X, Y = column, row. Out: X, Y = its address; $88 = its offset
RENDER_BOX  = 0xF608        ; at next_block, which it moves on
ADD_BLOCK   = 0xF690
DRAW_NEW_BOX = 0xF648

OPCODE_LDA = 0xA9
OPCODE_STA = 0x8D
OPCODE_RTS = 0x60

#patch 0F:F648 was 20 08 F6
    jmp draw_new_box

#section in 0F
draw_new_box:
    lda next_block
    pha
    jsr RENDER_BOX
    inc box_count
    lda #1
    sta unread
    pla
; In: A = the low byte of the first block that came or went.
show_change:
    clc
.more:
    far queue_change
    php
    jsr WAIT_FOR_VBLANK
    jsr queue
    jsr finish_frame
    plp
    bcs .more
    rts

; A menu's texts take more than a frame to render, so the music is played after the second line.
#patch 0F:F61D was 4C 0E F6
    jmp text_rendered

#section in 0F
text_rendered:
    lda new_block + 2       ; its row
    sec
    sbc #SECOND_LINE
    cmp #2
    bcs .next
    jsr frame
.next:
    jmp 0xF60E

#patch 0F:F6BA was 20 5A F6
    jmp undraw_boxes

#section in 0F
undraw_boxes:
    lda box_count
    sec
    sbc boxes_left
    sta box_count
    sta boxes_left
    jsr CLEAR_BOXES
    lda #lo(blocks)
    sta next_block
    lda #hi(blocks)
    sta next_block + 1
.kept:
    lda next_block
    dec boxes_left
    bpl .render
    jmp show_change
.render:
    jsr RENDER_BOX
    jsr frame               ; rendering them all at once would stall the music
    jmp .kept

; After each target of a spell, all but two boxes close together.
#patch 0C:B051 was A9 01 20 0F F2 CE 8B 6C D0 EF
    sbc #2
    ldx #2
    stx 0x6C8B
    jsr UNDRAW_BOXES

; One page of spells covers the other, so the commands beneath need not show in between.
#patch 0C:9CC8 was 20 0F F2
    jsr forget_spell_box

#patch 0C:9CE6 was 20 0F F2
    jsr forget_spell_box

#section in 0C
forget_spell_box:
    dec box_count
    lda next_block
    sec
    sbc #SPELL_BOX_BYTES
    sta next_block
    sta blocks_end
    bcs .done
    dec next_block + 1
    dec blocks_end + 1
.done:
    rts

#section
offset     = 0x88           ; 2 bytes each
written    = 0x8A
row_width  = scratch
row_room   = scratch + 1
last_tile  = scratch + 2

; In: carry clear and A as for show_change, or carry set to go on. Out: carry set if there is more.
queue_change:
    ldx #lo(queue)
    stx written
    ldx #hi(queue)
    stx written + 1
    bcs queue_rows
    jsr measure_change
    lda area_bottom
    sec
    sbc area_top
    cmp #TALL
    bcs end_queue

queue_rows:
    lda #0xFF
    ldx written + 1
    cpx #QUEUE_LAST_PAGE
    bne .room
    lda #QUEUE_MARGIN
    sbc written
    bcc .full
.room:
    sta row_room
    jsr queue_row
    bcs .full
    tya
    adc written
    sta written
    bcc .written
    inc written + 1
.written:
    inc area_top
    lda area_top
    cmp area_bottom
    bcc queue_rows
    clc
    bcc end_queue
.full:
    sec
end_queue:
    ldy #0
    lda #OPCODE_RTS
    sta (written), y
    rts

; Out: Y = the bytes written, or carry set if the row does not fit.
queue_row:
    ldx area_left
    ldy area_top
    jsr LOCATE_TILE
    stx far_pointer
    sty far_pointer + 1
    lda area_right
    sec
    sbc area_left
    sta row_width
    tay
.copy:
    dey
    lda (far_pointer), y
    sta row_tiles, y
    cpy #0
    bne .copy
    eor #0xFF
    sta last_tile
    lda offset
    clc
    adc #lo(BOXES_ON_SCREEN)
    pha
    lda offset + 1
    adc #hi(BOXES_ON_SCREEN)
    jsr queue_address
    pla
    jsr queue_address
    ldx #0
.tile:
    cpy row_room
    bcs .done
    lda row_tiles, x
    cmp last_tile
    beq .store
    jsr queue_load
    sta last_tile
.store:
    lda #OPCODE_STA
    sta (written), y
    iny
    lda #lo(PPU_DATA)
    sta (written), y
    iny
    lda #hi(PPU_DATA)
    sta (written), y
    iny
    inx
    cpx row_width
    bne .tile
    clc
.done:
    rts

queue_address:
    jsr queue_load
    lda #OPCODE_STA
    jsr queue_byte
    lda #lo(PPU_ADDRESS)
    jsr queue_byte
    lda #hi(PPU_ADDRESS)
    bne queue_byte

queue_load:
    pha
    lda #OPCODE_LDA
    sta (written), y
    iny
    pla
queue_byte:
    sta (written), y
    iny
    rts

; Finds the area of the boxes from block A to the end of the list, then ends the list at next_block.
measure_change:
    ldx #0
    stx area_bottom
    stx area_right
    dex
    stx area_top
    stx area_left
.block:
    pha
    sec
    sbc #lo(blocks)
    tax
    lda blocks, x
    bne .next
    ldy #area_left - area_top
    jsr widen_area
    inx
    ldy #0
    jsr widen_area
.next:
    pla
    clc
    adc #BLOCK_LEN
    cmp blocks_end
    bne .block
    lda next_block
    sta blocks_end
    lda next_block + 1
    sta blocks_end + 1
    rts

; In: X = a box, plus 1 for its rows; Y = 0 for the area's rows or 2 for its columns.
widen_area:
    lda blocks + 1, x
    cmp area_top, y
    bcs .far_side
    sta area_top, y
.far_side:
    clc
    adc blocks + 3, x
    cmp area_bottom, y
    bcc .done
    sta area_bottom, y
.done:
    rts

; A hero's box is drawn again only if it has changed, as each takes a frame.
hero_record = 0x82
status_hero = 0x685E

#patch 0C:AA5E was 20 45 A1
    jmp check_status

#section in 0C
check_status:
    jsr 0xA145              ; points hero_record at hero A
    ldx status_hero
    lda #0
    sta scratch
    ldy #0x01               ; ailments
    jsr note_status
    ldy #0x0A               ; HP
    jsr note_status
    iny
    jsr note_status
    lda scratch
    beq .same
    jmp 0xAA61
.same:
    jmp 0xAAEE

#section in 0C
note_status:
    lda (hero_record), y
    cmp shown_status, x
    beq .same
    sta shown_status, x
    inc scratch
.same:
    inx
    inx
    inx
    inx
    rts
