; Puts an item into words. The facts are read from the ROM's records as the game runs, so they
; hold whatever has been patched. The wording is in src/games/ff1/pace/details.rs.

#include "details.inc"
#import phrases, phrase_bookmarks
#export look_up, compose

source       = tmp
phrase       = tmp + 8
hero         = tmp + 10
whole_phrase = tmp + 11
rows         = tmp + 12
digits       = 0x5A
hero_class   = 0x6100
hero_name    = 0x6102
HERO_SIZE    = 0x40
PROMOTION    = 6

NAME_BANK    = 0x0A
ITEM_NAMES   = 0xB700
RECORD_BANK  = 0x0C
RECORDS      = 0x8000       ; 40 weapons of 8 bytes, 40 armours of 4, then spells of 8
GEAR_BANS    = 0xBF50       ; a word each; class 0 is bit 11
SPELL_BANS   = 0xAD18       ; a byte for each class and level; the level's first spell is bit 7
FIRST_LETTERS  = 0xF0A0     ; of the game's letter pairs
SECOND_LETTERS = 0xF050
FIRST_PAIR   = 0x1A
FIRST_TILE   = 0x7A
PRINT_SIX_DIGITS = 0x0E_8E8E

SPELL        = 3            ; in item_kind, after goods, weapons and armour
power        = record + 1
effect       = record + 4
; The menu knows LIFE, LIF2, WARP, SOFT and EXIT by id, in five comparisons.
MENU_SPELLS  = 0xAF32
COMPARISON   = 7
LAST_MENU_EFFECT = 0x13 + 4

; The commands of a phrase. Each is followed by a field and an argument.
IF           = 0            ; skips that many bytes if the field is zero
CHOICE       = 1            ; says phrase argument + field
LIST         = 2            ; says phrase argument + n for each bit n, or + 8 for all eight
NUMBER       = 3            ; the field, doubled that many times
NAME         = 4            ; of item argument + field
FIRST_HERO   = 0xF0         ; stands for a hero's name
COMMA        = 0xBF

#guard 0E:8E8E was 20 D2 8E

; In: X = a bank. Out: A = the byte at (source), y in it, with its flags.
#section in 0F
read_far:
    lda bank_now
    pha
    txa
    jsr SWAP_BANK
    lda (source), y
    tax
    pla
    jsr SWAP_BANK
    txa
    rts

#section
; Fills in the fields. In: A = an item, other than gold.
look_up:
    sta item
    ldx #0
    cmp #FIRST_WEAPON
    bcs .has_record
    stx item_kind
    tay
    ldx item_counts, y
    stx record
    sbc #FIRST_GOODS - 2    ; carry is clear; goods count from 1, and a key item is 0
    bcs .goods
    lda #0
.goods:
    sta record + 1
    rts

.has_record:                ; A becomes its offset, in fours
    inx
    cmp #FIRST_ARMOUR
    bcs .not_a_weapon
    sbc #FIRST_WEAPON - 1
    bcs .eight_bytes
.not_a_weapon:
    inx
    cmp #FIRST_SPELL
    bcs .spell
    adc #80 - FIRST_ARMOUR
    bcc .found
.spell:
    inx
    sbc #FIRST_SPELL - 60
.eight_bytes:
    asl a
.found:
    stx item_kind
    ldx #RECORDS >> 10
    stx source + 1
    asl a
    rol source + 1
    asl a
    rol source + 1
    sta source
    ldy #7
.copy:
    ldx #RECORD_BANK
    jsr read_far
    sta record, y
    dey
    bpl .copy

    lda power
    asl a
    bcc .healed
    lda #0xFF
.healed:
    sta most_healed

    lda item_kind
    eor #SPELL
    ora effect
    bne find_users
    lda #<MENU_SPELLS
    sta source
    lda #>MENU_SPELLS
    sta source + 1
    lda #LAST_MENU_EFFECT
    sta effect
    lda #4 * COMPARISON
.menu_spell:
    tay
    ldx #MENU_BANK
    jsr read_far
    cmp item
    beq find_users
    dec effect
    tya
    sec
    sbc #COMPARISON
    bcs .menu_spell
    lda #0
    sta effect

find_users:
    lda #0
    sta users_now
    sta users_later
    lda #3 * HERO_SIZE
.hero:
    tax
    stx hero
    lda hero_class, x
    pha
    jsr is_banned
    rol users_now
    pla
    cmp #PROMOTION
    bcs .promoted
    adc #PROMOTION
.promoted:
    jsr is_banned
    rol users_later
    lda hero
    sec
    sbc #HERO_SIZE
    bcs .hero

    ldx #0                  ; so far the bits are bans
    lda users_later
    eor #0xFF
    and users_now
    sta users_later
    beq .now
    ldx #2
.now:
    lda users_now
    eor #0x0F
    sta users_now
    beq .counted
    inx
.counted:
    stx users
    rts

; In: A = a class. Out: carry set if it cannot use the item.
is_banned:
    ldx item
    cpx #FIRST_SPELL
    bcs .spell
    adc #4                  ; the bit, counted from the top of the word
    pha
    eor #8
    cmp #8
    txa
    rol a                   ; the high byte comes second
    tay
    lda #<(GEAR_BANS - 2 * FIRST_WEAPON)
    ldx #>(GEAR_BANS - 2 * FIRST_WEAPON)
    bne .read
.spell:
    asl a
    asl a
    asl a
    sta source
    txa
    pha
    lsr a
    lsr a
    lsr a
    clc
    adc source
    tay
    lda #<(SPELL_BANS - FIRST_SPELL / 8)
    ldx #>(SPELL_BANS - FIRST_SPELL / 8)
.read:
    sta source
    stx source + 1
    ldx #MENU_BANK
    jsr read_far
    pla
    and #7
    tay
    txa
.shift:
    asl a
    dey
    bpl .shift
    rts

#section
; Writes a phrase to `composed`, wrapped at spaces. In: A = the phrase, X = columns, Y = rows.
compose:
    stx columns
    sta whole_phrase
    sty rows
    lda #1
    jsr .attempt
    lda rows_left
    beq .attempt
    rts
.attempt:
    sta roomy
    lda rows
    sta rows_left
    lda whole_phrase
    ldx #0
    stx length
    stx line_start
    stx always_zero
    stx composed

; In: A = a phrase. Each is its length and then its bytes, and every eighth has a bookmark.
say:
    tax
    lda phrase
    pha
    lda phrase + 1
    pha
    txa
    lsr a
    lsr a
    and #0xFE
    tay
    clc
    lda phrase_bookmarks, y
    adc #<phrases
    sta phrase
    lda phrase_bookmarks + 1, y
    adc #>phrases
    sta phrase + 1
    txa
    and #7
    tax
    ldy #0
.find:
    dex
    bmi .next
    lda (phrase), y
    sec
    adc phrase
    sta phrase
    bcc .find
    inc phrase + 1
    bcs .find

.letters:
    cmp #FIRST_PAIR
    bcc .tile
    cmp #FIRST_TILE
    bcs .tile
    tax
    lda SECOND_LETTERS - FIRST_PAIR, x
    pha
    lda FIRST_LETTERS - FIRST_PAIR, x
    jsr put
    pla
.tile:
    jsr put
.next:
    tya
    ldx #0
    cmp (phrase, x)
    beq .said
    iny
    lda (phrase), y
    cmp #NEWLINE
    bcs .letters
    sta source
    iny
    lda (phrase), y
    tax
    iny
    lda (phrase), y
    sta argument
    tya
    ldy source
    bne .command
    ldy fields, x
    bne .resume
    adc argument            ; carry is still clear
    bne .resume
.command:
    pha
    lda fields, x
    jsr obey
    pla
.resume:
    tay
    bne .next

.said:
    pla
    sta phrase + 1
    pla
    sta phrase
    rts

; In: Y = a command, X = its field, A = the field's value.
obey:
    cpy #NUMBER
    beq say_number
    cpy #LIST
    beq say_list
    clc
    adc argument
    cpy #NAME
    beq say_name
    jmp say

say_list:
    ldx argument
    stx next_name
    sta bits_left
    cmp #0xFF
    bne .bit
    txa
    adc #8 - 1
    jmp say
.bit:
    lsr bits_left
    bcc .skip
    lda next_name
    jsr say
    lda bits_left
    beq .skip
    lda #COMMA
    jsr put
    lda #SPACE
    jsr put
.skip:
    inc next_name
    lda bits_left
    bne .bit
    rts

say_number:
    sta tmp
    lda #0
    tay
    cpx #total - fields
    bne .high_bytes
    lda total + 1
    ldy total + 2
.high_bytes:
    sty tmp + 2
.double:
    sta tmp + 1
    dec argument
    bmi .print
    asl tmp
    rol a
    bcc .double
.print:
    far PRINT_SIX_DIGITS
    lda #digits
    ldx #0
    ldy #6
    bne put_letters

; In: A = an item or a hero.
say_name:
    cmp #FIRST_HERO
    bcs .hero
    asl a
    tay
    lda #>ITEM_NAMES
    adc #0
    sta source + 1
    lda #<ITEM_NAMES
    sta source
    ldx #NAME_BANK
    jsr read_far
    pha
    iny
    ldx #NAME_BANK
    jsr read_far
    pla
    ldy #8
    bne put_letters
.hero:
    lsr a
    ror a
    ror a
    and #3 * HERO_SIZE
    ora #<hero_name
    ldx #>hero_name
    ldy #4

; Leaves out the spaces that pad a name. In: A and X = an address, Y = the most letters.
put_letters:
    sta source
    stx source + 1
    sty argument
    ldy #0
.letter:
    ldx #NAME_BANK
    jsr read_far
    beq .done
    cmp #SPACE
    beq .skip
    jsr put
.skip:
    iny
    cpy argument
    bne .letter
.done:
    rts

; Adds the tile in A, unless the last row is full. Keeps Y.
put:
    ldx rows_left
    beq .done
    ldx length
    inc length
    pha
    lda #END
    sta composed + 1, x
    pla
    sta composed, x
    cmp #NEWLINE
    beq .break
    cmp #SPACE
    bne .measure
    stx last_space
.measure:
    txa
    sec
    sbc line_start
    cmp columns
    bcc .done
    ldx last_space
.break:
    lda #NEWLINE
    dec rows_left
    bne .mark
    lda #END
.mark:
    sta composed, x
    inx
    stx line_start
.done:
    rts
