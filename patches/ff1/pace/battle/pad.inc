; The pad is read on every frame, so a press that follows a release is never taken for a held
; button. One press does one thing: it picks an entry, or hurries one message.

FIRST_REPEAT = 16           ; frames until a held button acts again
NEXT_REPEAT  = 6
LET_GO       = 24           ; for a button that was held to hurry what came before
GLANCE       = 10           ; frames for which rewards ignore the pad

#section in 0F
; A frame in any bank, without sound effects.
frame:
    jsr WAIT_FOR_VBLANK
finish_frame:
    jsr RESET_SCROLL_AND_PLAY
watch_pad:
    ldx #1
    stx PAD_PORT
    dex
    stx PAD_PORT
    lda #0x80               ; falls out after the eighth button
    sta buttons_down
.button:
    lda PAD_PORT
    and #3                  ; a Famicom's detachable pad answers in bit 1
    cmp #1
    ror buttons_down
    bcc .button
    lda buttons_down
    and buttons_seen
    sta buttons_seen
    rts

#section in 0F
; Call once a frame. Out: A and Z = the buttons to act on.
new_press:
    ldx #FIRST_REPEAT
    lda buttons_down
    eor buttons_seen
    bne .act
    dec repeat_timer
    bne .done
    ldx #NEXT_REPEAT
    lda buttons_down
.act:
    stx repeat_timer
    ldx buttons_down
    stx buttons_seen
.done:
    tax
    rts

#section in 0F
ignore_held_buttons:
    lda #0xFF
    sta buttons_seen
    lda #LET_GO
    sta repeat_timer
    rts

#patch 0C:A08F was 4C 13 BF
    jmp after_music

#section in 0C
after_music:
    jsr watch_pad
    jmp 0xBF13              ; sound effects

; The three menu loops took a frame to draw the cursor and another to read the pad.
#patch 0C:9B74 was 20 C7 97 CD A6 6A
    jsr menu_press
    jmp 0x9B97

#patch 0C:9C55 was 20 C7 97 CD A6 6A
    jsr menu_press
    jmp 0x9C78

#patch 0C:9D43 was 20 C7 97 CD A6 6A D0 0D 20
    jsr menu_press
    and menu_exits
    jmp 0x9D68

#patch 0C:9707 was 20 C7 97
    jsr nothing_box_frame

#section in 0C
nothing_box_frame:
    lda #0
    sta repeating
    jsr IDLE_FRAME
menu_press:
    jsr ROLL                ; time in a menu stirs the rolls, as it always did
    jsr new_press
    sta menu_buttons
    rts

; Frames that a message waits at each speed of the title screen, after the three below.
#patch 0B:9A22 was 78 50 3C 2D 1E 0F 05 01
    #d8 72, 63, 55, 47, 39, 31, 23, 17

#patch 0C:A0E6 was AD AC 6B
    jmp wait_for_reader

#section in 0C
; The game also asks for this wait when nothing new is on the screen.
wait_for_reader:
    lsr unread
    bcc .done
    jsr IDLE_FRAME
    jsr IDLE_FRAME
    jsr IDLE_FRAME
    lda message_frames
    sta scratch
.frame:
    jsr IDLE_FRAME
    jsr new_press
    and #NO_DIRECTIONS      ; a direction may still be held from the map
    bne .done
    dec scratch
    bne .frame
.done:
    rts

; What follows a battle stays until a button is pressed, and goes at once then.
#patch 0B:9F78 was 20 06 9A
    jmp wait_for_button

#patch 0B:9F57 was 20 66 9F
    nop
    nop
    nop

#section in 0F
wait_for_button:
    lda #GLANCE
    sta scratch
.glance:
    jsr frame
    dec scratch
    bne .glance
    jsr ignore_held_buttons
.frame:
    jsr frame
    jsr new_press
    beq .frame
    rts
