//! A run that is cut short leaves no partial output, and the older files as they were.

use std::fs;
use std::process::{Command, Stdio};

use rgpatch::rules::GameId;

use crate::fixtures::listing;
use crate::support::Folder;

const BINARY: &str = env!("CARGO_BIN_EXE_rgpatch");

fn with_older_run() -> Folder {
    let folder = Folder::with_sample(GameId::Legaia);
    folder.ok("--seed 1 in out.bin");
    folder
}

/// A long disc, so that a signal lands while it is being copied.
fn with_long_disc() -> Folder {
    let folder = Folder::with_sample(GameId::Legaia);
    let disc = fs::File::options().write(true).open(folder.path("in")).unwrap();
    disc.set_len(400_000 * 2352).unwrap();
    folder
}

#[cfg(unix)]
#[test]
fn a_full_disk() {
    let folder = with_older_run();
    let before = listing(&folder.path(""));
    // A limit on file size fails a write part-way, as a full disk does, and needs no privilege.
    for blocks in [1, 2000] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" --seed 2 in out.bin");
        let outcome = Command::new("sh")
            .args(["-c", &script, BINARY])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(outcome.status.code(), Some(2), "{outcome:?}");
        assert!(
            String::from_utf8_lossy(&outcome.stderr).contains("the disk is full"),
            "{outcome:?}"
        );
        assert_eq!(listing(&folder.path("")), before);
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder() {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;
    let scratch = tempfile::tempdir().unwrap();
    let path = |name| scratch.path().join(name);
    // Copied by another process: a thread that forks meanwhile would keep the copy busy.
    assert!(Command::new("cp").arg(BINARY).arg(path("rgpatch")).status().unwrap().success());
    fs::copy(crate::support::sample(GameId::Ff1), path("in")).unwrap();
    fs::write(path("out.nes"), "older").unwrap();
    let before = listing(scratch.path());
    fs::set_permissions(scratch.path(), Permissions::from_mode(0o555)).unwrap();
    let mut command = Command::new(path("rgpatch"));
    // Permissions do not bind root.
    if scratch.path().metadata().unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    let outcome = command
        .args(["--seed", "1", "--force", "in", "out.nes"])
        .current_dir(scratch.path())
        .output();
    fs::set_permissions(scratch.path(), Permissions::from_mode(0o700)).unwrap();
    let outcome = outcome.unwrap();
    assert_eq!(outcome.status.code(), Some(2), "{outcome:?}");
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("read-only"), "{outcome:?}");
    assert_eq!(listing(scratch.path()), before);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_and_kill() {
    use std::os::unix::process::ExitStatusExt;
    let folder = with_older_run();
    let before = listing(&folder.path(""));
    let elsewhere = with_long_disc();
    for (signal, status) in [("INT", 130 << 8), ("TERM", 15), ("KILL", 9)] {
        // The shell waits for the id, so that sending the signal takes no start-up.
        let mut sender = Command::new("sh")
            .args(["-c", "read id; kill -s $0 $id", signal])
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let mut command = Command::new(BINARY);
        command.args(["--seed", "2", "--force"]).arg(elsewhere.path("in")).arg("out.bin");
        let mut run = command.current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap();
        let is_staged = |entry: fs::DirEntry| {
            fs::read_link(entry.path())
                .is_ok_and(|target| target.starts_with(folder.path("").canonicalize().unwrap()))
        };
        while !fs::read_dir(format!("/proc/{}/fd", run.id())).unwrap().flatten().any(is_staged) {
            assert!(run.try_wait().unwrap().is_none(), "the run ended before it opened an output");
        }
        std::io::Write::write_all(
            &mut sender.stdin.take().unwrap(),
            format!("{}\n", run.id()).as_bytes(),
        )
        .unwrap();
        sender.wait().unwrap();
        assert_eq!(run.wait().unwrap().into_raw(), status, "{signal}");
        assert_eq!(listing(&folder.path("")), before, "{signal}");
    }
}

#[cfg(not(target_os = "linux"))]
#[test]
fn a_kill_leaves_only_hidden_files_and_the_next_run_clears_them() {
    let folder = with_older_run();
    let before = listing(&folder.path(""));
    let elsewhere = with_long_disc();
    let mut command = Command::new(BINARY);
    command.args(["--seed", "2", "--force"]).arg(elsewhere.path("in")).arg("out.bin");
    let mut run = command.current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap();
    while folder.names().len() == before.len() {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before it opened an output");
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let mut left = listing(&folder.path(""));
    left.retain(|name, _| !name.starts_with(".rgpatch-"));
    assert_eq!(left, before);
    folder.ok("--seed 1 in out.bin");
    assert_eq!(listing(&folder.path("")), before);
}

/// Opens a file as an emulator opens its disc: others may read it, but not replace it.
#[cfg(windows)]
fn hold(path: std::path::PathBuf) -> fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(path).unwrap()
}

#[cfg(windows)]
#[test]
fn an_output_that_is_open_for_a_moment_is_waited_for() {
    let folder = with_older_run();
    let held = hold(folder.path("out.cue"));
    let mut command = Command::new(BINARY);
    command.args(["--seed", "2", "in", "out.bin"]).current_dir(folder.path(""));
    let mut run = command.stderr(Stdio::null()).spawn().unwrap();
    // The cue sheet is backed up just before the first try to replace it.
    while !folder.names().iter().any(|name| name.ends_with(".old")) {
        assert!(run.try_wait().unwrap().is_none(), "the run did not wait");
    }
    std::thread::sleep(std::time::Duration::from_millis(50));
    drop(held);
    assert!(run.wait().unwrap().success());
}

#[cfg(windows)]
#[test]
fn an_output_that_another_program_keeps_open() {
    let folder = with_older_run();
    let before = listing(&folder.path(""));
    for name in ["out.bin", "out.cue", "out.spoiler.txt"] {
        let _held = hold(folder.path(name));
        let message = folder.refused("--seed 2 in out.bin");
        assert!(message.contains(name) && message.contains("in use"), "{message}");
        assert_eq!(listing(&folder.path("")), before, "{name}");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let folder = Folder::with_sample(GameId::Ff1);
    for line in ["--seed 1 --json in out.nes", "inspect out.nes", "list modifiers"] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(folder.path(""));
        assert!(
            command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success(),
            "{line}"
        );
    }
}
