//! The bot that the other tests fight with uses what the fixes mend, and only where they are on.

use machines::ff1::{FinalFantasy, Order, Turn};
use machines::nes::Fast;

use crate::staging::{
    EQUIPPED, FIRE_ELEMENT, Foes, GARLAND, LOCK, NINE_PIRATES, PACES, Stage, Stat, TMPR, XFER,
    off_and_on,
};

/// Whether the last hero, whose blows are feeble, picks `spell`.
fn casts(nes: &mut Fast, spell: u8, foes: Foes) -> bool {
    nes.edit_hero(3, |hero| hero.damage = 0);
    nes.teach(3, spell).meet(foes);
    let mut picked = None;
    nes.order(|turn: &Turn| *picked.insert(if turn.hero == 3 { turn.best() } else { Order::Run }));
    matches!(picked, Some(Order::Cast { spell: cast, .. }) if cast == spell)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_casts_the_mended_spells() {
    const SLEP: u8 = 0x05;
    const FIR3: u8 = 0x24;
    for pace in PACES {
        let seen = off_and_on(pace, |nes| {
            nes.edit_hero(0, |hero| (hero.damage, hero.hit) = (40, 32));
            nes.edit(
                GARLAND,
                &[(Stat::HpHigh, 9), (Stat::Evade, 100), (Stat::Resists, FIRE_ELEMENT)],
            );
            [
                casts(&mut nes.clone(), TMPR, GARLAND),
                casts(&mut nes.clone(), LOCK, GARLAND),
                casts(nes.clone().teach(1, FIR3), XFER, GARLAND),
                casts(&mut nes.clone(), SLEP, NINE_PIRATES),
            ]
        });
        assert_eq!(seen, [[false; 4], [true; 4]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_bot_strikes_what_its_weapon_is_made_for() {
    const FLAME_SWORD: u8 = 20;
    for pace in PACES {
        let targets = off_and_on(pace, |nes| {
            nes.edit_hero(0, |hero| (hero.weapons[0], hero.damage) = (EQUIPPED | FLAME_SWORD, 1));
            let mut target = None;
            nes.meet(NINE_PIRATES).order(|turn| {
                let mut imagined = turn.clone();
                imagined.battle.enemies[4].weaknesses = FIRE_ELEMENT;
                target.get_or_insert(imagined.attack());
                Order::Run
            });
            target.unwrap()
        });
        assert_eq!(targets, [0, 4].map(|target| Order::Fight { target }));
    }
}
