//! A plan: everything about a run that is decided before a byte is written.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};

use crate::model::World;
use crate::rules::{Rules, Settings};
use crate::safety::Origin;
use crate::script::Program;

#[derive(Clone, Debug)]
pub struct Plan {
    /// With any seed or secret that had to be rolled.
    pub rules: Rules,
    pub settings: Settings,
    /// The game after every pass.
    pub world: World,
    /// The rows of the mode, the run rules and the modifiers.
    #[doc(hidden)]
    pub program: Program,
    pub attachments: Attachments,
    pub notes: Vec<Note>,
    /// Whether it comes from a spoiler that someone changed.
    pub edited: bool,
    /// The logic version that drew it.
    pub logic: u16,
    /// The image that it changes.
    pub original: Original,
}

/// Tells unpatched images apart by their content, whatever their header or container.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Original {
    /// The retail game, known byte for byte.
    Retail,
    /// The run was made by a release that did not record it.
    #[default]
    Unrecorded,
    /// A checksum of the game's code and data. It is part of the result hash.
    #[serde(untagged)]
    Checksum(String),
}

impl Original {
    pub(crate) fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut crc = crc_fast::Digest::new(crc_fast::CrcAlgorithm::Crc64Xz);
        parts.into_iter().for_each(|part| crc.update(part));
        Self::Checksum(format!("{:016x}", crc.finalize()))
    }
}

impl Plan {
    pub fn origin(&self) -> Origin {
        Origin { logic: self.logic, edited: self.edited }
    }
}

/// What a pass decides that has no place in the [`World`]. A spoiler stores it whole.
pub trait Attachment: Any + std::fmt::Debug + Send + Sync + erased_serde::Serialize {
    /// Its key in a spoiler.
    fn key(&self) -> &'static str;

    fn listings(&self) -> Vec<Listing>;
}

erased_serde::serialize_trait_object!(Attachment);

/// A section of a spoiler that shows an attachment to people.
pub struct Listing {
    pub key: &'static str,
    pub entries: Vec<Listed>,
}

/// A name, and details with their labels.
pub type Listed = (String, Vec<(String, Detail)>);

pub enum Detail {
    Number(u32),
    Text(String),
    List(Vec<String>),
}

/// At most one attachment of each kind.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Attachments(BTreeMap<&'static str, Arc<dyn Attachment>>);

impl Attachments {
    pub fn insert(&mut self, attachment: impl Attachment) {
        self.0.insert(attachment.key(), Arc::new(attachment));
    }

    pub fn get<T: Attachment>(&self) -> Option<&T> {
        self.iter().find_map(|it| (it as &dyn Any).downcast_ref())
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn Attachment> {
        self.0.values().map(|it| &**it)
    }
}

impl PartialEq for Attachments {
    fn eq(&self, other: &Self) -> bool {
        serde_json::to_vec(self).ok() == serde_json::to_vec(other).ok()
    }
}

impl Eq for Attachments {}

/// Something that was not done as asked, or that a player should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Note {
    pub kind: NoteKind,
    pub subject: String,
    pub reason: String,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum NoteKind {
    /// A safety list kept it as it was.
    Protected,
    /// A value did not fit.
    Capped,
    /// A rule that the game lacks, or that another rule replaces.
    Skipped,
    /// A scene did not fit its space, so it was redrawn or gave up a part.
    Refitted,
    /// What a rule does not do on this game, or has not been shown to do.
    Caveat,
}

impl Note {
    pub fn new(kind: NoteKind, subject: impl ToString, reason: impl ToString) -> Self {
        Self { kind, subject: subject.to_string(), reason: reason.to_string() }
    }
}

/// Identifies a plan's content. It says nothing of the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(into = "String", try_from = "String")]
#[display("{}", HEXLOWER_PERMISSIVE.encode_display(_0))]
pub struct ResultHash(pub [u8; 16]);

impl ResultHash {
    /// Three words of at most six capital letters, for racers to compare.
    pub fn words(&self) -> [&'static str; 3] {
        static LIST: LazyLock<Vec<&str>> = LazyLock::new(|| {
            include_str!("../tables/check-words.txt").split_ascii_whitespace().collect()
        });
        let word = |byte: u8| LIST.get(usize::from(byte)).copied().unwrap_or_default();
        [self.0[0], self.0[1], self.0[2]].map(word)
    }
}

impl From<ResultHash> for String {
    fn from(hash: ResultHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for ResultHash {
    type Error = anyhow::Error;

    fn try_from(hex: String) -> anyhow::Result<Self> {
        let bytes = HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).unwrap_or_default();
        bytes
            .try_into()
            .map(Self)
            .ok()
            .context("a result hash is 32 hex digits; leave it as it was")
    }
}

/// What marks a patched image as one run's.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// Also the run's id, for ironman.
    pub result: ResultHash,
    /// Starts with [`RUN_BLOCK_MAGIC`] and knows its own length. A few hundred bytes as a rule.
    pub run_block: Vec<u8>,
}

pub const RUN_BLOCK_MAGIC: &[u8; 7] = b"RGPATCH";
pub const MAX_RUN_BLOCK_BYTES: usize = 2048;
