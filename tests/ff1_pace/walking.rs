//! Steps.

use machines::ff1::FinalFantasy;
use machines::nes::{Nes, Pad};

use crate::play::started;

const WORLD_X: u16 = 0x27;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn walk_takes_one_step_at_either_pace() {
    for pace in ["retail", "fast"] {
        let (_, mut nes) = started(&format!("pace = '{pace}'"));
        let start = nes.peek(WORLD_X);
        nes.walk(Pad::LEFT).unwrap();
        nes.walk(Pad::LEFT | Pad::B).unwrap();
        nes.wait(30).unwrap();
        assert_eq!(nes.peek(WORLD_X), start - 2, "{pace}");
    }
}
