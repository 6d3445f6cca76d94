//! Each rule of the checker about spells catches a deliberate breach.

use rgpatch::model::{EnemyId, MenuUse, Spell, SpellEffect, SpellId, SpellTarget, World};
use rgpatch::plan::Plan;
use rgpatch::rules::GameId;

use crate::support::{run, sample_patcher};
use crate::{BOOK, find};

const CHAOS: EnemyId = EnemyId(0x7F);

fn edit(world: &mut World, wanted: impl Fn(&Spell) -> bool) -> &mut Spell {
    let id = find(world, wanted);
    &mut world.spells[id]
}

fn in_menu(wanted: MenuUse) -> impl Fn(&Spell) -> bool {
    move |spell| spell.in_menu == Some(wanted)
}

fn area_attack(spell: &Spell) -> bool {
    (spell.effect, spell.target) == (SpellEffect::Damage, SpellTarget::AllFoes)
}

/// Puts the spell at `from` at `to` as well.
fn copy(world: &mut World, from: SpellId, to: SpellId) {
    world.spells[to] = Spell { item: world.spells[to].item, ..world.spells[from] };
}

fn chaos_casts(world: &mut World, spell: SpellId) {
    let script = world.enemies[CHAOS].script.unwrap();
    world.enemy_scripts[script].spells[0] = spell.0 as u8;
}

#[test]
fn each_breach_is_caught_by_its_rule() {
    type Spoil = fn(&mut World);
    let cases: [(&str, Spoil); 16] = [
        ("spell-effect", |world| edit(world, area_attack).power = 0),
        ("spell-effect", |world| edit(world, area_attack).target = SpellTarget::AllAllies),
        ("spell-look", |world| edit(world, area_attack).picture = 1),
        ("spell-look", |world| edit(world, area_attack).message = 79),
        ("spell-menu", |world| edit(world, in_menu(MenuUse::HealParty)).in_menu = None),
        ("spell-menu", |world| {
            edit(world, in_menu(MenuUse::CureStone)).in_menu = Some(MenuUse::Revive)
        }),
        ("essential-spell", |world| edit(world, in_menu(MenuUse::HealOne)).learners = 0x20),
        ("essential-spell", |world| {
            // Revival comes only at the last level.
            let [weak, full] =
                [MenuUse::Revive, MenuUse::ReviveFully].map(|it| find(world, in_menu(it)));
            copy(world, weak, SpellId(0x3B));
            copy(world, full, weak);
        }),
        ("essential-spell", |world| {
            // The healing of level 1 is sold only in the second town.
            let heal = world.spells[find(world, in_menu(MenuUse::HealOne))].item;
            let other = world.shops[22_u16.into()].stock[0];
            let first = &mut world.shops[21_u16.into()].stock;
            first.iter_mut().filter(|it| **it == heal).for_each(|it| *it = other);
            world.shops[22_u16.into()].stock[0] = heal;
        }),
        ("confused-spell", |world| edit(world, |it| it.when_confused).power = 40),
        ("confused-spell", |world| edit(world, |it| it.when_confused).when_confused = false),
        ("gear-spell", |world| {
            let aimed = find(world, |spell| spell.target == SpellTarget::OneFoe);
            world.gear_spells.iter_mut().next().unwrap().1.spell = aimed;
        }),
        ("idle-spell", |world| chaos_casts(world, find(world, in_menu(MenuUse::Revive)))),
        ("boss-spells", |world| {
            chaos_casts(world, find(world, |it| it.effect == SpellEffect::Haste))
        }),
        ("beaten-spell", |world| {
            let attack = find(world, |it| area_attack(it) && it.element != 0);
            copy(world, attack, SpellId(0x3F));
        }),
        ("boss-ending-spell", |world| edit(world, |it| it.ailments == 1).accuracy = 255),
    ];
    let sound = run(sample_patcher(GameId::Ff1), &format!("seed = 1; parts = []; {BOOK}")).plan;
    let broken = |plan: &Plan| {
        let game = sample_patcher(GameId::Ff1).game();
        let breaches = game.check(&plan.world, &plan.settings, plan.origin()).err();
        breaches.iter().flat_map(|all| &all.0).map(|breach| breach.rule).collect::<Vec<_>>()
    };
    assert!(broken(&sound).is_empty());
    for (index, (rule, spoil)) in cases.into_iter().enumerate() {
        let mut plan = sound.clone();
        spoil(&mut plan.world);
        assert!(broken(&plan).contains(&rule), "case {index}: {:?}", broken(&plan));
    }
    let mut unfixed = sound;
    unfixed.settings.fixes = false;
    assert_eq!(broken(&unfixed), ["spell-fixes"]);
}
