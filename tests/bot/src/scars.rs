//! What battles have really cost, for when the reckoning was too hopeful.

/// How much of a lesson still holds a level later.
const FADING: f32 = 0.7;
/// A fallen hero, as a share of a wipe.
const FALL: f32 = 0.12;

#[derive(Clone, Copy, Default)]
struct Scar {
    level: u8,
    battles: f32,
    harm: f32,
}

impl Scar {
    fn at(self, level: u8) -> Self {
        let kept = FADING.powi(level.saturating_sub(self.level).into());
        Self { level: level.max(self.level), battles: self.battles * kept, harm: self.harm * kept }
    }
}

/// By formation. They outlast a reload.
pub struct Scars([Scar; 256]);

impl Scars {
    pub fn none() -> Self {
        Self([Scar::default(); _])
    }

    pub fn add(&mut self, formation: u8, level: u8, fallen: usize, wiped: bool) {
        let scar = &mut self.0[usize::from(formation)];
        *scar = scar.at(level);
        scar.battles += 1.0;
        scar.harm += if wiped { 1.0 } else { FALL * fallen as f32 };
    }

    /// The peril that a formation has shown, with the benefit of some doubt.
    pub fn peril(&self, formation: u8, level: u8) -> f32 {
        let scar = self.0[usize::from(formation)].at(level);
        scar.harm / (scar.battles + 2.0)
    }
}
