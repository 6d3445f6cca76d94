//! A spoiler's sections written out as they are found, for a run that is only saved.
//!
//! Holding them as entries first costs a cartridge's run about 6% of its time.

use super::codecs::Codec;
use super::form::{Json, Prose};
use super::record::{Found, Keep};
use super::template::Template;
use super::{Phrase, json_sections, text};

/// Room for the largest usual spoiler.
const USUAL_LEN: usize = 256 << 10;

/// The spoilers that a run will be saved as.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub json: bool,
    pub text: bool,
}

/// The sections' part of each file that is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Transcript {
    pub json: Option<Vec<u8>>,
    pub text: Option<Vec<u8>>,
    /// How many entries each section has, if it has any.
    pub counts: Vec<(&'static str, usize)>,
}

pub(super) struct Transcriber<'a> {
    written: Transcript,
    template: Option<&'a Template>,
    /// The row in hand: its first piece in the template, or without one, its title.
    piece: usize,
    title: Phrase,
}

impl<'a> Transcriber<'a> {
    pub fn new(wanted: Wanted, template: Option<&'a Template>) -> Self {
        let [json, text] =
            [wanted.json, wanted.text].map(|it| it.then(|| Vec::with_capacity(USUAL_LEN)));
        let written = Transcript { json, text, counts: Vec::new() };
        Self { written, template, piece: 0, title: Phrase::default() }
    }

    pub fn finish(mut self) -> Transcript {
        let Transcript { json, counts, .. } = &mut self.written;
        json.iter_mut().for_each(|out| json_sections::close(out, counts.is_empty()));
        self.written
    }
}

impl Keep for Transcriber<'_> {
    fn open_section(&mut self, key: &'static str) {
        let Transcript { json, text, counts } = &mut self.written;
        json.iter_mut().for_each(|out| json_sections::open(out, key, counts.is_empty()));
        text.iter_mut().for_each(|out| text::open(out, key));
        counts.push((key, 0));
    }

    fn open_row(&mut self, section: usize, id: u16, title: impl FnOnce() -> Phrase) {
        let Transcript { json, counts, .. } = &mut self.written;
        counts.last_mut().expect("a section is open").1 += 1;
        if let Some(template) = self.template {
            self.piece = template.sections[section][id.into()];
            json.iter_mut().for_each(|out| template.json.write(self.piece, out));
        } else {
            self.title = title();
            json.iter_mut().for_each(|out| json_sections::open_entry(out, Some(id), &self.title));
        }
    }

    fn change<T>(&mut self, found: Found<T, impl Codec<T>>) {
        let Found { position, label, codec, values: [old, new], names: [before, after] } = found;
        let piece = self.piece + 1 + position;
        if let Some(out) = &mut self.written.json {
            let old = |out: &mut _| codec.put::<Json>(old, before, out);
            match self.template {
                Some(template) => template.json.write(piece, out),
                None => json_sections::open_change(out, label, Some(old)),
            }
            codec.put::<Json>(new, after, out);
            json_sections::close_change(out);
        }
        if let Some(out) = &mut self.written.text {
            let old = |out: &mut _| codec.put::<Prose>(old, before, out);
            match self.template {
                Some(template) => template.text.write(piece, out),
                None => text::open_change(out, &self.title, label, Some(old)),
            }
            codec.put::<Prose>(new, after, out);
            text::close_change(out);
        }
    }

    fn close_row(&mut self) {
        self.written.json.iter_mut().for_each(json_sections::close_entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::BACK_ENDS;
    use crate::image::Image;
    use crate::model::{Group, World};
    use crate::pipeline::Patcher;
    use crate::plan::Plan;
    use crate::rules::Rules;
    use crate::spoiler::{Detail, NameLists, Spoiler};

    /// Names that need escaping or outgrow a piece, and counts of one and of two digits.
    fn make_awkward(world: &mut World, tail: &str) {
        let odd = ["\"q\"", "back\\", "é\t", ", ", &"long ".repeat(20)];
        for ((_, enemy), odd) in world.enemies.iter_mut().zip(odd.iter().cycle()) {
            enemy.name = format!("{odd}{}{tail}", enemy.name).into();
        }
        let groups = world.formations.iter_mut().flat_map(|(_, it)| &mut it.groups);
        for (group, (min, max)) in groups.zip([(9, 9), (0, 9), (9, 10), (12, 12), (10, 255)]) {
            *group = Group { min, max, ..*group };
        }
    }

    /// The spoiler as entries, which must give the same files as either kind of transcript.
    fn agreed(base: &World, plan: &Plan) -> Spoiler {
        let entries = Spoiler::new(base, plan, true);
        let template = Template::new(base);
        for template in [None, Some(&template)] {
            for (json, text) in [(true, true), (true, false), (false, true), (false, false)] {
                let detail = Detail::Files(Wanted { json, text }, template);
                let written = Spoiler::with_names(base, &NameLists::default(), plan, true, detail);
                assert_eq!(written.result(), entries.result());
                assert!(written.counts().eq(entries.counts()));
                assert!(!json || written.to_json() == entries.to_json());
                assert!(!text || written.to_text() == entries.to_text());
            }
        }
        assert_eq!(Spoiler::from_json(&entries.to_json()).unwrap(), entries);
        entries
    }

    #[test]
    fn a_transcript_gives_the_files_that_entries_give() {
        for back_end in BACK_ENDS {
            let mut image = Vec::new();
            (back_end.write_sample)(Default::default(), &mut image).unwrap();
            let patcher = Patcher::new(Image::from_bytes(image).unwrap()).unwrap();
            let mut base = patcher.game().world().clone();
            let (seed, preset) = (Some("7".parse().unwrap()), Some("hard".into()));
            let rules = Rules { seed, preset, enemizer: true, ..Rules::default() };
            let mut plan = patcher.job(rules).unwrap().run().unwrap().plan;
            assert!(agreed(&base, &plan).counts().count() > 5);
            assert_eq!(agreed(&plan.world, &plan).counts().count(), 0);

            make_awkward(&mut plan.world, "");
            let text = agreed(&base, &plan).to_text();
            for count in [" 9 ", " 0-9 ", " 9-10 ", " 12 ", " 10-255 "] {
                let mut battles = text.lines().filter_map(|line| line.split_once("  enemies "));
                let has_it =
                    |(_, change): (_, &str)| change.split_once("->").unwrap().1.contains(count);
                assert!(battles.any(has_it), "{count}");
            }
            make_awkward(&mut base, "!");
            agreed(&base, &plan);
        }
    }
}
