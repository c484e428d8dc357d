//! How a mission ended, and what that is worth.

/// How a mission ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it failed, if it did.
    pub failure: Option<String>,
    /// The time that it took, s.
    pub seconds: f64,
    /// The propellant burnt, kg.
    pub propellant: f64,
    /// What the mission's own solution takes, if the mission was completed and has one that works.
    pub par: Option<Par>,
    /// Whether an autopilot flew any of it. Holds and stopping a spin do not count.
    pub assisted: bool,
}

/// What the autopilot needs for a mission.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Par {
    /// s.
    pub seconds: f64,
    /// kg.
    pub propellant: f64,
}

impl Outcome {
    /// Out of 100: half for time and half for propellant, each in full at par and halved at twice par.
    /// A par of nothing is not held against the player.
    pub fn score(&self) -> u32 {
        let half = |par: f64, used: f64| if used > par && par > 0.0 { 50.0 * par / used } else { 50.0 };
        match (&self.failure, self.par) {
            (Some(_), _) => 0,
            (None, None) => 100,
            (None, Some(par)) => {
                (half(par.seconds, self.seconds) + half(par.propellant, self.propellant)).round() as u32
            }
        }
    }
}
