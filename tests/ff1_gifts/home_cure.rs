//! A shuffled route may put both towns that sell SOFT hours away, so Coneria sells it too.

use machines::ff1::FinalFantasy;
use machines::nes::Pad;
use rgpatch::model::{ItemId, ShopId};
use rgpatch::safety::Origin;

use crate::party::{KEY_ITEMS, PACES};
use crate::play::{open_shop, screenshot, started, taps};
use crate::support::{Folder, path_from, retail_ff1, run};

const CONERIA: ShopId = ShopId(61);
const SOFT: u8 = 0x1B;
const PURSE: u32 = 50_000;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn soft_can_be_bought_below_conerias_own_wares() {
    for (shuffle, pace) in [KEY_ITEMS, "seed = 1; shuffle = ['entrances']"].into_iter().zip(PACES) {
        let (run, mut nes) = started(&format!("{shuffle}; {pace}"));
        let own = &retail_ff1().world().shops[CONERIA].stock;
        assert_eq!(run.plan.world.shops[CONERIA].stock, [&own[..], &[SOFT.into()]].concat());
        nes.set_gold(PURSE);
        open_shop(&mut nes, CONERIA.0);
        taps(&mut nes, &[Pad::A, Pad::DOWN, Pad::DOWN, Pad::DOWN]);
        screenshot(&mut nes, "home-cure");
        taps(&mut nes, &[Pad::A, Pad::A]);
        let price = run.plan.world.items[SOFT.into()].price;
        assert_eq!((nes.item_count(SOFT), nes.gold()), (1, PURSE - price));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn no_other_shop_ware_or_run_may_add_to_a_stock() {
    let patcher = retail_ff1();
    let is_allowed = |rules: &str, shop: ShopId, added: &[u8]| {
        let (settings, mut world) = (run(patcher, rules).plan.settings, patcher.world().clone());
        world.shops[shop].stock.extend(added.iter().copied().map(ItemId::from));
        patcher.game().check(&world, &settings, Origin::NEW).is_ok()
    };
    assert!(is_allowed(KEY_ITEMS, CONERIA, &[SOFT]));
    assert!(!is_allowed(KEY_ITEMS, CONERIA, &[SOFT, SOFT]));
    assert!(!is_allowed(KEY_ITEMS, CONERIA, &[0x17]));
    assert!(!is_allowed(KEY_ITEMS, ShopId(62), &[SOFT]));
    assert!(!is_allowed("seed = 1; modifiers.open-world = true", CONERIA, &[SOFT]));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_longer_list_is_rebuilt_from_a_spoiler_unless_a_hack_left_no_room() {
    const POINTERS: usize = 16 + 0x0E * 0x4000 + 0x300;
    let retail = std::fs::read(path_from("RGPATCH_FF1_ROM")).unwrap();
    // Pravoka's shop shares Coneria's list, which therefore cannot move.
    let mut hack = retail.clone();
    hack.copy_within(POINTERS + 2 * 61..POINTERS + 2 * 62, POINTERS + 2 * 62);
    for (rom, is_added) in [(retail, true), (hack, false)] {
        let folder = Folder::new();
        folder.write("in.nes", rom);
        folder.ok("--seed 1 --shuffle entrances in.nes out.nes");
        folder.ok("apply out.spoiler.json in.nes again.nes");
        assert!(folder.read("out.nes") == folder.read("again.nes"));
        assert_eq!(folder.text("out.spoiler.txt").contains("Coneria item shop"), is_added);
    }
}
