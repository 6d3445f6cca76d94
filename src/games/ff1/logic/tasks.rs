//! What there is to do: the story's events, the givers, the chests and the caravan.

use super::Chart;
use crate::games::ff1::records::ShopKind;
use crate::games::ff1::story::{self, fact};
use crate::model::{
    Facts, GiverId, Hiding, ItemKind, PlaceId, RegionIndex, ShopId, Site, Square, Task,
};

/// The task of an event, less its place and what it asks for.
pub fn event(number: u16) -> Option<Task> {
    let (bit, &(_, name)) = (fact::GARLAND..).zip(&story::EVENTS).find(|(_, it)| it.0 == number)?;
    let (name, site) = (name.into(), Site::Event(number));
    Some(Task { name, site, gives: Facts::one(bit), ..Task::default() })
}

impl Chart<'_> {
    /// What comes of talking to `object` on `map`, if the story cares.
    pub(super) fn talk(&self, object: u8, map: u8) -> Option<Task> {
        let id = GiverId::from(object);
        let mut task = match self.base.givers.get(id).filter(|it| it.place == map.into()) {
            Some(giver) => {
                let (name, site) = (giver.name.clone(), Site::Giver(id));
                Task { name, site, hiding: Hiding::Always, ..Task::default() }
            }
            None if object == story::CHAOS => Task { name: "Chaos".into(), ..Task::default() },
            None => event(object.into())?,
        };
        let is_generous = self.shape.open_world && story::GENEROUS.contains(&object);
        for (_, bit, is_used_up) in story::ASKS.into_iter().filter(|it| it.0 == object) {
            task.needs = if is_generous { Facts::NONE } else { Facts::one(bit) };
            task.uses_up = if is_used_up { task.needs } else { Facts::NONE };
        }
        let duel = story::DUELS.iter().find(|(own, _)| *own == object);
        task.level = duel.map_or(0, |&(_, formation)| self.fight_level(formation));
        Some(task)
    }

    pub(super) fn chest(&self, id: u8, map: u8) -> Option<Task> {
        let chest = self.base.chests.get(id.into())?;
        let hiding = match self.base.items[chest.item].kind {
            _ if story::FINALE.contains(&map) => Hiding::Never,
            ItemKind::Key => Hiding::Always,
            _ => Hiding::WithEveryChest,
        };
        let (name, site) = (chest.name.clone(), Site::Chest(id.into()));
        Some(Task { name, site, hiding, ..Task::default() })
    }

    pub(super) fn caravan(&self) -> Option<Task> {
        let id = ShopId::from(ShopKind::CARAVAN);
        // The retail caravan leaves once the BOTTLE is opened, which a party can do at once.
        let stays = self.shape.key_items || self.shape.open_world;
        Some(Task {
            name: self.base.shops.get(id)?.name.clone(),
            site: Site::Shop(id),
            hiding: Hiding::Always,
            barred_by: if stays { Facts::NONE } else { Facts::one(fact::BOTTLE) },
            ..Task::default()
        })
    }

    /// Adds `task`, or one more region from which it can be done. Returns its index.
    pub(super) fn add_task(
        &mut self,
        task: Task,
        place: PlaceId,
        square: Square,
        at: RegionIndex,
    ) -> usize {
        let tasks = &mut self.logic.tasks;
        let index = tasks.iter().position(|known| known.site == task.site).unwrap_or_else(|| {
            tasks.push(Task { place: Some(place), square, ..task });
            tasks.len() - 1
        });
        if !tasks[index].at.contains(&at) {
            tasks[index].at.push(at);
        }
        index
    }
}
