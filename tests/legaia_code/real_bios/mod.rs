//! The card hooks on a BIOS and a console that we did not write: `RGPATCH_PSX_BIOS` names a BIOS
//! image, such as OpenBIOS, and `RGPATCH_MEDNAFEN` the emulator. The hooks are the bytes of a
//! patched sample, at their own addresses; the driver stands in for the rest of the game.

mod driver;

use machines::psx::{Card, address};

use crate::autosave::{
    BEFORE_MOVING, MAY_SAVE, MOVE_PLAYER, NOT_SAVED, SAVED, SCENE, SHOW_CAPTION, TRANSIENT_FLAGS,
    assert_save_tool_reads, start_game,
};
use crate::boss_rush::{RUSH, clear};
use crate::disc::{Disc, FIELD, MENU};
use crate::ironman::{
    CLOSE, COMPOSED, CREATE, ERASE, IRONMAN, NEW, OLD, OPEN, STOP_SOUND, WIPE, WRITE_CALL,
    WRITE_LATER, card, loadable, prefix, save_with,
};
use driver::Argument::{Kept, Number};
use driver::{Driver, EVENT, FILE};

const FIELD_HOOKS: u32 = 0x801F_2D78;
const CAPTION: u32 = 0x8008_6100;
const IGNORED: u32 = CAPTION + 4;

/// The story under ironman, with the hooks' parts of both overlays in place.
fn story(disc: &Disc) -> Driver {
    let mut driver = Driver::new(disc.console(&[]).ram);
    start_game(&mut driver.ram);
    let parts = [(FIELD, BEFORE_MOVING, 4), (FIELD, FIELD_HOOKS, 272), (MENU, 0x801E_A440, 512)];
    for (overlay, address, len) in parts {
        driver.put(address, disc.console(&[overlay]).ram.read(address, len));
    }
    driver.stub(SHOW_CAPTION, CAPTION).stub(MOVE_PLAYER, IGNORED).stub(STOP_SOUND, IGNORED);
    driver.end_after(BEFORE_MOVING).end_after(WIPE).put(TRANSIENT_FLAGS, &[0; 4]);
    driver
}

/// Walks out of a town onto a world map, and notes the last caption.
fn leave_town(driver: &mut Driver) {
    driver.put(SCENE, b"town01\0\0").put(MAY_SAVE, &[0]).call(BEFORE_MOVING, &[]);
    driver.put(SCENE, b"map01\0\0\0").put(MAY_SAVE, &[1]);
    for _ in 0..20 {
        driver.call(BEFORE_MOVING, &[]);
    }
    driver.note(CAPTION);
}

fn run(disc: &Disc, driver: &mut Driver, card: Option<Card>) -> (String, Option<Card>) {
    let (notes, card) = driver.run(card);
    (notes.last().map_or_else(String::new, |&at| disc.console(&[FIELD]).ram.string(at)), card)
}

#[test]
#[ignore = "needs RGPATCH_MEDNAFEN, RGPATCH_PSX_BIOS and RGPATCH_LEGAIA_SAVE_TOOL"]
fn an_autosave_replaces_the_last_save_and_a_wipe_erases_it() {
    let disc = Disc::patched(IRONMAN);
    let mut driver = story(&disc);
    leave_town(&mut driver);
    let (caption, saved) = run(&disc, &mut driver, Some(card(&disc, [0, 9])));
    let saved = saved.unwrap();
    assert_eq!((&*caption, loadable(&prefix(&disc), &saved)), (SAVED[1], vec![(1, NEW)]));
    assert_eq!(saved.names(), card(&disc, [1]).names());
    assert_save_tool_reads(&prefix(&disc), &saved);

    let (_, wiped) = story(&disc).call(WIPE, &[]).run(Some(saved));
    assert_eq!(wiped.unwrap().names(), card(&disc, []).names());
}

#[test]
#[ignore = "needs RGPATCH_MEDNAFEN and RGPATCH_PSX_BIOS"]
fn with_no_card_or_a_full_or_unformatted_one_play_goes_on() {
    let disc = Disc::patched(IRONMAN);
    for card in [None, Some(card(&disc, 0..12)), Some(Card::from_bytes(vec![0; 16 * 8192]))] {
        let mut driver = story(&disc);
        leave_town(&mut driver);
        let (caption, after) = run(&disc, &mut driver, card.clone());
        assert_eq!(caption, NOT_SAVED[1]);
        assert_eq!(after.map(|it| it.names()), card.map(|it| it.names()));
    }
}

#[test]
#[ignore = "needs RGPATCH_MEDNAFEN and RGPATCH_PSX_BIOS"]
fn a_power_cut_during_an_autosave_leaves_a_save() {
    let disc = Disc::patched(IRONMAN);
    // While it writes, while it reads back, and between the new name and the erasing of the old.
    for (answers, left) in
        [(40, vec![(9, OLD)]), (120, vec![(9, OLD)]), (160, vec![(0, NEW), (9, OLD)])]
    {
        let (_, cut) = story(&disc).cut_short(answers, leave_town).run(Some(card(&disc, [9])));
        let cut = cut.unwrap();
        assert_eq!((loadable(&prefix(&disc), &cut), cut.names().len()), (left, 5), "{answers}");
    }
}

#[test]
#[ignore = "needs RGPATCH_MEDNAFEN and RGPATCH_PSX_BIOS"]
fn a_save_by_hand_replaces_the_last_once_its_background_write_is_done() {
    let disc = Disc::patched(IRONMAN);
    let mut driver = story(&disc);
    let path = Number(driver.data(format!("bu00:{}04", prefix(&disc)).as_bytes()));
    driver.put(COMPOSED, &save_with(NEW).0).call(ERASE, &[path]);
    driver.call(OPEN, &[path, Number(CREATE)]).keep(FILE).call(CLOSE, &[Kept(FILE)]);
    driver.call(OPEN, &[path, Number(WRITE_LATER)]).keep(FILE);
    // Opens and enables the event of a finished write, writes, and waits for it.
    driver
        .bios(0x08, &[0xF400_0001, 4, 0x2000, 0].map(Number))
        .keep(EVENT)
        .bios(0x0C, &[Kept(EVENT)]);
    driver
        .bios(WRITE_CALL, &[Kept(FILE), Number(COMPOSED), Number(8192)])
        .bios(0x0A, &[Kept(EVENT)]);
    let saved = driver.call(CLOSE, &[Kept(FILE)]).run(Some(card(&disc, [4, 9]))).1.unwrap();
    assert_eq!(loadable(&prefix(&disc), &saved), [(4, NEW)]);
    assert_eq!(saved.names(), card(&disc, [4]).names());
}

#[test]
#[ignore = "needs RGPATCH_MEDNAFEN and RGPATCH_PSX_BIOS"]
fn records_are_written_and_read_again_after_the_console_is_turned_off() {
    const SHARE_RECORDS: u8 = 9;
    const LOAD_VARIABLES: u8 = 3;
    const CALL_FLAG: u32 = 0xD76;
    let disc = Disc::patched(RUSH);
    let session = |ram, card| {
        let mut driver = Driver::new(ram);
        driver.put(FIELD_HOOKS, disc.console(&[FIELD]).ram.read(FIELD_HOOKS, 272));
        // The second loads the runs, the most stages, and the fastest time's minutes and seconds.
        for counters in [[SHARE_RECORDS, 0, 0, 0, 0, 0], [LOAD_VARIABLES, 0, 16, 20, 12, 14]] {
            driver.put(address::COUNTERS, &counters).call(address::SET_FLAG, &[Number(CALL_FLAG)]);
        }
        driver.note(address::COUNTERS).note(address::COUNTERS + 4).run(card)
    };
    let mut field = disc.field();
    clear(&mut field, 20);
    let (_, written) = session(field.console.ram, Some(Card::with([])));
    let (shown, _) = session(disc.console(&[]).ram, written);
    assert_eq!(shown, [1 | 8 << 16, 2 | 40 << 16]);
}
