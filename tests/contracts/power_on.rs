//! Nothing depends on what RAM holds at power-on.

use machines::ff1::Turn;
use machines::nes::{Fast, Nes, Pad};

use crate::player::{Hub, PARTY, Player};
use crate::support::power_on::under_each_fill;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_company_fares_the_same_whatever_ram_holds() {
    let first = Player::power_on(
        "seed = 1; ironman = true; pace = 'fast'; fixes = true",
        "economy.purse = [3000, 0]",
        Fast::new,
    );
    under_each_fill(first.nes.prg(), |nes| {
        let mut player = Player::new(nes.clone(), first.run.clone());
        player.reach_board(PARTY);
        let mut screens = vec![player.text()];
        player.pick(0);
        player.hire(0);
        player.buy(0, None);
        player.best_gear(0);
        player.reboot();
        screens.push(player.text());
        player.set_out(0);
        player.reboot();
        player.fight(Turn::best);
        screens.push(player.text());
        player.reboot();
        player.press(Pad::A);
        for entry in [Hub::Artifacts, Hub::Records] {
            player.open(entry);
            screens.push(player.text());
            player.back();
            player.back();
        }
        player.found_another();
        screens.push(player.text());
        *nes = player.nes;
        screens
    });
}
