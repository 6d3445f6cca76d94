//! What shops and chests say of an item. The game fills these phrases in from the item's record,
//! so no spell or piece is known here by its id.

use anyhow::Result;

use super::phrases::Part::{self, Choice, If, List, Name, Number, Say, Words};
use super::phrases::{Field, Phrase, Phrases};
use crate::games::ff1::records::FIRST_SPELL;
use crate::games::ff1::rom::Rom;
use crate::games::link::Linker;
use crate::model::World;
use crate::plan::Plan;
use crate::rules::{Hook, Settings};

/// As in details.asm: the four numbers from this one on name the heroes.
const FIRST_HERO: u8 = 0xF0;
/// A blank line, if there is room for it.
const GAP: Part = If(Field::ROOMY, &[Words("\n")]);

/// Adds the phrases, and a symbol for each one that the code asks for.
pub fn add(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
    let book = &mut Phrases::new(rom);
    let elements =
        book.add_names("status, poison, time, death, fire, ice, lightning, earth, every element")?;
    let users = users(book)?;
    let [weapon, armour] = gear(book, elements, plan.settings.fixes)?;
    let spell = spell(book, elements, &plan.settings)?;
    let goods = goods(book, &plan.world)?;
    let by_kind = book.add_all(&[
        &[Say(goods), Words("\n\nYou have "), Number(Field::record(0), 0)],
        &[Say(weapon), Say(users)],
        &[Say(armour), Say(users)],
        &[Say(spell), Say(users)],
    ])?;
    let details = Choice(Field::KIND, by_kind);
    let (item, total, amount) =
        (Name(Field::ITEM, 0), Number(Field::TOTAL, 0), Number(Field::AMOUNT, 0));
    let asked_for: [(&str, &[Part]); 5] = [
        ("phrase_details", &[GAP, details]),
        ("phrase_found", &[Words("You found "), item, Words("\n"), details]),
        ("phrase_no_room", &[Words("No room for "), item, Words("\n"), details]),
        ("phrase_buy_menu", &[Words("Buy\n\nBuy 10\n\nExit")]),
        ("phrase_quote", &[total, Words("\n\nGold\n\nfor "), amount, Words("\n\nOK?")]),
    ];
    for (symbol, parts) in asked_for {
        linker.define(symbol, book.add(parts)?.0);
    }
    linker.define("phrase_goods", goods.0);
    linker.data(book.blob());
    Ok(())
}

fn users(book: &mut Phrases) -> Result<Phrase> {
    let hero = |slot| [Name(Field::ZERO, FIRST_HERO + slot)];
    let heroes = book.add_all(&[&hero(0), &hero(1), &hero(2), &hero(3)])?;
    let now = List(Field::USERS_NOW, heroes);
    let later = Say(book.add(&[List(Field::USERS_LATER, heroes), Words(" once promoted")])?);
    let cases = book.add_all(&[
        &[Words("nobody in the party")],
        &[now],
        &[later],
        &[now, Words(", and by "), later],
    ])?;
    book.add(&[GAP, Words("\nUsable by "), Choice(Field::USERS, cases)])
}

/// A weapon's phrase and armour's. The numbers are those that the status screen adds up.
fn gear(book: &mut Phrases, elements: Phrase, fixes: bool) -> Result<[Phrase; 2]> {
    let [hit, damage, _, spell, element, family] = [0, 1, 2, 3, 4, 5].map(Field::record);
    let [weight, absorb, resists] = [0, 1, 2].map(Field::record);
    let casts = [Words("\nCasts "), Name(spell, FIRST_SPELL - 1), Words(" as a battle item")];
    let casts = Say(book.add(&[If(spell, &casts)])?);

    // The retail game never reads a weapon's element or family.
    let strengths = if fixes {
        let families = book.add_names(
            "magic beings, dragons, giants, undead, werebeasts, sea beasts, mages, regenerators, \
             every family",
        )?;
        book.add(&[
            If(family, &[Words("\nBest against "), List(family, families)]),
            If(element, &[Words("\nStrikes with "), List(element, elements)]),
        ])?
    } else {
        book.add(&[])?
    };
    let weapon = book.add(&[
        Words("Damage_"),
        Number(damage, 0),
        If(hit, &[Words(", hit_"), Number(hit, 0)]),
        Say(strengths),
        casts,
    ])?;
    let armour = book.add(&[
        Words("Absorb_"),
        Number(absorb, 0),
        If(weight, &[Words(", evade_-"), Number(weight, 0)]),
        If(resists, &[Words("\nResists "), List(resists, elements)]),
        casts,
    ])?;
    Ok([weapon, armour])
}

fn spell(book: &mut Phrases, elements: Phrase, settings: &Settings) -> Result<Phrase> {
    let [_, power, element, target, effect] = [0, 1, 2, 3, 4].map(Field::record);
    let targets = book.add_names("all foes, one foe, the caster, the party, one ally")?;
    let ailments = book.add_names(
        "death, stone, poison, darkness, stun, sleep, silence, confusion, every ailment",
    )?;
    let (whom, ailment, amount) = (List(target, targets), List(power, ailments), Number(power, 0));
    let for_whom = Say(book.add(&[Words(" for "), whom])?);
    let by_power = Say(book.add(&[Words(" by "), amount, for_whom])?);
    let inflict = Say(book.add(&[ailment, Words(" on "), whom])?);
    // A spell that lands doubles its roll of one to two times the power.
    let damage =
        [Words("Deals "), amount, Words("-"), Number(power, 2), Words(" damage to "), whom];
    let damage = Say(book.add(&damage)?);
    let most = Number(Field::MOST_HEALED, 0);
    let heal =
        Say(book.add(&[Words("Restores "), amount, Words("-"), most, Words("_HP"), for_whom])?);
    let stronger = Say(book.add(&[Words("Raises damage"), by_power])?);
    let nothing = [Say(book.add(&[Words("Has no effect")])?)];
    let in_menu = Say(book.add(&[Words(", outside battle")])?);
    let revives = Say(book.add(&[Words("Revives one ally with ")])?);

    let works = |works: bool, parts| if works { parts } else { &nothing[..] };
    let (fixes, revival) = (settings.fixes, !settings.has(Hook::NoRevive));
    // In the order of the game's routines, and then of the five spells that only the menu casts.
    let effects = book.add_all(&[
        &nothing,
        &[damage],
        &[damage, Words(", if undead")],
        &[Words("May inflict "), inflict],
        &[Words("May slow the attacks of "), whom],
        &[Words("May scare "), whom, Words(" into fleeing")],
        &[heal],
        &[heal],
        &[Words("Cures "), ailment, for_whom],
        &[Words("Raises absorb"), by_power],
        &[Words("Guards "), whom, Words(" against "), List(power, elements)],
        works(fixes, &[stronger]),
        &[Words("Doubles the hits of "), whom],
        works(fixes, &[stronger]),
        works(fixes, &[Words("May lower evade"), by_power]),
        &[Words("Restores all HP and cures ailments"), for_whom],
        &[Words("Raises evade"), by_power],
        works(fixes, &[Words("May remove the resistances of "), whom]),
        &[Words("Inflicts "), inflict, Words(" with 300_HP or less")],
        works(revival, &[revives, Words("1_HP"), in_menu]),
        works(revival, &[revives, Words("full HP"), in_menu]),
        &[Words("Goes back one floor")],
        &[Words("Cures stone"), in_menu],
        &[Words("Leaves a dungeon")],
    ])?;
    book.add(&[
        Choice(effect, effects),
        If(element, &[Words("\nElement - "), List(element, elements)]),
    ])
}

/// A key item, TENT, CABIN, HOUSE, HEAL, PURE or SOFT. The first line of a potion's can stand alone.
fn goods(book: &mut Phrases, world: &World) -> Result<Phrase> {
    let mut amounts = world.remedies.values().map(|remedy| remedy.amount);
    let [heal, in_battle, tent, cabin, house] = [(); 5].map(|()| amounts.next().unwrap_or(0));
    let most = (2 * in_battle).min(u8::MAX.into());
    let shelter = Say(book.add(&[Words(" for the party, outdoors, and saves the game")])?);
    let restores = Say(book.add(&[Words("Restores ")])?);
    let which = book.add_all(&[
        &[Words("A key item")],
        &[restores, Words(&format!("{tent}_HP")), shelter],
        &[restores, Words(&format!("{cabin}_HP")), shelter],
        &[restores, Words(&format!("{house}_HP and all magic")), shelter],
        &[restores, Words(&format!("{heal}_HP\nor {in_battle}-{most} in battle"))],
        &[Words("Cures poison")],
        &[Words("Cures stone")],
    ])?;
    book.add(&[Choice(Field::record(1), which)])
}
