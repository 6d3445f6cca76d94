//! Rows by id, always visited in id order.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::Id;

/// Rows by id. Ids may have gaps; indexing with one that has no row panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<K, T> {
    rows: Vec<Option<T>>,
    key: PhantomData<K>,
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), key: PhantomData }
    }
}

impl<K: Id, T> Table<K, T> {
    pub fn insert(&mut self, id: K, row: T) {
        let index = usize::from(id.into());
        match self.rows.get_mut(index) {
            Some(slot) => *slot = Some(row),
            None => {
                self.rows.resize_with(index, || None);
                self.rows.push(Some(row));
            }
        }
    }

    /// Adds a row after the last, or returns `None` when the ids have run out.
    pub fn push(&mut self, row: T) -> Option<K> {
        let id = u16::try_from(self.rows.len()).ok()?;
        self.rows.push(Some(row));
        Some(id.into())
    }

    pub fn get(&self, id: K) -> Option<&T> {
        self.rows.get(usize::from(id.into()))?.as_ref()
    }

    pub fn get_mut(&mut self, id: K) -> Option<&mut T> {
        self.rows.get_mut(usize::from(id.into()))?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> + Clone {
        (0..=u16::MAX).zip(&self.rows).filter_map(|(id, row)| Some((id.into(), row.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut T)> {
        (0..=u16::MAX).zip(&mut self.rows).filter_map(|(id, row)| Some((id.into(), row.as_mut()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.rows.iter().flatten()
    }

    pub fn ids(&self) -> impl Iterator<Item = K> + Clone {
        self.iter().map(|(id, _)| id)
    }

    /// The length of a list that every id can index.
    pub fn span(&self) -> usize {
        self.rows.len()
    }

    pub fn len(&self) -> usize {
        self.values().count()
    }

    pub fn is_empty(&self) -> bool {
        self.values().next().is_none()
    }
}

impl<K: Id, T: PartialEq> Table<K, T> {
    /// The rows that differ from `before`'s, as (id, old row, new row).
    pub fn changed_from<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = (K, &'a T, &'a T)> {
        self.iter()
            .filter_map(|(id, new)| Some((id, before.get(id)?, new)))
            .filter(|(_, old, new)| old != new)
    }
}

impl<K: Id, T> Index<K> for Table<K, T> {
    type Output = T;

    fn index(&self, id: K) -> &T {
        self.get(id).unwrap_or_else(|| panic!("no {} {id}", std::any::type_name::<K>()))
    }
}

impl<K: Id, T> IndexMut<K> for Table<K, T> {
    fn index_mut(&mut self, id: K) -> &mut T {
        self.get_mut(id).unwrap_or_else(|| panic!("no {} {id}", std::any::type_name::<K>()))
    }
}

impl<K: Id, T> FromIterator<(K, T)> for Table<K, T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(rows: I) -> Self {
        let rows = rows.into_iter();
        let room = Vec::with_capacity(rows.size_hint().1.unwrap_or(0).min(u16::MAX.into()));
        let mut table = Self { rows: room, key: PhantomData };
        for (id, row) in rows {
            table.insert(id, row);
        }
        table
    }
}
