; Names the place at which the story's save was made.

#include "ram.inc"
#include "screen.inc"
#import print_nth_text
#import place_names, place_maps, text_outdoors
#export print_place

; In saved_place, as story_saves.asm orders it.
flags = save + saved_place + 7 - live
map   = save + saved_place + 10 - live

#section
; place_maps says which of place_names each map has.
print_place:
    lda flags
    lsr a
    bcs .indoors
    print text_outdoors
    rts
.indoors:
    aim TEXT, place_names
    ldx map
    ldy place_maps, x
    jmp print_nth_text
