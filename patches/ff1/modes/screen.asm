; Screens are drawn on a copy of the name table in RAM, at any time, and reach the picture
; three rows a frame, so that a change never blanks it.

#include "ram.inc"
#export screen_clear, screen_show, screen_frame, screen_close, screen_dark, screen_music
#export hide_sprites, point_at_row

ROWS       = 30
ROWS_A_FRAME = 3            ; with the sprites, what one vertical blank holds
MENU_MUSIC = 0x51
PICTURE_ON = 0x1E
SPRITES_APART = 0x08        ; sprites use the second pattern table
; screen_on, when it is not 0
LIT  = 0x01
DARK = 0x80
due_rows  = temp            ; those to send in this frame
due_count = temp + ROWS_A_FRAME

#section
; Turns the picture and the sound off. The next screen loads its art and the heroes' anew.
screen_close:
    lda #0
    sta PPU_MASK
    sta SOUND_ON
    sta screen_on
    sta slow_drawing
    rts

; Turns the picture off, for the caller to load art of its own. Every tile gets the windows' palette.
screen_dark:
    lda #0
    sta PPU_MASK
    lda #DARK
    sta screen_on
    lda #SPRITES_APART
    sta ppu_control
    sta PPU_CONTROL
    lda PPU_STATUS
    lda #0x23
    sta PPU_ADDRESS
    lda #0xC0
    sta PPU_ADDRESS
    lda #0xFF
    sta pad_before          ; a button that is already down is not a press
    ldx #64
.attributes:
    sta PPU_DATA
    dex
    bne .attributes
    rts

; Begins a screen: no windows, no heroes, no cursor.
screen_clear:
    lda screen_on
    bne .tuned
    lda #MENU_MUSIC
    sta tune
.tuned:
    lda #0
    ldx #0xF0
.tiles:
    sta canvas - 1, x
    sta canvas + 0x0F0 - 1, x
    sta canvas + 0x1E0 - 1, x
    sta canvas + 0x2D0 - 1, x
    dex
    bne .tiles
    ldx #ROWS
.rows:
    txa
    sta stale_rows - 1, x
    dex
    bne .rows

hide_sprites:
    lda #0
    sta cursor_y
    ldx #3
.figures:
    sta figure_y, x
    sta figure_class, x
    dex
    bpl .figures
    rts

; In: A = a track, for the screen being drawn and those that follow it without a battle between.
screen_music:
    sta tune
    sta music
    rts

; Returns once everything drawn is in the picture.
screen_show:
    lda screen_on
    beq load_screen
    bmi light_screen
.flush:
    jsr screen_frame
    jsr find_due_rows
    bne .flush
    rts

load_screen:
    jsr screen_close
    jsr screen_dark
    far load_menu_art
    lda tune
    sta music
    lda #SETTLE_FRAMES
    sta pad_delay

light_screen:
    ldx #ROWS - 1
.rows:
    jsr send_row
    dex
    bpl .rows
    lda #LIT
    sta screen_on
    jsr wait_for_frame
    jsr draw_palette

; One frame: sprites, stale rows, music and the pad. Out: A = pad_pressed.
screen_frame:
    jsr place_sprites
    jsr find_due_rows
    jsr wait_for_frame
    lda #0x02
    sta SPRITE_DMA
.row:
    dec due_count
    bmi .sent
    ldy due_count
    ldx due_rows, y
    jsr send_row
    jmp .row
.sent:
    lda ppu_control
    sta PPU_CONTROL
    lda #0
    sta PPU_SCROLL
    sta PPU_SCROLL
    lda #PICTURE_ON
    sta PPU_MASK
    lda music
    bpl .playing
    lda tune
    sta music
.playing:
    lda bank_now
    sta music_bank
    jsr play_music
    jsr read_pad
    lda pad_before
    eor #0xFF
    and pad_held
    ldx pad_held
    stx pad_before
    ldx pad_delay
    beq .listening
    dec pad_delay
    lda #0
.listening:
    sta pad_pressed
    ora #0
    rts

; Lists the topmost stale rows. Out: Z set if there is none.
find_due_rows:
    ldx #0
    ldy #0
.row:
    lda stale_rows, x
    beq .next
    stx due_rows, y
    iny
    cpy #ROWS_A_FRAME
    beq .listed
.next:
    inx
    cpx #ROWS
    bne .row
.listed:
    sty due_count
    tya
    rts

; In: X = a row. Keeps X.
send_row:
    txa
    jsr point_at_row
    lda PPU_STATUS
    lda pointer + 1
    eor #0x20 ^ (canvas >> 8)
    sta PPU_ADDRESS
    lda pointer
    sta PPU_ADDRESS
    ldy #0
    tya
    sta stale_rows, x
.tiles:
    lda (pointer), y
    sta PPU_DATA
    iny
    lda (pointer), y
    sta PPU_DATA
    iny
    lda (pointer), y
    sta PPU_DATA
    iny
    lda (pointer), y
    sta PPU_DATA
    iny
    cpy #32
    bne .tiles
    rts

; In: A = a row. Out: pointer = its place on the canvas.
point_at_row:
    pha
    lsr a
    lsr a
    lsr a
    ora #canvas >> 8
    sta pointer + 1
    pla
    asl a
    asl a
    asl a
    asl a
    asl a
    sta pointer
    rts

place_sprites:
    jsr clear_sprites
    ldx cursor_x
    lda cursor_y
    beq .heroes
    jsr place_sprite
    jsr draw_cursor
.heroes:
    ldy #3
.hero:
    tya
    pha
    jsr place_figure
    pla
    tay
    dey
    bpl .hero
    rts

; In: Y = a figure. One of a class stands in the tiles from 16 times that class.
place_figure:
    ldx figure_x, y
    lda figure_y, y
    beq .hidden
    jsr place_sprite
    ldx figure_class, y
    bne .of_a_class
    tya
    lsr a
    ror a
    ror a
    jmp draw_hero
.of_a_class:
    dex
    lda class_palettes, x
    sta temp + 1
    txa
    asl a
    asl a
    asl a
    asl a
    sta temp
    jmp draw_figure
.hidden:
    rts

; In: X, A = column and row.
place_sprite:
    asl a
    asl a
    asl a
    sta sprite_y
    txa
    asl a
    asl a
    asl a
    sta sprite_x
    rts
