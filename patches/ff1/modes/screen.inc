; Shorthands for drawing, in tiles. They change A, X and Y.

#once
#include "canvas.inc"
#import draw_window, move_to, next_row, next_line, put_tile
#import print_text, print_text_at, print_byte, print_word, print_number
#import screen_clear, screen_show, screen_frame, screen_close, screen_dark, screen_music
#import hide_sprites, choose, browse, wait_for_button

#ruledef screen_shorthands
{
    window {left}, {top}, {width}, {height} => asm
    {
        lda #{height}
        sta window_height
        ldx #{left}
        ldy #{top}
        lda #{width}
        jsr draw_window
    }

    at {left}, {top} => asm
    {
        ldx #{left}
        ldy #{top}
        jsr move_to
    }

    print {text} => asm
    {
        ldx #lo({text})
        ldy #hi({text})
        lda #bank({text})
        jsr print_text_at
    }
}
