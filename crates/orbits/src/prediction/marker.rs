//! The moments of a path that are worth a label.

use periapse_physics::{CelestialId, Tick};

use crate::State;

/// A moment on a path. [`Path::state_at`](crate::Path::state_at) gives its place in any frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// What happens.
    pub kind: MarkerKind,
    /// When.
    pub tick: Tick,
    /// How many burns have begun by then.
    pub leg: usize,
    /// The craft's state relative to the celestial that `kind` names, or to the target.
    pub relative: State,
}

impl Marker {
    /// Metres from the centre of that celestial or target.
    pub fn distance(&self) -> f64 {
        self.relative.position.length()
    }
}

/// What can happen on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkerKind {
    /// The distance from the primary is least.
    Periapsis(CelestialId),
    /// The distance from the primary is greatest.
    Apoapsis(CelestialId),
    /// The craft meets a surface, and the path ends. In a world with air or terrain its outline does, and otherwise its
    /// centre.
    Impact(CelestialId),
    /// This celestial becomes the primary.
    NewPrimary(CelestialId),
    /// The distance from the target is least.
    Approach,
}
