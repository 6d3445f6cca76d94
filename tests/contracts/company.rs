//! The company as the game holds it: `patches/ff1/contracts/saved.inc`, read from outside.

use machines::nes::Nes;

pub const REVISION: u16 = 0x6001;
const MEMBERS: u16 = 0x6200;
const MEMBER_LEN: u16 = 23;
/// What the first piece of gear is as an item.
pub const FIRST_GEAR: u16 = 0x1C;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Disbanded,
    Market,
    Battle,
    Debrief,
    Closing,
    Closed,
    Retired,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub class: u8,
    pub name: String,
    pub level: u8,
    pub exp: u16,
    pub wounds: u16,
    /// Numbered from 1; 0 is none.
    pub gear: Vec<u8>,
    pub spent: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Company {
    pub revision: u32,
    pub cleared: u8,
    pub renown: u16,
    pub phase: Phase,
    pub market: usize,
    pub coin: u16,
    pub credit: u16,
    pub potions: u8,
    pub refreshes: usize,
    pub sold: u8,
    /// A bit for each piece of the set that is not on offer.
    pub passed_over: u8,
    pub risk: usize,
    /// Defeats, fallen, rules obeyed and risk taken in this Contract.
    pub tallies: Vec<u8>,
    /// Of the last battle: 0 for a victory.
    pub outcome: u8,
    pub broken_round: u8,
    pub artifacts: Vec<u8>,
    pub stash: Vec<u8>,
    pub members: Vec<Option<Member>>,
    /// The leader's name, then the tallies.
    pub records: Vec<Vec<u8>>,
}

impl Company {
    pub fn read(nes: &impl Nes) -> Self {
        use Phase::*;
        let member = |place| {
            let at = MEMBERS + place * MEMBER_LEN;
            Some(Member {
                class: nes.peek(at).checked_sub(1)?,
                name: machines::ff1::decode(&nes.peek_bytes(at + 1, 4)),
                level: nes.peek(at + 5),
                exp: nes.peek_word(at + 6),
                wounds: nes.peek_word(at + 8),
                gear: nes.peek_bytes(at + 10, 5),
                spent: nes.peek_bytes(at + 15, 8),
            })
        };
        let record = |number: u16| nes.peek_bytes(0x6127 + number / 3 * 0x40 + number % 3 * 8, 8);
        Self {
            revision: nes.peek_number(REVISION, 3),
            cleared: nes.peek(0x6004),
            renown: nes.peek_word(0x6005),
            phase: [Disbanded, Market, Battle, Debrief, Closing, Closed, Retired]
                [usize::from(nes.peek(0x6007))],
            market: nes.peek(0x6008).into(),
            credit: nes.peek_word(0x6009),
            refreshes: nes.peek(0x600B).into(),
            sold: nes.peek(0x600C),
            passed_over: nes.peek(0x6028),
            risk: nes.peek(0x600D).into(),
            tallies: nes.peek_bytes(0x600E, 4),
            outcome: nes.peek(0x6012),
            broken_round: nes.peek(0x6013),
            coin: nes.peek_word(0x601C),
            artifacts: nes.peek_bytes(0x6020, 8),
            potions: nes.peek(0x6039),
            stash: nes.peek_bytes(0x6050, 80),
            members: (0..10).map(member).collect(),
            records: (0..12).map(record).collect(),
        }
    }

    /// Each member, with its place from 0.
    pub fn roll(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.members
            .iter()
            .enumerate()
            .filter_map(|(place, member)| Some((place, member.as_ref()?)))
    }

    pub fn fighters(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.roll().filter(|(place, _)| *place < 4)
    }

    /// How many of each piece of gear it owns, worn or not.
    pub fn gear(&self) -> Vec<u8> {
        let mut owned = self.stash.clone();
        for number in self.roll().flat_map(|(_, member)| &member.gear).filter(|number| **number > 0)
        {
            owned[usize::from(number - 1)] += 1;
        }
        owned
    }
}
