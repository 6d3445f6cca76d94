; Reads a save back from its card, before anything is erased on the strength of it.

#include "card.inc"

#import enter, leave, bios, on_file
#export read_back

; v0 is 0 if the file at the path a0 is a sound save whose checksum is a1. Being sound is not enough:
; a new file holds whatever its block last held, which may be an older save.
#section in exe
read_back:
    move t9, ra
    jal enter
     nop
    li a1, TO_READ
    jal bios
     li t1, OPEN
    bltz v0, .leave
     move s3, v0
    move s2, zero
    li s0, BLOCK / CHUNK
.chunk:
    jal on_file
     li t1, READ
    xori v0, v0, CHUNK
    bnez v0, .close
     move t0, sp
    addiu t2, sp, CHUNK
.word:
    lw t1, BUFFER(t0)
    addiu t0, t0, 4
    bne t0, t2, .word
     addu s2, s2, t1
    addiu s0, s0, -1
    bnez s0, .chunk
     subu t0, s2, t1            ; the sum of all but the last word
    xor t0, t0, s1
    xor t1, t1, s1
    or v0, t0, t1
.close:
    move s0, v0
    jal on_file
     li t1, CLOSE
    move v0, s0
.leave:
    j leave
     nop
