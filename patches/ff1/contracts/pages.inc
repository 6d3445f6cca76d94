; A page is a title, a list and a lower window that describes the entry under the cursor. The two
; windows share twelve lines. Rooms for their texts are in src/games/ff1/contracts/write/rooms.rs.

TITLE_ROW   = 2
LIST_ROW    = 4
LAST_ROW    = 28
LEFT        = 2
LIST_LEFT   = 3
MORE_TILE   = 0xC3          ; dots, on the edge beyond which a list goes on
CLASSES     = 12
POSE_BYTES  = 6 * 16
class_tiles = 0x09_9000     ; two pages a class

; In: A = the music.
open_screen:
    pha
    jsr screen_close
    pla
    jsr screen_music
    lda #0
    sta notice
    sta pad_delay

; Loads the menus' art, and each class's standing pose.
load_art:
    jsr darken
    far load_menu_graphics
    lda #CLASSES - 1
    sta counter
.class:
    point target, buffer
    lda #0
    sta source
    lda counter
    asl a
    adc #hi(class_tiles)
    sta source + 1
    ldy #POSE_BYTES
    lda #bank(class_tiles)
    jsr fetch
    lda counter
    ora #0x10
    jsr aim_video
.tiles:
    lda buffer, y
    sta PPU_DATA
    iny
    cpy #POSE_BYTES
    bne .tiles
    dec counter
    bpl .class
    rts

; Readies an empty screen, and what the game reads as it loads art.
darken:
    jsr screen_dark
    lda backdrop
    sta map_tile
    lda #0
    sta formation
    sta fighter_class
    sta fighter_class + FIGHTER_LEN
    sta fighter_class + 2 * FIGHTER_LEN
    sta fighter_class + 3 * FIGHTER_LEN
    jmp screen_clear

; Aims the video port at page A, or at byte Y of it.
aim_video:
    ldy #0
.within:
    bit PPU_STATUS
    sta PPU_ADDRESS
    sty PPU_ADDRESS
    rts

; Shows the page at A, X, which has no list, until a button is pressed.
show_page:
    ldy #0
    jsr draw_page
    jsr draw_detail
    jmp wait_for_button

; As `pick`, from the first entry.
pick_from_top:
    pha
    lda #0
    sta choice
    pla

; Shows a page until A (carry clear) or B (carry set). Out: A = `choice`.
; In: A, X = the page, Y = how many entries, `choice` = where the cursor starts.
pick:
    jsr draw_page
    jsr scroll
    jsr draw_list
    lda #LIST_LEFT - 2
    sta cursor_x
    lda #PAD_A | PAD_B
    sta choice_exits
    point on_choice, .moved
    jmp browse
.moved:
    jsr scroll
    bcc draw_detail
    jsr draw_list_window
    jsr draw_list

draw_detail:
    lda page_lines
    asl a
    adc #LIST_ROW
    tay
    eor #0xFF
    sec
    adc #LAST_ROW + 1
    sta window_height
    iny
    sty detail_row
    dey
    ldx #1
    lda #30
    jsr draw_window
    lda #0
    jsr to_detail
    lda notice
    beq .detail
    ldx #0
    stx notice
    jmp say
.detail:
    copy16 vector, page_detail
    lda choice
    sta index
    jmp (vector)

; Moves the pen to line A of the lower window, from 0.
to_detail:
    asl a
    adc detail_row
    bne to_row

; The same for the upper window.
to_list:
    asl a
    adc #LIST_ROW
to_row:
    tay
    ldx #LEFT
    jmp move_to

; In: A, X = the page, Y = how many entries. Draws its title, and the window of its list.
draw_page:
    sty choice_count
    sta source
    stx source + 1
    ldy #PAGE_LEN - 1
.copy:
    lda (source), y
    sta page, y
    dey
    bpl .copy
    lda page_step
    sta choice_step
    lda #0
    sta top_entry
    jsr hide_sprites
    window 1, TITLE_ROW - 1, 30, 3
    jsr draw_list_window
    at LEFT, TITLE_ROW
    jmp (page_title)

draw_list_window:
    lda page_lines
    sec
    rol a
    sta window_height
    ldx #1
    ldy #LIST_ROW - 1
    lda #30
    jmp draw_window

; Brings the choice into view, and sets carry if that moved the list.
; Only lists of single lines are long enough to scroll.
scroll:
    lda choice
    cmp top_entry
    bcc .moved
    sbc page_lines
    bcc .in_view
    adc #0
    cmp top_entry
    bcc .in_view
    bne .moved
.in_view:
    jsr .place_cursor
    clc
    rts
.moved:
    sta top_entry
    jsr .place_cursor
    sec
    rts
.place_cursor:
    lda #LIST_ROW / 2
    sec
    sbc top_entry
    asl a
    sta choice_top
    rts

draw_list:
    lda top_entry
    sta index
    beq .first
    ldy #LIST_ROW - 1
    jsr .more
.first:
    lda #LIST_ROW
.entry:
    sta row
    ldx index
    cpx choice_count
    bcs .done
    tay
    lsr a
    sec
    sbc #LIST_ROW / 2
    cmp page_lines
    bcs .full
    ldx #LIST_LEFT
    jsr move_to
    copy16 vector, page_entry
    lda index
    jsr call_vector
    inc index
    lda row
    clc
    adc page_step
    bne .entry
.full:
    dey
.more:
    ldx #27
    jsr move_to
    lda #MORE_TILE
    jsr put_tile
    jmp put_tile
.done:
    rts

; Shows the loaded hero as figure X. In: A, Y = column and row.
show_hero:
    sta figure_x, x
    tya
    sta figure_y, x
    ldy hero_class
    iny
    tya
    sta figure_class, x
    rts

; Says text A in the title, with the purse beside it.
title_with_purse:
    jsr say
show_purse:
    at 21, TITLE_ROW
    lda #words_coin
    jmp say

; Covers the next page's lower window with text A, until the cursor moves. Sets carry.
tell:
    sta notice
    sec
    rts

; Asks text A over the lower half of the page, with the cursor on No or on Yes. Clears carry for
; Yes. Keeps `choice`.
confirm_loss:
    ldx #0
    beq ask
confirm:
    ldx #1
ask:
    tay
    lda choice
    pha
    stx choice
    tya
    pha
    jsr hide_sprites
    window 1, 14, 30, 9
    at LEFT, 15
    pla
    jsr say
    window 1, 23, 30, 6
    at LIST_LEFT, 25
    lda #words_no_yes
    jsr say
    jsr next_line
    lda #words_no_yes + 1
    jsr say
    lda #2
    ldx #LIST_LEFT - 2
    ldy #25
    jsr choose
    bcs .answered
    eor #1
    lsr a
.answered:
    pla
    sta choice
nothing:
    rts
