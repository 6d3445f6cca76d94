//! `--spellbook`: draws each spell's form, then tunes its strength until it is worth its level.

use anyhow::{Context as _, Result, ensure};
use itertools::iproduct;

use super::book::{self, BLACK, Page, SHELF_LEN, Shelves, WHITE};
use super::forms::{FORMS, Form, HEAL_ONE, HEAL_PARTY, LADDER, STAPLES, Strength};
use super::store::BLANK;
use super::{casters, looks};
use crate::games::ff1::danger::{Roster, Trial};
use crate::games::ff1::limits::{SPELL_LEVELS, ailment};
use crate::games::ff1::survey::Survey;
use crate::model::{MenuUse, Spell, SpellEffect, SpellTarget, World};
use crate::passes::{Context, Pass};
use crate::random::Stream;

/// A spell that spares the party fewer thousandths of a battle's harm is not worth a turn.
const LEAST_WORTH: u32 = 50;
/// The percentages of its form's aim between which a spell belongs to a level.
const NEAR_AIM: (u32, u32) = (45, 190);
/// How many of a shelf's places go to the spells that every book holds.
const MOST_STAPLES: usize = SHELF_LEN - 1;

pub struct Spellbook {
    pub survey: Survey,
    /// How many levels sooner than the image it may teach an essential spell.
    pub sooner: usize,
}

impl Pass for Spellbook {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let (base, key) = (context.base, context.key.named("spellbook"));
        // The trials hold the enemies as they are before their scripts change.
        let drawn = world.clone();
        let trials = Trial::of_each_level(&Roster::new(&drawn, &self.survey), base, &drawn);
        let mut schools = [Shelves::default(), Shelves::default()];
        for school in [WHITE, BLACK] {
            let stream = key.at(school as u64).stream();
            let mut author =
                Author { base, trials: &trials, schools: &mut schools, school, stream };
            author.add_menu_spells(self.sooner)?;
            author.add_staples();
            author.fill()?;
        }
        let mut first_attacks = schools[BLACK].0.iter_mut().flatten().map(|page| &mut page.spell);
        if let Some(spell) = first_attacks.find(|spell| spell.effect == SpellEffect::Damage) {
            spell.when_confused = true;
        }
        for (school, shelves) in schools.into_iter().enumerate() {
            for (_, id) in book::bind(base, world, school, shelves) {
                let (old, new) = (&base.spells[id], &mut world.spells[id]);
                new.learners |= old.learners;
                new.promoted_learners |= old.promoted_learners;
            }
        }
        casters::teach_enemies(base, world, key.named("scripts"));
        casters::enchant_gear(base, world, &trials);
        Ok(())
    }
}

/// Writes one school.
struct Author<'a> {
    base: &'a World,
    trials: &'a [Trial<'a>],
    schools: &'a mut [Shelves; 2],
    school: usize,
    stream: Stream,
}

/// What a spell must be worth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standard {
    NearAim,
    Useful,
    /// More than nothing. Generated enemies can leave a level too few useful spells to fill it.
    LastResort,
}

const STANDARDS: [Standard; 2] = [Standard::NearAim, Standard::Useful];

impl Author<'_> {
    fn shelf(&mut self, level: usize) -> &mut Vec<Page> {
        &mut self.schools[self.school].0[level]
    }

    /// With their levels.
    fn pages(&self) -> impl Iterator<Item = (usize, &Page)> {
        let shelves = self.schools[self.school].0.iter().enumerate();
        shelves.flat_map(|(level, shelf)| shelf.iter().map(move |page| (level, page)))
    }

    /// Each spell that the image's menu can cast gets an heir, no later, for the same classes.
    fn add_menu_spells(&mut self, sooner: usize) -> Result<()> {
        let base = self.base;
        for (own, old) in book::school_of(base, self.school).filter(|it| it.1.in_menu.is_some()) {
            // Healing spells lie two levels apart, and keep their order.
            let sooner = if book::is_essential(base, &old) { sooner } else { sooner.min(1) };
            let levels = own.saturating_sub(sooner)..=own;
            let level =
                self.schools[self.school].pick_level(levels, MOST_STAPLES - 1, &mut self.stream);
            let form = match old.in_menu {
                Some(MenuUse::HealOne) => &HEAL_ONE,
                Some(MenuUse::HealParty) => &HEAL_PARTY,
                _ => {
                    let mut spell = looks::dress(old);
                    if spell.effect == SpellEffect::Cure {
                        let others = [ailment::DARK, ailment::STUN, ailment::SLEEP, ailment::MUTE];
                        spell.ailments |= self.stream.pick(&others).unwrap_or(&0);
                    }
                    let page = self.page(spell, level, 100);
                    self.shelf(level).push(page);
                    continue;
                }
            };
            let mut page = self.tuned(form, 0, level, Standard::Useful).with_context(|| {
                format!("this hack's healing spells are too many for level {}", level + 1)
            })?;
            let Spell { item, in_menu, learners, promoted_learners, .. } = old;
            page.spell = Spell { item, in_menu, learners, promoted_learners, ..page.spell };
            self.shelf(level).push(page);
        }
        Ok(())
    }

    fn add_staples(&mut self) {
        for form in STAPLES[self.school] {
            let mut levels: Vec<_> = form.levels().collect();
            self.stream.shuffle(&mut levels);
            levels.sort_by_key(|&level| self.schools[self.school].0[level].len() >= MOST_STAPLES);
            levels.retain(|&level| self.shelf(level).len() < SHELF_LEN);
            let _ = iproduct!(STANDARDS, levels).any(|(it, level)| self.add(form, level, it));
        }
    }

    /// The levels take turns, so that none gets only what the others have left.
    fn fill(&mut self) -> Result<()> {
        for wanted in 1..=SHELF_LEN {
            let mut levels: [usize; SPELL_LEVELS] = std::array::from_fn(|level| level);
            self.stream.shuffle(&mut levels);
            for level in levels {
                if self.shelf(level).len() >= wanted {
                    continue;
                }
                let forms = self.forms_to_try(level);
                let (repeats, fresh): (Vec<_>, Vec<_>) =
                    forms.iter().copied().partition(|it| self.repeats(it, level));
                let useful = [fresh, repeats].into_iter().flat_map(|it| iproduct!(STANDARDS, it));
                let mut tries = useful.chain(iproduct!([Standard::LastResort], forms));
                ensure!(
                    tries.any(|(standard, form)| self.add(form, level, standard)),
                    "no further spell of level {} is of use against these enemies; try another seed, or leave out --spellbook",
                    level + 1
                );
            }
        }
        Ok(())
    }

    /// Whether the shelf has `form` already. Two attacks on all foes are no repeat, as in the game.
    fn repeats(&self, form: &Form, level: usize) -> bool {
        let twins =
            self.schools[self.school].0[level].iter().filter(|it| form.describes(&it.spell));
        twins.count()
            > usize::from((form.effect, form.target) == (SpellEffect::Damage, SpellTarget::AllFoes))
    }

    /// In a drawn order that favours what the book and the shelf lack.
    fn forms_to_try(&mut self, level: usize) -> Vec<&'static Form> {
        let forms = FORMS[self.school].iter().filter(|form| form.levels().contains(&level));
        let weighed = forms.map(|form| {
            let mut weight = form.weight << 12;
            for (own, shelf) in self.schools[self.school].0.iter().enumerate() {
                for Page { spell, .. } in shelf.iter().filter(|it| it.spell.effect == form.effect) {
                    // Attacks of several elements are a choice, so a book may have many.
                    let is_attack = form.effect == SpellEffect::Damage && form.elements.len() > 1;
                    weight /= match (is_attack, form.describes(spell), own.abs_diff(level)) {
                        (true, _, 0) => 3,
                        (true, ..) => 1,
                        (_, true, 0 | 1) => 32,
                        (_, false, 0) if spell.ailments == form.ailments => 32,
                        (_, true, _) | (_, false, 0) => 3,
                        _ => 1,
                    };
                }
            }
            (form, weight.max(1))
        });
        let mut open: Vec<_> = weighed.collect();
        let mut order = Vec::with_capacity(open.len());
        while !open.is_empty() {
            let mut roll = self.stream.below(open.iter().map(|&(_, weight)| weight).sum());
            let drawn = open.iter().position(|&(_, weight)| {
                roll.checked_sub(weight).map(|rest| roll = rest).is_none()
            });
            order.push(open.swap_remove(drawn.unwrap_or_default()).0);
        }
        order
    }

    /// Adds `form` to a shelf, in the first element that makes a good spell of it there.
    fn add(&mut self, form: &Form, level: usize, standard: Standard) -> bool {
        let mut elements = form.elements.to_vec();
        self.stream.shuffle(&mut elements);
        // Neighbouring levels differ in element, so that the party has a choice against each foe.
        elements.sort_by_cached_key(|&element| {
            let near = self.pages().filter(|(own, _)| own.abs_diff(level) <= 1);
            near.filter(|(_, it)| it.spell.effect == form.effect)
                .any(|(_, it)| (it.spell.element | it.spell.wards) & element != 0)
        });
        let page = elements.into_iter().find_map(|it| self.tuned(form, it, level, standard));
        page.map(|page| self.shelf(level).push(page)).is_some()
    }

    fn tuned(
        &mut self,
        form: &Form,
        element: u8,
        level: usize,
        standard: Standard,
    ) -> Option<Page> {
        let Form { effect, target, ailments, .. } = *form;
        let (element, wards) =
            if effect == SpellEffect::Ward { (0, element) } else { (element, 0) };
        let plain = Spell { effect, target, ailments, element, wards, ..BLANK };
        let name = looks::name(&plain, self.school, level);
        if self.schools.iter().flat_map(|it| &it.0).flatten().any(|page| *page.name == name) {
            return None;
        }
        let strengths = match form.strength {
            Strength::Fixed => vec![plain],
            Strength::Power(span, mut accuracy) => {
                if target.is_hostile() {
                    accuracy = accuracy - 16 + 8 * self.stream.below(5) as u8;
                }
                span.steps(level).map(|power| Spell { power, accuracy, ..plain }).to_vec()
            }
            Strength::Accuracy(span) => {
                span.steps(level).map(|accuracy| Spell { accuracy, ..plain }).to_vec()
            }
        };
        let (trial, par) = (&self.trials[level], self.par(level));
        let aim = par * form.aim * self.stream.between(80, 120) / 10_000;
        let fair = strengths.into_iter().filter(|spell| {
            !trial.ends_a_boss_fight(spell)
                && self.pages().all(|(own, Page { spell: other, .. })| {
                    !((own <= level && outdoes(other, spell))
                        || (own >= level && outdoes(spell, other)))
                })
        });
        let judged = fair.map(|spell| (spell, trial.worth(&spell)));
        let least = if standard == Standard::LastResort { 1 } else { LEAST_WORTH };
        let useful = judged.filter(|&(_, worth)| worth >= least);
        let (spell, worth) = useful.min_by_key(|&(_, worth)| worth.abs_diff(aim))?;
        let is_near = (NEAR_AIM.0..=NEAR_AIM.1).contains(&(worth * 100 / aim.max(1)));
        let percent = (40 + 65 * worth / par).min(120);
        (is_near || standard != Standard::NearAim)
            .then(|| self.page(looks::dress(spell), level, percent))
    }

    /// The worth of a level's plain attack, which has no element.
    fn par(&self, level: usize) -> u32 {
        let target = if level < 2 { SpellTarget::OneFoe } else { SpellTarget::AllFoes };
        self.trials[level]
            .worth(&Spell { target, power: LADDER[level] as u8, accuracy: 24, ..BLANK })
            .max(1)
    }

    /// It costs `percent` of what the image asks at this level, to two digits.
    fn page(&self, spell: Spell, level: usize, percent: u32) -> Page {
        let prices = book::places(self.school, level)
            .map(|id| self.base.items[self.base.spells[id].item].price);
        let price = prices.iter().sum::<u32>() / SHELF_LEN as u32 * percent / 100;
        let price = price.clamp(1, self.base.limits.max_price);
        let unit = 10_u32.pow(price.ilog10().saturating_sub(1));
        Page {
            spell,
            name: looks::name(&spell, self.school, level).into(),
            price: price / unit * unit,
        }
    }
}

/// Whether nobody who could cast `better` would want `worse`.
fn outdoes(better: &Spell, worse: &Spell) -> bool {
    let reaches = better.target == worse.target
        || matches!(
            (better.target, worse.target),
            (SpellTarget::AllFoes, SpellTarget::OneFoe)
                | (SpellTarget::AllAllies, SpellTarget::OneAlly | SpellTarget::Caster)
                | (SpellTarget::OneAlly, SpellTarget::Caster)
        );
    // Only an attack gains enough from a weakness to make an element better than none.
    let is_as_sure = better.element == worse.element
        || (better.element == 0 && better.effect != SpellEffect::Damage);
    // Neither accuracy nor a sixth more power makes a second spell worth its place.
    let is_as_strong = better.effect == worse.effect
        && is_as_sure
        && better.power.saturating_add(better.power / 6) >= worse.power
        && (better.accuracy >= worse.accuracy || better.power > 0)
        && (worse.ailments & !better.ailments) | (worse.wards & !better.wards) == 0;
    let heals_fully = (better.effect, worse.effect) == (SpellEffect::Restore, SpellEffect::Heal);
    // Only the menu's cure is of use on the map.
    reaches && (is_as_strong || heals_fully) && worse.in_menu != Some(MenuUse::CurePoison)
}
