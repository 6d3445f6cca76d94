//! No output is ever an input, under any name.

use std::fs;

use rgpatch::rules::GameId;

use crate::fixtures::listing;
use crate::packing::cue;
use crate::support::Folder;

fn check(folder: &Folder, lines: &[(&str, &str)]) {
    let before = listing(&folder.path(""));
    for (line, cause) in lines {
        for flag in ["", "--dry-run"] {
            let message = folder.refused(&format!("--seed 1 --force {flag} {line}"));
            assert!(message.contains(cause), "{flag} {line}: {message}");
            assert_eq!(listing(&folder.path("")), before, "{flag} {line}");
        }
    }
}

#[test]
fn an_input_is_refused_as_an_output_even_with_force() {
    let folder = Folder::with_sample(GameId::Legaia);
    fs::rename(folder.path("in"), folder.path("game.bin")).unwrap();
    folder.write("game.cue", cue("GAME.BIN"));
    folder.write("sub/other.cue", cue("../game.bin"));
    folder.write("rules.spoiler.txt", "preset = 'hard'");
    for name in ["hard.bin", "hard.ppf", "side.spoiler.json"] {
        fs::hard_link(folder.path("game.bin"), folder.path(name)).unwrap();
    }
    check(
        &folder,
        &[
            ("game.bin game.bin", "is the input"),
            ("game.bin ./sub/../game.bin", "is the input"),
            ("game.bin missing/../game.bin", "is the input"),
            ("game.bin hard.bin", "is the input"),
            ("game.bin hard.ppf", "is the input"),
            ("game.bin side.bin", "is the input"),
            ("game.cue game.bin", "is the input"),
            ("game.cue game.cue", "is the input"),
            ("game.cue game.img", "is the input"),
            ("game.bin game.img", "cue sheet of the input"),
            ("game.bin game.cue", "cue sheet of the input"),
            ("game.bin sub/other.bin", "cue sheet of the input"),
            ("--rules rules.spoiler.txt game.bin rules.bin", "is the input"),
            ("game.bin new.cue", "end the output's name in .bin"),
            ("game.bin hard.bin/x.bin", "hard.bin/x.bin: hard.bin is not a folder"),
            ("game.bin hard.bin/sub/x.ppf", "hard.bin is not a folder"),
            ("game.bin sub", "a folder"),
            ("game.bin sub/", "a folder"),
            ("game.bin a\"b.bin", "double quotes"),
        ],
    );
}

#[cfg(windows)]
#[test]
fn a_name_that_windows_does_not_allow_is_refused() {
    let folder = Folder::with_sample(GameId::Ff1);
    // To other programs, `in.` is the input, and `in:x` is a hidden stream inside it.
    for name in ["in.", "in:x", "a?.nes", "NUL", "con.nes", "new/Com1.bps"] {
        check(&folder, &[(&format!("in {name}"), "Windows does not allow the name")]);
    }
    folder.ok("--seed 1 in console.nes");
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with_sample(GameId::Ff1);
    symlink("in", folder.path("link.nes")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    check(
        &folder,
        &[
            ("in link.nes", "is the input"),
            ("link.nes in", "is the input"),
            ("in here/in", "is the input"),
        ],
    );

    folder.ok("--seed 1 in real.nes");
    let first = folder.read("real.nes");
    symlink("real.nes", folder.path("shortcut.nes")).unwrap();
    folder.ok("--seed 2 in shortcut.nes");
    assert!(folder.path("shortcut.nes").is_symlink() && folder.read("real.nes") != first);
}

#[test]
fn a_rerun_replaces_its_own_files_and_nothing_else() {
    for (game, sides) in
        [(GameId::Legaia, &["out.bin", "out.cue"][..]), (GameId::Ff1, &["out.bin"])]
    {
        let folder = Folder::with_sample(game);
        folder.ok("--seed 1 in out.bin");
        folder.ok("--seed 2 in out.bin");
        for name in sides.iter().chain(&["out.spoiler.json", "out.spoiler.txt"]) {
            let mut edited = folder.read(name);
            edited[20] ^= 1;
            folder.write(name, edited);
            let before = listing(&folder.path(""));
            let message = folder.refused("--seed 3 in out.bin");
            assert!(message.contains(name) && message.contains("--force"), "{message}");
            assert_eq!(folder.refused("--seed 3 --dry-run in out.bin"), message);
            folder.ok("--seed 3 --dry-run --force in out.bin");
            assert_eq!(listing(&folder.path("")), before);
            folder.ok("--seed 2 --force in out.bin");
        }
    }
}

#[test]
fn a_read_only_file_is_replaced_only_with_force() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in out.nes");
    let names = folder.names();
    for (seed, name) in [(2, "out.nes"), (3, "out.spoiler.txt")] {
        let older = folder.read(name);
        let mut permissions = folder.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(name), permissions).unwrap();
        let message = folder.refused(&format!("--seed {seed} in out.nes"));
        assert!(message.contains(&format!("{name} exists and is read-only")), "{message}");
        folder.ok(&format!("--seed {seed} --force in out.nes"));
        assert!(folder.read(name) != older, "{name}");
        assert_eq!(folder.names(), names);
    }
}

#[test]
fn a_dry_run_of_apply_refuses_what_the_real_one_would_and_makes_no_folder() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in a.bps");
    folder.write("backup.nes", folder.read("in"));
    let before = listing(&folder.path(""));
    for job in ["--seed 1", "apply a.bps", "apply a.spoiler.json"] {
        for out in ["in", "backup.nes"] {
            let real = folder.refused(&format!("{job} in {out}"));
            assert_eq!(folder.refused(&format!("{job} in {out} --dry-run")), real);
        }
        folder.ok(&format!("{job} in new/out.nes --dry-run"));
        assert_eq!(listing(&folder.path("")), before, "{job}");
        assert!(!folder.path("new").exists());
    }
}

#[test]
fn an_image_under_the_name_of_an_archive_is_said_to_be_bare() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in a.bps");
    for job in ["--seed 1", "apply a.bps", "apply a.spoiler.json"] {
        assert!(!folder.ok(&format!("{job} in out.nes")).contains("bare image"), "{job}");
        let said = folder.ok(&format!("{job} in out.ZIP"));
        assert!(said.contains("out.ZIP is a bare image, not a .zip file"), "{said}");
        assert!(folder.read("out.ZIP") == folder.read("out.nes"));
    }
}
