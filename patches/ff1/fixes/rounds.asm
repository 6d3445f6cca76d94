; Mends the course of a battle: who acts when, who wakes, who gets away and when it is over.

#include "game.inc"

turn     = 0x688E
attacker = 0x6C89
LAST_TURN = 12

point_at_enemy = 0xB4BE
subtract       = 0xAF0A     ; X from sum A, down to zero; keeps A
test_sum       = 0xAF3C     ; sets Z if sum A is zero

; Each place, from the last down, swaps with one at or before it, so every order is as likely.
; The game swapped 17 pairs at random, which often left the heroes where they began: last.
#patch 0C:A17A was A9 11
    lda #LAST_TURN

#patch 0C:A17F was A9 00 A2 0C 20 5D AE 48 A9 00 A2 0C
    lda turn
    pha
    tax
    lda #0
    nop
    nop
    nop
    nop
    nop

; The end of the battle is looked for after every turn. A confused enemy reports no kill.
CHECK_FOR_THE_END = 0xA20D
#guard 0C:A20D was AD D1 6A
#patch 0C:A1E0 was F0 F8
    beq CHECK_FOR_THE_END

; The roll to run reads the hero's level. It read past the end of the battle record.
#patch 0C:A3EE was B1 80
    lda (hero_stats), y

; An enemy sleeps on as a hero does: if a roll of 0 to 80 reaches its maximum HP. The game never
; set the high byte of that HP, took the roll from the wrong sum, and tested for a negative result.
#patch 0C:B1DB was C8 B1 9A
    jsr high_byte_of_max_hp

STILL_ASLEEP = 0xB1FC
#patch 0C:B1E9 was A9 01 20 0A AF AD 57 68 30 09
    lda #0
    jsr subtract
    jsr test_sum
    beq STILL_ASLEEP

#section in 0C
high_byte_of_max_hp:
    lda attacker
    jsr point_at_enemy
    ldy #STATS_MAX_HP + 1
    lda (target_stats), y
    rts
