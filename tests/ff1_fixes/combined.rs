//! Fixes beside the other rules, and on ROMs that are not the retail one.

use machines::ff1::{Battle, DEFAULT_PARTY, FinalFantasy, Fixes, Order, ram};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Patcher;
use rgpatch::rules::GameId;

use crate::play::patched;
use crate::staging::{
    FIRE_ELEMENT, NINE_PIRATES, PACES, ROUND_BEGINS, Stage, Stat, TMPR, XFER, alone, sturdy_party,
};
use crate::support::{self, Folder, path_from};

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn they_link_with_every_mode_and_modifier_at_both_paces() {
    let modifiers = "day-night = true, boss-awakens = 2, no-revive = true, no-minimap = true, \
        one-chapter = true, random-heroes = true";
    let modes = [
        format!("enemizer = true; hardcore = true; modifiers = {{ {modifiers} }}"),
        "mode = 'boss-rush'; hardcore = true".to_owned(),
        "mode = 'contracts'; ironman = true".to_owned(),
    ];
    for (mode, pace) in modes.iter().flat_map(|mode| PACES.map(|pace| (mode, pace))) {
        let rules =
            format!("seed = 1; preset = 'nightmare'; fixes = true; pace = '{pace}'; {mode}");
        let mut nes = Fast::new(&patched(&rules).1);
        assert!(Fixes::read(&nes).enemy_resists, "{rules}");
        nes.start_new_game(DEFAULT_PARTY).unwrap();
        nes.wait(300).unwrap();
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn under_ironman_a_reset_keeps_what_the_mended_spells_did() {
    for pace in PACES {
        let mut nes = sturdy_party(&format!("ironman = true; fixes = true; pace = '{pace}'"));
        nes.edit(NINE_PIRATES, &[(Stat::Resists, FIRE_ELEMENT), (Stat::MagicDefence, 0)]);
        nes.edit_hero(0, |hero| hero.damage = 10);
        nes.teach(0, XFER).teach(0, TMPR).meet(NINE_PIRATES).cast(TMPR).cast(XFER);
        nes.round(Order::Cast { spell: XFER, target: 8 }).order(alone(Order::Fight { target: 4 }));
        let state = |nes: &Fast| {
            let damage = Battle::read(nes).party[0].hero.damage;
            (nes.enemies(), nes.party(), damage, nes.peek(ram::BATTLE_RNG))
        };
        let expected = state(nes.clone().finish());
        let stripped = expected.0.iter().filter(|enemy| enemy.resists == 0).map(|enemy| enemy.slot);
        assert_eq!((stripped.collect::<Vec<_>>(), expected.2), (vec![0, 8], 24));

        nes.power_cycle();
        nes.to_title().unwrap();
        nes.fastest_messages().unwrap();
        nes.hold(Pad::A, 4).unwrap();
        nes.set_pad(Pad::NONE);
        nes.step_until(600, |nes| nes.is_at(ram::BATTLE_BANK, ROUND_BEGINS)).unwrap();
        assert_eq!(state(nes.finish()), expected, "{pace}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_hack_with_its_own_code_there_is_refused_with_the_cure() {
    const LOCK_FIX: usize = 0x3_3A4E;
    const CASTERS_STATS: usize = 0x3_36B0;
    for changed in [LOCK_FIX, CASTERS_STATS] {
        let mut rom = std::fs::read(path_from("RGPATCH_FF1_ROM")).unwrap();
        let header = rom.len() % 0x4000;
        rom[header + changed] ^= 0xFF;
        let folder = Folder::new();
        folder.write("hack.nes", rom);
        let patcher = Patcher::open(folder.path("hack.nes")).unwrap();
        let refusal = patcher.job(support::rules("fixes = true")).and_then(|job| job.run());
        let refusal = format!("{:#}", refusal.map(drop).unwrap_err());
        assert!(refusal.contains("--fixes=off"), "{refusal}");
        support::run(&patcher, "seed = 1; fixes = false");
    }
}

#[test]
fn the_sample_takes_them() {
    let patcher = support::sample_patcher(GameId::Ff1);
    let fixes = |rules| {
        let rom = support::patched_bytes(patcher, &support::run(patcher, rules));
        let Fixes { damage_spells, evade_spells, enemy_resists, sleep } =
            Fixes::read(&Fast::new(&rom));
        [damage_spells, evade_spells, enemy_resists, sleep]
    };
    assert_eq!([fixes("fixes = false"), fixes("fixes = true")], [[false; 4], [true; 4]]);
}
