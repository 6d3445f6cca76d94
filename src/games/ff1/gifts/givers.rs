//! The givers and the caravan.

use anyhow::{Context, Result, ensure};

use crate::games::ff1::dialogue::{Dialogue, TALK_ARGUMENT_COUNT};
use crate::games::ff1::records::{FIRST_GOLD, FIRST_SPELL, ShopKind};
use crate::games::ff1::rom::{Address, Rom};
use crate::games::ff1::{at, code, speeches};
use crate::games::link::Linker;
use crate::model::{GiverId, Shop, ShopId, World};
use crate::output::Edits;
use crate::plan::Plan;
use crate::rules::{Hook, Shuffle};

const GIVERS: &str = "ff1/gifts/givers";
/// The givers' own routines, but for the end of the smith's, which the fast pace patches.
const ROUTINES: [(Address, u16); 8] = [
    (Address(0x0E_9297), 26),
    (Address(0x0E_92D0), 49),
    (Address(0x0E_931E), 119),
    (Address(0x0E_9398), 34),
    (Address(0x0E_93E4), 23),
    (Address(0x0E_9438), 48),
    (Address(0x0E_947D), 21),
    (Address(0x0E_9594), 26),
];
const ROUTINES_CRC: u32 = 0xF821_61E8;

fn caravan(world: &World) -> Option<&Shop> {
    world.shops.get(ShopId::from(ShopKind::CARAVAN))
}

pub fn caravan_sells(world: &World, item: u8) -> bool {
    caravan(world).is_some_and(|shop| shop.stock.contains(&item.into()))
}

fn arguments(object: u8) -> Address {
    at::TALK_ARGUMENTS + TALK_ARGUMENT_COUNT * usize::from(object)
}

/// Whether the retail routines would get this plan wrong. An edited spoiler can move a gift too.
pub fn are_needed(base: &World, plan: &Plan) -> bool {
    let Plan { world, settings, .. } = plan;
    let is_key = |item: u16| item <= super::SHARD.into();
    settings.shuffles(Shuffle::KeyItems)
        || settings.has(Hook::OpenWorld)
        || settings.has(Hook::ShardHunt)
        // Hints read the givers' own flags.
        || settings.has(Hook::Hints)
        || world.givers != base.givers
        || caravan(world).map(|shop| &shop.stock) != caravan(base).map(|shop| &shop.stock)
        || world.chests.changed_from(&base.chests).any(|(_, _, chest)| is_key(chest.item.0))
}

pub fn write(
    rom: Rom,
    plan: &Plan,
    dialogue: &Dialogue,
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    linker.add(GIVERS)?;
    linker.define("asks_nothing", plan.settings.has(Hook::OpenWorld));
    code::reclaim(rom, linker, GIVERS, &ROUTINES, ROUTINES_CRC)?;
    for speech in speeches::GIVERS {
        let giver = &plan.world.givers[GiverId::from(speech.object)];
        let gift = u8::try_from(giver.item.map_or(0, |item| item.0)).ok();
        let gift = gift
            .filter(|&gift| gift < FIRST_SPELL)
            .with_context(|| format!("{} can give an item or gold, but no spell", giver.name))?;
        // In the order of patches/ff1/gifts/givers.asm.
        let values = [gift, speech.waiting, speech.giving, speech.later];
        rom.patch(edits, arguments(speech.object), &values, "givers")?;
        dialogue.replace(speech.giving, speech.text, edits, linker)?;
    }
    if let Some(shop) = caravan(&plan.world) {
        ensure!(
            matches!(shop.stock[..], [item] if item.0 < FIRST_GOLD.into()),
            "the caravan must sell exactly one thing, which is neither gold nor a spell"
        );
        linker.add("ff1/gifts/caravan")?;
    }
    Ok(())
}

pub fn read_back(original: Rom, patched: Rom, world: &mut World) {
    for object in speeches::GIVERS.map(|speech| speech.object) {
        let routine = |rom: Rom| rom.read::<u16>(at::TALK_ROUTINES + 2 * usize::from(object)).ok();
        let gift = patched.byte(arguments(object));
        // A new routine can land where the old one was, and a retail giver's first argument is 0.
        if gift != 0 || routine(patched) != routine(original) {
            world.givers[GiverId::from(object)].item = (gift != 0).then_some(gift.into());
        }
    }
}
