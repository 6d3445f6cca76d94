//! Buying ten.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, screen_text, shows};
use machines::nes::{Fast, Nes, Pad};

use crate::places::FAST;
use crate::play::{HEAL, give, open_shop, patched, screenshot, started, taps};

const ITEM_SHOP: u16 = 61;
const CARAVAN: u16 = 70;
const BOTTLE: u8 = 0x0F;
const BUY_TEN: [Pad; 3] = [Pad::DOWN, Pad::A, Pad::A];

/// Makes `item` the first thing that `shop` sells, in this machine's copy of the ROM.
pub fn stock(nes: &mut Fast, shop: u16, item: u8) {
    let list = [0, 1].map(|byte| nes.rom(0x0E, 0x8300 + 2 * shop + byte));
    nes.load(0x0E, u16::from_le_bytes(list), &[item]);
}

fn set_price(nes: &mut Fast, item: u8, price: u16) {
    nes.load(0x0D, 0xBC00 + 2 * u16::from(item), &price.to_le_bytes());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn buy_ten_quotes_and_sells_as_many_as_fit_and_can_be_paid_for() {
    let (_, outside) = started(FAST);
    for (price, gold, held, sold) in [
        (60, 1000, 0, 10),
        (60, 600, 0, 10),
        (60, 599, 0, 9),
        (60, 119, 0, 1),
        (60, 59, 0, 0),
        (60, 1000, 89, 10),
        (60, 1000, 90, 9),
        (60, 1000, 98, 1),
        (60, 1000, 99, 0),
        (60, 65_600, 0, 10),
        (65_535, 999_999, 0, 10),
        (30_000, 200_000, 0, 6),
        (0, 0, 0, 10),
    ] {
        let mut nes = outside.clone();
        stock(&mut nes, ITEM_SHOP, HEAL);
        set_price(&mut nes, HEAL, price);
        nes.set_gold(gold);
        give(&mut nes, HEAL, held);
        open_shop(&mut nes, ITEM_SHOP);
        taps(&mut nes, &BUY_TEN);
        let (total, screen) = (u32::from(price) * u32::from(sold), screen_text(&nes));
        let quoted = |text: String| screen.lines().any(|line| line[2..9].trim() == text);
        assert!(sold == 0 || quoted(total.to_string()), "{screen}");
        assert_eq!(quoted(format!("for {sold}")), sold > 1, "{screen}");
        taps(&mut nes, &[Pad::A]);
        assert_eq!((nes.item_count(HEAL), nes.gold()), (held + sold, gold - total), "{screen}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_refused_ten_costs_nothing_and_buy_still_sells_one() {
    let (_, mut nes) = started(FAST);
    nes.set_gold(1000);
    open_shop(&mut nes, ITEM_SHOP);
    taps(&mut nes, &BUY_TEN);
    taps(&mut nes, &[Pad::DOWN, Pad::A]);
    assert_eq!((nes.item_count(HEAL), nes.gold()), (0, 1000));
    taps(&mut nes, &[Pad::A, Pad::A, Pad::A]);
    assert_eq!((nes.item_count(HEAL), nes.gold()), (1, 940));
    taps(&mut nes, &[Pad::UP, Pad::A]);
    nes.wait_for_map().unwrap();
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_key_item_is_sold_singly() {
    let (_, mut nes) = started(FAST);
    nes.set_gold(999_999);
    let mut in_town = nes.clone();
    open_shop(&mut nes, CARAVAN);
    assert!(shows(&nes, "Exit") && !shows(&nes, "Buy 10"), "{}", screen_text(&nes));
    taps(&mut nes, &[Pad::A, Pad::A, Pad::A]);
    assert_eq!((nes.item_count(BOTTLE), nes.gold()), (1, 949_999));

    stock(&mut in_town, ITEM_SHOP, BOTTLE);
    open_shop(&mut in_town, ITEM_SHOP);
    taps(&mut in_town, &[&BUY_TEN[..], &[Pad::A]].concat());
    assert_eq!((in_town.item_count(BOTTLE), in_town.gold()), (1, 949_999));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_shop_of_boss_rush_explains_its_potions_and_sells_ten() {
    let mut nes = Fast::new(&patched(&format!("{FAST}; mode = 'boss-rush'")).1);
    nes.start_new_game(DEFAULT_PARTY).unwrap();
    taps(&mut nes, &[Pad::NONE, Pad::A]);
    nes.fight().unwrap();
    nes.wait_until("the intermission", 3000, |nes| shows(nes, "Buy supplies")).unwrap();
    nes.set_gold(1000);
    give(&mut nes, HEAL, 0);
    taps(&mut nes, &[Pad::NONE, Pad::DOWN, Pad::DOWN, Pad::A]);
    screenshot(&mut nes, "boss-rush-shop");
    assert!(shows(&nes, "Restores 30 HP") && shows(&nes, "buys ten"), "{}", screen_text(&nes));
    taps(&mut nes, &[Pad::DOWN]);
    assert!(shows(&nes, "Cures poison ") && !shows(&nes, "HP"), "{}", screen_text(&nes));
    taps(&mut nes, &[Pad::UP]);
    for (pad, held) in [(Pad::SELECT, 10), (Pad::A, 11), (Pad::SELECT, 16), (Pad::SELECT, 16)] {
        taps(&mut nes, &[pad]);
        assert_eq!((nes.item_count(HEAL), nes.gold()), (held, 1000 - 60 * u32::from(held)));
    }
    taps(&mut nes, &[Pad::UP, Pad::SELECT, Pad::A]);
    assert!(shows(&nes, "Buy supplies") && nes.gold() == 40, "{}", screen_text(&nes));
}
