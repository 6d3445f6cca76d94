; What details.asm works with. It borrows the menus' text buffer, so none of it lasts.

#once
#include "game.inc"
#import look_up, compose, phrase_details

composed = 0x6C00           ; lines of glyphs, up to 208 bytes
END      = 0x00
NEWLINE  = 0x05
SPACE    = 0xFF

; What a phrase can ask about, in the order of `Field` in src/games/ff1/pace/phrases.rs.
fields      = 0x6CD0
record      = fields        ; 8 bytes; for other goods, the number held and then which they are
item        = fields + 8
item_kind   = fields + 9
users_now   = fields + 10   ; a bit for each hero
users_later = fields + 11   ; those who will need their promotion
users       = fields + 12   ; bit 0 if there are any now, bit 1 if later
most_healed = fields + 13
always_zero = fields + 14
amount      = fields + 15   ; of a purchase
total       = fields + 16   ; 3 bytes
roomy       = fields + 19   ; 1 unless blank lines would push text out of the box

columns      = 0x6CE8
rows_left    = 0x6CE9
length       = 0x6CEA
line_start   = 0x6CEB
last_space   = 0x6CEC
argument     = 0x6CED
bits_left    = 0x6CEE
next_name    = 0x6CEF
price        = 0x6CF0       ; 2 bytes
buying_ten   = 0x6CF2
item_shown   = 0x6CF3
letters_sent = 0x6CF4

item_counts  = 0x6020
FIRST_GOODS  = 0x16
FIRST_WEAPON = 0x1C
FIRST_ARMOUR = 0x44
FIRST_GOLD   = 0x6C
FIRST_SPELL  = 0xB0
