//! Changes by hand to the sample's own route, as the checker judges them.

use rgpatch::model::*;
use rgpatch::rules::GameId;
use rgpatch::safety::Origin;

use crate::support::{rules, sample_patcher};

const BOTH: &str = "shuffle = ['key-items', 'entrances']";
const KING: Site = Site::Giver(GiverId(0x01));
const BIKKE: Site = Site::Giver(GiverId(0x04));
const PRINCE: Site = Site::Giver(GiverId(0x06));
const SAGE: Site = Site::Giver(GiverId(0x15));
const CARAVAN: Site = Site::Shop(ShopId(70));
/// On the first floor of the last dungeon.
const LAST_CHEST: Site = Site::Chest(ChestId(161));
const SHARD: ItemId = ItemId(0x15);

/// The rules that the sample's world breaks after `edit`.
fn broken(asked: &str, edit: impl FnOnce(&mut World)) -> Vec<&'static str> {
    let patcher = sample_patcher(GameId::Ff1);
    let (job, mut world) = (patcher.job(rules(asked)).unwrap(), patcher.world().clone());
    edit(&mut world);
    let breaches = patcher.game().check(&world, job.settings(), Origin::NEW).err();
    let mut rules: Vec<_> = breaches.iter().flat_map(|it| &it.0).map(|it| it.rule).collect();
    rules.dedup();
    rules
}

fn trade(world: &mut World, one: Site, other: Site) {
    let gifts = [one, other].map(|site| world.gift(site));
    world.set_gift(one, gifts[1]);
    world.set_gift(other, gifts[0]);
}

fn trade_doors(world: &mut World, one: u16, other: u16) {
    world.entrances[EntranceId(one)].leads_to = EntranceId(other);
    world.entrances[EntranceId(other)].leads_to = EntranceId(one);
}

#[test]
fn a_ship_at_pravoka_needs_the_bridge() {
    assert_eq!(broken(BOTH, |world| trade(world, KING, BIKKE)), ["no-way-through"]);
    let with_ship_at = |x, y| {
        broken(BOTH, |world| {
            trade(world, KING, BIKKE);
            world.vehicles[VehicleId(0)].start = Square { x, y };
        })
    };
    assert_eq!(with_ship_at(140, 152), [""; 0]);
    assert_eq!(with_ship_at(100, 152), ["vehicle-start"]);
}

#[test]
fn the_canoe_alone_opens_nothing() {
    assert_eq!(broken(BOTH, |world| trade(world, KING, SAGE)), ["no-way-through"]);
}

#[test]
fn the_last_dungeon_cannot_hold_its_own_key() {
    assert_eq!(broken(BOTH, |world| trade(world, PRINCE, LAST_CHEST)), ["no-way-through"]);
}

#[test]
fn no_key_item_is_doubled_or_lost() {
    let key = |world: &World| world.gift(PRINCE);
    assert_eq!(broken(BOTH, |world| world.set_gift(LAST_CHEST, key(world))), ["key-item-count"]);
    assert_eq!(broken(BOTH, |world| world.set_gift(PRINCE, None)), ["key-item-count"]);
    // The shard has the id of an orb, and a second orb would shut the last dungeon.
    assert_eq!(broken(BOTH, |world| world.set_gift(LAST_CHEST, Some(SHARD))), ["key-item-count"]);
}

#[test]
fn a_shard_hunt_needs_enough_shards_outside_the_last_dungeon() {
    let with_shards_in = |chests: [u16; 2]| {
        let hide = |world: &mut World| chests.map(|id| world.chests[ChestId(id)].item = SHARD);
        broken("modifiers = { shard-hunt = 2 }", |world| _ = hide(world))
    };
    assert_eq!(with_shards_in([1, 2]), [""; 0]);
    assert_eq!(with_shards_in([1, 161]), ["no-way-through"]);
}

#[test]
fn nothing_gives_a_spell_and_the_caravan_sells_only_a_key_item() {
    let spell = Some(ItemId(0xB0));
    assert_eq!(broken(BOTH, |world| world.set_gift(LAST_CHEST, spell)), ["gift-kind"]);
    assert_eq!(broken(BOTH, |world| trade(world, CARAVAN, Site::Chest(ChestId(1)))), ["gift-kind"]);
}

#[test]
fn doors_only_trade_places_and_coneria_keeps_its_own() {
    assert_eq!(broken(BOTH, |world| trade_doors(world, 27, 28)), [""; 0]);
    assert_eq!(broken(BOTH, |world| trade_doors(world, 1, 2)), ["fixed-entrance"]);
    let twice = |world: &mut World| world.entrances[EntranceId(27)].leads_to = EntranceId(28);
    assert_eq!(broken(BOTH, twice), ["entrance-twice"]);
}

#[test]
fn the_tunnel_cannot_end_behind_the_chime() {
    let with_west_end_at = |door| {
        broken(BOTH, |world| {
            trade_doors(world, door, 26);
            // Sarda moves to the same island.
            trade_doors(world, 22, 27);
        })
    };
    assert_eq!(with_west_end_at(28), [""; 0]);
    assert_eq!(with_west_end_at(24), ["dead-end"]);
}

#[test]
fn nothing_moves_unless_the_rules_ask() {
    for asked in ["", "modifiers = { short-finale = true }"] {
        assert_eq!(broken(asked, |world| trade(world, KING, BIKKE)), ["unasked-move"]);
        assert_eq!(broken(asked, |world| trade_doors(world, 27, 28)), ["unasked-move"]);
    }
}
