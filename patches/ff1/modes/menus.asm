; The rows that show a text or a menu, and the windows that they share.

#include "ram.inc"
#include "screen.inc"
#import fetch, fetch_cursor, call_row, print_gold
#import text_gold, text_level, text_dead, text_stone, text_poison, text_back_or_on
#export row_say, row_menu, row_warn_fallen, draw_party_window, draw_gold_window

SLASH = 0x7A

#section
; Prints the text that is the row's next operand.
print_operand:
    ldx #TEXT
    jsr fetch_cursor
    jmp print_text

; Operands: track (0 leaves the music alone), the window's top and height, text.
row_say:
    jsr screen_clear
    jsr fetch
    beq .same_music
    jsr screen_music
.same_music:
    jsr fetch
    tay
    jsr fetch
    sta window_height
    ldx #1
    lda #30
    jsr draw_window
    jsr print_operand
    jmp wait_for_button

; Operands: a text's first row, and the text. Leaves the pen where the choices go.
open_menu:
    jsr screen_clear
    jsr draw_gold_window
    jsr draw_party_window
    window 1, 1, 30, 9
    jsr fetch
    tay
    ldx #3
    jsr move_to
    jsr print_operand
    window 1, 10, 17, 13
    lda #0
    sta choice
    ldx #5
    ldy #12
    jmp move_to

; Operands: as for open_menu, the choices as one text, their count, and a row for each (0 leaves
; the menu).
row_menu:
    jsr open_menu
    jsr print_operand
    jsr fetch
    sta row_work
.ask:
    lda row_work
    ldx #2
    ldy #12
    jsr choose
    bcs .ask
.find:
    jsr fetch
    tay
    jsr fetch
    dec choice
    bpl .find
    tax
    bne .call
    tya
    beq .leave
.call:
    jsr step_back           ; to this very row
    tya
    jmp call_row
.leave:
    rts

; Operands: as for open_menu. It follows a menu, to which the player may go back.
row_warn_fallen:
    ldx #0
.hero:
    ldy hero_ailment, x
    dey
    cpy #STONE
    bcc .ask
    next_hero
    bne .hero
.go_on:
    rts
.ask:
    jsr open_menu
    print text_back_or_on
    lda #2
    ldx #2
    ldy #12
    jsr choose
    bcs .back
    bne .go_on
.back:
    jsr step_back

; Makes the row before the next one the next.
step_back:
    lda row
    bne .same_page
    dec row + 1
.same_page:
    dec row
    rts

draw_gold_window:
    window 1, 23, 17, 6
    at 3, 26
    print text_gold
    at 10, 26
    lda #6
    jmp print_gold

; Each hero's figure, name, level, HP and ailment, at the lower right.
draw_party_window:
    window 18, 10, 13, 19
    ldx #0
.hero:
    stx hero
    txa
    asl a
    rol a
    rol a
    tax
    asl a
    asl a
    adc #12
    sta figure_y, x
    tay
    lda #19
    sta figure_x, x
    ldx #22
    jsr move_to
    jsr print_hero
    ldx hero
    next_hero
    bne .hero
    rts

print_hero:
    ldx hero
    ldy #4
.name:
    lda hero_name, x
    jsr put_tile
    inx
    dey
    bne .name
    inc pen
    print text_level
    ldx hero
    ldy hero_level, x
    iny
    tya
    ldy #2
    jsr print_byte

    jsr next_row
    jsr print_ailment
    jsr next_row
    ldx hero
    jsr print_hp
    lda #SLASH
    jsr put_tile
    ldx hero
    inx
    inx
    jmp print_hp

print_ailment:
    ldx hero
    ldy hero_ailment, x
    beq .well
    dey
    beq .dead
    dey
    beq .stone
    print text_poison
.well:
    rts
.dead:
    print text_dead
    rts
.stone:
    print text_stone
    rts

print_hp:
    lda hero_hp, x
    ldy hero_hp + 1, x
    pha
    tya
    tax
    pla
    ldy #3
    jmp print_word
