; fixes: the effect in Conkram's Room of Mirrors can use up the heap, most of all on a fast emulator.
; Two of its allocations then write through a null pointer, one of them over the exception vector.
; Both also leave an error count that the game would print on every frame from then on.
;
; Source of the guards: legend-of-legaia-re, later than ee28999d,
; crates/code-hooks/src/conkram_freeze_fix.rs.

ALLOCATE = 0x80017888
ERROR_COUNT = 0x510             ; from gp

; Without room for its pose, a particle ends as its script would end it.
STORE_POSE = 0x80023CE0
END_PARTICLE = 0x800232B8
UNUSED_ROUTINE = 0x80025B10

#guard exe:800232B8 was 00003021 8E420010 00C0B021 34420008 08009054 AE420010
#patch exe:80023CD8 was 0C005E22
    j UNUSED_ROUTINE
#guard exe:80023CDC was 34A50008 AE42004C

#patch exe:80025B10 was 27BDFFE8 AFBF0010 0C00ADA2 00000000 8FBF0010 00000000 03E00008 27BD0018
    jal ALLOCATE
     nop
    beqz v0, .no_room
     nop
    j STORE_POSE
     nop
.no_room:
    j END_PARTICLE
     sw zero, ERROR_COUNT(gp)

; Without room for its node, the actor in s0 gets one that nothing draws or frees, in memory that
; lies between the overlays and the deepest stack.
SPARE_NODE = 0x801FAA00
NODE = 0x44                     ; in an actor
DRAW_KIND = 0x56
UNSET_WHEN_NEW = 0x9A           ; in a node
RETURN = 0x80021238

#guard exe:80021184 was 0C005E22 2405009C 14400009 AE020044
#patch exe:80021194 was 3C038008 8C63B828 A6000056 34634000 3C018008 AC23B828 0800848E 2402FFFF
    li v0, -1
    lui v1, %hi(SPARE_NODE)
    addiu v1, v1, %lo(SPARE_NODE)
    sw v1, NODE(s0)
    sh v0, UNSET_WHEN_NEW(v1)
    sh zero, DRAW_KIND(s0)
    j RETURN
     sw zero, ERROR_COUNT(gp)
