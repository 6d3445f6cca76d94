; The RAM of the screens that modes and run rules draw. Its names clash with no mode's own.

#once

; A copy of the name table. It lies over the map's tile set, which the game loads again whenever
; it goes back to a map, and so does all down to `choice_exits`.
canvas        = 0x0400
stale_rows    = 0x07C0      ; not zero for each row that the picture lacks
tune          = 0x07DE
figure_class  = 0x07E0      ; 4 bytes: 0 for the party's own hero, or a class from 1
on_choice     = 0x07E4      ; 2 bytes
choice_step   = 0x07E6      ; rows from one line of a menu to the next
choice_exits  = 0x07E7      ; the buttons that leave it

pen           = 0x62        ; 2 bytes: where the next tile goes. Only the game's menus use them

; Within the scratch of ram.inc.
listening     = 0x0373      ; 1 while a screen is drawn and waits for a button
print_y       = 0x0374
print_margin  = 0x0375
window_width  = 0x0376
window_height = 0x0377
pad_pressed   = 0x037D      ; buttons that went down this frame
pad_before    = 0x037E
pad_delay     = 0x037F
cursor_x      = 0x0380      ; in tiles; a y of zero hides it
cursor_y      = 0x0381
figure_x      = 0x0382      ; 4 bytes each: the heroes' sprites, likewise
figure_y      = 0x0386
choice        = 0x038A
choice_count  = 0x038B
choice_top    = 0x038C

PAD_RIGHT  = 0x01
PAD_LEFT   = 0x02
PAD_DOWN   = 0x04
PAD_UP     = 0x08
PAD_START  = 0x10
PAD_SELECT = 0x20
PAD_B      = 0x40
PAD_A      = 0x80

SPACE  = 0xFF
DIGITS = 0x80
; Frames for which a screen ignores the pad after a battle, so that presses meant for its last
; message choose nothing.
SETTLE_FRAMES = 30

#ruledef pointers
{
    point {pointer}, {value} => asm
    {
        lda #lo({value})
        sta {pointer}
        lda #hi({value})
        sta {pointer} + 1
    }
}
