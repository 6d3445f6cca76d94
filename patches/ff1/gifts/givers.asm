; The story's people give what their talk arguments say, once each. The retail routines took "the
; party holds my item" for "I have given it", which is no longer so when items move.

#include "game.inc"
#import asks_nothing
#export give

; The talk arguments, which src/games/ff1/gifts/givers.rs writes.
gift         = tmp
waiting_line = tmp + 1
giving_line  = tmp + 2
later_line   = tmp + 3
is_ready     = tmp + 4
line_due     = tmp + 5        ; taking an item overwrites the arguments
talked_to    = 0x67

crown     = item_counts + 0x02
crystal   = item_counts + 0x03
tnt       = item_counts + 0x06
adamant   = item_counts + 0x07
earth_orb = item_counts + 0x15

BIKKE    = 0x04
PRINCE   = 0x06
UNNE     = 0x0B
VAMPIRE  = 0x0C
PRINCESS = 0x12
FIRST_CITIZEN = 0x3F        ; three who hide from the pirates
PIRATES_FIGHT = 0x7E
ASTOS_FIGHT   = 0x7D
NO_ROOM       = 0xF1        ; a line of dialogue

SET_EVENT   = 0x907F        ; these three take the object in Y
HIDE_OBJECT = 0x9096        ; and its place on the map in X
SHOW_OBJECT = 0x90A4
START_FIGHT = 0x90C5
TAKE_ITEM   = 0xDD82        ; the rest of opening a chest, once its item is in A

#guard 0E:907F was B9 00 62 09 02
#guard 0E:9096 was B9 00 62 29 FE
#guard 0E:90A4 was 84 10
#guard 0E:90C5 was 85 6A
#guard 0F:C9DE was 86 67
#guard 0F:DD82 was 85 61

; The table of talk routines, by object.
#patch 0E:90D5 was 97 92
    #d word(king)
#patch 0E:90DB was D0 92
    #d word(bikke)
#patch 0E:90DF was 1E 93 38 93 52 93 6C 93 98 93
    #d word(prince), word(astos), word(nerrick), word(smith), word(matoya)
#patch 0E:90ED was E4 93
    #d word(sarda)
#patch 0E:90F5 was 38 94 48 94 58 94
    #d word(offer_freely), word(offer_freely), word(offer_freely)
#patch 0E:90FD was 7D 94
    #d word(sage)
#patch 0E:9249 was 94 95
    #d word(lefeinian)

#section in 0E
offer_freely:
    lda #1
; In: A = zero unless the party has what is asked for, X = the giver's place on the map.
; Out: A = a line of dialogue. Carry is set if the gift was just given, and then Y = the giver.
offer:
    sta is_ready
    ldy object_id, x
    lda flags, y
    and #GIVEN
    bne .later
    lda gift
    beq .later
    ldy waiting_line
    ldx is_ready
    beq .refuse
    ldy giving_line
    sty line_due
    jsr give
    ldy #NO_ROOM
    bcs .refuse
    ldx talked_to
    ldy object_id, x
    lda flags, y
    ora #GIVEN
    sta flags, y
    lda line_due
    sec
    rts
.later:
    ldy later_line
.refuse:
    tya
    clc
    rts

; Opens chest 0, which no map has, as if it held the item in A. Out: carry set if there is no room.
#section in 0E
give:
    ldx #0
    stx tile_value
    jsr TAKE_ITEM
    cmp #NO_ROOM
    rts

#section in 0E
king:
    lda flags + PRINCESS
    and #VISIBLE
    ora #asks_nothing
    jmp offer

#section in 0E
sarda:
    lda flags + VAMPIRE
    and #VISIBLE
    eor #VISIBLE
    ora #asks_nothing
    jmp offer

#section in 0E
sage:
    lda earth_orb
    ora #asks_nothing
    jmp offer

#section in 0E
prince:
    lda flags + PRINCE
    and #EVENT
    jmp offer

#section in 0E
lefeinian:
    lda flags + UNNE
    and #EVENT
    jmp offer

#section in 0E
matoya:
    lda crystal
    jsr offer
    bcc .done
    dec crystal
.done:
    rts

#section in 0E
smith:
    lda adamant
    jsr offer
    bcc .done
    dec adamant
.done:
    rts

#section in 0E
nerrick:
    lda tnt
    jsr offer
    bcc .done
    dec tnt
    pha
    jsr HIDE_OBJECT
    pla
.done:
    rts

; He keeps his disguise until the party has room for the gift. The CROWN is needed again.
#section in 0E
astos:
    lda crown
    jsr offer
    bcc .done
    pha
    jsr HIDE_OBJECT
    lda #ASTOS_FIGHT
    jsr START_FIGHT
    pla
.done:
    rts

#section in 0E
bikke:
    lda flags + BIKKE
    and #EVENT
    bne .beaten
    ldy #BIKKE
    jsr SET_EVENT
    lda #PIRATES_FIGHT
    jsr START_FIGHT
    lda waiting_line
    rts
.beaten:
    jsr offer
    bcc .done
    pha
    ldx #FIRST_CITIZEN + 2
.citizen:
    txa
    tay
    jsr SHOW_OBJECT
    dex
    cpx #FIRST_CITIZEN
    bcs .citizen
    pla
.done:
    rts
