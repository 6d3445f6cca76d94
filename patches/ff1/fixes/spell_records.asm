; Mends two records. A run that changes the spells writes them all, mended, in place of this.

; LOK2's routine
#patch 0C:829C was 10
    #d8 0x0E

; HEL2's power: twice HEAL's and half HEL3's, as in the menu.
#patch 0C:82F9 was 30
    #d8 24
