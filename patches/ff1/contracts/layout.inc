; Contracts' scratch RAM, and the game's own variables and routines. No map is ever unpacked in
; this mode, so $0400-$07FF, $6F00-$6FFF and $7400-$7EFF are free.
; The records marked "as in" are written by src/games/ff1/contracts/.

#include "saved.inc"

; ---- Zero page that neither the music nor a battle uses

pen           = 0x59        ; where the next letter goes
line          = 0x5B        ; where the pen's line began
text          = 0x5D
source        = 0x5F
target        = 0x61
number        = 0x63
temp          = 0x65        ; two bytes, lost across any call
width         = 0x67        ; of the field being shown
vector        = 0x68
listening     = 0x6C        ; 1 while a screen is drawn and waits for a button

; ---- Scratch

battle_record = 0x6F00      ; the formation that the game is made to read

; The hero last loaded: growth at its level (as in heroes.rs), then with gear and Artifacts.
hero          = 0x6F10
hero_class    = hero + 0
hero_max_hp   = hero + 1
hero_stats    = hero + 3    ; five
HERO_DAMAGE   = 8           ; these six are in the game's order
HERO_HIT      = 9
HERO_ABSORB   = 10
HERO_EVADE    = 11
HERO_RESISTS  = 12
hero_next_exp = hero + 14
hero_charges  = hero + 16   ; by spell level
hero_spells   = hero + 24   ; by spell level; bit 0 is its first spell
HERO_LEN      = 32
hero_hp       = 0x6F30
member        = 0x6F32      ; the offset in `members` of the one in hand
place         = 0x6F33      ; and its place in the company, from 0
item          = 0x6F34      ; the piece of gear in hand, from 1
slot          = 0x6F35
index         = 0x6F36      ; the entry being drawn
counter       = 0x6F37
contract      = 0x6F38      ; the Contract being shown
price         = 0x6F39      ; two bytes

page          = 0x6F40      ; the screen being shown, as the `page` rule lays it out
page_title    = page + 0
page_entry    = page + 2
page_detail   = page + 4
page_step     = page + 6
PAGE_LEN      = 7
choice        = 0x6F47      ; the entry under the cursor
entries       = 0x6F48
top_entry     = 0x6F49      ; the first in view
held          = 0x6F4B
pressed       = 0x6F4C      ; buttons gone down since one was last acted on
notice        = 0x6F4D      ; a text that covers the lower window until the next button
row           = 0x6F4F
queued        = 0x6F50      ; rows waiting for the next vertical blank
queue_low     = 0x6F51
queue_page    = 0x6F54
hub_choice    = 0x6F57
member_choice = 0x6F58
sprite        = 0x6F59      ; the next free byte of sprite memory

copier        = 0x6F70      ; runs with another bank mapped
founders      = 0x6F80      ; four of: class from 1, name
picks         = 0x6FA0      ; the gear on offer from the stash; 48 at most

route         = 0x6FD0      ; the route in hand, as in market.rs
route_record  = route + 0
route_seed    = route + 16
route_coin    = route + 17
route_bonus   = route + 19
route_exp     = route + 21
route_artifact = route + 23 ; from 1
rule_period   = route + 24
rule_tests    = route + 25  ; two of: kind, operand
rule_toll     = route + 29  ; what obeying costs the hero in the first test's place
rule_penalty  = route + 31  ; what breaking costs everyone
route_summary = route + 33  ; pointers to text
rule_text     = route + 35
rule_name     = route + 37
ROUTE_LEN     = 39

; ---- The Market in hand, as in market.rs

market        = 0x7400
MARKET_PAGES  = 4
offer_level   = market + 0
recruit_price = market + 1
refresh_price = market + 3
rest_price    = market + 5
potion_price  = market + 7
credit_each   = market + 9
credit_cap    = market + 11
market_contract = market + 13
routes        = market + 14  ; how many; a Muster has one
most_refreshes = market + 15
backdrop      = market + 16  ; a map tile that brings it
market_title  = market + 17
stock         = market + 19  ; a set for each refresh
STOCK_LEN     = 27
RECRUITS      = 3            ; each: class from 1, name
RECRUIT_LEN   = 5
OFFERS        = 4            ; each: gear, price
OFFER_LEN     = 3
market_routes = stock + 4 * STOCK_LEN

screen        = 0x7800       ; the screen being drawn
shown         = 0x0400       ; the screen as video memory has it
buffer        = 0x7C00       ; text or tiles from another bank; a battle's message

; ---- The game's own

pad           = 0x20
music_track   = 0x4B
map_tile      = 0x53
formation     = 0x6A
video_control = 0xFF
sprites       = 0x0200
fighter       = 0x6100       ; FIGHTER_LEN apart
FIGHTER_LEN   = 0x40
fighter_class = fighter + 0x00
fighter_ailments = fighter + 0x01
fighter_name  = fighter + 0x02
fighter_hp    = fighter + 0x0A
fighter_max_hp = fighter + 0x0C
fighter_stats = fighter + 0x10
fighter_weapon = fighter + 0x18
fighter_armour = fighter + 0x1C
fighter_damage = fighter + 0x20
fighter_level = fighter + 0x26
FIGHTER_USED  = 0x27         ; the game leaves the rest alone
MAGIC_USED    = 0x30
fighter_spells = 0x6300
fighter_charges = 0x6320
fighter_max_charges = 0x6328
battle_rng    = 0x688A
battle_orders = 0x688F
fighter_sprite_y = 0x6AD4
first_enemy_hp = 0x6BD5
battle_layout = 0x6C92
CHAOS_LAYOUT  = 4

BUTTON_A      = 0x80
BUTTON_B      = 0x40
BUTTON_UP     = 0x08
BUTTON_DOWN   = 0x04
BLANK         = 0xFF
DIGIT_ZERO    = 0x80
DEAD_OR_STONE = 0x03
EQUIPPED      = 0x80
WEAPONS       = 40
GEAR          = 80

game_start    = 0xC000
draw_palettes = 0xC00F
clear_sprites = 0xC43C
read_pad      = 0xD7C9
wait_for_frame = 0xFE00
play_music    = 0x0D_C681
load_menu_graphics = 0x0E_E906
draw_battle_box = 0x0C_F218
undraw_battle_boxes = 0x0C_F20F
battle_frame  = 0x0C_AB29
wait_for_reader = 0x0C_A0E6
draw_fighter_status = 0x0C_AA50
chime         = 0x0E_AD84
click         = 0x0E_AD9D

#ruledef contracts
{
    point {pointer}, {value} => asm
    {
        lda #lo({value})
        sta {pointer}
        lda #hi({value})
        sta {pointer} + 1
    }

    copy16 {to}, {from} => asm
    {
        lda {from}
        sta {to}
        lda {from} + 1
        sta {to} + 1
    }

    ; A gets the low byte and X the high one: of an address, or of the word stored there.
    address {value} => asm
    {
        lda #lo({value})
        ldx #hi({value})
    }

    load16 {from} => asm
    {
        lda {from}
        ldx {from} + 1
    }

    ; A screen: what draws its title, an entry of its list and its lower window; lines an entry.
    page {title}, {entry}, {detail}, {step: u8} => word(title) @ word(entry) @ word(detail) @ step
}
