; Contracts: its screens, its company and its battles' rules. rows.asm makes rows of them.
; Markets, heroes' growth, gear and all text are made while patching, by src/games/ff1/contracts/.

#include "layout.inc"
#import save_game, row_done, fight, battles_are_fast
#import contracts_artifact_amount, contracts_artifact_stat, contracts_board, contracts_class_names
#import contracts_count, contracts_gear_cards, contracts_gear_extra, contracts_gear_names
#import contracts_gear_order, contracts_gear_power, contracts_gear_promoted_users
#import contracts_gear_resists, contracts_gear_slot, contracts_gear_users, contracts_growth
#import contracts_ironman, contracts_market_bank, contracts_market_high, contracts_market_low
#import contracts_no_revive, contracts_resuming, contracts_spell_names, contracts_windows
#import words_artifact_held, words_artifact_help, words_artifact_names, words_artifact_won
#import words_artifacts, words_board, words_broken, words_charges, words_closed, words_closed_again
#import words_company, words_countdown, words_disband, words_dismiss, words_empty, words_equipment
#import words_farewell_titles, words_farewells, words_fighter, words_full, words_gone, words_hand_out
#import words_held, words_hired, words_hub, words_hub_help, words_last_member, words_levelled
#import words_locked, words_lost, words_member, words_member_actions, words_move, words_muster
#import words_new_company, words_no_potion, words_no_refresh, words_no_rest, words_no_wearer
#import words_no_yes, words_nobody, words_offer, words_outcomes, words_pick, words_poor, words_purse
#import words_record, words_records, words_recovery, words_recruit, words_recruits, words_refreshed
#import words_reports, words_rested, words_sheet, words_sold, words_standings, words_stash, words_sure
#import words_take_off, words_was_broken, words_was_obeyed, words_was_unbroken, words_wearer
#import words_ironman_end
#export run_found_company, run_market, run_muster, run_contract_battle
#export run_debrief, run_company_record, run_farewell

#guard 0F:E906 was 20 9F EA
#guard 0F:F218 was 4C 1C F7
#guard 0F:F20F was 4C B3 F6
#guard 0C:AB29 was 20 00 FE

; Both readers of the formation table read `battle_record`.
#patch 0F:EA57 was 69 84
    adc #hi(battle_record)

#patch 0F:F2B4 was 69 84
    adc #hi(battle_record)

; Chaos is told by his layout, as every formation is number 0.
#patch 0B:9AD3 was AD 6A 00 C9 7B
    lda battle_layout
    cmp #CHAOS_LAYOUT

; The route pays, and not the enemies.
#patch 0B:9AE5 was 20 14 9B
    nop
    nop
    nop

; No surprise and no first strike: a disclosed rule counts rounds.
#patch 0C:93D2 was 29 01
    ora #1

#hook after 0C:931E was 20 24 97
    jmp hide_empty_places

#hook before 0C:9420 was 20 A4 BB
    jmp announce_round

#hook before 0C:9452 was 20 69 A1
    jmp start_round

#hook before 0C:A2BA was 20 50 AA
    jmp end_round

#hook before 0C:9345 was 20 43 9E
    jmp judge_victory

#section
#include "text.inc"
#include "screen.inc"
#include "sprites.inc"
#include "fields.inc"
#include "steps.inc"
#include "heroes.inc"
#include "market.inc"
#include "offers.inc"
#include "company.inc"
#include "board.inc"
#include "battle.inc"
#include "rules.inc"
#include "settle.inc"
#include "debrief.inc"
