; When doors have traded places, an exit puts the party back on the square where it went in, beside
; its vehicles. Only the two ends of Titan's Tunnel, exits 0 and 1, still read the table of exits.

tile_value   = 0x45
TUNNEL_EXITS = 2
TO_OVERWORLD = 0xC9C1
CLOSE_SCREEN = 0xD701
SWAP_BANK    = 0xFE03

#guard 0F:C9C1 was 4C CB C0

; The game's test that this is an exit makes room: nothing else comes here.
#patch 0F:C9A3 was C9 C0 D0 1D 20 01 D7 A9 00 20 03 FE A6 45
    jsr CLOSE_SCREEN
    lda #0
    jsr SWAP_BANK
    ldx tile_value
    cpx #TUNNEL_EXITS
    bcs TO_OVERWORLD
