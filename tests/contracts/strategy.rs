//! How a careful player obeys rules.

use machines::ff1::{Command, Order, Potion, Turn};
use rgpatch::contracts::{self, Rule, Test};

fn command(command: contracts::Command) -> Command {
    match command {
        contracts::Command::Fight => Command::Fight,
        contracts::Command::Magic => Command::Magic,
        contracts::Command::Drink => Command::Drink,
        contracts::Command::Item => Command::Item,
    }
}

/// The best order that passes `test`. Using a piece of gear that does nothing is how a hero waits.
pub fn passing(test: Test, every: u8, turn: &Turn) -> Order {
    let wait = Order::Item { slot: 4 };
    let last = turn.previous().map(Order::command);
    let other = || turn.best_of(|it| Some(it) != last).unwrap_or(wait);
    match test {
        Test::Repeat if last.is_some() => {
            turn.best_of(|it| Some(it) == last).unwrap_or_else(|| turn.best())
        }
        Test::AllChange => other(),
        Test::OneChanges(place) if usize::from(place) == turn.hero + 1 => other(),
        Test::Unused(banned) => turn.best_of(|it| it != command(banned)).unwrap_or(wait),
        Test::Used(wanted) => {
            let period = (turn.round - 1) / u32::from(every);
            let is_done = |&(round, _, order): &(u32, usize, Order)| {
                (round - 1) / u32::from(every) == period && order.command() == command(wanted)
            };
            let is_last = turn.battle.party[turn.hero + 1..].iter().all(|it| !it.hero.standing());
            let drink = Order::Drink { potion: Potion::Heal, target: turn.hero as u8 };
            if is_last && !turn.orders.iter().any(is_done) {
                turn.best_of(|it| it == command(wanted)).unwrap_or(drink)
            } else {
                turn.best()
            }
        }
        _ => turn.best(),
    }
}

/// Obeys where that is cheap or breaking hurts, and otherwise just fights well.
pub fn careful(rule: Option<&Rule>, turn: &Turn) -> Order {
    let in_danger =
        turn.battle.party.iter().any(|it| it.hero.standing() && it.hero.hp * 3 < it.hero.max_hp);
    match rule.and_then(|rule| Some((*rule.tests.last()?, rule))) {
        Some((test, rule)) if !in_danger && rule.tests.len() == 1 => {
            passing(test, rule.every, turn)
        }
        Some((test @ Test::Used(_), rule)) => passing(test, rule.every, turn),
        _ => turn.best(),
    }
}
