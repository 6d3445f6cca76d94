//! What a rule can be set to on one game, for lists and forms.

use anyhow::Result;

use super::{Features, Mode, Modifier, Preset, Rule, RuleKind, Rules, Shuffle};

/// A value that a rule takes, or a name that it takes a value for.
#[derive(Clone, Debug, serde::Serialize)]
pub struct AllowedValue {
    pub id: String,
    pub description: String,
}

impl AllowedValue {
    pub(crate) fn new(id: impl ToString, description: impl ToString) -> Self {
        Self { id: id.to_string(), description: description.to_string() }
    }
}

impl Rules {
    /// The choices for `rule`, given these rules' packs and mode. A seed or a scale has none.
    pub fn offers(&self, rule: Rule, features: &Features) -> Result<Vec<AllowedValue>> {
        let (game, packs) = (features.game, &self.packs);
        let preset = |preset: Preset| {
            let knobs = preset.knobs.iter().filter(|(knob, _)| features.knobs.contains(knob));
            let values: String = knobs.map(|(knob, value)| format!(" {knob}={value}")).collect();
            AllowedValue::new(preset.id, format!("{}.{values}", preset.description))
        };
        let modifier = |Modifier { id, description, scalar, .. }| {
            let range =
                scalar.map(|it| format!(" (={} to {}, default {})", it.min, it.max, it.default));
            AllowedValue::new(id, description + &range.unwrap_or_default())
        };
        let mode = |mode: Mode| AllowedValue::new(mode.id, mode.description);
        let language = |code| AllowedValue::new(code, format!("The mode's text is in `{code}`"));
        Ok(match (rule, rule.declaration().kind) {
            (Rule::Parts, _) => {
                features.parts.iter().map(|it| AllowedValue::new(it, it.description())).collect()
            }
            (Rule::Shuffle, _) => {
                let own = Shuffle::ALL.iter().filter(|it| it.game() == game);
                own.map(|it| AllowedValue::new(it, it.description())).collect()
            }
            (Rule::Tweak, _) => {
                features.knobs.iter().map(|it| AllowedValue::new(it, it.description())).collect()
            }
            (Rule::Preset, _) => Preset::all(packs)?.into_iter().map(preset).collect(),
            (Rule::Mode, _) => Mode::all(game, packs)?.into_iter().map(mode).collect(),
            (Rule::Language, _) => {
                Mode::find(self.mode(), game, packs)?.languages().map(language).collect()
            }
            (Rule::Modifier, _) => {
                let all = Modifier::all(packs)?.into_iter();
                all.filter(|modifier| modifier.suits(features)).map(modifier).collect()
            }
            (_, RuleKind::OneOf(all) | RuleKind::AnyOf(all)) => all
                .names
                .iter()
                .zip(all.descriptions)
                .map(|(id, it)| AllowedValue::new(id, it))
                .collect(),
            _ => Vec::new(),
        })
    }
}
