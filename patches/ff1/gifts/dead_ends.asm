; Two places where a party could be shut in for good, once things are found in another order.

#include "game.inc"
#import needs_no_key

lute         = item_counts + 0x01
key          = item_counts + 0x05
canal_is_dry = 0x600C
canal_x      = 0x600D
canal_y      = 0x600E

ORB_IS_DARK      = 0x951C
ON_CANALS_SQUARE = 0xC66B
NOTHING_TO_DRAW  = 0xE3A5
DRAW_CROSSING    = 0xE3CE   ; in: A = 8 for the bridge or 16 for dry land, and carry clear
PLACE_ON_SCREEN  = 0xE3DF   ; out: carry set if it is off the screen

#guard 0E:951C was A5 12 60
#guard 0F:C66B was A5 12 CD 0D 60
#guard 0F:E3CE was 69 A7

; Only a spell leads out of the last dungeon, so the black orb also asks for what is needed there.
#hook before 0E:9512 was 20 96 90
    lda lute
    beq .lacking
    lda key
    ora #needs_no_key
    beq .lacking
    rts
.lacking:
    leave ORB_IS_DARK

; The canal would cut a party that had walked over it off from its ship, so it gets a bridge.
; These branches now skip the test that it is still dry.
#patch 0F:C650 was F0 14
    beq ON_CANALS_SQUARE
#patch 0F:C657 was D0 0D
    bne ON_CANALS_SQUARE
#patch 0F:C65E was D0 06
    bne ON_CANALS_SQUARE

#patch 0F:E3B8 was 20 CD E3 AD 0C 60 F0 E5 AE 0D 60 AC 0E 60 20 DF E3 B0 DA A9 10 18
    jsr DRAW_CROSSING
    ldx canal_x
    ldy canal_y
    jsr PLACE_ON_SCREEN
    bcs NOTHING_TO_DRAW
    lda canal_is_dry
    adc #1
    asl a
    asl a
    asl a
