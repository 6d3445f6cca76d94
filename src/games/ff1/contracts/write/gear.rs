//! Weapons and armour, numbered from 1 through both, with 0 for none.

use anyhow::{Context, Result};

use super::rooms::CARD;
use super::writer::{CampaignWriter, listed};
use crate::games::ff1::at;
use crate::games::ff1::contracts::campaign::SLOTS;
use crate::games::ff1::contracts::campaign::{Piece, Stock};
use crate::games::ff1::layout::Text;
use crate::games::ff1::read::item_name;
use crate::games::ff1::records::{
    ArmourRecord, FIRST_SPELL, FIRST_WEAPON, GEAR_COUNT, ITEM_COUNT, STARTING_CLASSES, WeaponRecord,
};
use crate::games::ff1::text::encode;
use crate::games::link::{Blob, Linker};
use crate::model::ItemId;

/// Of a piece of gear, and of a class.
pub const NAME_LEN: usize = 7;

#[derive(Clone, Copy, Default)]
struct Ware {
    item: u8,
    slot: u8,
    /// A weapon's damage and hit, or armour's absorb and weight.
    power: u8,
    extra: u8,
    resists: u8,
    /// From 1.
    spell: u8,
    users: u16,
}

impl Ware {
    /// What "Best gear" goes by.
    fn merit(&self) -> i32 {
        let (power, extra) = (i32::from(self.power), i32::from(self.extra));
        let casts = i32::from(self.spell != 0);
        match self.slot {
            0 => 8 * power + 3 * extra + 16 * casts,
            _ => 8 * power - extra + 8 * self.resists.count_ones() as i32 + 16 * casts,
        }
    }
}

impl CampaignWriter<'_> {
    /// The number and the slot of a piece of gear.
    pub(super) fn gear_number(&self, piece: &Piece) -> Result<(u8, usize)> {
        let slot = self
            .item(piece)?
            .gear
            .and_then(|gear| SLOTS.iter().position(|slot| *slot == gear.slot));
        let slot = slot.with_context(|| format!("{} is neither a weapon nor armour", piece.1))?;
        Ok((piece.0 as u8 - FIRST_WEAPON + 1, slot))
    }

    /// With the empty entry first.
    fn wares(&self) -> Result<Vec<Ware>> {
        let weapons: [WeaponRecord; GEAR_COUNT] = self.rom.read(at::WEAPONS)?;
        let armour: [ArmourRecord; GEAR_COUNT] = self.rom.read(at::ARMOUR)?;
        let weapons = weapons.map(|it| (it.damage, it.hit, 0, it.spell));
        let armour = armour.map(|it| (it.absorb, it.evade_penalty, it.resistances, it.spell));
        let mut wares = vec![Ware::default()];
        for (item, (power, extra, resists, spell)) in
            (FIRST_WEAPON..).zip(weapons.into_iter().chain(armour))
        {
            let gear = self.world.items[ItemId::from(item)].gear.context("gear with no slot")?;
            let slot = SLOTS.iter().position(|slot| *slot == gear.slot).unwrap_or_default() as u8;
            wares.push(Ware { item, slot, power, extra, resists, spell, users: gear.wearers });
        }
        Ok(wares)
    }

    pub(super) fn gear_tables(&self) -> Result<Blob> {
        let wares = self.wares()?;
        let column = |field: fn(&Ware) -> u8| wares.iter().map(field).collect::<Vec<_>>();
        let mut order: Vec<u8> = (1..wares.len() as u8).collect();
        order.sort_by_key(|&number| -wares[usize::from(number)].merit());
        let mut merits: Vec<_> = wares[1..].iter().map(Ware::merit).collect();
        merits.sort_unstable();
        let rank = |ware: &Ware| 1 + merits.partition_point(|&merit| merit < ware.merit()) as u8;
        let ranks: Vec<_> = std::iter::once(0).chain(wares[1..].iter().map(rank)).collect();
        let resale = self.resale(&wares);
        let [low, high] =
            [0, 1].map(|at| Vec::from_iter(resale.iter().map(|it| it.to_le_bytes()[at])));
        let names: Vec<_> =
            wares[1..].iter().flat_map(|ware| self.tiles_of(ware.item, NAME_LEN)).collect();
        Ok(Blob::new("contracts_gear_order")
            .bytes(order)
            .table("contracts_gear_rank", ranks)
            .table("contracts_resale_low", low)
            .table("contracts_resale_high", high)
            .table("contracts_gear_slot", column(|ware| ware.slot))
            .table("contracts_gear_power", column(|ware| ware.power))
            .table("contracts_gear_extra", column(|ware| ware.extra))
            .table("contracts_gear_resists", column(|ware| ware.resists))
            .table("contracts_gear_users", column(|ware| ware.users as u8))
            .table(
                "contracts_gear_promoted_users",
                column(|ware| (ware.users >> STARTING_CLASSES) as u8),
            )
            .table("contracts_gear_names", encode(&format!("{:NAME_LEN$}", "-"))?)
            .bytes(names))
    }

    /// What each sells for: half of the least that any Market asks. One that none offers goes by
    /// the next poorer piece of its slot that is offered.
    fn resale(&self, wares: &[Ware]) -> Vec<u16> {
        let mut asked: Vec<Option<u16>> = vec![None; wares.len()];
        let stock = self.campaign.markets().flat_map(|(.., market)| &market.stock);
        for offer in stock.flat_map(Stock::offers) {
            let number = usize::from(offer.gear.0).checked_sub(usize::from(FIRST_WEAPON) - 1);
            if let Some(least) = number.and_then(|number| asked.get_mut(number)) {
                *least = Some(least.map_or(offer.price, |least| least.min(offer.price)));
            }
        }
        let price = |(ware, own): (&Ware, &Option<u16>)| {
            let poorer = wares.iter().zip(&asked).filter(|(other, price)| {
                other.slot == ware.slot && other.merit() <= ware.merit() && price.is_some()
            });
            let next = || *poorer.max_by_key(|(other, _)| other.merit())?.1;
            own.or_else(next).map_or(1, |price| price / 2)
        };
        wares.iter().zip(&asked).map(price).collect()
    }

    /// What the lower window says of each: its card, and then who can use it.
    pub(super) fn add_gear_cards(&self, linker: &mut Linker) -> Result<()> {
        let (mut cards, mut labels) = (Blob::new("gear cards"), Vec::new());
        let class = |class| item_name(self.rom, (ITEM_COUNT + class) as u8);
        let classes: Vec<_> = (0..2 * STARTING_CLASSES).map(class).collect();
        for ware in self.wares()? {
            let label = format!("gear card {}", labels.len());
            cards = cards.label(&label);
            labels.push(Some(label));
            let texts = match ware.item {
                0 => vec![self.words.fill("no-card", &[])?],
                _ => vec![self.card(&ware)?, self.users(&ware, &classes)?],
            };
            for words in texts {
                let text =
                    Text::plain(&words, CARD).context("the description of a piece of gear")?;
                cards = text.append_to(cards);
            }
        }
        linker.data(cards);
        linker.data(listed("contracts_gear_cards", labels));
        Ok(())
    }

    fn card(&self, ware: &Ware) -> Result<String> {
        let words = &self.words;
        let mut lines = vec![match ware.slot {
            0 => words.fill("weapon-card", &[("damage", &ware.power), ("hit", &ware.extra)])?,
            _ => words.fill("armour-card", &[("absorb", &ware.power), ("weight", &ware.extra)])?,
        }];
        if ware.resists != 0 {
            let elements = match ware.resists {
                u8::MAX => words.fill("everything", &[])?,
                some => words.named_bits("elements", some)?.join(", "),
            };
            lines.push(words.fill("card-resists", &[("elements", &elements)])?);
        }
        if let Some(spell) =
            ware.spell.checked_sub(1).and_then(|spell| spell.checked_add(FIRST_SPELL))
        {
            lines.push(words.fill("card-casts", &[("spell", &item_name(self.rom, spell))])?);
        }
        Ok(lines.join("\n"))
    }

    /// Each starting class that can use it, or else its advanced class if that can.
    fn users(&self, ware: &Ware, classes: &[String]) -> Result<String> {
        let can_use = |class: &usize| ware.users >> class & 1 == 1;
        let users = (0..STARTING_CLASSES)
            .filter_map(|class| [class, class + STARTING_CLASSES].into_iter().find(can_use));
        let names = if (0..STARTING_CLASSES).all(|class| can_use(&class)) {
            self.words.fill("everyone", &[])?
        } else {
            users.map(|class| classes[class].as_str()).collect::<Vec<_>>().join(", ")
        };
        self.words.fill("card-users", &[("classes", &names)])
    }
}
