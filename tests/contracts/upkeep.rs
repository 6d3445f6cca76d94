//! The Market's own rules, casualties and recovery, and what outlasts a company.

use machines::ff1::{Bot, Class, FinalFantasy, Order, Outcome, Turn, ram};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::model::{HeroId, ItemId};

use crate::company::{Company, FIRST_GEAR, Phase};
use crate::player::{Hub, LISTENING, Player};

pub const RICH: &str = "economy.purse = [4000, 0]";
/// Two Regions of one round a Contract, with bosses that a new party can beat.
pub const BRIEF: &str = "rounds = 1; first-level = 9; regions = [
    { name = 'a', backdrop = 0, clauses = ['swift'], bosses = [{ battle = 'garland' }, { battle = 'pirates' }] },
    { name = 'b', backdrop = 1, clauses = ['swift'], bosses = [{ battle = 'garland' }] }]";
/// Routes on which heroes fall slowly, and one at a time.
const GENTLE: &str = "risks = [{ danger = '9%', coin = 1, exp = 1 }, { danger = '20%', coin = 1, exp = 1 }, { danger = '40%', coin = 1, exp = 1 }];
    regions = [{ name = 'a', backdrop = 0, clauses = ['swift'], bosses = [{ battle = 'lich' }] }]";
/// Holding up body armour that casts nothing passes a turn.
pub const WAIT: Order = Order::Item { slot: 4 };

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_refresh_changes_recruits_and_equipment_only_and_the_company_holds_ten() {
    let mut player = Player::start("seed = 2", RICH);
    let (market, start) = (player.market(), player.company().coin);
    let routes = |player: &mut Player| {
        player.open(Hub::SetOut);
        let lines: Vec<_> = (4..29).map(|row| player.line(row)).collect();
        player.back();
        lines
    };
    let before = routes(&mut player);
    for _ in 0..3 {
        (0..3).for_each(|recruit| player.hire(recruit));
        player.open(Hub::Refresh);
    }
    assert_eq!(routes(&mut player), before);
    player.open(Hub::Refresh);
    player.sees("Nothing more will come");
    player.open(Hub::Recruits);
    player.pick(0);
    player.sees("holds ten at most");
    let company = player.company();
    assert_eq!(company.coin, start - 6 * market.recruit_price - 3 * market.refresh_price);
    let hired: Vec<_> = company.roll().skip(4).map(|(_, member)| member.name.trim()).collect();
    let offered: Vec<_> =
        market.stock[..2].iter().flat_map(|stock| &stock.recruits).map(|it| &*it.name).collect();
    assert_eq!(hired, offered);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_doubled_press_buys_hires_rests_and_pays_once() {
    let mut player = Player::start("seed = 2", RICH);
    let twice = |player: &mut Player| {
        player.press(Pad::A);
        let once = player.company();
        player.press(Pad::A);
        assert_eq!(player.company(), once);
    };
    player.open(Hub::Recruits);
    player.press(Pad::A);
    twice(&mut player);
    player.back();
    player.buy(0, None);
    player.open(Hub::Equipment);
    let bought = player.company();
    player.pick(0);
    player.sees("That one is gone");
    assert_eq!(player.company(), bought);
    player.back();
    player.set_out(1);
    player.fight(|turn| if turn.round < 3 { WAIT } else { turn.best() });
    let paid = player.company();
    player.press(Pad::A);
    player.point_at(Hub::Rest as usize);
    assert_eq!((player.company().coin, player.company().market), (paid.coin, 1));
    twice(&mut player);
    assert_eq!(player.company().coin, paid.coin - player.market().rest_price);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_market_offers_only_what_would_help_and_says_by_how_much() {
    let mages = [Class::BlackMage; 4];
    let mut player = Player::start_with("seed = 2", &format!("{RICH}; first-level = 5"), mages);
    let gear = |player: &Player, id| player.run.plan.world.items[ItemId(id)].gear.unwrap();
    let (mut shown, mut drawn) = (0, 0);
    for _ in 0..4 {
        drawn += player.stock().offers().count();
        for (at, offer) in player.offers().into_iter().enumerate() {
            let piece = gear(&player, offer.gear.0);
            assert!(piece.fits(HeroId(Class::BlackMage as u16)), "{offer:?}");
            let worn = player.company().members[3].clone().unwrap().gear;
            let worn = worn.iter().filter(|number| **number > 0);
            let mut worn = worn.map(|&number| gear(&player, FIRST_GEAR + u16::from(number) - 1));
            let power = worn.find(|it| it.slot == piece.slot).map_or(0, |it| it.power);
            player.open(Hub::Equipment);
            player.point_at(at);
            player.sees(&format!(" up {}", piece.power - power));
            let before = player.company();
            player.press(Pad::A);
            assert!(["Bl.MAGE", "For everyone"].iter().any(|it| player.text().contains(it)));
            player.press(Pad::A);
            player.pick(0);
            assert_eq!(player.company(), before, "No buys nothing");
            player.back();
            player.back();
            shown += 1;
        }
        player.open(Hub::Refresh);
    }
    assert!(0 < shown && 2 * shown < drawn, "{shown} of {drawn}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_defeat_takes_the_fallen_and_returns_to_the_very_same_market() {
    let mut player = Player::start("seed = 3", RICH);
    player.open(Hub::Refresh);
    player.hire(1);
    player.buy(0, None);
    let (before, market) = (player.company(), player.market());
    player.set_out(2);
    assert_eq!(player.fight(|_| WAIT).outcome, Outcome::Wiped);
    player.sees("The enemy struck down the last hero");
    player.sees(&["AAAA is lost for good"; 4].join(" "));
    player.press(Pad::A);

    let after = player.company();
    assert_eq!(
        (after.market, after.refreshes, after.sold, after.coin),
        (0, 1, before.sold, before.coin)
    );
    assert_eq!(after.roll().collect::<Vec<_>>(), before.roll().skip(4).collect::<Vec<_>>());
    assert_eq!(after.gear(), before.gear());
    assert_eq!(
        (after.credit, &after.tallies[..2]),
        (market.credit_cap.min(4 * market.credit), &[1, 4][..])
    );
    player.open(Hub::SetOut);
    player.sees("Nobody is in the first four places");

    // A second loss cannot take the credit past its cap.
    player.swap(4, 0);
    player.set_out(2);
    player.fight(|_| WAIT);
    player.press(Pad::A);
    assert_eq!(player.company().credit, market.credit_cap);
    player.hire(0);
    assert_eq!(
        (player.company().credit, player.company().coin),
        (market.credit_cap - market.recruit_price, before.coin)
    );
    player.play_until(|player| player.company().market == 1);
    assert_eq!((player.company().market, player.company().fighters().count()), (1, 4));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_retreat_loses_only_the_fallen_and_a_victory_nobody_unless_nothing_revives() {
    for (rules, then, left) in
        [("", Order::Run, 3), ("", WAIT, 4), ("modifiers = { no-revive = true }", WAIT, 3)]
    {
        let mut player =
            Player::start(&format!("seed = 3; {rules}"), &format!("first-level = 8; {GENTLE}"));
        player.set_out(0);
        player.fight(|turn| match turn.battle.party.iter().all(|it| it.hero.standing()) {
            true => WAIT,
            false if then == Order::Run => then,
            false => turn.best(),
        });
        let company = player.company();
        assert_eq!(
            (company.roll().count(), company.outcome == 0),
            (left, then == WAIT),
            "{rules} {then:?}"
        );
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn under_ironman_a_fallen_party_ends_the_company() {
    let mut player = Player::start("seed = 3; ironman = true", RICH);
    player.set_out(2);
    player.fight(|_| WAIT);
    player.press(Pad::A);
    assert_eq!(player.company().phase, Phase::Disbanded);
    player.reboot();
    player.sees("The company is no more");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn records_renown_and_unlocks_outlast_a_company_and_are_paid_once() {
    let mut player = Player::start("seed = 1", BRIEF);
    player.play_until(|player| player.company().phase == Phase::Closed);
    let first = player.company();
    assert_eq!((first.cleared, first.renown), (1, 14));

    player.found_another();
    player.sees("a 1 Closed a 2 Open b 1 Locked");
    player.pick(2);
    player.sees("Close the Contract before it first");
    player.pick(0);
    assert_eq!(player.company().coin, player.campaign().contracts[0].purse + 14);
    player.play_until(|player| player.company().phase == Phase::Closed);
    player.sees("pays no Renown");
    let again = player.company();
    assert_eq!((again.cleared, again.renown, &again.records), (1, 14, &first.records));

    player.play_until(|_| false);
    assert_eq!((player.company().phase, player.company().renown), (Phase::Retired, 14 + 18 + 16));
    player.sees("The last Contract is closed");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn heroes_fight_with_their_sheets_numbers_their_spells_and_their_artifacts() {
    let party = [Class::Fighter, Class::BlackBelt, Class::BlackMage, Class::WhiteMage];
    let mut player = Player::start_with("seed = 4", "rounds = 9; first-level = 20; artifact-chance = 1; risks = [
        { danger = '2%', coin = 1, exp = 1 }, { danger = '3%', coin = 1, exp = 1 }, { danger = '4%', coin = 1, exp = 1 }];
        regions = [{ name = 'a', backdrop = 0, clauses = ['unbroken'], bosses = [{ battle = 'lich' }] }]; levels-per-region = 0", party);
    let mut sheets = Vec::new();
    for _ in 0..9 {
        player.open(Hub::Company);
        let sheet = player.text();
        player.back();
        player.set_out(2);
        let [knight, master, black, white] = player.nes.party();
        assert!(
            sheet.contains(&format!(
                "Damage {} Absorb {} Hit {} Evade {}",
                knight.damage, knight.absorb, knight.hit, knight.evade
            )),
            "{sheet}"
        );
        assert_eq!(
            [&knight, &master, &black, &white].map(|hero| (hero.class, hero.level)),
            [(6, 20), (8, 20), (11, 20), (10, 20)]
        );
        for caster in [&black, &white] {
            assert!(
                (0..8)
                    .all(|level| (caster.max_charges[level] > 0) == (caster.spells[4 * level] > 0))
            );
        }
        sheets.push([knight.damage, knight.hit, knight.absorb, knight.evade, knight.magic_defence]);
        player.fight(Turn::best);
        player.press(Pad::A);
    }
    assert_eq!(player.company().artifacts.iter().filter(|count| **count > 0).count(), 8);
    assert_eq!(std::array::from_fn(|stat| sheets[8][stat] - sheets[0][stat]), [3, 6, 3, 8, 12]);
}

/// A round is saved before it is played, so a freeze in one would come back after every reset.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_battle_ends_when_its_last_enemy_kills_itself_in_confusion() {
    const CONFUSED: u8 = 0x80;
    const AILMENTS: u16 = 6;
    let start = Player::start("seed = 1", "");
    for (risk, order) in
        (0..3).flat_map(|risk| [WAIT, Order::Fight { target: 0 }].map(|order| (risk, order)))
    {
        let mut player = start.clone();
        player.set_out(risk);
        for enemy in player.nes.enemies() {
            player.nes.set_enemy_hp(enemy.slot, 1);
        }
        let mut bot = Bot::default();
        while bot.report().is_none() {
            assert!(player.nes.frames() < 100_000, "risk {risk}, {order:?}");
            for enemy in player.nes.enemies() {
                let at = ram::enemy(enemy.slot) + AILMENTS;
                player.nes.poke(at, player.nes.peek(at) | CONFUSED);
            }
            let pad = bot.pad(&player.nes, &mut |_| order);
            player.nes.frame(pad).unwrap();
        }
        assert_eq!(bot.outcome(), Some(Outcome::Won));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn random_buttons_never_freeze_a_screen_or_make_coin_or_gear() {
    const BUTTONS: [Pad; 8] =
        [Pad::A, Pad::A, Pad::B, Pad::UP, Pad::DOWN, Pad::DOWN, Pad::START, Pad(0xFF)];
    let start = Player::start("seed = 9", &format!("{RICH}; first-level = 14"));
    let (mut player, mut stream) = (start.clone(), rgpatch::random::Key::new(1, 0).stream());
    let mut steps = 0;
    for _ in 0..15_000 {
        let before = player.company();
        player.nes.hold(*stream.pick(&BUTTONS).unwrap(), stream.between(1, 4)).unwrap();
        player.nes.wait(stream.below(3)).unwrap();
        let is_settled =
            |nes: &Fast| nes.peek(LISTENING) == 1 || Company::read(nes).phase == Phase::Battle;
        player.nes.wait_until("a screen", 600, is_settled).unwrap();
        let after = player.company();
        match after.phase {
            Phase::Market => {}
            Phase::Battle if before.market < 10 => {
                player.nes.wait(60).unwrap();
                player.fight(Turn::best);
                player.press(Pad::A);
                continue;
            }
            _ => {
                player = start.clone();
                continue;
            }
        }
        steps += after.revision - before.revision;
        let pieces = |gear: Vec<u8>| gear.into_iter().map(u32::from).sum::<u32>();
        let gained = pieces(after.gear()).cmp(&pieces(before.gear()));
        assert!(after.roll().count() > 0 || before.roll().count() == 0);
        let has_paid = after.coin + after.credit < before.coin + before.credit;
        assert!(gained.is_le() || has_paid, "gear came from nowhere");
        assert_eq!(gained.is_lt(), after.coin > before.coin, "only a sale pays");
    }
    assert!(steps > 200, "only {steps} steps were made");
}
