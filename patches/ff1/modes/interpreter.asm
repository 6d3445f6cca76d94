; Walks the rows. Rows are numbered, and each entry of row_table holds the address of the
; row's routine and the address and bank of its operands. A save holds only row numbers.

#include "ram.inc"
#import row_table
#export run_rows, run_mode, row_done, reset_rows, call_row, go_to_row
#export fetch, fetch_cursor, read_next
#export row_return, row_call, row_goto, row_set, row_add, row_if, row_refuse, row_restart

; Power-on leaves anything in RAM, and Reset leaves a running clock. No frame has been waited for yet.
#hook before 0F:C012 order 5 was A9 00 8D 00 20
clear_scratch:
    lda #0
    ldx #SCRATCH_BYTES - 1
.byte:
    sta scratch, x
    dex
    bpl .byte
    rts

#section in 0F
peek:
    lda (pointer), y
    rts

#section
reset_rows:
    lda #0
    sta row_depth
    sta already_fired
    sta clock_running
    sta screen_on
    rts

; Runs a mode from `row` on, for good.
run_mode:
    jsr row_done
    jsr run_row
    jmp run_mode

; From here on, a save resumes at the next row, not by running the present one again.
row_done:
    lda row
    sta resume_row
    lda row + 1
    sta resume_row + 1
    lda row_depth
    sta resume_depth
    rts

; In: A, X = a row's number, low byte first. Runs rows until they return. A row may call it.
run_rows:
    jsr call_row
    ldx #2
.keep_operands:
    lda cursors + OPERANDS, x
    pha
    dex
    bpl .keep_operands
    lda row_depth
.next:
    pha
    jsr run_row
    pla
    cmp row_depth
    bcc .next
    beq .next
    ldx #0
.restore_operands:
    pla
    sta cursors + OPERANDS, x
    inx
    cpx #3
    bne .restore_operands
    rts

run_row:
    lda row + 1
    sta pointer + 1
    lda row
    asl a
    rol pointer + 1
    asl a
    rol pointer + 1
    adc row
    tax
    lda pointer + 1
    adc row + 1
    tay
    txa
    adc #<row_table
    sta pointer
    tya
    adc #>row_table
    sta pointer + 1
    inc row
    bne .counted
    inc row + 1
.counted:
    ldy #4
.operands:
    lda (pointer), y
    sta cursors + OPERANDS - 2, y
    dey
    cpy #1
    bne .operands
    lda (pointer), y
    sta far_pointer + 1
    dey
    lda (pointer), y
    sta far_pointer
    jmp (far_pointer)

; Out: A, with Z and N = the row's next operand byte. Keeps X and Y.
fetch:
    stx kept_x
    ldx #OPERANDS
    jsr read_next
    ldx kept_x
    ora #0
    rts

; In: X = a cursor. Points it at the address and bank that are the next operand.
fetch_cursor:
    jsr fetch
    sta cursors, x
    jsr fetch
    sta cursors + 1, x
    jsr fetch
    sta cursors + 2, x
    rts

; In: X = a cursor. Out: A, with Z and N = the byte there, and the cursor moves on. Keeps X and Y.
read_next:
    sty kept_y
    ldy #0
    lda cursors, x
    sta pointer
    lda cursors + 1, x
    sta pointer + 1
    inc cursors, x
    bne .moved
    inc cursors + 1, x
.moved:
    lda cursors + 2, x
    cmp bank_now
    bne .elsewhere
    lda (pointer), y
.read:
    ldy kept_y
    ora #0
    rts
.elsewhere:
    lda #<peek
    sta far_pointer
    lda #>peek
    sta far_pointer + 1
    lda cursors + 2, x
    jsr far_call
    jmp .read

; Operands: variable, value, accepted outcomes (1 below, 2 equal, 4 above), row.
row_if:
    jsr fetch
    tax
    jsr fetch
    ldy #2
    cmp vars, x
    beq .compared
    dey
    bcs .compared
    ldy #4
.compared:
    sty row_work
    jsr fetch
    and row_work
    bne row_call
    rts

row_call:
    jsr fetch_row
; In: A, X = the row to run once the present one is over, before the next.
call_row:
    pha
    ldy row_depth
    lda row
    sta row_returns, y
    lda row + 1
    sta row_returns + 1, y
    iny
    iny
    sty row_depth
    pla
; In: A, X = the row to run in place of the next.
go_to_row:
    sta row
    stx row + 1
    rts

row_goto:
    jsr fetch_row
    jmp go_to_row

row_return:
    ldy row_depth
    dey
    dey
    sty row_depth
    lda row_returns, y
    ldx row_returns + 1, y
    jmp go_to_row

fetch_row:
    jsr fetch
    pha
    jsr fetch
    tax
    pla
    rts

; Operands: variable, value.
row_set:
    jsr fetch
    tax
    jsr fetch
    sta vars, x
    rts

; Operands: variable, signed word. The sum stops at 0 and at 255.
row_add:
    jsr fetch
    tax
    jsr fetch
    sta row_work
    jsr fetch
    tay
    lda row_work
    clc
    adc vars, x
    sta vars, x
    tya
    adc #0
    beq .done
    asl a
    lda #0xFF
    adc #0
    sta vars, x
.done:
    rts

row_refuse:
    inc refused
    rts

row_restart:
    jmp restart_game
