; The game's own variables and routines that modes and run rules use.

#once

PPU_CONTROL = 0x2000
PPU_MASK    = 0x2001
PPU_STATUS  = 0x2002
PPU_SCROLL  = 0x2005
PPU_ADDRESS = 0x2006
PPU_DATA    = 0x2007
SPRITE_DMA  = 0x4014
SOUND_ON    = 0x4015

; Zero page
in_room         = 0x0D
door_address    = 0x0E
temp            = 0x10      ; 16 bytes that any routine of the game may change
pad_held        = 0x20
world_x         = 0x27
world_y         = 0x28
map_x           = 0x29
map_y           = 0x2A
map_flags       = 0x2D      ; bit 0: indoors
slow_drawing    = 0x37
sprite_x        = 0x40
sprite_y        = 0x41
vehicle         = 0x42
tile_action     = 0x44      ; 2 bytes
next_vehicle    = 0x46
map_id          = 0x48
map_tileset     = 0x49
music           = 0x4B
world_tile      = 0x53      ; picks the battle backdrop
music_bank      = 0x57      ; mapped again after the music has played
gear_offset     = 0x66
formation       = 0x6A
level_up_magic  = 0x84
level_up_hero   = 0x86
step_random     = 0xF5      ; 3 bytes
ppu_control     = 0xFF

; The live state and its saved copy, four pages each
LIVE_PAGE = 0x60
SAVE_PAGE = 0x64
SAVE_SUM  = 0xFD            ; offsets in the first page
SAVE_MARK = 0xFE
SAVE_SIGN = 0xFF
MARKED    = 0x55
SIGNED    = 0xAA
ENDED     = 0xE2            ; our own mark, of a save that was erased as its run ended
live           = 0x6000
save           = 0x6400
saved_world_x  = 0x6010
saved_world_y  = 0x6011
saved_vehicle  = 0x6014
gold           = 0x601C
item_counts    = 0x6020

; Heroes, indexed by 0x00, 0x40, 0x80 or 0xC0
HERO_SIZE        = 0x40
hero_class       = 0x6100
hero_ailment     = 0x6101
hero_name        = 0x6102
hero_exp         = 0x6107
hero_hp          = 0x610A
hero_max_hp      = 0x610C
hero_exp_to_next = 0x6116
hero_weapons     = 0x6118
hero_armour      = 0x611C
hero_level       = 0x6126   ; minus one, outside battle
hero_spells      = 0x6300
hero_charges     = 0x6320
hero_max_charges = 0x6328
DEAD      = 1
STONE     = 2
EQUIPPED  = 0x80
PROMOTION = 6

; Battle
battle_heroes   = 0x6800    ; 18 bytes each
battle_random   = 0x688A
battle_boxes    = 0x6AF8
battle_result   = 0x6B86
battle_enemy_ids = 0x6BB7
battle_enemies  = 0x6BD3    ; 20 bytes each
battle_target   = 0x6C8A
battle_attack   = 0x6C8C
battle_no_run   = 0x6D91    ; bit 0
WIPED = 1
WON   = 2

restart_game     = 0x0F_C012
clear_sprites    = 0x0F_C43C
play_music       = 0x0F_C689
read_pad         = 0x0F_D7C2    ; also tells the game's own menus which buttons are still down
draw_palette     = 0x0F_D850
add_gold         = 0x0F_DDEA    ; adds temp (3 bytes), up to the cap
load_battle_art  = 0x0F_E900
load_menu_art    = 0x0F_E906
draw_hero        = 0x0F_EBFD    ; A = hero, at sprite_x and sprite_y
draw_figure      = 0x0F_EC24    ; temp = its first tile and its palette
class_palettes   = 0x0F_ECA4
draw_cursor      = 0x0F_EC95
load_price       = 0x0F_ECB9    ; A = item; the price comes back in temp
enter_battle     = 0x0F_F200
wait_for_frame   = 0x0F_FE00
confirm_sound    = 0x0E_AD84
move_sound       = 0x0E_AD9D
