; Short ways between screens: wipes, fades, the dialogue box and the boxes of menus.

#include "game.inc"

in_room      = 0x0D
darkness     = tmp
rows_left    = tmp + 11
fade_kind    = tmp + 12
palette      = 0x03C0
room_palette = 0x03E0

OFF_THE_MAP  = 4            ; in fade_kind, whose bit 0 is set to fade in
BLACK        = 0x0F
SHADE        = 0x10         ; between two brightnesses of a colour
FADE_STEP    = SHADE / 2
BACKGROUND_ONLY = 0x0A
SPRITES_ONLY = 0x10
SPRITE_DMA   = 0x4014
SPRITE_PAGE  = 2

CLEAR_SPRITES  = 0xC43C
PLAY_MUSIC     = 0xC681
SET_MAP_SCROLL = 0xD737
LEAVE_PALETTE  = 0xD88B

#guard 0F:D737 was A5 2D 4A
#guard 0F:D88B was AD 02 20 A9 3F

; A wipe shows a band of lines around the middle of the screen. The game sounds a note when
; bits 2 and 3 of the band's height are clear, which they now are on every frame.
WIPE_MIDDLE  = 133          ; in lines after VBlank has begun
WIPE_STEP    = 32
NARROWEST    = 17
WIDEST       = NARROWEST + 6 * WIPE_STEP

#patch 0F:D6DF was A9 85 85 14 A9 01
    lda #WIPE_MIDDLE - NARROWEST / 2
    sta tmp + 4
    lda #NARROWEST

#patch 0F:D6ED was E9 02
    sbc #WIPE_STEP / 2

#patch 0F:D6F4 was 69 04
    adc #WIPE_STEP

; The map's next frame shows the rest. Doing so at once would leave a black line in this one.
#patch 0F:D6FC was A9 1E
    lda #SPRITES_ONLY

#patch 0F:D704 was A9 15 85 14 A9 DD
    lda #WIPE_MIDDLE - WIDEST / 2
    sta tmp + 4
    lda #WIDEST

#patch 0F:D712 was 69 02
    adc #WIPE_STEP / 2

#patch 0F:D719 was E9 04 85 15 C9 01
    sbc #WIPE_STEP
    sta tmp + 5
    cmp #NARROWEST

; The dialogue box opens and shuts in four frames each, with sounds to match.
BOX_LINES = 88
SOUND_FRAMES = 12

#patch 0F:D606 was A9 35
    lda #SOUND_FRAMES

#patch 0F:D61F was 69 02
    adc #BOX_LINES / 4

#patch 0F:D689 was A9 25
    lda #SOUND_FRAMES

#patch 0F:D698 was E9 03
    sbc #BOX_LINES / 4

; Shutting the box cuts a jingle short.
#patch 0F:D675 was A5 4B C9
    jmp 0xD681

; Menus draw and erase up to five rows of a box in a frame, where the game does one.
#patch 0F:E0A5 was 20 2E E1
    jsr stall_every_fourth_row

#patch 0F:E0D7 was 20 2E E1
    nop
    nop
    nop

#patch 0F:E15B was A5 37 F0 13 A5 FF 8D 00 20
    jsr MENU_STALL
erase_row:
    jsr stall_every_fourth_row
    jmp 0xE172

#patch 0F:E198 was D0 C1
    bne erase_row

#section in 0F
stall_every_fourth_row:
    lda rows_left
    and #3
    bne .go_on
    jmp MENU_STALL
.go_on:
    rts

; A short fade replaces the cycling of colours, whose code is reclaimed (field.rs).
#patch 0F:D946 was 85 1C 20
    jmp fade

; In: A = fade_kind. Like the game's routine it hides the sprites, turns the screen off after
; fading out, and returns with the menus' bank mapped.
#section in 0F
fade:
    sta fade_kind
    jsr CLEAR_SPRITES
    lda fade_kind
    lsr a
    lda #SHADE
    bcc .frame
    lda #3 * SHADE
.frame:
    pha
    and #7 * SHADE
    sta darkness
    jsr WAIT_FOR_VBLANK
    lda #SPRITE_PAGE
    sta SPRITE_DMA
    ldx #0x3F
    stx PPU_ADDRESS
    ldx #0
    stx PPU_ADDRESS
.colour:
    lda palette, x
    ldy in_room
    beq .darken
    lda room_palette, x
.darken:
    sec
    sbc darkness
    bcs .store
    lda #BLACK
.store:
    sta PPU_DATA
    inx
    cpx #16
    bne .colour
    jsr LEAVE_PALETTE
    jsr set_scroll
    lda #BACKGROUND_ONLY
    sta PPU_MASK
    jsr PLAY_MUSIC

    lda fade_kind
    lsr a
    pla
    bcs .lighter
    adc #FADE_STEP
    cmp #4 * SHADE + FADE_STEP
    bne .frame
    lda #0
    sta PPU_MASK
    beq .done
.lighter:
    sbc #FADE_STEP
    bne .frame
.done:
    lda #MENU_BANK
    jmp SWAP_BANK

#section in 0F
set_scroll:
    lda fade_kind
    and #OFF_THE_MAP
    bne .still
    jmp SET_MAP_SCROLL
.still:
    jmp ZERO_SCROLL
