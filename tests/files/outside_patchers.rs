//! Our patches in other people's tools, and theirs in ours.

use std::fs;
use std::path::Path;

use rgpatch::image::Image;
use rgpatch::output::{Format, Patch, PatchFault, Transaction};
use rgpatch::rules::GameId;

use crate::fixtures::{PRG_LEN, changes, disc_bytes, image, noise, output, rom_forms, tool};
use crate::support::Folder;

/// Applies the file `theirs` the way the command does.
fn apply_theirs(folder: &Path, base: &Image) -> anyhow::Result<Vec<u8>> {
    let mut transaction = Transaction::new([folder.join("base")], true);
    transaction.apply(base, &Patch::open(&folder.join("theirs"))?, &folder.join("by-us"))?;
    transaction.commit()?;
    Ok(fs::read(folder.join("by-us"))?)
}

/// `apply` makes `by-them` from `base` and `ours`; each of `makes` makes `theirs` for `target`.
fn both_ways(format: Format, program: &str, apply: &str, makes: &[&str], disc_sectors: usize) {
    let forms = rom_forms(&noise(1, PRG_LEN));
    let roms = forms.into_iter().map(|(_, bytes)| image(bytes));
    for (seed, base) in (0..).zip(roms.chain([image(disc_bytes(1, disc_sectors))])) {
        if format.caveat(&base).is_some() {
            continue;
        }
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        let changes = changes(&base, seed);
        let target = output(&base, &changes);
        fs::write(folder.join("base"), base.to_vec().unwrap()).unwrap();
        fs::write(folder.join("target"), &target).unwrap();
        fs::write(folder.join("ours"), format.encode(&base, &changes).unwrap()).unwrap();
        tool(folder, program, apply);
        assert!(fs::read(folder.join("by-them")).unwrap() == target, "{apply}, base {seed}");
        for make in makes {
            tool(folder, program, make);
            assert!(apply_theirs(folder, &base).unwrap() == target, "{make}, base {seed}");
        }
    }
}

#[test]
#[ignore = "needs xdelta3"]
fn xdelta3_agrees() {
    let makes =
        ["-e -f -s base target theirs", "-e -f -S none -9 -A -W 16384 -s base target theirs"];
    // The disc is longer than one of our windows.
    both_ways(Format::Xdelta, "xdelta3", "-d -s base ours by-them", &makes, 4000);
}

/// Short words in random order, which an encoder covers with every kind of short instruction.
fn prose(seed: u64) -> Vec<u8> {
    let words = noise(9, 2048);
    let word = |pick: &[u8]| &words[usize::from(pick[0]) * 7..][..1 + usize::from(pick[1] % 9)];
    let prg: Vec<_> = noise(seed, PRG_LEN).chunks(2).flat_map(word).copied().collect();
    rom_forms(&prg[..PRG_LEN]).remove(0).1
}

fn with_prose(test: impl Fn(&Path, &Image)) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("base"), prose(1)).unwrap();
    fs::write(folder.path().join("target"), prose(2)).unwrap();
    test(folder.path(), &image(prose(1)));
}

#[test]
#[ignore = "needs xdelta3"]
fn xdelta3s_dense_patches_apply_and_an_unsupported_compression_is_named() {
    with_prose(|folder, base| {
        tool(folder, "xdelta3", "-e -f -9 -S none -s base target theirs");
        assert!(apply_theirs(folder, base).unwrap() == prose(2));
        let fault = |base| apply_theirs(folder, &image(base)).unwrap_err().downcast().ok();
        assert_eq!(fault(prose(2)), Some(PatchFault::AlreadyPatched));
        assert_eq!(fault(prose(3)), Some(PatchFault::WrongBaseOrDamaged));
        for windows in [16384, 1 << 20] {
            tool(folder, "xdelta3", &format!("-e -f -S lzma -W {windows} -s base target theirs"));
            assert!(apply_theirs(folder, base).unwrap() == prose(2));
        }
        tool(folder, "xdelta3", "-e -f -S djw -s base target theirs");
        let error = apply_theirs(folder, base).unwrap_err().to_string();
        assert!(error.contains("DJW secondary compression"), "{error}");
    });
}

#[test]
#[ignore = "needs RGPATCH_FLIPS"]
fn flips_agrees() {
    let flips = std::env::var("RGPATCH_FLIPS").unwrap();
    let apply = "--apply --exact ours base by-them";
    let delta = "--create --exact --bps-delta base target theirs";
    let linear = "--create --exact --bps-linear base target theirs";
    both_ways(Format::Bps, &flips, apply, &[delta, linear], 40);
    both_ways(Format::Ips, &flips, apply, &["--create --exact --ips base target theirs"], 40);
    with_prose(|folder, base| {
        tool(folder, &flips, delta);
        assert!(apply_theirs(folder, base).unwrap() == prose(2));
    });
}

#[test]
#[ignore = "needs RGPATCH_FLIPS"]
fn flips_patches_apply_to_a_rom_with_another_header() {
    let flips = std::env::var("RGPATCH_FLIPS").unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let forms = rom_forms(&noise(1, PRG_LEN));
    for (maker, base) in
        forms.iter().filter(|(name, _)| ["ines", "nes2", "headerless"].contains(name))
    {
        let mut target = base.clone();
        target[5000] ^= 1;
        fs::write(folder.join("base"), base).unwrap();
        fs::write(folder.join("target"), &target).unwrap();
        tool(folder, &flips, "--create --exact --bps base target theirs");
        for (player, rom) in &forms {
            let result = apply_theirs(folder, &image(rom.clone())).unwrap();
            assert!(
                result.len() == 16 + PRG_LEN && result.ends_with(&target),
                "{maker} to {player}"
            );
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_PATCHER"]
fn legaia_patcher_agrees() {
    let theirs = std::env::var("RGPATCH_LEGAIA_PATCHER").unwrap();
    let folder = Folder::with_sample(GameId::Legaia);
    folder.ok("--seed 1 --preset hard in ours.bin");
    folder.ok("--seed 1 --preset hard --no-block-check in ours.ppf");
    tool(
        &folder.path(""),
        &theirs,
        "verify --allow-region-mismatch --input in --patch ours.ppf --output by-them.bin",
    );
    assert!(folder.read("by-them.bin") == folder.read("ours.bin"));

    let randomize = "randomize --allow-region-mismatch --input in --seed 1 --drops random --patch theirs.ppf --output theirs.bin";
    tool(&folder.path(""), &theirs, randomize);
    folder.ok("apply theirs.ppf in by-us.bin");
    assert!(folder.read("by-us.bin") == folder.read("theirs.bin"));
    assert!(folder.read("by-us.bin") != folder.read("in"));
}

#[test]
#[ignore = "needs RGPATCH_APPLYPPF and RGPATCH_MAKEPPF"]
fn the_reference_ppf_tools_agree() {
    let folder = Folder::new();
    let run =
        |variable, arguments| tool(&folder.path(""), &std::env::var(variable).unwrap(), arguments);
    let base = image(disc_bytes(1, 40));
    let changes = changes(&base, 1);
    folder.write("base", base.to_vec().unwrap());
    folder.write("target", base.to_vec().unwrap());
    folder.write("ours", Format::Ppf.encode(&base, &changes).unwrap());
    folder.write("id", "A description");
    run("RGPATCH_APPLYPPF", "a target ours");
    assert!(folder.read("target") == output(&base, &changes));
    for make in ["c base target theirs", "c -u -x -f id base target theirs"] {
        run("RGPATCH_MAKEPPF", make);
        assert!(apply_theirs(&folder.path(""), &base).unwrap() == folder.read("target"), "{make}");
    }
}
