; The party walks at 8 frames a step and dashes at 4, and bystanders step aside.

#include "game.inc"

patience     = 0x2E         ; ours: frames that a bystander will still stand being pushed
facing       = 0x33         ; right, left, down and up are bits 0 to 3
speed        = 0x34         ; pixels a frame; the map cannot be drawn faster than 4
vehicle      = 0x42
party_x      = 0x68
square_x     = tmp + 4
square_y     = tmp + 5
way_back     = tmp + 6
attempt      = tmp + 7

object_id      = 0x6F00
object_flags   = 0x6F01
object_x       = 0x6F02
object_y       = 0x6F03
object_fine_x  = 0x6F06
object_fine_y  = 0x6F07
object_speed_x = 0x6F08
object_speed_y = 0x6F09
object_walks   = 0x6F0C
object_hurries = 0x6F0D

SHIP            = 4
STANDS_STILL    = 0x40      ; guards, and whoever else is placed in the way on purpose
FIRST_BYSTANDER = 0x20      ; the story's people come first; two of its givers wander
PATIENCE        = 16        ; long enough to walk up to someone and talk
RED_TINT        = 0x3E

OBJECT_IN_PATH = 0xCAA2     ; out: carry set and X = the object, if one is on the square
SQUARE_AHEAD   = 0xCB61     ; in: A = facing
STEP_OBJECT    = 0xE553     ; in: A = right, left, up or down (0 to 3), X = the object on the square

#guard 0F:CB61 was 4A B0 14
#guard 0F:E553 was C9 02 90
#guard 0F:D073 was A9 02

; A step begins. A holds 2.
#patch 0F:D077 was A9 01 85 34 A5 2D 4A B0 09 A5 42 C9 02 90 03 4A 85 34
    bit pad
    bvs .dash
    ldx vehicle
    cpx #SHIP
    bcc .walk
.dash:
    asl a
.walk:
    sta speed
    ldx #PATIENCE
    stx patience
    rts

; Lava and frost tint the screen, where the game flashes it grey on every other frame.
#patch 0F:C7E2 was 09 1E
    lda #RED_TINT

; The airship rises and lands on every frame.
#patch 0F:E1B1 was 29 01
    and #0

#patch 0F:E1CB was 29 01
    and #0

#patch 0F:CA79 was 20 A2 CA
    jsr make_way

; A bystander goes to either side, or else changes places with the party, or else backs off.
; He takes only steps that he could have taken by himself, and can be passed again afterwards.
; Out: carry set if somebody is still in the way.
#section in 0F
make_way:
    jsr OBJECT_IN_PATH
    bcc .done
    lda object_id, x
    cmp #FIRST_BYSTANDER
    bcc .blocked
    lda object_flags, x
    and #STANDS_STILL
    bne .blocked
    bit pad
    bvs .pushed
    dec patience
    bpl .blocked
.pushed:
    lda #1
    sta object_hurries, x
    lda object_walks, x
    beq .free_to_go
.blocked:
    sec
.done:
    rts

.free_to_go:
    ldy #0xFF
    lda facing
.find_way_back:
    iny
    lsr a
    bcc .find_way_back
    lda .ways_back, y
    sta way_back
    lda party_x
    pha
    ldy #0xFF
    sty party_x             ; the party is about to leave its square
    lda #2
    sta attempt
.try:
    lda object_x, x
    sta square_x
    lda object_y, x
    sta square_y
    lda attempt
    eor way_back
    and #3
    jsr STEP_OBJECT
    lda object_walks, x
    bne .stepped
    inc attempt
    lda attempt
    cmp #2 + 4
    bne .try
    pla
    sta party_x
    rts                     ; the comparison has set carry

.stepped:
    pla
    sta party_x
    asl object_speed_x, x   ; two pixels a frame, from an even one
    asl object_speed_y, x
    lsr object_fine_x, x
    asl object_fine_x, x
    lsr object_fine_y, x
    asl object_fine_y, x
    lda facing
    jsr SQUARE_AHEAD
    clc
    rts

.ways_back:
    #d8 1, 0, 2, 3
