//! Assembles `patches/<game>/**/*.asm` into the relocatable objects of `src/games/link`,
//! so that users need no assembler. The source format is in `docs/assembly.md`.
//! Also turns Final Fantasy's enemizer table into JSON.

#[path = "build/assemble.rs"]
mod assemble;
#[path = "build/source.rs"]
mod source;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use source::AssemblyFile;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What differs between the games' processors.
struct Cpu {
    /// The folder under `patches/`.
    game: &'static str,
    align: u32,
    /// Whether a site's space is a bank number, which becomes the top byte of its address.
    banked: bool,
}

const CPUS: [Cpu; 2] =
    [Cpu { game: "ff1", align: 1, banked: true }, Cpu { game: "legaia", align: 4, banked: false }];

fn main() {
    println!("cargo::rerun-if-changed=patches");
    println!("cargo::rerun-if-changed=tables/rules");
    if let Err(error) = write_objects().and_then(|()| write_enemizer_table()) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn write_objects() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut objects = String::from("&[\n");
    for cpu in &CPUS {
        for name in sources_under(cpu.game)? {
            objects += &cached_object(&AssemblyFile::load(&name, cpu)?, cpu, &out)?;
        }
    }
    objects += "]\n";
    write_if_changed(&out.join("objects.rs"), &objects)
}

/// Parsing the table as TOML would take a tenth of a cartridge's run.
fn write_enemizer_table() -> Result<()> {
    const PATH: &str = "tables/ff1/enemizer.toml";
    println!("cargo::rerun-if-changed={PATH}");
    let table = fs::read_to_string(PATH)?.parse::<toml::Table>();
    let json = serde_json::to_string(&table.map_err(|error| format!("{PATH}: {error}"))?)?;
    write_if_changed(&Path::new(&env::var("OUT_DIR")?).join("ff1-enemizer.json"), &json)
}

/// An untouched file spares the crate a rebuild when only a data file changed.
fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::write(path, text)?;
    }
    Ok(())
}

/// Paths relative to `patches/`, sorted, with forward slashes on every system.
fn sources_under(folder: &str) -> Result<Vec<String>> {
    let path = Path::new("patches").join(folder);
    let mut found = Vec::new();
    if !path.is_dir() {
        return Ok(found);
    }
    for entry in fs::read_dir(path)? {
        let name = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if name.ends_with(".asm") {
            found.push(name);
        } else {
            found.extend(sources_under(&name)?);
        }
    }
    found.sort();
    Ok(found)
}

fn cached_object(source: &AssemblyFile, cpu: &Cpu, out: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    (source, include_str!("build/assemble.rs"), assemble::RELOCATE).hash(&mut hasher);
    let cache = out.join(format!("{:016x}.object", hasher.finish()));
    if let Ok(object) = fs::read_to_string(&cache) {
        return Ok(object);
    }
    let object = assemble::object(source, cpu)?;
    let partial = cache.with_extension("partial");
    fs::write(&partial, &object)?;
    fs::rename(partial, cache)?;
    Ok(object)
}
