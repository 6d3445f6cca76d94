; ironman: a new save replaces the run's others on that card, just as saving over one does.
; The save screen makes every file through the executable's stub for the BIOS's `open`.
;
; Source of the guards: RebelPatLive/Legaia_Recomp at b7649d7d, generated/SCUS_942.54_full_26.c.

#include "ram.inc"

#import erase_card

OPEN = 0x32
CREATE = 0x200
PORT = 2                        ; in a path such as "bu10:NAME"

#patch exe:80056698 was 240A00B0 01400008
    j open_file
     andi t0, a1, CREATE
#guard exe:800566A0 was 24090032

#section in exe
open_file:
    beqz t0, .open
     addiu sp, sp, -8
    sw ra, 0(sp)
    lbu t0, PORT(a0)
    jal erase_card
     nop
    lw ra, 0(sp)
.open:
    addiu sp, sp, 8
    li t2, BIOS_B
    jr t2
     li t1, OPEN
