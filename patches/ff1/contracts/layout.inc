; Contracts' scratch RAM, and the game's own variables and routines. No map is ever unpacked in
; this mode, so $6F00-$6FFF and $7400-$7EFF are free.
; The records marked "as in" are written by src/games/ff1/contracts/.

#include "saved.inc"
#include "../modes/screen.inc"

; ---- Zero page that neither the music nor a battle uses

source        = 0x59
target        = 0x5B
number        = 0x5D
temp          = 0x5F        ; two bytes, lost across any call
vector        = 0x64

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
page_lines    = page + 6    ; of the upper window
page_step     = page + 7    ; rows an entry
PAGE_LEN      = 8
top_entry     = 0x6F48      ; the first in view
detail_row    = 0x6F49      ; of the lower window's first line
notice        = 0x6F4A      ; a text that covers the lower window, or 0
row           = 0x6F4B
hub_choice    = 0x6F4C
member_choice = 0x6F4D
offer         = 0x6F4E      ; the one being bought
offer_count   = 0x6F4F
shelf         = 0x6F50      ; for each offer, which piece of the set it is
wearers       = 0x6F54

copier        = 0x6F70      ; runs with another bank mapped
founders      = 0x6F80      ; four of: class from 1, name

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
rule_banner   = route + 39
route_stage   = route + 41
route_foes_row = route + 43 ; of the first of their windows
route_foes    = route + 44  ; two of: enemy, count
ROUTE_LEN     = 48

; ---- The Market in hand, as in market.rs

market        = 0x7400
MARKET_PAGES  = 6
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
STOCK_LEN     = 39
RECRUITS      = 3            ; each: class from 1, name
RECRUIT_LEN   = 5
PIECES        = 8            ; each: gear, price
OFFERS        = 4            ; the most of them that are shown
market_routes = stock + 4 * STOCK_LEN

buffer        = 0x7C00       ; bytes from another bank; a battle's message
picks         = 0x7D00       ; what the entries of a list stand for
NAME_LEN      = 7            ; of a class or a piece of gear

; ---- The game's own

map_tile      = 0x53
formation     = 0x6A
palettes      = 0x03C0
PPU_STATUS    = 0x2002
PPU_ADDRESS   = 0x2006
PPU_DATA      = 0x2007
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

DEAD_OR_STONE = 0x03
EQUIPPED      = 0x80
WEAPONS       = 40
GEAR          = 80

game_start    = 0xC000
wait_in_battle = 0xF4A1
finish_battle_frame = 0x0C_F485
load_battle_graphics = 0x0E_E900
load_menu_graphics = 0x0E_E906
draw_battle_box = 0x0C_F218
undraw_battle_boxes = 0x0C_F20F
battle_frame  = 0x0C_AB29
wait_for_reader = 0x0C_A0E6
draw_fighter_status = 0x0C_AA50

#ruledef contracts
{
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

    ; What draws a page's title, an entry of its list and its lower window, and the list's shape.
    page {title}, {entry}, {detail}, {lines: u8}, {step: u8} => word(title) @ word(entry) @ word(detail) @ lines @ step
}
