//! Targets, repeating a round, and the command box.

use machines::ff1::{
    Bot, DEFAULT_PARTY, FinalFantasy, Order, Potion, Turn, ram, screen_text, shows,
};
use machines::nes::{Fast, Nes, Pad};

use crate::battle::{CURE, FAST, FIRE, GARLAND, IMPS, MAGE, RETAIL, equip, meet};
use crate::play::{HEAL, give, patched, screenshot, started};
use crate::support::power_on::under_each_fill;

const HINT: &str = "START";
const ORDERS_BYTES: usize = 28;
const PIRATES: u8 = 0x7E;
const STUN: u8 = 0x10;

fn in_battle(rules: &str, formation: u8, prepare: impl FnOnce(&mut Fast)) -> Fast {
    let (_, mut nes) = started(rules);
    equip(&mut nes);
    prepare(&mut nes);
    meet(&mut nes, formation);
    nes
}

/// Gives the orders and runs to the end of their round. Returns them as the game holds them.
fn play_round(nes: &mut Fast, decide: impl FnMut(&Turn) -> Order) -> Vec<u8> {
    Bot::default().give_orders(nes, decide).unwrap();
    finish_round(nes)
}

fn finish_round(nes: &mut Fast) -> Vec<u8> {
    let orders = nes.peek_bytes(ram::ORDERS, ORDERS_BYTES);
    nes.step_until(20_000, |nes| nes.is_at(0x0C, 0x9455)).unwrap();
    orders
}

/// Presses START at the next menu. Returns the hero who is then asked, or none if the round begins.
fn press_start(nes: &mut Fast) -> Option<usize> {
    nes.wait_for_commands().unwrap();
    nes.wait(2).unwrap();
    nes.hold(Pad::START, 3).unwrap();
    nes.set_pad(Pad::NONE);
    let begun = nes.step_until(100, |nes| nes.is_at(0x0C, 0x9452));
    begun.is_err().then(|| nes.peek(ram::ORDERED_HERO).into())
}

fn one_of_each(turn: &Turn) -> Order {
    match turn.hero {
        0 => turn.mash(),
        1 => Order::Item { slot: 0 },
        2 => Order::Drink { potion: Potion::Heal, target: 0 },
        _ => Order::Cast { spell: CURE, target: 1 },
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn blows_and_spells_at_a_fallen_enemy_find_a_living_one() {
    // The last seat, so that the search must wrap.
    let orders = [Order::Fight { target: 8 }, Order::Cast { spell: FIRE, target: 8 }];
    for (pace, left) in [(RETAIL, 8), (FAST, 5)] {
        for order in orders {
            let mut nes = in_battle(pace, PIRATES, |nes| {
                for slot in 0..4 {
                    nes.edit_hero(slot, |hero| {
                        (hero.hit, hero.spells[0], hero.charges[0]) = (200, FIRE + 1, 9);
                    });
                }
            });
            (0..9).for_each(|slot| nes.set_enemy_hp(slot, 1));
            play_round(&mut nes, |_| order);
            assert_eq!(nes.enemies().len(), left, "{pace}, {order:?}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_round_ends_when_no_enemy_is_left_to_find() {
    const CONFUSED: u8 = 0x80;
    let start = in_battle("pace = 'fast'; fixes = false", GARLAND, |_| ());
    let seat = start.enemies()[0].slot;
    let by_his_own_hand = (0..20).filter(|&roll| {
        let mut nes = start.clone();
        nes.set_enemy_hp(seat, 1);
        nes.poke(ram::enemy(seat) + 6, CONFUSED);
        Bot::default().give_orders(&mut nes, Turn::mash).unwrap();
        nes.poke(ram::BATTLE_RNG, roll);
        let mut in_vain = false;
        let over = |nes: &Fast| {
            in_vain |= nes.is_at(0x0C, 0xA7C4);
            nes.is_at(0x0C, 0x9455)
        };
        nes.step_until(5000, over).unwrap();
        assert_eq!(nes.peek(ram::BATTLE_RESULT), 2);
        in_vain
    });
    assert!(by_his_own_hand.count() > 0);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn start_repeats_every_kind_of_order_and_pays_for_it() {
    for rules in [FAST, "pace = 'fast'; ironman = true; fixes = true"] {
        let mut nes = in_battle(rules, GARLAND, |_| ());
        assert!(!shows(&nes, HINT));
        assert_eq!(press_start(&mut nes), Some(0), "there was no last round");
        let orders = play_round(&mut nes, one_of_each);
        for _ in 0..2 {
            nes.wait_for_commands().unwrap();
            assert!(shows(&nes, HINT), "{}", screen_text(&nes));
            screenshot(&mut nes, "repeat-hint");
            assert_eq!(press_start(&mut nes), None);
            assert_eq!(finish_round(&mut nes), orders);
        }
        assert_eq!((nes.item_count(HEAL), nes.peek(ram::BATTLE_POTIONS)), (6, 6));
        assert_eq!(nes.hero(MAGE).charges[0], 6);

        nes.set_enemy_hp(nes.enemies()[0].slot, 1);
        nes.fight().unwrap();
        nes.wait_for_map().unwrap();
        meet(&mut nes, GARLAND);
        assert_eq!(press_start(&mut nes), Some(0), "a new battle has no last round");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn repeating_stops_at_a_hero_who_cannot_do_the_same_again() {
    let asked = |before: fn(&mut Fast), between: fn(&mut Fast)| {
        let mut nes = in_battle(FAST, GARLAND, before);
        play_round(&mut nes, one_of_each);
        between(&mut nes);
        (press_start(&mut nes), nes)
    };
    fn fell<const SLOT: usize>(nes: &mut Fast) {
        nes.poke(ram::hero(SLOT) + 1, 1);
    }
    assert_eq!(asked(|nes| nes.edit_hero(MAGE, |hero| hero.charges[0] = 1), |_| ()).0, Some(MAGE));
    assert_eq!(asked(|_| (), fell::<0>).0, Some(2), "the potion was for the first hero");
    assert_eq!(asked(|_| (), fell::<1>).0, Some(MAGE), "the spell was for the second");
    assert_eq!(asked(|_| (), fell::<MAGE>).0, None, "the fallen are passed over");
    assert_eq!(asked(|_| (), |nes| nes.poke(ram::hero(2) + 1, STUN)).0, None);
    assert_eq!(asked(|_| (), |nes| nes.poke(ram::ORDERS + 4, 0)).0, Some(1), "it had no order");

    let (hero, mut nes) = asked(|nes| give(nes, HEAL, 1), |_| ());
    assert_eq!(hero, Some(2));
    assert_eq!(press_start(&mut nes), Some(2));
    nes.tap(Pad::A).unwrap();
    nes.tap(Pad::A).unwrap();
    assert_eq!(press_start(&mut nes), None, "the rest can still be repeated");
    finish_round(&mut nes);
    assert_eq!((nes.item_count(HEAL), nes.hero(MAGE).charges[0]), (0, 7));

    // B takes a repeated order back, and its potion.
    let (_, mut nes) = asked(|_| (), fell::<1>);
    assert_eq!(nes.peek(ram::BATTLE_POTIONS), 7);
    nes.tap(Pad::B).unwrap();
    assert_eq!((nes.peek(ram::ORDERED_HERO), nes.peek(ram::BATTLE_POTIONS)), (2, 8));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_mode_that_refuses_potions_and_gear_refuses_their_repeats() {
    for kind in [0x08, 0x10] {
        let mut nes = in_battle("pace = 'fast'; hardcore = true", GARLAND, |_| ());
        play_round(&mut nes, Turn::mash);
        nes.poke_bytes(ram::ORDERS + 4, &[kind, 0x40, 0x81]);
        assert_eq!(press_start(&mut nes), Some(1));
        assert!(shows(&nes, "Nothing"));
        nes.tap(Pad::A).unwrap();
        nes.wait(30).unwrap();
        assert!(!shows(&nes, "Nothing"));
        assert_eq!((nes.peek(ram::ORDERED_HERO), nes.peek(ram::ORDERS + 4)), (1, 0));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn ironman_replays_a_repeated_round_and_can_repeat_it_again() {
    let mut nes = in_battle("pace = 'fast'; ironman = true", IMPS, |_| ());
    let orders = play_round(&mut nes, one_of_each);
    assert_eq!(press_start(&mut nes), None);
    nes.step_until(60, |nes| nes.is_at(0x0C, 0xA169)).unwrap();
    let mut reset = nes.clone();
    reset.power_cycle();
    reset.continue_game().unwrap();
    let [seen, replayed] = [&mut nes, &mut reset].map(|nes| {
        finish_round(nes);
        (nes.party(), nes.enemies(), nes.item_count(HEAL), nes.peek(ram::BATTLE_RNG))
    });
    assert_eq!(replayed, seen);
    assert_eq!(press_start(&mut reset), None);
    assert_eq!(finish_round(&mut reset), orders);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_button_held_to_hurry_a_round_gives_no_order_before_it_can_be_let_go() {
    let mut nes = in_battle(FAST, GARLAND, |_| ());
    Bot::default().give_orders(&mut nes, Turn::mash).unwrap();
    nes.set_pad(Pad::A);
    nes.step_until(2000, |nes| nes.is_at(0x0C, 0x9D0E)).unwrap();
    let mut held = nes.clone();
    nes.hold(Pad::A, 20).unwrap();
    nes.wait(30).unwrap();
    assert_eq!(nes.peek_bytes(ram::CURSOR, 2), [0x60, 0x9E], "the cursor is still on FIGHT");
    held.step_until(120, |nes| nes.is_at(0x0C, 0x9452)).unwrap();
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn run_shows_when_it_is_barred() {
    let barred = |nes: &mut Fast| {
        nes.wait_for_commands().unwrap();
        let lines: Vec<_> = screen_text(nes).lines().map(|line| line[20..24].to_owned()).collect();
        match [lines[20].trim(), lines[21].trim()] {
            ["NO", "RUN"] => true,
            ["RUN", ""] => false,
            _ => panic!("{}", screen_text(nes)),
        }
    };
    assert!(!barred(&mut in_battle(FAST, IMPS, |_| ())));
    assert!(barred(&mut in_battle(FAST, GARLAND, |_| ())));
    assert!(barred(&mut in_battle("pace = 'fast'; preset = 'nightmare'", IMPS, |_| ())));

    let mut rush = Fast::new(&patched("pace = 'fast'; mode = 'boss-rush'").1);
    rush.start_new_game(DEFAULT_PARTY).unwrap();
    rush.wait(200).unwrap();
    rush.tap(Pad::A).unwrap();
    assert!(barred(&mut rush));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn menus_open_and_close_as_in_retail() {
    use Pad as P;
    // Both pages of spells, potions and gear, with an empty entry picked in each.
    let presses = [
        &[P::DOWN, P::A, P::DOWN, P::DOWN, P::DOWN, P::DOWN, P::UP, P::A, P::B, P::B][..],
        &[P::DOWN, P::DOWN, P::A, P::DOWN, P::A, P::B, P::UP, P::A, P::B],
        &[P::A, P::A, P::UP, P::A, P::DOWN, P::A, P::B, P::B],
    ];
    let mut games = [RETAIL, FAST].map(|pace| in_battle(pace, 0x63, |_| ()));
    for pad in presses.concat() {
        let [retail, fast] = games.each_mut().map(|nes| {
            nes.wait(4).unwrap();
            nes.tap(pad).unwrap();
            nes.wait(100).unwrap();
            (screen_text(nes), nes.tiles(), nes.peek_bytes(ram::CURSOR, 2))
        });
        assert!(fast == retail, "{}\n{}", fast.0, retail.0);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn holding_start_wins_a_battle_whatever_ram_holds() {
    let (party, gold) = under_each_fill(&patched(FAST).1, |nes| {
        nes.new_game(DEFAULT_PARTY).unwrap();
        equip(nes);
        nes.edit_hero(0, |hero| hero.exp = 5000);
        nes.poke(ram::BATTLE_RNG, 0);
        meet(nes, GARLAND);
        nes.set_enemy_hp(nes.enemies()[0].slot, 900);
        play_round(nes, one_of_each);
        nes.hold(Pad::START, 4000).unwrap();
        (nes.party(), nes.gold())
    });
    assert!(party[0].level > 5 && party[MAGE].charges[0] < 7 && gold == 650, "{party:?}");
}
