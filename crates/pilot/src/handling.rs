//! What a guidance law needs to know of a layout. Measuring it takes some thirty allocations, so keep it.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;
use serde::{Deserialize, Serialize};

use crate::{Allocator, Authority, Axis, Wrench};

/// Directions in which sliding is tried, to find the weakest.
const SLIDE_DIRECTIONS: u32 = 16;
/// The share of its greatest force that a craft cruises on if that force leaves nothing over for steering.
const CRUISE_SHARE: f64 = 0.85;

/// How a layout of thrusters pushes, slides and turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Handling {
    /// What it can do with no side effect.
    pub authority: Authority,
    /// The largest torque to the left and to the right, if need be with a push, N·m.
    pub torque: [f64; 2],
    /// The force that it has in its weakest direction, N; 0 unless it can slide every way.
    pub slide: f64,
    /// The unit direction in the craft's frame along which long burns push.
    pub axis: DVec2,
    /// Their force, N.
    pub thrust: f64,
    /// Their force for each kg/s of propellant, steering included, m/s.
    pub exhaust_speed: f64,
}

impl Handling {
    /// Measures a layout. `is_main` says, by index, which thrusters are meant for long burns; with none, all are.
    pub fn of(allocator: &Allocator, is_main: impl Fn(usize) -> bool) -> Self {
        let thrusters = allocator.thrusters().iter().enumerate();
        let mains: Vec<DVec2> = thrusters
            .filter(|&(index, each)| is_main(index) && each.thrust > 0.0)
            .map(|(_, each)| each.direction * each.thrust)
            .collect();
        let together: DVec2 = mains.iter().sum();
        let trimmed = allocator.trimmed_thrust(&is_main);
        let candidates = trimmed.into_iter().chain([together]).chain(mains.iter().copied().take(8));
        let candidates = candidates.filter_map(DVec2::try_normalize);
        let candidates = candidates.chain(Axis::ALL.into_iter().filter_map(Axis::direction));
        // A later candidate must be clearly stronger, so that thrusters do not pull the axis off the engines'.
        let stronger =
            |best: (DVec2, f64), next: (DVec2, f64)| if next.1 > 1.2 * best.1 { next } else { best };
        let (axis, greatest) =
            candidates.map(|axis| (axis, allocator.max_force(axis))).fold((DVec2::X, 0.0), stronger);
        let of_mains = match trimmed {
            Some(force) if force.normalize() == axis => force.length().min(greatest),
            _ => mains.iter().fold(0.0, |sum, force| sum + force.dot(axis).max(0.0)),
        };
        let mains_suffice = (0.2 * greatest..=greatest * (1.0 + 1e-9)).contains(&of_mains);
        let thrust = if mains_suffice { of_mains } else { CRUISE_SHARE * greatest };
        let flow = allocator.allocate_pure(Wrench::new(axis * thrust, 0.0)).mass_flow;

        let slides = (0..SLIDE_DIRECTIONS)
            .map(|step| allocator.max_force(direction(TAU * f64::from(step) / f64::from(SLIDE_DIRECTIONS))));
        Self {
            authority: Authority::of(allocator),
            torque: [f64::MAX, f64::MIN]
                .map(|torque| allocator.allocate(Wrench::new(DVec2::ZERO, torque)).wrench.torque.abs()),
            slide: slides.fold(f64::INFINITY, f64::min),
            axis,
            thrust,
            exhaust_speed: if flow > 0.0 { thrust / flow } else { 0.0 },
        }
    }

    /// A way that the craft cannot turn at all.
    pub fn cannot_turn(&self) -> Option<Axis> {
        [Axis::TurnLeft, Axis::TurnRight]
            .into_iter()
            .zip(self.torque)
            .find(|&(_, torque)| torque <= 0.0)
            .map(|(axis, _)| axis)
    }
}
