//! How the world stands now: who is where, which gates open, and what each battle would cost.

use machines::{
    ff1::FinalFantasy,
    nes::{Fast, Nes, Run},
};

use crate::{
    atlas::{Atlas, Floor, MAPS, Person, Place},
    care,
    odds::{Odds, Toll},
    records::MenuUse,
    story::{self, BRIDGE, CANAL, LastGate, ORB_GATE, Story, Talk},
    survey::Ground,
};

const GATES: [u8; 4] = [0x04, 0x0E, 0x10, ORB_GATE];
/// Each plate, and the item that lifts it.
const PLATES: [(u8, u8); 2] = [(0x16, 0x0A), (0x17, 0x01)];
const TALK_FRAMES: f32 = 60.0;

/// Somebody who is in the way, or worth talking to.
#[derive(Clone, Copy)]
pub struct Figure {
    pub person: Person,
    pub talk: Talk,
    /// The party has this item, which removes them.
    pub lifted_by: Option<u8>,
}

pub struct Outlook {
    pub odds: Odds,
    /// By map.
    figures: Vec<Vec<Figure>>,
    pub open_gates: Vec<u8>,
    pub exits: Vec<Option<Place>>,
    /// The squares of the sea that can be walked on.
    pub bridges: Vec<Place>,
    pub caravan_is_open: bool,
    pub can_exit: bool,
    pub last_gate: LastGate,
    pub story: Story,
}

impl Outlook {
    pub fn new(nes: &Fast, atlas: &Atlas, odds: Odds, exits: Vec<Option<Place>>) -> Run<Self> {
        let story = Story::of(nes);
        let mut figures = vec![Vec::new(); MAPS.into()];
        for &person in atlas.people.iter().filter(|person| story::visible(nes, person.id)) {
            let talk = story.talk(atlas, person)?;
            let lifts = |&(plate, item): &(u8, u8)| plate == person.id && nes.item_count(item) > 0;
            let lifted_by = PLATES.into_iter().find(lifts).map(|(_, item)| item);
            if let Some(map) = person.place.map.filter(|_| person.still || talk.matters) {
                figures[usize::from(map)].push(Figure { person, talk, lifted_by });
            }
        }
        let mut open_gates = Vec::new();
        for gate in GATES {
            open_gates.extend(story.passes(gate)?.then_some(gate));
        }
        let mut bridges = Vec::new();
        for at in [BRIDGE, CANAL] {
            let place = Place::outdoors(nes.peek(at + 1), nes.peek(at + 2));
            bridges.extend(story.spans(place)?.then_some(place));
        }
        let mut outlook = Self {
            odds,
            bridges,
            figures,
            open_gates,
            exits,
            caravan_is_open: story.caravan_is_open()?,
            last_gate: story.last_gate()?,
            can_exit: care::menu_spells(nes).any(|spell| spell.effect == MenuUse::Exit),
            story,
        };
        outlook.follow(&Person::present(nes), false);
        Ok(outlook)
    }

    /// Moves the figures of the party's map to where they are. In a `jam`, everyone there is a wall.
    pub fn follow(&mut self, present: &[Person], jam: bool) {
        for &person in present {
            let figures = &mut self.figures[usize::from(person.place.map.unwrap_or(0))];
            let person = Person { still: person.still || jam, ..person };
            let wanders =
                |figure: &&mut Figure| figure.person.id == person.id && !figure.person.still;
            if let Some(figure) = figures.iter_mut().find(wanders) {
                figure.person = person;
            } else if jam {
                figures.push(Figure { person, talk: Talk::default(), lifted_by: None });
            }
        }
    }

    pub fn figure_at(&self, place: Place) -> Option<&Figure> {
        self.figures[usize::from(place.map?)].iter().find(|figure| figure.person.place == place)
    }

    pub fn figure(&self, id: u8) -> Option<&Figure> {
        self.figures.iter().flatten().find(|figure| figure.person.id == id)
    }

    pub fn toll_of_talk(&self, talk: Talk) -> Toll {
        let battle = talk.battle.map(|formation| self.odds.battles[usize::from(formation)]);
        Toll::frames(TALK_FRAMES).plus(battle.unwrap_or_default(), 1.0)
    }

    /// What it takes to get past a figure from a square of this kind, if the party can.
    pub fn toll_to_pass(&self, figure: &Figure, from: Floor) -> Option<Toll> {
        let lifted = figure.lifted_by.is_some_and(|item| from == Floor::UseItem(item));
        let passes = !figure.person.still || figure.talk.leaves || lifted;
        passes.then(|| self.toll_of_talk(figure.talk))
    }

    pub fn toll_of_step(&self, ground: Ground) -> Toll {
        match ground {
            Ground::Domain(domain) => self.odds.steps[usize::from(domain)],
            Ground::Trap(formation) => self.odds.battles[usize::from(formation)],
        }
    }
}
