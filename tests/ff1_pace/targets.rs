//! The benchmark's table, on the emulator with real video timing.

#[path = "../../examples/pace/table.rs"]
mod table;

use crate::play::patched;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_target_is_met() {
    let start = table::new_game(&patched("pace = 'fast'; fixes = true").1).unwrap();
    let missed = table::ROWS.iter().filter(|row| {
        let frames = (row.measure)(&start).unwrap();
        println!("{}: {frames} of {}", row.name, row.target);
        frames > row.target
    });
    assert_eq!(missed.map(|row| row.name).collect::<Vec<_>>(), [""; 0]);
}
