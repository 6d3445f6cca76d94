//! The result hash. It is fed ids and numbers, never names that a later release might improve,
//! and only what differs from retail, so that a field added later changes no earlier hash.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::{InForce, migrations};
use crate::games;
use crate::plan::{Original, Plan, ResultHash};
use crate::rules::{DEFAULT_LANGUAGE, DEFAULT_MODE, Setting};
use crate::script::Program;

/// The fields that programs and attachments had in format 1, which hashed them even when blank.
/// This list never grows.
const FIRST_FIELDS: &str = "against amount args artifact backdrop bonus byte call choices class \
    clause coin contracts count credit credit-cap do enemies enemy equipment every exp \
    exp-to-level gear gold harm holds is item kind kits level markets mode name number on \
    one-changes outcome penalty potion-price price promotion-level purse recruit-price recruits \
    refresh-price region renown rest-price rolls routes routine routines rows rule spells stages \
    stock tests text to toll unused used value var vars what word worth";
/// Fields whose own keys are a pack's words rather than names of fields.
const MAPS: [&str; 3] = ["on", "routines", "text"];

pub(super) struct ResultHasher(Vec<u8>);

impl ResultHasher {
    /// Starts with all that reaches the game other than through its world.
    pub fn of_rules(plan: &Plan, in_force: &InForce) -> Self {
        let (rules, settings) = (&plan.rules, &plan.settings);
        let mut digest = Self(Vec::with_capacity(64 << 10));
        digest.text(settings.game.name());
        if let Original::Checksum(checksum) = &plan.original {
            digest.setting("original", checksum, 1);
        }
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
        // Logic 1 counted the language and the texts in it. Since then they are not the game.
        let counts_words = plan.logic < 2;
        let choices = [
            ("mode", rules.mode(), rules.mode() != DEFAULT_MODE),
            ("language", rules.language(), counts_words && rules.language() != DEFAULT_LANGUAGE),
        ];
        for (kind, name, _) in choices.into_iter().filter(|&(_, _, is_on)| is_on) {
            digest.setting(kind, &crate::text::fold(name), 1);
        }
        settings.marks().for_each(|name| digest.setting("run", name, 1));
        if let Some(carried) = &rules.new_game_plus {
            digest.text("save");
            digest.bytes(&carried.save);
            let offered = games::back_end(settings.game).map_or(&[][..], |it| it.features.keeps);
            let kept = offered.iter().filter(|&&it| carried.keeps(it)).map(|it| it.name());
            if !kept.clone().eq(migrations::first_keep(settings.game)) {
                kept.for_each(|name| digest.setting("keep", name, 1));
            }
        }
        if !plan.program.is_empty() {
            let mut program = Program { notes: Vec::new(), ..plan.program.clone() };
            if !counts_words {
                program.text.values_mut().for_each(String::clear);
            }
            digest.embedded("program", &program);
        }
        for attachment in plan.attachments.iter() {
            digest.embedded(attachment.key(), &attachment);
            if counts_words {
                digest.text(&crate::text::fold(rules.language()));
            }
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
        let mut json = serde_json::to_value(thing).expect("a spoiler can hold it");
        drop_blank_additions(&mut json, false);
        serde_json::to_writer(&mut self.0, &json).expect("memory takes any write");
    }

    pub fn finish(self) -> ResultHash {
        let hash = Sha256::digest(&self.0);
        ResultHash(std::array::from_fn(|index| hash[index]))
    }
}

/// Takes out each field that was added after format 1 and is null, false, zero or empty. A new
/// field that rests at such a value therefore changes no earlier hash.
fn drop_blank_additions(json: &mut Value, is_map: bool) {
    static KEPT: LazyLock<BTreeSet<&str>> = LazyLock::new(|| FIRST_FIELDS.split(' ').collect());
    match json {
        Value::Array(members) => members.iter_mut().for_each(|it| drop_blank_additions(it, false)),
        Value::Object(fields) => fields.retain(|key, value| {
            drop_blank_additions(value, MAPS.contains(&&**key));
            let blanks = || {
                [json!(null), json!(false), json!(0), json!(0.0), json!(""), json!([]), json!({})]
            };
            is_map || KEPT.contains(&**key) || !blanks().contains(value)
        }),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashed(thing: &Value) -> Vec<u8> {
        let mut digest = ResultHasher(Vec::new());
        digest.embedded("program", thing);
        digest.0
    }

    fn program() -> Value {
        json!({
            "on": {"wipe": []},
            "stages": [{"name": "", "rows": [{"do": "pay", "gold": 0}]}],
            "routines": {"idle": []},
            "text": {"silence": ""},
        })
    }

    #[test]
    fn what_format_1_held_is_hashed_whole() {
        assert!(hashed(&program()).ends_with(program().to_string().as_bytes()));
    }

    #[test]
    fn a_new_field_counts_only_once_it_is_used() {
        for holder in ["", "/stages/0", "/stages/0/rows/0"] {
            let with = |value: &Value| {
                let mut later = program();
                later.pointer_mut(holder).unwrap()["dummy"] = value.clone();
                hashed(&later)
            };
            for at_rest in json!([null, false, 0, 0.0, "", [], {"inner": 0}]).as_array().unwrap() {
                assert_eq!(with(at_rest), hashed(&program()), "{holder}: {at_rest}");
            }
            for in_use in json!([true, 1, "x", [0], {"inner": 1}]).as_array().unwrap() {
                assert_ne!(with(in_use), hashed(&program()), "{holder}: {in_use}");
            }
        }
    }
}
