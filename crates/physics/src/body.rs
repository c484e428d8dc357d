use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::handle::Index;
use crate::long_stride::LongStride;
use crate::motion::{Mount, Turn};
use crate::powered::PoweredStride;
use crate::ride::{Ground, Ride, RideKind};
use crate::stride::Stride;
use crate::{Motion, ShapeId, Tick};

/// Which bodies collide. A pair does when each one's `hits` shares a bit with the other's `is`.
/// Celestials are solid to everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// The kinds that this body is.
    pub is: u16,
    /// The kinds that it collides with.
    pub hits: u16,
}

/// Of the first kind, and hits every kind.
impl Default for Filter {
    fn default() -> Self {
        Self { is: 1, hits: u16::MAX }
    }
}

impl Filter {
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.hits & other.is != 0 && other.hits & self.is != 0
    }
}

/// What is needed to [add a body](crate::World::add_body).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BodyDef {
    pub(crate) shape: ShapeId,
    pub(crate) mass: f64,
    pub(crate) motion: Motion,
    pub(crate) filter: Filter,
    pub(crate) is_precise: bool,
    pub(crate) is_reported: bool,
    pub(crate) is_fixed: bool,
}

impl BodyDef {
    /// A body of `mass` kilograms, spread evenly over `shape`, whose origin is taken for the centre of mass.
    pub fn new(shape: ShapeId, mass: f64, motion: Motion) -> Self {
        Self {
            shape,
            mass,
            motion,
            filter: Filter::default(),
            is_precise: false,
            is_reported: false,
            is_fixed: false,
        }
    }

    /// With strides on, coasts by a longer series, which is more exact and quicker over many orbits, but takes more
    /// memory. With strides off, carries the position's rounding error from tick to tick, at a small cost in speed.
    pub fn precise(self) -> Self {
        Self { is_precise: true, ..self }
    }

    /// Gives [events](crate::Event) for this body. Other bodies' impacts are only counted.
    pub fn reported(self) -> Self {
        Self { is_reported: true, ..self }
    }

    /// Keeps its velocity and spin whatever pulls or strikes it: a floor, a wall, a turning drum. Only
    /// [`set_motion`](crate::World::set_motion) changes them. It passes through celestials and other fixed bodies.
    pub fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// Limits what it collides with.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) mass: f64,
    /// Unused while joined, since the root turns for all its parts, and in a powered stride, which has its own.
    pub(crate) turn: Turn,
    pub(crate) shape: ShapeId,
    pub(crate) generation: u32,
    pub(crate) filter: Filter,
    pub(crate) is_precise: bool,
    pub(crate) is_reported: bool,
    pub(crate) has_sensors: bool,
    /// It has no outline, and is the root of an assembly of several parts.
    #[serde(rename = "is_carrier")]
    pub(crate) is_hidden_root: bool,
    pub(crate) regime: Regime,
}

/// How a body's position is found. It depends only on the body's own history, never on how time is chunked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Regime {
    Vacant,
    Striding(Stride),
    Ticking(Ticking),
    Riding(Ride),
    Joined {
        #[serde(rename = "carrier")]
        root: Index,
        mount: Mount,
    },
    /// The masses of its parts, and their mounts, are those of the stride's start.
    Powered(Box<PoweredStride>),
    LongStriding(Box<LongStride>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ticking {
    pub(crate) slot: u32,
    pub(crate) has_carry: bool,
    /// When its motion was last disturbed, or its thrust changed.
    pub(crate) last_push: Tick,
    #[serde(rename = "footing")]
    pub(crate) rest_timer: RestTimer,
    #[serde(default)]
    pub(crate) support: Support,
}

/// The velocity that the ground gave a body in one tick, to hold it up.
///
/// A chord is half a tick behind, and is brought up to date by half a tick of gravity. Half of this goes with that, or
/// a body that rolls along the ground would seem to sink.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Support {
    pub(crate) velocity: DVec2,
    /// The end of that tick.
    pub(crate) until: Tick,
}

impl Support {
    #[inline]
    pub(crate) fn at(self, tick: Tick) -> DVec2 {
        if self.until == tick { self.velocity } else { DVec2::ZERO }
    }
}

/// A ticking body's progress towards rest on a surface.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Footing")]
pub(crate) struct RestTimer {
    pub(crate) last_supported: Tick,
    /// Ticks in a row in which the ground took all of the body's weight and left it still.
    pub(crate) still_ticks: u32,
    /// It was at rest and has not left the ground since, so settling again is no new landing.
    pub(crate) has_landed: bool,
}

impl Body {
    /// Whether it has an outline in the world.
    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        !self.is_hidden_root && !matches!(self.regime, Regime::Vacant)
    }

    /// A bound on the drag in its present stride, m/s².
    #[inline]
    pub(crate) fn drag_bound(&self) -> f32 {
        if let Regime::Striding(stride) = &self.regime { stride.drag_bound } else { 0.0 }
    }

    #[inline]
    pub(crate) fn is_resting(&self) -> bool {
        matches!(self.regime, Regime::Riding(Ride { kind: RideKind::Resting, .. }))
    }

    /// Whether nothing can move it.
    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self.regime, Regime::Riding(Ride { celestial: None, kind: RideKind::Anchored, .. }))
    }

    /// The ground that it rests on, or is a part of.
    #[inline]
    pub(crate) fn ground(&self) -> Option<Ground> {
        let Regime::Riding(ride) = &self.regime else { return None };
        match ride.celestial {
            Some(id) => (ride.kind == RideKind::Resting).then_some(Ground::Celestial(id)),
            None => (ride.velocity == DVec2::ZERO && self.turn.spin == 0.0).then_some(Ground::Fixed),
        }
    }
}
