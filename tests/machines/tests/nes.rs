//! The NES machines and the Final Fantasy bot.

use machines::{
    ff1::{Class, Command, DEFAULT_PARTY, FinalFantasy, Order, Outcome, shows},
    nes::{Console, Fast, Fill, Freeze, Nes, Picture, UnsetRead},
};

const IMPS: u8 = 0x00;
const GARLAND: u8 = 0x7F;
const EMPTY_SIDE: u8 = 0xFC;
const HEAL_POTIONS: u16 = 0x6039;

fn retail() -> Vec<u8> {
    std::fs::read(std::env::var_os("RGPATCH_FF1_ROM").expect("RGPATCH_FF1_ROM")).unwrap()
}

fn on_the_map() -> Fast {
    let mut nes = Fast::new(&retail());
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes
}

#[test]
fn bare_code_reaches_the_upper_half_of_a_large_rom() {
    const LDA: u8 = 0xA9;
    const STA_ABSOLUTE: u8 = 0x8D;
    const LSR: u8 = 0x4A;
    const RTS: u8 = 0x60;
    let mut code = vec![LDA, 0x10];
    code.extend([STA_ABSOLUTE, 0xFF, 0xBF, LSR].repeat(5));
    code.push(RTS);
    let mut nes = Fast::bare(32);
    nes.load(0x0F, 0xC000, &code);
    nes.load(0x1F, 0xC000, &code);
    nes.load(0x13, 0x8000, &[42]);
    nes.select_bank(3);
    nes.call(0xC000).unwrap();
    assert_eq!((nes.peek(0x8000), nes.bank_at(0xC000)), (42, 0x1F));
    assert!(matches!(nes.call(0xD000), Err(Freeze::BadOpcode { .. })));
}

#[test]
fn only_battery_ram_survives_a_power_cycle() {
    let mut nes = Fast::with_ram(&[0; 0x40000], Fill::Byte(0xFF).into());
    nes.poke(0x10, 1);
    nes.poke(0x6010, 2);
    nes.power_cycle();
    assert_eq!((nes.peek(0x10), nes.peek(0x6010)), (0xFF, 2));
}

#[test]
fn a_watched_machine_names_the_reads_of_unset_ram() {
    const LDA: u8 = 0xA5;
    const STA: u8 = 0x85;
    let mut nes = Fast::bare(16);
    nes.load(0x0F, 0xC000, &[STA, 0x10, LDA, 0x10, LDA, 0x11]);
    nes.watch_unset_reads();
    nes.cpu.pc = 0xC000;
    nes.step_until(1, |nes| nes.cpu.pc == 0xC006).unwrap();
    let unset = UnsetRead { bank: 0x0F, pc: 0xC004, address: 0x11 };
    assert_eq!(nes.unset_reads_by_new_code(&[0; 0x40000]), [unset]);
    assert_eq!(nes.unset_reads_by_new_code(nes.prg()), []);
}

/// Beats Garland with two casters and potions, and returns the picture of the first menu.
fn beat_garland(nes: &mut impl Nes) -> Picture {
    let classes = [Class::Fighter, Class::Fighter, Class::WhiteMage, Class::BlackMage];
    nes.new_game(classes).unwrap();
    assert_eq!(nes.party().map(|hero| hero.class), classes.map(|class| class as u8));
    nes.edit_hero(2, |white| white.spells[0] = 1);
    nes.edit_hero(3, |black| black.spells[0] = 5);
    nes.poke(HEAL_POTIONS, 5);
    nes.force_battle(GARLAND);
    nes.wait_for_commands().unwrap();
    nes.wait(2).unwrap();
    let picture = nes.picture();
    assert_eq!(nes.enemies()[0].hp, 106);
    let report = nes.fight().unwrap();
    assert_eq!(report.outcome, Outcome::Won);
    assert!(report.orders.iter().any(|given| given.2.command() == Command::Magic));
    nes.wait_for_map().unwrap();
    assert_eq!(nes.gold(), 650);
    picture
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_wins_on_both_machines_and_they_draw_the_same_shapes() {
    let pictures =
        [beat_garland(&mut Fast::new(&retail())), beat_garland(&mut Console::new(&retail()))];
    if let Some(path) = std::env::var_os("RGPATCH_SHEET") {
        Picture::sheet(&pictures, 2).save_png(path).unwrap();
    }
    let lit = |picture: &Picture| -> Vec<_> {
        picture.pixels.iter().map(|rgb| rgb.iter().any(|&level| level > 16)).collect()
    };
    assert!(lit(&pictures[0]) == lit(&pictures[1]));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_obeys_and_the_screen_can_be_read() {
    let mut nes = on_the_map();
    nes.force_battle(IMPS);
    nes.wait_for_commands().unwrap();
    assert!(shows(&nes, "IMP") && shows(&nes, "AAAA"));
    let mut coward = nes.clone();
    assert_eq!(coward.fight_with(|_| Order::Run).unwrap().outcome, Outcome::Ran);
    nes.enemies().iter().for_each(|enemy| nes.set_enemy_hp(enemy.slot, 30_000));
    assert_eq!(nes.fight().unwrap().outcome, Outcome::Wiped);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_strong_party_wins_every_side_and_the_empty_ones_freeze() {
    let mut start = on_the_map();
    start.make_party_strong();
    for side in 0..=u8::MAX {
        let mut nes = start.clone();
        nes.force_battle(side);
        let fought = nes.fight();
        if side & !1 == EMPTY_SIDE {
            assert!(matches!(fought, Err(Freeze::Spinning { .. })), "{side:02X}: {fought:?}");
        } else {
            assert_eq!(fought.map(|report| report.outcome), Ok(Outcome::Won), "{side:02X}");
        }
    }
}
