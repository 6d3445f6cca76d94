//! Finds what a scene's scripts give, sell, take and fight.
//!
//! Only what a walk reaches is ever edited. What a walk cannot read is searched byte by byte for
//! reasons to leave things alone, where a false match costs nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use indexmap::IndexMap;

use super::layout::MEANINGS;
use super::man::{Man, ManRecord, Partition};
use super::script::{self, Instruction, ShopRecord, op};
use crate::model::{Item, ItemId, Name, Table};

const TRADE: &str = "its script also takes or looks for an item, or charges for it";
const BEHIND_MENU: &str = "it comes after a choice, so it may be a purchase or a prize";
const FIXED_TEXT: &str = "its dialogue cannot be made to name another item";
const UNREAD: &str = "part of its script could not be read";

/// One item that one actor hands over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    /// The actor's record.
    pub actor: usize,
    /// The operand of each instruction that gives it.
    pub gives: Vec<usize>,
    /// The argument of each text token that names it.
    pub mentions: Vec<usize>,
    pub fixed: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShopSite {
    /// The opcode.
    pub at: usize,
    pub title: Name,
    /// The ids, less the fillers that end them.
    pub stock: Range<usize>,
    pub visible: usize,
}

#[derive(Clone, Debug, Default)]
pub struct SceneSurvey {
    pub gifts: Vec<Gift>,
    pub shops: Vec<ShopSite>,
    /// Items that a script takes or looks for.
    pub wanted: BTreeSet<u8>,
    /// Rows that a script starts.
    pub fought: BTreeSet<u8>,
    /// How many instructions take an item, which shows how far the walks get on a retail disc.
    pub takes: usize,
}

impl SceneSurvey {
    pub fn of(bytes: &[u8], man: &Man, items: &Table<ItemId, Item>) -> Self {
        let mut survey = Self { shops: find_shops(bytes, man, items), ..Self::default() };
        // Table entries may share a record. Each partition's header makes it another script.
        let (mut walked, mut owned) = (BTreeSet::new(), BTreeSet::new());
        for record in man.records.iter().filter(|record| walked.insert(record.script.start)) {
            let gifts = survey.walk(bytes, record, items);
            if owned.insert(record.bytes.start) && record.partition == Partition::Actors {
                survey.gifts.extend(gifts);
            }
        }
        // A shop is found by its shape alone, so one that overlaps a walked gift is not a shop.
        let sites: BTreeSet<_> = survey.gifts.iter().flat_map(Gift::sites).collect();
        survey.shops.retain(|shop| sites.range(shop.stock.clone()).next().is_none());
        survey
    }

    fn walk(&mut self, bytes: &[u8], record: &ManRecord, items: &Table<ItemId, Item>) -> Vec<Gift> {
        let mut gifts = IndexMap::new();
        let (mut is_trade, mut after_menu) = (false, false);
        let mut read_to = record.script.start;
        for instruction in script::walk(bytes, record.script.clone()) {
            read_to = instruction.end();
            after_menu |= instruction.is_menu();
            is_trade |= charges(&instruction);
            self.fought.extend(instruction.battle_row());
            if let Some(item) = instruction.wanted_item() {
                self.wanted.insert(item);
                self.takes += usize::from(instruction.operands[0] == op::ITEM_COMMANDS[0]);
                is_trade = true;
            }
            if let (op::GIVE_ITEM, &[item]) = (instruction.opcode, instruction.operands)
                && items.get(item.into()).is_some()
            {
                let new = || Gift { actor: record.index, ..Gift::default() };
                let gift = gifts.entry(item).or_insert_with(new);
                gift.gives.push(instruction.operands_at());
                let doubt = after_menu.then_some(BEHIND_MENU);
                gift.fixed = gift.fixed.or(doubt).or(instruction.targeted.then_some(UNREAD));
            }
        }

        let unread = &bytes[read_to..record.script.end];
        for window in unread.windows(3) {
            match *window {
                [op::COMMAND, command, item] if op::ITEM_COMMANDS.contains(&command) => {
                    self.wanted.insert(item);
                    is_trade = true;
                }
                [op::BATTLE, 0xFF | 0, row] => _ = self.fought.insert(row),
                _ => {}
            }
        }

        for (&item, gift) in &mut gifts {
            let name = items[ItemId::from(item)].name.as_bytes();
            gift.mentions = mentions(bytes, record).filter(|&at| bytes[at] == item).collect();
            let is_spelled_out =
                memchr::memmem::find(&bytes[record.script.clone()], name).is_some();
            let is_hidden =
                |pair: &[u8]| pair == [op::GIVE_ITEM, item] || pair == [op::ITEM_NAME, item];
            let reasons = [
                (is_trade, TRADE),
                (unread.windows(2).any(is_hidden), UNREAD),
                (gift.mentions.is_empty() || is_spelled_out, FIXED_TEXT),
            ];
            gift.fixed = gift.fixed.or(reasons.into_iter().find(|it| it.0).map(|it| it.1));
        }
        gifts.into_values().collect()
    }
}

impl Gift {
    /// Every byte that holds the item's id.
    pub fn sites(&self) -> impl Iterator<Item = usize> {
        self.gives.iter().chain(&self.mentions).copied()
    }
}

/// Whether the instruction takes gold or casino coins.
fn charges(instruction: &Instruction) -> bool {
    match (instruction.opcode, instruction.operands) {
        (op::ADD_GOLD, &[_, _, high]) | (op::COMMAND, &[op::ADD_COINS, _, _, high]) => {
            high.cast_signed() < 0
        }
        _ => false,
    }
}

/// The argument of each token in a record's text that prints an item's name.
fn mentions(bytes: &[u8], record: &ManRecord) -> impl Iterator<Item = usize> {
    let texts = script::walk(bytes, record.script.clone()).filter_map(|instruction| {
        match (instruction.opcode, instruction.operands) {
            (op::TEXT, _) => Some(instruction.operands_at()..instruction.end()),
            (op::COMMAND, [op::BALLOON, ..]) => {
                Some(instruction.operands_at() + 1..instruction.end())
            }
            _ => None,
        }
    });
    texts.flat_map(move |text| {
        let next =
            move |&at: &usize| Some(at + 1 + usize::from(script::takes_argument(*bytes.get(at)?)));
        let tokens =
            std::iter::successors(Some(text.start), next).take_while(move |at| at + 1 < text.end);
        tokens.filter(|&at| bytes[at] == op::ITEM_NAME).map(|at| at + 1)
    })
}

/// Shops often lie behind instructions that no walk crosses, so they are found by their shape.
fn find_shops(bytes: &[u8], man: &Man, items: &Table<ItemId, Item>) -> Vec<ShopSite> {
    let is_priced = |id: &u8| items.get((*id).into()).is_some_and(|item| item.price > 0);
    let mut shops: Vec<ShopSite> = Vec::new();
    for at in memchr::memmem::find_iter(&bytes[..man.sections[0].start], &[op::SCREEN, 0]) {
        let operands = &bytes[at + 1..man.sections[0].start];
        let Some(ShopRecord { ids, title }) = ShopRecord::parse(operands) else { continue };
        let priced = operands[ids.clone()].iter().take_while(|id| is_priced(id)).count();
        let fillers = &operands[ids.start + priced..ids.end];
        let hidden = MEANINGS.hidden_shop_slots;
        let is_clear = at >= man.base && shops.last().is_none_or(|last| last.stock.end <= at);
        if is_clear && priced > 0 && fillers.len() <= hidden && !fillers.iter().any(is_priced) {
            let start = at + 1 + ids.start;
            shops.push(ShopSite {
                at,
                title: String::from_utf8_lossy(&operands[title]).trim().into(),
                stock: start..start + priced,
                visible: ids.len().saturating_sub(hidden),
            });
        }
    }
    shops
}
