//! The kinds of value that many keys share.
//!
//! The bounds lie far beyond real use. They keep every product and square in the simulation finite, and stop
//! a slip of the finger before it costs minutes or gigabytes. The manual prints them, so none may be wider than
//! the game's own check of scenarios that are built in code.

use crate::quantity::Dimension::{self, *};
use crate::toml_file::{Kind, Measure};

pub(super) const fn number(dimension: Dimension, min: f64, max: f64) -> Kind {
    Kind::Number(Measure::new(dimension, min, max))
}

/// About a light year, where an `f64` resolves two metres.
pub(super) const FARTHEST_M: f64 = 1e16;
/// Larger than the Earth's radius: anything bigger is a celestial.
const LARGEST_HULL_M: f64 = 1e7;
pub(super) const LIGHT_SPEED_M_S: f64 = 299_792_458.0;
/// The longest time that a file or a command may name, s: about 3,000 years.
pub const LONGEST_TIME_S: f64 = 1e11;
/// As many as the geometry takes in one polygon.
pub(super) const MAX_POINTS: usize = 4096;

pub(super) const POSITION: Kind = Kind::Vector(Measure::new(Length, -FARTHEST_M, FARTHEST_M));
pub(super) const VELOCITY: Kind = Kind::Vector(Measure::new(Speed, -LIGHT_SPEED_M_S, LIGHT_SPEED_M_S));
pub(super) const EXTENT: Kind = Kind::Vector(Measure::new(Length, 1e-3, FARTHEST_M));
pub(super) const DISTANCE: Kind = number(Length, 1e-3, FARTHEST_M);
pub(super) const GAP: Kind = number(Length, 0.0, FARTHEST_M);

/// A point in a hull's coordinates.
pub(super) const POINT: Kind = Kind::Vector(Measure::new(Length, -LARGEST_HULL_M, LARGEST_HULL_M));
pub(super) const POINTS: Kind = Kind::List(&POINT, MAX_POINTS);
pub(super) const SIZES: Measure = Measure::new(Length, 1e-3, LARGEST_HULL_M);
pub(super) const SIZE: Kind = Kind::Number(SIZES);

pub(super) const MASS: Kind = number(Mass, 1e-6, 1e25);
/// A mass that may be nothing.
pub(super) const LOAD: Kind = number(Mass, 0.0, 1e25);
pub(super) const DENSITIES: Measure = Measure::new(Density, 1e-3, 1e9);
pub(super) const SPEED: Kind = number(Speed, 0.0, LIGHT_SPEED_M_S);
pub(super) const SIGNED_SPEED: Kind = number(Speed, -LIGHT_SPEED_M_S, LIGHT_SPEED_M_S);
pub(super) const ACCELERATION: Kind = number(Acceleration, 0.0, 1e6);
pub(super) const THRUST: Kind = number(Force, 1e-9, 1e20);
pub(super) const ISP: Kind = number(Time, 1e-3, 1e12);
pub(super) const ENERGY: Kind = number(Energy, 0.0, 1e40);
pub(super) const CAPACITY: Kind = number(Energy, 1e-9, 1e40);
pub(super) const HIT_POINTS: Kind = number(Ratio, 1e-6, 1e15);
pub(super) const DAMAGE: Kind = number(Ratio, 0.0, 1e15);
pub(super) const FRACTION: Kind = number(Ratio, 0.0, 1.0);
pub(super) const TIME: Kind = number(Time, 0.0, LONGEST_TIME_S);
pub(super) const DELAY: Kind = number(Time, 0.01, LONGEST_TIME_S);
pub(super) const ANGLE: Kind = number(Angle, -1e6, 1e6);
pub(super) const SPIN: Kind = number(Spin, -1e5, 1e5);
pub(super) const SPIN_LIMIT: Kind = number(Spin, 0.0, 1e5);
pub(super) const SPIN_CHANGE: Kind = number(AngularAcceleration, 1e-3, 1e6);
