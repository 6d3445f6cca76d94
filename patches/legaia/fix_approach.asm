; fixes: a fighter who walks up to a target waits for the walk's animation to bring it there. If
; that animation dies, as it can after a summon, nothing starts it again and the camera circles for
; ever. The wait now goes back to the step that starts it. The code that this replaces works out the
; fighter's facing, which that step and the blow both do too.
;
; Source of the guards: legend-of-legaia-re at ee28999d, crates/patcher/src/approach_fix.rs.

#include "ram.inc"

ANIMATION = 0x1DA               ; in the acting fighter, s3
STEP = 7                        ; in the battle's context
START_APPROACH = 0x14

#guard battle:801E3564 was 24050006
#patch battle:801E3568 was 87C40038 87C50034 86660038 86670034 0C0066CA 00000000 24420800 30420FFF A6620046
    lui a0, %hi(BATTLE)
    lbu v0, ANIMATION(s3)
    lw a0, %lo(BATTLE)(a0)
    bnez v0, .wait
     li v0, START_APPROACH
    sb v0, STEP(a0)
.wait:
    nop
    nop
    nop
#guard battle:801E358C was 92A40002 93A50020 0C0138BC
