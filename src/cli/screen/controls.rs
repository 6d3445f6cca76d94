//! The screen's lines: what each shows, and what Left and Right do to the rules.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::form::Form;
use crate::model::Scale;
use crate::rules::{
    Definitions, Features, Group, Knob, Modifier, NewGamePlus, Offer, Resolved, Rule, RuleKind,
    Rules, Setting,
};

/// The scales that Left and Right step through.
const LADDER: [u32; 15] =
    [0, 100, 250, 500, 750, 900, 1000, 1100, 1250, 1500, 2000, 3000, 4000, 5000, 10_000];

/// The rules that mean nothing without the rule above them.
pub(super) const TUNING: [Rule; 3] = [Rule::Language, Rule::Loot, Rule::Intensity];

/// What Enter lets the player type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Seed,
    SaveFile,
    Output,
}

type Change = Rc<dyn Fn(&mut Rules)>;

#[derive(Default)]
pub(super) struct Control {
    pub label: String,
    pub value: String,
    pub explanation: String,
    /// Whether it belongs to the line above.
    pub indented: bool,
    pub left: Option<Change>,
    pub right: Option<Change>,
    pub field: Option<Field>,
}

impl Control {
    /// Makes Left and Right step through `values`, from `current`.
    fn steps<T: PartialEq>(&mut self, values: &[T], current: &T, change: impl Fn(&T) -> Change) {
        let at = values.iter().position(|value| value == current).unwrap_or(0);
        (self.left, self.right) =
            (values[..at].last().map(&change), values.get(at + 1).map(change));
    }
}

struct Builder<'a> {
    form: &'a Form<'a>,
    features: Features,
    definitions: Definitions,
    /// The accepted rules without their packs, which `definitions` stands in for.
    base: Rules,
    controls: Vec<Control>,
}

/// The lines that this game and mode have a use for. The first is Start.
pub(super) fn of(form: &Form<'_>) -> Result<Vec<Control>> {
    let features = form.patcher.game().features();
    let definitions = Definitions::of(&form.rules, features.game)?;
    let base = Rules { packs: Vec::new(), ..form.accepted.clone() };
    let mut builder = Builder { form, features, definitions, base, controls: Vec::new() };
    builder.add("Start", "", format!("Write the game to {}.", form.output.display()));
    // The mode comes first, because it decides which other lines there are.
    let mut rules = Rule::ALL.to_vec();
    rules.sort_by_key(|rule| Some(rule.declaration().group).filter(|it| *it != Group::Modes));
    rules.into_iter().try_for_each(|rule| builder.rule(rule))?;
    let hint = "A name ending in .ppf, .bps, .ips or .xdelta gives a patch. Enter to type another.";
    builder.add("Output", form.output.display(), hint).field = Some(Field::Output);
    Ok(builder.controls)
}

/// The change that giving the rule's flag with `value` makes.
fn giving(rule: Rule, value: impl ToString) -> Change {
    let value = value.to_string();
    Rc::new(move |rules| rules.set(rule, &value).expect("only valid values are offered"))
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
    fn add(&mut self, label: &str, value: impl ToString, about: impl ToString) -> &mut Control {
        let (label, value, explanation) = (label.into(), value.to_string(), about.to_string());
        self.controls.push_mut(Control { label, value, explanation, ..Control::default() })
    }

    /// A line that either arrow flips.
    fn toggle(&mut self, label: &str, on: bool, what: &str, flip: Change) -> &mut Control {
        let state = if on { "On" } else { "Off. When on" };
        let control = self.add(label, Setting::Gate(on), format!("{state}: {what}."));
        (control.left, control.right) = (Some(flip.clone()), Some(flip));
        control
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
                    offers = LADDER.map(|it| Offer::new(Scale(it), rule.description())).into();
                }
                // A trial cannot judge an id, which would need other definitions.
                let is_id = matches!(kind, RuleKind::Id(_));
                offers.retain(|it| {
                    is_id || [&current, &default].contains(&&it.id) || self.is_useful(rule, &it.id)
                });
                let ids: Vec<_> = offers.iter().map(|offer| &offer.id).collect();
                if let Some(now) = offers.iter().find(|it| it.id == current && ids.len() > 1) {
                    let control = self.add(&label, &current, &now.description);
                    control.steps(&ids, &&current, |id| giving(rule, id));
                    control.indented = TUNING.contains(&rule);
                }
            }
        }
        Ok(())
    }

    fn seed(&mut self) {
        let seed = self.form.rules.seed.as_ref().or(self.base.seed.as_ref()).cloned();
        let (value, explanation) = match &seed {
            Some(seed) => {
                (seed.text(), "The same seed and rules give the same game. Enter to type another.")
            }
            None => ("off", "Nothing is randomized. Right rolls a seed; Enter to type one."),
        };
        let on = seed.as_ref().unwrap_or(&self.form.rolled_seed).clone();
        let control = self.add("Seed", value, explanation);
        control.field = Some(Field::Seed);
        control.steps(&[None, Some(on)], &seed, |seed| match seed {
            Some(seed) => giving(Rule::Seed, seed),
            // The rest of the group would bring a seed back.
            None => Rc::new(|rules| {
                let group =
                    Rule::ALL.iter().filter(|it| it.declaration().group == Group::Randomizer);
                group.for_each(|&rule| rules.clear(rule));
            }),
        });
    }

    /// A line for each member of a list that the run has a use for.
    fn members(&mut self, rule: Rule, offers: &[Offer], list: &str) {
        let ids: Vec<_> = offers.iter().map(|offer| &*offer.id).collect();
        let is_on = |id: &&str| list == "all" || list.split(',').any(|member| member == *id);
        let whole = self.trial(&*giving(rule, ids.join(",")));
        let Some(whole) = whole.filter(|_| self.base.seed.is_some()) else { return };
        for Offer { id, description } in offers {
            if whole.skipped.iter().all(|(name, _)| name != id) {
                let others = list_with(&ids, &&**id, is_on).join(",");
                let flip = giving(rule, if others.is_empty() { "none" } else { &others });
                self.toggle(id, is_on(&&**id), description, flip).indented = true;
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
        let (own, total) =
            (self.form.rules.tweaks.get(knob).unwrap_or(knob.retail()), settings.scale(knob));
        let tweaked = (own != knob.retail()).then(|| format!(" (tweak {own})"));
        let value = format!("{total}x{}", tweaked.unwrap_or_default());
        let scales = LADDER.map(Scale).into_iter().filter(|scale| range.contains(scale));
        let control = self.add(knob.name(), value, format!("{what}: {total} times retail."));
        control.steps(&Vec::from_iter(scales.map(Setting::Scale)), &own, |&it| tweak(it));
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
        let current = form.picked_save();
        let explanation = match (current, &form.save_file) {
            (Some(save), _) => {
                let cycle = u16::from(save.cycle) + 1;
                format!("Carry this save into cycle {cycle}: {}", save.summary)
            }
            (None, Some(path)) => format!("Right picks among the saves of {}.", path.display()),
            _ => "A fresh party. Enter to type the path of a save file to carry over.".to_owned(),
        };
        let value = current.map_or("off".to_owned(), |save| format!("slot {}", save.slot));
        let whole = form.saves.iter().filter(|save| save.damage.is_none()).map(Some);
        let control = self.add("New Game+", value, explanation);
        control.field = Some(Field::SaveFile);
        control.steps(&Vec::from_iter([None].into_iter().chain(whole)), &current, |save| {
            let keep = carry.and_then(|carry| carry.keep.clone());
            carrying(save.map(|save| NewGamePlus { save: save.bytes.clone(), keep }))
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
            let scales = LADDER.map(Scale).into_iter().filter(|&scale| scalar.allows(scale));
            let scales =
                BTreeSet::from_iter(scales.chain([scalar.min, scalar.default, scalar.max]));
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
            let about = format!("{description}. It is off at {off}.");
            self.add(name, current, about).steps(&values, &current, |&value| set(value));
        }
    }
}
