//! Puts a director in a scene, in the room that its cutscenes and doors leave.

use std::ops::Range;

use anyhow::{Context, Result};

use super::bytecode::Script;
use crate::binary::encode;
use crate::games::legaia::code_layout::{CODE_LAYOUT, Flag};
use crate::games::legaia::man::{Man, Partition, U24};
use crate::games::legaia::script::{ShopRecord, op};

/// An entry script runs while its scene loads only if it opens with one of these.
const ENTRY_MARKERS: [u8; 2] = [0x24, 0x25];

pub fn install(original: &[u8], director: &[u8]) -> Result<Vec<u8>> {
    let layout = Man::parse(original)?;
    let mut header = layout.header.clone();
    let first_event = header.objects.len() + header.actors.len();
    let first_event = u8::try_from(first_event).ok().filter(|_| !header.events.is_empty());
    let entry = entry_script(original, &layout, first_event.context("it can start no cutscene")?)?;

    let mut man = original.to_vec();
    let mut free = event_bytes(original, &layout);
    // Zeros pack to almost nothing, which pays for the new records in the packed scene.
    free.iter().for_each(|run| man[run.clone()].fill(0));
    let mut place = |record: &[u8]| {
        let run = free.iter_mut().find(|run| run.len() >= record.len());
        let run = run.context("its cutscenes leave too little room for the mode's rows")?;
        let at = run.start;
        run.start += record.len();
        man[at..run.start].copy_from_slice(record);
        U24::new(at - layout.base)
    };

    let mut parked = Script::default();
    parked.park();
    header.actors[0] = place(&entry)?;
    let director = place(&event(CODE_LAYOUT.flags.start_director, director))?;
    header.events.fill(place(&event(CODE_LAYOUT.flags.never, &parked.finish()?))?);
    header.events[0] = director;
    man[..layout.base].copy_from_slice(&encode(&header)?);
    Ok(man)
}

/// A nameless cutscene record that refuses to start unless `required` is set.
fn event(required: Flag, script: &[u8]) -> Vec<u8> {
    [&[0, 0, 0, 1][..], &required.0.to_le_bytes(), script].concat()
}

/// The scene's own entry script, whole, behind instructions that start the director.
fn entry_script(man: &[u8], layout: &Man, director: u8) -> Result<Vec<u8>> {
    let record = layout.partition(Partition::Actors).next().context("it has no entry script")?;
    let body = &man[record.script.clone()];
    let marker = body.get(..1).filter(|first| ENTRY_MARKERS.contains(&first[0]));
    // The flag is set only for this moment, so the door or tile that used to start the record
    // in the director's place cannot start a second one.
    let mut start = Script::default();
    start.set_flag(CODE_LAYOUT.flags.start_director);
    start.start_record(director);
    start.clear_flag(CODE_LAYOUT.flags.start_director);
    let header = &man[record.bytes.start..record.script.start];
    Ok([header, marker.unwrap_or_default(), &start.finish()?, body].concat())
}

/// The runs of bytes that only cutscenes and doors use. A shop is a site of the plan, and stays.
fn event_bytes(man: &[u8], layout: &Man) -> Vec<Range<usize>> {
    let is_shared = |bytes: &Range<usize>| {
        let mut others = layout.records.iter().filter(|other| other.partition != Partition::Events);
        others.any(|other| other.bytes == *bytes)
    };
    let has_shop = |bytes: &Range<usize>| {
        bytes.clone().any(|at| man[at] == op::SCREEN && ShopRecord::parse(&man[at + 1..]).is_some())
    };
    let events = layout.partition(Partition::Events).map(|record| record.bytes.clone());
    let mut records: Vec<_> =
        events.filter(|bytes| !is_shared(bytes) && !has_shop(bytes)).collect();
    records.sort_by_key(|bytes| bytes.start);
    let touching = records.chunk_by(|first, second| second.start <= first.end);
    touching.map(|run| run[0].start..run[run.len() - 1].end).collect()
}
