//! A ROM with Final Fantasy's layout and invented content. It does not boot.

mod battles;
mod builder;
mod geography;
mod spells;

use std::io::Write;

use anyhow::Result;

use super::rom::{Address, ROM_LEN};
use super::{at, read};
use crate::games::SampleSpec;
use crate::games::link::{Object, objects_of};
use crate::image::Cartridge;
use crate::random::Key;
use builder::Sample;

pub fn write(spec: SampleSpec, out: &mut dyn Write) -> Result<()> {
    let mut sample = Sample {
        prg: vec![0; ROM_LEN],
        random: Key::new(spec.variant, 0).named("sample").stream(),
    };
    sample.items()?;
    sample.shops()?;
    sample.heroes()?;
    sample.dialogue()?;
    sample.overworld()?;
    sample.maps()?;
    sample.treasure()?;
    battles::write(&mut sample)?;
    spells::write(&mut sample)?;
    for (table, reader, _) in at::ROLL_TABLES {
        sample.put_bytes(reader, &read::load_from(table));
        sample.put_bytes(table, &Vec::from_iter((0..=u8::MAX).map(|it| it.wrapping_mul(167))));
    }
    // Last, and from the assembled objects, so that the sample follows every new hook by itself.
    for guard in objects_of("ff1").flat_map(Object::all_guards) {
        sample.put_bytes(Address(guard.address), guard.bytes);
    }
    out.write_all(&Cartridge::clean_header(ROM_LEN))?;
    Ok(out.write_all(&sample.prg)?)
}
