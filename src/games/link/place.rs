//! The free-space allocator.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::{Result, bail};
use itertools::Itertools;

/// Free bytes that new code may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreeRange {
    /// A bank, a file or an overlay: memory that is mapped as a whole.
    pub space: &'static str,
    /// On a banked machine, the bank is in bits 16 to 23.
    pub address: u32,
    pub len: u32,
    /// Takes sections that name no space. Such spaces are tried in order.
    pub general: bool,
    /// Always mapped, so that code anywhere can refer to it directly.
    pub resident: bool,
}

/// The chosen code does not fit the regions given.
#[derive(Debug, derive_more::Display, derive_more::Error)]
#[display(
    "no room for the {bytes} bytes of {owner} and what must lie beside it{}; turn off a modifier or use a smaller pack",
    space.map_or(String::new(), |space| format!(" in {space}"))
)]
pub struct NoRoom {
    pub owner: &'static str,
    pub space: Option<&'static str>,
    pub bytes: u32,
}

/// What the allocator needs to know of a section.
pub(super) struct Parcel {
    pub owner: &'static str,
    pub space: Option<&'static str>,
    /// Set beforehand for a section that overwrites original bytes.
    pub address: Option<u32>,
    pub len: u32,
    pub align: u32,
}

/// Gives every item a space and an address. Each pair in `near` shares a space, unless its
/// second item is resident.
pub(super) fn place(
    items: &mut [Parcel],
    near: &BTreeSet<(usize, usize)>,
    regions: &[FreeRange],
) -> Result<()> {
    let mut free = regions.to_vec();
    let general = Vec::from_iter(regions.iter().filter(|it| it.general).map(|it| it.space).dedup());
    for (pinned, members) in groups(items, near, regions)? {
        let spaces = pinned.as_ref().map_or(&general[..], std::slice::from_ref);
        let fitted = spaces.iter().find_map(|&it| Some((it, fit(items, &members, it, &mut free)?)));
        let Some((space, addresses)) = fitted else {
            let bytes = members.iter().map(|&member| items[member].len).sum();
            bail!(NoRoom { owner: items[members[0]].owner, space: pinned, bytes });
        };
        for (member, address) in members.into_iter().zip(addresses) {
            items[member].space = Some(space);
            items[member].address = Some(address);
        }
    }
    Ok(())
}

/// The space that a group is tied to, and its unplaced items, largest first.
type Cluster = (Option<&'static str>, Vec<usize>);

/// In the order to place them: tied groups first, then the largest.
fn groups(
    items: &[Parcel],
    near: &BTreeSet<(usize, usize)>,
    regions: &[FreeRange],
) -> Result<Vec<Cluster>> {
    let residents = Vec::from_iter(regions.iter().filter(|it| it.resident).map(|it| it.space));
    let is_all_resident = regions.iter().all(|region| region.resident || !region.general);
    let resident = |item: &Parcel| item.space.map_or(is_all_resident, |it| residents.contains(&it));
    let mut group_of: Vec<usize> = (0..items.len()).collect();
    for &(from, to) in near.iter().filter(|(_, to)| !resident(&items[*to])) {
        let (kept, merged) = (group_of[from], group_of[to]);
        if kept != merged {
            group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
    }
    let mut groups: Vec<Cluster> = Vec::new();
    let by_group = Vec::from_iter((0..items.len()).sorted_by_key(|&item| group_of[item]));
    for members in by_group.chunk_by(|&a, &b| group_of[a] == group_of[b]) {
        let members = members.iter().copied();
        let mut tied =
            members.clone().filter_map(|item| Some((items[item].space?, items[item].owner)));
        let first = tied.next();
        if let Some((space, owner)) = first
            && let Some((other_space, other)) = tied.find(|(other, _)| *other != space)
        {
            bail!(
                "{owner} in {space} and {other} in {other_space} refer to each other without a far call"
            );
        }
        let space = first.map(|(space, _)| space);
        let unplaced = members.filter(|&item| items[item].address.is_none());
        // Groups tied to one space are packed together, which wastes less of small regions.
        match groups.iter_mut().find(|(known, _)| space.is_some() && *known == space) {
            Some((_, known)) => known.extend(unplaced),
            None => groups.push((space, unplaced.collect())),
        }
    }
    groups.retain(|(_, members)| !members.is_empty());
    for (_, members) in &mut groups {
        members.sort_by_key(|&member| Reverse(items[member].len));
    }
    groups.sort_by_key(|(space, members)| {
        (space.is_none(), Reverse(members.iter().map(|&member| items[member].len).sum::<u32>()))
    });
    Ok(groups)
}

/// Best fit: each item takes the smallest region of `space` that holds it. `free` shrinks only if
/// all of them fit.
fn fit(
    items: &[Parcel],
    members: &[usize],
    space: &str,
    free: &mut [FreeRange],
) -> Option<Vec<u32>> {
    let own = Vec::from_iter(free.iter_mut().filter(|region| region.space == space));
    let mut rest = Vec::from_iter(own.iter().map(|region| **region));
    let mut addresses = Vec::new();
    for item in members.iter().map(|&member| &items[member]) {
        let needed = |region: &FreeRange| {
            region.address.next_multiple_of(item.align) - region.address + item.len
        };
        let region = rest
            .iter_mut()
            .filter(|region| needed(region) <= region.len)
            .min_by_key(|region| region.len)?;
        let taken = needed(region);
        region.address += taken;
        region.len -= taken;
        addresses.push(region.address - item.len);
    }
    own.into_iter().zip(rest).for_each(|(region, rest)| *region = rest);
    Some(addresses)
}
