//! The built-in rules files.

use rgpatch::rules::{GameId, RuleSet};

use crate::support::{Folder, patched_bytes, retail_ff1, sample_patcher};

#[test]
fn each_runs_on_its_sample_and_is_listed() {
    let listed = Folder::new().ok("list rules");
    for &game in GameId::ALL {
        for set in RuleSet::all(game) {
            assert!(listed.contains(set.id) && listed.contains(set.description), "{listed}");
            let job = sample_patcher(game).job(set.rules().unwrap()).unwrap();
            job.run_seed("1".parse().unwrap()).unwrap();
        }
    }
    assert!(listed.contains("league") && listed.contains("sprint"), "{listed}");
}

#[test]
fn flags_override_them_and_a_file_of_that_name_wins() {
    let folder = Folder::with_sample(GameId::Ff1);
    let code = |flags: &str| {
        folder.json(&format!("--seed 1 {flags} --dry-run --json in out.nes"))["code"].clone()
    };
    folder.write("copy.toml", RuleSet::find("league").unwrap().text);
    assert_eq!(code("--rules League"), code("--rules copy.toml"));
    assert_ne!(code("--rules league"), code("--rules league --preset hard"));
    folder.write("league", "preset = 'hard'");
    assert_eq!(code("--rules league"), code("--preset hard"));
}

#[test]
fn a_wrong_name_or_game_is_refused_with_the_cure() {
    let refusal = Folder::with_sample(GameId::Ff1).refused("--rules leage in out.nes");
    assert!(refusal.contains("list rules"), "{refusal}");
    let refusal = Folder::with_sample(GameId::Legaia).refused("--rules league in out.bin");
    assert!(refusal.contains("are for Final Fantasy"), "{refusal}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn league_and_sprint_keep_the_rom_at_its_size() {
    for name in ["league", "sprint"] {
        let job = retail_ff1().job(RuleSet::find(name).unwrap().rules().unwrap()).unwrap();
        for seed in 0..20 {
            let run = job.run_seed(seed.to_string().parse().unwrap()).unwrap();
            assert_eq!(patched_bytes(retail_ff1(), &run).len() - 16, 256 << 10, "{name} {seed}");
        }
    }
}
