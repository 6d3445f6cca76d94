//! `--fixes`. With `fixes = false` the same tests run the retail words, and show each bug.

use machines::psx::Cpu;
use machines::psx::reg::{A1, S0, S3, V0};
use rgpatch::games::legaia::encounters::Encounters;
use rgpatch::games::legaia::man::Man;

use crate::disc::{BATTLE, Disc};

const FIXED: &str = "seed = 1; parts = []";
const RETAIL: &str = "seed = 1; parts = []; fixes = false";
const ACTOR: u32 = 0x8011_0000;
const S2: usize = 18;
const GP: usize = 28;
const FP: usize = 30;
const GLOBALS: u32 = 0x8007_B318;
const ERROR_COUNT: u32 = 0x8007_B828;
const ALLOCATE: u32 = 0x8001_7888;

#[test]
fn an_approach_whose_animation_has_died_starts_again() {
    let step_after = |rules, animation| {
        let (context, mut console) = (0x8010_0000u32, Disc::patched(rules).console(&[BATTLE]));
        console.ram.write(0x8007_BD24, &context.to_le_bytes());
        console.ram.write(context + 7, &[0x19]);
        console.ram.write(ACTOR + 0x1DA, &[animation]);
        let mut cpu = Cpu::new(0x801E_3568);
        (cpu.regs[S3], cpu.regs[FP]) = (ACTOR, ACTOR);
        console.run_with_stubs(&mut cpu, 0x801E_358C, &[0x8001_9B28], |_, _| {});
        console.ram.byte(context + 7)
    };
    assert_eq!(
        [step_after(RETAIL, 0), step_after(FIXED, 0), step_after(FIXED, 1)],
        [0x19, 0x14, 0x19]
    );
}

/// Runs from `start` to one of `stops`, with an allocator that gives `block`, and counts an error if
/// that is null. Returns the stop, the error count, the actor's `field` and v0.
fn allocating(rules: &str, start: u32, stops: &[u32], block: u32, field: u32) -> [u32; 4] {
    let mut ram = Disc::patched(rules).console(&[]).ram;
    let mut cpu = Cpu::new(start);
    (cpu.regs[S0], cpu.regs[S2], cpu.regs[GP], cpu.regs[A1]) = (ACTOR, ACTOR, GLOBALS, 0x80);
    assert_eq!(cpu.run(&mut ram, &[ALLOCATE]), Ok(ALLOCATE));
    assert!([0x88, 0x9C].contains(&cpu.regs[A1]), "the size");
    ram.write(ERROR_COUNT + 2, &[2 * u8::from(block == 0)]);
    cpu.return_from_stub(&mut ram, block);
    let stop = cpu.run(&mut ram, stops).unwrap();
    [stop, ram.word(ERROR_COUNT), ram.word(ACTOR + field), cpu.regs[V0]]
}

#[test]
fn a_particle_without_room_for_its_pose_ends() {
    let (copies, ends) = (0x8002_3CE4, 0x8002_4150);
    let pose = |rules, block| allocating(rules, 0x8002_3CD8, &[copies, ends], block, 0x4C);
    assert_eq!(pose(RETAIL, 0)[..3], [copies, 0x2_0000, 0], "it copies to address 0");
    assert_eq!(pose(FIXED, 0), [ends, 0, 0, 8]);
    assert_eq!(pose(FIXED, 0x8015_0000), pose(RETAIL, 0x8015_0000));
}

#[test]
fn an_actor_without_room_for_its_node_gets_a_spare_one() {
    let (goes_on, returns) = (0x8002_11B4, 0x8002_1238);
    let node = |rules, block| allocating(rules, 0x8002_1184, &[goes_on, returns], block, 0x44);
    assert_eq!(node(RETAIL, 0), [returns, 0x2_4000, 0, u32::MAX]);
    assert_eq!(node(FIXED, 0), [returns, 0, 0x801F_AA00, u32::MAX]);
    assert_eq!(node(FIXED, 0x8015_0000), node(RETAIL, 0x8015_0000));
}

#[test]
fn the_fortress_no_longer_answers_to_the_castles_flag() {
    // What the game reads, less its box, for a tile of the fortress under some story flags.
    let read = |rules, flags: &[u16], [x, z]: [u8; 2]| {
        let man = &Disc::patched(rules).scenes()["deroa"].1;
        let table = Encounters::parse(&man[Man::parse(man).unwrap().sections[0].clone()]).unwrap();
        let chosen =
            table.conditions.iter().position(|it| it.flag == 0xFFFF || flags.contains(&it.flag));
        let sizes: Vec<_> = table.conditions.iter().map(|it| it.regions as usize).collect();
        let group = &table.regions[sizes[..chosen?].iter().sum()..][..sizes[chosen?]];
        let holds = |[left, top, right, bottom]: [u8; 4]| {
            (left..=right).contains(&x) && (top..=bottom).contains(&z)
        };
        group.iter().find(|region| holds(region.tiles)).map(|it| (it.rate, it.backdrop_and_warps))
    };
    for tile in [[5, 100], [90, 9]] {
        assert_ne!(read(RETAIL, &[0x15], tile), read(RETAIL, &[], tile));
        assert_eq!(read(FIXED, &[0x15], tile), read(RETAIL, &[], tile));
        assert_eq!(read(FIXED, &[0x15, 0x521], tile), read(RETAIL, &[0x521], tile));
    }
}
