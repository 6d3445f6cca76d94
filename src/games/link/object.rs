//! Relocatable objects, as `build.rs` assembles them from `patches/`.

use anyhow::{Result, ensure};

/// Every assembled source, in order of name.
pub static OBJECTS: &[Object] = include!(concat!(env!("OUT_DIR"), "/objects.rs"));

/// One source file.
#[derive(Debug)]
pub struct Object {
    /// The path under `patches/`, without the extension.
    pub name: &'static str,
    pub sections: &'static [Section],
    pub exports: &'static [Export],
    /// Guards that belong to no section.
    pub guards: &'static [Guard],
}

impl Object {
    /// Every original byte that the object depends on.
    pub fn all_guards(&self) -> impl Iterator<Item = Guard> {
        let sites = self.sections.iter().filter_map(|section| section.place.guard());
        sites.chain(self.guards.iter().copied())
    }
}

/// The objects of one game, such as `"ff1"`.
pub fn objects_of(game: &str) -> impl Iterator<Item = &'static Object> {
    OBJECTS.iter().filter(move |object| {
        object.name.strip_prefix(game).is_some_and(|rest| rest.starts_with('/'))
    })
}

/// A run of code or data that is placed as a whole.
#[derive(Debug)]
pub struct Section {
    pub place: Placing,
    pub align: u32,
    pub bytes: &'static [u8],
    pub relocations: &'static [Relocation<'static>],
}

/// Where a section goes.
#[derive(Clone, Copy, Debug)]
pub enum Placing {
    Anywhere,
    /// In the free regions of one space.
    In(&'static str),
    /// Over original bytes.
    Over(Guard),
    /// Anywhere, and called from `site` by the back end's chain.
    Hook {
        site: Guard,
        when: When,
        order: u8,
    },
}

impl Placing {
    pub fn guard(self) -> Option<Guard> {
        match self {
            Self::Over(site) | Self::Hook { site, .. } => Some(site),
            Self::Anywhere | Self::In(_) => None,
        }
    }
}

/// Whether a hook runs ahead of the instructions that it displaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Before,
    After,
}

/// Bytes that the image must hold before anything is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guard {
    pub space: &'static str,
    /// On a banked machine, the bank is in bits 16 to 23.
    pub address: u32,
    pub bytes: &'static [u8],
}

#[derive(Debug)]
pub struct Export {
    pub name: &'static str,
    pub section: usize,
    pub offset: u32,
}

/// A field that the linker fills in.
#[derive(Clone, Copy, Debug)]
pub struct Relocation<'a> {
    pub offset: usize,
    pub kind: Kind,
    pub target: Target<'a>,
    pub addend: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    /// The start of a section of the same object.
    Section(usize),
    Symbol(&'a str),
}

/// The shape of a field. All are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A value that must fit 8 bits.
    Byte,
    Lo,
    Hi,
    Bank,
    Lo16,
    /// The upper half, adjusted for the sign of `Lo16`.
    Hi16,
    /// A value that must fit 16 bits.
    Half,
    /// The target of a MIPS `j` or `jal`.
    Jump26,
    Word32,
}

impl Kind {
    pub(super) fn width(self) -> usize {
        match self {
            Self::Byte | Self::Lo | Self::Hi | Self::Bank => 1,
            Self::Lo16 | Self::Hi16 | Self::Half => 2,
            Self::Jump26 | Self::Word32 => 4,
        }
    }

    /// Sets the field at the start of `bytes`, which holds zero.
    pub(super) fn fill(self, bytes: &mut [u8], value: i64) -> Result<()> {
        let field = match self {
            Self::Byte | Self::Half => {
                let limit = 1 << (8 * self.width());
                ensure!((-limit / 2..limit).contains(&value), "{value} does not fit its field");
                value
            }
            Self::Lo | Self::Lo16 | Self::Word32 => value,
            Self::Hi => value >> 8,
            Self::Bank => value >> 16,
            Self::Hi16 => (value + 0x8000) >> 16,
            Self::Jump26 => (value >> 2) & 0x03FF_FFFF,
        };
        for (byte, part) in bytes[..self.width()].iter_mut().zip(field.to_le_bytes()) {
            *byte |= part;
        }
        Ok(())
    }
}
