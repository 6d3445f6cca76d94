//! A first pass over a spoiler's JSON, which keeps nothing.
//!
//! Memory grows with the number of values rather than with the bytes, so they are counted before
//! any is stored. A repeated key is refused too, since a parser would drop the earlier one.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// Several times as many as the largest spoiler that rgpatch writes.
const MAX_VALUES: usize = 200_000;

pub(super) fn check(json: &str) -> serde_json::Result<()> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    ValueCounter(&Cell::new(0)).deserialize(&mut deserializer)?;
    deserializer.end()
}

#[derive(Clone, Copy)]
struct ValueCounter<'a>(&'a Cell<usize>);

impl<'de> DeserializeSeed<'de> for ValueCounter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.0.replace(self.0.get() + 1) == MAX_VALUES {
            return Err(Error::custom(format!(
                "check that it is the file you meant: it passes the limit of {MAX_VALUES} values"
            )));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $scalar)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for ValueCounter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_u64(u64), visit_i64(i64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while members.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = members.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(Error::custom(format!("keep only one {key:?}: it is given twice")));
            }
            members.next_value_seed(self)?;
        }
        Ok(())
    }
}
