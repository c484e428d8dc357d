//! Which pairs can collide or sense each other.

use periapse_geometry::Shape;

use super::State;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::Sample;
use crate::pair::{Pair, Solid, SolidKind};
use crate::ride::{Ground, RideKind};
use crate::{Collider, Material};

impl State {
    /// Within a tick: a solid's outline, and its motion `seconds` into it.
    #[inline]
    pub(crate) fn solid_in_tick(&self, solid: Solid, seconds: f64) -> (&Shape, Sample) {
        match solid.kind() {
            SolidKind::Body(index) => (self.shape(index), self.sample_in_tick(index, seconds)),
            SolidKind::Celestial(id) => (&self.surfaces[id.index()], self.celestial_in_tick(id, seconds)),
        }
    }

    pub(crate) fn collider(&self, solid: Solid) -> Collider {
        match solid.kind() {
            SolidKind::Body(index) => Collider::Body(self.id(index)),
            SolidKind::Celestial(id) => Collider::Celestial(id),
        }
    }

    /// Whether the pair's outlines can strike each other.
    #[inline]
    pub(crate) fn can_collide(&self, Pair { a, b }: Pair) -> bool {
        let first = self.body(self.root(a));
        match b.kind() {
            SolidKind::Celestial(id) => {
                first.ground() != Some(Ground::Celestial(id))
                    && !first.is_fixed()
                    && !self.follows_arc_at(self.root(a), id)
            }
            SolidKind::Body(b) => {
                let second = self.body(self.root(b));
                self.are_solid_to_each_other(a, b)
                    && (first.ground().is_none() || first.ground() != second.ground())
                    && !(first.is_fixed() && second.is_fixed())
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

    #[inline]
    pub(crate) fn material(&self, index: Index) -> Material {
        self.materials.get(&index).copied().unwrap_or(self.settings.material())
    }

    #[inline]
    pub(crate) fn material_of(&self, Pair { a, b }: Pair) -> Material {
        self.material(a).against(b.as_body().map_or(self.settings.material(), |b| self.material(b)))
    }

    /// The pair's second body, if sensors on either might notice the other.
    #[inline]
    pub(crate) fn sensed(&self, Pair { a, b }: Pair) -> Option<Index> {
        let has_sensors = |&b: &Index| self.body(a).has_sensors || self.body(b).has_sensors;
        b.as_body().filter(has_sensors).filter(|&b| self.root(a) != self.root(b) && !self.rest_together(a, b))
    }

    /// Whether two bodies have rested on one celestial since before this tick. Then neither can move against the
    /// other, and their sensors have already told of how they stand.
    fn rest_together(&self, a: Index, b: Index) -> bool {
        let ground = |index: Index| match &self.body(self.root(index)).regime {
            Regime::Riding(ride) if ride.kind == RideKind::Resting && ride.since < self.now().tick => {
                ride.celestial
            }
            _ => None,
        };
        ground(a).is_some_and(|celestial| ground(b) == Some(celestial))
    }
}
