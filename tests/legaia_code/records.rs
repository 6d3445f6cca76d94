//! Boss Rush's records on the memory card.

use machines::psx::{Card, Flaw};

use crate::boss_rush::{RUSH, clear};
use crate::cards::{RETAIL, Save};
use crate::disc::Disc;
use crate::support::Folder;

/// A card with this many ordinary saves.
fn card(saves: u8) -> Card {
    let save = Save::late_game();
    Card::with((0..saves).map(|number| (format!("{RETAIL}{number:02}"), &save.0[..])))
}

/// Turns the console on with `card`, and clears the run once for each of `seconds`. Returns the last
/// records shown, and the card.
fn session(disc: &Disc, card: Card, seconds: &[u32]) -> (String, Card) {
    let mut field = disc.field();
    field.console.cards[0] = Some(card);
    let ends: Vec<_> = seconds.iter().map(|&seconds| clear(&mut field, seconds).1).collect();
    assert_eq!(field.console.open_files(), 0);
    let records = ends.last().unwrap().split_once("Fastest ").unwrap().1.to_owned();
    (records, field.console.cards[0].take().unwrap())
}

#[test]
fn records_outlive_the_console_in_one_file_for_each_game() {
    let (disc, other) = (Disc::patched(RUSH), Disc::patched("mode = 'boss-rush'; preset = 'hard'"));
    let (_, first) = session(&disc, card(3), &[30, 20]);
    let (shown, second) = session(&disc, first, &[40]);
    assert_eq!(shown, "2m 40s / Runs 3, clears 3 / Most stages 8");
    let (shown, third) = session(&other, second, &[50]);
    assert_eq!(shown, "6m 40s / Runs 1, clears 1 / Most stages 8");
    let (shown, last) = session(&disc, third, &[10]);
    assert_eq!(shown, "1m 20s / Runs 4, clears 4 / Most stages 8");

    let files: Vec<_> = last.names().into_iter().filter(|name| name.ends_with("BEST")).collect();
    assert_eq!((files.len(), last.names().len()), (2, 5));
    assert!(last.file(&files[0]).unwrap().starts_with(b"SC\x11\x01"));
    let folder = Folder::new();
    folder.write("card", last.bytes());
    assert_eq!(folder.json("inspect card --json")["saves"].as_array().unwrap().len(), 3);
}

#[test]
fn a_power_cut_never_spoils_or_lowers_them() {
    let disc = Disc::patched(RUSH);
    // The free block holds a save, whose bytes must not be taken for records.
    let mut used = card(1).bytes().to_vec();
    used[128] = 0xA1;
    used[8192 + 0x100..][..0x80].fill(0x22);
    let (_, card) = session(&disc, Card::from_bytes(used), &[20]);
    let mut shown: Vec<_> =
        card.cut_short().into_iter().step_by(3).map(|cut| session(&disc, cut, &[30]).0).collect();
    shown.dedup();
    let expected = [
        "2m 40s / Runs 2, clears 2 / Most stages 8",
        "4m 0s / Runs 2, clears 1 / Most stages 8",
        "4m 0s / Runs 1, clears 1 / Most stages 8",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn a_card_put_in_later_keeps_its_better_records_and_a_bad_one_stops_nothing() {
    let disc = Disc::patched(RUSH);
    let (_, best) = session(&disc, card(3), &[20, 20]);
    let mut field = disc.field();
    clear(&mut field, 50);
    field.console.cards[0] = Some(best);
    assert!(clear(&mut field, 40).1.ends_with("Fastest 2m 40s / Runs 3, clears 3 / Most stages 8"));

    let mut pulled = card(3);
    pulled.flaw = Some(Flaw::PulledAfter(2));
    for bad in [card(15), pulled] {
        assert_eq!(session(&disc, bad, &[30, 20]).0, "2m 40s / Runs 2, clears 2 / Most stages 8");
    }
}
