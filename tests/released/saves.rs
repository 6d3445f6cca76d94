//! Battery saves continue in the games that their spoilers rebuild.

use machines::ff1::{FinalFantasy, Outcome, ram, shows};
use machines::nes::{BATTERY_START, Fast, Nes};

use crate::{fixture, with_retail_ff1};

/// Where the live state, the save and the save's backup start.
const COPIES: [u16; 3] = [0x6000, 0x6400, 0x7000];
/// The pages of each copy that a new game fills from bank 00, and their sources.
const NEW_GAME_PAGES: [(u16, u16); 2] = [(0x000, 0xB000), (0x200, 0xAF00)];

/// A fixture lists only the bytes that play has changed, as an address and hex digits a line, so
/// that it holds none of the game's data. The rest of the battery comes from the ROM.
fn continued(spoiler: &str, save: &str) -> Fast {
    let folder = with_retail_ff1();
    folder.add_fixture(&format!("retail-ff1/{spoiler}.json"), "old.json");
    folder.ok("apply old.json in out.nes");
    let (retail, mut nes) = (Fast::new(&folder.read("in")), Fast::new(&folder.read("out.nes")));
    nes.poke_bytes(BATTERY_START, &[0; 0x2000]);
    for (copy, (page, source)) in COPIES.into_iter().flat_map(|c| NEW_GAME_PAGES.map(|p| (c, p))) {
        (0..0x100).for_each(|at| nes.poke(copy + page + at, retail.rom(0, source + at)));
    }
    for line in std::fs::read_to_string(fixture(&format!("saves/{save}.txt"))).unwrap().lines() {
        let (address, bytes) = line.split_once(' ').unwrap();
        let bytes = data_encoding::HEXUPPER.decode(bytes.as_bytes()).unwrap();
        nes.poke_bytes(u16::from_str_radix(address, 16).unwrap(), &bytes);
    }
    nes.continue_game().unwrap();
    nes
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_ironman_save_continues_in_its_town() {
    let mut nes = continued("ironman", "ironman");
    nes.wait_for_map().unwrap();
    assert_eq!((nes.gold(), nes.peek(ram::MAP_FLAGS) & 1, nes.peek(ram::MAP)), (430, 1, 0));
    assert_eq!(nes.party().map(|hero| (hero.hp, hero.exp)), [(35, 7), (30, 7), (33, 7), (30, 7)]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_ironman_save_continues_in_the_middle_of_its_battle() {
    let mut nes = continued("ironman", "ironman-in-battle");
    nes.wait_for_commands().unwrap();
    let enemies: Vec<_> = nes.enemies().iter().map(|enemy| (enemy.slot, enemy.hp)).collect();
    assert_eq!(enemies, [(3, 1), (4, 8)]);
    assert_eq!(nes.fight().unwrap().outcome, Outcome::Won);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_boss_rush_save_continues_at_its_stage_with_its_time() {
    let mut nes = continued("boss-rush", "boss-rush");
    nes.wait_until("the intermission", 3000, |nes| shows(nes, "Next battle")).unwrap();
    nes.wait(40).unwrap();
    assert!(shows(&nes, "Battle 3 of 14") && shows(&nes, "1m 30s"));
    assert_eq!((nes.gold(), nes.party().map(|hero| hero.hp)), (1510, [112, 109, 100, 78]));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_contracts_save_continues_at_its_market_with_its_recruit() {
    const MARKET: u16 = 0x6008;
    const FIFTH_MEMBERS_NAME: u16 = 0x6200 + 4 * 23 + 1;
    let mut nes = continued("contracts", "contracts");
    nes.wait_until("the Market", 3000, |nes| shows(nes, "Recruits")).unwrap();
    assert_eq!((nes.peek(MARKET), nes.peek_word(ram::GOLD)), (1, 102));
    assert_eq!(machines::ff1::decode(&nes.peek_bytes(FIFTH_MEMBERS_NAME, 3)), "Dov");
}
