//! For owners of the disc, with `RGPATCH_LEGAIA_BIN` naming its image; see `docs/legaia.md`.
//! The disc is only read.

use rgpatch::Patcher;
use rgpatch::games::Verdict;

use crate::disc::assert_holds_plan;
use crate::round_trip::RULES;
use crate::support::{path_from, run};

fn open() -> Patcher {
    Patcher::open(path_from("RGPATCH_LEGAIA_BIN")).unwrap()
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_BIN"]
fn the_retail_disc_is_recognised_and_passes_every_self_check() {
    let patcher = open();
    let checks = patcher.game().self_checks();
    for check in &checks {
        println!("{:8} {}: {}", check.outcome, check.name, check.detail);
    }
    assert!(patcher.game().is_retail());
    assert!(checks.iter().all(|check| check.outcome != Verdict::Failed));
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_BIN"]
fn runs_on_the_retail_disc_read_back_and_touch_nothing_else() {
    let patcher = open();
    for rules in RULES {
        assert_holds_plan(&patcher, &run(&patcher, rules));
    }
}
