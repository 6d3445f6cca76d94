//! The result hash. It is fed ids and numbers, never names that a later release might improve,
//! and only what differs from retail, so that a field added later changes no earlier hash.

use serde::Serialize;
use sha2::{Digest as _, Sha256};

use super::InForce;
use crate::plan::{Plan, ResultHash};
use crate::rules::{DEFAULT_LANGUAGE, DEFAULT_MODE, Setting};
use crate::script::Program;

pub(super) struct Digest(Vec<u8>);

impl Digest {
    /// Starts with all that reaches the game other than through its world.
    pub fn of_rules(plan: &Plan, in_force: &InForce) -> Self {
        let (rules, settings) = (&plan.rules, &plan.settings);
        let mut digest = Self(Vec::with_capacity(64 << 10));
        digest.text(settings.game.name());
        for (knob, setting) in &in_force.knobs {
            let number = match *setting {
                Setting::Gate(on) => on.into(),
                Setting::Scale(scale) => scale.0,
            };
            digest.setting("knob", knob.name(), number);
        }
        in_force.dials.iter().for_each(|(dial, to)| digest.setting("dial", dial.name(), to.0));
        in_force.hooks.iter().for_each(|(hook, to)| digest.setting("hook", hook.name(), to.0));
        for slot in settings.modifiers.slots().iter().filter(|slot| slot.active) {
            digest.setting("modifier", &slot.id, slot.value.0);
        }
        let choices = [
            ("mode", rules.mode(), rules.mode() != DEFAULT_MODE),
            ("language", rules.language(), rules.language() != DEFAULT_LANGUAGE),
        ];
        for (kind, name, _) in choices.into_iter().filter(|&(_, _, is_on)| is_on) {
            digest.setting(kind, &crate::text::fold(name), 1);
        }
        settings.marks().for_each(|name| digest.setting("run", name, 1));
        if let Some(carried) = &rules.new_game_plus {
            digest.text("save");
            digest.bytes(&carried.save);
            carried.keep.iter().flatten().for_each(|keep| digest.setting("keep", keep.name(), 1));
        }
        if !plan.program.is_empty() {
            digest.embedded("program", &Program { notes: Vec::new(), ..plan.program.clone() });
        }
        for attachment in plan.attachments.iter() {
            digest.embedded(attachment.key(), &attachment);
            digest.text(&crate::text::fold(rules.language()));
        }
        digest
    }

    fn setting(&mut self, kind: &str, name: &str, number: u32) {
        self.text(kind);
        self.text(name);
        self.number(number);
    }

    pub fn number(&mut self, number: impl Into<u32>) {
        self.0.extend_from_slice(&number.into().to_le_bytes());
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u32);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend(bytes);
    }

    /// Something that a spoiler embeds whole.
    fn embedded(&mut self, key: &str, thing: &impl Serialize) {
        self.text(key);
        serde_json::to_writer(&mut self.0, thing).expect("a spoiler can hold it");
    }

    pub fn finish(self) -> ResultHash {
        let hash = Sha256::digest(&self.0);
        ResultHash(std::array::from_fn(|index| hash[index]))
    }
}
