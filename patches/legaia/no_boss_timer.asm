; no-boss-timer: Koru picks his move by the round's number, and the fifth kills the party. He now
; goes round the first four. Skipping the fifth would leave him attacks that never land.
;
; Source of the guards: legend-of-legaia-re at 61f23c73,
; docs/reference/glitches/turn-order-and-arts.md, as mnemonics.

#guard battle:801EB538 was 9043028A
#patch battle:801EB540 was 2C620005
    andi v1, v1, 3
; v0 still points to the battle's context, so this branch to "no move" is never taken.
#guard battle:801EB544 was 10400219
