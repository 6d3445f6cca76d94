//! How each type in the model is shown, read back and hashed.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use strum::VariantNames;

use super::digest::ResultHasher;
use super::names::{IdKind, WorldNames};
use super::{Phrase, Value};
use crate::model::{Group, Name, Prize, Slot};

pub(super) trait Codec<T>: Copy {
    fn show(self, field: &T, names: &WorldNames) -> Value;
    /// `old` is what the field holds so far, if it exists: it gives what a spoiler leaves out.
    fn read(self, value: &Value, old: Option<&T>, names: &WorldNames) -> Result<T>;
    fn hash(self, field: &T, digest: &mut ResultHasher);
}

fn text(value: &Value) -> Result<&str> {
    match value {
        Value::Text(text) => Ok(text),
        _ => bail!("{value} is not text; write a name in quotes"),
    }
}

fn list(value: &Value) -> Result<&[Value]> {
    match value {
        Value::List(values) => Ok(values),
        _ => bail!("{value} is not a list; put it in square brackets"),
    }
}

/// A number, a flag or a name, as it is.
#[derive(Clone, Copy)]
pub(super) struct Plain;

macro_rules! plain_numbers {
    ($($number:ty),*) => {$(
        impl Codec<$number> for Plain {
            fn show(self, field: &$number, _: &WorldNames) -> Value {
                Value::Number(u32::from(*field))
            }

            fn read(self, value: &Value, _: Option<&$number>, _: &WorldNames) -> Result<$number> {
                let Value::Number(number) = *value else {
                    bail!("\"{value}\" is not a number; write a whole number without quotes")
                };
                let fitted = <$number>::try_from(u64::from(number)).ok();
                fitted.with_context(|| format!("{number} is too large; the most is {}", <$number>::MAX))
            }

            fn hash(self, field: &$number, digest: &mut ResultHasher) {
                digest.number(*field);
            }
        }
    )*};
}

plain_numbers!(u8, u16, u32);

impl Codec<bool> for Plain {
    fn show(self, field: &bool, _: &WorldNames) -> Value {
        Value::Flag(*field)
    }

    fn read(self, value: &Value, _: Option<&bool>, _: &WorldNames) -> Result<bool> {
        match value {
            Value::Flag(on) => Ok(*on),
            _ => bail!("\"{value}\" is not a flag; write true or false without quotes"),
        }
    }

    fn hash(self, field: &bool, digest: &mut ResultHasher) {
        digest.number(*field);
    }
}

impl Codec<Name> for Plain {
    fn show(self, field: &Name, _: &WorldNames) -> Value {
        Value::from(&**field)
    }

    fn read(self, value: &Value, _: Option<&Name>, _: &WorldNames) -> Result<Name> {
        text(value).map(Name::from)
    }

    fn hash(self, field: &Name, digest: &mut ResultHasher) {
        digest.text(field);
    }
}

/// A variant of an enum, by its name.
#[derive(Clone, Copy)]
pub(super) struct Word;

impl<T: Copy + Into<&'static str> + FromStr + VariantNames> Codec<T> for Word {
    fn show(self, field: &T, _: &WorldNames) -> Value {
        Value::from((*field).into())
    }

    fn read(self, value: &Value, _: Option<&T>, _: &WorldNames) -> Result<T> {
        let word = text(value)?;
        word.parse().map_err(|_| crate::text::unknown("value", word, T::VARIANTS.iter().copied()))
    }

    fn hash(self, field: &T, digest: &mut ResultHasher) {
        digest.text((*field).into());
    }
}

/// An id, by its name.
impl<T: Copy + Into<u16> + TryFrom<u16>> Codec<T> for IdKind {
    fn show(self, field: &T, names: &WorldNames) -> Value {
        Value::Text(names.name(self, (*field).into()).into_owned())
    }

    fn read(self, value: &Value, _: Option<&T>, names: &WorldNames) -> Result<T> {
        let id = match value {
            Value::Number(number) => names.find(self, &format!("#{number}"))?,
            _ => names.find(self, text(value)?)?,
        };
        T::try_from(id).ok().with_context(|| format!("#{id} is too large for this field"))
    }

    fn hash(self, field: &T, digest: &mut ResultHasher) {
        digest.number((*field).into());
    }
}

/// A mask, as the names of its bits.
#[derive(Clone, Copy)]
pub(super) struct Bits(pub IdKind);

impl Codec<u8> for Bits {
    fn show(self, field: &u8, names: &WorldNames) -> Value {
        let bits = (0..u8::BITS as u16).filter(|bit| field >> bit & 1 == 1);
        bits.map(|bit| self.0.show(&bit, names)).collect()
    }

    fn read(self, value: &Value, _: Option<&u8>, names: &WorldNames) -> Result<u8> {
        list(value)?.iter().try_fold(0, |mask, value| {
            let bit: u16 = self.0.read(value, None, names)?;
            Ok(mask
                | 1u8.checked_shl(bit.into()).with_context(|| format!("there is no {value}"))?)
        })
    }

    fn hash(self, field: &u8, digest: &mut ResultHasher) {
        digest.number(*field);
    }
}

/// Something or `null`.
#[derive(Clone, Copy)]
pub(super) struct Maybe<C>(pub C);

impl<T, C: Codec<T>> Codec<Option<T>> for Maybe<C> {
    fn show(self, field: &Option<T>, names: &WorldNames) -> Value {
        field.as_ref().map_or(Value::Nothing, |field| self.0.show(field, names))
    }

    fn read(self, value: &Value, old: Option<&Option<T>>, names: &WorldNames) -> Result<Option<T>> {
        match value {
            Value::Nothing => Ok(None),
            _ => self.0.read(value, old.and_then(Option::as_ref), names).map(Some),
        }
    }

    fn hash(self, field: &Option<T>, digest: &mut ResultHasher) {
        digest.number(field.is_some());
        field.iter().for_each(|field| self.0.hash(field, digest));
    }
}

#[derive(Clone, Copy)]
pub(super) enum ListOf<C> {
    /// As long as it was.
    Fixed(C),
    /// As long as it was or one longer. The checker knows where that one fits.
    Roomy(C),
    Free(C),
}

/// No game counts anything past a byte.
const MAX_LIST: usize = 255;

impl<T, C: Codec<T>> Codec<Vec<T>> for ListOf<C> {
    fn show(self, field: &Vec<T>, names: &WorldNames) -> Value {
        let (Self::Fixed(codec) | Self::Roomy(codec) | Self::Free(codec)) = self;
        field.iter().map(|member| codec.show(member, names)).collect()
    }

    fn read(self, value: &Value, old: Option<&Vec<T>>, names: &WorldNames) -> Result<Vec<T>> {
        let (Self::Fixed(codec) | Self::Roomy(codec) | Self::Free(codec)) = self;
        let (values, old) = (list(value)?, old.map_or(&[][..], Vec::as_slice));
        let (given, room) = (values.len(), old.len());
        match self {
            Self::Roomy(_) if given == room + 1 => {}
            Self::Fixed(_) | Self::Roomy(_) => {
                ensure!(given == room, "it lists {given}; the game has room for exactly {room}")
            }
            Self::Free(_) => ensure!(given <= MAX_LIST, "it lists {given}; the most is {MAX_LIST}"),
        }
        values.iter().enumerate().map(|(at, value)| codec.read(value, old.get(at), names)).collect()
    }

    fn hash(self, field: &Vec<T>, digest: &mut ResultHasher) {
        let (Self::Fixed(codec) | Self::Roomy(codec) | Self::Free(codec)) = self;
        digest.count(field.len());
        field.iter().for_each(|member| codec.hash(member, digest));
    }
}

/// A name with a number in front: `2-4 WOLF`, `10% Healing Leaf`.
#[derive(Clone, Copy)]
pub(super) struct Counted;

impl Codec<Group> for Counted {
    fn show(self, group: &Group, names: &WorldNames) -> Value {
        let (mut low, mut high) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (min, max) = (low.format(group.min), high.format(group.max));
        let name = names.name(IdKind::Enemy, group.enemy.0);
        Value::Text(match min == max {
            true => Phrase::joined(&[min, " ", &name]),
            false => Phrase::joined(&[min, "-", max, " ", &name]),
        })
    }

    fn read(self, value: &Value, _: Option<&Group>, names: &WorldNames) -> Result<Group> {
        let parts = text(value)?.trim_start().split_once(' ').and_then(|(count, name)| {
            let (min, max) = count.split_once('-').unwrap_or((count, count));
            Some((min.parse().ok()?, max.parse().ok()?, name))
        });
        let (min, max, name) = parts.filter(|&(min, max, _)| min <= max && max > 0).with_context(|| {
            format!("\"{value}\" is not a group; write a count or a range and a name, as in \"2-4 WOLF\"")
        })?;
        Ok(Group { enemy: names.find(IdKind::Enemy, name)?.into(), min, max })
    }

    fn hash(self, group: &Group, digest: &mut ResultHasher) {
        let [low, high] = group.enemy.0.to_le_bytes();
        digest.number(u32::from_le_bytes([low, high, group.min, group.max]));
    }
}

impl Codec<Prize> for Counted {
    fn show(self, prize: &Prize, names: &WorldNames) -> Value {
        format!("{}% {}", prize.percent, names.name(IdKind::Item, prize.item.0)).into()
    }

    fn read(self, value: &Value, _: Option<&Prize>, names: &WorldNames) -> Result<Prize> {
        let parts = text(value)?.split_once("% ");
        let (percent, name) = parts
            .and_then(|(percent, name)| Some((percent.trim().parse().ok()?, name)))
            .with_context(|| {
                format!("\"{value}\" is not a prize; write a chance and an item, as in \"10% Healing Leaf\"")
            })?;
        Ok(Prize { item: names.find(IdKind::Item, name)?.into(), percent })
    }

    fn hash(self, prize: &Prize, digest: &mut ResultHasher) {
        digest.number(prize.item.0);
        digest.number(prize.percent);
    }
}

/// An area's slot, by its battle. The game fixes its weight.
#[derive(Clone, Copy)]
pub(super) struct Rolled;

impl Codec<Slot> for Rolled {
    fn show(self, slot: &Slot, names: &WorldNames) -> Value {
        IdKind::Battle.show(&slot.formation, names)
    }

    fn read(self, value: &Value, old: Option<&Slot>, names: &WorldNames) -> Result<Slot> {
        let weight = old.map_or(0, |slot| slot.weight);
        Ok(Slot { formation: IdKind::Battle.read(value, None, names)?, weight })
    }

    fn hash(self, slot: &Slot, digest: &mut ResultHasher) {
        digest.number(slot.formation.0);
    }
}
