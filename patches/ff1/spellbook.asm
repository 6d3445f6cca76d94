; A changed book of spells. The menu heals by a spell's own power, as a battle does, where the game
; has an amount in its code for each of six spells.

#include "ram.inc"

#import spell_powers

frame_count = 0xF0
hp_to_give  = 0x64
hero_spells = 0x6300        ; four bytes a level, each 0 or a spell from 1 to 8

; The operands that src/games/ff1/spells/store.rs writes follow these instructions.
#guard 0C:B21D was A9
#guard 0E:AEF9 was C9
#guard 0E:AEFB was D0 03 4C 5C AF C9
#guard 0E:AF48 was D0 03 4C A7 B0 C9

#hook before 0E:AF74 was 20 00 B4     ; one hero
    jmp roll_healing

#hook before 0E:AFF9 was 20 2B B9     ; the party
    jmp roll_healing

; X = the place of the chosen spell in hero_spells.
#section
roll_healing:
    txa
    asl a
    and #0x38
    clc
    adc hero_spells, x
    tax
    lda frame_count
.reduce:                    ; to 0..power
    cmp spell_powers - 1, x
    bcc .rolled
    beq .rolled
    clc
    sbc spell_powers - 1, x
    bcs .reduce
.rolled:
    clc
    adc spell_powers - 1, x
    bcc .fits
    lda #255
.fits:
    sta hp_to_give
    rts
