//! The far-call stub and hook chains, in both sizes of ROM.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, Outcome, ram};
use machines::nes::{Console, Fast, Nes, Pad};
use rgpatch::games::ff1::code;
use rgpatch::games::ff1::rom::{Address, Rom};
use rgpatch::games::link::{Blob, Linker, Object, objects_of};
use rgpatch::image::Cartridge;
use rgpatch::output::Edits;

use crate::play;

fn linked(ballast: usize) -> Vec<u8> {
    let file = std::fs::read(crate::support::path_from("RGPATCH_FF1_ROM")).unwrap();
    let mut prg = file[16..].to_vec();
    let mut linker = Linker::new();
    linker.add("ff1/smart_monsters").unwrap();
    linker.data(Blob::new("ballast").in_space("06").bytes(vec![2; ballast]));
    let mut edits = Edits::new();
    code::link(Rom(&prg), linker.clone(), 0, &mut edits).unwrap();
    prg.resize(edits.grown_len().map_or(prg.len(), |len| len as usize), 0);
    edits.apply_to(0, &mut prg);
    [&Cartridge::clean_header(prg.len())[..], &prg].concat()
}

fn only_the_weakest_is_hit(mut nes: impl Nes) {
    nes.new_game(DEFAULT_PARTY).unwrap();
    for slot in 0..4 {
        nes.edit_hero(slot, |hero| hero.hp = if slot == 3 { 500 } else { 900 });
    }
    nes.force_battle(0);
    assert_eq!(nes.fight().unwrap().outcome, Outcome::Won);
    nes.wait_for_map().unwrap();
    let hp = nes.party().map(|hero| hero.hp);
    assert!(hp[..3] == [900; 3] && hp[3] < 500, "{hp:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn hooks_run_from_either_half() {
    for (ballast, len) in [(0, 256 << 10), (4966, 512 << 10)] {
        let rom = linked(ballast);
        assert_eq!(rom.len() - 16, len);
        only_the_weakest_is_hit(Fast::new(&rom));
    }
    only_the_weakest_is_hit(Console::new(&linked(4966)));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn endless_stairs_never_wrap_the_stack() {
    /// The staircases between the two floors of Coneria Castle.
    const CASTLE: [u8; 2] = [8, 24];
    const GO_BACK: u8 = 0x40;
    let (_, mut nes) = play::started("preset = 'hard'");
    play::enter(&mut nes, CASTLE[0], (12, 35));
    for floor in CASTLE.into_iter().cycle().skip(1).take(80) {
        let stairs = play::squares(&nes, |[kind, _]| kind & 0xC0 == 0x80)[0];
        play::face(&mut nes, stairs);
        nes.walk(Pad::UP).unwrap();
        nes.wait(30).unwrap();
        nes.wait_for_map().unwrap();
        assert_eq!(nes.peek(ram::MAP), floor);
        assert!(nes.cpu.sp > 0x60, "{:X}", nes.cpu.sp);
    }
    nes.make_party_strong();
    play::rout(&mut nes, 0);
    nes.wait_for_map().unwrap();

    // What is left of the history is whole, and leads out.
    let mut floors = 0;
    while nes.peek(ram::MAP_FLAGS) & 1 == 1 {
        assert!(CASTLE.contains(&nes.peek(ram::MAP)) && floors < 30);
        nes.poke(ram::TILE_ACTION, GO_BACK);
        nes.wait(30).unwrap();
        nes.wait_for_map().unwrap();
        floors += 1;
    }
    assert!(floors > 15, "{floors}");
}

/// A ROM of zeros but for the guards, and a machine that can call into it.
fn bare(linker: &Linker) -> Fast {
    let mut prg = vec![0; 256 << 10];
    for guard in objects_of("ff1").flat_map(Object::all_guards) {
        prg[Address(guard.address).offset()..][..guard.bytes.len()].copy_from_slice(guard.bytes);
    }
    // Stand-ins for the game: a bank switch, and a target picker that picks the first hero.
    let (sta, lsr, rts) = ([0x8D, 0xF9, 0xFF], [0x4A], [0x60]);
    let switch = [[&sta[..], &lsr].concat().repeat(4), [&sta[..], &rts].concat()].concat();
    prg[Address(0x0F_FE1A).offset()..][..switch.len()].copy_from_slice(&switch);
    for end in [0x0C_B325, 0x0C_B31C] {
        prg[Address(end).offset()] = rts[0];
    }
    let mut edits = Edits::new();
    code::link(Rom(&prg), linker.clone(), 0, &mut edits).unwrap();
    prg.resize(edits.grown_len().map_or(prg.len(), |len| len as usize), 0);
    edits.apply_to(0, &mut prg);
    let mut nes = Fast::bare(prg.len() >> 14);
    for (bank, bytes) in (0..).zip(prg.chunks(1 << 14)) {
        nes.load(bank, 0x8000, bytes);
    }
    nes
}

#[test]
fn a_chain_keeps_registers_and_bank_without_the_game() {
    const SWITCH_BANK: u16 = 0xFE03;
    const PICK_A_TARGET: u16 = 0xB319;
    const TARGET: u16 = 0x6BCF;
    for ballast in [0, 4966] {
        let mut linker = Linker::new();
        linker.add("ff1/smart_monsters").unwrap();
        linker.data(Blob::new("ballast").in_space("06").bytes(vec![2; ballast]));
        let mut nes = bare(&linker);
        assert_eq!(nes.prg().len() > 256 << 10, ballast > 0);
        for (slot, hp) in [300, 20, 10, 19].into_iter().enumerate() {
            nes.edit_hero(slot, |hero| (hero.hp, hero.ailments) = (hp, u8::from(slot == 2)));
        }
        nes.cpu.a = 0x0C;
        nes.call(SWITCH_BANK).unwrap();
        (nes.cpu.a, nes.cpu.x, nes.cpu.y) = (1, 2, 3);
        nes.call(PICK_A_TARGET).unwrap();
        assert_eq!((nes.peek(TARGET), nes.bank_at(0x8000)), (3, 0x0C));
        assert_eq!((nes.cpu.a, nes.cpu.x, nes.cpu.y), (1, 2, 3));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_game_starts_whatever_ram_holds_and_after_a_reset_in_the_upper_half() {
    for rom in [play::patched("seed = 1; ironman = true").1, linked(4966)] {
        for garbage in [0xFF, 0x90, 0x1A] {
            let mut nes = Fast::new(&rom);
            nes.poke_bytes(0, &[garbage; 0x800]);
            // The game never sets its message speed, and the harness counts up from it.
            nes.poke(ram::MESSAGE_SPEED, 0);
            nes.new_game(DEFAULT_PARTY).unwrap();
        }
    }
    let mut nes = Fast::new(&linked(4966));
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes.force_battle(0);
    let mut frame = 0;
    while nes.bank_at(0x8000) < 0x10 {
        nes.set_pad(if frame % 4 < 2 { Pad::A } else { Pad::NONE });
        frame += u32::from(nes.step().unwrap());
        assert!(frame < 20_000, "no hook ran");
    }
    nes.reset();
    nes.wait_until("the title screen", 300, |nes| machines::ff1::shows(nes, "CONTINUE")).unwrap();
}
