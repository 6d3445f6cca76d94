; Calls to the BIOS for files on a memory card. Each waits until the card has answered, and fails
; harmlessly without one. Room is short, so the routines that use them share one stack frame.

#include "card.inc"

#export enter, leave, bios, on_file, create_file, write_header

; Starts a routine: `move t9, ra`, then `jal enter`. Its arguments go to s0 and s1; s2 and s3 are
; free to use.
#section in exe
enter:
    addiu sp, sp, -FRAME
    sw t9, SAVED(sp)
    sw s0, SAVED + 4(sp)
    sw s1, SAVED + 8(sp)
    sw s2, SAVED + 12(sp)
    sw s3, SAVED + 16(sp)
    move s0, a0
    jr ra
     move s1, a1

; Calls function t1 on the open file s3 and the frame's buffer.
#section in exe
on_file:
    move a0, s3
    addiu a1, sp, BUFFER
; Calls function t1.
bios:
    li t2, BIOS_B
    jr t2
     li a2, CHUNK

; Makes a file of one block at the path a0, and leaves it closed. v0 is negative if it cannot.
#section in exe
create_file:
    move t9, ra
    jal enter
     lui a1, 1
    ori a1, a1, TO_CREATE
    jal bios
     li t1, OPEN
    bltz v0, leave
     move s3, v0
    jal on_file
     li t1, CLOSE
; Ends a routine that `enter` started. Keeps v0, a0 and a1.
leave:
    lw ra, SAVED(sp)
    lw s0, SAVED + 4(sp)
    lw s1, SAVED + 8(sp)
    lw s2, SAVED + 12(sp)
    lw s3, SAVED + 16(sp)
    jr ra
     addiu sp, sp, FRAME

; Gives the zeros at a0 the title and icon that the console's card screen needs.
#section in exe
write_header:
    lui t0, %hi(.header)
    addiu t0, t0, %lo(.header)
    li t1, GOLD
    sh t1, PALETTE(a0)
.word:
    lw t1, 0(t0)
    addiu t0, t0, 4
    sw t1, 0(a0)
    bnez t1, .word
     addiu a0, a0, 4
    jr ra
     nop
.header:
    #d "SC", 0x11, 0x01         ; one picture, one block
    #d 0x826B, 0x8264, 0x8266, 0x8260, 0x8268, 0x8260, 0x00000000       ; LEGAIA, in Shift-JIS
