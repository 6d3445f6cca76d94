//! Carrying a battery file into a new run.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, Hero};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::rules::GameId;

use crate::party::{self, Means};
use crate::play::*;
use crate::support::{Folder, path_from};

const CYCLE: u16 = 0x60A0;
const LUTE: u8 = 1;
const LEVEL: usize = 26;

/// A retail game late in the story, and the battery file that it wrote.
fn veterans() -> ([Hero; 4], Vec<u8>) {
    let (_, mut nes) = started("");
    party::field(
        &mut nes,
        &party::growth()[LEVEL - 1],
        Means { gear_worth: 60_000, spell_level: 7, promoted: true },
    );
    (0..4).for_each(|slot| {
        nes.edit_hero(slot, |hero| (hero.exp, hero.name[0]) = (150_000, 0x8B + slot as u8))
    });
    visit_the_equipment_screens(&mut nes);
    let party = nes.party();
    nes.edit_hero(3, |hero| (hero.ailments, hero.hp, hero.charges) = (1, 0, [0; 8]));
    nes.set_gold(123_456);
    give(&mut nes, HEAL, 42);
    give(&mut nes, 0x12, 1);
    (party, save_in_a_tent(&mut nes))
}

/// Patches through the binary and starts a new game on a blank battery.
fn carried(battery: &[u8], options: &str) -> Fast {
    let folder = Folder::new();
    std::fs::copy(path_from("RGPATCH_FF1_ROM"), folder.path("in.nes")).unwrap();
    folder.write("old.sav", battery);
    folder.ok(&format!("--new-game-plus old.sav {options} in.nes out.nes"));
    assert_eq!(folder.read("old.sav"), battery);
    let mut nes = Fast::new(&folder.read("out.nes"));
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes
}

fn hp_of(map: &Fast, formation: u8) -> u32 {
    let mut nes = map.clone();
    nes.force_battle(formation);
    nes.wait_for_commands().unwrap();
    nes.enemies()[0].hp.into()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_save_carries_into_cycle_one_and_from_there_into_cycle_two() {
    let (party, mut battery) = veterans();
    for cycle in 1..=2 {
        let mut nes = carried(&battery, "--seed 3 --parts gear");
        assert_eq!(nes.party(), party);
        assert_eq!((nes.gold(), nes.item_count(HEAL), nes.peek(CYCLE)), (123_456, 42, cycle));
        assert!((LUTE..TENT).all(|item| nes.item_count(item) == 0));
        let scaled = |hp: u32, per_level: u32| {
            (hp * (1000 + 250 * u32::from(cycle) + per_level * (LEVEL as u32 - 1)) + 500) / 1000
        };
        assert_eq!([hp_of(&nes, 0), hp_of(&nes, 0x7F)], [scaled(8, 12), scaled(106, 20)]);
        battery = save_in_a_tent(&mut nes);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn only_what_is_kept_carries() {
    let (party, battery) = veterans();
    let mut fresh = Fast::new(&patched("").1);
    fresh.new_game(party::CLASSES).unwrap();
    let default_party = started("").1.party();
    for keep in ["levels", "equipment", "magic", "items", "gold"] {
        let mut nes = carried(&battery, &format!("--keep {keep}"));
        assert_eq!(nes.gold(), if keep == "gold" { 123_456 } else { 400 }, "{keep}");
        assert_eq!(nes.item_count(HEAL), if keep == "items" { 42 } else { 0 }, "{keep}");
        assert_eq!(hp_of(&nes, 0x7F), if keep == "levels" { 186 } else { 133 }, "{keep}");
        if matches!(keep, "items" | "gold") {
            assert_eq!(nes.party(), default_party, "{keep}");
            continue;
        }
        let start = nes.party();
        for ((hero, old), new) in start.iter().zip(&party).zip(fresh.party()) {
            let from = |thing: &str| if keep == thing { old } else { &new };
            let growth = |hero: &Hero| {
                (hero.class, hero.level, hero.exp, hero.hp, hero.max_hp, hero.stats, hero.charges)
            };
            let gear = |hero: &Hero| {
                [hero.weapons, hero.armour].map(|list| list.map(|number| number & 0x7F))
            };
            assert_eq!((hero.name, growth(hero)), (old.name, growth(from("levels"))), "{keep}");
            assert_eq!(
                (gear(hero), hero.spells),
                (gear(from("equipment")), from("magic").spells),
                "{keep}"
            );
        }
        if keep == "equipment" {
            assert_eq!(start[0].weapons[0] & 0x80 == 0, start[0].damage == fresh.hero(0).damage);
        } else {
            assert_eq!(start[0].damage, start[0].stats[0] / 2, "{keep}");
        }
        visit_the_equipment_screens(&mut nes);
        let stats = |party: [Hero; 4]| {
            party.map(|hero| (hero.damage, hero.hit, hero.absorb, hero.evade, hero.resists))
        };
        assert_eq!(stats(nes.party()), stats(start), "{keep}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn bahamut_promotes_once() {
    const TAIL: u8 = 0x0D;
    const BAHAMUT: u8 = 0x0E;
    const MAP_OBJECTS: u16 = 0x6F00;
    let (party, battery) = veterans();
    for keep in ["levels", "magic"] {
        let mut nes = carried(&battery, &format!("--keep {keep}"));
        give(&mut nes, TAIL, 1);
        enter(&mut nes, 39, (0, 0));
        let bahamut =
            (MAP_OBJECTS..).step_by(16).find(|&object| nes.peek(object) == BAHAMUT).unwrap();
        let square = (nes.peek(bahamut + 2), nes.peek(bahamut + 3));
        face(&mut nes, square);
        taps(&mut nes, &[Pad::A, Pad::A, Pad::A]);
        assert_eq!(nes.item_count(TAIL), 0, "{keep}");
        assert_eq!(
            nes.party().map(|hero| hero.class),
            party.each_ref().map(|hero| hero.class),
            "{keep}"
        );
    }
}

/// A battery file written out by hand, to the layout that every release must keep reading.
fn battery_file(edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut file = vec![0; 8 << 10];
    let save = &mut file[0x400..0x800];
    save[0x1C..0x1F].copy_from_slice(&[0x39, 0x30, 0]);
    (save[0xA0], save[0xFE], save[0xFF]) = (3, 0x55, 0xAA);
    for (hero, class) in save[0x100..0x200].chunks_mut(0x40).zip([6, 7, 10, 11]) {
        hero[..6].copy_from_slice(&[class, 0, 0x8A, 0xA5, 0xA8, 0xFF]);
        (hero[0x0C], hero[0x18], hero[0x26]) = (200, 0x82, 19);
    }
    edit(save);
    let bytes = (0..0x400).map(|index| save[index % 4 * 0x100 + index / 4]);
    save[0xFD] = !bytes.fold(0_u16, |sum, byte| sum % 256 + sum / 256 + u16::from(byte)) as u8;
    file
}

#[test]
fn a_battery_file_is_listed_and_carried_whatever_its_padding() {
    let folder = Folder::with_sample(GameId::Ff1);
    let mut file = battery_file(|_| {});
    let mut images = Vec::new();
    for len in [8 << 10, 32 << 10] {
        file.resize(len, 0xFF);
        folder.write("game.sav", &file);
        assert!(folder.ok("inspect game.sav").contains("Abe (Knight 20), Abe (Ninja 20), Abe (White Wizard 20), Abe (Black Wizard 20); 12345 gold"));
        folder.ok("--new-game-plus game.sav in out.nes");
        images.push(folder.read("out.nes"));
    }
    assert!(images[0] == images[1]);
    let message = folder.refused("--new-game-plus game.sav --modifier random-heroes in other.nes");
    assert!(message.contains("--keep items,gold"), "{message}");
}

#[test]
fn a_damaged_save_is_refused() {
    let folder = Folder::with_sample(GameId::Ff1);
    let mut flipped = battery_file(|_| {});
    flipped[0x500] ^= 1;
    for (file, cause) in [
        (vec![0; 8 << 10], "blank"),
        (flipped, "checksum"),
        (battery_file(|save| save[0x140] = 12), "hero 2"),
        (battery_file(|save| save[0x118] = 0x80), "hero 1"),
        (battery_file(|save| save[0x1DF] = 41), "hero 4"),
        (battery_file(|save| save[0x380] = 9), "hero 3"),
        (battery_file(|save| save[0x39] = 100), "items"),
    ] {
        folder.write("game.sav", file);
        let message = folder.refused("--new-game-plus game.sav in out.nes");
        assert!(message.contains(cause), "{message}");
    }
}

const EVERYTHING: &str = "--seed 1 --preset nightmare --enemizer --hardcore --modifier no-revive \
    --modifier no-minimap --modifier one-chapter --modifier short-days --modifier boss-awakens=2";

#[test]
fn every_hook_fits_at_once_in_each_mode() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("game.sav", battery_file(|_| {}));
    for mode in ["story", "boss-rush"] {
        folder.ok(&format!("{EVERYTHING} --mode {mode} --new-game-plus game.sav in out.nes"));
        folder.ok("verify in out.nes");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn with_every_hook_on_ironmans_autosave_carries_the_cycle_on() {
    let (party, battery) = veterans();
    let mut nes = carried(&battery, EVERYTHING);
    assert_eq!(nes.party(), party);
    pace(&mut nes, 40);
    rout(&mut nes, 0);
    nes.wait_for_map().unwrap();
    let next = carried(&nes.battery(), "");
    assert_eq!((next.peek(CYCLE), next.gold()), (2, nes.gold()));
    assert!(next.gold() > 123_456);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_heroes_arrive_whatever_ram_holds() {
    let (party, battery) = veterans();
    let rom = carried(&battery, "").prg().to_vec();
    let arrived = crate::support::power_on::under_each_fill(&rom, |nes| {
        nes.new_game(DEFAULT_PARTY).unwrap();
        nes.party()
    });
    assert_eq!(arrived, party);
}
