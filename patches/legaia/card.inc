; The BIOS's file calls, and what the routines that make them share.

BIOS_B = 0xB0                   ; takes the function's number in t1
OPEN = 0x32
READ = 0x34
WRITE = 0x35
CLOSE = 0x36
RENAME = 0x44
ERASE = 0x45

TO_READ = 0x001                 ; modes of OPEN
TO_WRITE = 0x002
TO_CREATE = 0x200               ; the upper half is the number of blocks

PORT = 2                        ; offsets in a path such as "bu10:BASCUS-94254ABC-07"
TENS = 21
UNITS = 22

BLOCK = 0x2000                  ; a file's size; a save's last word is the sum of the others
PALETTE = 0x60                  ; in a file's header
GOLD = 0x0B5F                   ; an icon of zeros is a tile of the first colour

; The frame that `enter` makes. Its first 16 bytes are the callee's.
BUFFER = 16
CHUNK = 512                     ; the buffer's size
SAVED = BUFFER + CHUNK
FRAME = SAVED + 24
