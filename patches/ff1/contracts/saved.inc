; What Contracts keeps in the save. It lives in parts of the game's live pages that this mode
; leaves idle, so the run rules' writer saves it with the battle in progress.
; The layout is frozen: saves must open in every later release.

#once

; ---- Outlasts a company

version       = 0x6000
revision      = 0x6001       ; three bytes; every step adds one
cleared       = 0x6004       ; Contracts on record
renown        = 0x6005
LASTING_LEN   = 7
VERSION       = 1

company_records = 0x6127       ; three behind each of the game's four heroes
RECORDS_LEN   = 24
RECORD_LEN    = 8            ; the leader's name, then the tallies

; ---- The company

phase         = 0x6007
market_number = 0x6008
credit        = 0x6009
refreshes     = 0x600B
sold          = 0x600C       ; bits 0-2 recruits, 3-6 equipment
risk          = 0x600D       ; of the route taken
tallies       = 0x600E       ; of this Contract, as its Record will hold them
DEFEATS       = 0
FALLEN        = 1
RULES_KEPT    = 2
RISKS_TAKEN   = 3
TALLIES       = 4

; What the last step came to, so that it can be shown again and never done again.
report        = 0x6012
outcome       = report + 0
broken_round  = report + 1
coin_won      = report + 2   ; or the credit granted, or the Renown paid
exp_won       = report + 4
artifact_won  = report + 6
levelled      = report + 7   ; a bit for each place
REPORT_LEN    = 9

coin          = 0x601C       ; the game's gold
artifacts     = 0x6020       ; a count of each
passed_over   = 0x6028       ; a bit for each piece of the set that is not on offer; 0.2.1 left it zero
OWN_LEN       = 0x36         ; from `version` on
potions       = 0x6039       ; the game's HEAL potions
stash         = 0x6050 - 1   ; a count of each piece of gear, from 1

members       = 0x6200
MEMBERS       = 10
FIGHTERS      = 4
MEMBER_LEN    = 23
member_class  = members + 0  ; from 1; 0 is an empty place
member_name   = members + 1
member_level  = members + 5
member_exp    = members + 6  ; towards the next level
member_wounds = members + 8  ; HP missing
member_gear   = members + 10 ; by slot
member_spent  = members + 15 ; charges, by spell level
SLOTS         = 5
PREVIEW       = MEMBERS * MEMBER_LEN ; a recruit being looked at; saved as zeros

; ---- The battle in progress

fighter_place = 0x613F       ; behind each of the game's heroes: from 1, or 0 for an empty place
round         = 0x6330
rounds_left   = 0x6331       ; until the rule is judged
commands      = 0x6332       ; four each: this round's, and the last one's
old_commands  = 0x6336
used          = 0x633A       ; every command given since the rule was last judged
boss_hp       = 0x633B       ; when it was last judged
broken        = 0x633D       ; the round in which it was first broken
deadly        = 0x633E       ; 1 once it has felled the last hero

; phase
DISBANDED     = 0
IN_MARKET     = 1
IN_BATTLE     = 2
DEBRIEFING    = 3
CLOSING       = 4
CLOSED        = 5
RETIRED       = 6

; outcome
VICTORY       = 0
PARTY_FELL    = 1
FELL_TO_RULE  = 2
RETREATED     = 3
