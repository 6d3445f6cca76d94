; The EXP that a hero still needs is zero once it is earned. The game let the difference wrap, so
; a hero with a level in hand showed a figure such as 65407.

hero      = 0x86
exp       = 0x80
threshold = 0x82
TOP_LEVEL = 49              ; counted from 0
STORE     = 0x9BA6          ; pulls the high byte, then the low one

#patch 0B:9B8A was B1 86 C9 31 D0 07 A9 00 48 48 4C A6 9B A2 03 A0 00 38 B1 82 F1 80 48 C8 CA D0 F7 68
exp_to_next:
    lda #TOP_LEVEL
    cmp (hero), y           ; also sets the carry for the subtraction
    beq .nothing
    ldx #3
    ldy #0
.byte:
    lda (threshold), y
    sbc (exp), y
    pha
    iny
    dex
    bne .byte
    pla
    bcs STORE
    pla
    pla
.nothing:
    lda #0
    pha
    pha
