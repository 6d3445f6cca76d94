; The fifteen names under which the game lists an ironman run's saves. `save_path` is "bu00:", the
; run's private prefix and two digits, so no other file can be named.

#include "card.inc"

#import save_path, enter, leave, bios
#export list_file, erase_others, erase_both_cards

FIRST_NUMBER = 0x3030           ; two digits, the tens above the units
AFTER_NINE = 0x303A
TEN = 0x3130
AFTER_LAST = 0x3135

#section in exe
; Renames the file at the path a0 to the first other name that is free on its card. One write to
; the directory does that, so the file is never missing. If v0 is not 0, `save_path` is its name.
list_file:
    b each_name
     li a1, RENAME

; Erases each save on the card of the path a0 but that one, which may be `save_path` itself.
erase_others:
    li a1, ERASE
each_name:
    move t9, ra
    lbu t0, TENS(a0)
    lbu t1, UNITS(a0)
    jal enter
     sll t0, t0, 8
    or s2, t0, t1
    li s3, FIRST_NUMBER
.name:
    lbu t0, PORT(s0)
    lui a1, %hi(save_path)
    beq s3, s2, .next
     addiu a1, a1, %lo(save_path)
    sb t0, PORT(a1)
    srl t0, s3, 8
    sb t0, TENS(a1)
    sb s3, UNITS(a1)
    li t1, RENAME
    beq s1, t1, .rename
     move a0, a1
    jal bios
     li t1, ERASE
    b .next
.rename:
     move a0, s0
    jal bios
     nop
    bnez v0, .leave
.next:
     li t0, AFTER_NINE - 1
    bne s3, t0, .counted
     addiu s3, s3, 1
    li s3, TEN
.counted:
    li t0, AFTER_LAST
    bne s3, t0, .name
     move v0, zero
.leave:
    j leave
     nop

; Keeps a0 and a1.
#section in exe
erase_both_cards:
    move t9, ra
    jal enter
     nop
    li s2, "1"
.card:
    lui a0, %hi(save_path)
    addiu a0, a0, %lo(save_path)
    sb s2, PORT(a0)
    jal erase_others
     sb zero, TENS(a0)          ; the name of no save, so that none is spared
    andi t0, s2, 1
    bnez t0, .card
     li s2, "0"
    move a0, s0
    j leave
     move a1, s1
