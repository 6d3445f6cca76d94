; The canoe, bridge, ship, canal and shards as items, so that any chest or giver can hold one.
; The last four take the ids of the orbs, which no chest holds.

#include "game.inc"
#import bridge_name, ship_name, canal_name, shard_name

CANOE = 0x11
SHARD = 0x15
story = 0x6000
MARK_CHEST_OPEN = 0xDD93

#guard 0F:DD93 was A6 45 BD 00 62

#patch 0A:B724 was 89 B9 8B B9 8D B9 8F B9
    #d word(bridge_name), word(ship_name), word(canal_name), word(shard_name)

; The count of the item in X is about to go up.
#hook before 0F:DD89 was BD 20 60
    cpx #CANOE
    bcc .counted
    cpx #SHARD
    beq .shard
    bcs .counted
    ldy .places - CANOE, x
    lda .values - CANOE, x
    sta story, y
    cpx #CANOE
    bne .taken
.counted:
    rts
.shard:
    inc shards
.taken:
    leave MARK_CHEST_OPEN

; Canoe, bridge, ship and canal. The game shows the land that the canal removes.
.places:
    #d8 0x12, 0x08, 0x00, 0x0C
.values:
    #d8 1, 1, 1, 0
