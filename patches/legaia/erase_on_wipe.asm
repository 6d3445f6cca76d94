; ironman: a party wipe erases the run's saves from both cards. A fight that the story means the
; party to lose does not come this way.
;
; Source of the guards: RebelPatLive/Legaia_Recomp at b7649d7d, generated/SCUS_942.54_full_16.c.

#import erase_both_cards

STOP_SOUND = 0x800266E0

#guard exe:8003B5D0 was 24020016 A462B83C
#guard exe:8003B5E0 was AC62BB00
#patch exe:8003B5EC was 0C0099B8
    jal erase_on_wipe
#guard exe:8003B5F0 was AE02B750

#section in exe
erase_on_wipe:
    move t0, ra
    addiu sp, sp, -8
    jal erase_both_cards
     sw t0, 0(sp)
    lw ra, 0(sp)
    j STOP_SOUND
     addiu sp, sp, 8
