; Changes what New Game starts with: gear, gold and items. The game has no table for these.
; `new_game_changes` is the size of its gear part, for `verify`, then runs for the game's state:
; a length, a little-endian offset and the bytes, up to a length of 0.
;
; Source of the guards: sardentrasi/LegaiaRecomp at aafb1334, generated/SCUS_942.54_full_13.c.

#import new_game_changes

; New Game points s0 at the state and saves ra. The heroes' records are built by now.
#guard exe:80034A74 was 3C108008 26104140
#guard exe:80034A84 was AFBF0014
#guard exe:80034AFC was 0C01582D 00000000 240401FF 02041821 24020077 A2021818
#patch exe:80034B14 was 24020005 A2021819
    jal change_new_game
     li v0, 5

FIRST_STACK_COUNT = 0x1819

; Keeps a0 and v1, which the loop after the call counts with.
#section in exe
change_new_game:
    lui t0, %hi(new_game_changes)
    addiu t0, t0, %lo(new_game_changes)
    sb v0, FIRST_STACK_COUNT(s0)
.run:
    lbu t1, 1(t0)
    lbu t2, 3(t0)
    beqz t1, .done
     lbu t3, 2(t0)
    sll t2, t2, 8
    addu t2, t2, t3
    addu t2, t2, s0
    addiu t0, t0, 3
.byte:
    lbu t3, 1(t0)
    addiu t1, t1, -1
    sb t3, 0(t2)
    addiu t2, t2, 1
    bnez t1, .byte
     addiu t0, t0, 1
    b .run
     nop
.done:
    jr ra
     nop
