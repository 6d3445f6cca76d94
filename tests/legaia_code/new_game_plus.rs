//! New Game+, through the command line.

use std::process::Command;

use machines::psx::{Prompt, address};
use rgpatch::model::{EnemyId, Stat};
use rgpatch::rules::GameId;

use crate::cards::{BAG, BLOCK, GOLD, RETAIL, Save, card, hero};
use crate::disc::{Disc, sample};
use crate::support::{Folder, path_from};
use crate::{boss_rush, ironman};

/// Flags 0xD80 to 0xD8F.
const CYCLE: usize = 0x1618 + 0x1B0;

fn folder_with(save: &Save) -> Folder {
    let folder = Folder::with_sample(GameId::Legaia);
    folder.write("old.mcr", save.on_card());
    folder
}

/// The new save's block.
fn carry(folder: &Folder, options: &str) -> Vec<u8> {
    folder.ok(&format!("--new-game-plus old.mcr {options} --force in out.ppf"));
    folder.read("out.mcr")[BLOCK..2 * BLOCK].to_vec()
}

fn word(block: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(block[at..at + 4].try_into().unwrap())
}

#[test]
fn everything_carries_but_the_story() {
    let old = Save::late_game();
    let folder = folder_with(&old);
    let new = carry(&folder, "");
    assert_eq!(folder.read("old.mcr"), old.on_card());
    assert_eq!(Save(new.clone()).with(0, b"SC").0, new, "the checksum");
    assert_eq!(folder.read("out.mcr")[..256], Save(new.clone()).on_card()[..256], "the directory");

    let vahn = &new[hero(0)..];
    assert_eq!(
        (&vahn[..9], &vahn[0x130..0x132]),
        (&[1, 2, 3, 0, 9, 9, 4, 0, 77][..], &[40, 1][..])
    );
    assert_eq!(vahn[0x104..0x10C], [0xB8, 0x0B, 0xB8, 0x0B, 200, 0, 200, 0], "rested");
    assert_eq!((&vahn[0xF4..0x104], vahn[0x12E]), (&[0; 16][..], 0), "abilities and ailments");
    assert_eq!((&vahn[0x13C..0x13F], &vahn[0x161..0x163]), (&[2, 0x81, 0x85][..], &[9, 3][..]));
    assert_eq!(vahn[0x185..0x189], [2, 8, 12, 0], "arts, less the one that a book teaches");
    assert_eq!(vahn[0x196..0x19E], [0x43, 0, 0x27, 0, 0x59, 0xC5, 0, 0], "no Ra-Seru or key item");
    assert_eq!(&vahn[0x2A7..0x2AC], b"Vahn\0");
    let noa = &new[hero(1)..];
    assert_eq!((noa[0x130], &noa[0x198..0x19A], noa[0x185]), (41, &[0, 0x28][..], 3));

    assert_eq!(new[BAG..BAG + 8], [0x77, 99, 0x80, 4, 0x23, 1, 0, 0], "no key or errand item");
    assert_eq!((word(&new, GOLD), word(&new, 0x430), new[0x484]), (123_456, 0, 7));
    assert_eq!(
        (&new[0x400..0x402], &new[0x408..0x410]),
        (&748u16.to_le_bytes()[..], &b"opdeene\0"[..])
    );
    let flags: Vec<_> = (0x1618..BAG).filter(|&at| new[at] != 0).collect();
    assert_eq!((flags, &new[CYCLE..CYCLE + 2]), (vec![CYCLE, CYCLE + 1], &[1, 1][..]));
}

#[test]
fn each_thing_to_keep_carries_alone() {
    let folder = folder_with(&Save::late_game());
    let things = ["levels", "equipment", "items", "magic", "arts", "gold"];
    for thing in things {
        let new = carry(&folder, &format!("--keep {thing}"));
        let vahn = &new[hero(0)..];
        let carried = [
            vahn[0x130] != 1,
            vahn[0x196] != 0,
            new[BAG..BAG + 3] != [0x77, 5, 0],
            vahn[0x13C] != 0,
            vahn[0x185] != 0,
            word(&new, GOLD) != 500,
        ];
        assert_eq!(carried, things.map(|other| other == thing));
        assert_eq!(word(vahn, 0x104) == 180 << 16 | 180, thing != "levels");
    }
}

#[test]
fn a_save_of_cycle_one_carries_into_cycle_two_and_enemies_follow() {
    // The first release's mark of cycle 1. It must read so in every later one.
    let folder = folder_with(&Save::late_game().with(CYCLE, &[1, 1]));
    let hp = |options: &str| {
        folder.ok(&format!("--new-game-plus old.mcr {options} --force in out.bin"));
        let patched = rgpatch::image::Image::open(&folder.path("out.bin")).unwrap();
        let world = sample().game().read_back(&patched).unwrap();
        [4, 75, 182, 79].map(|id| world.enemies[EnemyId(id)].stats[Stat::Hp])
    };
    let [_, zeto, koru, _] =
        [4, 75, 182, 79].map(|id| sample().world().enemies[EnemyId(id)].stats[Stat::Hp]);
    // 1 + 0.25 x 2, and 0.012 or 0.02 for each of 41 levels. Tetsu must outlast a carried Vahn.
    assert_eq!(hp(""), [151, zeto * 2320 / 1000, koru, 65_535]);
    assert_eq!(hp("--keep gold"), [114, zeto * 3 / 2, koru, 65_535]);
    assert_eq!(folder.json("inspect out.mcr --json")["saves"][0]["cycle"], 2);
    folder.ok("verify in out.bin");
}

#[test]
fn a_big_bag_leaves_room_for_key_items_and_sells_the_rest() {
    let world = sample().world();
    let wares =
        world.items.iter().filter(|(id, item)| item.price > 0 && world.safety.item(*id).is_none());
    let bag: Vec<u8> = wares.take(110).flat_map(|(id, _)| [id.0 as u8, 2]).collect();
    assert_eq!(bag.len(), 220);
    let folder = folder_with(&Save::late_game().with(BAG, &bag));
    let new = carry(&folder, "");
    let kept: Vec<u8> = new[BAG..BAG + 512].iter().copied().step_by(2).collect();
    assert!(kept[102..].iter().all(|&id| id == 0));
    let sold: Vec<_> = bag.iter().step_by(2).filter(|id| !kept.contains(id)).collect();
    let sold: Vec<_> = sold.into_iter().map(|&id| &world.items[id.into()]).collect();
    assert!(sold.len() == 10 && sold.iter().all(|item| item.gear.is_some()));
    let proceeds: u32 = sold.iter().map(|item| item.price / 2 * 2).sum();
    assert_eq!(word(&new, GOLD), 123_456 + proceeds);
    assert!(folder.text("out.spoiler.txt").contains(&format!("sold for {proceeds} gold")));
}

#[test]
fn under_ironman_the_new_save_has_the_runs_prefix() {
    let folder = folder_with(&Save::late_game());
    let disc = Disc::written(&folder, "--new-game-plus old.mcr --ironman");
    let name = format!("{}00\0", ironman::prefix(&disc));
    assert!(!name.starts_with(RETAIL));
    assert_eq!(&folder.read("out.mcr")[138..][..name.len()], name.as_bytes());
}

#[test]
fn boss_rush_takes_nothing_from_a_carried_party() {
    let folder = folder_with(&Save::late_game());
    let mut field = Disc::written(&folder, "--new-game-plus old.mcr --mode boss-rush").field();
    let first = field.continue_from(&folder.read("out.mcr")[BLOCK..][..0x1A18], "opdeene");
    assert!(matches!(first, Prompt::Battle { row: 2, .. }));
    assert_eq!(boss_rush::levels(&field), [40, 41, 42]);
    assert_eq!(field.console.ram.byte(address::hero(0) + 0x198), 0x27);
}

#[test]
fn slot_picks_a_save_and_a_damaged_one_is_refused() {
    let good = Save::late_game();
    let mut flipped = good.clone();
    flipped.0[0x700] ^= 1;
    let saves = [
        good.clone().with(GOLD, &[1, 0, 0]),
        good.clone().with(GOLD, &[2, 0, 0]),
        flipped,
        good.clone().with(0, b"XX"),
        good.clone().with(hero(1) + 0x185, &[200]),
        good.clone().with(hero(2) + 0x130, &[0]),
        good,
    ];
    let names: Vec<_> = (0..7).map(|number| format!("{RETAIL}{number:02}")).collect();
    let files: Vec<_> = names.iter().map(String::as_str).zip(&saves).collect();
    let folder = Folder::with_sample(GameId::Legaia);
    folder.write("old.mcr", &card(&files)[..7 * BLOCK + 100]);
    for slot in 3..=7 {
        let message = folder.refused(&format!("--new-game-plus old.mcr --slot {slot} in out.ppf"));
        assert!(message.contains("damaged"), "{message}");
    }
    assert!(folder.refused("--new-game-plus old.mcr in out.ppf").contains("--slot"));
    assert_eq!(word(&carry(&folder, "--slot 2"), GOLD), 2);
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_SAVE_TOOL"]
fn upstreams_save_tool_reads_the_new_card() {
    let folder = folder_with(&Save::late_game());
    carry(&folder, "");
    let tool = |words: &str| {
        let mut command = Command::new(path_from("RGPATCH_LEGAIA_SAVE_TOOL"));
        let output = command.args(words.split(' ')).arg(folder.path("out.mcr")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(tool("saves").contains("product=BASCUS-94254PRO-00  checksum=ok"));
    let party = tool("party --block 1 --offset 0x5C8 --count 3");
    let party: serde_json::Value = serde_json::from_str(&party).unwrap();
    for (hero, level) in [(&party[0], 40), (&party[1], 41), (&party[2], 42)] {
        // The tool's name for the level's byte.
        assert_eq!(hero["magic_rank"], level);
        assert_eq!([&hero["hp_mp_sp"]["hp_cur"], &hero["record_stats"]["hp_max"]], [3000; 2]);
        assert_eq!([&hero["live_stats"]["atk"], &hero["record_stats"]["atk"]], [210 + level; 2]);
        assert_eq!([&hero["spell_ids"][1], &hero["spell_levels"][1]], [0x85, 3]);
    }
    assert_eq!(
        party[0]["equipment_slots"],
        serde_json::json!([0x43, 0, 0x27, 0, 0x59, 0xC5, 0, 0])
    );
    assert_eq!([&party[0]["displayed_skill_count"], &party[0]["displayed_skill_ids"][0]], [2, 8]);
}
