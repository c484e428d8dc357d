use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::handle::Index;
use crate::motion::MotionDelta;

/// What a body's engines do, summed. It turns with the body, and lasts until it is changed or burns out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thrust {
    /// In the body's own frame, N.
    pub force: DVec2,
    /// About the body's own centre of mass, N m.
    pub torque: f64,
    /// Taken from the body's mass, kg/s. Inertia falls in proportion.
    pub mass_flow: f64,
    /// The thrust ends, even in mid-tick, when the mass has fallen to this, kg.
    pub dry_mass: f64,
}

impl Thrust {
    /// Engines off.
    pub const NONE: Self = Self { force: DVec2::ZERO, torque: 0.0, mass_flow: 0.0, dry_mass: 0.0 };

    pub(crate) fn is_valid(&self) -> bool {
        self.force.is_finite()
            && (self.torque + self.mass_flow + self.dry_mass).is_finite()
            && (self.mass_flow == 0.0 || self.mass_flow > 0.0 && self.dry_mass > 0.0)
    }

    /// For how much of `dt` a body of `mass` can keep this up.
    pub(crate) fn duration(&self, mass: f64, dt: f64) -> f64 {
        if self.mass_flow > 0.0 { dt.min((mass - self.dry_mass) / self.mass_flow).max(0.0) } else { dt }
    }
}

/// A push from outside, which keeps its direction in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Force {
    /// At the body's own centre of mass, N.
    pub(crate) linear: DVec2,
    pub(crate) torque: f64,
}

impl Force {
    pub(crate) fn is_finite(&self) -> bool {
        self.linear.is_finite() && self.torque.is_finite()
    }
}

/// What thrust and air do to one root in the present tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burn {
    pub(crate) root: Index,
    /// The total change of velocity and spin.
    pub(crate) total: MotionDelta,
    /// The part that waits for the end of the tick.
    pub(crate) deferred: MotionDelta,
    /// If not, it is the air's alone.
    pub(crate) has_thrust: bool,
}

impl Burn {
    pub(crate) fn add(&mut self, total: MotionDelta, deferred: MotionDelta) {
        for (sum, more) in [(&mut self.total, total), (&mut self.deferred, deferred)] {
            sum.velocity += more.velocity;
            sum.spin += more.spin;
        }
    }
}
