; Waiting for the player: in a menu, or for any button.

#include "ram.inc"
#import screen_show, screen_frame
#export choose, browse, wait_for_button

#section
; Shows the screen and lets the player pick one of A lines, two rows apart.
; In: X, Y = the cursor's column and the first line's row; choice = where it starts.
; Out: A = choice, and carry set if B was pressed instead of A.
choose:
    sta choice_count
    stx cursor_x
    sty choice_top
    lda #2
    sta choice_step
    lda #PAD_A | PAD_B
    sta choice_exits
    point on_choice, point_at_choice.done

; The same, with all that set by the caller. The routine at on_choice runs first and after each
; move, and scrolls a list by changing choice_top.
browse:
    jsr point_at_choice
    jsr screen_show
.wait:
    lda choice_exits
    ora #PAD_UP | PAD_DOWN
    jsr listen
    and choice_exits
    bne .left
    ldx choice
    lda pad_pressed
    and #PAD_UP
    beq .down
    dex
    bpl .step
    ldx choice_count
    dex
    bpl .step
.down:
    inx
    cpx choice_count
    bcc .step
    ldx #0
.step:
    stx choice
    far move_sound
    jsr point_at_choice
    jmp .wait
.left:
    cmp #PAD_B
    beq .backed_out
    far confirm_sound
    clc
.backed_out:
    lda choice
    rts

point_at_choice:
    jsr .call
    lda choice_top
    ldx choice_step
.add:
    clc
    adc choice
    dex
    bne .add
    sta cursor_y
.done:
    rts
.call:
    jmp (on_choice)

; Shows the screen until A, B or Start is pressed.
wait_for_button:
    jsr screen_show
    lda #PAD_A | PAD_B | PAD_START
    jsr listen
    far confirm_sound
    rts

; Waits for one of the buttons in A. Out: A = those that went down.
listen:
    sta kept_x
.frame:
    jsr screen_frame
    and kept_x
    bne .heard
    lda pad_delay
    bne .frame
    lda #1
    sta listening
    bne .frame
.heard:
    ldx #0
    stx listening
    rts
