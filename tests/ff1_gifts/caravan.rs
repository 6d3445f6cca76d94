//! The caravan, reached by walking.

use machines::ff1::{FinalFantasy, screen_text, shows};
use machines::nes::{Fast, Nes, Pad};

use crate::party::*;
use crate::play::{screenshot, started, taps};

const FAIRY: u16 = FLAGS + 0x13;
const BOTTLE: u8 = 0x0F;
const PURSE: u32 = 200_000;
/// Buy, the first ware, yes.
const BUY: [Pad; 3] = [Pad::A; 3];

fn approach(nes: &mut Fast) {
    let (x, y) = crate::doors::squares_of(nes, |[kind, _]| kind & 0xC0 == 0x80)[0];
    stand_outdoors(nes, (x, y + 1));
    nes.set_gold(PURSE);
}

pub fn buy(nes: &mut Fast) {
    approach(nes);
    assert!(walk_in(nes));
    taps(nes, &BUY);
}

fn by_the_caravan(rules: &str) -> (rgpatch::Run, Fast) {
    let (run, mut nes) = started(rules);
    approach(&mut nes);
    // The retail game shuts the caravan now.
    nes.poke(FAIRY, 1);
    (run, nes)
}

/// Says whether the caravan is there.
fn walk_in(nes: &mut Fast) -> bool {
    nes.walk(Pad::UP).unwrap();
    nes.wait(200).unwrap();
    shows(nes, "Buy")
}

fn stock(nes: &mut Fast, gift: u8) {
    let list = u16::from_le_bytes([0, 1].map(|byte| nes.rom(0x0E, 0x8300 + 2 * 70 + byte)));
    nes.load(0x0E, list, &[gift]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn it_sells_each_kind_of_gift_once_and_stays_until_it_has() {
    for pace in PACES {
        let (run, outside) = by_the_caravan(&format!("{KEY_ITEMS}; {pace}"));
        let price = run.plan.world.items[BOTTLE.into()].price;
        let planned = run.plan.world.shops[70_u8.into()].stock[0].0 as u8;
        for gift in [planned].into_iter().chain(GIFTS).filter(|&gift| gift != GOLD) {
            let mut nes = outside.clone();
            if gift != planned {
                stock(&mut nes, gift);
            }
            let expected = owned(&nes, gift) + 1;
            assert!(walk_in(&mut nes));
            taps(&mut nes, &BUY[..1]);
            screenshot(&mut nes, &format!("caravan-{gift:02X}"));
            let list = screen_text(&nes);
            assert!(
                list.contains(&shown_name(&run, gift)) && list.contains(&price.to_string()),
                "{list}"
            );
            taps(&mut nes, &[&BUY[1..], &BUY].concat());
            assert_eq!((owned(&nes, gift), nes.gold()), (expected, PURSE - price), "{gift:02X}");
            assert_eq!(nes.item_count(BOTTLE), u8::from(gift == BOTTLE));
            taps(&mut nes, &[Pad::B]);
            nes.wait_for_map().unwrap();
            let (x, y) = position(&nes, WORLD_POSITION);
            stand_outdoors(&mut nes, (x, y + 1));
            assert!(!walk_in(&mut nes));
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn without_room_or_gold_nothing_is_sold() {
    for pace in PACES {
        let (_, mut nes) = by_the_caravan(&format!("{KEY_ITEMS}; {pace}"));
        stock(&mut nes, SWORD);
        assert!(walk_in(&mut nes));
        for (bags, purse, sold) in [(1, PURSE, 0), (0, 9, 0), (0, PURSE, 1)] {
            fill_the_bags(&mut nes, bags);
            nes.set_gold(purse);
            taps(&mut nes, &BUY);
            assert_eq!((owned(&nes, SWORD), nes.gold() < purse), (sold, sold == 1));
        }
    }
}
