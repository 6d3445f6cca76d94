; The game's battle variables and routines that the fixes use.

#once

; Pointers in zero page
hero_record   = 0x80        ; a hero's battle record
hero_stats    = 0x82        ; the same hero's lasting stats
target_record = 0x90        ; the battle record of a spell's target, hero or enemy
target_stats  = 0x92        ; a hero's lasting stats, or an enemy's record in the ROM

; A hero's battle record. The game fills the last two with zeros.
HERO_DAMAGE    = 0x09
WEAPON_FAMILY  = 0x0D
WEAPON_ELEMENT = 0x0E

; An enemy's battle record
ENEMY_ABSORB  = 0x04
ENEMY_RESISTS = 0x0C        ; ours: the game copies the script's number here, and never reads it

; An enemy's record in the ROM
STATS_MAX_HP        = 0x04
STATS_TOUCH_ELEMENT = 0x0E
STATS_RESISTS       = 0x13

; The target while a spell works on it
target_resists = 0x6877
target_absorb  = 0x687F
target_damage  = 0x6882
