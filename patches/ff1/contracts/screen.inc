; Every screen is a title, a list and a lower window. It is drawn afresh in RAM after each button,
; and only the rows that changed go to video memory, so nothing flickers.

TITLE_ROW   = 7
LIST_ROW    = 9
LIST_LINES  = 10
DETAIL_ROW  = 21
DETAIL_LINES = 7
LEFT        = 2
LIST_LEFT   = 4
INNER_WIDTH = 28
LAST_ROW    = 28
ROWS_A_FRAME = 3            ; with the sprites, what one vertical blank holds
SPRITES_APART = 0x08        ; video control: sprites use the second pattern table
VIDEO_ON    = 0x1E
CURSOR_TILE = 0xF0
CLASSES     = 12
class_tiles = 0x09_9000     ; two pages a class

; Copies Y bytes (0 is 256) from `source` in bank A to `target`.
fetch:
    pha
    ldx #.end - .copy - 1
.install:
    lda .copy, x
    sta copier, x
    dex
    bpl .install
    point far_pointer, copier
    pla
    jmp far_call
.copy:
    dey
    lda (source), y
    sta (target), y
    tya
    bne .copy
    rts
.end:

; Copies X pages from `source` to `target`.
copy_pages:
    ldy #0
.byte:
    lda (source), y
    sta (target), y
    iny
    lda (source), y
    sta (target), y
    iny
    bne .byte
    inc source + 1
    inc target + 1
    dex
    bne .byte
    rts

screen_off:
    lda #0
    sta 0x2001
    lda #SPRITES_APART
    sta video_control
    sta 0x2000
    lda backdrop
    sta map_tile
    rts

; Loads the graphics and shows the empty windows. In: A = the music.
open_screen:
    sta music_track
    lda #0x0F
    sta 0x4015
    jsr screen_off
    lda #0
    sta formation
    sta queued
    sta pressed
    sta notice
    sta notice + 1
    sta fighter_class
    sta fighter_class + FIGHTER_LEN
    sta fighter_class + 2 * FIGHTER_LEN
    sta fighter_class + 3 * FIGHTER_LEN
    lda #0xFF               ; a button that is already down is not a press
    sta held
    far load_menu_graphics

    lda #CLASSES - 1        ; each class's standing pose, a row of tiles apart
    sta counter
.class:
    point target, buffer
    lda #0
    sta source
    lda counter
    asl a
    adc #hi(class_tiles)
    sta source + 1
    ldy #6 * 16
    lda #bank(class_tiles)
    jsr fetch
    lda counter
    ora #0x10
    jsr video_page
.tiles:
    lda buffer, y
    sta 0x2007
    iny
    cpy #6 * 16
    bne .tiles
    dec counter
    bpl .class

    point source, contracts_windows
    point target, shown
    ldx #4
    jsr copy_pages
    point source, shown
    lda #0x20
    jsr video_page
    ldx #4
.windows:
    lda (source), y
    sta 0x2007
    iny
    bne .windows
    inc source + 1
    dex
    bne .windows

    jsr clear_sprites
    jsr wait_for_frame
    jsr draw_palettes
    jmp tick

; Aims the video port at page A. Out: Y = 0.
video_page:
    bit 0x2002
    sta 0x2006
    ldy #0
    sty 0x2006
    rts

; One frame: sends the sprites and the queued rows, plays the music, reads the pad.
tick:
    jsr wait_for_frame
    lda #hi(sprites)
    sta 0x4014
    ldx queued
    beq .sent
.row:
    lda queue_page - 1, x
    ora #0x20
    sta 0x2006
    eor #0x20 ^ hi(shown)
    sta line + 1
    lda queue_low - 1, x
    sta 0x2006
    sta line
    ldy #0
.four:
    lda (line), y
    sta 0x2007
    iny
    lda (line), y
    sta 0x2007
    iny
    lda (line), y
    sta 0x2007
    iny
    lda (line), y
    sta 0x2007
    iny
    cpy #32
    bne .four
    dex
    bne .row
    stx queued
.sent:
    lda #SPRITES_APART
    sta 0x2000
    stx 0x2005
    stx 0x2005
    lda #VIDEO_ON
    sta 0x2001
    far play_music
    jsr read_pad
    lda held
    eor #0xFF
    and pad
    ora pressed
    sta pressed
    lda pad
    sta held
    rts

; Sends the rows of `screen` that differ from what is shown.
flush:
    lda #1
    sta row
.row:
    ldx #0
    ldy row
    jsr move_pen
    eor #hi(screen) ^ hi(shown)
    sta target + 1
    lda pen
    sta target
    ldy #31
.compare:
    lda (pen), y
    cmp (target), y
    bne .differs
    dey
    bpl .compare
    bmi .next
.differs:
    lda (pen), y
    sta (target), y
    dey
    bpl .differs
    ldx queued
    inc queued
    lda pen
    sta queue_low, x
    lda pen + 1
    and #3
    sta queue_page, x
    cpx #ROWS_A_FRAME - 1
    bne .next
    jsr tick
.next:
    inc row
    lda row
    cmp #LAST_ROW + 1
    bne .row
    jmp tick

; Shows a page until A (carry clear) or B (carry set). Out: A = `choice`.
; In: A, X = the page, Y = how many entries, `choice` = where the cursor starts.
choose:
    sty entries
    sta source
    stx source + 1
    ldy #PAGE_LEN - 1
.copy:
    lda (source), y
    sta page, y
    dey
    bpl .copy
    lda #0
    sta top_entry
    jsr draw_page
    lda #0                  ; a press meant for the last screen must not act on this one
    sta pressed
.listen:
    lda #1
    sta listening
    jsr tick
    lda pressed
    and #BUTTON_A | BUTTON_B | BUTTON_UP | BUTTON_DOWN
    beq .listen
    ldx #0
    stx listening
    stx pressed
    stx notice + 1
    cmp #BUTTON_B
    bcs .leave
    ldx choice
    cmp #BUTTON_UP
    bcc .down
    dex
    bpl .moved
    ldx entries
    beq .moved
    dex
    bpl .moved
.down:
    inx
    cpx entries
    bcc .moved
    ldx #0
.moved:
    stx choice
    far click
    jsr draw_page
    jmp .listen
.leave:
    pha
    far chime
    pla
    eor #BUTTON_A
    asl a
    lda choice
    rts

; The same, from the first entry.
choose_from_top:
    pha
    lda #0
    sta choice
    pla
    jmp choose

draw_page:
    point source, contracts_windows
    point target, screen
    ldx #4
    jsr copy_pages
    jsr tick
    jsr clear_sprites
    lda #4 * 4              ; the cursor's sprites come first, and so in front
    sta sprite
    ldx #21
    ldy #3
    jsr move_pen
    address words_purse
    jsr print
    ldx #LEFT
    ldy #TITLE_ROW
    jsr move_pen
    copy16 vector, page_title
    jsr call_vector
    jsr draw_list
    ldx #LEFT
    ldy #DETAIL_ROW
    jsr move_pen
    load16 notice
    beq .detail
    jsr print
    jmp flush
.detail:
    copy16 vector, page_detail
    lda choice
    sta index
    jsr call_vector
    jmp flush

draw_list:
    lda choice              ; only lists of single lines are long enough to scroll
    cmp top_entry
    bcc .scroll
    sbc #LIST_LINES - 1
    bcc .in_view
    cmp top_entry
    bcc .in_view
.scroll:
    sta top_entry
.in_view:
    lda top_entry
    sta index
    lda #LIST_ROW
    sta row
.entry:
    lda index
    cmp entries
    bcs .done
    cmp choice
    bne .drawn_cursor
    jsr draw_cursor
.drawn_cursor:
    ldx #LIST_LEFT
    ldy row
    jsr move_pen
    copy16 vector, page_entry
    lda index
    jsr call_vector
    inc index
    lda row
    clc
    adc page_step
    sta row
    cmp #LIST_ROW + LIST_LINES
    bcc .entry
.done:
    rts

nothing:
    rts
