//! Looks at discs below the model, and checks what every patched disc must satisfy.

use rgpatch::games::legaia::archive::Archive;
use rgpatch::games::legaia::exe::Exe;
use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::games::legaia::man::Man;
use rgpatch::games::legaia::{carrier, lzs};
use rgpatch::image::{Disc, Image, Medium};
use rgpatch::model::{Id, PlaceId, Table, World};
use rgpatch::output::{Changes, Edits};
use rgpatch::rules::GameId;
use rgpatch::{Patcher, Run};

use crate::support::sample_patcher;

const MONSTERS: Entry = Entry(867);
const SLOT: usize = 0x14000;

pub fn sample() -> &'static Patcher {
    sample_patcher(GameId::Legaia)
}

pub fn base() -> &'static World {
    sample().world()
}

/// The first place in the block of this name.
pub fn place(label: &str) -> PlaceId {
    base().places.iter().find(|(_, place)| *place.key == *label).unwrap().0
}

pub fn disc(image: &Image) -> &Disc {
    let Medium::Disc(disc) = image.medium() else { panic!("not a disc") };
    disc
}

pub fn archive(image: &Image) -> Archive {
    Archive::open(disc(image)).unwrap()
}

pub fn exe(image: &Image) -> Exe {
    Exe::open(disc(image)).unwrap()
}

/// The sample with some bytes changed, and sound sectors.
pub fn altered(change: impl FnOnce(&Image, &mut Edits) -> anyhow::Result<()>) -> Image {
    let (image, mut edits) = (sample().image(), Edits::new());
    change(image, &mut edits).unwrap();
    image.patched(&Changes::new(image, &edits).unwrap())
}

pub fn man(image: &Image, place: PlaceId) -> (Vec<u8>, Man) {
    let (_, stored, man) = carrier::find(&archive(image), Entry(place.0)).unwrap().unwrap();
    (stored.bytes().to_vec(), man)
}

/// All of a monster's block, textures too.
pub fn monster_block(image: &Image, id: u16) -> Vec<u8> {
    let slot = archive(image).read(MONSTERS, usize::from(id - 1) * SLOT, SLOT).unwrap();
    lzs::decompress(&slot[4..], word(&slot, 0)).unwrap()
}

pub fn description(image: &Image, item: u32) -> String {
    let exe = exe(image);
    let pointer = word(exe.bytes(Address(0x8007_4368 + item * 12), 12).unwrap(), 8);
    let text = exe.from(Address(pointer as u32)).unwrap().split(|&byte| byte == 0).next().unwrap();
    String::from_utf8_lossy(text).into_owned()
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

fn differences<'a>(old: &'a [u8], new: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    assert_eq!(old.len(), new.len());
    (0..old.len()).filter(|&at| old[at] != new[at])
}

fn assert_same<K: Id, T: PartialEq + std::fmt::Debug>(planned: &Table<K, T>, found: &Table<K, T>) {
    assert_eq!(planned.len(), found.len());
    for (id, row) in planned.iter() {
        assert_eq!(Some(row), found.get(id), "planned and found, for id {id}");
    }
}

/// The patched disc holds the plan, and nothing that the plan does not account for has moved.
pub fn assert_holds_plan(patcher: &Patcher, run: &Run) {
    let (original, planned) = (patcher.image(), &run.plan.world);
    let patched = original.patched(&run.changes);
    let mut found = patcher.game().read_back(&patched).unwrap();
    for (id, enemy) in found.enemies.iter_mut() {
        enemy.elite = planned.enemies[id].elite;
    }
    assert_same(&planned.enemies, &found.enemies);
    assert_same(&planned.items, &found.items);
    assert_same(&planned.formations, &found.formations);
    assert_same(&planned.rates, &found.rates);
    assert_same(&planned.shops, &found.shops);
    assert_same(&planned.chests, &found.chests);
    assert_same(&planned.outfits, &found.outfits);
    assert_same(&planned.remedies, &found.remedies);
    assert!(found == *planned, "the disc does not hold the plan");

    for (id, _) in planned.enemies.iter() {
        let (old, new) = (monster_block(original, id.0), monster_block(&patched, id.0));
        let costs: Vec<_> = (0..old[0x4A].into())
            .map(|action: usize| word(&old, 0x4C + 4 * action) + 0x74)
            .collect();
        let (name, model) = (word(&old, 0), word(&old, 4));
        for at in differences(&old, &new) {
            let is_field =
                matches!(at, 0x0C..=0x1B | 0x1D | 0x44..=0x49) || (name..model).contains(&at);
            assert!(is_field || costs.contains(&at), "monster {id} changed at {at:#x}");
        }
    }

    let base = patcher.world();
    let (old_archive, new_archive) = (archive(original), archive(&patched));
    for (place, _) in planned.places.iter() {
        let entry = Entry(place.0);
        let (room, ..) = carrier::find(&old_archive, entry).unwrap().unwrap();
        let (old, new) =
            (old_archive.read_all(entry).unwrap(), new_archive.read_all(entry).unwrap());
        let end = room.offset + room.len;
        assert!(
            old[..room.offset] == new[..room.offset] && old[end..] == new[end..],
            "{entry} changed outside its MAN"
        );

        let ((old, layout), (new, _)) = (man(original, place), man(&patched, place));
        let chests =
            planned.chests.changed_from(&base.chests).filter(|(_, chest, _)| chest.place == place);
        let shops = planned
            .shops
            .changed_from(&base.shops)
            .filter(|(_, shop, _)| shop.place == Some(place));
        let swaps: Vec<_> =
            chests
                .map(|(_, old, new)| (old.item, new.item))
                .chain(shops.flat_map(|(_, old, new)| {
                    old.stock.iter().copied().zip(new.stock.iter().copied())
                }))
                .collect();
        for at in differences(&old, &new).filter(|at| !layout.sections[0].contains(at)) {
            assert!(
                swaps.contains(&(old[at].into(), new[at].into())),
                "{entry} changed at {at:#x}"
            );
        }
    }
}
