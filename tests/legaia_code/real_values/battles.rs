//! An estimate of each boss fight, from the mean of the damage formula in legend-of-legaia-re's
//! `docs/subsystems/battle-formulas.md`. It is no simulation. The party has no magic, Hyper Arts or
//! accessories, and the boss has no special moves, as their power is not on record.

use machines::psx::{Prompt, address};
use rgpatch::model::{EnemyId, Scale, Stat, World};
use rgpatch::rules::Knob;
use rgpatch::{Patcher, Run};

use super::disc::{GAINS, HP_GAINS, RealDisc};
use super::gamedata::{Boss, rows};
use crate::boss_rush::{NEXT, STAGES};
use crate::disc::{BATTLE, Disc, notes};
use crate::support::run;

const PRESETS: [&str; 4] = ["easy", "normal", "hard", "nightmare"];
/// What a blow takes of AGL: a hero's, and by assumption a boss's.
const BLOW_COST: f64 = 30.0;
/// Assumed; one boss has AGL for 26 blows, and the game's own limit is 15.
const MOST_BLOWS: f64 = 8.0;
/// The powers run from 12 to 28.
const BLOW_POWER: f64 = 18.0;
const ART_POWER: f64 = 22.0;
const FLOWER: u8 = 0x78;
const FLOWER_HP: f64 = 800.0;
const KORU: EnemyId = EnemyId(182);

#[derive(Clone, Copy)]
struct Fighter {
    hp: f64,
    agility: f64,
    attack: f64,
    defence: f64,
}

impl Fighter {
    fn blows(self) -> f64 {
        (self.agility / BLOW_COST).floor().clamp(1.0, MOST_BLOWS)
    }

    fn hit(self, target: Self, power: f64, bonus: f64) -> f64 {
        // Each roll adds up to an eighth. An attacker has half its HP, on average.
        let roll = (self.attack * 17.0 / 16.0 * power / 16.0 + self.hp / 512.0) * bonus;
        let guard = target.defence * 17.0 / 16.0;
        // One who cannot beat the guard does a share of their own roll.
        (roll - guard).max(roll * 7.0 / 8.0 * power / 64.0)
    }
}

struct Estimate {
    rounds: f64,
    /// HP that items must give back.
    healing: f64,
}

/// Each hero ends a turn with one art, and heroes heal in place of attacking, by `heal` at most.
/// `None` if a round's blows can fell a rested hero, or healing takes two turns in three.
fn estimate(party: [Fighter; 3], run: &Run, boss: EnemyId, heal: f64) -> Option<Estimate> {
    let stat = |stat| f64::from(run.plan.world.enemies[boss].stats[stat]);
    let rgpatch::model::Attacks::Budget { budget, .. } = run.plan.world.enemies[boss].attacks
    else {
        panic!("every monster has a budget")
    };
    let boss = Fighter {
        hp: stat(Stat::Hp),
        agility: f64::from(budget) * f64::from(run.plan.settings.scale(Knob::AttackCount)),
        attack: stat(Stat::Attack) * 1.25,
        defence: stat(Stat::Defence) + stat(Stat::LowerDefence),
    };
    let dealt = party.map(|it| {
        (it.blows() - 1.0) * it.hit(boss, BLOW_POWER, 1.0) + it.hit(boss, ART_POWER, 1.3)
    });
    let taken = party.map(|hero| boss.blows() * boss.hit(hero, BLOW_POWER, 1.0));
    let pool: f64 = party.iter().map(|hero| hero.hp).sum();
    let mean_taken = taken.iter().sum::<f64>() / 3.0;
    let healers = mean_taken / heal.min(pool / 4.0);
    let is_sudden = party.iter().zip(taken).any(|(hero, taken)| taken >= hero.hp);
    let rounds = boss.hp / (dealt.iter().sum::<f64>() * (1.0 - healers / 3.0));
    let healing = (rounds * mean_taken - pool / 2.0).max(0.0);
    (!is_sudden && healers < 2.0).then_some(Estimate { rounds, healing })
}

struct Stage {
    party: [Fighter; 3],
    /// All that the mode has paid so far.
    gold: f64,
}

/// Plays Boss Rush's scripts, and takes the party that each stage begins with.
fn stages(real: &RealDisc, run: &Run) -> Vec<Stage> {
    let mut field = Disc::of(&real.patcher.image().patched(&run.changes)).field();
    let (mut prompt, mut stages) = (field.new_game(), Vec::new());
    while let Prompt::Battle { .. } = prompt {
        let ram = &field.console.ram;
        let fighter = |hero: u8| {
            let stat = |offset| f64::from(ram.half(address::hero(hero) + offset));
            let worn =
                ram.read(address::hero(hero) + 0x196, 8).iter().filter_map(|id| real.wares.get(id));
            let armour: f64 = worn.clone().map(|it| f64::from(it.udf) + f64::from(it.ldf)).sum();
            Fighter {
                hp: stat(0x11C),
                agility: stat(0x122),
                // A weapon arms only some of the blows.
                attack: stat(0x124) + worn.map(|it| f64::from(it.attack)).sum::<f64>() / 2.0,
                defence: (stat(0x126) + stat(0x128) + armour) / 2.0,
            }
        };
        stages.push(Stage { party: [0, 1, 2].map(fighter), gold: ram.word(address::GOLD).into() });
        prompt = field.end_battle(true, 60);
        if let Prompt::Menu { .. } = prompt {
            prompt = field.choose(NEXT);
        }
    }
    stages
}

fn rush(patcher: &Patcher, preset: &str) -> Run {
    run(patcher, &format!("mode = 'boss-rush'; preset = '{preset}'"))
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_GAMEDATA"]
fn boss_rush_can_be_won_on_what_it_pays() {
    let real = RealDisc::new(true);
    for preset in PRESETS {
        let run = rush(&real.patcher, preset);
        let heal = FLOWER_HP * f64::from(run.plan.settings.scale(Knob::Healing));
        let gold_for_hp = f64::from(run.plan.world.items[FLOWER.into()].price) / heal;
        let (mut spent, mut line, mut is_won) = (0.0, String::new(), true);
        for (stage, (name, _, _, boss, _)) in stages(&real, &run).into_iter().zip(STAGES) {
            let fight = estimate(stage.party, &run, boss.into(), heal);
            let cost = fight.as_ref().map(|fight| fight.healing * gold_for_hp);
            spent += cost.unwrap_or_default();
            // A third of the purse is left for what the estimate does not see.
            is_won &= cost.is_some() && spent <= stage.gold * 2.0 / 3.0;
            line += &fight.map_or(format!("; {name} lost"), |it| {
                format!("; {name} {:.0} rounds, {spent:.0} of {} gold", it.rounds, stage.gold)
            });
        }
        println!("{preset}: {}{line}", if is_won { "won" } else { "not won" });
        assert!(is_won || run.plan.settings.hard, "{preset}");
        assert_eq!(notes(&run).contains("cannot beat stronger bosses"), !is_won, "{preset}");
    }

    let run = rush(&real.patcher, "normal");
    let koru = estimate(stages(&real, &run)[6].party, &run, KORU, FLOWER_HP).unwrap();
    let timer = |disc: Disc| disc.console(&[BATTLE]).ram.word(0x801E_B540);
    let patched = Disc::of(&real.patcher.image().patched(&run.changes));
    assert!(koru.rounds <= 4.0 || timer(patched) != timer(Disc::of(real.patcher.image())));
}

/// The party at any level, in the gear of the last stage at or below `met_at`.
fn story_party(stages: &[Stage], met_at: u8, level: u8) -> [Fighter; 3] {
    let index = STAGES.iter().rposition(|stage| stage.4 <= met_at).unwrap();
    let gain = |each: u16| f64::from(each) * f64::from(level - STAGES[index].4);
    [0, 1, 2].map(|hero| {
        let old = stages[index].party[hero];
        Fighter {
            hp: old.hp + gain(HP_GAINS[hero]),
            agility: old.agility + gain(GAINS[1]),
            attack: old.attack + gain(GAINS[2]),
            defence: old.defence + gain(GAINS[3] + GAINS[4]) / 2.0,
        }
    })
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_GAMEDATA"]
fn each_story_boss_can_be_beaten() {
    let real = RealDisc::new(true);
    let stages = stages(&real, &rush(&real.patcher, "normal"));
    let runs = PRESETS.map(|preset| run(&real.patcher, &format!("preset = '{preset}'")));
    let (base, mut judged): (&World, _) = (real.patcher.world(), 0);
    println!("the least level that wins on {PRESETS:?}, from the walkthrough's on");
    for Boss { name, recommended_level } in rows("bosses", "boss") {
        let is_last = name == "Cort (Juggernaut)";
        let level = recommended_level.map(|text| text.rsplit('-').next().unwrap().parse().unwrap());
        let level = level.or(is_last.then_some(40));
        // Lapis is optional, and is meant to be out of reach of such a party.
        let found = real.enemies.get(&name).zip(level).filter(|_| name != "Lapis");
        let Some((&boss, met_at)) = found else { continue };
        let least = runs.each_ref().map(|run| {
            // The story sells a full heal, which no preset weakens.
            let wins = |&level: &u8| {
                estimate(story_party(&stages, met_at, level), run, boss, f64::MAX).is_some()
            };
            (met_at..=99).find(wins)
        });
        println!("{name:20} {met_at}: {least:?}");
        // docs/legaia.md warns of the one exception: the last boss on the hardest preset.
        let must_win = PRESETS.len() - usize::from(is_last);
        assert!(least[..must_win].iter().all(Option::is_some), "{name}");
        judged += 1;
    }
    assert!(judged >= 20, "{judged}");

    // Only magic meets Koru's four rounds, so no preset may ask more than retail does.
    for run in runs.iter().filter(|run| run.plan.settings.scale(Knob::EnemyStats) >= Scale::ONE) {
        let [old, new] = [base, &run.plan.world].map(|world| world.enemies[KORU].stats);
        assert!([Stat::Hp, Stat::Defence, Stat::LowerDefence].iter().all(|&it| old[it] == new[it]));
    }
}
