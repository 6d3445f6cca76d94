//! Walking a path, and doing what it was walked for.

use machines::{
    ff1::{FinalFantasy, ram},
    nes::{Nes, Pad},
};

use crate::{
    atlas::{Floor, Person, Place},
    care::{self, FIT_TO_FIGHT, FIT_TO_WALK},
    controls::Screen,
    outlook::{Figure, Outlook},
    plan::{Errand, HEALED_SHARE},
    player::{Play, Player},
    records::{self, FLOATER, MenuUse},
    shopping, story,
    survey::{Move, Reach, Site, Stage, Vehicle},
};

/// A wanderer who is in the way for this long is walked around.
const PATIENCE: u32 = 45;
/// The frames that the bot will risk losing before a dungeon, and on the open road.
const SAVE_BEFORE_DANGER: u64 = 1500;
const SAVE_ON_THE_ROAD: u64 = 12_000;
const LONGEST_HUNT: u32 = 30;

/// How a walk ended.
#[derive(PartialEq, Eq)]
enum Walk {
    Arrived,
    Blocked,
    /// Something has changed that calls for a new plan.
    Broken,
}

impl Player {
    /// Dashes one step, unless something is in the way. Leaves alone what the step sets off.
    fn step(&mut self, direction: Pad) -> Play<bool> {
        self.stride(direction, Pad::NONE)
    }

    /// A step that runs straight into the next, if `then` is a direction.
    fn stride(&mut self, direction: Pad, then: Pad) -> Play<bool> {
        const PIXELS_MOVED: u16 = 0x35;
        for _ in 0..PATIENCE {
            if self.nes().peek(ram::STEP_SPEED) != 0 {
                self.frame(then | Pad::B)?;
                while self.nes().peek_word(PIXELS_MOVED) != 0 && self.screen() == Screen::Map {
                    self.frame(then | Pad::B)?;
                }
                return Ok(true);
            }
            self.frame(direction | Pad::B)?;
        }
        Ok(false)
    }

    /// The direction of a stage that needs no stop before it.
    fn run_up(&self, from: &Stage, to: &Stage, outlook: &Outlook) -> Option<Pad> {
        let Move::Walk(direction) = to.by else { return None };
        let quiet = |place| matches!(self.atlas.square(place).0, Floor::Plain | Floor::Encounters);
        let same_map = to.place == from.place.towards(direction);
        let plain = same_map && quiet(from.place) && quiet(to.place);
        (plain && outlook.figure_at(to.place).is_none()).then_some(direction)
    }

    /// Turns to whoever or whatever is there, presses A, and sees it through.
    fn address(&mut self, direction: Pad) -> Play {
        self.frame(direction)?;
        if self.nes().peek(ram::STEP_SPEED) != 0 {
            // They have walked off, and the party has followed.
            (0..16).try_for_each(|_| self.frame(Pad::NONE))?;
        } else {
            self.press_on_map(Pad::A)?;
        }
        self.settle().map(drop)
    }

    /// The map acts on a button a frame after it sees it.
    fn press_on_map(&mut self, pad: Pad) -> Play {
        [Pad::NONE, pad, Pad::NONE, Pad::NONE].into_iter().try_for_each(|pad| self.frame(pad))
    }

    /// The heroes who stand, and whether the party is worn out.
    fn condition(&self) -> ([bool; 4], bool) {
        let party = self.nes().party();
        let poisoned = party.iter().any(|hero| hero.ailments == records::POISONED);
        (party.each_ref().map(records::standing), poisoned || shopping::hp_lost(&party) > 0.4)
    }

    /// Removes a guard or a plate from the next square, and gets ready for a set battle there.
    fn clear_the_way(&mut self, direction: Pad, outlook: &Outlook) -> Play {
        let ahead = Place::of_party(self.nes()).towards(direction);
        if matches!(self.atlas.square(ahead).0, Floor::Trap(_)) {
            self.tend(FIT_TO_FIGHT)?;
        }
        let in_the_way = |id| story::visible(self.nes(), id);
        match outlook.figure_at(ahead).filter(|figure| in_the_way(figure.person.id)) {
            Some(figure) if figure.talk.leaves => {
                self.tend(if figure.talk.battle.is_some() { FIT_TO_FIGHT } else { 0.0 })?;
                self.address(direction)?;
                self.tend(FIT_TO_WALK)
            }
            Some(&Figure { lifted_by: Some(item), .. }) => {
                self.use_item(item, 0)?;
                self.close_menu()
            }
            _ => Ok(()),
        }
    }

    /// `peril` is that of the whole errand.
    fn walk(&mut self, path: &[Stage], outlook: &Outlook, peril: f32, browses: bool) -> Play<Walk> {
        let condition = self.condition();
        for (at, stage) in path.iter().enumerate() {
            let from = Place::of_party(self.nes());
            self.hp_ahead =
                HEALED_SHARE * path.last().map_or(0.0, |last| last.toll.hp - stage.toll.hp);
            let still = self.nes().peek(ram::STEP_SPEED) == 0;
            if still && from.map.is_none() && Vehicle::of_party(self.nes()) == Vehicle::Foot {
                let danger = stage.place.map.is_some() && peril - stage.toll.peril > 0.01;
                if danger || self.unsaved() > SAVE_ON_THE_ROAD {
                    self.camp(if danger { SAVE_BEFORE_DANGER } else { SAVE_ON_THE_ROAD }, danger)?;
                }
            }
            match stage.by {
                Move::Walk(direction) => {
                    self.clear_the_way(direction, outlook)?;
                    let then = path.get(at + 1).and_then(|next| self.run_up(stage, next, outlook));
                    if !self.stride(direction, then.unwrap_or(Pad::NONE))? {
                        return Ok(Walk::Blocked);
                    }
                }
                Move::Fly => {
                    (0..5).try_for_each(|_| self.frame(Pad::NONE))?;
                    self.frame(Pad::A)?;
                    while self.screen() == Screen::Busy {
                        self.frame(Pad::NONE)?;
                    }
                }
                Move::CastExit => {
                    let exit =
                        care::menu_spells(self.nes()).find(|spell| spell.effect == MenuUse::Exit);
                    exit.map_or(Ok(()), |spell| self.cast(spell.caster, spell.place, 0))?;
                }
            }
            let burnt = self.atlas.square(stage.place).0 == Floor::Harmful
                && shopping::hp_lost(&self.nes().party()) > 0.35;
            if self.settle()? || burnt {
                self.tend(FIT_TO_WALK)?;
                if self.condition() != condition {
                    return Ok(Walk::Broken);
                }
            }
            if Place::of_party(self.nes()) != stage.place {
                self.note(format_args!("strayed from {}", stage.place));
                return Ok(Walk::Broken);
            }
            if browses
                && stage.place.map.is_some()
                && stage.place.map != from.map
                && self.browse()?
            {
                return Ok(Walk::Broken);
            }
        }
        Ok(Walk::Arrived)
    }

    /// Goes to the errand's site and does it, unless something comes up on the way.
    pub fn run_errand(&mut self, errand: &Errand, outlook: &Outlook) -> Play {
        let browses = self.aim == Some(errand.site);
        match self.walk(&errand.path, outlook, errand.peril, browses)? {
            Walk::Arrived => {}
            Walk::Blocked => return self.get_around(errand),
            Walk::Broken => return Ok(()),
        }
        let facing = errand.facing;
        match errand.site {
            Site::Person(id) => self.meet(id, outlook),
            Site::Chest(_) => self.address(facing),
            Site::Altar(_) => {
                self.clear_the_way(facing, outlook)?;
                self.step(facing)?;
                self.settle().map(drop)
            }
            Site::Desert => {
                self.use_item(FLOATER, 0)?;
                self.close_menu()
            }
            Site::Shop(shop) if self.step(facing)? => self.buy(shop, &errand.purchases),
            Site::Shop(_) => Ok(()),
            Site::Hunt(_) => self.hunt(facing),
        }
    }

    /// Takes a few steps of a way that avoids everyone, or waits if there is none.
    fn get_around(&mut self, errand: &Errand) -> Play {
        let mut outlook = self.outlook()?;
        outlook.follow(&Person::present(self.nes()), true);
        let survey = self.survey(&outlook, Reach::World);
        let path = survey
            .sites
            .get(&errand.site)
            .map(|approach| survey.path(approach))
            .unwrap_or_default();
        if path.is_empty() || path.len() > errand.path.len() + 40 {
            return (0..60).try_for_each(|_| self.frame(Pad::NONE));
        }
        self.walk(&path[..path.len().min(12)], &outlook, 0.0, false).map(drop)
    }

    /// Talks to somebody on this map, and follows them if they wander.
    fn meet(&mut self, id: u8, outlook: &Outlook) -> Play {
        if outlook.figure(id).is_some_and(|figure| figure.talk.battle.is_some()) {
            self.tend(FIT_TO_FIGHT)?;
        }
        let before = story::progress(self.nes());
        let mut outlook = self.outlook()?;
        for _ in 0..100 {
            let present = Person::present(self.nes());
            let person = present.iter().find(|person| person.id == id);
            let Some(person) = person.filter(|_| story::progress(self.nes()) == before) else {
                break;
            };
            if let Some(direction) = Place::of_party(self.nes()).direction_of(person.place) {
                self.address(direction)?;
                continue;
            }
            outlook.follow(&present, false);
            let survey = self.survey(&outlook, Reach::Floor);
            let Some(approach) = survey.sites.get(&Site::Person(id)) else { break };
            let path = survey.path(approach);
            if self.walk(&path[..path.len().min(3)], &outlook, 0.0, false)? != Walk::Arrived {
                break;
            }
        }
        Ok(())
    }

    /// Paces between two squares until the party has gained a level, or needs a new plan.
    fn hunt(&mut self, facing: Pad) -> Play {
        let levels = |player: &Self| player.nes().party().map(|hero| hero.level);
        let (start, condition, before) =
            (Place::of_party(self.nes()), self.condition(), levels(self));
        let last_battle = self.summary.battles + LONGEST_HUNT;
        let reserves = care::reserves(self.nes());
        self.hunting = true;
        for _ in 0..5000 {
            let at = Place::of_party(self.nes());
            let direction = if at == start { Some(facing) } else { at.direction_of(start) };
            let Some(direction) = direction else { break };
            if !self.step(direction)? {
                break;
            }
            if self.settle()? {
                self.tend(FIT_TO_WALK.midpoint(FIT_TO_FIGHT))?;
                let drained = start.map.is_some() && care::reserves(self.nes()) < 0.65 * reserves;
                let worn = drained || self.condition() != condition;
                if worn || levels(self)[0] != before[0] || self.summary.battles >= last_battle {
                    break;
                }
            }
        }
        if start.map.is_none() {
            self.camp(SAVE_ON_THE_ROAD, false)?;
        }
        Ok(())
    }
}
