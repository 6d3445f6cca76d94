; ironman: saves soon after the party enters a world map, the only place where the game lets a player
; save at will. It waits for the player to be free to walk, as the Save command does.
;
; The save is written to `draft_path`, a name that the game does not list. It gets a listed name only
; after it has been read back, and the run's other saves go last.
;
; Source of the guards: legend-of-legaia-re, later than ee28999d,
; docs/reference/glitches/field-sequence-breaks.md, as mnemonics.

#include "ram.inc"
#include "card.inc"

#import save_path, draft_path, enter, leave, bios, on_file, create_file, write_header
#import list_file, erase_others, read_back

MOVE_PLAYER = 0x801D01B0
SHOW_CAPTION = 0x8003C764       ; a line of text for two seconds; a1 is the script that owns it
MAY_SAVE = 0x8007B6A8
TRANSIENT_FLAGS = 0x1F800394
MENU_LOCKED = 27                ; a bit of them
PLAYER = 0x8007C364             ; points to the actor
X = 0x14
Z = 0x18

ANNOUNCE_AT = 10                ; free frames since the scene began; a world map has 20 a second
SAVE_AT = 16                    ; the caption has reached the screen by now

STATE_BYTES = 0x1A18
SCENE_NAME = 0x408              ; in the state
POSITION = 0x428
PARTY_SIZE = 0x454
MEMBERS = 0x458
HEROES = 0x5C8
HERO_BYTES = 0x414
MAX_HP = 0x104                  ; in a hero; HP follows, then the same for MP
LEVEL = 0x130
NAME = 0x2A7

LISTED_SECONDS = 0x224          ; in the state: what the game's list of saves shows
LISTED_SIZE = 0x228
LISTED_MEMBERS = 0x22C
LISTED_LEVELS = 0x230
LISTED_MP = 0x234
LISTED_HP = 0x23C
LISTED_MAX_MP = 0x244
LISTED_MAX_HP = 0x24C
LISTED_NAMES = 0x254
LISTED_NAME_BYTES = 12

#guard field:801D16EC was 0C0742E4
#patch field:801D16F4 was 0C07406C
    jal before_moving

; The field overlay is loaded afresh after each battle, so these lie in the executable.
#section in exe
progress:
    #d 0x00000000, 0x00000000   ; the scene, and the free frames in it

#section in field
before_moving:
    move t9, ra
    jal enter
     lui t0, %hi(STATE + SCENE_NAME)
    lw t1, %lo(STATE + SCENE_NAME)(t0)
    lw t2, %lo(STATE + SCENE_NAME + 4)(t0)
    lui t0, %hi(progress)
    addiu t0, t0, %lo(progress)
    addu t1, t1, t2
    lw t2, 0(t0)
    lw s2, 4(t0)
    beq t1, t2, .count
     sw t1, 0(t0)
    beqz t2, .count             ; the first scene since power-on has just been loaded from a save
     li s2, SAVE_AT
    move s2, zero
.count:
    lui t1, %hi(TRANSIENT_FLAGS)
    lw t1, %lo(TRANSIENT_FLAGS)(t1)
    lui t2, %hi(MAY_SAVE)
    lbu t2, %lo(MAY_SAVE)(t2)
    sll t1, t1, 31 - MENU_LOCKED
    bltz t1, .move
     sw s2, 4(t0)
    beqz t2, .move
     addiu s2, s2, 1
    sw s2, 4(t0)
    lui s3, %hi(.saving)
    li t1, ANNOUNCE_AT
    beq s2, t1, .tell
     addiu s3, s3, %lo(.saving)
    li t1, SAVE_AT
    bne s2, t1, .move
     addiu s3, s3, 10           ; to `.saved`
    jal autosave
     nop
    beqz v0, .tell
     nop
    addiu s3, s3, 6             ; to `.failed`
.tell:
    move a0, s3
    jal SHOW_CAPTION
     move a1, zero
.move:
    move a0, s0
    jal MOVE_PLAYER
     move a1, s1
    j leave
     nop
.saving:
    #d "Saving...", 0x00
.saved:
    #d "Saved", 0x00
.failed:
    #d "Not saved: check card", 0x00, 0x0000

; v0 is 0 if the card now holds the new save.
#section in exe
autosave:
    move t9, ra
    jal enter
     nop
    jal describe
     lui s0, %hi(draft_path)
    addiu s0, s0, %lo(draft_path)
    move a0, s0
    jal bios                    ; what a power cut left
     li t1, ERASE
    jal create_file
     move a0, s0
    move a0, s0
    li a1, TO_WRITE
    jal bios
     li t1, OPEN
    bltz v0, .failed
     move s3, v0
    move s1, zero               ; the sum
    move s2, zero               ; the offset
; The sum is taken of a copy, in case an interrupt changes the state meanwhile.
.word:
    sltiu t0, s2, STATE_BYTES
    beqz t0, .put
     lui t1, %hi(STATE)
    addu t1, t1, s2
    lw t0, %lo(STATE)(t1)
.put:
     andi t1, s2, CHUNK - 1
    addu t2, t1, sp
    addu s1, s1, t0
    xori t1, t1, CHUNK - 4
    addiu s2, s2, 4
    bnez t1, .word
     sw t0, BUFFER(t2)
    li t0, BLOCK
    bne s2, t0, .write
     li t1, WRITE
    sw s1, BUFFER(t2)
.write:
    jal on_file                 ; reading back finds a write that failed
     nop
    li t0, BLOCK
    bne s2, t0, .word
     li t1, CLOSE
    jal on_file
     nop
    move a0, s0
    jal read_back
     move a1, s1
    bnez v0, .failed
     move a0, s0
    jal list_file
     nop
    beqz v0, .failed
     lui a0, %hi(save_path)
    jal erase_others
     addiu a0, a0, %lo(save_path)
    j leave
     move v0, zero
.failed:
    move a0, s0
    jal bios
     li t1, ERASE
    j leave
     li v0, 1

; Puts in the state what the game adds on its way to the save screen, and on it.
#section in exe
describe:
    lui a0, %hi(STATE)
    addiu a0, a0, %lo(STATE)
    lw t0, PLAY_CLOCK - STATE(a0)
    li t1, 60
    divu t0, t1
    lui t0, %hi(PLAYER)
    lw t0, %lo(PLAYER)(t0)
    mflo t1
    sw t1, LISTED_SECONDS(a0)
    lh t1, X(t0)
    lh t2, Z(t0)
    sw t1, POSITION(a0)
    sw t2, POSITION + 4(a0)
    lbu t1, PARTY_SIZE(a0)
    lw t2, MEMBERS(a0)
    sb t1, LISTED_SIZE(a0)
    sw t2, LISTED_MEMBERS(a0)
    move t4, a0                 ; steps by bytes
    move t5, a0                 ; by halfwords
    move t6, a0                 ; by names
.member:
    lbu t0, MEMBERS(t4)
    li t1, HERO_BYTES
    andi t0, t0, 3              ; a place that is not filled may hold anything
    multu t0, t1
    mflo t0
    addu t0, t0, a0
    lbu t1, HEROES + LEVEL(t0)
    lw t2, HEROES + MAX_HP(t0)
    lw t3, HEROES + MAX_HP + 4(t0)
    sb t1, LISTED_LEVELS(t4)
    sh t2, LISTED_MAX_HP(t5)
    srl t2, t2, 16
    sh t2, LISTED_HP(t5)
    sh t3, LISTED_MAX_MP(t5)
    srl t3, t3, 16
    sh t3, LISTED_MP(t5)
    addiu t2, t6, LISTED_NAME_BYTES
.letter:
    lbu t1, HEROES + NAME(t0)
    addiu t6, t6, 1
    sb t1, LISTED_NAMES - 1(t6)
    bne t6, t2, .letter
     addiu t0, t0, 1
    addiu t4, t4, 1
    addiu t0, a0, 3
    bne t4, t0, .member
     addiu t5, t5, 2
    lbu t0, 0(a0)               ; the header stays once the game has made or loaded one
    li t1, "S"
    beq t0, t1, .done
     nop
    j write_header
.done:
     nop
    jr ra
     nop
