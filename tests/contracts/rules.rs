//! Each disclosed rule, obeyed and broken. A pack's short campaign puts it in the first battle.

use machines::ff1::{Bot, FinalFantasy, Order, Outcome, Turn, shows};
use machines::nes::Nes;
use rgpatch::contracts::{Command, Test};

use crate::player::{Hub, Player};
use crate::strategy::passing;
use crate::upkeep::WAIT;

/// A campaign whose routes all have `clause`, and enemies that do little harm.
fn with_clause(clause: &str, more: &str) -> Player {
    let shape = format!(
        "first-level = 16; {more}; regions = [{{ name = 'x', backdrop = 0, clauses = ['{clause}'], bosses = [{{ battle = 'lich' }}] }}]"
    );
    Player::start("seed = 5; parts = []", &shape)
}

/// Fights, checks the report and the purse, and returns the round in which the rule was broken.
fn verdict(mut player: Player, decide: impl FnMut(&Turn) -> Order) -> u8 {
    let (route, before) = (player.route(), player.company().coin);
    assert_eq!(player.fight(decide).outcome, Outcome::Won);
    let company = player.company();
    let clause = &route.rule.as_ref().unwrap().clause;
    let name = clause[..1].to_uppercase() + &clause[1..];
    if company.broken_round == 0 {
        player.sees(&format!("Rule obeyed - {name}"));
        assert_eq!(company.coin, before + route.coin + route.bonus);
    } else {
        player.sees(&format!("Rule broken - {name} in round {}", company.broken_round));
        assert_eq!(company.coin, before + route.coin);
    }
    company.broken_round
}

fn in_battle(clause: &str, risk: usize) -> Player {
    let mut player = with_clause(clause, "");
    player.set_out(risk);
    player
}

/// Plays until the battle's message box says `words`. Returns the HP that each hero lost between
/// the end of that round's last turn and then.
fn watch_for(player: &mut Player, words: &str, mut decide: impl FnMut(&Turn) -> Order) -> [u16; 4] {
    const END_OF_ROUND: u16 = 0xA2BA;
    let (mut bot, nes) = (Bot::default(), &mut player.nes);
    let mut before = nes.party();
    while !shows(nes, words) {
        assert!(bot.outcome().is_none(), "{words:?} never showed");
        let pad = bot.pad(nes, &mut decide);
        nes.set_pad(pad);
        while !nes.step().unwrap() {
            if nes.is_at(0x0C, END_OF_ROUND) {
                before = nes.party();
            }
        }
    }
    std::array::from_fn(|slot| before[slot].hp - nes.hero(slot).hp)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn swift_is_broken_when_its_countdown_runs_out() {
    let player = in_battle("swift", 0);
    let rounds = player.route().rule.unwrap().every;
    assert_eq!(verdict(player.clone(), Turn::best), 0);
    watch_for(&mut player.clone(), &format!("Swift - win, {} left", rounds - 1), |_| WAIT);
    assert_eq!(
        verdict(player, |turn| if turn.round <= rounds.into() { WAIT } else { turn.best() }),
        rounds
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_rule_stays_on_screen_in_every_menu_at_either_pace() {
    for pace in ["fast", "retail"] {
        let shape = "first-level = 9; regions = [{ name = 'x', backdrop = 0, clauses = ['rally'], bosses = [{ battle = 'lich' }] }]";
        let mut player = Player::start(&format!("seed = 5; pace = '{pace}'"), shape);
        player.set_out(1);
        let (mut bot, mut seen) = (Bot::default(), Vec::new());
        while bot.outcome().is_none() {
            let pad = bot.pad(&player.nes, &mut Turn::best);
            player.nes.frame(pad).unwrap();
            seen.push(machines::ff1::decode(&player.nes.tiles()[1]).trim().to_owned());
        }
        seen.dedup();
        let wanted = [2, 1].map(|left| format!("Use MAGIC or DRINK, {left} left"));
        assert!(
            seen.len() > 1 && seen.iter().eq(wanted.iter().cycle().take(seen.len())),
            "{seen:?}"
        );
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn unbroken_and_steady_are_broken_by_a_fall_and_by_deep_wounds() {
    let is_down: fn(&machines::ff1::Hero) -> bool = |hero| !hero.standing();
    for (clause, breaks) in [("unbroken", is_down), ("steady", |hero| 2 * hero.hp < hero.max_hp)] {
        let player = in_battle(clause, 0);
        assert_eq!(verdict(player.clone(), Turn::best), 0, "{clause}");
        let mut seen_in = 0;
        let broken = verdict(player, |turn| {
            if seen_in == 0 && turn.battle.party.iter().any(|fighter| breaks(&fighter.hero)) {
                seen_in = turn.round - 1;
            }
            if seen_in == 0 { WAIT } else { turn.best() }
        });
        assert_eq!(u32::from(broken), seen_in, "{clause}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_valve_hits_its_holder_lightly_or_everyone_hard() {
    let mut player = with_clause("valve", "");
    let rule = player.market().routes[0].rule.clone().unwrap();
    let [Test::Holds(place)] = rule.tests[..] else { panic!("{rule:?}") };
    let holder = usize::from(place - 1);
    let for_each = |amount: &dyn Fn(usize) -> u16| std::array::from_fn::<_, 4, _>(amount);
    assert!(0 < rule.toll && rule.toll < rule.penalty);

    let mut held = player.clone();
    held.set_out(0);
    assert_eq!(verdict(held.clone(), Turn::best), 0);
    assert_eq!(
        watch_for(&mut held, "Valve obeyed", |_| WAIT),
        for_each(&|slot| if slot == holder { rule.toll } else { 0 })
    );

    player.swap(holder, 9);
    player.set_out(0);
    let lost = watch_for(&mut player.clone(), "Valve broken!", |_| WAIT);
    assert_eq!(lost, for_each(&|slot| if slot == holder { 0 } else { rule.penalty }));
    assert_eq!(
        verdict(player, |turn| if turn.round <= rule.every.into() { WAIT } else { turn.best() }),
        rule.every
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_defeat_names_the_rule_that_decided_it() {
    let mut player = with_clause("burst", "clauses.burst = { every = [1, 1], penalty = '400%' }");
    player.set_out(0);
    assert_eq!(player.fight(|_| WAIT).outcome, Outcome::Wiped);
    player.sees("The rule burst struck down the last hero");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_rule_is_not_blamed_for_poison() {
    const POISON_BITES: u16 = 0xA2A6;
    const POISONED: u8 = 4;
    for (penalty, poisoned, is_blamed) in [("0%", 4, false), ("400%", 4, false), ("400%", 3, true)]
    {
        let clause = format!("clauses.burst = {{ every = [1, 1], penalty = '{penalty}' }}");
        let mut player = with_clause("burst", &clause);
        player.set_out(0);
        let mut bot = Bot::default();
        while bot.outcome().is_none() || !player.is_listening() {
            let nes = &mut player.nes;
            let pad = bot.pad(nes, &mut |_: &Turn| WAIT);
            nes.set_pad(pad);
            while !nes.step().unwrap() {
                if nes.is_at(0x0C, POISON_BITES) {
                    for hero in (0..poisoned).map(|slot| 0x6100 + 0x40 * slot) {
                        nes.poke_bytes(hero + 0x01, &[POISONED]);
                        nes.poke_bytes(hero + 0x0A, &[1, 0]); // HP
                    }
                }
            }
        }
        assert_eq!((bot.outcome(), player.company().broken_round), (Some(Outcome::Wiped), 1));
        let report = player.text();
        assert_eq!(report.contains("The rule burst struck"), is_blamed, "{penalty}: {report}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn clauses_on_commands_are_judged_each_round() {
    for (clause, broken_in) in [("repeat", 2), ("alternate", 2), ("preserve", 1)] {
        let player = in_battle(clause, 1);
        let rule = player.route().rule.unwrap();
        let test = rule.tests[0];
        let obey =
            |turn: &Turn| if clause == "repeat" { turn.attack() } else { passing(test, 1, turn) };
        assert_eq!(verdict(player.clone(), obey), 0, "{clause}");
        let disobey = |turn: &Turn| match (test, turn.round) {
            (Test::Unused(Command::Magic), 1) => {
                turn.best_of(|it| it == machines::ff1::Command::Magic).unwrap_or(WAIT)
            }
            (Test::Unused(Command::Drink), 1) => {
                turn.best_of(|it| it == machines::ff1::Command::Drink).unwrap_or(WAIT)
            }
            (_, 1) | (Test::OneChanges(_), 2) => WAIT,
            _ => turn.best(),
        };
        assert_eq!(
            watch_for(&mut player.clone(), "broken!", disobey),
            [rule.penalty; 4],
            "{clause}"
        );
        assert_eq!(verdict(player, disobey), broken_in, "{clause}");
    }
}

/// Whether `test` passed in every judged stretch of a battle, as far as orders can tell.
fn orders_pass(test: Test, every: u8, orders: &[(u32, usize, Order)]) -> Option<bool> {
    let command = |round, hero| {
        orders.iter().find(|it| (it.0, it.1) == (round, hero)).map(|it| it.2.command())
    };
    let mut pairs = orders
        .iter()
        .filter_map(|&(round, hero, now)| Some(command(round - 1, hero)? == now.command()));
    let is =
        |order: Order, wanted: Command| format!("{:?}", order.command()) == format!("{wanted:?}");
    Some(match test {
        Test::Repeat => pairs.all(|same| same),
        Test::AllChange => pairs.all(|same| !same),
        Test::Unused(banned) => !orders.iter().any(|it| is(it.2, banned)),
        Test::Used(wanted) => orders.iter().any(|it| it.0 <= every.into() && is(it.2, wanted)),
        _ => return None,
    })
}

/// Each plan must win without once breaking the rule, in a way that the other plan forbids.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_late_boss_has_two_winning_plans_and_punishes_following_neither() {
    for (boss, clause, level) in [
        ("kraken", "undertow", 21),
        ("tiamat", "tempest", 26),
        ("warmech", "lock-on", 30),
        ("chaos", "paradox", 35),
    ] {
        let shape = format!(
            "rounds = 0; first-level = {level}; regions = [{{ name = 'x', backdrop = 0, clauses = ['swift'], bosses = [{{ battle = '{boss}', clause = '{clause}' }}] }}]"
        );
        let ready = |seed: u32, party| {
            let mut player = Player::start_with(&format!("seed = {seed}"), &shape, party);
            (0..6).for_each(|_| player.open(Hub::Potion));
            player.set_out(0);
            player
        };
        use machines::ff1::Class::*;
        let parties = [
            crate::player::PARTY,
            [Fighter, BlackBelt, BlackBelt, WhiteMage],
            [WhiteMage, BlackMage, BlackMage, BlackMage],
        ];
        let attempts: Vec<_> =
            (1..=3).flat_map(|seed| parties.map(|party| ready(seed, party))).collect();
        let rule = attempts[0].route().rule.unwrap();
        for (plan, other) in [(0, 1), (1, 0)] {
            let wins = |player: &&Player| {
                let mut player = (*player).clone();
                let report = player.fight(|turn| passing(rule.tests[plan], rule.every, turn));
                report.outcome == Outcome::Won
                    && report.rounds > rule.every.into()
                    && player.company().broken_round == 0
                    && orders_pass(rule.tests[other], rule.every, &report.orders) != Some(true)
            };
            let won = attempts.iter().filter(wins).count();
            println!(
                "{boss}, {:?}: {won} of {} won with the rule unbroken",
                rule.tests[plan],
                attempts.len()
            );
            assert!(won > 0, "{boss}, plan {plan}");
        }
        let neither = |turn: &Turn| match (clause, turn.hero) {
            ("undertow", _) => WAIT,
            ("lock-on", 0) => passing(Test::AllChange, 1, turn),
            ("paradox", 0) => turn.attack(),
            ("tempest" | "paradox", _) => turn.battle.party[turn.hero]
                .spells
                .first()
                .map_or(WAIT, |it| Order::Cast { spell: it.number, target: 0 }),
            _ => WAIT,
        };
        let mut player = attempts[0].clone();
        assert!(watch_for(&mut player, "broken!", neither).contains(&rule.penalty), "{boss}");
    }
}
