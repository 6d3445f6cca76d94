//! Builds the offline page, `target/web/rgpatch.html`.
//!
//!     cargo run --package rgpatch-bundle -- [PROFILE]
//!
//! The profile is `release` by default. `dev` builds far sooner, and gives a large, slow page.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use data_encoding::BASE64;
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const WORKER_SCRIPTS: [&str; 2] = ["blobs.js", "worker.js"];
const PAGE_SCRIPTS: [&str; 5] = ["dom.js", "engine.js", "storage.js", "form.js", "page.js"];

fn main() -> Result<()> {
    let profile = env::args().nth(1).unwrap_or_else(|| "release".into());
    let module = compile(&profile)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&module).no_modules(true)?.omit_default_module_path(true);
    let mut bound = bindgen.remove_name_section(profile == "release").generate_output()?;
    let page = page(&bound.wasm_mut().emit_wasm(), bound.js())?;

    let folder =
        module.ancestors().nth(3).context("the module is in no target folder")?.join("web");
    fs::create_dir_all(&folder)?;
    let path = folder.join("rgpatch.html");
    fs::write(&path, &page)?;
    println!("Wrote {} ({:.2} MB)", path.display(), page.len() as f64 / 1e6);
    Ok(())
}

/// Builds the WebAssembly module, and returns its path.
fn compile(profile: &str) -> Result<PathBuf> {
    let build = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["rustc", "--locked", "--package", "rgpatch-web", "--target", TARGET])
        .args(["--profile", profile, "--message-format", "json-render-diagnostics"])
        // As much stack as the command line has on Linux.
        .args(["--", "-Clink-arg=-zstack-size=8388608"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        build.status.success(),
        "the module did not build; if its target is missing, run `rustup target add {TARGET}`"
    );
    let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter();
    let files = messages.flatten().filter_map(|message: serde_json::Value| {
        message["filenames"][0].as_str().filter(|it| it.ends_with(".wasm")).map(PathBuf::from)
    });
    files.last().context("Cargo named no module")
}

fn read(name: &str) -> Result<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page").join(name);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn script(glue: &str, names: &[&str]) -> Result<String> {
    let own: String = names.iter().map(|name| read(name)).collect::<Result<_>>()?;
    let script = format!("\"use strict\";\n{glue}\n{own}");
    ensure!(!script.contains("</script"), "a script would close its own element");
    Ok(script)
}

fn page(module: &[u8], glue: &str) -> Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(module)?;
    let (style, page_script) = (read("style.css")?, script("", &PAGE_SCRIPTS)?);
    let hash = |text: &str| BASE64.encode(&Sha256::digest(text));
    let slots = [
        ("style-hash", hash(&style)),
        ("script-hash", hash(&page_script)),
        ("style", style),
        ("script", page_script),
        ("worker", script(glue, &WORKER_SCRIPTS)?),
        ("module", BASE64.encode(&packed.finish()?)),
    ];
    slots.into_iter().try_fold(read("index.html")?, |page, (name, text)| {
        let slot = format!("{{{{{name}}}}}");
        ensure!(page.matches(&slot).count() == 1, "the page must hold {slot} once");
        Ok(page.replace(&slot, &text))
    })
}
