; Mends what happens when a hero or an enemy strikes.

#include "game.inc"

weapon = 0x88               ; points at its record in the ROM
ELEMENT = 4
FAMILY  = 5
PICTURE = 6

; A blow already looks in these two fields for what it is strong against.
#patch 0C:ADB3 was A0 06 B1 88
    jsr load_weapon
    nop

#section in 0C
load_weapon:
    ldy #ELEMENT
    lda (weapon), y
    ldy #WEAPON_ELEMENT
    sta (hero_record), y
    ldy #FAMILY
    lda (weapon), y
    ldy #WEAPON_FAMILY
    sta (hero_record), y
    ldy #PICTURE
    lda (weapon), y
    rts

; The game also reads them as the hero's own family and weakness, under a blow and under a spell.
#patch 0C:A5E8 was B1 80
    lda #0

#patch 0C:A5EF was B1 80
    lda #0

#patch 0C:B655 was B1 90
    lda #0

; A swing that misses goes on to the next, past the roll for its ailment.
NEXT_SWING = 0xA7F2
#guard 0C:A7F2 was 4C CC A8
#patch 0C:A811 was 90 2B
    bcc NEXT_SWING

; Armour is tested against the element of the ailment, and not against the enemy's weakness.
#patch 0C:A5B5 was A0 12
    ldy #STATS_TOUCH_ELEMENT
