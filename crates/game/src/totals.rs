//! The sums that a closed system keeps.

use glam::DVec2;
use periapse_physics::World;
use serde::{Deserialize, Serialize};

/// Sums over every body but the celestials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// kg.
    pub mass: f64,
    /// kg m/s.
    pub momentum: DVec2,
    /// About the origin, kg m²/s.
    pub angular_momentum: f64,
    /// Of motion and of spin, J.
    pub kinetic_energy: f64,
}

impl Totals {
    pub(crate) fn of(world: &World) -> Self {
        world.bodies().fold(Self::default(), |sum, body| {
            let (motion, mass) = (world.motion(body), world.mass(body));
            let (momentum, spin) = (motion.velocity * mass, motion.spin * world.inertia(body));
            Self {
                mass: sum.mass + mass,
                momentum: sum.momentum + momentum,
                angular_momentum: sum.angular_momentum + spin + motion.position.perp_dot(momentum),
                kinetic_energy: sum.kinetic_energy
                    + (momentum.dot(motion.velocity) + spin * motion.spin) / 2.0,
            }
        })
    }
}
