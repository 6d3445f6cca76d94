//! What to buy in a town, and what a chest is worth. Worth is in the points of `outfit`.

use machines::{
    ff1::{FinalFantasy, Hero, Spell},
    nes::Fast,
};

use crate::{
    outfit,
    records::{
        self, CABIN, DEAD, FIRST_GOLD, FIRST_SPELL, FIRST_WEAPON, HEAL, HOUSE, MenuUse, POISONED,
        PURE, SOFT, STONE, Shop, TENT,
    },
};

/// A hero back on their feet.
const REVIVAL: f32 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purchase {
    Revival,
    Gear(u8),
    Spell { hero: u8, spell: u8 },
    Item(u8),
    Rest,
}

/// What the party would buy in one town.
#[derive(Default)]
pub struct Basket {
    /// Each with its shop: the clinic first, and last the inn, which saves.
    pub purchases: Vec<(Purchase, u8)>,
    pub worth: f32,
    /// It puts a hero back on their feet, or fills a bag that is all but out of potions.
    pub rescues: bool,
}

/// The share of their charges that the standing heroes have spent.
pub fn charges_spent(party: &[Hero; 4]) -> f32 {
    let (mut spent, mut all) = (0.0, 0.1);
    for hero in party.iter().filter(|hero| records::standing(hero)) {
        for level in (0..8).filter(|level| hero.spells[level * 4] != 0) {
            let weight = level as f32 + 2.0;
            spent +=
                weight * f32::from(hero.max_charges[level].saturating_sub(hero.charges[level]));
            all += weight * f32::from(hero.max_charges[level]);
        }
    }
    spent / all
}

/// The share of their HP that the standing heroes lack.
pub fn hp_lost(party: &[Hero; 4]) -> f32 {
    let standing = || party.iter().filter(|hero| records::standing(hero));
    let sum = |of: fn(&Hero) -> u16| standing().map(|hero| f32::from(of(hero))).sum::<f32>();
    1.0 - sum(|hero| hero.hp) / sum(|hero| hero.max_hp)
}

pub struct Shopper<'a> {
    nes: &'a Fast,
    party: [Hero; 4],
    /// Frames played since the last save.
    unsaved: u64,
}

impl<'a> Shopper<'a> {
    pub fn new(nes: &'a Fast, unsaved: u64) -> Self {
        Self { nes, party: nes.party(), unsaved }
    }

    /// The more gold there is, the less a coin is worth.
    fn coin(&self) -> f32 {
        12.0 / (self.nes.gold() as f32 + 100.0)
    }

    pub fn treasure(&self, item: u8) -> f32 {
        let gold = |amount: u32| (self.coin() * amount as f32).min(12.0);
        match item {
            ..TENT => 0.0,
            TENT..FIRST_WEAPON => self.supply(item, 0).min(gold(records::price(self.nes, item))),
            FIRST_WEAPON..FIRST_GOLD => outfit::gain(self.nes, &self.party, &[], item),
            _ if self.nes.gold() > 60_000 => 0.0,
            _ => gold(records::price(self.nes, item)),
        }
    }

    /// Takes the best bargain again and again, while there is one.
    pub fn basket(&self, shops: &[u8]) -> Basket {
        let mut offers: Vec<_> = shops.iter().flat_map(|&shop| self.offers(shop)).collect();
        let (mut basket, mut gold) = (Basket::default(), self.nes.gold());
        let mut worths: Vec<_> = offers.iter().map(|offer| self.worth(offer.0, &basket)).collect();
        loop {
            let net = |at: usize| worths[at] - self.coin() * offers[at].2 as f32;
            let bargains = (0..offers.len()).filter(|&at| offers[at].2 <= gold && net(at) > 0.0);
            let Some(best) = bargains.max_by(|&a, &b| net(a).total_cmp(&net(b))) else { break };
            let (purchase, shop, price) = offers[best];
            basket.worth += net(best);
            basket.rescues |= worths[best] == REVIVAL;
            basket.purchases.push((purchase, shop));
            gold -= price;
            for (offer, worth) in offers.iter_mut().zip(&mut worths) {
                let alike = std::mem::discriminant(&offer.0) == std::mem::discriminant(&purchase);
                if *worth > 0.0 && alike || offer.0 == Purchase::Rest {
                    *worth = self.worth(offer.0, &basket);
                }
            }
        }
        let potions =
            basket.purchases.iter().filter(|chosen| chosen.0 == Purchase::Item(HEAL)).count();
        basket.rescues |= potions > 10 + 2 * usize::from(self.nes.item_count(HEAL));
        basket.purchases.sort();
        basket
    }

    /// Each purchase of a shop, with the shop and the price.
    fn offers(&self, shop: u8) -> Vec<(Purchase, u8, u32)> {
        let nes = self.nes;
        let goods = records::stock(nes, shop).into_iter();
        let priced = |purchase, item| (purchase, shop, records::price(nes, item));
        match Shop::of(shop) {
            Shop::Clinic => vec![(Purchase::Revival, shop, records::fee(nes, shop))],
            Shop::Inn => vec![(Purchase::Rest, shop, records::fee(nes, shop))],
            Shop::Gear => goods.map(|item| priced(Purchase::Gear(item), item)).collect(),
            Shop::Items => goods.map(|item| priced(Purchase::Item(item), item)).collect(),
            Shop::Magic => goods
                .flat_map(|item| (0..4).map(move |hero| (hero, item)))
                .map(|(hero, item)| {
                    priced(Purchase::Spell { hero, spell: item - FIRST_SPELL }, item)
                })
                .collect(),
        }
    }

    fn ailing(&self, ailment: u8) -> usize {
        self.party.iter().filter(|hero| hero.ailments == ailment).count()
    }

    fn worth(&self, purchase: Purchase, basket: &Basket) -> f32 {
        let chosen = || basket.purchases.iter().map(|chosen| chosen.0);
        let already = chosen().filter(|&other| other == purchase).count();
        match purchase {
            Purchase::Revival
                if already < self.ailing(DEAD) && records::dead_can_rise(self.nes) =>
            {
                REVIVAL
            }
            Purchase::Rest if already == 0 => {
                let revived = chosen().filter(|&other| other == Purchase::Revival).count() as f32;
                let lost = hp_lost(&self.party);
                let helpless =
                    if self.nes.item_count(HEAL) < 3 { 100.0 * lost * lost } else { 0.0 };
                let unsaved = (self.unsaved as f32 / 3000.0).min(4.0);
                10.0 * (lost + revived)
                    + helpless
                    + 20.0 * charges_spent(&self.party).powi(2)
                    + unsaved
            }
            Purchase::Revival | Purchase::Rest => 0.0,
            Purchase::Item(item) => self.supply(item, already),
            Purchase::Gear(item) => {
                let gear = |other| if let Purchase::Gear(item) = other { Some(item) } else { None };
                let bought: Vec<_> = chosen().filter_map(gear).collect();
                outfit::gain(self.nes, &self.party, &bought, item) - 0.5
            }
            Purchase::Spell { hero, spell } => {
                let own = |other| match other {
                    Purchase::Spell { hero: buyer, spell } if buyer == hero => Some(spell),
                    _ => None,
                };
                let hero = &self.party[usize::from(hero)];
                let known = records::known_spells(hero).map(|known| known.1);
                self.lesson(hero, &known.chain(chosen().filter_map(own)).collect::<Vec<_>>(), spell)
            }
        }
    }

    /// One more of a consumable, after `bought` of them.
    fn supply(&self, item: u8, bought: usize) -> f32 {
        let held = usize::from(self.nes.item_count(item)) + bought;
        let level = usize::from(self.party[0].level) + 1;
        let (wanted, first) = match item {
            HEAL => ((7 * level).min(99), 1.3),
            PURE => ((2 + level).min(15), 2.0),
            SOFT => (level / 5, 3.0),
            TENT => ((2 + level / 2).min(12), 2.0),
            CABIN if self.nes.item_count(TENT) == 0 => (3, 1.5),
            HOUSE => (level / 7, 4.0),
            _ => (0, 0.0),
        };
        match item {
            SOFT if held < self.ailing(STONE) => REVIVAL,
            PURE if held < self.ailing(POISONED) => 20.0,
            // A bag that is nearly full is not worth a stop.
            _ if held >= wanted
                || (held - bought) * 3 >= wanted * 2 + usize::from(item == HEAL) * wanted / 2 =>
            {
                0.0
            }
            _ => first * (1.05 - held as f32 / wanted as f32),
        }
    }

    fn lesson(&self, hero: &Hero, known: &[u8], spell: u8) -> f32 {
        let level = spell / 8;
        let rivals = known.iter().filter(|&&other| other / 8 == level).count();
        let charges = hero.max_charges[usize::from(level)];
        if rivals >= 3
            || charges == 0
            || known.contains(&spell)
            || !records::may_learn(self.nes, hero, spell)
        {
            return 0.0;
        }
        let record = Spell::read(self.nes, spell);
        let in_menu = match MenuUse::of(self.nes, spell) {
            Some(MenuUse::Cure(DEAD)) => 25.0,
            Some(MenuUse::Exit) => 10.0,
            Some(MenuUse::Cure(_) | MenuUse::Heal(_) | MenuUse::HealAll(_)) => 2.0,
            Some(MenuUse::Warp) | None => 0.0,
        };
        // The spells of a level share its charges.
        let alike = |&&other: &&u8| {
            other / 8 == level && Spell::read(self.nes, other).routine == record.routine
        };
        let repeats = known.iter().filter(alike).count() as f32;
        (outfit::casting(record, hero.level) + in_menu) / (1.0 + 2.0 * repeats) - 1.0
    }
}
