//! Reading a route back from the sample ROM, and hacks that are in its way.

use rgpatch::rules::GameId;

use crate::support::{Folder, run, sample_patcher};

#[test]
fn gifts_doors_and_the_ships_square_are_read_back() {
    let patcher = sample_patcher(GameId::Ff1);
    let shuffled = "shuffle = ['key-items', 'entrances']; modifiers.hints = true";
    let shaped = "modifiers = { open-world = true, shard-hunt = 5, short-finale = true }";
    for (seed, rules) in [shuffled, shuffled, shaped].into_iter().enumerate() {
        let run = run(patcher, &format!("seed = {seed}; {rules}"));
        let world = &run.plan.world;
        assert!(world.givers != patcher.world().givers);
        let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        assert!(read == *world, "{rules}");
    }
}

#[test]
fn a_hack_that_has_taken_what_a_new_route_needs_is_refused_with_the_cure() {
    // The King's routine, the spare bytes after the dialogue, and the first letter of his gift's line.
    let offset = |bank: usize, address: usize| 16 + bank * 0x4000 + address % 0x4000;
    let original = Folder::with_sample(GameId::Ff1).read("in");
    let pointer = &original[offset(0x0A, 0x8004)..];
    let line = u16::from_le_bytes([pointer[0], pointer[1]]).into();
    for (at, byte) in
        [(offset(0x0E, 0x9298), 1), (offset(0x0A, 0xB500), 1), (offset(0x0A, line), 0)]
    {
        let (folder, mut rom) = (Folder::new(), original.clone());
        rom[at] = byte;
        folder.write("in", rom);
        let refusal = folder.refused("--seed 1 --shuffle key-items in out.nes");
        assert!(refusal.contains("leave key-items and entrances out of --shuffle"), "{refusal}");
        folder.ok("--seed 1 in out.nes");
    }
}
