; Every animation is still shown, in a few frames.

; ---- Into and out of a battle

; The flash lasts 16 frames, with one whole sweep of its noise.
#patch 0F:D8FA was 4A
    nop

#patch 0F:D909 was C9 41
    cmp #16

; These waited for a vertical blank with the picture off.
#ruledef
{
    skip_call => 0xEAEAEA
}

#patch 0F:F243 was 20 00 FE
    skip_call

#patch 0F:F268 was 20 00 FE
    skip_call

#patch 0F:F366 was 20 00 FE
    skip_call

#patch 0B:A721 was 20 00 FE
    skip_call

#patch 0B:A761 was 20 00 FE
    skip_call

; A fade takes a frame for each shade.
#patch 0C:ABFC was 20 29 AB
    jmp 0xAB50

; The wait after each hero turns to flee.
#patch 0B:9FB3 was A9 0F
    lda #3

; ---- Heroes

walk_step     = 0x68AB      ; pixels a frame
frames_left   = 0x6AA8
animated_hero = 0x6AA9
sprite_x      = 0x6AD3      ; heroes are 4 apart
sprite_pose   = 0x6AD6
WALKING_POSE  = 0x04
CHEER_FRAMES  = 47          ; three cheers
FIRST_CHEER   = 8

; What drew the sprites and waited a second frame.
#patch 0C:9ECB was 20 0C 98
    jmp SPRITE_FRAME

; Forward to take an order, and back.
#patch 0C:9E02 was A9 FE
    lda #-8

#patch 0C:9E07 was A9 02
    lda #8

; Forward to strike, and back.
#patch 0C:9E79 was A9 FE
    lda #-4

#patch 0C:9EA9 was 20 99 97
    jmp 0x9EBA

#patch 0C:9EBA was A9 02
    lda #4

#patch 0C:9E1C was A9 08 8D
    jmp walk

#section in 0C
; A hero stands at a multiple of 16 pixels. The caller draws the frame of arrival.
walk:
    lda animated_hero
    asl a
    asl a
    tax
    lda sprite_x, x
    clc
    adc walk_step
    sta sprite_x, x
    and #0x0F
    beq .arrived
    lsr a
    and #WALKING_POSE
    sta sprite_pose, x
    jsr SPRITE_FRAME
    jmp walk
.arrived:
    rts

; One swing: three frames back and three forward.
#patch 0C:9E81 was A9 08
    lda #6

#patch 0C:9E91 was 29 02 F0 06
    and #4
    bne 0x9E9B

; A spell flashes twice, and not on each of those frames.
#patch 0C:98D8 was 20 51 A0
    jsr flash_at_times

#section in 0C
flash_at_times:
    lda frames_left
    and #3
    cmp #1
    bne .done
    jmp 0xA051
.done:
    rts

; A hero who is hit blinks twice.
#patch 0C:A112 was A9 10
    lda #7

#patch 0C:9E4B was A9 40
    lda #CHEER_FRAMES

#patch 0C:9E65 was CE A8 6A
    jsr count_cheer

#section in 0C
; Sets Z after the last frame, or at a press once the party has cheered once.
count_cheer:
    lda frames_left
    cmp #CHEER_FRAMES - FIRST_CHEER + 2
    bcs .count
    jsr new_press
    beq .count
    lda #0
    rts
.count:
    dec frames_left
    rts

; ---- Enemies

shakes_left     = 0x6D14
bursts_left     = 0x6D18    ; each is three clouds, a frame apart
erasing         = 0x6BB6
BURSTS_SHOWN    = 2
ROLLS_IN_A_BURST = 9
picture_address = 0x9A      ; 2 bytes
rows_left       = 0x90
picture_side    = 0x91
FIEND_PICTURE   = 0x20C2

; The screen shakes on each of six frames. The scroll is set ahead of the music, within the blank.
#patch 0F:F445 was 20 60 F4
    jsr WAIT_FOR_VBLANK

#patch 0F:F458 was CE 14 6D
    jsr count_shake

#patch 0F:F45D was 4C 85 F4
    jmp frame

#section in 0F
count_shake:
    jsr PLAY_MUSIC
    dec shakes_left
    rts

#patch 0C:BDDB was AD B6 6B
    jmp explode

#section in 0C
; Bursts that are left out still use up their rolls.
explode:
    lda erasing
    beq .count
    rts
.skip:
    dec bursts_left
    lda battle_random
    adc #ROLLS_IN_A_BURST - 1   ; and the carry
    sta battle_random
.count:
    lda bursts_left
    cmp #BURSTS_SHOWN + 1
    bcs .skip
    jmp 0xBDE1

#patch 0C:BCE2 was A9 04 85 90 20
    lda #4
    jmp erase_square

#patch 0C:BD60 was A9 06 85 90 20
    lda #6
    jmp erase_square

#patch 0C:BC43 was A9 0C 8D
    jmp erase_fiend

#section in 0C
erase_fiend:
    lda #lo(FIEND_PICTURE)
    sta picture_address
    lda #hi(FIEND_PICTURE)
    sta picture_address + 1
    lda #12
; In: A = its side, in tiles. The largest takes 1,800 cycles.
erase_square:
    sta rows_left
    sta picture_side
    jsr WAIT_FOR_VBLANK
.row:
    lda picture_address + 1
    sta PPU_ADDRESS
    lda picture_address
    sta PPU_ADDRESS
    clc
    adc #32
    sta picture_address
    bcc .same_page
    inc picture_address + 1
.same_page:
    lda #0
    ldx picture_side
.tile:
    sta PPU_DATA
    dex
    bne .tile
    dec rows_left
    bne .row
    jsr RESET_SCROLL
    jsr PLAY_SOUND
    jmp 0xF230              ; gives the caller its scratch bytes back
