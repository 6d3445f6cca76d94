; Shows the run's summary line in the menu.

#include "game.inc"
#import menu_summary
#export open_summary_box, draw_text

return_bank  = 0x58
DRAW_STRING  = 0xDE36

LEFT  = 1
WIDTH = 30

; The menu's boxes give up their blank rows: four in all, for the summary's box.
HERO_ROWS    = 12           ; 14 in the game
LOWER_HEROES = 1 + HERO_ROWS
SUMMARY_TOP  = LOWER_HEROES + HERO_ROWS
CHARGES_ROW  = HERO_ROWS - 4

; From the first hero's height on: left, top, width and height of each box.
#patch 0E:BAA9 was 0E 15 01 0A 0E 0B 0F 0A 0E 15 0F 0A 0E 01 0A 0A 05 02 0F 08 0E
    #d8 HERO_ROWS
    #d8 21, 1, 10, HERO_ROWS
    #d8 11, LOWER_HEROES, 10, HERO_ROWS
    #d8 21, LOWER_HEROES, 10, HERO_ROWS
    #d8 1, 10, 10, 3                        ; gold
    #d8 2, LOWER_HEROES, 8, HERO_ROWS       ; commands

#patch 0E:B9BE was 69 0A
    adc #CHARGES_ROW

#patch 0E:B9FC was E9 08
    sbc #CHARGES_ROW - 2

; The commands start a row higher in their box.
#patch 0E:B916 was E6 3B
    nop
    nop

; The lower heroes' figures, then the cursor on them and on the commands, in pixels.
#patch 0E:B64B was A9 88
    lda #(LOWER_HEROES + 2) * 8

#patch 0E:B7DE was 80 98 80 90 A0 B0 C0 D0
    #d8 (LOWER_HEROES + 1) * 8, 0x98, (LOWER_HEROES + 1) * 8
    #d8 (LOWER_HEROES + 2) * 8, (LOWER_HEROES + 4) * 8, (LOWER_HEROES + 6) * 8
    #d8 (LOWER_HEROES + 8) * 8, (LOWER_HEROES + 10) * 8

; The gold is about to be written.
#hook before 0E:B875 was 4C 38 B9
    dec text_y
    rts

#hook after 0E:B875 was 4C 38 B9
    lda #SUMMARY_TOP
    ldx #4
    jsr open_summary_box
    lda #<menu_summary
    ldy #>menu_summary
    jmp draw_text

#section
; In: A = the top row, X = the height.
open_summary_box:
    sta box_y
    stx box_height
    lda #LEFT
    sta box_x
    lda #WIDTH
    sta box_width
    jsr DRAW_BOX
    dec text_y
    rts

; Draws at text_x and text_y. In: A and Y = the address of a text in this bank or in RAM.
draw_text:
    sta text_pointer
    sty text_pointer + 1
    lda bank_now
    sta home_bank
    sta return_bank
    jmp DRAW_STRING
