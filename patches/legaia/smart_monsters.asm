; smart-monsters: an attack or spell aimed at one hero goes to the one with the least HP.
; It runs between a monster's decision and the game's own check for a dead target. It draws no
; random number, and changes only t registers.
;
; Source of the guards: legend-of-legaia-re at ebd3fa2f, docs/subsystems/battle-action-helpers.md,
; as mnemonics.

#include "ram.inc"

REDIRECT_DEAD_TARGET = 0x801DB124

PARTY_SIZE = 0x000              ; in the battle's context
ACTING_SEAT = 0x274
HP = 0x14C                      ; in an actor
STATUS = 0x16E
TARGET = 0x1DD
ACTION = 0x1DE

MAGIC = 2                       ; 3 is an attack
PARTY_SEATS = 3
STONE = 0x004
CONFUSED = 0x380

#guard battle:801DAF48 was 0C07A7F5
#patch battle:801DAF50 was 0C076C49
    jal aim_at_weakest

#section in exe
aim_at_weakest:
    lui t0, %hi(FIRST_MONSTER)
    lbu t1, %lo(FIRST_MONSTER)(t0)
    lui t0, %hi(BATTLE)
    lw t0, %lo(BATTLE)(t0)
    xori t1, t1, SPARRING_PARTNER
    beqz t1, .done              ; the tutorial's script expects its own targets
     lui t2, %hi(ACTORS)
    lbu t1, ACTING_SEAT(t0)
    addiu t2, t2, %lo(ACTORS)
    sll t1, t1, 2
    addu t1, t1, t2
    lw t1, 0(t1)                ; the monster
    lbu t0, PARTY_SIZE(t0)
    lbu t3, ACTION(t1)
    lbu t4, TARGET(t1)
    lhu t5, STATUS(t1)
    addiu t3, t3, -MAGIC
    sltiu t3, t3, 2
    sltiu t4, t4, PARTY_SEATS
    and t3, t3, t4
    beqz t3, .done
     andi t5, t5, CONFUSED
    bnez t5, .done
     move t3, zero              ; the seat
    lui t7, 1                   ; the least HP so far
.seat:
    lw t4, 0(t2)
    addiu t2, t2, 4
    lhu t5, HP(t4)
    lhu t6, STATUS(t4)
    beqz t5, .next
     andi t6, t6, STONE
    bnez t6, .next
     sltu t6, t5, t7
    beqz t6, .next
     nop
    move t7, t5
    sb t3, TARGET(t1)
.next:
    addiu t3, t3, 1
    sltu t6, t3, t0
    bnez t6, .seat
     nop
.done:
    j REDIRECT_DEAD_TARGET
     nop
