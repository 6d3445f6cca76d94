; no-escape: both ways out of a battle take every fight for a scripted one. Marking the formations
; as scripted would also give their monsters a boss's stats.
;
; Source of the guards: legend-of-legaia-re at 61f23c73, docs/reference/glitches/lapis-and-cort.md
; and turn-order-and-arts.md, as mnemonics.

SCRIPTED = 4

; The Run command.
#guard battle:801E7AFC was 0253102B
#patch battle:801E7B14 was 90420287
    li v0, SCRIPTED
#guard battle:801E7B1C was 10400008

; The Spikefish Flute.
#patch flute:801F73E8 was 90820287
    li v0, SCRIPTED
