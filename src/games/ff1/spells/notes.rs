//! What a player should know when spells that are held or taught by their place have changed.

use itertools::Itertools;

use crate::games::ff1::carry::Carry;
use crate::model::World;
use crate::plan::{Note, NoteKind, Plan};
use crate::rules::Keep;
use crate::script::Row;

pub fn notes(base: &World, plan: &Plan) -> Vec<Note> {
    let mut notes = Vec::new();
    if plan.world.spells == base.spells {
        return notes;
    }
    if plan.program.rows().any(|row| matches!(row, Row::Teach { .. })) {
        let reason = "a row names a spell of the original, and teaches the one that has its place";
        notes.push(Note::new(NoteKind::Caveat, "teach rows", reason));
    }
    let request = plan.rules.new_game_plus.as_ref().filter(|it| it.keeps(Keep::Magic));
    let carry = request.and_then(|request| Carry::new(request).ok());
    for (hero, spells) in carry.iter().flat_map(Carry::spells).filter(|it| !it.1.is_empty()) {
        let mut became = spells.into_iter().map(|id| {
            let [old, new] = [base, &plan.world].map(|it| &it.items[base.spells[id].item].name);
            format!("{old} is now {new}")
        });
        let reason = format!("each keeps its level, school and place: {}", became.join(", "));
        notes.push(Note::new(NoteKind::Caveat, format_args!("{hero}'s carried spells"), reason));
    }
    notes
}
