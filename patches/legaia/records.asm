; A mode's records, in a file of their own on the first memory card. The card and the console each
; take the better of every record, so it does not matter when the card was put in.

#include "card.inc"

#import records_path, run_id, variables, enter, leave, bios, on_file, create_file, write_header
#import fastest_frames, fastest_time, tallies, tallies_end      ; offsets in `variables`
#export share_records

; The file's third frame, after the header and the icon. A card writes a frame whole or not at all.
ID = BUFFER + 0x100             ; a new file holds whatever its block last held
KEPT = ID + 4                   ; a copy of `variables`, as far as the records go

#section in exe
share_records:
    move t9, ra
    lui a0, %hi(records_path)
    addiu a0, a0, %lo(records_path)
    jal enter
     li a1, TO_READ
    lui s1, %hi(variables)
    addiu s1, s1, %lo(variables)
    jal bios
     li t1, OPEN
    bgez v0, .read
     move s3, v0
    jal create_file
     move a0, s0
    bgez v0, .write
     nop
.leave:
    j leave
.read:
     nop
    jal on_file
     li t1, READ
    move s2, v0
    jal on_file
     li t1, CLOSE
    xori s2, s2, CHUNK
    bnez s2, .leave             ; it may hold better records than these
     nop
    jal take_better
     nop
.write:
    jal compose
     li t0, CHUNK
    move a0, s0
    li a1, TO_WRITE
    jal bios
     li t1, OPEN
    bltz v0, .leave
     move s3, v0
    jal on_file
     li t1, WRITE
    jal on_file
     li t1, CLOSE
    j leave
     nop

; Only scripts ask for records, and those run in the field overlay. Both routines work on the
; caller's buffer, with `variables` in s1.
#section in field
take_better:
    lui t0, %hi(run_id)
    lw t0, %lo(run_id)(t0)
    lw t1, ID(sp)
    lw t2, fastest_frames + KEPT(sp)
    bne t0, t1, .done
     lw t3, fastest_frames(s1)
    addiu t0, t2, -1            ; no clear yet is 0 frames, and becomes the longest time of all
    addiu t3, t3, -1
    sltu t0, t0, t3
    beqz t0, .tallies
     lw t3, fastest_time + KEPT(sp)
    sw t2, fastest_frames(s1)
    sw t3, fastest_time(s1)
.tallies:
    li t0, tallies
    li t5, tallies_end
.tally:
    addu t1, t0, sp
    addu t2, t0, s1
    lhu t3, KEPT(t1)
    lhu t4, 0(t2)
    addiu t0, t0, 2
    sltu t4, t4, t3
    beqz t4, .next
     nop
    sh t3, 0(t2)
.next:
    bne t0, t5, .tally
     nop
.done:
    jr ra
     nop

; Takes the buffer's size in t0.
compose:
    addiu t0, t0, -4
    addu t1, t0, sp
    bnez t0, compose
     sw zero, BUFFER(t1)
    li t5, tallies_end
.copy:
    addu t1, t0, s1
    lhu t2, 0(t1)
    addu t1, t0, sp
    addiu t0, t0, 2
    bne t0, t5, .copy
     sh t2, KEPT(t1)
    lui t0, %hi(run_id)
    lw t0, %lo(run_id)(t0)
    addiu a0, sp, BUFFER
    j write_header
     sw t0, ID(sp)
