; The game's variables and routines that the hooks of this folder share.

#once

tmp          = 0x10         ; 16 scratch bytes
pad          = 0x20         ; A is bit 7 and B is bit 6
box_x        = 0x38
box_y        = 0x39
text_x       = 0x3A
text_y       = 0x3B
box_width    = 0x3C
box_height   = 0x3D
text_pointer = 0x3E
home_bank    = 0x57         ; the music returns to it

PPU_MASK     = 0x2001
PPU_STATUS   = 0x2002
PPU_ADDRESS  = 0x2006
PPU_DATA     = 0x2007

MENU_BANK    = 0x0E

DRAW_BOX        = 0xE063
MENU_STALL      = 0xE12E    ; if the screen is on, plays the music and waits for VBlank
ZERO_SCROLL     = 0xE19A
WAIT_FOR_VBLANK = 0xFE00
SWAP_BANK       = 0xFE03

#guard 0F:E19A was A5 FF 8D 00 20
