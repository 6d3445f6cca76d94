//! Choosing what to do next: shop, open a chest, move the story on, or gain a level.

use std::collections::BTreeMap;

use machines::{
    ff1::FinalFantasy,
    nes::{Nes, Pad},
};

use crate::{
    care::{self, FIT_TO_WALK},
    odds::Toll,
    outlook::Outlook,
    player::{Play, Player, Stop},
    records::{self, BOTTLE, CARAVAN, FLOATER},
    shopping::{Purchase, Shopper},
    story::{self, LastGate},
    survey::{Approach, Move, Reach, Site, Stage, Survey},
};

/// A toll's HP count ailments too, and what spells mend in the battle itself.
pub const HEALED_SHARE: f32 = 0.7;
const CHAOS: u8 = 0x7B;
const BAHAMUT: u8 = 0x0E;
const FIENDS: [u8; 4] = [0x1B, 0x1C, 0x1D, 0x1E];
const FAIRY: u8 = 0x13;

const TOP_LEVEL: u8 = 49;

pub struct Errand {
    pub site: Site,
    pub path: Vec<Stage>,
    pub facing: Pad,
    pub peril: f32,
    pub purchases: Vec<Purchase>,
}

/// A step of the story.
#[derive(Clone, Copy)]
struct Quest {
    site: Site,
    toll: Toll,
    /// Its peril, as a share of what the bot will accept.
    daring: f32,
    ends_the_game: bool,
}

struct Planner<'a> {
    player: &'a Player,
    outlook: &'a Outlook,
    survey: Survey,
}

impl Planner<'_> {
    fn errand(&self, site: Site, peril: f32, purchases: Vec<Purchase>) -> Errand {
        let approach = &self.survey.sites[&site];
        Errand { site, path: self.survey.path(approach), facing: approach.facing, peril, purchases }
    }

    /// The time that a point of strength is worth: less in a game where levels come fast.
    fn frames_a_point(&self) -> f32 {
        let nes = self.player.nes();
        (nes.frames() as f32 / f32::from(nes.hero(0).level + 1) / 50.0).clamp(80.0, 250.0)
    }

    fn most_peril(&self) -> f32 {
        if self.player.ironman { 0.02 } else { 0.4 }
    }

    /// The peril of a trip, counting the wounds that the party could not heal.
    fn peril(&self, toll: Toll, ways: f32) -> f32 {
        let nes = self.player.nes();
        let standing = nes.party().into_iter().filter(records::standing);
        let hp: f32 = standing.map(|hero| f32::from(hero.hp)).sum();
        let reserves = care::reserves(nes);
        let unhealed = (ways * toll.hp * HEALED_SHARE - reserves).max(0.0) / (hp + reserves / 2.0);
        toll.peril + (unhealed / 1.2).powi(3)
    }

    fn quest(&self, site: Site, approach: &Approach) -> Play<Option<Quest>> {
        let (nes, outlook) = (self.player.nes(), self.outlook);
        let mut toll = approach.stage.toll;
        let mut ends_the_game = false;
        let matters = match site {
            Site::Person(id) => outlook.figure(id).is_some_and(|figure| {
                toll = toll.plus(outlook.toll_of_talk(figure.talk), 1.0);
                ends_the_game = figure.talk.battle == Some(CHAOS);
                figure.talk.matters
            }),
            // A player cannot tell where the shards are, so the bot does not look either.
            Site::Chest(chest) if outlook.last_gate == LastGate::ShortOfShards => {
                outlook.story.chest_opens(chest)
            }
            Site::Chest(chest) => outlook.story.chest_matters(chest)?,
            Site::Altar(orb) => nes.item_count(orb) == 0,
            Site::Desert => nes.item_count(FLOATER) > 0 && nes.peek(story::AIRSHIP) == 0,
            Site::Shop(CARAVAN) => {
                self.caravan_goods().is_some() && nes.gold() >= records::price(nes, BOTTLE)
            }
            Site::Shop(_) | Site::Hunt(_) => false,
        };
        if !matters || (approach.stage.sealed_in && !ends_the_game) {
            return Ok(None);
        }
        let setbacks = self.player.setbacks.iter().filter(|&&other| other == site).count();
        // A trip that has begun is not given up lightly.
        let resolve = if self.player.aim == Some(site) { 1.6 } else { 1.0 };
        // A try at Chaos costs only the walk, and the reckoning leaves out what spells mend and add.
        let tries = ends_the_game && !self.player.ironman;
        let stake = if tries { (1.1 + 9000.0 / toll.frames).min(4.5) } else { 1.0 };
        let accepted = self.most_peril() * resolve * stake * 0.7_f32.powi(setbacks as i32);
        let daring = self.peril(toll, if ends_the_game { 1.0 } else { 1.5 }) / accepted;
        Ok(Some(Quest { site, toll, daring, ends_the_game }))
    }

    /// What the caravan sells, if the story counts it.
    fn caravan_goods(&self) -> Option<u8> {
        let goods = records::stock(self.player.nes(), CARAVAN).first().copied();
        goods.filter(|&item| {
            item < records::TENT && self.survey.sites.contains_key(&Site::Shop(CARAVAN))
        })
    }

    /// The quest to go for, however daring.
    fn next_quest(&self) -> Play<Option<Quest>> {
        let mut quests = Vec::new();
        for (&site, approach) in &self.survey.sites {
            quests.extend(self.quest(site, approach)?);
        }
        // With the way to Chaos open, only promotion is worth more than levels.
        if quests.iter().any(|quest| quest.ends_the_game) {
            quests.retain(|quest| quest.ends_the_game || quest.site == Site::Person(BAHAMUT));
        }
        let lights_an_orb = |quest: &Quest| match quest.site {
            Site::Person(id) => FIENDS.contains(&id),
            site => matches!(site, Site::Altar(_)),
        };
        if self.outlook.last_gate != LastGate::Orbs && !quests.iter().all(lights_an_orb) {
            quests.retain(|quest| !lights_an_orb(quest));
        }
        let rank = |quest: &Quest| match quest.daring {
            ..=1.0 if quest.ends_the_game => 0.0,
            ..=1.0 if self.player.aim == Some(quest.site) => 0.5 * quest.toll.cost(),
            ..=1.0 => quest.toll.cost(),
            daring => 1e7 * daring,
        };
        Ok(quests.into_iter().min_by(|a, b| rank(a).total_cmp(&rank(b))))
    }

    /// The trip to a shop or a chest that gains most over the `ways` that it must be walked.
    fn detour(&self, ways: f32, farthest: f32) -> Option<Errand> {
        let nes = self.player.nes();
        let shopper = Shopper::new(nes, self.player.unsaved());
        let mut towns = BTreeMap::<_, Vec<u8>>::new();
        let mut detours = Vec::new();
        let near = |approach: &Approach| {
            approach.stage.toll.cost() < farthest && !approach.stage.sealed_in
        };
        for (&site, approach) in self.survey.sites.iter().filter(|(_, approach)| near(approach)) {
            let toll = approach.stage.toll;
            match site {
                Site::Shop(shop) if shop != CARAVAN => {
                    towns.entry(approach.stage.place.map).or_default().push(shop)
                }
                Site::Chest(chest) if self.peril(toll, 2.0) < self.most_peril() / 3.0 => {
                    let worth =
                        story::treasure(nes, chest).map_or(0.0, |item| shopper.treasure(item));
                    let gain = worth * self.frames_a_point() - 2.0 * toll.cost() - 100.0;
                    // Of the chests that pay, the nearest comes first.
                    detours.extend((gain > 0.0).then(|| (toll.cost(), site, Vec::new())));
                }
                _ => {}
            }
        }
        let cost = |shop: u8| self.survey.sites[&Site::Shop(shop)].stage.toll.cost();
        let visits = towns.values().filter_map(|shops| {
            let basket = shopper.basket(shops);
            let turn = |&&(purchase, shop): &&(Purchase, u8)| {
                (purchase != Purchase::Revival, purchase == Purchase::Rest, cost(shop) as u32)
            };
            let &(_, shop) = basket.purchases.iter().min_by_key(turn)?;
            // Levels are not worth hunting for with a hero down.
            let urgency = if basket.rescues && farthest == f32::MAX { 1e6 } else { 0.0 };
            let gain = urgency + basket.worth * self.frames_a_point() - ways * cost(shop) - 150.0;
            let here = basket.purchases.iter().filter(|purchase| purchase.1 == shop);
            (gain > 0.0)
                .then(|| (gain - 2.0 * cost(shop), shop, here.map(|purchase| purchase.0).collect()))
        });
        let visit = visits.max_by(|a, b| a.0.total_cmp(&b.0));
        detours.extend(visit.map(|(_, shop, purchases)| (cost(shop), Site::Shop(shop), purchases)));
        let (_, site, purchases) = detours.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.errand(site, self.survey.sites[&site].stage.toll.peril, purchases))
    }

    /// Where the next two levels come soonest.
    fn hunting_ground(&self) -> Option<Errand> {
        let nes = self.player.nes();
        let wanted = 2.0 * records::level_step(nes, nes.hero(0).level);
        let grounds = self.survey.sites.iter().filter_map(|(&site, approach)| {
            let Site::Hunt(ground) = site else { return None };
            let step = self.outlook.toll_of_step(ground).plus(Toll::frames(5.0), 1.0);
            let trip = approach.stage.toll.plus(step, wanted / step.exp.max(0.001));
            let peril = self.peril(
                approach.stage.toll.plus(step, (wanted / 4.0 / step.exp.max(0.001)).min(300.0)),
                1.3,
            );
            let fear = 1.0 + (peril / self.most_peril() * 2.0).powi(2);
            let cost = (trip.cost() + approach.stage.toll.cost()) * fear;
            (!approach.stage.sealed_in).then_some((cost, site, peril))
        });
        let (_, site, peril) = grounds.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.errand(site, peril, Vec::new()))
    }
}

impl Player {
    /// Picks one errand and runs it.
    pub fn take_turn(&mut self) -> Play {
        self.settle()?;
        if self.nes().item_count(BOTTLE) > 0 && !story::visible(self.nes(), FAIRY) {
            self.use_item(BOTTLE, 0)?;
        }
        self.dress()?;
        self.tend(FIT_TO_WALK)?;
        (self.hunting, self.hp_ahead) = (false, 0.0);
        let mut outlook = self.outlook()?;
        let planner = Planner {
            player: self,
            outlook: &outlook,
            survey: self.survey(&outlook, Reach::World),
        };
        let quest = planner.next_quest()?;
        let no_choice = !planner.survey.reaches_overworld || self.nes().hero(0).level >= TOP_LEVEL;
        let ready = quest.filter(|quest| quest.daring <= 1.0 || no_choice);
        let detour = match ready {
            Some(quest) => {
                planner.detour(2.0, quest.toll.cost() + (3.0 * quest.toll.cost()).min(1500.0))
            }
            None => planner.detour(1.0, f32::MAX),
        };
        // EXIT is quick, but the way back is not.
        let exits = |path: &[Stage]| path.first().is_some_and(|stage| stage.by == Move::CastExit);
        let stays = ready
            .is_some_and(|quest| !exits(&planner.survey.path(&planner.survey.sites[&quest.site])));
        let detour = detour.filter(|errand| !(stays && exits(&errand.path)));
        let saving_up = planner.caravan_goods().is_some();
        let (errand, aim) = match (detour, ready) {
            (Some(errand), _) => (Some(errand), self.aim),
            (None, Some(Quest { site, toll, .. })) => {
                let goods = planner.caravan_goods().filter(|_| site == Site::Shop(CARAVAN));
                (
                    Some(planner.errand(
                        site,
                        toll.peril,
                        goods.map(Purchase::Item).into_iter().collect(),
                    )),
                    Some(site),
                )
            }
            (None, None) if quest.is_none() && !saving_up => {
                return Err(self.stuck("nothing within reach moves the story on"));
            }
            (None, None) => {
                self.hunting = true;
                outlook = self.outlook()?;
                let survey = self.survey(&outlook, Reach::World);
                (Planner { player: self, outlook: &outlook, survey }.hunting_ground(), None)
            }
        };
        let errand = errand.ok_or_else(|| self.stuck("no battle is within reach"))?;
        let fallen = !self.nes().party().iter().all(records::standing);
        let way = errand.path.last().map_or(0.0, |stage| stage.toll.cost());
        if fallen
            && ready.is_none()
            && self.can_reload()
            && self.retries < 2
            && (self.unsaved() as f32) < way
        {
            self.note(format_args!("the last save is nearer than help"));
            return Err(Stop::Reset);
        }
        self.aim = aim;
        let next = quest.map(|quest| (quest.site, quest.toll.peril, quest.daring));
        self.note(format_args!(
            "{:02X?} {:02X?}, peril {:.2}; next {next:.2X?}",
            errand.site,
            errand.purchases.first(),
            errand.peril
        ));
        self.run_errand(&errand, &outlook)
    }

    /// Runs the errands that pay on the map that the party has just entered. Says whether there were any.
    pub fn browse(&mut self) -> Play<bool> {
        for errands in 0..20 {
            let outlook = self.outlook()?;
            let planner = Planner {
                player: self,
                outlook: &outlook,
                survey: self.survey(&outlook, Reach::Floor),
            };
            let Some(errand) = planner.detour(1.0, f32::MAX) else { return Ok(errands > 0) };
            self.note(format_args!(
                "{:02X?} {:02X?} on the way",
                errand.site,
                errand.purchases.first()
            ));
            self.run_errand(&errand, &outlook)?;
            self.dress()?;
            self.tend(FIT_TO_WALK)?;
        }
        Ok(true)
    }
}
