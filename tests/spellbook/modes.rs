//! Boss Rush, Contracts and New Game+ with a changed book.

use machines::ff1::{Battle, DEFAULT_PARTY, FinalFantasy, Order, Outcome, Turn, decode, shows};
use machines::nes::{Fast, Nes};
use rgpatch::model::{MenuUse, SpellEffect, SpellId};
use rgpatch::rules::GameId;

use crate::mode_play::{Play, begin, boss_rush};
use crate::play::{save_in_a_tent, screenshot, started};
use crate::staging::{GARLAND, Stage, alone};
use crate::support::{Folder, patched_bytes, path_from, retail_ff1, run, sample_patcher};
use crate::{BOOK, SHUFFLE, name};

#[test]
fn contracts_lists_and_shows_the_new_spells() {
    let sample = sample_patcher(GameId::Ff1);
    let run = run(sample, &format!("seed = 1; mode = 'contracts'; {BOOK}"));
    let world = &run.plan.world;
    assert!(serde_json::to_string(&run.plan.attachments).unwrap().contains("\"Cur1\""));
    // Its screens keep the names in one row of their own, without the game's terminators.
    let names: String = world.spells.ids().map(|id| name(world, id)).collect();
    let rom = patched_bytes(sample, &run);
    assert!(decode(&rom).contains(&names));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn boss_rush_teaches_a_heal_and_an_attack_that_the_heroes_may_learn() {
    for (seed, book) in [(1, BOOK), (2, BOOK), (3, BOOK), (1, SHUFFLE), (2, SHUFFLE)] {
        let run = run(retail_ff1(), &format!("seed = {seed}; mode = 'boss-rush'; {book}"));
        let mut nes = begin(&patched_bytes(retail_ff1(), &run), DEFAULT_PARTY);
        nes.wait_for_commands().unwrap();
        let mut known = Vec::new();
        for fighter in Battle::read(&nes).party {
            for spell in fighter.spells.iter().map(|it| run.plan.world.spells[it.number.into()]) {
                assert_eq!(spell.learners >> fighter.hero.class & 1, 1, "{spell:?}");
                known.push(spell);
            }
        }
        assert!(known.iter().any(|spell| spell.in_menu == Some(MenuUse::HealOne)), "{known:?}");
        assert!(known.iter().any(|spell| spell.effect == SpellEffect::Damage), "{known:?}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_default_party_can_clear_boss_rush_with_most_books() {
    const STAGES: usize = 14;
    let stages_won = |seed: u32| {
        let mut nes = boss_rush(&format!("seed = {seed}; parts = []; {BOOK}"), DEFAULT_PARTY);
        let wins = |&stage: &usize| {
            if stage > 0 {
                nes.go_on();
            }
            nes.fight_with(Turn::best).unwrap().outcome == Outcome::Won
        };
        (0..STAGES).take_while(wins).count()
    };
    let won: Vec<_> = (1..=8).map(stages_won).collect();
    println!("{won:?}");
    assert!(won.iter().filter(|&&count| count == STAGES).count() > won.len() / 2, "{won:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_carried_spell_becomes_the_one_that_the_spoiler_names() {
    const FIR3: u8 = 0x24;
    let battery = save_in_a_tent(started("").1.teach(0, FIR3));
    let folder = Folder::new();
    std::fs::copy(path_from("RGPATCH_FF1_ROM"), folder.path("in.nes")).unwrap();
    folder.write("old.sav", battery);
    folder.ok("--new-game-plus old.sav --seed 4 --spellbook in.nes out.nes");
    let text = folder.text("out.spoiler.txt");
    let new_name = &text.split_once("FIR3 is now ").expect("no note").1[..4];
    let world = run(retail_ff1(), &format!("seed = 4; {BOOK}")).plan.world;
    assert_eq!(new_name, name(&world, SpellId::from(FIR3)));

    let mut nes = Fast::new(&folder.read("out.nes"));
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes.meet(GARLAND).order(alone(Order::Cast { spell: FIR3, target: 0 }));
    nes.wait_until("the cast", 2000, |nes| shows(nes, new_name)).unwrap();
    screenshot(&mut nes, "spellbook-cast");
}
