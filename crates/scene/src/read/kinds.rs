//! The kinds of value that many keys share.
//!
//! Every bound is the game's own, from [`periapse_game::limits`], so the manual cannot promise what the game refuses.
//! The few constants here narrow one for files alone, to stop a slip of the finger before it costs minutes.

use periapse_game::limits::{MAX_VERTICES, Range};
use periapse_game::{Attitude, PortSize, WeaponKind};

use crate::quantity::Dimension::{self, *};
use crate::toml_file::{Kind, Measure, Worded};

pub(super) const fn number(dimension: Dimension, range: Range) -> Kind {
    Kind::Number(Measure::new(dimension, range))
}

pub(super) const LIGHT_SPEED_M_S: f64 = 299_792_458.0;
/// The longest time that a file or a command may name, s: about 3,000 years.
pub const LONGEST_TIME_S: f64 = 1e11;
pub(super) const FASTEST_SPIN_DEG_S: f64 = 1e5;

pub(super) const SPEEDS: Range = Range::SPEED.at_most(LIGHT_SPEED_M_S);
pub(super) const TIMES: Range = Range::TIME.at_most(LONGEST_TIME_S);
pub(super) const SPINS: Range = Range::SPIN.at_most(FASTEST_SPIN_DEG_S);

pub(super) const POSITION: Kind = Kind::Vector(Measure::new(Length, Range::COORDINATE));
pub(super) const VELOCITY: Kind = Kind::Vector(Measure::new(Speed, SPEEDS.either_sign()));
pub(super) const EXTENT: Kind = Kind::Vector(Measure::new(Length, Range::DISTANCE));
pub(super) const DISTANCE: Kind = number(Length, Range::DISTANCE);
pub(super) const GAP: Kind = number(Length, Range::DISTANCE.or_zero());

pub(super) const HEIGHT: Kind = number(Length, Range::HEIGHT.or_zero());

/// A point in a hull's coordinates.
pub(super) const POINT: Kind = Kind::Vector(Measure::new(Length, Range::OFFSET));
pub(super) const POINTS: Kind = Kind::List(&POINT, MAX_VERTICES);
pub(super) const SIZES: Measure = Measure::new(Length, Range::SIZE);
pub(super) const SIZE: Kind = Kind::Number(SIZES);

pub(super) const MASS: Kind = number(Mass, Range::MASS);
/// A mass that may be nothing.
pub(super) const LOAD: Kind = number(Mass, Range::MASS.or_zero());
pub(super) const DENSITIES: Measure = Measure::new(Density, Range::DENSITY);
pub(super) const SPEED: Kind = number(Speed, SPEEDS);
pub(super) const SIGNED_SPEED: Kind = number(Speed, SPEEDS.either_sign());
pub(super) const ACCELERATION: Kind = number(Acceleration, Range::ACCELERATION);
pub(super) const THRUST: Kind = number(Force, Range::FORCE);
pub(super) const ISP: Kind = number(Time, Range::ISP);
pub(super) const ENERGY: Kind = number(Energy, Range::ENERGY.or_zero());
pub(super) const CAPACITY: Kind = number(Energy, Range::ENERGY);
pub(super) const HIT_POINTS: Kind = number(Ratio, Range::HIT_POINTS);
pub(super) const DAMAGE: Kind = number(Ratio, Range::HIT_POINTS.or_zero());
pub(super) const FRACTION: Kind = number(Ratio, Range::FRACTION);
pub(super) const TIME: Kind = number(Time, TIMES);
pub(super) const DELAY: Kind = number(Time, Range::DELAY.at_most(LONGEST_TIME_S));
pub(super) const ANGLE: Kind = number(Angle, Range::ANGLE);
pub(super) const SPIN: Kind = number(Spin, SPINS.either_sign());
pub(super) const SPIN_LIMIT: Kind = number(Spin, SPINS);
pub(super) const SPIN_CHANGE: Kind = number(AngularAcceleration, Range::ANGULAR_ACCELERATION);

pub(super) const ATTITUDE: Kind = Kind::Choice(&Attitude::ALL);
pub(super) const PORT_SIZE: Kind = Kind::Choice(&PortSize::ALL);
pub(super) const WEAPON_KIND: Kind = Kind::Choice(&WeaponKind::ALL);

impl Worded for Attitude {
    fn word(&self) -> &'static str {
        self.name()
    }
}

impl Worded for PortSize {
    fn word(&self) -> &'static str {
        self.name()
    }
}

impl Worded for WeaponKind {
    fn word(&self) -> &'static str {
        self.name()
    }
}
