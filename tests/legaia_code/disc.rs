//! A patched disc, loaded into the test machines.

use machines::psx::{Console, Field, Prompt, Scenes};
use rgpatch::games::legaia::archive::{Archive, BlockNames};
use rgpatch::games::legaia::carrier;
use rgpatch::games::legaia::exe::{Exe, HEADER_LEN};
use rgpatch::games::legaia::layout::Entry;
use rgpatch::image::{Image, Medium};
use rgpatch::output::{Changes, Edits};
use rgpatch::rules::GameId;
use rgpatch::{Patcher, Run};

use crate::support::{self, Folder};

const EXE_AT: u32 = 0x8001_0000;
pub const OVERLAY_AT: u32 = 0x801C_E818;
pub const BATTLE: (Entry, u32) = (Entry(898), OVERLAY_AT);
pub const FIELD: (Entry, u32) = (Entry(897), OVERLAY_AT);
pub const MENU: (Entry, u32) = (Entry(899), OVERLAY_AT);
pub const FLUTE: (Entry, u32) = (Entry(925), 0x801F_69D8);

pub fn sample() -> &'static Patcher {
    support::sample_patcher(GameId::Legaia)
}

/// The sample with these edits made.
pub fn sample_after(edits: &Edits) -> Patcher {
    let image = sample().image();
    Patcher::new(image.patched(&Changes::new(image, edits).unwrap())).unwrap()
}

pub struct Disc {
    pub exe: Exe,
    pub archive: Archive,
    names: BlockNames,
}

impl Disc {
    pub fn of(image: &Image) -> Self {
        let Medium::Disc(disc) = image.medium() else { panic!("not a disc") };
        Self {
            exe: Exe::open(disc).unwrap(),
            archive: Archive::open(disc).unwrap(),
            names: BlockNames::open(disc).unwrap(),
        }
    }

    /// The sample under these rules.
    pub fn patched(rules: &str) -> Self {
        Self::with_run(rules).0
    }

    pub fn with_run(rules: &str) -> (Self, Run) {
        let run = support::run(sample(), rules);
        (Self::of(&sample().image().patched(&run.changes)), run)
    }

    /// What the command line makes of the sample in `folder`.
    pub fn written(folder: &Folder, options: &str) -> Self {
        folder.ok(&format!("{options} --force in out.bin"));
        Self::of(&Image::from_bytes(folder.read("out.bin")).unwrap())
    }

    /// With the executable and these overlays in RAM.
    pub fn console(&self, overlays: &[(Entry, u32)]) -> Console {
        let mut console = Console::default();
        console.ram.write(EXE_AT, &self.exe.file_bytes()[HEADER_LEN..]);
        for &(entry, address) in overlays {
            console.ram.write(address, &self.archive.read_all(entry).unwrap());
        }
        console
    }

    pub fn scenes(&self) -> Scenes {
        let scene = |entry| {
            let (_, stored, _) = carrier::find(&self.archive, entry).unwrap()?;
            let name = self.names.of(entry)?;
            Some((name.to_string(), (self.names.number(name)?, stored.bytes().to_vec())))
        };
        (0..863).map(Entry).filter_map(scene).collect()
    }

    pub fn field(&self) -> Field {
        Field::new(self.console(&[FIELD]), self.scenes())
    }
}

/// Reads boxes for as long as they come: their lines, and what follows them.
pub fn read_on(field: &mut Field, mut prompt: Prompt) -> (Vec<String>, Prompt) {
    let mut read = Vec::new();
    while let Prompt::Say(lines) = prompt {
        read.extend(lines);
        prompt = field.go_on();
    }
    (read, prompt)
}

/// The reasons of a run's notes, a line each.
pub fn notes(run: &Run) -> String {
    run.plan.notes.iter().map(|note| format!("{}: {}\n", note.subject, note.reason)).collect()
}
