//! Runs on a disc with the game's real values, which the invented sample cannot stand in for.
//! `RGPATCH_LEGAIA_GAMEDATA` names the folder `data/gamedata` of legend-of-legaia-re.

mod battles;
mod disc;
mod economy;
mod gamedata;
