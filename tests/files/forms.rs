//! Every form of one dump gives the same game.

use std::fs;

use rgpatch::rules::GameId;

use crate::fixtures::{rom_forms, tool};
use crate::packing::{cooked, cue, ecm, zip};
use crate::support::{Folder, sample};

/// Little to plan, since every case runs it.
const RULES: &str = "--seed 7 --parts stats --spoiler json";

/// A folder with the sample as `in` and as `Game (USA).bin`, and the run that it gives.
struct Reference {
    folder: Folder,
    out: &'static str,
    game: Vec<u8>,
    spoiler: String,
}

impl Reference {
    fn new(game: GameId) -> Self {
        Self::writing(game, "out.bin")
    }

    fn writing(game: GameId, out: &'static str) -> Self {
        let folder = Folder::with_sample(game);
        folder.write("Game (USA).bin", folder.read("in"));
        folder.ok(&format!("{RULES} in {out}"));
        Self { out, game: folder.read(out), spoiler: folder.text("out.spoiler.json"), folder }
    }

    fn check(&self, input: &str, case: &str) {
        fs::remove_file(self.folder.path(self.out)).unwrap();
        self.folder.ok(&format!("{RULES} {input} {}", self.out));
        assert!(self.folder.read(self.out) == self.game, "{case}");
        assert!(self.folder.text("out.spoiler.json") == self.spoiler, "{case}");
    }

    /// The file has no extension, so only its content can tell what it is.
    fn check_bytes(&self, case: &str, bytes: impl AsRef<[u8]>) {
        self.folder.write("form", bytes);
        self.check("form", case);
    }
}

#[test]
fn cue_sheets_as_people_have_them() {
    let reference = Reference::writing(GameId::Legaia, "out.ppf");
    let plain = cue("Game (USA).bin");
    let utf16: Vec<_> =
        format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, Vec<u8>); _] = [
        ("plain", plain.clone().into()),
        ("CRLF and BOM", format!("\u{FEFF}{}", plain.replace('\n', "\r\n")).into()),
        ("CR alone", plain.replace('\n', "\r").into()),
        ("UTF-16", utf16),
        ("lower case, the name too", plain.to_lowercase().into()),
        ("unquoted, with tabs", plain.replace('"', "").replace(" BINARY", "\tBINARY").into()),
        ("Windows path", cue(r"C:\Users\Me\ISOs\GAME (USA).BIN").into()),
        ("Unix path", cue("/home/me/Game (USA).bin").into()),
        (
            "Latin-1 remarks",
            [b"REM FILE \"caf\xE9\"\nCATALOG 0000000000000\n", plain.as_bytes()].concat(),
        ),
        ("single quotes", plain.replace('"', "'").into()),
        ("wrong mode", plain.replace("MODE2", "MODE1").into()),
    ];
    for (case, sheet) in cases {
        reference.check_bytes(case, sheet);
    }
    reference.folder.write("sheets/game.cue", cue(r"..\Game (USA).bin"));
    reference.check("sheets/game.cue", "relative to the sheet");
}

#[test]
fn cue_sheets_that_spell_the_name_as_another_system_does() {
    let reference = Reference::writing(GameId::Legaia, "out.ppf");
    let folder = &reference.folder;
    let sheet =
        |name: &[u8]| [b"FILE \"", name, b".bin\" BINARY\r\n TRACK 01 MODE2/2352\r\n"].concat();
    let cases: [(&str, &str, &[u8]); _] = [
        ("Windows-1252", "Légaia", b"L\xE9gaia"),
        ("Mac Roman, to a name from macOS", "Le\u{301}gaia", b"L\x8Egaia"),
        ("Windows-1251", "Легайя", b"\xCB\xE5\xE3\xE0\xE9\xFF"),
        ("composed, to a name from macOS", "Le\u{301}gaia", "Légaia".as_bytes()),
        ("from macOS", "Légaia", "Le\u{301}gaia".as_bytes()),
    ];
    for (case, on_disk, in_sheet) in cases {
        let track = folder.path(&format!("{on_disk}.bin"));
        fs::rename(folder.path("in"), &track).unwrap();
        reference.check_bytes(case, sheet(in_sheet));
        fs::rename(track, folder.path("in")).unwrap();
    }
    folder.write("Légaia.bin", "one");
    folder.write("Lègaia.bin", "or the other");
    for name in [&b"L\xE9gaia"[..], b"\x83\x8C\x83K\x83C\x83A"] {
        folder.write("form", sheet(name));
        let message = folder.refused("form never.bin");
        assert!(message.contains("old encoding") && message.contains("as UTF-8"), "{message}");
    }
}

/// The disc after two seconds of pregap, as Mode 2 sectors or as zeros.
fn with_pregap(disc: &[u8], has_headers: bool) -> Vec<u8> {
    let blank = if has_headers { &disc[..2352] } else { &[0; 2352] };
    [&blank.repeat(150), disc].concat()
}

const PREGAP_SHEET: &str =
    "FILE \"gap.bin\" BINARY\n TRACK 01 MODE2/2352\n INDEX 00 00:00:00\n INDEX 01 00:02:00\n";

#[test]
fn a_pregap_is_left_out() {
    let reference = Reference::new(GameId::Legaia);
    let disc = reference.folder.read("in");
    for has_headers in [true, false] {
        let dump = with_pregap(&disc, has_headers);
        reference.folder.write("gap.bin", &dump);
        reference.check_bytes("by its sheet", PREGAP_SHEET);
        reference.check_bytes("in a zip", zip(&[("gap.bin", &dump)]));
        reference.folder.ok("--force gap.bin plain.bin");
        assert!(reference.folder.read("plain.bin") == disc);
    }
    reference.check_bytes("ECM", ecm(&with_pregap(&disc, true)));
}

#[test]
fn packed_discs() {
    let reference = Reference::new(GameId::Legaia);
    let disc = reference.folder.read("in");
    let packed = ecm(&disc);
    let sheet = cue("a.bin");
    let litter: [(&str, &[u8]); _] = [
        ("Game/a.cue", sheet.as_bytes()),
        ("__MACOSX/._a.bin", b"\0\x05\x16\x07"),
        ("card.mcr", &[0; 128 << 10]),
        ("Game/a.bin", &disc),
    ];
    reference.check_bytes("zip", zip(&litter));
    reference.check_bytes("ECM", &packed);
    reference.check_bytes("ECM in a zip", zip(&[("a.bin.ecm", &packed)]));
    reference.folder.write("a.bin.ecm", &packed);
    reference.check_bytes("a sheet whose track is packed", sheet);
    for name in ["game.img", "game.iso", "game.zip"] {
        reference.folder.write(name, &disc);
        reference.check(name, name);
    }
    reference.folder.ok("a.bin.ecm unpacked.bin");
    assert!(reference.folder.read("unpacked.bin") == disc);
}

#[test]
fn roms_under_any_header() {
    let reference = Reference::new(GameId::Ff1);
    assert_eq!(reference.game[6..16], [0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    for (case, rom) in rom_forms(&fs::read(sample(GameId::Ff1)).unwrap()[16..]) {
        reference.check_bytes(case, &rom);
        reference.check_bytes(
            case,
            zip(&[("readme.txt", b"Enjoy"), ("game.sav", &[0; 8192]), ("game", &rom)]),
        );
        reference.folder.ok("--force form unpacked.nes");
        assert!(reference.folder.read("unpacked.nes") == rom, "{case}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_compatible_hack_works_and_is_not_called_retail() {
    let folder = Folder::new();
    let mut rom = fs::read(crate::support::path_from("RGPATCH_FF1_ROM")).unwrap();
    folder.write("retail", &rom);
    // A byte of the map graphics.
    rom[0xC100] ^= 1;
    folder.write("hack", rom);
    assert!(!folder.ok("--seed 1 retail a.nes").contains("not the retail"));
    assert!(folder.ok("--seed 1 hack b.nes").contains("not the retail"));
}

#[test]
#[ignore = "needs zip"]
fn zips_made_by_zip() {
    for game in [GameId::Legaia, GameId::Ff1] {
        let reference = Reference::new(game);
        for (case, option) in
            [("deflated", "-1"), ("stored", "-0"), ("zip64", "-1 -fz"), ("streamed", "-1 -fd")]
        {
            tool(&reference.folder.path(""), "zip", &format!("{option} {case}.zip in"));
            reference.check(&format!("{case}.zip"), case);
        }
    }
    let folder = Folder::with_sample(GameId::Ff1);
    for (option, cause) in [("-P secret", "password"), ("-Z bzip2", "method")] {
        tool(&folder.path(""), "zip", &format!("{option} {cause}.zip in"));
        let message = folder.refused(&format!("{cause}.zip out.nes"));
        assert!(message.contains(&format!(" {cause}")) && message.contains("extract"), "{message}");
    }
}

#[test]
#[ignore = "needs RGPATCH_BIN2ECM"]
fn an_ecm_made_by_bin2ecm() {
    let reference = Reference::new(GameId::Legaia);
    tool(&reference.folder.path(""), &std::env::var("RGPATCH_BIN2ECM").unwrap(), "in in.ecm");
    // The tool strips a sector only if its own EDC and ECC agree with ours.
    assert!(reference.folder.read("in.ecm").len() <= ecm(&reference.folder.read("in")).len());
    reference.check("in.ecm", "bin2ecm");
}

#[test]
#[ignore = "needs chdman"]
fn chds_made_by_chdman() {
    let reference = Reference::new(GameId::Legaia);
    let folder = &reference.folder;
    let chdman = |arguments: &str| tool(&folder.path(""), "chdman", arguments);
    folder.write("in.cue", cue("in"));
    for options in ["-c cdlz,cdzl,cdfl", "-c cdzl -hs 2448", "-c none"] {
        chdman(&format!("createcd -f -i in.cue -o in.chd {options}"));
        reference.check("in.chd", options);
    }

    folder.write("gap.cue", PREGAP_SHEET);
    folder.write("gap.bin", with_pregap(&folder.read("in"), true));
    folder.write("unstored.cue", cue("in").replace("    INDEX", "PREGAP 00:02:00\nINDEX"));
    for name in ["gap", "unstored"] {
        chdman(&format!("createcd -i {name}.cue -o {name}.chd -c none"));
        reference.check(&format!("{name}.chd"), name);
    }

    chdman("createcd -i out.cue -o out.chd -c none");
    chdman("extractcd -i out.chd -o back.cue -ob back.bin");
    assert!(folder.read("back.bin") == reference.game, "chdman reads our sheet");

    chdman("createcd -f -i in.cue -o in.chd -c cdzl");
    let whole = folder.read("in.chd");
    reference.check_bytes("CHD in a zip", zip(&[("in.chd", &whole)]));
    let mut flipped = whole.clone();
    flipped[whole.len() * 9 / 10] ^= 1;
    folder.write("flipped.chd", flipped);
    folder.write("short.chd", &whole[..whole.len() / 2]);
    folder.write("in.iso", cooked(&folder.read("in"), 24..2072));
    folder.write("two.cue", cue("in") + "  TRACK 02 AUDIO\n    INDEX 01 00:04:00\n");
    chdman("createcd -i in.iso -o iso.chd -c none");
    chdman("createcd -i two.cue -o two.chd -c none");
    chdman("createraw -i in.iso -o raw.chd -us 2048 -hs 4096 -c none");
    chdman("createcd -i out.cue -o child.chd -op in.chd -c cdzl");
    let causes = [
        ("flipped", "damaged"),
        ("short", "truncated"),
        ("iso", "2048-byte"),
        ("two", "2 tracks"),
        ("raw", "not a CD"),
        ("child", "a parent"),
    ];
    for (name, cause) in causes {
        let message = folder.refused(&format!("{name}.chd never.bin"));
        assert!(message.contains(cause), "{name}: {message}");
    }
}
