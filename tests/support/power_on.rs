//! Playing Final Fantasy under each fill of RAM.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use machines::nes::{Fast, Fill};

/// What outlasts the power on purpose, and is checked by a mark or a sum before it is believed:
/// the live pages and the save, the battle snapshot, the backup, the records and the clock.
const KEPT: [RangeInclusive<u16>; 4] =
    [0x6000..=0x67FF, 0x6E00..=0x6EFF, 0x7000..=0x73FF, 0x7F00..=0x7FF2];
/// The game's own bytes that a save copies as they are: its dice, and a battle's state.
const COPIED: [RangeInclusive<u16>; 4] =
    [0xF5..=0xF7, 0x6848..=0x68AA, 0x6B7E..=0x6BB0, 0x6BD3..=0x6C86];
/// The bank last mapped. At 512 KiB the first switch reads it, and maps the same half either way.
const BANK_NOW: u16 = 0x0101;

/// Plays `rom` under each fill. `play` must see the same every time, which is returned, and new
/// code must set every byte before it reads it.
pub fn under_each_fill<T: PartialEq + Debug>(rom: &[u8], play: impl Fn(&mut Fast) -> T) -> T {
    let retail = std::fs::read(super::path_from("RGPATCH_FF1_ROM")).unwrap();
    let [zeros, others @ ..] = Fill::ALL.map(|fill| {
        let mut nes = Fast::with_ram(rom, fill.into());
        nes.watch_unset_reads();
        let seen = play(&mut nes);
        let mut reads = nes.unset_reads_by_new_code(&retail);
        reads.retain(|read| !KEPT.iter().chain(&COPIED).any(|kept| kept.contains(&read.address)));
        reads.retain(|read| (read.address, read.pc >= 0xC000) != (BANK_NOW, true));
        reads.dedup_by_key(|read| (read.bank, read.pc));
        assert!(reads.is_empty(), "{fill:?}: {reads:04X?}");
        (fill, seen)
    });
    for (fill, seen) in others {
        assert_eq!(seen, zeros.1, "{fill:?}");
    }
    zeros.1
}
