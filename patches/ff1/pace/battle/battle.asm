; Battles at the fast pace. A round rolls the same numbers as in the retail game whatever is
; pressed meanwhile, so ironman's replay stays exact. The sections that name a bank lie in the
; routines that they replace, which src/games/ff1/pace/battle.rs lists.

#import no_escape
#include "game.inc"
#include "pad.inc"
#include "boxes.inc"
#include "animation.inc"
#include "orders.inc"
#include "rewards.inc"

#patch 0C:9313 was 20 0C F2
    jsr begin_battle

#section in 0C
begin_battle:
    lda #0xFF               ; no hero has this much HP, so every status is drawn
    ldx #SHOWN_STATUS_BYTES
.forget:
    sta shown_status - 1, x
    dex
    bne .forget
    stx unread
    jsr ignore_held_buttons
    jmp CLEAR_BOXES
