; Counts the frames of each battle, from the first order to its result. They are counted outside
; the save, where a reset does not rewind them, and go into it when the battle is over.

#include "ram.inc"
#include "screen.inc"
#import note_clock, divide, text_minutes, text_seconds
#export print_clock, print_time

#patch 0F:FE9C was A5 FF 8D 00 20
    jsr count_frame
    nop
    nop

; A is free in the interrupt; X and Y are not.
#section in 0F
count_frame:
    lda ppu_control
    sta PPU_CONTROL
    lda clock_running
    beq .done
    inc clock_reached
    bne .done
    inc clock_reached + 1
    bne .done
    inc clock_reached + 2
.done:
    rts

; A battle that is resumed keeps the time fought since its save.
#hook after 0F:C0B7 order 240 was 20 54 C4
resume_clock:
    lda battle_phase
    beq .done
    lda clock_reached
    cmp clock
    lda clock_reached + 1
    sbc clock + 1
    lda clock_reached + 2
    sbc clock + 2
    bcc .done
    jmp take_time
.done:
    rts

; Late, so that putting a resumed battle back together is not counted.
#hook before 0C:9327 order 100 was 4C AE 93
    jmp start_clock

#hook before 0C:9452 order 100 was 20 69 A1
    jmp start_clock

#hook before 0B:9AC8 was AD 86 6B
    lda #0
    sta clock_running
    jmp take_time

#section
start_clock:
    lda clock_running
    bne .done
    jsr note_clock
    inc clock_running
.done:
    rts

take_time:
    ldx #2
.copy:
    lda clock_reached, x
    sta clock, x
    dex
    bpl .copy
    rts

print_clock:
    ldx #2
.copy:
    lda clock, x
    sta number, x
    dex
    bpl .copy

; In: number = frames.
print_time:
    lda #60
    jsr divide
    lda #60
    jsr divide
    pha
    lda #0
    jsr print_number
    print text_minutes
    pla
    ldy #2
    jsr print_byte
    print text_seconds
    rts
