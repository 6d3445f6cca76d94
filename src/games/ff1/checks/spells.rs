//! Rules about a changed book of spells, and about the enemies and gear that cast from it.

use crate::games::ff1::limits::{LEAST_BOSS_HP, SPELLS_A_LEVEL, UNDEAD, ailment};
use crate::model::{
    Enemy, EnemyRole, Holds, ItemId, ItemKind, ItemRole, MenuUse, Spell, SpellEffect, SpellId,
    SpellTarget, Stat, World,
};
use crate::safety::Checker;

const PICTURES: [u8; 8] = [0xB0, 0xB8, 0xC0, 0xC8, 0xD0, 0xD8, 0xE0, 0xE8];
const LAST_COLOUR: u8 = 0x3C;
const LAST_MESSAGE: u8 = 78;
/// The menu's code has room for so many healing spells of each reach, and for one of any other use.
const MENU_HEALS: usize = 3;

pub fn spells(checker: &mut Checker) {
    let Checker { base, world, settings, .. } = *checker;
    gear(checker);
    let Some((first, ..)) = world.spells.changed_from(&base.spells).next() else { return };
    let message = format_args!("spells can change only with --fixes, as several fail without it");
    checker.require(settings.fixes, "spell-fixes", first, message);
    for (id, _, spell) in world.spells.changed_from(&base.spells) {
        record(checker, id, spell);
        menu_use(checker, id, spell);
        if settings.spellbook {
            balance(checker, id, spell);
        }
    }
    essentials(checker);
    confusion(checker);
    scripts(checker);
}

fn name<'a>(world: &'a World, spell: &Spell) -> &'a str {
    &world.items[spell.item].name
}

/// From 0.
fn level(id: SpellId) -> usize {
    usize::from(id.0) / SPELLS_A_LEVEL
}

fn record(checker: &mut Checker, id: SpellId, spell: &Spell) {
    use SpellEffect::*;
    let name = name(checker.world, spell);
    let (hostile, amount) = match spell.effect {
        Nothing => (spell.target.is_hostile(), u8::from(spell.in_menu.is_some())),
        Damage | DamageUndead | Scare | EvadeDown => (true, spell.power),
        Inflict | InflictWeak => (true, spell.ailments),
        Slow | StripResistances => (true, 1),
        Heal | AbsorbUp | EvadeUp | DamageUp => (false, spell.power),
        Cure => (false, spell.ailments),
        Ward => (false, spell.wards),
        Restore | Haste => (false, 1),
    };
    let works = amount != 0 && hostile == spell.target.is_hostile();
    let message = format_args!("{name} would do nothing, or do it to the wrong side");
    checker.require(works, "spell-effect", id, message);
    let message = format_args!("no class can learn {name}");
    checker.require(spell.learners | spell.promoted_learners != 0, "spell-effect", id, message);
    let is_drawn = spell.effect == Nothing
        || (PICTURES.contains(&spell.picture) && spell.colour <= LAST_COLOUR);
    let message = format_args!(
        "{name} needs a picture of {PICTURES:?}, a colour up to {LAST_COLOUR} and a message up to {LAST_MESSAGE}"
    );
    checker.require(is_drawn && spell.message <= LAST_MESSAGE, "spell-look", id, message);
}

fn menu_use(checker: &mut Checker, id: SpellId, spell: &Spell) {
    let (name, is_for_all) = (name(checker.world, spell), spell.target == SpellTarget::AllAllies);
    let agrees = match (spell.effect, spell.in_menu) {
        (SpellEffect::Heal, Some(MenuUse::HealOne)) => !is_for_all,
        (SpellEffect::Heal, Some(MenuUse::HealParty)) => is_for_all,
        (SpellEffect::Restore, Some(MenuUse::Restore)) => !is_for_all,
        (SpellEffect::Cure, Some(MenuUse::CurePoison)) => spell.ailments & ailment::POISONED != 0,
        (SpellEffect::Heal | SpellEffect::Restore, _) => false,
        (_, Some(MenuUse::HealOne | MenuUse::HealParty | MenuUse::Restore)) => false,
        (effect, in_menu) => effect == SpellEffect::Nothing || in_menu.is_none(),
    };
    let message = format_args!("{name} must do in the menu what it does in battle");
    checker.require(agrees, "spell-menu", id, message);
    let most = if spell.effect == SpellEffect::Heal { MENU_HEALS } else { 1 };
    let alike = checker.world.spells.values().filter(|other| other.in_menu == spell.in_menu);
    let message = format_args!("the menu has room for {most} of the use that {name} has");
    checker.require(spell.in_menu.is_none() || alike.count() <= most, "spell-menu", id, message);
}

/// The level of the first shop that sells `item`.
fn sold_at(world: &World, item: ItemId) -> Option<u8> {
    let shops = world.shops.values().filter(|shop| shop.stock.contains(&item));
    let levels = shops.filter_map(|shop| match shop.holds {
        Holds::Only(ItemKind::Spell { level, .. }) => Some(level),
        _ => None,
    });
    levels.min()
}

fn essentials(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let is_listed = |spell: &Spell| base.safety.item(spell.item) == Some(ItemRole::Essential);
    for (id, old) in base.spells.iter().filter(|(_, spell)| is_listed(spell)) {
        let has_heir = world.spells.iter().any(|(place, new)| {
            let lost =
                old.learners & !new.learners | old.promoted_learners & !new.promoted_learners;
            let is_sold = sold_at(base, old.item)
                .is_none_or(|was| sold_at(world, new.item).is_some_and(|is| is <= was));
            new.in_menu == old.in_menu
                && new.power >= old.power / 2
                && level(place) <= level(id)
                && lost == 0
                && is_sold
        });
        let message = format_args!(
            "a spell must do the work of {} in the menu, for the same classes, at level {} or sooner and sold as soon",
            name(base, old),
            level(id) + 1
        );
        checker.require(has_heir, "essential-spell", id, message);
    }
}

fn confusion(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let Some((id, old)) = base.spells.iter().find(|(_, spell)| spell.when_confused) else { return };
    let most = old.power.saturating_mul(2);
    let cast: Vec<_> = world.spells.values().filter(|spell| spell.when_confused).collect();
    let is_weak = matches!(cast[..], [only] if only.effect == old.effect && only.power <= most);
    let message =
        format_args!("a confused enemy must cast one spell: an attack of power {most} or less");
    checker.require(is_weak, "confused-spell", id, message);
}

fn gear(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, gear) in world.gear_spells.iter() {
        let new = &world.spells[gear.spell];
        let old = &base.spells[base.gear_spells[id].spell];
        let works =
            |it: &Spell| it.effect != SpellEffect::Nothing && it.target != SpellTarget::OneFoe;
        let message = format_args!(
            "{} asks for no target, so it needs a battle spell that is not aimed at one foe",
            gear.name
        );
        checker.require(works(new) || !works(old), "gear-spell", id, message);
    }
}

/// What a spell is to the party that it is cast at.
#[derive(PartialEq)]
enum Threat {
    Damage(SpellTarget),
    Death(SpellTarget),
    FullHeal,
    Other,
}

fn threat(spell: &Spell) -> Threat {
    let is_deadly = spell.ailments & (ailment::DEAD | ailment::STONE) != 0;
    match spell.effect {
        SpellEffect::Damage => Threat::Damage(spell.target),
        SpellEffect::Inflict | SpellEffect::InflictWeak if is_deadly => Threat::Death(spell.target),
        SpellEffect::Restore => Threat::FullHeal,
        _ => Threat::Other,
    }
}

/// The enemies of the story keep their threat, spell by spell.
fn scripts(checker: &mut Checker) {
    let Checker { base, world, settings, .. } = *checker;
    let story = base.safety.enemies.keys().filter_map(|&id| base.enemies.get(id));
    for (enemy, id) in story.filter_map(|enemy| Some((enemy, enemy.script?))) {
        let (was, is) = (&base.enemy_scripts[id], &world.enemy_scripts[id]);
        let is_matched = |(&old, &new): (&u8, &u8)| {
            let pair = base.spells.get(old.into()).zip(world.spells.get(new.into()));
            pair.is_none_or(|(old, new)| {
                let [low, high] =
                    [old.power.min(new.power), old.power.max(new.power)].map(u32::from);
                threat(old) == threat(new)
                    && (old.effect != SpellEffect::Damage || 2 * high <= 3 * low)
            })
        };
        let keeps_threat = (was.spell_chance, was.skill_chance, was.spells.len())
            == (is.spell_chance, is.skill_chance, is.spells.len())
            && was.spells.iter().zip(&is.spells).all(is_matched);
        let message = format_args!(
            "each spell of {} must keep its kind and reach, and an attack its power within a half",
            enemy.name
        );
        checker.require(keeps_threat || settings.boss_scripts, "boss-spells", id, message);
    }
}

fn balance(checker: &mut Checker, id: SpellId, spell: &Spell) {
    let Checker { base, world, .. } = *checker;
    let (own_name, price) = (name(world, spell), world.items[spell.item].price);
    let school = |id: SpellId| usize::from(id.0) % SPELLS_A_LEVEL / (SPELLS_A_LEVEL / 2);
    let is_rival = |it: SpellId| it != id && school(it) == school(id) && level(it) <= level(id);
    for (_, other) in world.spells.iter().filter(|&(it, _)| is_rival(it)) {
        let covers = other.target == spell.target
            || (other.target.is_whole_side()
                && other.target.is_hostile() == spell.target.is_hostile());
        let is_beaten = (other.effect, other.element, other.in_menu)
            == (spell.effect, spell.element, spell.in_menu)
            && covers
            && other.power >= spell.power
            && other.accuracy >= spell.accuracy
            && other.ailments | spell.ailments == other.ailments
            && other.wards | spell.wards == other.wards
            && world.items[other.item].price <= price;
        if is_beaten {
            let message =
                format_args!("{} does all that {own_name} does, for no more", name(world, other));
            checker.require(false, "beaten-spell", id, message);
        }
    }
    let listed = base.safety.enemies.iter().filter(|(_, it)| it.role == EnemyRole::Boss);
    let bosses = listed.filter_map(|(&id, _)| base.enemies.get(id));
    for boss in bosses.filter(|boss| boss.stats[Stat::Hp] >= LEAST_BOSS_HP[level(id)]) {
        let message =
            format_args!("one cast of {own_name} would too often end the fight with {}", boss.name);
        checker.require(!ends_fight(spell, boss), "boss-ending-spell", id, message);
    }
}

/// Whether its mean damage kills `boss`, or it takes the boss out of the fight one time in three.
fn ends_fight(spell: &Spell, boss: &Enemy) -> bool {
    let hp = i64::from(boss.stats[Stat::Hp]);
    let [is_resisted, is_feared] =
        [boss.traits.resistances, boss.traits.weaknesses].map(|mask| mask & spell.element != 0);
    let (mut power, mut chance) = (i64::from(spell.power), 148);
    if is_resisted {
        (power, chance) = (power / 2, 0);
    }
    if is_feared {
        (power, chance) = (power * 3 / 2, chance + 40);
    }
    chance += i64::from(spell.accuracy) - i64::from(boss.stats[Stat::MagicDefence]);
    let disables =
        spell.ailments & (ailment::DEAD | ailment::STONE | ailment::STUN | ailment::CONFUSE) != 0;
    match spell.effect {
        SpellEffect::DamageUndead if boss.traits.families & UNDEAD == 0 => false,
        SpellEffect::Damage | SpellEffect::DamageUndead => {
            3 * power * (200 + chance.clamp(0, 200)) >= 400 * hp
        }
        SpellEffect::Inflict => disables && 3 * chance >= 200,
        SpellEffect::InflictWeak => disables && !is_resisted && hp <= 300,
        _ => false,
    }
}
