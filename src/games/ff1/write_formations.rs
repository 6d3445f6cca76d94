//! Writes battles and looks into the formation records, which are the only place for either.

use anyhow::{Context, Result, bail, ensure};

use super::records::{FORMATION_RECORDS, FormationRecord};
use super::rom::Rom;
use super::{at, limits};
use crate::model::{EnemyId, Formation, FormationId, Group, Look, World};
use crate::output::Edits;

const SLOTS: usize = limits::RECORD_SLOTS as usize;

pub fn write(rom: Rom, base: &World, world: &World, edits: &mut Edits) -> Result<()> {
    let mut records: [FormationRecord; FORMATION_RECORDS] = rom.read(at::FORMATIONS)?;
    for (number, record) in (0..).zip(&mut records) {
        let ids = [number, number + limits::RECORDS].map(FormationId);
        let (old, new) = (ids.map(|id| &base.formations[id]), ids.map(|id| &world.formations[id]));
        let mut members = new.iter().flat_map(|side| &side.groups).map(|group| group.enemy);
        let is_restyled = members.any(|id| world.enemies[id].look != base.enemies[id].look);
        if old != new || is_restyled {
            *record = rewritten(record, new, world, is_restyled)
                .with_context(|| format!("writing formations {} and {}", ids[0], ids[1]))?;
        }
    }
    rom.write(edits, at::FORMATIONS, &records, "formations")
}

fn rewritten(
    old: &FormationRecord,
    sides @ [a, b]: [&Formation; 2],
    world: &World,
    is_restyled: bool,
) -> Result<FormationRecord> {
    ensure!(
        b.groups.is_empty() || (a.no_escape, a.surprise) == (b.no_escape, b.surprise),
        "they share a record, so give both one surprise rate and one way of escape"
    );
    let keeps_its_slots = !is_restyled
        && [false, true].into_iter().zip(sides).all(|(is_b, side)| {
            let seated = old.seats(is_b).map(|(slot, ..)| EnemyId::from(old.enemies[slot]));
            seated.eq(side.groups.iter().map(|group| group.enemy))
        });
    let mut record = if keeps_its_slots { recounted(old, sides)? } else { built(sides, world)? };
    record.surprise = a.surprise;
    record.flags = record.flags & !FormationRecord::NO_ESCAPE | u8::from(a.no_escape);
    Ok(record)
}

fn recounted(old: &FormationRecord, [a, b]: [&Formation; 2]) -> Result<FormationRecord> {
    let mut record = *old;
    if old.layout() >= FormationRecord::FIEND {
        let is_alone = a.groups.iter().chain(&b.groups).all(|it| (it.min, it.max) == (1, 1));
        ensure!(is_alone, "an enemy that fills the screen always comes alone");
        return Ok(record);
    }
    for ((slot, ..), group) in old.seats(false).zip(&a.groups) {
        record.a_counts[slot] = counts(group)?;
    }
    for ((slot, ..), group) in old.seats(true).zip(&b.groups) {
        record.b_counts[slot] = counts(group)?;
    }
    Ok(record)
}

fn counts(group: &Group) -> Result<u8> {
    let Group { min, max, .. } = *group;
    let seats = limits::MOST_SEATS;
    ensure!(
        min <= max && (1..=seats).contains(&max),
        "{min} to {max} is no count from 1 to {seats}"
    );
    Ok(min << 4 | max)
}

/// The groups of each side by slot.
type Seating<'a> = [[Option<&'a Group>; SLOTS]; 2];

pub(super) fn built([a, b]: [&Formation; 2], world: &World) -> Result<FormationRecord> {
    let look = |group: &Group| world.enemies[group.enemy].look;
    let mut record = FormationRecord::default();
    let (mut page, mut palettes, mut sizes) = (None, [None; 2], [false; 2]);
    for group in a.groups.iter().chain(&b.groups) {
        let name = &world.enemies[group.enemy].name;
        let is_drawable =
            |it: &Look| it.picture < limits::PICTURES && it.palette < limits::PALETTES;
        let look = look(group).filter(is_drawable);
        let look = look.with_context(|| format!("{name} has no picture that can join a battle"))?;
        ensure!(
            *page.get_or_insert(look.page()) == look.page(),
            "{name} is on another page of pictures than the rest; a record has one page"
        );
        let has_room =
            palettes.iter_mut().any(|it| *it.get_or_insert(look.palette) == look.palette);
        ensure!(has_room, "{name} needs a third palette, and a record has two");
        sizes[usize::from(look.is_large())] = true;
    }
    let layout = match sizes {
        [true, true] => FormationRecord::MIXED,
        [false, true] => FormationRecord::FOUR_LARGE,
        _ => FormationRecord::NINE_SMALL,
    };
    record.layout_and_page = layout << 4 | page.unwrap_or(0);
    record.palettes = palettes.map(|palette| palette.or(palettes[0]).unwrap_or(0));
    let seating = seat(&a.groups, &b.groups, |seating| {
        // This layout paints slot 2 with slot 1's palette. An empty slot 1 can take any.
        let palette =
            |slot: usize| look(seating[0][slot].or(seating[1][slot])?).map(|it| it.palette);
        layout != FormationRecord::MIXED || palette(1).zip(palette(2)).is_none_or(|(x, y)| x == y)
    })?;
    for slot in 0..SLOTS {
        let [in_a, in_b] = seating.map(|side| side[slot]);
        let member = in_a.or(in_b).or(if slot == 1 { seating[0][2] } else { None });
        let Some((group, look)) = member.and_then(|it| Some((it, look(it)?))) else { continue };
        record.enemies[slot] = u8::try_from(group.enemy.0)?;
        record.pictures |= (look.picture % 4) << (2 * slot);
        record.flags |= u8::from(look.palette != record.palettes[0]) << (7 - slot);
        record.a_counts[slot] = in_a.map_or(Ok(0), counts)?;
        if let Some(group) = in_b {
            record.b_counts[slot] = counts(group)?;
        }
    }
    Ok(record)
}

/// The first way to put both sides in the slots, each in its own order, that `is_good` accepts.
fn seat<'a>(
    a: &'a [Group],
    b: &'a [Group],
    is_good: impl Fn(&Seating<'a>) -> bool,
) -> Result<Seating<'a>> {
    let spreads = |groups: &'a [Group], slots: u8| {
        let choices = (0..1u8 << slots).filter(|used| used.count_ones() as usize == groups.len());
        choices.map(|used| {
            let mut groups = groups.iter();
            std::array::from_fn(|slot| if used >> slot & 1 == 1 { groups.next() } else { None })
        })
    };
    let mut fits_at_all = false;
    for in_b in spreads(b, limits::B_SLOTS) {
        for in_a in spreads(a, limits::RECORD_SLOTS) {
            let seating: Seating<'a> = [in_a, in_b];
            let mut pairs = in_a.iter().zip(in_b).filter_map(|(a, b)| a.zip(b));
            if pairs.all(|(a, b)| a.enemy == b.enemy) {
                fits_at_all = true;
                if is_good(&seating) {
                    return Ok(seating);
                }
            }
        }
    }
    ensure!(!fits_at_all, "with both sizes, the second and third species must share a palette");
    bail!("a record has four slots, and its second side can use only the first two; drop a species")
}
