//! Rules about formation records, and the looks, names and scripts of the enemies in them.

use std::collections::BTreeSet;

use crate::games::ff1::limits;
use crate::model::{EnemyId, Formation, FormationId, Look, SpellEffect, Stat, World};
use crate::safety::Checker;

/// At this morale an enemy never flees.
const STEADY_MORALE: u32 = 180;
/// Past this, even the most accurate hero misses three blows in four.
const MOST_EVASION: u32 = 205;

pub fn single_enemies(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, old, new) in world.enemies.changed_from(&base.enemies) {
        let name = &old.name;
        let is_ordinary = |look: Option<Look>| {
            look.is_some_and(|it| it.picture < limits::PICTURES && it.palette < limits::PALETTES)
        };
        let message = format_args!(
            "{name} can only trade one of the first {} pictures for another, in one of {} palettes",
            limits::PICTURES,
            limits::PALETTES
        );
        let fits = old.look == new.look || (is_ordinary(old.look) && is_ordinary(new.look));
        checker.require(fits, "look", id, message);
        let least = old.stats[Stat::Morale].min(STEADY_MORALE);
        let message = format_args!("{name} would flee and pay nothing with morale under {least}");
        checker.require(new.stats[Stat::Morale] >= least, "morale", id, message);
        // The `stats` part may add a quarter to a hack's own high value.
        let most = MOST_EVASION.max(old.stats[Stat::Evasion] * 5 / 4);
        let message = format_args!("{name} could hardly be hit with evasion over {most}");
        checker.require(new.stats[Stat::Evasion] <= most, "evasion", id, message);
    }
}

pub fn names(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let letters = usize::from(limits::NAME_LETTERS);
    let mut last_renamed = None;
    for (id, enemy) in world.enemies.iter().filter(|(id, it)| it.name != base.enemies[*id].name) {
        let fits = (1..=letters).contains(&enemy.name.chars().count());
        let message = format_args!("the name {:?} must have 1 to {letters} letters", enemy.name);
        checker.require(fits, "name-length", id, message);
        last_renamed = Some(id);
    }
    let Some(id) = last_renamed else { return };
    let room = usize::from(limits::NAME_BYTES);
    let size = |name: &str| name.chars().count() + usize::from(name.chars().count() < letters);
    if world.enemies.values().map(|enemy| size(&enemy.name)).sum::<usize>() <= room {
        return;
    }
    // A name that ends a longer one, terminator and all, can point into it.
    let names: BTreeSet<&str> = world.enemies.values().map(|enemy| &*enemy.name).collect();
    let ended = names.iter().filter(|name| name.len() < letters);
    let tails: BTreeSet<&str> =
        ended.flat_map(|name| (1..=name.len()).filter_map(|start| name.get(start..))).collect();
    let needed: usize = names.difference(&tails).map(|name| size(name)).sum();
    let message = format_args!("enemy names need {needed} bytes and have {room}; shorten some");
    checker.require(needed <= room, "name-room", id, message);
}

pub fn scripts(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let words = &base.limits.vocabulary;
    for (id, _, new) in world.enemy_scripts.changed_from(&base.enemy_scripts) {
        for (kind, chance, list, most, known) in [
            ("spell", new.spell_chance, &new.spells, limits::SCRIPT_SPELLS, words.spells.len()),
            ("skill", new.skill_chance, &new.skills, limits::SCRIPT_SKILLS, words.skills.len()),
        ] {
            let message = format_args!("a {kind} chance with no {kind} to use hangs the game");
            checker.require(chance == 0 || !list.is_empty(), "empty-script", id, message);
            let fits = list.len() <= most.into() && list.iter().all(|&it| usize::from(it) < known);
            let message = format_args!("a script holds up to {most} of the game's {known} {kind}s");
            checker.require(fits, "script-list", id, message);
        }
    }
    let is_idle = |world: &World, id: u8| {
        world.spells.get(id.into()).is_some_and(|spell| spell.effect == SpellEffect::Nothing)
    };
    for (id, script) in world.enemy_scripts.iter() {
        let was_idle = |it: u8| is_idle(base, it) && base.enemy_scripts[id].spells.contains(&it);
        let idle = script.spells.iter().find(|&&it| is_idle(world, it) && !was_idle(it));
        let message = format_args!("spell {} does nothing in battle", idle.unwrap_or(&0));
        checker.require(idle.is_none(), "idle-spell", id, message);
    }
}

pub fn records(checker: &mut Checker) {
    (0..limits::RECORDS).for_each(|number| record(checker, number));
}

fn record(checker: &mut Checker, number: u16) {
    let Checker { base, world, .. } = *checker;
    let (Some(old), Some(new)) = (Record::of(base, number), Record::of(world, number)) else {
        return;
    };
    let id = FormationId(number);
    let [a, b] = new.sides;
    let message = format_args!(
        "it shares a record with formation {}, so they need one surprise rate and one way of escape",
        number + limits::RECORDS
    );
    let agree = (a.no_escape, a.surprise) == (b.no_escape, b.surprise);
    checker.require(agree || b.groups.is_empty(), "record-flags", id, message);
    let same_cast = old.members().eq(new.members()) && old.sides[0].groups.len() == a.groups.len();
    if !same_cast {
        record_cast(checker, id, &new);
    }
    let seats = limits::seats_for(world, a.groups.iter().chain(&b.groups));
    for (index, side) in new.sides.into_iter().enumerate() {
        let mut taken = [0, 0];
        for group in &side.groups {
            taken[limits::size(world, group)] += u32::from(group.max);
        }
        let fits = taken[0] <= seats[0].into() && taken[1] <= seats[1].into();
        let is_as_it_was = same_cast && side.groups == old.sides[index].groups;
        let id = [id, limits::b_side(id)][index];
        let message =
            format_args!("its record seats {} small and {} large enemies", seats[0], seats[1]);
        checker.require(fits || is_as_it_was, "record-seats", id, message);
    }
}

fn record_cast(checker: &mut Checker, id: FormationId, record: &Record<'_>) {
    let first = record.members().next().and_then(|(_, look)| look);
    let on_one_page = record.members().all(|(_, look)| {
        look.zip(first)
            .is_some_and(|(it, first)| it.picture < limits::PICTURES && it.page() == first.page())
    });
    let message =
        format_args!("the enemies of both sides of a record must come from one page of pictures");
    checker.require(on_one_page, "record-page", id, message);
    let palettes = record.members().filter_map(|(_, look)| look);
    let palettes = palettes.fold(0u128, |seen, look| seen | 1 << (look.palette % 128)).count_ones();
    let most = limits::RECORD_PALETTES;
    let message =
        format_args!("both sides of a record share {most} palettes, and these need {palettes}");
    checker.require(palettes <= most.into(), "record-palettes", id, message);

    let [a, b] = record.sides.map(|side| &side.groups[..]);
    let b_slots = usize::from(limits::B_SLOTS);
    // The B side fills the first slots; what the A side cannot share with it goes after them.
    let mut first_slots = b.iter().map(|group| group.enemy);
    let shared = if b.len() < b_slots {
        let has_it = b.iter().all(|only| a.iter().take(b_slots).any(|it| it.enemy == only.enemy));
        if has_it { b_slots } else { b_slots - b.len() }
    } else {
        a.iter().take_while(|group| first_slots.any(|enemy| enemy == group.enemy)).count()
    };
    let rest = &a[shared.min(a.len())..];
    let fits = b.len() <= b_slots && b_slots + rest.len() <= limits::RECORD_SLOTS.into();
    let message = format_args!(
        "a record has {} slots, in seat order, and its B side can use only the first {b_slots}",
        limits::RECORD_SLOTS
    );
    checker.require(fits, "record-slots", id, message);
    if fits && rest.len() > 1 && record.is_mixed() {
        let palette = |enemy: EnemyId| record.world.enemies[enemy].look.map(|it| it.palette);
        let seconds = match b {
            [_, second] => [second; 2],
            [only] if shared < b_slots => [only, &a[0]],
            _ => [&a[1]; 2],
        };
        let is_right = seconds.iter().any(|it| palette(it.enemy) == palette(rest[0].enemy));
        let message =
            format_args!("with both sizes, the game paints the third slot like the second");
        checker.require(is_right, "third-slot-palette", id, message);
    }
}

struct Record<'a> {
    world: &'a World,
    sides: [&'a Formation; 2],
}

impl<'a> Record<'a> {
    fn of(world: &'a World, number: u16) -> Option<Self> {
        let side = |number| world.formations.get(FormationId(number));
        Some(Self { world, sides: [side(number)?, side(number + limits::RECORDS)?] })
    }

    fn members(&self) -> impl Iterator<Item = (EnemyId, Option<Look>)> {
        let groups = self.sides.iter().flat_map(|side| &side.groups);
        groups.map(|group| (group.enemy, self.world.enemies[group.enemy].look))
    }

    fn is_large(&self, enemy: EnemyId) -> bool {
        self.world.enemies[enemy].look.is_some_and(Look::is_large)
    }

    fn is_mixed(&self) -> bool {
        [false, true].iter().all(|&size| self.members().any(|(id, _)| self.is_large(id) == size))
    }
}
