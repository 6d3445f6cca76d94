; Contracts' own ways to print, over ../modes/print.asm. A `words_` symbol is the number of a text.

; In: A = the first text of a list, Y = which.
say_nth:
    sty temp
    clc
    adc temp
; In: A = a text.
say:
    tay
    address contracts_words
; In: A, X = a table of addresses with their banks, Y = which text.
print_listed:
    jsr find_listed
    ldx source
    ldy source + 1
    jmp print_text_at

; In: A, X = a text in RAM.
print_loaded:
    pha
    txa
    tay
    pla
    tax
    lda bank_now
    jmp print_text_at

; In: A, X = a table of names that are NAME_LEN tiles each, Y = which.
print_entry:
    pha
    lda #NAME_LEN
    sta temp
    pla
    jsr find_entry
    ldy #NAME_LEN
    bne print_tiles

; In: A, X = four letters.
print_name:
    ldy #4
; In: A, X = tiles, Y = how many.
print_tiles:
    sta source
    stx source + 1
    dey
    sty temp
.tile:
    lda (source), y
    sta (pen), y
    dey
    bpl .tile
    lda pen
    sec
    adc temp
    sta pen
    rts
