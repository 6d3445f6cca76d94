//! What each person, chest and gate would do now.
//!
//! The bot reads this from the ROM by running the ROM's routine on a scratch machine, so it needs to
//! know no gift and no condition. Nothing on that machine ever reaches the one that is played.

use machines::{
    ff1::{FinalFantasy, ram},
    nes::{Fast, Nes, Run},
};

use crate::{
    atlas::{Atlas, Person, Place},
    records::{FIRST_WEAPON, TENT},
};

/// Each is followed by its x and y. The canal's is zero once it is open.
pub const SHIP: u16 = 0x6000;
pub const AIRSHIP: u16 = 0x6004;
pub const BRIDGE: u16 = 0x6008;
pub const CANAL: u16 = 0x600C;
pub const CANOE: u16 = 0x6012;
/// The square under the black orb.
pub const ORB_GATE: u8 = 0x12;
const FLAGS: u16 = 0x6200;
const VISIBLE: u8 = 0x01;
const OPENED: u8 = 0x04;
/// People from this id on are bystanders, unless they give something.
const FIRST_BYSTANDER: u8 = 0x20;

const TREASURE: u16 = 0xB100;

const TALK: (u16, u16) = (0xC9ED, 0xCA03);
const TAKE_EXIT: (u16, u16) = (0xC9A3, 0xC0CB);
const TRY_SQUARE: u16 = 0xCA89;
const TRY_BRIDGE: u16 = 0xC64D;
const TRY_CARAVAN: u16 = 0xC4E5;
const ENTERING_SHOP: u16 = 0x50;
const OPEN_CHEST: u16 = 0xDD78;

pub fn visible(nes: &Fast, person: u8) -> bool {
    nes.peek(FLAGS + u16::from(person)) & VISIBLE != 0
}

/// The item in a chest that is still shut.
pub fn treasure(nes: &Fast, chest: u8) -> Option<u8> {
    let shut = nes.peek(FLAGS + u16::from(chest)) & OPENED == 0;
    shut.then(|| nes.rom(0, TREASURE + u16::from(chest)))
}

/// The vehicles, key items, orbs and classes.
fn possessions(nes: &Fast) -> Vec<u8> {
    let vehicles = [SHIP, AIRSHIP, BRIDGE, CANAL, CANOE, ram::hero(0)];
    let items = ram::ITEMS..ram::ITEMS + u16::from(TENT);
    vehicles.into_iter().chain(items).map(|at| nes.peek(at)).collect()
}

/// All that talking can change.
pub fn progress(nes: &Fast) -> Vec<u8> {
    [possessions(nes), nes.peek_bytes(FLAGS, 0x100)].concat()
}

/// What comes of talking to somebody.
#[derive(Clone, Copy, Debug, Default)]
pub struct Talk {
    /// It moves the story on.
    pub matters: bool,
    /// The person is gone afterwards.
    pub leaves: bool,
    /// The battle that follows, from this person or from whoever takes their place.
    pub battle: Option<u8>,
}

/// What opens the last dungeon, besides key items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastGate {
    Orbs,
    ShortOfShards,
    EnoughShards,
}

#[derive(Clone)]
pub struct Story(Fast);

impl Story {
    /// Copies the RAM of `played` to a machine of its own, and makes room there for gear.
    pub fn of(played: &Fast) -> Self {
        let mut scratch = played.clone();
        for slot in 0..4 {
            scratch.edit_hero(slot, |hero| (hero.weapons, hero.armour) = ([0; 4], [0; 4]));
        }

        Self(scratch)
    }

    fn run(&mut self, (from, to): (u16, u16)) -> Run {
        self.0.cpu.pc = from;
        self.0.step_until(600, |nes| nes.cpu.pc == to)
    }

    pub fn talk(&self, atlas: &Atlas, person: Person) -> Run<Talk> {
        const BATTLE_FOLLOWS: u8 = 0x20;
        let mut after = self.clone();
        after.0.poke(0x6F00, person.id);
        after.0.poke(0x67, 0);
        after.0.cpu.x = 0;
        after.run(TALK)?;
        let (before, nes) = (&self.0, &after.0);
        let own_flags = FLAGS + u16::from(person.id);
        let matters = possessions(nes) != possessions(before)
            || (nes.peek(own_flags) ^ before.peek(own_flags)) & !VISIBLE != 0
            || (person.id < FIRST_BYSTANDER && progress(nes) != progress(before));
        let mut battle =
            (nes.peek(ram::TILE_ACTION) == BATTLE_FOLLOWS).then(|| nes.peek(ram::FORMATION));
        let leaves = !visible(nes, person.id);
        let replaces = |other: &&Person| {
            other.place.map == person.place.map
                && visible(nes, other.id)
                && !visible(before, other.id)
        };
        if leaves && let Some(&next) = atlas.people.iter().find(replaces) {
            battle = battle.or(after.talk(atlas, next)?.battle);
        }
        Ok(Talk { matters, leaves, battle })
    }

    /// Whether a chest is shut, and the party could carry what it holds.
    pub fn chest_opens(&self, chest: u8) -> bool {
        treasure(&self.0, chest)
            .is_some_and(|item| item >= FIRST_WEAPON || self.0.item_count(item) < 99)
    }

    /// Whether a chest holds a key item or a vehicle.
    pub fn chest_matters(&self, chest: u8) -> Run<bool> {
        if treasure(&self.0, chest).is_none_or(|item| item >= TENT) {
            return Ok(false);
        }
        let mut after = self.0.clone();
        after.poke(ram::TILE_ACTION + 1, chest);
        after.call(OPEN_CHEST)?;
        Ok(possessions(&after) != possessions(&self.0))
    }

    /// Whether the party may step on a locked door, or on a square that asks for something.
    pub fn passes(&self, gate: u8) -> Run<bool> {
        let mut after = self.0.clone();
        after.cpu.a = gate;
        after.call(TRY_SQUARE)?;
        Ok(!after.cpu.carry)
    }

    pub fn last_gate(&self) -> Run<LastGate> {
        const FIRST_ORB: usize = 0x12;
        let mut rich = self.clone();
        rich.0.poke_bytes(ram::ITEMS, &[1; FIRST_ORB]);
        rich.0.poke_bytes(ram::ITEMS + FIRST_ORB as u16, &[0; 4]);
        if rich.passes(ORB_GATE)? {
            return Ok(LastGate::EnoughShards);
        }
        rich.0.poke_bytes(ram::ITEMS + FIRST_ORB as u16, &[1; 4]);
        Ok(if rich.passes(ORB_GATE)? { LastGate::Orbs } else { LastGate::ShortOfShards })
    }

    /// Whether a square of the sea can be walked on: the bridge, or the site of the canal.
    pub fn spans(&self, place: Place) -> Run<bool> {
        let mut after = self.0.clone();
        after.poke_bytes(0x12, &[place.x, place.y]);
        after.call(TRY_BRIDGE)?;
        Ok(!after.cpu.carry)
    }

    pub fn caravan_is_open(&self) -> Run<bool> {
        let mut after = self.0.clone();
        after.poke(ENTERING_SHOP, 0);
        after.call(TRY_CARAVAN)?;
        Ok(after.peek(ENTERING_SHOP) != 0)
    }

    /// Where an exit leads, unless that is the door that the party came in by.
    pub fn exit(&self, id: u8) -> Run<Option<Place>> {
        let mut after = self.clone();
        after.0.poke_bytes(0x27, &[0, 0]);
        after.0.poke_bytes(ram::TILE_ACTION, &[0xC0, id]);
        after.0.cpu.a = 0xC0;
        let open_sea = Place::on_overworld(&after.0);
        after.run(TAKE_EXIT)?;
        Ok(Some(Place::on_overworld(&after.0)).filter(|&place| place != open_sea))
    }
}
