use glam::DVec2;
use periapse_geometry::{Pose, Shape, Sweep};

use super::State;
use crate::handle::Index;
use crate::motion::Sample;
use crate::{CelestialId, Collider};

/// A body or a celestial, in four bytes. Celestials sort last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Solid(u32);

impl Solid {
    const CELESTIAL: u32 = 1 << 31;

    #[inline]
    pub(crate) fn body(index: Index) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn celestial(id: CelestialId) -> Self {
        Self(id.0 | Self::CELESTIAL)
    }

    /// The body's index, or else the celestial.
    #[inline]
    pub(crate) fn as_body(self) -> Result<Index, CelestialId> {
        if self.0 < Self::CELESTIAL { Ok(self.0) } else { Err(CelestialId(self.0 - Self::CELESTIAL)) }
    }
}

/// A body and a later solid. There is one way to write each pair, so it does not matter which found the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair {
    pub(crate) a: Index,
    pub(crate) b: Solid,
}

impl Pair {
    #[inline]
    pub(crate) fn new(body: Index, other: Solid) -> Self {
        Self { a: body.min(other.0), b: Solid(body.max(other.0)) }
    }
}

impl State {
    /// Within a tick: a solid's outline, and its motion `seconds` into it.
    #[inline]
    pub(crate) fn solid_in_tick(&self, solid: Solid, seconds: f64) -> (&Shape, Sample) {
        match solid.as_body() {
            Ok(index) => (self.shape(index), self.sample_in_tick(index, seconds)),
            Err(id) => (&self.surfaces[id.index()], self.celestial_in_tick(id, seconds)),
        }
    }

    pub(crate) fn collider(&self, solid: Solid) -> Collider {
        solid.as_body().map_or_else(Collider::Celestial, |index| Collider::Body(self.id(index)))
    }

    /// Whether the pair's outlines can strike each other.
    #[inline]
    pub(crate) fn collide(&self, Pair { a, b }: Pair) -> bool {
        let ground = self.body(self.root(a)).resting_on();
        match b.as_body() {
            Err(celestial) => ground != Some(celestial),
            Ok(b) => {
                self.are_solid_to_each_other(a, b)
                    && (ground.is_none() || ground != self.body(self.root(b)).resting_on())
            }
        }
    }

    /// For `a` before `b`.
    #[inline]
    pub(crate) fn are_solid_to_each_other(&self, a: Index, b: Index) -> bool {
        self.body(a).filter.meets(self.body(b).filter)
            && self.root(a) != self.root(b)
            && !self.ignoring.contains(&(a, b))
    }

    /// The pair's second body, if sensors on either might notice the other.
    #[inline]
    pub(crate) fn sensed(&self, Pair { a, b }: Pair) -> Option<Index> {
        let has_sensors = |&b: &Index| self.body(a).has_sensors || self.body(b).has_sensors;
        b.as_body().ok().filter(has_sensors).filter(|&b| self.root(a) != self.root(b))
    }
}

impl Sample {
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
