//! How a careful player spends coin and picks routes, under each of several plans.

use machines::ff1::Class::{self, *};
use machines::nes::{Nes, Pad};
use rgpatch::contracts::Route;
use rgpatch::model::{EnemyId, GearSlot, HeroId, ItemId};

use crate::company::{FIRST_GEAR, Member, Phase};
use crate::player::{Hub, PARTY, Player};
use crate::strategy::careful;

const SLOTS: [GearSlot; 5] =
    [GearSlot::Weapon, GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands];
const BLACK_BELT: u8 = 2;
/// By how much the bot wants each starting class.
const LIKING: [u8; 6] = [5, 0, 3, 4, 2, 1];
const DEATH_OR_STONE: u8 = 0x03;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub name: &'static str,
    pub party: [Class; 4],
    /// Heroes kept in reserve, who take the places of the worn.
    reserve: usize,
    potions: u8,
    /// The risk that it takes with a fit party.
    risk: usize,
}

pub const PLANS: [Plan; 4] = [
    Plan { name: "arms", party: PARTY, reserve: 0, potions: 3, risk: 1 },
    Plan {
        name: "bench",
        party: [Fighter, BlackBelt, RedMage, WhiteMage],
        reserve: 3,
        potions: 2,
        risk: 1,
    },
    Plan {
        name: "spells",
        party: [Fighter, RedMage, WhiteMage, BlackMage],
        reserve: 0,
        potions: 6,
        risk: 1,
    },
    Plan {
        name: "daring",
        party: [Fighter, Fighter, WhiteMage, BlackMage],
        reserve: 1,
        potions: 4,
        risk: 2,
    },
];

/// What a bot has done in its Markets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    pub spent: u32,
    pub hires: u32,
    pub pieces: u32,
    pub rests: u32,
    pub reliefs: u32,
    /// The Market and the risk of its latest battle.
    last_route: Option<(usize, usize)>,
}

fn is_spent(member: &Member) -> bool {
    member.spent.iter().map(|&charges| u32::from(charges)).sum::<u32>() * 3
        > u32::from(member.level) * 2 + 2
}

impl<N: Nes> Player<N> {
    /// Does something that may cost coin.
    fn spend(&mut self, act: impl FnOnce(&mut Self)) -> bool {
        let before = self.company().coin;
        act(self);
        let cost = before.saturating_sub(self.company().coin);
        self.ledger.spent += u32::from(cost);
        cost > 0
    }

    /// How much stronger a piece of gear would make a member.
    fn gain(&self, member: &Member, item: u16) -> u32 {
        let items = &self.run.plan.world.items;
        let gear = items[ItemId(item)].gear.unwrap();
        let promotion = if member.level >= self.campaign().promotion_level { 6 } else { 0 };
        let slot = SLOTS.iter().position(|slot| *slot == gear.slot).unwrap();
        let worn =
            member.gear[slot].checked_sub(1).map(|number| ItemId(FIRST_GEAR + u16::from(number)));
        let worn = worn.map_or(0, |id| items[id].gear.unwrap().power);
        let wants = gear.fits(HeroId((member.class + promotion).into()))
            && (member.class, slot) != (BLACK_BELT, 0);
        if wants { gear.power.saturating_sub(worn) } else { 0 }
    }

    /// Hires the best recruit left, refreshing if there is none.
    fn hire_one(&mut self) -> bool {
        let (company, market) = (self.company(), self.market());
        let liking = |&at: &usize| {
            let class = &self.stock().recruits[at].class;
            self.run.plan.world.heroes.values().position(|name| name == class).map(|at| LIKING[at])
        };
        match (0..3).filter(|at| company.sold >> at & 1 == 0).max_by_key(liking) {
            Some(recruit) if company.coin + company.credit >= market.recruit_price => {
                self.ledger.hires += 1;
                self.spend(|player| player.hire(recruit));
                true
            }
            None => self.spend(|player| player.open(Hub::Refresh)),
            _ => false,
        }
    }

    fn fill_the_ranks(&mut self) {
        while let Some(gap) = self.company().members[..4].iter().position(Option::is_none) {
            if let Some((reserve, _)) = self.company().roll().find(|(place, _)| *place >= 4) {
                self.swap(reserve, gap);
                self.best_gear(gap);
            } else if !self.hire_one() && !self.sell(1) {
                break;
            }
        }
    }

    /// The places of the fighters who have less than `percent` of their HP, or little magic.
    fn worn(&self, percent: u32) -> Vec<usize> {
        let company = self.company();
        let fighters = company.fighters().zip(self.health());
        let worn = fighters.filter(|((_, it), (hp, max))| hp * 100 < max * percent || is_spent(it));
        worn.map(|((place, _), _)| place).collect()
    }

    /// The reserve is always rested, and costs nothing to send in.
    fn relieve(&mut self) {
        for place in self.worn(65) {
            let company = self.company();
            let tired = company.members[place].as_ref().unwrap();
            let is_fresh = |member: &Member| member.wounds == 0 && member.spent == [0; 8];
            let fits = |(at, member): &(usize, &Member)| {
                *at >= 4
                    && is_fresh(member)
                    && member.level + 2 >= tired.level
                    && (place > 0 || member.class == tired.class)
            };
            if let Some((reserve, _)) = company.roll().filter(fits).max_by_key(|(_, it)| it.level) {
                self.swap(reserve, place);
                self.best_gear(place);
                self.ledger.reliefs += 1;
            }
        }
    }

    /// Buys the best value first, and puts `savings` by.
    fn buy_upgrades(&mut self, savings: u16) {
        loop {
            let company = self.company();
            let offers = self.offers().into_iter().enumerate();
            let offers = offers.filter(|(at, offer)| {
                company.sold >> (3 + at) & 1 == 0 && company.coin >= offer.price + savings
            });
            let deals = offers.flat_map(|(at, offer)| {
                let deal = |(place, member)| {
                    let gain = self.gain(member, offer.gear.0) * [4, 3, 2, 2][place];
                    (gain * 1000 / u32::from(offer.price), at, place)
                };
                company.fighters().map(deal).collect::<Vec<_>>()
            });
            let Some((1.., at, place)) = deals.max() else { return };
            self.spend(|player| player.buy(at, Some(place)));
            self.ledger.pieces += 1;
        }
    }

    /// Whether a look at a route shows blows that fell a hero outright.
    fn is_deadly(&self, route: &Route) -> bool {
        let enemies = &self.run.plan.world.enemies;
        let touch = |id| enemies[EnemyId(id)].traits.touch;
        route.enemies.iter().any(|foes| foes.count > 1 && touch(foes.enemy.0) & DEATH_OR_STONE != 0)
    }

    /// Does the shopping, and returns the risk to take.
    pub fn prepare(&mut self) -> usize {
        let (market, plan) = (self.market(), self.plan);
        self.fill_the_ranks();
        if !market.is_muster() {
            self.relieve();
        }
        let least = if market.is_muster() { 95 } else { 35 + 25 * plan.risk as u32 };
        if !self.worn(least).is_empty() {
            while self.company().coin < market.rest_price && self.sell(1) {}
            self.ledger.rests += u32::from(self.spend(|player| player.open(Hub::Rest)));
        }
        // A boss heals everyone; any other battle may call for a rest.
        let savings = if market.is_muster() { 0 } else { market.rest_price / 2 };
        let potions = plan.potions * if market.is_muster() { 2 } else { 1 };
        while self.company().potions < potions
            && self.company().coin >= savings + market.potion_price
        {
            self.spend(|player| player.open(Hub::Potion));
        }
        let wants_reserve = |player: &Self| player.company().roll().count() < 4 + plan.reserve;
        if wants_reserve(self) && self.company().coin >= market.recruit_price + savings {
            self.hire_one();
        }
        let savings = savings + if wants_reserve(self) { market.recruit_price / 2 } else { 0 };
        self.buy_upgrades(savings);
        while self.company().coin > savings + market.recruit_price
            && self.spend(|player| player.open(Hub::Refresh))
        {
            self.buy_upgrades(savings);
        }
        // Coin that no gear is worth buys a reserve, against a defeat.
        while self.company().coin > savings + 2 * market.recruit_price
            && self.company().roll().count() < 8
            && self.hire_one()
        {}
        if market.is_muster() && self.company().roll().count() == 4 {
            self.sell(u32::MAX);
        }

        let is_fit =
            |percent| self.company().fighters().count() == 4 && self.worn(percent).is_empty();
        let is_prized = market.routes.last().unwrap().artifact.is_some();
        let most = match (is_fit(85), is_fit(55)) {
            (true, _) if is_prized => 2,
            (true, _) => plan.risk,
            (_, is_fit) => is_fit.into(),
        };
        // Only a defeat leads back to the same Market.
        let lost_at = self.ledger.last_route.filter(|(at, _)| *at == self.company().market);
        let most = lost_at.map_or(most, |(_, risk)| most.min(risk.saturating_sub(1)));
        let mut routes = market.routes.iter().take(most + 1);
        routes.rposition(|route| !self.is_deadly(route)).unwrap_or(0)
    }

    /// One Market and its battle, as far as the report. False if nobody is left to fight.
    pub fn play_round(&mut self) -> bool {
        let risk = self.prepare();
        if self.company().fighters().count() == 0 {
            return false;
        }
        self.ledger.last_route = Some((self.company().market, risk));
        self.set_out(risk);
        let rule = self.route().rule;
        self.fight(|turn| careful(rule.as_ref(), turn));
        true
    }

    /// Plays carefully until `stop` holds at a screen, or the company ends.
    pub fn play_until(&mut self, mut stop: impl FnMut(&mut Self) -> bool) {
        while !stop(self) {
            match self.company().phase {
                Phase::Market if self.play_round() => {}
                Phase::Debrief | Phase::Closed => self.press(Pad::A),
                _ => return,
            }
        }
    }
}
