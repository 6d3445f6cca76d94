; Contracts: its screens, its company and its battles' rules. rows.asm makes rows of them.
; Markets, heroes' growth, gear and all text are made while patching, by src/games/ff1/contracts/.

#include "layout.inc"
#import save_game, row_done, fight, battles_are_fast
#import contracts_artifact_amount, contracts_artifact_stat, contracts_board, contracts_class_names
#import contracts_count, contracts_foes, contracts_gear_cards, contracts_gear_extra
#import contracts_gear_names, contracts_gear_order, contracts_gear_power
#import contracts_gear_promoted_users, contracts_gear_rank, contracts_gear_resists
#import contracts_gear_slot, contracts_gear_users, contracts_growth, contracts_ironman
#import contracts_markets, contracts_no_revive, contracts_resale_high, contracts_resale_low
#import contracts_resuming, contracts_spell_names, contracts_words
#import words_absorb_change, words_artifact_held, words_artifact_help, words_artifact_names
#import words_artifact_won, words_artifacts, words_board, words_broken, words_buy, words_charges
#import words_closed, words_closed_again, words_coin, words_company, words_credit
#import words_damage_change, words_disband, words_dismiss, words_empty, words_empty_stash
#import words_equipment, words_fallen, words_farewell_titles, words_farewells, words_for_sale
#import words_for_stash, words_full, words_gone, words_health, words_held, words_hire, words_hired
#import words_hub, words_hub_help, words_last_defeat, words_last_member, words_level_up
#import words_locked, words_member, words_member_actions, words_more, words_more_help, words_move
#import words_muster, words_new_company, words_no_offers, words_no_potion, words_no_refresh
#import words_no_rest, words_no_yes, words_nobody, words_offer, words_outcomes, words_pick
#import words_poor, words_record, words_records, words_recruit, words_recruits, words_refreshed
#import words_reports, words_rested, words_rounds_left, words_scouted, words_sell, words_sell_help
#import words_sell_one, words_selling, words_sold, words_standings, words_stash, words_stats
#import words_survivor, words_take_off, words_unusable, words_was_broken, words_was_obeyed
#import words_was_unbroken, words_wearers
#export run_found_company, run_market, run_muster, run_contract_battle
#export run_debrief, run_company_record, run_farewell

#guard 0F:E906 was 20 9F EA
#guard 0F:F485 was AD B8 68
#guard 0F:F4A1 was AD B7 68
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
#include "memory.inc"
#include "text.inc"
#include "pages.inc"
#include "fields.inc"
#include "steps.inc"
#include "heroes.inc"
#include "market.inc"
#include "routes.inc"
#include "recruits.inc"
#include "offers.inc"
#include "company.inc"
#include "board.inc"
#include "battle.inc"
#include "rules.inc"
#include "settle.inc"
#include "debrief.inc"
