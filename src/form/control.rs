//! One line of a form: what it shows, and what each of its choices does to the rules.

use std::rc::Rc;

use crate::rules::{Rule, Rules};

pub(super) type Change = Rc<dyn Fn(&mut Rules)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ControlKind {
    /// Its choices are off and on.
    Toggle,
    List,
    /// Its choices are no seed and a seed. [`super::Form::set_seed`] takes any other.
    Seed,
    /// Its choices are no save and those of [`super::Form::offer_saves`].
    Save,
}

#[derive(Clone)]
pub struct Control {
    /// The rule that it sets, or sets a part of. With the label, this tells it from all others.
    pub rule: Rule,
    pub label: String,
    pub kind: ControlKind,
    pub explanation: String,
    /// Whether it belongs to the control above.
    pub indented: bool,
    pub choices: Vec<Choice>,
    /// The index of the choice that is in force.
    pub chosen: usize,
}

/// A value of a control. Give it to [`super::Form::choose`].
#[derive(Clone)]
pub struct Choice {
    pub label: String,
    pub(super) change: Change,
}

impl Control {
    pub fn value(&self) -> &str {
        &self.choices[self.chosen].label
    }

    /// Offers `values`, which hold `current`. `describe` gives each one's label and change.
    pub(super) fn offer<T: PartialEq>(
        &mut self,
        values: &[T],
        current: &T,
        describe: impl Fn(&T) -> (String, Change),
    ) -> &mut Self {
        let choices = values.iter().map(describe);
        self.choices = choices.map(|(label, change)| Choice { label, change }).collect();
        self.chosen = values.iter().position(|value| value == current).unwrap_or(0);
        self
    }
}
