//! What every test binary shares. Each uses only a part.
#![allow(dead_code)]

pub mod power_on;
pub mod stand_in;

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::OnceLock;

use assert_cmd::Command;
use rgpatch::rules::GameId;
use rgpatch::{Patcher, Rules, Run};
use tempfile::TempDir;

/// The binary under test.
pub fn rgpatch() -> Command {
    Command::new(env!("CARGO_BIN_EXE_rgpatch"))
}

/// The path that an ignored test was asked to use, such as `RGPATCH_FF1_ROM`.
pub fn path_from(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("this test needs {variable}")).into()
}

/// The small sample image of a game, written once for each test binary. Do not change it.
pub fn sample(game: GameId) -> &'static Path {
    static PATHS: [OnceLock<PathBuf>; 2] = [OnceLock::new(), OnceLock::new()];
    PATHS[game as usize].get_or_init(|| {
        let name = format!("{}-{game}.{}", env!("CARGO_CRATE_NAME"), extension(game));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        rgpatch().args(["sample", game.name(), "--force"]).arg(&path).assert().success();
        path
    })
}

pub fn extension(game: GameId) -> &'static str {
    match game {
        GameId::Legaia => "bin",
        GameId::Ff1 => "nes",
    }
}

/// The sample image, opened once.
pub fn sample_patcher(game: GameId) -> &'static Patcher {
    static PATCHERS: [OnceLock<Patcher>; 2] = [OnceLock::new(), OnceLock::new()];
    PATCHERS[game as usize].get_or_init(|| Patcher::open(sample(game)).unwrap())
}

/// The retail Final Fantasy ROM, opened once.
pub fn retail_ff1() -> &'static Patcher {
    static PATCHER: OnceLock<Patcher> = OnceLock::new();
    PATCHER.get_or_init(|| Patcher::open(path_from("RGPATCH_FF1_ROM")).unwrap())
}

/// Rules in the syntax of a rules file, with `;` for a line end: `seed = 1; preset = 'hard'`.
pub fn rules(text: &str) -> Rules {
    toml::from_str(&text.replace(';', "\n")).unwrap()
}

/// Plans, checks and builds one run in memory.
pub fn run(patcher: &Patcher, text: &str) -> Run {
    patcher
        .job(rules(text))
        .and_then(|job| job.run())
        .unwrap_or_else(|error| panic!("{text}: {error:#}"))
}

/// The bytes of the image that a run gives.
pub fn patched_bytes(patcher: &Patcher, run: &Run) -> Vec<u8> {
    patcher.image().patched(&run.changes).to_vec().unwrap()
}

/// An empty folder to run the binary in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// A folder that holds a copy of the game's sample, named `in`.
    pub fn with_sample(game: GameId) -> Self {
        let folder = Self::new();
        std::fs::copy(sample(game), folder.path("in")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned())
            .collect();
        names.sort();
        names
    }

    /// Runs the binary here with the words of `line` as arguments.
    pub fn output(&self, line: &str) -> Output {
        rgpatch().current_dir(self.0.path()).args(line.split_whitespace()).output().unwrap()
    }

    /// Runs a command that must succeed, and returns all that it printed.
    pub fn ok(&self, line: &str) -> String {
        self.exits(0, line)
    }

    /// Runs a command that must succeed, and returns its standard output as JSON.
    pub fn json(&self, line: &str) -> serde_json::Value {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must be refused as bad input and leave no new file.
    pub fn refused(&self, line: &str) -> String {
        let before = self.names();
        let message = self.exits(2, line);
        assert_eq!(self.names(), before, "{line}");
        message
    }

    pub fn exits(&self, code: i32, line: &str) -> String {
        let output = self.output(line);
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(code), "{line}: {printed}");
        printed
    }
}
