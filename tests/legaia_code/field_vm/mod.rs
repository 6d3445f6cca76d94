//! Boss Rush on the field VM of legend-of-legaia-re, which has run the retail game's scripts.
//! `RGPATCH_LEGAIA_FIELD_VM` names that project's built `liblegaia_engine_vm.rlib`, with its `deps`
//! folder beside it. The VM decides what each instruction does and where the script goes on. Text,
//! scenes and the hooks stay with our model.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::rc::Rc;

use machines::psx::{Act, Ram, address};

use crate::boss_rush::{RUSH, walk_every_path};
use crate::disc::Disc;
use crate::support::{Folder, path_from};

fn act(words: &[&str]) -> Option<Act> {
    fn number<T: std::str::FromStr<Err: std::fmt::Debug>>(word: &str) -> T {
        word.parse().unwrap()
    }
    Some(match *words {
        [] => return None,
        ["music", track] => Act::BattleMusic(number(track)),
        ["give", item] => Act::Give(number(item)),
        ["pay", gold] => Act::Pay(number(gold)),
        ["join", hero] => Act::Join(number(hero)),
        ["fight", row] => Act::Fight { row: number(row) },
        ["enter", scene] => Act::Enter(scene.into()),
        ["shop", ref ids @ ..] => Act::Shop(ids.iter().map(|id| number(id)).collect()),
        ["wait", frames] => Act::Wait(number(frames)),
        ["heal", hero] => Act::Heal(number(hero)),
        ["counter", index, value] => Act::SetCounter(number(index), number(value)),
        ["add", index, amount] => Act::AddToCounter(number(index), number(amount)),
        ["set", flag] => Act::SetFlag(number(flag)),
        ["clear", flag] => Act::ClearFlag(number(flag)),
        ["game-over"] => Act::GameOver,
        _ => panic!("the VM answered {words:?}"),
    })
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_FIELD_VM"]
fn every_path_of_every_stage_goes_as_written_on_the_outside_vm() {
    let (folder, library) = (Folder::new(), path_from("RGPATCH_LEGAIA_FIELD_VM"));
    let host = folder.path(&format!("host{}", std::env::consts::EXE_SUFFIX));
    let built = Command::new("rustc")
        .args([
            "--edition=2024",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/legaia_code/field_vm/host.rs"),
        ])
        .arg(format!("--extern=legaia_engine_vm={}", library.display()))
        .arg(format!("-Ldependency={}", library.with_file_name("deps").display()))
        .arg("-o")
        .arg(&host)
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    let mut host = Command::new(host).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let pipes =
        RefCell::new((host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap())));
    let steps = Rc::new(Cell::new(0));
    let counted = steps.clone();
    let mut field = Disc::patched(RUSH).field();
    field.interpreter = Rc::new(move |ram: &Ram, man: &[u8], pc: usize| {
        let (requests, answers) = &mut *pipes.borrow_mut();
        let levels = [0, 1, 2].map(|hero| ram.byte(address::hero(hero) + 0x130));
        let state = [ram.read(address::FLAGS, 512), ram.read(address::COUNTERS, 8), &levels];
        let at = u16::try_from(pc).unwrap().to_le_bytes();
        requests.write_all(&[&state.concat(), &at[..], &man[pc..][..32]].concat()).unwrap();
        let answer = answers.lines().next().unwrap().unwrap();
        let words: Vec<_> = answer.split_whitespace().collect();
        counted.set(counted.get() + 1);
        (act(&words[1..]), words[0].parse().unwrap())
    });
    walk_every_path(field);
    assert!(host.wait().unwrap().success());
    println!("the outside VM ran {} instructions", steps.get());
    assert!(steps.get() > 1000);
}
