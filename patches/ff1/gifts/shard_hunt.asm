; Shards open the last dungeon in the orbs' stead, and the menu counts them.

#include "game.inc"
#import shards_needed, shard_label, shard_goal

PPU_STATUS  = 0x2002
PPU_ADDRESS = 0x2006
PPU_DATA    = 0x2007
; The rows of the orbs' box above and below the orbs.
LABEL_AT = 0x2000 + 3 * 32 + 3
COUNT_AT = 0x2000 + 8 * 32 + 3
ZERO  = 0x80
SPACE = 0xFF

ORB_YIELDS   = 0x9510
ORB_IS_DARK  = 0x951C
STEP_BARRED  = 0xCDED
STEP_ALLOWED = 0xCE08

; Talking to the black orb.
#patch 0E:9502 was AD 32 60 2D 33 60 2D 34 60
    lda shards
    cmp #shards_needed
    bcc ORB_IS_DARK
    bcs ORB_YIELDS

; Stepping onto its square.
#patch 0F:CDFA was AD 32 60 2D 33 60 2D 34 60
    lda shards
    cmp #shards_needed
    bcc STEP_BARRED
    bcs STEP_ALLOWED

#guard 0E:9510 was A0 CA
#guard 0E:951C was A5 12 60
#guard 0F:CDED was 38 A9 00
#guard 0F:CE08 was A9 54

; The orbs have been drawn, with the screen off.
#hook after 0E:B83D was 20 78 B8
    lda #<LABEL_AT
    ldx #>LABEL_AT
    jsr .aim
.label:
    lda shard_label, y
    beq .count
    sta PPU_DATA
    iny
    bne .label
.count:
    lda #<COUNT_AT
    ldx #>COUNT_AT
    jsr .aim
    ldx #ZERO - 1
    lda shards
    sec
.tens:
    inx
    sbc #10
    bcs .tens
    adc #ZERO + 10
    cpx #ZERO
    bne .digits
    ldx #SPACE
.digits:
    stx PPU_DATA
.goal:
    sta PPU_DATA
    lda shard_goal, y
    iny
    tax
    bne .goal
    rts

.aim:
    ldy PPU_STATUS
    stx PPU_ADDRESS
    sta PPU_ADDRESS
    ldy #0
    rts
