//! Data that is made while patching and linked like assembled code.

use super::{Guard, Kind, Placing};

/// A table with labels of its own and references to other labels.
#[derive(Clone, Debug)]
pub struct Blob {
    pub(super) place: Placing,
    pub(super) align: u32,
    pub(super) bytes: Vec<u8>,
    pub(super) labels: Vec<(String, u32)>,
    /// The offset, shape and symbol of each field that the linker fills.
    pub(super) fields: Vec<(usize, Kind, String)>,
}

impl Blob {
    /// An empty blob whose start is the symbol `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            labels: vec![(name.into(), 0)],
            place: Placing::Anywhere,
            align: 1,
            bytes: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Keeps the blob in one space.
    pub fn in_space(mut self, space: &'static str) -> Self {
        self.place = Placing::In(space);
        self
    }

    /// Writes the blob over original bytes.
    pub fn over(mut self, site: Guard) -> Self {
        self.place = Placing::Over(site);
        self
    }

    pub fn aligned(mut self, align: u32) -> Self {
        self.align = align;
        self
    }

    pub fn bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.bytes.extend_from_slice(bytes.as_ref());
        self
    }

    /// Names the position reached.
    pub fn label(mut self, name: impl Into<String>) -> Self {
        self.labels.push((name.into(), self.bytes.len() as u32));
        self
    }

    /// Appends `bytes` under the symbol `name`.
    pub fn table(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.label(name).bytes(bytes)
    }

    /// Appends a field that the linker fills with the value of `symbol`.
    pub fn field(mut self, kind: Kind, symbol: impl Into<String>) -> Self {
        let offset = self.bytes.len();
        self.fields.push((offset, kind, symbol.into()));
        self.bytes.resize(offset + kind.width(), 0);
        self
    }

    /// Appends the 16-bit address of `symbol`.
    pub fn word(self, symbol: impl Into<String>) -> Self {
        self.field(Kind::Lo16, symbol)
    }

    /// Appends the bank of `symbol`, which may then lie in another bank than the blob.
    pub fn bank(self, symbol: impl Into<String>) -> Self {
        self.field(Kind::Bank, symbol)
    }
}
