//! The 6502 interpreter, on the sample ROM: no game is needed.

use machines::ff1::{FinalFantasy, ram, shows};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Rules;
use rgpatch::rules::GameId;

use crate::play::{BOSS_RUSH, HEAL, IRONMAN, Play, SAVE, patch, with_pack};
use crate::power_cuts::batteries_until;
use crate::support::stand_in::{self, *};
use crate::support::{rules, sample_patcher};

const VARS: u16 = 0x60D9;
const A: Pad = Pad::A;
const DOWN: Pad = Pad::DOWN;

fn machine(rules: Rules) -> Fast {
    stand_in::machine(&patch(sample_patcher(GameId::Ff1), rules).unwrap())
}

/// A story with a modifier whose file goes on with `rest`, as the party has just been made.
fn with_rows(rest: &str) -> Fast {
    let file = format!("id = 'rows'\nname = 'Rows'\nvars = ['a', 'b']\n{rest}");
    machine(with_pack("modifiers.rows = true", &[("rows.toml", &file)]))
}

fn vars_after(rest: &str) -> Vec<u8> {
    let mut nes = with_rows(rest);
    pass(&mut nes, PARTY_MADE);
    nes.peek_bytes(VARS, 2)
}

#[test]
fn add_stops_at_both_ends() {
    for (from, amount, sum) in [
        (5, 7, 12),
        (200, 55, 255),
        (200, 56, 255),
        (5, -5, 0),
        (5, -6, 0),
        (255, -255, 0),
        (9, -1, 8),
    ] {
        let rows = format!(
            "on.new-game = [{{ do = 'set', var = 'b', to = {from} }}, {{ do = 'add', var = 'b', amount = {amount} }}]"
        );
        assert_eq!(vars_after(&rows), [0, sum], "{from} + {amount}");
    }
}

#[test]
fn if_agrees_with_every_comparison() {
    type Holds = fn(&u8, &u8) -> bool;
    let tests: [(&str, Holds); 6] = [
        ("==", u8::eq),
        ("!=", u8::ne),
        ("<", u8::lt),
        ("<=", u8::le),
        (">", u8::gt),
        (">=", u8::ge),
    ];
    for (is, holds) in tests {
        for a in [0, 128, 255] {
            let rows = format!(
                "on.new-game = [{{ do = 'set', var = 'a', to = {a} }}, {{ do = 'if', var = 'a', is = '{is}', value = 128, call = 'yes' }}]
                 routines.yes = [{{ do = 'set', var = 'b', to = 1 }}]"
            );
            assert_eq!(vars_after(&rows), [a, holds(&a, &128).into()], "{a} {is} 128");
        }
    }
}

#[test]
fn calls_nest_six_deep_and_goto_does_not_come_back() {
    let step = "{ do = 'add', var = 'a', amount = 1 }";
    let mut file = format!("on.new-game = [{{ do = 'call', routine = 'r1' }}, {step}]\n");
    for depth in 1..6 {
        file += &format!(
            "routines.r{depth} = [{{ do = 'call', routine = 'r{}' }}, {step}]\n",
            depth + 1
        );
    }
    file +=
        "routines.r6 = [{ do = 'goto', routine = 'last' }, { do = 'set', var = 'a', to = 99 }]\n";
    file += "routines.last = [{ do = 'set', var = 'b', to = 7 }]";
    assert_eq!(vars_after(&file), [6, 7]);
}

/// So many that row numbers pass 255, and that the ROM grows and operands lie in other banks.
#[test]
fn a_long_program_runs_across_banks() {
    let step = "{ do = 'add', var = 'a', amount = 2 }, { do = 'add', var = 'a', amount = -2 }, ";
    let rows = format!(
        "on.new-game = [{}{{ do = 'call', routine = 'last' }}, {{ do = 'add', var = 'a', amount = 3 }}]
         routines.last = [{{ do = 'set', var = 'b', to = 4 }}]",
        step.repeat(1300)
    );
    let mut nes = with_rows(&rows);
    assert_eq!(nes.prg().len(), 512 << 10);
    pass(&mut nes, PARTY_MADE);
    assert_eq!(nes.peek_bytes(VARS, 2), [3, 4]);
}

#[test]
fn rows_change_the_party() {
    let mut nes = with_rows(
        "on.new-game = [
            { do = 'give', item = 'heal', count = 60 }, { do = 'give', item = 'heal', count = 60 },
            { do = 'raise-party', level = 12 }, { do = 'promote' }, { do = 'promote' }, { do = 'rest' },
            { do = 'equip', gear = ['rapier', 'small-knife', 'cloth', 'wooden-armor'] },
            { do = 'teach', spells = ['cure', 'cure', 'lit', 'fog', 'fire', 'slep', 'nuke'] },
        ]",
    );
    nes.edit_hero(1, |hero| (hero.class, hero.level, hero.ailments, hero.max_hp) = (2, 29, 1, 300));
    nes.edit_hero(2, |hero| hero.class = 3);
    nes.edit_hero(3, |hero| hero.class = 5);
    pass(&mut nes, PARTY_MADE);
    let [fighter, black_belt, red, black] = nes.party();
    assert_eq!(nes.item_count(HEAL), 99);
    assert_eq!((fighter.level, fighter.class, black_belt.level, black_belt.class), (11, 6, 29, 8));
    assert_eq!((black_belt.ailments, black_belt.hp), (0, 300));
    assert_eq!((fighter.weapons, fighter.armour), ([0x84, 0, 0, 0], [0x81, 0x82, 0, 0]));
    assert_eq!(black_belt.weapons, [0; 4]);
    assert_eq!((&red.spells[..4], red.spells[28], black.spells[28]), (&[1, 3, 5, 0][..], 0, 5));
}

#[test]
fn a_text_wraps_and_shows_values() {
    let mut nes = with_rows(
        "on.new-game = [{ do = 'set', var = 'a', to = 207 }, { do = 'say', text = 'long' }]
         text.en.long = 'You have {gold} gold and {a} reasons to carry on.'",
    );
    nes.set_gold(987_654);
    jump_to(&mut nes, PARTY_MADE);
    nes.see("You have 987654 gold and").see("207 reasons to carry on.");
}

fn start_boss_rush() -> Fast {
    let mut nes = machine(rules(BOSS_RUSH));
    jump_to(&mut nes, PLAY_BEGINS);
    nes.see("14 battles in a row");
    nes
}

#[test]
fn boss_rush_walks_its_stages_to_a_clear() {
    let mut nes = start_boss_rush();
    let mut fought = Vec::new();
    while !shows(&nes, "VICTORY") {
        press(&mut nes, A);
        fought.push((nes.peek(ram::FORMATION), nes.hero(0).level + 1));
        assert!(fought.len() <= 14);
    }
    assert_eq!((fought[0], fought[4], fought[13]), ((0x7F, 3), (0x7A, 15), (0x7B, 38)));
    assert_eq!(["Won", "Runs", "Clears"].map(|label| nes.value(label)), ["14 of 14", "1", "1"]);
}

#[test]
fn boss_rush_ends_on_a_loss_or_when_given_up() {
    let mut nes = start_boss_rush();
    press(&mut nes, A);
    assert!(nes.has_save());
    let mut loser = nes.clone();
    battles_end_in(&mut loser, 1);
    press(&mut loser, A);
    assert!(!loser.see("Beaten by Pirates").has_save());
    for buttons in [DOWN, DOWN, DOWN, DOWN, A, DOWN, A] {
        press(&mut nes, buttons);
    }
    assert!(!nes.see("You gave up").has_save());
}

#[test]
fn a_power_cut_at_any_instruction_leaves_the_old_save_or_the_new() {
    let mut nes = machine(rules(IRONMAN));
    pass(&mut nes, PLAY_BEGINS);
    pass(&mut nes, OVERWORLD_ENTERED);
    let old = nes.battery()[SAVE].to_vec();
    nes.poke_bytes(0x6100, &[0x5A; 0x2FF]);
    jump_to(&mut nes, OVERWORLD_ENTERED);
    let batteries = batteries_until(&mut nes, |nes| nes.cpu.pc == OVERWORLD_ENTERED + 3);
    let new = nes.battery()[SAVE].to_vec();
    assert!(old != new && batteries.len() > 0x2FF);
    for battery in batteries {
        let mut nes = nes.clone();
        nes.set_battery(&battery);
        pass(&mut nes, BOOT);
        assert!([&old, &new].contains(&&nes.battery()[SAVE].to_vec()));
    }
}

/// The save of format 1, written out field by field. It must resume in every later release.
#[test]
fn a_save_of_the_first_format_resumes() {
    const MODE: &str = "
        id = 'three'
        name = 'Three'
        game = 'ff1'
        vars = ['a', 'b']
        on.new-game = [{ do = 'stages' }, { do = 'end', outcome = 'victory', text = 'end' }]
        on.between-stages = [{ do = 'autosave' }, { do = 'say', text = 'next' }]
        stage = [
            { name = 'One', rows = [{ do = 'battle', against = 1 }] },
            { name = 'Two', rows = [{ do = 'battle', against = 2 }] },
            { name = 'Three', rows = [{ do = 'battle', against = 3 }] },
        ]
        text.en = { next = '{boss} at {clock} with {b}', end = 'Won {won}' }";
    const AUTOSAVE_ROW: u16 = 24;
    const THIRD_STAGE_ROW: u16 = 12;
    let mut nes = machine(with_pack("mode = 'three'", &[("modes/three.toml", MODE)]));
    let mut saver = nes.clone();
    jump_to(&mut saver, PLAY_BEGINS);
    saver.see("Two at");
    let mut save = [0_u8; 0x400];
    save[0xB0..0xB4].copy_from_slice(&saver.peek_bytes(0x64B0, 4));
    save[0xB4] = 1;
    save[0x40..0x44].copy_from_slice(&[2, THIRD_STAGE_ROW].map(u16::to_le_bytes).concat());
    save[0xCF..0xD1].copy_from_slice(&AUTOSAVE_ROW.to_le_bytes());
    save[0xD1] = 4;
    save[0xD2..0xD5].copy_from_slice(&(60 * 125_u32).to_le_bytes()[..3]);
    save[0xD5] = 2;
    save[0xDA] = 42;
    let spans = [0..0xFB, 0x100..0x200, 0x200..0x300, 0x300..0x400];
    let (mut sum, mut sums) = (0, 0);
    for index in spans.into_iter().flat_map(Iterator::rev) {
        let first = sum + u16::from(save[index]);
        let second = (first & 0xFF) + sums + (first >> 8);
        (sum, sums) = (first & 0xFF, second & 0xFF);
    }
    save[0xFB..0x100].copy_from_slice(&[sum as u8, sums as u8, 0, 0x55, 0xAA]);

    nes.poke_bytes(0x6400, &save);
    continue_is_picked(&mut nes);
    jump_to(&mut nes, TITLE);
    press(nes.see("Three at 2m  5s with 42"), A);
    assert_eq!(nes.see("Won 3").peek(ram::FORMATION), 3);
}
