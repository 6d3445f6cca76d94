//! Whole campaigns, read off the screen.

use std::sync::Arc;

use machines::nes::{Fast, Pad};
use rgpatch::model::{EnemyId, Stat};
use rgpatch::spoiler::Spoiler;

use crate::company::Phase;
use crate::player::{Hub, PARTY, Player};
use crate::support;

const RENOWN: [u16; 8] = [14, 18, 16, 20, 18, 22, 20, 24];

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Reads the whole Market off the screen, on a copy of the machine.
fn check_against_the_spoiler(player: &Player) {
    let (mut player, market) = (player.clone(), player.market());
    player.open(Hub::SetOut);
    for (risk, route) in market.routes.iter().enumerate() {
        player.point_at(risk);
        let enemies: Vec<_> =
            route.enemies.iter().map(|foes| format!("{} {}", foes.count, foes.enemy.1)).collect();
        let pay = if market.is_muster() {
            "Boss".to_owned()
        } else {
            format!("Risk {risk} {} coin", route.coin)
        };
        player.sees(&words(&format!("{pay} {} EXP {}", route.exp, enemies.join(" "))));
        if let Some(rule) = &route.rule {
            assert!(player.line(17).to_lowercase().contains(&*rule.clause), "{}", player.text());
            for (amount, unit) in
                [(route.bonus, "more coin"), (rule.toll, "HP"), (rule.penalty, "HP")]
            {
                if amount > 0 {
                    player.sees(&format!("{amount} {unit}"));
                }
            }
        }
        player.press(Pad::A);
        for foes in &route.enemies {
            let hp = player.run.plan.world.enemies[EnemyId(foes.enemy.0)].stats[Stat::Hp];
            player.sees(&format!("{} {} {hp} HP", foes.count, foes.enemy.1));
        }
        player.back();
    }
    player.back();
    while player.company().sold == 0 {
        let stock = player.stock();
        player.open(Hub::Recruits);
        for (row, recruit) in (4..).step_by(2).zip(&stock.recruits) {
            let line = words(&player.line(row));
            assert!(
                line.starts_with(&*recruit.name)
                    && line.ends_with(&format!(" L{} {} coin", market.level, market.recruit_price)),
                "{line}"
            );
            assert!(
                market.level >= player.campaign().promotion_level || line.contains(&*recruit.class),
                "{line}"
            );
        }
        player.back();
        player.open(Hub::Equipment);
        for (row, offer) in (4..).step_by(2).zip(player.offers()) {
            let line = words(&player.line(row));
            let name = line
                .strip_suffix(&format!(" {} coin", offer.price))
                .unwrap_or_else(|| panic!("{line}"));
            assert!(offer.gear.1.starts_with(name), "{line} for {offer:?}");
        }
        player.back();
        let refreshes = player.company().refreshes;
        player.open(Hub::Refresh);
        if player.company().refreshes == refreshes {
            break;
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_campaign_shows_the_spoilers_markets_and_keeps_true_records() {
    let mut player = Player::start("seed = 7; preset = 'easy'", "");
    let (mut obeyed, mut unruled) = (0, 0);
    player.play_until(|player| {
        let company = player.company();
        match company.phase {
            Phase::Market => check_against_the_spoiler(player),
            Phase::Debrief if company.outcome == 0 => match player.route().rule {
                Some(_) => obeyed += u8::from(company.broken_round == 0),
                None => unruled += 1,
            },
            Phase::Closed => {
                let closed = usize::from(company.cleared);
                assert_eq!(company.market + 1, 7 * closed);
                assert_eq!(company.renown, RENOWN[..closed].iter().sum::<u16>());
                assert_eq!(company.records[closed - 1][4..], company.tallies);
                assert!(company.records[closed].iter().all(|byte| *byte == 0));
                player.sees(&format!("pays {} Renown", RENOWN[closed - 1]));
                let [defeats, fallen, ..] = company.tallies[..] else { unreachable!() };
                let obeyed = std::mem::take(&mut obeyed);
                player.sees(&format!("Defeats {defeats} Fallen {fallen} Obeyed {obeyed}"));
                assert_eq!(player.text().contains("is unlocked"), closed % 2 == 0 && closed < 8);
            }
            _ => {}
        }
        false
    });
    assert_eq!((player.company().phase, unruled), (Phase::Retired, 2));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_campaign_stored_by_0_2_1_plays_as_its_spoiler_says() {
    let stored = include_str!("../released/0.2.1/retail-ff1/contracts.json");
    let patcher = support::retail_ff1();
    let run = patcher.rebuild(&Spoiler::from_json(stored).unwrap()).unwrap();
    assert!(!run.spoiler.edited);
    let mut player = Player::new(Fast::new(&support::patched_bytes(patcher, &run)), Arc::new(run));
    player.reach_board(PARTY);
    player.pick(0);
    player.play_until(|player| {
        if player.company().phase == Phase::Market {
            check_against_the_spoiler(player);
        }
        false
    });
    assert_eq!(player.company().phase, Phase::Retired);
}
