; Mends what happens to the party between battles.

#include "../ram.inc"

; HOUSE refills the charges before it offers to save, and so whatever the answer.
refill_charges = 0xABF3
offer_to_save  = 0xB2E0
HOUSE_TEXT     = 0x1E

#patch 0E:B2CB was A9 1E 20 E0 B2 90 03 20 F3 AB
    jsr refill_charges
    lda #HOUSE_TEXT
    jsr offer_to_save
    nop
    nop

; The menu adds a spell's place, 1 to 8, to its level's first number. An OR lost the eighth's carry.
hero_spells = 0x6300

#patch 0E:AEF3 was 1D 00 63 18
    clc
    adc hero_spells, x

; CUR4 refuses the dead and the stone, as the other cures do. X = the hero.
error_sound = 0xDB26
PICK_A_HERO = 0xAFB5

#guard 0E:AFB5 was 20 A0 B3

#hook before 0E:AFC2 was BD 0D 61
    ldy hero_ailments, x    ; on the map 1 is dead and 2 stone
    dey
    cpy #2
    bcc .refuse
    rts
.refuse:
    jsr error_sound
    leave PICK_A_HERO

; A Black Belt's level is his absorb when he wears no armour. A level-up asked about weapons instead.
rising = 0x86               ; points at the hero
LEVEL  = 0x26

#patch 0B:9991 was 91 86
    nop
    nop

#hook before 0B:9973 was A0 18 B1 86
    ldy #lo(hero_armour + 3)
.slot:
    lda (rising), y
    bmi .worn
    dey
    cpy #<hero_armour
    bcs .slot
    ldy #LEVEL
    lda (rising), y
    adc #1                  ; it is stored less one
    ldy #<hero_absorb
    sta (rising), y
.worn:
    rts
