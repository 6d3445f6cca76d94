//! No preset makes the story unwinnable. The bot plays by pad with an honest party.

use machines::ff1::{FinalFantasy, Outcome, ram};
use machines::nes::{Fast, Nes};
use rgpatch::model::{FormationId, Stat};
use rgpatch::rules::GameId;

use crate::party::{self, Means};
use crate::play::{HEAL, give, started};
use crate::support::{run, sample_patcher};

const TRIES: usize = 8;
/// Eight tries cannot tell an even fight from a hopeless one, so a close fight gets this many.
const CLOSE_TRIES: usize = 48;
/// With how many levels, in percent of a retail run's, a player would face a boss.
const PRESETS: [(&str, usize); 4] =
    [("easy", 100), ("normal", 100), ("hard", 115), ("nightmare", 135)];

/// Name, formation, a usual level in the retail game, gear's worth, and spell level.
const BOSSES: [(&str, u8, usize, u32, usize); 17] = [
    ("Garland", 0x7F, 3, 80, 1),
    ("Pirates", 0x7E, 4, 80, 1),
    ("Wizards", 0x1C, 9, 1000, 3),
    ("Astos", 0x7D, 10, 4000, 3),
    ("Vampire", 0x7C, 12, 4000, 4),
    ("Lich", 0x7A, 14, 5000, 5),
    ("Eye", 0x69, 18, 10_000, 6),
    ("Kary", 0x79, 19, 15_000, 6),
    ("Zombie dragons", 0x4B, 20, 30_000, 6),
    ("Kraken", 0x78, 24, 50_000, 7),
    ("Tiamat", 0x77, 27, 50_000, 8),
    ("Phantom", 0x46, 30, 65_000, 8),
    ("Lich 2", 0x73, 30, 65_000, 8),
    ("Kary 2", 0x74, 30, 65_000, 8),
    ("Kraken 2", 0x75, 31, 65_000, 8),
    ("Tiamat 2", 0x76, 31, 65_000, 8),
    ("Chaos", 0x7B, 31, 65_000, 8),
];
/// The TAIL is behind the Zombie dragons.
const FIRST_PROMOTED: usize = 9;

/// Wins out of `tries`, each from another place in the game's table of rolls.
fn wins(map: &Fast, formation: u8, tries: usize) -> usize {
    let won = |attempt: &usize| {
        let mut nes = map.clone();
        nes.poke(ram::BATTLE_RNG, (attempt * 31) as u8);
        nes.force_battle(formation);
        nes.fight().unwrap().outcome == Outcome::Won
    };
    (0..tries).filter(won).count()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_unequipped_new_party_wins_the_starting_fight_on_every_preset() {
    let results = PRESETS.map(|(preset, _)| {
        let seeds = [1, 2, 3].map(|seed| {
            format!("seed = {seed}; parts = ['stats', 'encounters']; preset = '{preset}'")
        });
        (preset, seeds.map(|rules| wins(&started(&rules).1, 0, TRIES)))
    });
    println!("{results:?}");
    assert!(results.iter().flat_map(|(_, wins)| wins).all(|&wins| wins >= 7), "{results:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_plausible_party_beats_each_mandatory_boss_on_every_preset() {
    let growth = party::growth();
    let maps = PRESETS.map(|(preset, _)| started(&format!("seed = 1; preset = '{preset}'")).1);
    let mut too_hard = Vec::new();
    for (index, (name, formation, level, gear_worth, spell_level)) in BOSSES.into_iter().enumerate()
    {
        print!("| {name} |");
        for ((preset, percent), map) in PRESETS.into_iter().zip(&maps) {
            let level = (level * percent).div_ceil(100).min(growth.len());
            let mut nes = map.clone();
            party::field(
                &mut nes,
                &growth[level - 1],
                Means { gear_worth, spell_level, promoted: index >= FIRST_PROMOTED },
            );
            give(&mut nes, HEAL, level as u8);
            let (wins, tries) = match wins(&nes, formation, TRIES) {
                ..6 => (wins(&nes, formation, CLOSE_TRIES), CLOSE_TRIES),
                won => (won, TRIES),
            };
            print!(" {wins}/{tries} at {level} |");
            too_hard.extend((wins * 4 < tries).then_some((name, preset, wins)));
        }
        println!();
    }
    assert!(too_hard.is_empty(), "{too_hard:?}");
}

#[test]
fn the_starting_fight_gains_hp_but_no_damage() {
    let patcher = sample_patcher(GameId::Ff1);
    let (base, world) =
        (patcher.world(), run(patcher, "preset = 'nightmare'; tweaks.attack-count = 2").plan.world);
    let first = base.formations[FormationId(0)].species();
    for (id, enemy) in world.enemies.iter() {
        let was = &base.enemies[id];
        assert!(enemy.stats[Stat::Hp] > was.stats[Stat::Hp]);
        let unchanged =
            (enemy.stats[Stat::Attack], &enemy.attacks) == (was.stats[Stat::Attack], &was.attacks);
        assert_eq!(unchanged, first.contains(&id), "{}", enemy.name);
    }
}
