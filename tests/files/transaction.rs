//! What may be replaced, and what a failure leaves behind.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rgpatch::image::Image;
use rgpatch::output::{Changes, Edits, Format, Replace, Transaction};

use crate::fixtures::{PRG_LEN, changes, disc_bytes, image, listing, noise, output};

const NO_INPUTS: [&Path; 0] = [];

fn write(image: &Image, changes: &Changes, path: &Path, force: bool) -> Result<()> {
    let mut transaction = Transaction::new(NO_INPUTS, force);
    let pending = transaction.begin(image, path, Format::from_path(path))?;
    transaction.finish(pending, changes)?;
    transaction.commit().map(drop)
}

#[test]
fn only_an_unedited_file_is_replaced_without_force() {
    for base in [image(disc_bytes(1, 40)), image(noise(1, PRG_LEN))] {
        for name in ["out.bin", "out.ppf", "out.bps", "out.ips", "out.xdelta"] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(name);
            for seed in [1, 2] {
                write(&base, &changes(&base, seed), &path, false).unwrap();
            }
            let unedited = fs::read(&path).unwrap();
            assert!(name != "out.bin" || unedited == output(&base, &changes(&base, 2)));
            let flipped = (0..unedited.len()).step_by(unedited.len() / 23).map(|at| {
                let mut edited = unedited.clone();
                edited[at] ^= 1;
                edited
            });
            for edited in flipped.chain([[&unedited[..], &[0]].concat()]) {
                fs::write(&path, edited).unwrap();
                let before = listing(folder.path());
                let error = write(&base, &changes(&base, 3), &path, false).unwrap_err();
                assert!(error.to_string().contains("--force"), "{name}: {error}");
                assert_eq!(listing(folder.path()), before);
            }
            write(&base, &changes(&base, 2), &path, true).unwrap();
            assert!(fs::read(&path).unwrap() == unedited);
        }
    }
}

#[test]
fn a_disc_that_another_patcher_edited_with_valid_checksums_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.bin");
    let base = image(disc_bytes(1, 40));
    let ours = base.patched(&changes(&base, 1));
    let mut edits = Edits::new();
    edits.write(70 * 2048, b"translated", "test").unwrap();
    fs::write(&path, output(&ours, &Changes::new(&ours, &edits).unwrap())).unwrap();
    assert!(write(&base, &changes(&base, 2), &path, false).is_err());
}

#[test]
fn a_backup_of_the_input_gives_way_only_to_the_same_bytes() {
    for base in [image(disc_bytes(1, 40)), image(noise(1, PRG_LEN))] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("backup.bin");
        fs::write(&path, base.to_vec().unwrap()).unwrap();
        assert!(write(&base, &changes(&base, 1), &path, false).is_err());
        write(&base, &Changes::new(&base, &Edits::new()).unwrap(), &path, false).unwrap();
        assert!(fs::read(&path).unwrap() == base.to_vec().unwrap());
    }
}

#[test]
fn a_side_file_follows_its_callers_test() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("side");
    fs::write(&path, "old").unwrap();
    let add = |bytes: &str, replace| {
        Transaction::new(NO_INPUTS, false).add(&path, bytes, replace).is_ok()
    };
    assert!(!add("new", Replace::Never));
    assert!(add("old", Replace::Never));
    assert!(add("new", Replace::If(|old| old == b"old")));
    assert!(!add("new", Replace::If(|old| old == b"other")));
}

#[test]
fn a_failed_commit_puts_the_older_files_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("replaced"), "old").unwrap();
    let mut transaction = Transaction::new(NO_INPUTS, true);
    for (name, content) in [("replaced", "1"), ("added", "22"), ("blocked", "333")] {
        transaction.add(&path(name), content, Replace::Never).unwrap();
    }
    fs::create_dir(path("blocked")).unwrap();
    assert!(transaction.commit().is_err());
    assert_eq!(listing(folder.path()).into_keys().collect::<Vec<_>>(), ["blocked", "replaced"]);
    assert_eq!(fs::read(path("replaced")).unwrap(), b"old");
}

#[test]
fn a_file_that_appears_during_the_run_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let mut transaction = Transaction::new(NO_INPUTS, false);
    transaction.add(&path, "ours", Replace::Never).unwrap();
    fs::write(&path, "theirs").unwrap();
    assert!(transaction.commit().is_err());
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
}
