use glam::DVec2;
use periapse_geometry::{Pose, Shape, Sweep, direction, wrap_angle};
use serde::{Deserialize, Serialize};

use crate::compensated::Compensated;
use crate::settings::{Instant, Tick};

/// Where a body is and how it moves, in the world's inertial frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Of the centre of mass, m.
    pub position: DVec2,
    /// Of the centre of mass, m/s.
    pub velocity: DVec2,
    /// Radians counter-clockwise from +x. The world gives it in (−π, π].
    pub heading: f64,
    /// Radians a second, counter-clockwise.
    pub spin: f64,
}

impl Motion {
    /// The position and heading.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.heading)
    }

    /// The velocity of the body's material at `point` of the world.
    #[inline]
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.position).perp() * self.spin
    }
}

/// A [`Motion`] with its position unrounded and its heading unwrapped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) position: Compensated,
    pub(crate) velocity: DVec2,
    pub(crate) heading: f64,
    pub(crate) spin: f64,
}

impl Sample {
    #[inline]
    pub(crate) fn new((position, velocity): (Compensated, DVec2), turn: Turn, at: Instant) -> Self {
        Self { position, velocity, heading: turn.heading_at(at), spin: turn.spin }
    }

    /// The motion of a part that is fixed to this body.
    #[inline]
    pub(crate) fn at_mount(self, mount: Mount) -> Self {
        let arm = direction(self.heading).rotate(mount.offset);
        Self {
            position: self.position.plus(arm),
            velocity: self.velocity + arm.perp() * self.spin,
            heading: self.heading + mount.angle,
            spin: self.spin,
        }
    }

    /// The pose of `shape`, measured from `origin` so that distance from the world's origin costs no digits.
    #[inline]
    pub(crate) fn pose_from(&self, origin: &Self, shape: &Shape) -> Pose {
        let position = self.position.minus(origin.position);
        if shape.as_polygon().is_some() {
            Pose::new(position, self.heading)
        } else {
            Pose { position, rotation: DVec2::X }
        }
    }

    /// The motion of `shape` as seen from `origin`.
    #[inline]
    pub(crate) fn sweep_from<'a>(&self, origin: &Self, shape: &'a Shape) -> Sweep<'a> {
        Sweep::new(shape, self.pose_from(origin, shape), self.velocity - origin.velocity, self.spin)
    }
}

impl From<Motion> for Sample {
    fn from(Motion { position, velocity, heading, spin }: Motion) -> Self {
        Self { position: position.into(), velocity, heading, spin }
    }
}

impl From<Sample> for Motion {
    #[inline]
    fn from(Sample { position, velocity, heading, spin }: Sample) -> Self {
        Self { position: position.rounded(), velocity, heading: wrap_angle(heading), spin }
    }
}

/// Where a part sits in its root's frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mount {
    pub(crate) offset: DVec2,
    pub(crate) angle: f64,
}

impl Mount {
    /// A point of the root's frame, in the part's.
    pub(crate) fn to_local(self, point: DVec2) -> DVec2 {
        direction(-self.angle).rotate(point - self.offset)
    }

    /// Where the root sits in the part's frame.
    pub(crate) fn inverse(self) -> Self {
        Self { offset: -direction(-self.angle).rotate(self.offset), angle: -self.angle }
    }
}

/// A heading that is linear in time, so that a steady spin costs nothing per tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub(crate) heading: f64,
    pub(crate) spin: f64,
    pub(crate) since: Tick,
}

impl Turn {
    /// Passes through `heading` at `at`.
    #[inline]
    pub(crate) fn new(heading: f64, spin: f64, at: Instant) -> Self {
        Self { heading: wrap_angle(heading - spin * at.offset), spin, since: at.tick }
    }

    #[inline]
    pub(crate) fn heading_at(self, at: Instant) -> f64 {
        self.heading + self.spin * at.seconds_since(self.since)
    }

    pub(crate) fn is_finite(self) -> bool {
        (self.heading + self.spin).is_finite()
    }
}

/// A sudden change to a body's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MotionDelta {
    pub(crate) velocity: DVec2,
    pub(crate) spin: f64,
    pub(crate) position: DVec2,
    pub(crate) heading: f64,
}
