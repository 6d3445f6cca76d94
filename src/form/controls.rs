//! The controls for each kind of rule, and which of them a run has a use for.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::Form;
use super::control::{Change, Control, ControlKind};
use crate::model::Scale;
use crate::rules::{
    AllowedValue, Definitions, Features, Knob, Modifier, NewGamePlus, Resolved, Rule, RuleGroup,
    RuleKind, Rules, Setting,
};

/// The scales that are offered, beside the one in force.
const LADDER: [u32; 15] =
    [0, 100, 250, 500, 750, 900, 1000, 1100, 1250, 1500, 2000, 3000, 4000, 5000, 10_000];

/// The rules that mean nothing without the rule above them.
pub(super) const TUNING: [Rule; 3] = [Rule::Language, Rule::Loot, Rule::Intensity];

struct Builder<'a> {
    form: &'a Form,
    features: Features,
    definitions: Definitions,
    /// The accepted rules without their packs, which `definitions` stands in for.
    base: Rules,
    /// The rule whose controls are being added.
    rule: Rule,
    controls: Vec<Control>,
}

pub(super) fn of(form: &Form) -> Result<Vec<Control>> {
    let features = form.patcher.features();
    let definitions = Definitions::of(&form.rules, features.game)?;
    let base = Rules { packs: Vec::new(), ..form.accepted.clone() };
    let mut builder =
        Builder { form, features, definitions, base, rule: Rule::Seed, controls: Vec::new() };
    // The mode comes first, because it decides which other controls there are.
    let mut rules = Rule::ALL.to_vec();
    let group = |rule: Rule| Some(rule.declaration().group).filter(|it| *it != RuleGroup::Modes);
    // A race leads its group, or the seed's parts and shuffles would push it off the first screen.
    rules.sort_by_key(|&rule| (group(rule), rule != Rule::Race));
    rules.into_iter().try_for_each(|rule| builder.rule(rule))?;
    Ok(builder.controls)
}

/// The change that giving the rule's flag with `value` makes.
fn giving(rule: Rule, value: impl ToString) -> Change {
    let value = value.to_string();
    Rc::new(move |rules| rules.set(rule, &value).expect("only valid values are offered"))
}

/// The scales of the ladder that `allows` takes, and `others`, in order.
fn ladder(allows: impl Fn(Scale) -> bool, others: impl IntoIterator<Item = Scale>) -> Vec<Scale> {
    let scales = LADDER.map(Scale).into_iter().filter(|&scale| allows(scale));
    BTreeSet::from_iter(scales.chain(others)).into_iter().collect()
}

fn scale_of(setting: Setting) -> Option<Scale> {
    if let Setting::Scale(scale) = setting { Some(scale) } else { None }
}

/// The list of the `members` that `is_on` picks, with `flipped` the other way.
fn list_with<T: PartialEq + Clone>(
    members: &[T],
    flipped: &T,
    is_on: impl Fn(&T) -> bool,
) -> Vec<T> {
    members.iter().filter(|&member| is_on(member) != (member == flipped)).cloned().collect()
}

impl Builder<'_> {
    fn add(&mut self, kind: ControlKind, label: &str, about: impl ToString) -> &mut Control {
        self.controls.push_mut(Control {
            rule: self.rule,
            label: label.into(),
            kind,
            explanation: about.to_string(),
            indented: false,
            choices: Vec::new(),
            chosen: 0,
        })
    }

    fn toggle(&mut self, label: &str, on: bool, what: &str, flip: Change) -> &mut Control {
        self.add(ControlKind::Toggle, label, what).offer(&[false, true], &on, |&state| {
            let change: Change = if state == on { Rc::new(|_| {}) } else { flip.clone() };
            (Setting::Gate(state).to_string(), change)
        })
    }

    /// What the accepted rules come to after `change`, if they are still accepted.
    fn trial(&self, change: &dyn Fn(&mut Rules)) -> Option<Resolved> {
        let mut rules = self.base.clone();
        change(&mut rules);
        rules.resolve_with(&self.features, &self.definitions).ok()
    }

    /// Whether `value` for `rule` would be taken and used.
    fn is_useful(&self, rule: Rule, value: &str) -> bool {
        self.trial(&*giving(rule, value)).is_some_and(|it| {
            let is_skipped = it.skipped.iter().any(|(name, _)| [rule.name(), value].contains(name));
            !is_skipped && it.rules.get(rule) != self.base.get(rule)
        })
    }

    fn rule(&mut self, rule: Rule) -> Result<()> {
        self.rule = rule;
        let (rules, kind) = (&self.form.rules, rule.declaration().kind);
        let label = rule.name()[..1].to_uppercase() + &rule.name()[1..].replace('-', " ");
        let default = self.base.default_of(rule, self.features.game).unwrap_or_default().to_owned();
        let given = rules.get(rule).pop();
        let current = given.clone().unwrap_or_else(|| default.clone());
        let mut offers = rules.offers(rule, &self.features)?;
        match kind {
            RuleKind::Seed => self.seed(),
            RuleKind::Save => self.new_game_plus(),
            RuleKind::Tweaks => self.features.knobs.iter().for_each(|&knob| self.knob(knob)),
            RuleKind::Modifiers => {
                self.definitions.modifiers.clone().iter().for_each(|it| self.modifier(it))
            }
            RuleKind::Packs | RuleKind::Secret => {}
            RuleKind::AnyOf(_) => self.members(rule, &offers, &current),
            RuleKind::Switch => {
                let (on, other) = (current == "on", Setting::Gate(current != "on").to_string());
                if given.is_some() || self.is_useful(rule, &other) {
                    self.toggle(&label, on, rule.description(), giving(rule, other));
                }
            }
            RuleKind::OneOf(_) | RuleKind::Id(_) | RuleKind::Scale => {
                if kind == RuleKind::Scale {
                    let scales = ladder(|_| true, current.parse().ok()).into_iter();
                    offers = scales.map(|it| AllowedValue::new(it, rule.description())).collect();
                }
                // A trial cannot judge an id, which would need other definitions.
                let is_id = matches!(kind, RuleKind::Id(_));
                offers.retain(|it| {
                    is_id || [&current, &default].contains(&&it.id) || self.is_useful(rule, &it.id)
                });
                let ids: Vec<_> = offers.iter().map(|offer| &offer.id).collect();
                if let Some(now) = offers.iter().find(|it| it.id == current && ids.len() > 1) {
                    let control = self.add(ControlKind::List, &label, &now.description);
                    control.offer(&ids, &&current, |&id| (id.clone(), giving(rule, id)));
                    control.indented = TUNING.contains(&rule);
                }
            }
        }
        Ok(())
    }

    fn seed(&mut self) {
        let seed = self.form.rules.seed.as_ref().or(self.base.seed.as_ref()).cloned();
        let explanation = match seed {
            Some(_) if self.base.race => "A race mixes a secret into the seed",
            Some(_) => "The same seed and rules give the same game",
            None => "With no seed, nothing is randomized",
        };
        let on = seed.as_ref().unwrap_or(&self.form.rolled_seed).clone();
        // The rest of the group would bring a seed back.
        let off: Change = Rc::new(|rules| {
            let group =
                Rule::ALL.iter().filter(|it| it.declaration().group == RuleGroup::Randomizer);
            group.for_each(|&rule| rules.clear(rule));
        });
        let control = self.add(ControlKind::Seed, "Seed", explanation);
        control.offer(&[None, Some(on)], &seed, |seed| match seed {
            Some(seed) => (seed.to_string(), giving(Rule::Seed, seed)),
            None => ("off".to_owned(), off.clone()),
        });
    }

    /// A toggle for each member of a list that the run has a use for.
    fn members(&mut self, rule: Rule, offers: &[AllowedValue], list: &str) {
        let ids: Vec<_> = offers.iter().map(|offer| &*offer.id).collect();
        let is_on = |id: &&str| list == "all" || list.split(',').any(|member| member == *id);
        if self.base.seed.is_none() {
            return;
        }
        for AllowedValue { id, description } in offers {
            let (on, others) = (is_on(&&**id), list_with(&ids, &&**id, is_on).join(","));
            let flip = giving(rule, if others.is_empty() { "none" } else { &others });
            let with_it = if on { self.trial(&|_| {}) } else { self.trial(&*flip) };
            if with_it.is_some_and(|it| it.skipped.iter().all(|(name, _)| name != id)) {
                self.toggle(id, on, description, flip).indented = true;
            }
        }
    }

    fn knob(&mut self, knob: Knob) {
        if self.definitions.mode.ignores(knob.name()) {
            return;
        }
        let (settings, what) = (&self.form.settings, knob.description());
        let tweak = |setting: Setting| giving(Rule::Tweak, format!("{knob}={setting}"));
        let Some(range) = knob.range() else {
            let (on, preset) = (settings.gate(knob), &self.definitions.preset.knobs);
            let flip = match preset.get(knob).unwrap_or(knob.retail()) == Setting::Gate(on) {
                true => tweak(Setting::Gate(!on)),
                false => Rc::new(move |rules: &mut Rules| rules.tweaks.remove(knob)),
            };
            return self.toggle(knob.name(), on, what, flip).indented = true;
        };
        let own = self.form.rules.tweaks.get(knob).and_then(scale_of).unwrap_or(Scale::ONE);
        let untweaked = self.trial(&|rules| rules.tweaks.remove(knob));
        let untweaked = untweaked.as_ref().map_or(settings, |it| &it.settings).scale(knob);
        let about = format!("{what}: {} times retail", untweaked * own);
        let control = self.add(ControlKind::List, knob.name(), about);
        control.offer(&ladder(|scale| range.contains(&scale), [own]), &own, |&scale| {
            let tweaked = (scale != Scale::ONE).then(|| format!(" (tweak {scale})"));
            let label = format!("{}x{}", untweaked * scale, tweaked.unwrap_or_default());
            (label, tweak(Setting::Scale(scale)))
        });
        control.indented = true;
    }

    fn new_game_plus(&mut self) {
        let (form, carry) = (self.form, self.form.rules.new_game_plus.as_ref());
        if carry.is_none() && self.definitions.mode.ignores(Rule::NewGamePlus.name()) {
            return;
        }
        let carrying = |carry: Option<NewGamePlus>| -> Change {
            Rc::new(move |rules| rules.new_game_plus.clone_from(&carry))
        };
        let explanation = match (form.picked_save(), carry) {
            (Some(save), _) => {
                let cycle = u16::from(save.cycle) + 1;
                format!("Carry this save into cycle {cycle}: {}", save.summary)
            }
            (None, None) if !form.saves.is_empty() => "Pick one of the file's saves".to_owned(),
            _ => Rule::NewGamePlus.description().to_owned(),
        };
        let current = carry.map(|carry| &carry.save);
        let whole = form.saves.iter().filter(|save| save.damage.is_none());
        let mut saves = Vec::from_iter([None].into_iter().chain(whole.map(|it| Some(&it.bytes))));
        // A rules file holds its own save.
        saves.extend((!saves.contains(&current)).then_some(current));
        self.add(ControlKind::Save, "New Game+", explanation).offer(&saves, &current, |&save| {
            let label = match form.saves.iter().find(|it| Some(&it.bytes) == save) {
                Some(save) => format!("slot {}", save.slot),
                None => Setting::Gate(save.is_some()).to_string(),
            };
            let keep = carry.and_then(|carry| carry.keep.clone());
            (label, carrying(save.map(|save| NewGamePlus { save: save.clone(), keep })))
        });
        let (Some(carry), all) = (carry, self.features.keeps) else { return };
        for &thing in all {
            let keep = Some(list_with(all, &thing, |&it| carry.keeps(it)).into_iter().collect());
            let flip = carrying(Some(NewGamePlus { keep, ..carry.clone() }));
            let what = format!("The party starts with the save's {thing}");
            self.toggle(&format!("keep {thing}"), carry.keeps(thing), &what, flip).indented = true;
        }
    }

    fn modifier(&mut self, modifier: &Modifier) {
        let Modifier { id, name, description, scalar, .. } = modifier;
        let set = |setting: Setting| giving(Rule::Modifier, format!("{id}={setting}"));
        let off = scalar.map_or(Setting::Gate(false), |scalar| Setting::Scale(scalar.default));
        let current = self.form.rules.modifiers.get(id).copied().unwrap_or(off);
        let mut values = vec![off, Setting::Gate(true)];
        if let Some(scalar) = scalar {
            // A short range of counts is offered whole.
            let step = scalar.step.unwrap_or_default().0.max(1);
            let steps = (scalar.min.0..=scalar.max.0).step_by(step as usize).map(Scale);
            let is_short = scalar.step.is_some() && (scalar.max.0 - scalar.min.0) / step <= 40;
            let steps = steps.take_while(|_| is_short).filter(|&scale| scalar.allows(scale));
            let ends = [scalar.min, scalar.default, scalar.max];
            let scales = ladder(|it| scalar.allows(it), steps.chain(ends).chain(scale_of(current)));
            values = scales.into_iter().map(Setting::Scale).collect();
        }
        // One that conflicts stays in sight, so that turning it on explains the conflict.
        let turn_on = |rules: &mut Rules| {
            let rivals = self.definitions.modifiers.iter().filter(|it| it.conflicts_with(modifier));
            rivals.for_each(|rival| _ = rules.modifiers.remove(&rival.id));
            values.iter().rfind(|&&it| it != off).inspect(|&&on| set(on)(rules));
        };
        if current == off
            && (modifier.is_idle_in(&self.definitions.mode) || self.trial(&turn_on).is_none())
        {
            return;
        }
        if scalar.is_none() {
            self.toggle(name, current != off, description, set(Setting::Gate(current == off)));
        } else {
            let about = format!("{description}. It is off at {off}");
            let control = self.add(ControlKind::List, name, about);
            control.offer(&values, &current, |&value| (value.to_string(), set(value)));
        }
    }
}
