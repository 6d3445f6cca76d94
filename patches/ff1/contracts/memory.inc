; Finding and copying what was written while patching.

; Copies Y bytes (0 is 256) from `source` in bank A to `target`.
fetch:
    pha
    ldx #.end - .copy - 1
.install:
    lda .copy, x
    sta copier, x
    dex
    bpl .install
    point far_pointer, copier
    pla
    jmp far_call
.copy:
    dey
    lda (source), y
    sta (target), y
    tya
    bne .copy
    rts
.end:

; In: A, X = a table, Y = which entry, `temp` = the bytes of each. Out: A, X = its address.
find_entry:
    cpy #0
    beq .found
.step:
    clc
    adc temp
    bcc .same_page
    inx
.same_page:
    dey
    bne .step
.found:
    rts

; In: A, X = a table of addresses with their banks, Y = which. Out: `source`, and A = its bank.
find_listed:
    sta source
    stx source + 1
    ldx #2
.add:
    tya
    clc
    adc source
    sta source
    bcc .added
    inc source + 1
.added:
    dex
    bne .add
    lda (source), y
    pha
    iny
    lda (source), y
    tax
    iny
    lda (source), y
    tay
    pla
    sta source
    stx source + 1
    tya
    rts

call_vector:
    jmp (vector)
