; What the records hold, after the run's tag. The layout is frozen.

#include "ram.inc"
#include "screen.inc"
#import store_records, print_time, text_no_time
#export row_record_run, row_record_stages, row_record_clear
#export print_runs, print_clears, print_most_stages, print_fastest, print_split, print_best_split

runs         = records + 4      ; 2 bytes
clears       = records + 6      ; 2 bytes
most_stages  = records + 8
fastest      = records + 9      ; 3 bytes
last_cleared = records + 12     ; 2 bytes: that run's number
has_splits   = records + 14     ; 1 once best_splits has been cleared for these records
SPLIT_BYTES  = clock_reached - best_splits
NO_SPLIT     = 0xFF             ; as its high byte

#section
row_record_run:
    inc runs
    bne .counted
    inc runs + 1
.counted:
    lda runs
    sta run_number
    lda runs + 1
    sta run_number + 1
    jmp store_records

; A run that is resumed after it was counted is not counted again.
row_record_clear:
    lda run_number
    ora run_number + 1
    beq .count              ; the mode does not count its runs
    lda run_number
    cmp last_cleared
    bne .count
    lda run_number + 1
    cmp last_cleared + 1
    beq row_record_stages
.count:
    lda run_number
    sta last_cleared
    lda run_number + 1
    sta last_cleared + 1
    lda clears
    ora clears + 1
    beq .faster
    lda clock
    cmp fastest
    lda clock + 1
    sbc fastest + 1
    lda clock + 2
    sbc fastest + 2
    bcs .timed
.faster:
    ldx #2
.copy:
    lda clock, x
    sta fastest, x
    dex
    bpl .copy
.timed:
    inc clears
    bne row_record_stages
    inc clears + 1

row_record_stages:
    lda stages_won
    cmp most_stages
    bcc .store
    sta most_stages
.store:
    jsr note_split
    jmp store_records

; The best splits have one copy. The low byte is made the worst first, so that a cut of the power
; never leaves a time that was not reached.
note_split:
    lda has_splits
    bne .cleared
    lda #NO_SPLIT
    ldx #SPLIT_BYTES
.clear:
    sta best_splits - 1, x
    dex
    bne .clear
    inc has_splits
.cleared:
    jsr find_best_split
    bcs .done
    lda split
    cmp best_splits, x
    lda split + 1
    sbc best_splits + 1, x
    bcs .done
    lda #0xFF
    sta best_splits, x
    lda split + 1
    sta best_splits + 1, x
    lda split
    sta best_splits, x
.done:
    rts

; Out: X = the offset of the best split of the last stage won, or carry set if it has none.
find_best_split:
    ldx stages_won
    dex
    cpx #SPLIT_BYTES / 2
    bcs .done
    txa
    asl a
    tax
.done:
    rts

print_best_split:
    lda has_splits
    beq print_no_time
    jsr find_best_split
    bcs print_no_time
    lda best_splits, x
    ldy best_splits + 1, x
    cpy #NO_SPLIT
    bne print_frames
print_no_time:
    print text_no_time
    rts

print_split:
    lda split
    ldy split + 1
print_frames:
    sta number
    sty number + 1
    lda #0
    sta number + 2
    jmp print_time

print_runs:
    lda runs
    ldx runs + 1
    jmp print_count

print_clears:
    lda clears
    ldx clears + 1
    jmp print_count

print_most_stages:
    lda most_stages
    ldx #0
print_count:
    ldy #0
    jmp print_word

print_fastest:
    lda clears
    ora clears + 1
    beq print_no_time
    ldx #2
.copy:
    lda fastest, x
    sta number, x
    dex
    bpl .copy
    jmp print_time
