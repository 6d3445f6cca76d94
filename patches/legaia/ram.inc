; Where SCUS-94254 keeps things while it runs.

STATE = 0x80084140              ; what a save copies, 0x1A18 bytes
PLAY_CLOCK = 0x80084570         ; 60 a second
COUNTERS = 0x801C6460           ; halfwords that scripts can set, compare and print

FIRST_MONSTER = 0x8007BD0C      ; id in the battle's first enemy seat
SPARRING_PARTNER = 0x4F
BATTLE = 0x8007BD24             ; points to the battle's context
ACTORS = 0x801C9370             ; a pointer for each seat; the party has the first three
