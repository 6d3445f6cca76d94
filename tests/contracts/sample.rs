//! The screens and the save that Contracts shares with Boss Rush, run on the sample ROM with
//! stand-ins for the game's own routines: no game is needed.

use std::sync::Arc;

use machines::nes::{Nes, Pad};
use rgpatch::rules::GameId;

use crate::company::Phase;
use crate::player::{Hub, Player};
use crate::support::stand_in::*;
use crate::support::{patched_bytes, sample_patcher};
use crate::upkeep::RICH;

fn at_the_first_market(language: &str) -> Player {
    let patcher = sample_patcher(GameId::Ff1);
    let rules = format!("seed = 1; language = '{language}'");
    let run = crate::try_run(patcher, &rules, &[("campaign", RICH)]).unwrap();
    let mut player = Player::new(machine(&patched_bytes(patcher, &run)), Arc::new(run));
    (0..4)
        .for_each(|hero| player.nes.poke_bytes(0x6100 + 0x40 * hero, &[hero as u8, 0, 0x8A, 0x8B]));
    pass(&mut player.nes, PARTY_MADE);
    jump_to(&mut player.nes, PLAY_BEGINS);
    player.wait();
    player.pick(0);
    player
}

/// What the battery comes to once it is booted and CONTINUE is picked.
fn continued(player: &Player, battery: &[u8]) -> Player {
    let mut player = player.clone();
    player.nes.set_battery(battery);
    pass(&mut player.nes, BOOT);
    continue_is_picked(&mut player.nes);
    jump_to(&mut player.nes, TITLE);
    player.wait();
    player
}

/// Everything drawn reaches the picture, and no two lines of it touch.
fn look(player: &mut Player) {
    player.nes.wait(5).unwrap();
    assert_eq!(player.nes.tiles().concat(), player.nes.peek_bytes(0x400, 960), "{}", player.text());
    let has_words = |row| !player.line(row).trim().is_empty();
    let touching = (1..28).find(|&row| has_words(row) && has_words(row + 1));
    assert_eq!(touching, None, "{}", player.text());
}

#[test]
fn every_page_of_a_market_is_drawn_with_room_between_its_lines() {
    for language in ["en", "es"] {
        let player = &mut at_the_first_market(language);
        for (entry, entries) in
            [(Hub::SetOut, 3), (Hub::Recruits, 3), (Hub::Equipment, 2), (Hub::Company, 10)]
        {
            player.open(entry);
            for at in 0..entries {
                player.point_at(at);
                look(player);
            }
            player.pick(0);
            look(player);
            player.back();
            player.back();
        }
    }
}

#[test]
fn a_company_hires_buys_sells_and_continues_from_its_save() {
    let player = &mut at_the_first_market("en");
    let (market, offer) = (player.market(), player.offers()[0].clone());
    player.sees("Greenmarch 1 Round 1/6");
    player.hire(1);
    player.buy(0, None);
    let left = 4000 - market.recruit_price - offer.price;
    player.sees(&format!("Coin {left}"));
    assert!(player.sell(1));
    let company = player.company();
    assert_eq!(company.coin, left + offer.price / 2);
    assert_eq!(
        company.members[4].as_ref().unwrap().name.trim(),
        &*market.stock[0].recruits[1].name
    );

    let mut damaged = player.nes.battery();
    damaged[0x41C] ^= 1;
    for battery in [player.nes.battery(), damaged] {
        let resumed = continued(player, &battery);
        assert_eq!((resumed.company(), resumed.company().phase), (company.clone(), Phase::Market));
        resumed.sees(&format!("Coin {}", company.coin));
    }
}

#[test]
fn a_power_cut_in_a_purchase_leaves_it_made_or_not_made() {
    let player = &mut at_the_first_market("en");
    player.point_at(Hub::Potion as usize);
    player.nes.wait(2).unwrap();
    let (idle, before) = (player.clone(), player.company());
    let (mut batteries, mut steps) = (Vec::new(), 0);
    player.nes.set_pad(Pad::A);
    while player.company().revision == before.revision || !player.is_listening() {
        // A stride that no loop of the writer shares.
        for _ in 0..997 {
            player.nes.step().unwrap();
        }
        batteries.push(player.nes.battery());
        steps += 1;
        assert!(steps < 1000);
    }
    let after = player.company();
    let is_made = |battery: &Vec<u8>| {
        let company = continued(&idle, battery).company();
        assert!(company == before || company == after);
        company == after
    };
    let made: Vec<_> = batteries.iter().map(is_made).collect();
    assert!(made.is_sorted() && made.contains(&false) && after.potions == before.potions + 1);
}
