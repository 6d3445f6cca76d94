; Mends the spells that fail, and those that do the wrong thing.

#include "game.inc"

; These two load stats of the caster that nothing reads. src/games/ff1/fixes.rs frees the rest.
#patch 0C:B69E was AD
    rts

#patch 0C:B730 was AD
    rts

; LOCK left as if every roll were the 200 that always fails.
SPELL_MISSES = 0xBA67
#guard 0C:BA67 was 60
#patch 0C:BA4E was 4C 67 BA
    beq SPELL_MISSES
    nop

; TMPR and SABR: a hero's damage goes into a spell and comes back. The instructions that make room
; cleared a morale that heroes lack, and stored a magic defence that no spell changes.
#patch 0C:B668 was C8 A9 00 8D 73 68 A9 00 8D 7E 68
    ldy #HERO_DAMAGE
    lda (target_record), y
    sta target_damage
    rts

#patch 0C:B79D was AD 72 68 A0 25 91 92
    lda target_damage
    ldy #HERO_DAMAGE
    sta (target_record), y

; An enemy's resistances and absorb last from one spell to the next.
#patch 0C:AFD7 was 07 0C
    #d8 STATS_RESISTS, ENEMY_RESISTS

#patch 0C:B725 was 8D 82 68
    jsr load_enemy_defences

#patch 0C:B78D was 91 90 60
    jmp store_enemy_resists

#section in 0C
load_enemy_defences:
    sta target_damage
    ldy #ENEMY_RESISTS
    lda (target_record), y
    sta target_resists
    ldy #ENEMY_ABSORB
    lda (target_record), y
    sta target_absorb
    rts

#section in 0C
store_enemy_resists:
    sta (target_record), y
    ldy #ENEMY_RESISTS
    lda target_resists
    sta (target_record), y
    rts

; An enemy's spell on its whole side reaches the caster too.
#patch 0C:B56E was F0 18
    nop
    nop
