; The story's state, as the hooks of this folder use it.

#once

tmp         = 0x10          ; 16 scratch bytes
tile_value  = 0x45          ; of a chest, its id
item_counts = 0x6020
flags       = 0x6200        ; a byte for each object, which the chest of that id shares

; Bits of `flags`
VISIBLE = 0x01
EVENT   = 0x02
GIVEN   = 0x08              ; ours: this giver has handed over its gift

; Ours, saved with the game.
shards      = 0x60A4
hint_step   = 0x60A5        ; the step that the last hint was about
hint_grade  = 0x60A6        ; how many times it has been asked for

object_id   = 0x6F00        ; of the map's objects, 16 bytes apart
