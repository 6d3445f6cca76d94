//! Legend of Legaia (USA), on a PlayStation disc.
//!
//! The public modules are the disc's formats. The rest turn them into the model and back.

pub mod archive;
pub mod carrier;
mod checks;
mod code;
mod code_layout;
mod descriptions;
pub mod encounters;
pub mod exe;
mod features;
mod game;
mod generators;
mod items;
pub mod layout;
pub mod lzs;
pub mod man;
mod monsters;
pub mod packed;
mod places;
mod recognise;
mod safety;
mod sample;
pub mod saves;
mod scene;
pub mod script;
mod shuffles;
mod survey;
mod world;

use super::BackEnd;

pub(super) const BACK_END: BackEnd = BackEnd {
    features: features::FEATURES,
    likeness: recognise::likeness,
    open: |image| Ok(Box::new(game::Legaia::open(recognise::disc(image)?)?)),
    run_block: recognise::run_block,
    saves: saves::list,
    write_sample: sample::write,
};
