; A step changes the live pages and then commits them. Nothing is saved in between, and Continue
; loads the last commit, so a half-made step is never seen. Each row acts only in its own phase and
; its commit leaves that phase, so running a row again repeats nothing.

; Loads the Market that the company is at.
load_market:
    lda #0                  ; another file's rows may have paid more than the purse holds
    tax
    jsr earn
    point target, market
    address contracts_markets
    ldy market_number
    jsr find_listed
    sta temp
.page:
    ldy #0
    lda temp
    jsr fetch
    inc source + 1
    inc target + 1
    lda target + 1
    cmp #hi(market) + MARKET_PAGES
    bne .page
    rts

; Commits with A as the phase.
commit_phase:
    sta phase
commit:
    jsr next_revision
    lda #0
    ldx #MEMBER_LEN - 1
.preview:
    sta members + PREVIEW, x
    dex
    bpl .preview
    far save_game
    rts

next_revision:
    inc revision
    bne .done
    inc revision + 1
    bne .done
    inc revision + 2
.done:
    rts
