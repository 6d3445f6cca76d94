; The game's variables and routines that this folder uses, and its own RAM.

PPU_SCROLL  = 0x2005
PPU_ADDRESS = 0x2006
PPU_DATA    = 0x2007
PAD_PORT    = 0x4016

; In the order that battles read them.
BUTTON_A     = 0x01
BUTTON_B     = 0x02
BUTTON_START = 0x08
NO_DIRECTIONS = 0x0F

hero_ailments = 0x6101      ; heroes are 0x40 apart
hero_charges  = 0x6320
DEAD_OR_STONE = 0x03

battle_random  = 0x688A
orders         = 0x688F     ; four bytes a hero: kind, spell, target
ORDERS_BYTES   = 28         ; with three lists of a byte a hero after them
USED_ITEM      = 16
SPENT_KIND     = 20
SPENT          = 24         ; which charge or potion
menu_buttons   = 0x68B3
buttons_seen   = 0x6AA6     ; held, and already acted on
repeat_timer   = 0x6AA7
ordered_hero   = 0x6B7A
message_frames = 0x6BAC
potions        = 0x6BAF     ; not yet promised to a hero
enemy_ids      = 0x6BB7
defender       = 0x6C8A
no_run_bit     = 0x6D91
ENEMY_SEATS    = 9
EMPTY_SEAT     = 0xFF

; Ours, within a battle.
last_orders   = 0x6DC0
shown_status  = 0x6DDC      ; ailments and HP as each hero's box has them
SHOWN_STATUS_BYTES = 12
buttons_down  = 0x6DE8
unread        = 0x6DE9      ; 1 if a box has opened since the last wait
repeating     = 0x6DEA
menu_exits    = 0x6DEB      ; the buttons that close the menu being shown
area_top      = 0x6DEC      ; the tiles of the boxes that are still to be sent
area_bottom   = 0x6DED
area_left     = 0x6DEE
area_right    = 0x6DEF
scratch       = 0x6DF0      ; 3 bytes
raised_stats  = 0x6DF3
reward_text   = 0x6DF4

; The fixed bank
ROLL             = 0xF227
DRAW_MESSAGE_BOX = 0xF218   ; A = which, X and Y = its text
UNDRAW_BOXES     = 0xF20F   ; A = how many
CLEAR_BOXES      = 0xF20C
RESET_SCROLL_AND_PLAY = 0xF485
PLAY_MUSIC       = 0xF493
WAIT_FOR_VBLANK  = 0xF4A1

; Bank 0C
RESET_SCROLL = 0x978A
SPRITE_FRAME = 0x980C
PLAY_SOUND   = 0xA07C
IDLE_FRAME   = 0xAB29
