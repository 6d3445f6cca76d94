//! Visits every screen. With `RGPATCH_SHEETS` set to a folder, it leaves contact sheets there.

use machines::ff1::{Order, Turn};
use machines::nes::{Console, Fast, Nes, Pad, Picture};

use crate::company::Phase;
use crate::player::{Hub, PARTY, Player};
use crate::upkeep::{BRIEF, WAIT};

/// Two short Regions, with money to spend and a rule that counts down.
const SHORT: &str = "rounds = 1; first-level = 17; artifact-chance = 1; economy.purse = [3000, 0];
    regions = [{ name = 'tidelock', backdrop = 0x64, clauses = ['valve'], bosses = [{ battle = 'lich', clause = 'undertow' }] },
    { name = 'skyreach', backdrop = 0x1D, clauses = ['preserve', 'repeat', 'alternate'], bosses = [{ battle = 'kary' }] }];
    clauses.valve = { every = [2, 2], tests = ['holds'], toll = '8%', penalty = '30%' }";

fn tour<N: Nes>(language: &str, machine: fn(&[u8]) -> N) -> Vec<Picture> {
    let mut player =
        Player::power_on(&format!("seed = 1; language = '{language}'"), SHORT, machine);
    let mut pictures = Vec::new();
    let mut look = |player: &mut Player<N>| {
        player.nes.wait(6).unwrap();
        pictures.push(player.nes.picture());
    };
    player.reach_board(PARTY);
    look(&mut player);
    player.pick(0);
    look(&mut player);
    player.open(Hub::Recruits);
    player.point_at(1);
    look(&mut player);
    player.press(Pad::A);
    look(&mut player);
    player.press(Pad::A);
    player.back();
    player.open(Hub::Equipment);
    look(&mut player);
    player.press(Pad::A);
    look(&mut player);
    player.pick(5);
    look(&mut player);
    player.press(Pad::A);
    player.pick(player.offers().len());
    look(&mut player);
    player.back();
    player.back();
    player.open(Hub::Company);
    player.point_at(3);
    look(&mut player);
    player.press(Pad::A);
    look(&mut player);
    player.pick(2);
    look(&mut player);
    player.back();
    player.pick(7);
    look(&mut player);
    player.back();
    player.back();
    player.open(Hub::SetOut);
    player.point_at(2);
    look(&mut player);
    player.press(Pad::A);
    look(&mut player);
    player.back();
    player.back();
    player.set_out(2);
    look(&mut player);
    player.fight(Turn::best);
    look(&mut player);
    player.press(Pad::A);
    player.open(Hub::Artifacts);
    look(&mut player);
    player.back();
    look(&mut player);
    player.back();
    player.open(Hub::SetOut);
    look(&mut player);
    player.press(Pad::A);
    look(&mut player);
    player.back();
    player.back();
    player.play_until(|player| player.company().phase == Phase::Closed);
    look(&mut player);
    player.press(Pad::A);
    player.swap(3, 9);
    player.set_out(0);
    look(&mut player);
    player.fight(|_| Order::Run);
    look(&mut player);
    player.press(Pad::A);
    player.open(Hub::Records);
    player.point_at(0);
    look(&mut player);
    player.back();
    player.back();
    player.open(Hub::Disband);
    player.pick(1);
    look(&mut player);
    assert_eq!(player.company().phase, Phase::Disbanded);
    player.press(Pad::A);
    player.push(Pad::A);
    player.nes.wait(90).unwrap();
    player.nes.tap(Pad::DOWN).unwrap();
    player.nes.tap(Pad::A).unwrap();
    player.nes.wait(30).unwrap();
    look(&mut player);
    pictures
}

/// The screens that take long to reach: a move, a wipe, the end of a campaign, the real board
/// and some bosses.
fn endings(language: &str) -> Vec<Picture> {
    let rules = format!("seed = 1; language = '{language}'");
    let mut player = Player::power_on(&rules, "", Fast::new);
    player.reach_board(PARTY);
    let mut pictures = vec![player.nes.picture()];
    player.pick(0);
    player.open(Hub::Company);
    player.pick(0);
    player.pick(0);
    pictures.push(player.nes.picture());
    player.back();
    player.back();
    player.set_out(2);
    player.fight(|_| WAIT);
    pictures.push(player.nes.picture());
    let mut player = Player::start(&rules, BRIEF);
    player.play_until(|_| false);
    assert_eq!(player.company().phase, Phase::Retired);
    pictures.push(player.nes.picture());
    for boss in ["garland", "kraken", "chaos"] {
        let shape = format!(
            "rounds = 0; regions = [{{ name = 'a', backdrop = 0, clauses = ['swift'], bosses = [{{ battle = '{boss}' }}] }}]"
        );
        let mut player = Player::start(&rules, &shape);
        player.open(Hub::SetOut);
        player.press(Pad::A);
        pictures.push(player.nes.picture());
    }
    pictures
}

fn keep(name: &str, pictures: &[Picture]) {
    if let Some(folder) = std::env::var_os("RGPATCH_SHEETS") {
        Picture::sheet(pictures, 5)
            .save_png(std::path::Path::new(&folder).join(format!("contracts-{name}.png")))
            .unwrap();
    }
}

/// A row written outside vertical blank would be lost or misplaced only on the real console.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_screen_looks_the_same_with_real_video_timing() {
    const SCOUTING: [usize; 2] = [13, 19];
    const BATTLES_AND_TITLE: [usize; 3] = [14, 21, 25];
    let (untimed, timed) = (tour("en", Fast::new), tour("en", Console::new));
    keep("en", &timed);
    let lit = |picture: &Picture| -> Vec<_> {
        picture.pixels.iter().map(|rgb| rgb.iter().all(|&level| level > 240)).collect()
    };
    for (screen, (untimed, timed)) in untimed.iter().zip(&timed).enumerate() {
        // The machines' palettes differ a little, and so their pictures of enemies.
        let windows = if SCOUTING.contains(&screen) { 18 * 8 * 256 } else { 0 }..;
        assert!(
            BATTLES_AND_TITLE.contains(&screen)
                || lit(untimed)[windows.clone()] == lit(timed)[windows],
            "screen {screen}"
        );
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_screen_is_translated() {
    let [english, spanish] =
        ["en", "es"].map(|language| [tour(language, Fast::new), endings(language)].concat());
    keep("en-untimed", &english);
    keep("es", &spanish);
    for (screen, (english, spanish)) in english.iter().zip(&spanish).enumerate() {
        assert!(english != spanish, "screen {screen}");
    }
}
