; The dancers tell of the first step of the route that the party has not taken. All before it have
; been, so it can be taken now. Asked again, they say more.
; The tables have a column for each step, and come from src/games/ff1/gifts/hints.rs.

#include "game.inc"
#import dancers, dancer_count, hint_line, shards_needed
#import sign_lo, sign_hi, sign_mask, sign_before
#import step_place, step_door, step_target, step_item
#import phrase_lo, phrase_hi, first_opening, ask_again

sign       = tmp            ; 2 bytes: the address of what shows that a step has been taken
phrase     = tmp            ; 2 bytes
parts      = tmp + 2        ; the step's place, door, target and item
part       = tmp + 6
found_item = 0x61
composed   = 0x6C00         ; the dancers' line of dialogue points here

SHARD      = 0x15
LAST_GRADE = 2
END_OF_TALK = 0x9296        ; an rts

#guard 0E:9296 was 60

; The party talks to the object at X.
#hook before 0E:902B was BD 00 6F
    lda object_id, x
    ldx #dancer_count
.dancer:
    cmp dancers - 1, x
    beq .search
    dex
    bne .dancer
    rts
.search:
    far find_step
    far compose_hint
    lda #hint_line
    leave END_OF_TALK

; Fills in `parts` and `hint_grade`. The last step has no sign, so the search ends.
#section
find_step:
    ldx #0xFF
    ldy #0
.next:
    inx
    lda step_item, x
    cmp #SHARD
    bne .look
    lda shards
    cmp #shards_needed
    bcs .next               ; others have done instead
.look:
    lda sign_lo, x
    sta sign
    lda sign_hi, x
    sta sign + 1
    lda (sign), y
    and sign_mask, x
    cmp sign_before, x
    bne .next
    jmp note_step

#section
note_step:
    lda step_place, x
    sta parts
    lda step_door, x
    sta parts + 1
    lda step_target, x
    sta parts + 2
    lda step_item, x
    sta parts + 3
    sta found_item
    inx                     ; a new game's 0 is no step
    cpx hint_step
    stx hint_step
    bne .graded
    ldy hint_grade
    cpy #LAST_GRADE
    beq .graded
    iny
.graded:
    sty hint_grade
    rts

; Each part that the grade allows and the step has is an opening and then a phrase.
#section
compose_hint:
    ldx #0
    stx part
.part:
    ldy part
    lda parts, y
    beq .skip
    pha
    tya
    clc
    adc #first_opening
    jsr append
    pla
    ldy part
    cpy #3
    beq .end                ; the opening names the item
    jsr append
.skip:
    inc part
    ldy hint_grade
    lda part
    cmp .parts_by_grade, y
    bcc .part
    lda hint_grade
    bne .end
    lda #ask_again
    jsr append
.end:
    lda #0
    sta composed, x
    rts
.parts_by_grade:
    #d8 1, 3, 4

; In: A = a phrase, X = the length so far.
#section
append:
    tay
    lda phrase_lo - 1, y
    sta phrase
    lda phrase_hi - 1, y
    sta phrase + 1
    ldy #0
.letter:
    lda (phrase), y
    beq .done
    sta composed, x
    inx
    iny
    bne .letter
.done:
    rts
