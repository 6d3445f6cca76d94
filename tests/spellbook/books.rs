//! What every book holds, on the sample and on the retail ROM.

use std::collections::BTreeSet;

use rgpatch::model::{MenuUse, Spell, SpellEffect, SpellId, SpellTarget, World};
use rgpatch::rules::GameId;
use rgpatch::{Patcher, Run};

use crate::support::{Folder, retail_ff1, rules, run, sample_patcher};
use crate::{BOOK, SHUFFLE, find, name};

fn sample() -> &'static Patcher {
    sample_patcher(GameId::Ff1)
}

/// Each has passed the checker, and reads back from its image as it was planned.
fn runs(patcher: &Patcher, text: &str, seeds: u32) -> Vec<Run> {
    let job = patcher.job(rules(&format!("seed = 0; {text}"))).unwrap();
    let checked = |seed: u32| {
        let run = job.run_seed(seed.to_string().parse().unwrap());
        let run = run.unwrap_or_else(|error| panic!("{text}, seed {seed}: {error:#}"));
        let found = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        let planned = &run.plan.world;
        assert_eq!(found.spells, planned.spells, "{text}, seed {seed}");
        assert_eq!((&found.gear_spells, &found.items), (&planned.gear_spells, &planned.items));
        run
    };
    (1..=seeds).map(checked).collect()
}

fn level(id: SpellId) -> u16 {
    id.0 / 8 + 1
}

fn is_white(id: SpellId) -> bool {
    id.0 % 8 < 4
}

fn check_books(patcher: &Patcher, seeds: u32) {
    let books = [BOOK.to_owned(), format!("{BOOK}; enemizer = true; preset = 'hard'")];
    let all: Vec<_> = books.iter().flat_map(|text| runs(patcher, text, seeds)).collect();
    let mut lists = BTreeSet::new();
    for world in all.iter().map(|run| &run.plan.world) {
        let names: BTreeSet<_> = world.spells.ids().map(|id| name(world, id)).collect();
        assert!(names.len() == 64 && names.iter().all(|name| name.len() == 4), "{names:?}");
        lists.insert(names);
        for (id, spell) in world.spells.iter() {
            let stem = &name(world, id).as_bytes()[..2];
            let capitals = stem.iter().filter(|letter| letter.is_ascii_uppercase()).count();
            let reach = match spell.target {
                SpellTarget::Caster => 0,
                SpellTarget::OneFoe | SpellTarget::OneAlly => 1,
                SpellTarget::AllFoes | SpellTarget::AllAllies => 2,
            };
            assert_eq!(capitals, reach, "{}", name(world, id));
            let mends = matches!(spell.effect, SpellEffect::Heal | SpellEffect::Ward);
            let is_elemental = spell.effect == SpellEffect::Damage && spell.element != 0;
            assert!(if is_white(id) { !is_elemental } else { !mends }, "{}", name(world, id));
        }
        assert_eq!(level(find(world, |spell| spell.in_menu == Some(MenuUse::HealOne))), 1);
        let attacks = world.spells.iter().filter(|it| it.1.effect == SpellEffect::Damage);
        let levels: BTreeSet<_> =
            attacks.filter(|it| !is_white(it.0)).map(|it| level(it.0)).collect();
        assert_eq!(levels.len(), 8);
    }
    assert_eq!(lists.len(), all.len());
    let has = |wanted: fn(&Spell) -> bool| {
        all.iter().any(|run| run.plan.world.spells.values().any(wanted))
    };
    assert!(has(|spell| spell.wards.count_ones() == 2));
    assert!(has(|it| (it.target, it.ailments) == (SpellTarget::AllFoes, 0x10) && it.element > 1));
}

#[test]
fn a_book_has_64_spells_whose_names_tell_their_reach() {
    check_books(sample(), 6);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn so_has_a_book_for_the_retail_rom() {
    check_books(retail_ff1(), 50);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_level_is_filled_when_generated_enemies_leave_it_too_few_useful_spells() {
    for seed in [3649, 5409, 6879, 13979] {
        let rules = rules(&format!("seed = {seed}; {BOOK}; enemizer = true"));
        let world = retail_ff1().job(rules).unwrap().run().unwrap().plan.world;
        let names: BTreeSet<_> = world.spells.ids().map(|id| name(&world, id)).collect();
        assert_eq!(names.len(), 64, "seed {seed}");
    }
}

fn check_shuffles(patcher: &Patcher, seeds: u32) {
    let base = patcher.world();
    let casts = |world: &World| {
        let scripts = world.enemy_scripts.values().flat_map(|script| &script.spells);
        let all = scripts.map(|&id| id.into()).chain(world.gear_spells.values().map(|it| it.spell));
        all.map(|id| name(world, id).to_owned()).collect::<Vec<_>>()
    };
    for run in runs(patcher, &format!("{SHUFFLE}; parts = []"), seeds) {
        let (world, mut moved) = (&run.plan.world, 0);
        for (old_id, old) in base.spells.iter() {
            let id = world.spells.ids().find(|&id| name(world, id) == name(base, old_id)).unwrap();
            let new = world.spells[id];
            assert_eq!(is_white(id), is_white(old_id));
            assert_eq!(world.items[new.item].price, base.items[old.item].price);
            assert_eq!(new.learners & !old.learners, 0);
            let Spell { item, learners, promoted_learners, .. } = *old;
            assert_eq!(Spell { item, learners, promoted_learners, ..new }, *old);
            moved += u32::from(level(id) != level(old_id));
        }
        assert!(moved >= 32, "only {moved} spells changed level");
        assert_eq!(casts(world), casts(base));
    }
}

#[test]
fn all_that_belongs_to_a_spell_follows_it_to_its_new_level() {
    check_shuffles(sample(), 10);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn so_it_does_on_the_retail_rom() {
    check_shuffles(retail_ff1(), 100);
}

#[test]
fn a_book_changes_no_enemy_battle_or_chest() {
    let [plain, with_book] = ["", BOOK]
        .map(|book| run(sample(), &format!("seed = 3; enemizer = true; {book}")).plan.world);
    assert_ne!(plain.enemy_scripts, with_book.enemy_scripts);
    assert_eq!(
        (plain.enemies, plain.formations, plain.areas, plain.chests),
        (with_book.enemies, with_book.formations, with_book.areas, with_book.chests)
    );
}

#[test]
fn the_modes_keep_revival_in_the_place_that_they_teach() {
    let revival = |world: &World| find(world, |spell| spell.in_menu == Some(MenuUse::Revive));
    for (mode, book) in [("boss-rush", BOOK), ("boss-rush", SHUFFLE), ("contracts", BOOK)] {
        for run in runs(sample(), &format!("mode = '{mode}'; {book}"), 2) {
            assert_eq!(revival(&run.plan.world), revival(sample().world()));
        }
    }
}

#[test]
fn the_spoilers_show_the_book_and_the_json_rebuilds_it() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("in out.nes --seed 5 --spellbook --spoiler json,txt,html");
    let world = run(sample(), &format!("seed = 5; {BOOK}")).plan.world;
    let heal = find(&world, |spell| spell.in_menu == Some(MenuUse::HealOne));
    let power = world.spells[heal].power;
    let words = format!("restores {power}-{} HP to one ally", 2 * power);
    assert!(folder.text("out.spoiler.txt").contains(&format!("-> Cur1: {words}")));
    let page = folder.text("out.spoiler.html");
    assert!(
        page.contains(&format!("<span>Cur1</span><div>{words}")) && page.contains("Level 8 black")
    );
    folder.ok("apply out.spoiler.json in again.nes");
    assert!(folder.read("again.nes") == folder.read("out.nes"));
}

#[test]
fn both_rules_need_the_fixes_and_the_book_replaces_the_shuffle() {
    let folder = Folder::with_sample(GameId::Ff1);
    for rule in ["--spellbook", "--shuffle spell-levels"] {
        assert!(
            folder.refused(&format!("in out.nes {rule} --fixes=off")).contains("need the fixes")
        );
    }
    let [both, book] = [format!("{BOOK}; {SHUFFLE}"), BOOK.into()]
        .map(|text| run(sample(), &format!("seed = 1; {text}")));
    assert_eq!(both.spoiler.result(), book.spoiler.result());
    assert!(both.plan.notes.iter().any(|note| note.subject == "spell-levels"));
}
