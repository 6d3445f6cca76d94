; Shows the run's summary line on the title screen, above the check words.

#import open_summary_box, draw_text, title_summary, title_summary_top, title_summary_height

; The title's own boxes are drawn and the screen is still off.
#hook before 0E:A1AD was A9 0F 8D 15 40
    lda #title_summary_top
    ldx #title_summary_height
    jsr open_summary_box
    lda #<title_summary
    ldy #>title_summary
    jmp draw_text
