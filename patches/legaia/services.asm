; What a mode's scripts need and have no opcode for. A script puts a service's number in counter 0
; and its arguments in counters 1 and 2, then sets `call_flag`, a story flag that no retail script
; uses. The flag itself is never stored.
;
; `variables` lies in the executable, so it outlives battles, scenes and New Game.
;
; Source of the guards: legend-of-legaia-re at ee28999d, scripts/pcsx-redux/lib/probe/version.lua.

#include "ram.inc"

#import call_flag, settle_frames, variables, erase_both_cards, share_records
#import clock_frames, clock_time, fastest_frames, fastest_time      ; offsets in `variables`

SET_FLAG_GOES_ON = 0x8003CE10
SERVICES = 10
TICKS_A_SECOND = 60

#patch exe:8003CE08 was 3C028008 24424140
    j set_flag
     lui v0, %hi(STATE)
#guard exe:8003CE10 was 000428C3 00A22821

#section in exe
set_flag:
    xori v1, a0, call_flag
    beqz v1, .serve
     addiu v0, v0, %lo(STATE)
    j SET_FLAG_GOES_ON
     nop
.serve:
    lui t7, %hi(COUNTERS)
    addiu t7, t7, %lo(COUNTERS)
    lhu t0, 0(t7)
    lhu t1, 2(t7)               ; where
    lhu t2, 4(t7)               ; what
    sltiu t3, t0, SERVICES
    beqz t3, done
     sll t0, t0, 2
    lui t3, %hi(services)
    addu t3, t3, t0
    lw t3, %lo(services)(t3)
    lui t4, %hi(PLAY_CLOCK)
    lw t4, %lo(PLAY_CLOCK)(t4)
    lui t6, %hi(variables)
    addiu t6, t6, %lo(variables)
    jr t3
     addu t5, v0, t1            ; `where`, in the game's state

; In the order of `Service` in src/games/legaia/code/rows/services.rs.
services:
    #d word32(store_byte), word32(store_half), word32(raise_pool)
    #d word32(load_variables), word32(store_variable)
    #d word32(start_clock), word32(stop_clock), word32(keep_fastest)
    #d word32(erase_both_cards), word32(share_records)

store_byte:
    jr ra
     sb t2, 0(t5)

; Moves `where` on, so that a row of halfwords needs it only once.
store_half:
    addiu t1, t1, 2
    sh t1, 2(t7)
    jr ra
     sh t2, 0(t5)

; Sets a maximum, and keeps the damage that the halfword after it shows. The fallen stay down.
raise_pool:
    lhu t0, 0(t5)
    lhu t1, 2(t5)
    sh t2, 0(t5)
    beqz t1, done
     subu t0, t0, t1
    subu t0, t2, t0
    bgtz t0, .store
     nop
    li t0, 1
.store:
    jr ra
     sh t0, 2(t5)

; The four bytes of counters 1 and 2 are the offsets of what counters 0 to 3 are to hold.
load_variables:
    sll t2, t2, 16
    or t1, t1, t2
    addiu t3, t7, 8
.counter:
    andi t0, t1, 0xFF
    addu t0, t0, t6
    lhu t0, 0(t0)
    addiu t7, t7, 2
    sh t0, -2(t7)
    bne t7, t3, .counter
     srl t1, t1, 8
done:
    jr ra
     nop

store_variable:
    addu t1, t1, t6
    jr ra
     sh t2, 0(t1)

; The clock is the sum of the fights' ends less the sum of their starts. A director waits
; before it stops the clock, so each start counts as that much later.
start_clock:
    addiu t4, t4, settle_frames
    subu t4, zero, t4
stop_clock:
    lw t0, clock_frames(t6)
    li t1, TICKS_A_SECOND
    addu t0, t0, t4
    sw t0, clock_frames(t6)
    divu t0, t1
    mflo t0
    nop
    nop
    divu t0, t1
    mflo t0
    mfhi t1
    sh t0, clock_time(t6)
    jr ra
     sh t1, clock_time + 2(t6)

; No clear yet is 0 frames, which the subtraction turns into the longest time of all.
keep_fastest:
    lw t1, fastest_frames(t6)
    lw t0, clock_frames(t6)
    addiu t1, t1, -1
    sltu t1, t1, t0
    bnez t1, done
     lw t2, clock_time(t6)
    sw t0, fastest_frames(t6)
    jr ra
     sw t2, fastest_time(t6)
