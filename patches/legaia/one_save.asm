; ironman: a save made by hand replaces the run's others on that card, once it has been read back.
; The save screen erases the slot's old file, creates a new one, writes it and closes it, each through
; the executable's stub for that BIOS call. The old file is given another number in place of being
; erased, so there is a save to load at every moment. If the screen does anything else, the card is
; left with one save too many, never with none.
;
; Source of the guards: RebelPatLive/Legaia_Recomp at b7649d7d, generated/SCUS_942.54_full_26.c, for
; `open`. legend-of-legaia-re at ee28999d, docs/reference/functions/runtime-libs.md, says that the
; other stubs have the same two words; docs/subsystems/save-screen.md says which is which.

#include "card.inc"

#import save_path, draft_path, enter, leave, bios, create_file
#import list_file, erase_others, read_back

COMPOSED_SUM = 0x801E7120 + BLOCK - 4   ; in the screen's copy of the save

CREATED = 1                     ; values of `stage`
WRITING = 2

#patch exe:80056698 was 240A00B0 01400008
    j open_file
     lbu t0, PORT(a0)
#guard exe:800566A0 was 24090032

#patch exe:800566D8 was 240A00B0 01400008
    j close_file
     nop
#guard exe:800566E0 was 24090036

#patch exe:80056718 was 240A00B0 01400008
    j list_file
     nop
#guard exe:80056720 was 24090045

; Only the save screen writes, so only then is its overlay sure to be in memory.
#section in exe
open_file:
    andi t2, a1, TO_CREATE + TO_WRITE
    andi t0, t0, 1
    ori t0, t0, "0"
    lui t1, %hi(draft_path + PORT)
    bnez t2, .to_write
     sb t0, %lo(draft_path + PORT)(t1)  ; autosaves follow the player to this card
    j bios
     li t1, OPEN
.to_write:
    j open_to_write
close_file:
     lui t0, %hi(stage)
    lbu t0, %lo(stage)(t0)
    li t1, WRITING
    beq t0, t1, .written
     li t1, CLOSE
    j bios
     nop
.written:
    j close_written
     nop
stage:
    #d 0x00000000

#section in menu
open_to_write:
    move t9, ra
    jal enter
     nop
    lui s2, %hi(stage)
    lbu t0, %lo(stage)(s2)
    andi s3, s1, TO_CREATE
    bnez s3, .make_way
     li t1, CREATED
    beq t0, t1, .open
     nop
.make_way:
    jal list_file
     move a0, s0
    bnez s3, .open
     nop
    jal create_file             ; the screen meant to write over the old file
     move a0, s0
.open:
    bnez s3, .staged
     li t0, CREATED
    li t0, WRITING
.staged:
    sb t0, %lo(stage)(s2)
    lui a0, %hi(save_path)
    addiu a0, a0, %lo(save_path)
    lbu t0, PORT(s0)
    lbu t1, TENS(s0)
    lbu t2, UNITS(s0)
    sb t0, PORT(a0)
    sb t1, TENS(a0)
    sb t2, UNITS(a0)
    move a0, s0
    move a1, s1
    jal bios
     li t1, OPEN
    bgez v0, .leave
     nop
    sb zero, %lo(stage)(s2)
.leave:
    j leave
     nop

close_written:
    move t9, ra
    jal enter
     lui t0, %hi(stage)
    sb zero, %lo(stage)(t0)
    jal bios
     li t1, CLOSE
    move s2, v0
    lui s0, %hi(save_path)
    addiu s0, s0, %lo(save_path)
    lui a1, %hi(COMPOSED_SUM)
    lw a1, %lo(COMPOSED_SUM)(a1)
    jal read_back
     move a0, s0
    bnez v0, .leave
     nop
    jal erase_others
     move a0, s0
.leave:
    j leave
     move v0, s2
