//! Each giver and chest with each kind of gift.

use machines::ff1::{FinalFantasy, Outcome, ram};
use machines::nes::{Fast, Nes, Pad};

use crate::party::*;
use crate::play::{enter, give, patched, screenshot, squares, started, talk_to, taps};

const BIKKE: u8 = 0x04;
const ASTOS: u8 = 0x07;
const NERRICK: u8 = 0x08;
const FAIRY: u8 = 0x13;
const DWARF_CAVE: u8 = 0x13;

/// A byte of the story's state, and the value at which a giver is content.
type Need = Option<(u16, u8)>;

/// Object, map, what it needs, and whether that is used up.
const GIVERS: [(u8, u8, Need, bool); 13] = [
    (0x01, 0x18, Some((FLAGS + 0x12, 1)), false),
    (BIKKE, 0x01, Some((FLAGS + 0x04, 3)), false),
    (0x06, 0x09, Some((FLAGS + 0x06, 3)), false),
    (ASTOS, 0x0A, Some((ram::ITEMS + 0x02, 1)), false),
    (NERRICK, 0x13, Some((ram::ITEMS + 0x06, 1)), true),
    (0x09, 0x13, Some((ram::ITEMS + 0x07, 1)), true),
    (0x0A, 0x14, Some((ram::ITEMS + 0x03, 1)), true),
    (0x0D, 0x15, Some((FLAGS + 0x0C, 0)), false),
    (0x11, 0x12, None, false),
    (0x12, 0x18, None, false),
    (FAIRY, 0x05, None, false),
    (0x15, 0x04, Some((ram::ITEMS + 0x15, 1)), false),
    (0xBB, 0x07, Some((FLAGS + 0x0B, 3)), false),
];

fn before(outside: &Fast, object: u8, map: u8) -> Fast {
    let mut nes = outside.clone();
    nes.make_party_strong();
    nes.poke(FLAGS + u16::from(object), 1);
    visit(&mut nes, map, object);
    nes
}

fn set_gift(nes: &mut Fast, object: u8, gift: u8) {
    nes.load(0x0E, 0x95D5 + 4 * u16::from(object), &[gift]);
}

fn win(nes: &mut Fast, formation: u8) {
    nes.wait_for_commands().unwrap();
    assert_eq!(nes.peek(ram::FORMATION), formation);
    assert_eq!(nes.fight_with(|turn| turn.attack()).unwrap().outcome, Outcome::Won);
    nes.wait_for_map().unwrap();
}

/// Takes the gift, and sees that it is named, paid for, and given once.
fn receive(
    nes: &mut Fast,
    (object, _, need, is_used_up): (u8, u8, Need, bool),
    gift: u8,
    name: &str,
) {
    need.into_iter().for_each(|(address, value)| nes.poke(address, value));
    let (expected, orbs) = (owned(nes, gift) + worth(nes, gift), lit_orbs(nes));
    let said = talk(nes);
    let case = format!("{object:02X} with {gift:02X}: {said}");
    assert!(said.contains(name), "{case}");
    let payment = need.filter(|_| is_used_up).map(|(address, _)| address);
    let is_paid_with_itself = payment == Some(ram::ITEMS + u16::from(gift));
    assert_eq!(owned(nes, gift) + u32::from(is_paid_with_itself), expected, "{case}");
    assert_eq!(lit_orbs(nes), orbs, "{case}");
    if let Some((address, value)) = need.filter(|(address, _)| *address < FLAGS) {
        assert_eq!(
            nes.peek(address),
            value - u8::from(is_used_up && !is_paid_with_itself),
            "{case}"
        );
    }
    if object == ASTOS {
        win(nes, 0x7D);
    }
    assert_eq!(is_present(nes, object), ![ASTOS, NERRICK].contains(&object), "{case}");

    // Neither a second payment nor the loss of the gift brings another.
    payment.into_iter().for_each(|address| nes.poke(address, 1));
    give(nes, LUTE, 0);
    let state = nes.peek_bytes(0x6000, 0x300);
    assert!(!talk(nes).contains("You received"), "{case}");
    assert_eq!(nes.peek_bytes(0x6000, 0x300), state, "{case}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_giver_hands_over_each_kind_of_gift_once_and_names_it() {
    for pace in PACES {
        let (run, outside) = started(&format!("{KEY_ITEMS}; {pace}"));
        for giver @ (object, map, ..) in GIVERS {
            let there = before(&outside, object, map);
            let planned = run.plan.world.givers[object.into()].item.unwrap().0 as u8;
            receive(&mut there.clone(), giver, planned, &shown_name(&run, planned));
            for gift in GIFTS {
                let mut nes = there.clone();
                set_gift(&mut nes, object, gift);
                receive(&mut nes, giver, gift, &shown_name(&run, gift));
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_giver_waits_for_what_it_asks_and_for_room() {
    for pace in PACES {
        let (_, outside) = started(&format!("{KEY_ITEMS}; {pace}"));
        for giver @ (object, map, need, _) in GIVERS {
            for gift in [SWORD, HELMET] {
                let mut nes = before(&outside, object, map);
                set_gift(&mut nes, object, gift);
                if let Some((address, value)) = need {
                    talk(&mut nes);
                    if object == BIKKE {
                        win(&mut nes, 0x7E);
                    }
                    assert_eq!(owned(&nes, gift), 0, "{object:02X}");
                    nes.poke(address, value);
                }
                fill_the_bags(&mut nes, 1);
                let state = nes.peek_bytes(0x6000, 0x300);
                let said = talk(&mut nes);
                assert!(said.starts_with("No room") || said.contains("hold"), "{said}");
                nes.wait_for_map().unwrap();
                assert_eq!(nes.peek_bytes(0x6000, 0x300), state, "{object:02X}");
                fill_the_bags(&mut nes, 0);
                receive(&mut nes, giver, gift, "You ");
                assert_eq!(is_present(&nes, 0x3F) && is_present(&nes, 0x41), object == BIKKE);
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_giver_is_not_silenced_by_its_old_item() {
    let (_, mut outside) = started(KEY_ITEMS);
    (0x01..=0x10).for_each(|item| give(&mut outside, item, 1));
    [0x6000, 0x6008, 0x6012].into_iter().for_each(|owned| outside.poke(owned, 1));
    for giver @ (object, map, ..) in GIVERS {
        let mut nes = before(&outside, object, map);
        set_gift(&mut nes, object, GOLD);
        receive(&mut nes, giver, GOLD, "You ");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_chest_holds_each_kind_of_gift() {
    for pace in PACES {
        let (run, mut cave) = started(&format!("{KEY_ITEMS}; {pace}"));
        let mut scout = cave.clone();
        enter(&mut scout, DWARF_CAVE, (0, 0));
        let (x, y) = squares(&scout, |[kind, _]| kind & 0x1E == 0x08)[0];
        enter(&mut cave, DWARF_CAVE, (x, y + 1));
        for gift in GIFTS {
            let mut nes = cave.clone();
            nes.load(0, 0xB100, &[gift; 256]);
            let expected = owned(&nes, gift) + worth(&nes, gift);
            let said = talk_to(&mut nes, (x, y));
            assert!(said.contains(&shown_name(&run, gift)), "{gift:02X}: {said}");
            assert!(talk_to(&mut nes, (x, y)).contains("empty"));
            assert_eq!((owned(&nes, gift), lit_orbs(&nes)), (expected, vec![0; 4]), "{gift:02X}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn in_an_open_world_the_king_sarda_and_the_sage_ask_nothing() {
    for rules in [KEY_ITEMS, ""] {
        let (run, outside) = started(&format!("{rules}; modifiers.open-world = true"));
        assert_eq!(owned(&outside, 0x12), 1);
        for (object, map) in [(0x01, 0x18), (0x0D, 0x15), (0x15, 0x04)] {
            let mut nes = before(&outside, object, map);
            match run.plan.world.givers[object.into()].item.filter(|item| item.0 != 0x12) {
                Some(gift) => {
                    let gift = gift.0 as u8;
                    receive(&mut nes, (object, map, None, false), gift, &shown_name(&run, gift));
                }
                None => assert!(!talk(&mut nes).contains("You received"), "{object:02X}"),
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_giver_speaks_with_real_video_timing() {
    let (run, rom) = patched(KEY_ITEMS);
    let outside = on_the_console(rom, &GIVERS.map(|(object, map, ..)| (object, map)));
    for (entrance, (object, _, need, _)) in (0..).zip(GIVERS) {
        let mut nes = outside.clone();
        nes.poke(FLAGS + u16::from(object), 1);
        need.into_iter().for_each(|(address, value)| nes.poke(address, value));
        go_in(&mut nes, entrance);
        let gift = run.plan.world.givers[object.into()].item.unwrap().0 as u8;
        let expected = owned(&nes, gift) + worth(&nes, gift);
        taps(&mut nes, &[Pad::UP, Pad::A]);
        assert_eq!(owned(&nes, gift), expected, "{object:02X}");
        screenshot(&mut nes, &format!("giver-{object:02X}"));
    }
}
