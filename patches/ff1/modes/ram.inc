; The RAM of the row interpreter, and shorthands for those who write kinds of row.

#once
#include "game.inc"
#include "canvas.inc"

; Saved with the game. The layout is frozen: saves must open in every later release.
SAVE_FORMAT = 1
floors         = 0x6040     ; story: the way back out of a dungeon, 19 floors of 5 bytes
saved_returns  = 0x6040     ; modes: the rows to return to, 16 bytes
mode_state     = 0x6050     ; modes: 80 bytes for a mode's own use, as is page 0x62
stage_began    = 0x6050     ; modes with stages, 3 bytes: the clock as the last one was won
split          = 0x6053     ; 2 bytes: the frames that it took
inn_stays      = 0x6055
run_id         = 0x60B0     ; 4 bytes
save_format    = 0x60B4     ; zero until the first save
battle_phase   = 0x60B5
battle_seed    = 0x60B6     ; battle_random as the battle began
battle_masks   = 0x60B7     ; 4 bytes: the heroes' ailments in their battle form
snapshot_sum   = 0x60BB
floor_count    = 0x60BC
saved_place    = 0x60BD     ; 17 bytes of zero page
saved_random   = 0x60CE
resume_row     = 0x60CF     ; 2 bytes
resume_depth   = 0x60D1
clock          = 0x60D2     ; 3 bytes: frames fought
stages_won     = 0x60D5
run_number     = 0x60D6     ; 2 bytes
silent_level   = 0x60D8     ; set while a level is gained without its windows
vars           = 0x60D9     ; 34 bytes
SEAL           = 0xFB       ; offset of the 2-byte sum over everything else

; battle_phase
NO_BATTLE   = 0
BEGUN       = 1
ORDERS_SET  = 2
GAME_WON    = 3

; Battery RAM outside the save
snapshot    = 0x6E00        ; a battle as its latest round began
BACKUP_PAGE = 0x70          ; modes only, as they load no map: a second copy of the save
backup      = 0x7000
record_copies = 0x7F00      ; modes only. 0x6F00-0x6FFF and 0x7400-0x7EFF are free there
best_splits = 0x7F40        ; modes only, 2 bytes a stage
clock_reached = 0x7FF0      ; modes only, 3 bytes: the clock as it runs in a battle

; Scratch that the game does not use. All but `pointer` is cleared whenever the game starts.
pointer = 0xF2
scratch = 0x0340
SCRATCH_BYTES = 0x80
cursors = 0x0340            ; addresses with a bank, for read_next
OPERANDS = 0
TEXT     = 3
TABLE    = 6                ; free for any row
row           = 0x0349      ; 2 bytes: the next row's number
row_depth     = 0x034B      ; bytes in use of row_returns
already_fired = 0x034C      ; the loaded save holds what the next event's rows did
refused       = 0x034D
clock_running = 0x034E
fight_flags   = 0x034F
row_returns   = 0x0350      ; 32 bytes
kept_x        = 0x0370
kept_y        = 0x0371
screen_on     = 0x0372      ; canvas.inc has the gaps from here on
number        = 0x0378      ; 3 bytes
divisor       = 0x037B
number_width  = 0x037C
hero          = 0x038D
party_work    = 0x038E      ; 6 bytes
records       = 0x0394      ; 16 bytes
row_work      = 0x03A4      ; 28 bytes that belong to the running row

; fight_flags
NO_RUNNING = 0x01
FINAL_WIPE = 0x80           ; a loss fires the wipe event

#ruledef row_shorthands
{
    ; Points one of the cursors at a label in any bank.
    aim {cursor}, {target} => asm
    {
        lda #lo({target})
        sta cursors + {cursor}
        lda #hi({target})
        sta cursors + {cursor} + 1
        lda #bank({target})
        sta cursors + {cursor} + 2
    }

    ; Runs the rows of an event, or of a routine, to their end.
    fire {number} => asm
    {
        lda #lo({number})
        ldx #hi({number})
        jsr run_rows
    }

    ; Moves X on to the next hero, and clears Z if there is one.
    next_hero => asm
    {
        txa
        clc
        adc #HERO_SIZE
        tax
    }
}
