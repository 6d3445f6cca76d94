//! Applies a VCDIFF patch, straight into the output.

use anyhow::{Result, bail, ensure};
use simd_adler32::Adler32;

use super::instructions::{self, Addresses, Operation};
use super::{
    ADLER32, APP_HEADER, CODE_TABLE, FROM_SOURCE, FROM_TARGET, Fault, Input, MAGIC, SECONDARY,
    read_number,
};
use crate::image::Image;
use crate::image::checksums::Running;
use crate::output::patch::stamp;
use crate::output::patch::target::{self, Store, TargetWriter};

/// Enough for the largest image in the smallest windows that `xdelta3` makes.
const MAX_WINDOWS: usize = 1 << 16;

struct Window<'a> {
    indicator: u8,
    segment_at: u64,
    segment_len: u64,
    /// Where the window's result lies in the output.
    at: u64,
    len: u64,
    adler: Option<u32>,
    /// Data, instructions and addresses.
    sections: [Input<'a>; 3],
    /// One bit for each section that is compressed.
    packed: u8,
}

fn unsupported(what: &str) -> Fault {
    Fault::Unsupported(format!(
        "this xdelta patch uses {what}, which rgpatch does not support; apply it with xdelta3, or ask for one made with `xdelta3 -S none`"
    ))
}

fn parse(patch: &[u8]) -> Result<Vec<Window<'_>>> {
    let mut input = Input(&patch[MAGIC.len()..]);
    let indicator = input.byte()?;
    ensure!(indicator & !(SECONDARY | CODE_TABLE | APP_HEADER) == 0, Fault::Damaged);
    let compressor = if indicator & SECONDARY == 0 { None } else { Some(input.byte()?) };
    ensure!(indicator & CODE_TABLE == 0, unsupported("its own code table"));
    if indicator & APP_HEADER != 0 {
        let len = read_number(&mut input)?;
        input.take(len)?;
    }
    let mut windows: Vec<Window> = Vec::new();
    while !input.is_empty() {
        ensure!(
            windows.len() < MAX_WINDOWS,
            unsupported(&format!("more windows than the limit of {MAX_WINDOWS}"))
        );
        let at = windows.last().map_or(0, |last| last.at.saturating_add(last.len));
        windows.push(parse_window(&mut input, at, compressor)?);
    }
    Ok(windows)
}

fn parse_window<'a>(input: &mut Input<'a>, at: u64, compressor: Option<u8>) -> Result<Window<'a>> {
    let indicator = input.byte()?;
    let (segment_len, segment_at) = match indicator & !ADLER32 {
        0 => (0, 0),
        FROM_SOURCE | FROM_TARGET => (read_number(input)?, read_number(input)?),
        _ => return Err(Fault::Damaged.into()),
    };
    ensure!(indicator & FROM_TARGET == 0 || segment_at + segment_len <= at, Fault::Damaged);
    let delta_len = read_number(input)?;
    let delta = &mut Input(input.take(delta_len)?);
    let len = read_number(delta)?;
    let packed = delta.byte()?;
    if packed != 0 {
        match compressor.filter(|_| packed < 8).ok_or(Fault::Damaged)? {
            1 => bail!(unsupported("DJW secondary compression")),
            2 => {}
            16 => bail!(unsupported("FGK secondary compression")),
            _ => bail!(unsupported("an unknown secondary compression")),
        }
    }
    let lens = [read_number(delta)?, read_number(delta)?, read_number(delta)?];
    let adler = if indicator & ADLER32 == 0 { None } else { Some(delta.big(4)? as u32) };
    let [data, instructions, addresses] = lens.map(|len| delta.take(len).map(Input));
    ensure!(delta.is_empty(), Fault::Damaged);
    let sections = [data?, instructions?, addresses?];
    Ok(Window { indicator, segment_at, segment_len, at, len, adler, sections, packed })
}

pub(in crate::output::patch) fn apply(
    patch: &[u8],
    base: &Image,
    out: &mut dyn Store,
) -> Result<()> {
    let mut stores: [Vec<u8>; 3] = Default::default();
    let mut windows = parse(patch)?;
    for (kind, store) in stores.iter_mut().enumerate() {
        let packed = windows.iter_mut().filter(|window| window.packed >> kind & 1 != 0);
        super::lzma::unpack(packed.map(|window| &mut window.sections[kind]).collect(), store)?;
    }
    let last = windows.last().ok_or(Fault::Damaged)?;
    let len = last.at.saturating_add(last.len);
    target::check_len(base, len)?;
    ensure!(
        windows.iter().all(|window| window.adler.is_some() || window.indicator & FROM_SOURCE == 0),
        Fault::Unsupported(
            "this xdelta patch has no checksums, so on a wrong base image it would give a broken game unnoticed; ask for one made without `-n`, or check your image against the patch's notes and run `xdelta3 -d -s IN PATCH OUT`"
                .into()
        )
    );
    ensure!(base.size() != len || !is_result(&windows, base)?, Fault::AlreadyPatched);
    let is_ours = stamp::find(patch).is_some();
    let mut target = TargetWriter::new(out);
    for window in &windows {
        run(window, base, &mut target)?;
        let found = target.take_sum()?;
        let fault = match window.indicator & FROM_SOURCE {
            0 => Fault::Damaged,
            _ if is_ours => Fault::WrongBase,
            _ => Fault::WrongBaseOrDamaged,
        };
        ensure!(window.adler.is_none_or(|adler| adler == found), fault);
    }
    Ok(())
}

/// Whether the patch brings new bytes and `base` has the checksums of its result.
fn is_result(windows: &[Window], base: &Image) -> Result<bool> {
    // A window with new bytes is the likeliest to differ, so those go first.
    let (changing, plain): (Vec<_>, Vec<_>) =
        windows.iter().partition(|window| !window.sections[0].is_empty());
    if changing.is_empty() {
        return Ok(false);
    }
    for window in changing.into_iter().chain(plain) {
        if window.adler != Some(Adler32::of(base.bytes(), window.at..window.at + window.len)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn run(window: &Window, base: &Image, target: &mut TargetWriter<Adler32>) -> Result<()> {
    let [mut data, mut codes, addresses] = window.sections;
    let mut addresses = Addresses::new(addresses);
    while !codes.is_empty() {
        for (kind, size) in instructions::of_code(codes.byte()?).into_iter().flatten() {
            let len = if size == 0 { read_number(&mut codes)? } else { size.into() };
            let done = target.len() - window.at;
            ensure!(len <= window.len - done, Fault::Damaged);
            match kind {
                Operation::Run => target.fill(data.byte()?, len)?,
                Operation::Add => target.push(data.take(len)?)?,
                Operation::Copy(mode) => {
                    let address = addresses.read(mode, window.segment_len + done)?;
                    copy(window, address, len, base, target)?;
                }
            }
        }
    }
    ensure!(
        target.len() - window.at == window.len && data.is_empty() && addresses.is_empty(),
        Fault::Damaged
    );
    Ok(())
}

/// Addresses count through the segment and on into the window's own result.
fn copy(
    window: &Window,
    address: u64,
    len: u64,
    base: &Image,
    target: &mut TargetWriter<Adler32>,
) -> Result<()> {
    if let Some(offset) = address.checked_sub(window.segment_len) {
        return target.copy_back(window.at + offset, len);
    }
    ensure!(address + len <= window.segment_len, Fault::Damaged);
    match window.indicator & FROM_SOURCE {
        0 => target.copy_back(window.segment_at + address, len),
        _ => target.copy_base(base.bytes(), window.segment_at + address, len),
    }
}
