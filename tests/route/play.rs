//! Proof by play: the bot takes a shuffled seed from power-on to the ending.

use bot::{FRAMES_A_MINUTE, Options, Summary};
use rgpatch::rules::RuleSet;

use crate::support::{patched_bytes, retail_ff1};

fn sprint() -> Vec<u8> {
    let job = retail_ff1().job(RuleSet::find("sprint").unwrap().rules().unwrap()).unwrap();
    patched_bytes(retail_ff1(), &job.run_seed("1".parse().unwrap()).unwrap())
}

fn play(rom: &[u8]) -> Summary {
    bot::play(rom, Options { most_frames: 120 * FRAMES_A_MINUTE, journal: true })
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_plays_a_sprint_seed_to_the_ending() {
    let game = play(&sprint());
    assert_eq!(game.failure, None);
    let last_battle = game.journal.iter().rfind(|line| line.contains(" battle ")).unwrap();
    assert!(last_battle.contains("battle 7B: Won"), "Chaos comes last: {last_battle}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_does_not_finish_a_seed_whose_chests_have_lost_their_shards() {
    const TREASURE: usize = 16 + 0x3100;
    const SHARD: u8 = 0x15;
    const GOLD: u8 = 0x6C;
    let mut rom = sprint();
    for item in rom[TREASURE..][..0x100].iter_mut().filter(|item| **item == SHARD) {
        *item = GOLD;
    }
    let failure = play(&rom).failure.unwrap();
    assert!(failure.starts_with("nothing within reach moves the story on"), "{failure}");
}
