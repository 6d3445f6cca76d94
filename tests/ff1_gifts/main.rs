//! Final Fantasy with a changed route, patched through the real pipeline and then played.

mod caravan;
mod doors;
mod givers;
mod hints;
mod home_cure;
mod images;
mod party;
#[path = "../ff1/play.rs"]
mod play;
mod rules;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
