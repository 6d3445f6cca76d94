//! What the worker's JavaScript provides: the browser's files, and a line to the page.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use rgpatch::image::Source;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Reads a file or a blob, of which it holds only a few slices.
    #[derive(Clone)]
    pub type BlobReader;
    #[wasm_bindgen(method, getter)]
    fn name(this: &BlobReader) -> String;
    #[wasm_bindgen(method, getter)]
    fn length(this: &BlobReader) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(this: &BlobReader, offset: f64, into: &mut [u8]) -> Result<(), JsValue>;

    /// Builds a blob from front to back.
    pub type BlobWriter;
    #[wasm_bindgen(constructor)]
    pub fn new() -> BlobWriter;
    #[wasm_bindgen(method)]
    pub fn write(this: &BlobWriter, bytes: &[u8]);
    /// Adds a slice of another blob without reading it.
    #[wasm_bindgen(method)]
    pub fn copy(this: &BlobWriter, from: &BlobReader, start: f64, end: f64);
    #[wasm_bindgen(method)]
    pub fn finish(this: &BlobWriter) -> BlobReader;

    /// Names the work that starts now, for the progress bar.
    #[wasm_bindgen(js_namespace = host)]
    pub fn step(name: &str);
    /// Says which files held the game, so that the page can remember them.
    #[wasm_bindgen(js_namespace = host)]
    pub fn opened(files: Vec<BlobReader>);
    /// Has the page download a file.
    #[wasm_bindgen(js_namespace = host)]
    pub fn deliver(name: &str, file: &BlobReader);
    #[wasm_bindgen(js_namespace = host, js_name = notePanic)]
    pub fn note_panic(message: &str);
}

impl Source for BlobReader {
    fn size(&self) -> u64 {
        self.length() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.read(offset as f64, buffer).map_err(|_| {
            anyhow!(
                "the browser cannot read the file, which is a folder, has changed or has filled its storage; choose the file again, and extract it first if it is an archive"
            )
        })
    }
}

impl BlobReader {
    pub fn holding(bytes: &[u8]) -> Self {
        let writer = BlobWriter::new();
        writer.write(bytes);
        writer.finish()
    }

    pub fn path(&self) -> PathBuf {
        self.name().into()
    }

    pub fn stream(&self) -> impl Read {
        Stream { file: self, at: 0 }
    }
}

struct Stream<'a> {
    file: &'a BlobReader,
    at: u64,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (self.file.size() - self.at).min(buffer.len() as u64) as usize;
        self.file.read_at(self.at, &mut buffer[..len]).map_err(io::Error::other)?;
        self.at += len as u64;
        Ok(len)
    }
}
