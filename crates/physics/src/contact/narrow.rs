//! The narrow phase: when one pair meets, and where it touches. A terrain takes part by its facets near the body.
//!
//! Both are measured from the first of the pair, so that neither their distance from the origin nor their common
//! velocity costs accuracy.

use glam::DVec2;
use periapse_geometry::{Contact, Pose, Shape, Sweep, contacts, sweep_contacts, time_of_impact};

use crate::Terrain;
use crate::motion::Sample;
use crate::pair::{Pair, Solid};
use crate::state::State;

/// Outlines farther apart than this have no contact points, m.
const MAX_CONTACT_DISTANCE: f64 = 0.01;
/// A flat face is supported wherever a smooth disc has curved away by less than this, m. On one point alone it would
/// rock like a cradle, with nothing to stop it.
const GROUND_PATCH_DEPTH: f64 = 0.001;

/// A pair at one moment of a tick.
pub(super) struct Placed<'a> {
    pub(super) a: (&'a Shape, Sample),
    pub(super) b: (&'a Shape, Sample),
    is_celestial: bool,
    terrain: Option<&'a Terrain>,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(super) fn new(state: &'a State, pair: Pair, seconds: f64) -> Self {
        let celestial = pair.b.as_celestial();
        Self {
            a: state.solid_in_tick(Solid::body(pair.a), seconds),
            b: state.solid_in_tick(pair.b, seconds),
            is_celestial: celestial.is_some(),
            terrain: celestial.and_then(|id| state.ephemeris.terrain(id)),
        }
    }

    /// How soon, within `duration`, they touch and close.
    #[inline]
    pub(super) fn time_of_impact(&self, duration: f64) -> Option<f64> {
        let ((shape_a, a), (shape_b, b)) = (self.a, self.b);
        let body = a.sweep_from(&a, shape_a);
        let Some(terrain) = self.terrain else {
            return time_of_impact(&body, &b.sweep_from(&a, shape_b), duration);
        };
        let mut earliest: Option<f64> = None;
        self.for_each_facet(terrain, duration, |facet| {
            earliest = earliest.into_iter().chain(time_of_impact(&body, facet, duration)).reduce(f64::min);
        });
        earliest
    }

    /// Visits the points at which they touch, measured from the first.
    #[inline]
    pub(super) fn for_each_contact(&self, mut visit: impl FnMut(&Contact, DVec2)) {
        let ((shape_a, a), (shape_b, b)) = (self.a, self.b);
        let reach = shape_a.bounding_radius() + shape_b.bounding_radius() + MAX_CONTACT_DISTANCE;
        if b.position.minus(a.position).length_squared() > reach * reach {
            return;
        }
        if let Some(terrain) = self.terrain {
            let body = a.sweep_from(&a, shape_a);
            return self.for_each_facet(terrain, 0.0, |facet| {
                sweep_contacts(&body, facet, |contact| visit(&contact, DVec2::ZERO));
            });
        }
        contacts(shape_a, a.pose_from(&a, shape_a), shape_b, b.pose_from(&a, shape_b), |contact| {
            match contact.face.filter(|_| self.is_celestial) {
                Some(ends) => {
                    // A circle of radius R falls away from its tangent by x²/2R at a distance x. The one point
                    // becomes two, that far to each side or at the ends of the face.
                    let patch = (2.0 * GROUND_PATCH_DEPTH * shape_b.bounding_radius()).sqrt();
                    ends.into_iter().for_each(|end| visit(&contact, end.clamp_length_max(patch)));
                }
                None => visit(&contact, DVec2::ZERO),
            }
        });
    }

    /// The most torque against rolling for each newton that presses them together, m. Only a ball on terrain has any:
    /// an outline is stopped by its own corners.
    pub(super) fn rolling_arm(&self) -> f64 {
        let terrain = self.terrain.filter(|_| self.a.0.as_polygon().is_none());
        terrain.map_or(0.0, |terrain| terrain.rolling_resistance() * self.a.0.bounding_radius())
    }

    /// Visits the motion of each facet that the body could reach in `duration`.
    ///
    /// A facet goes round the celestial, while its sweep goes straight. In a tick they part by ω² R dt²/2, which is
    /// a micrometre on the Earth.
    fn for_each_facet(&self, terrain: &Terrain, duration: f64, mut visit: impl FnMut(&Sweep)) {
        let ((shape, body), (_, celestial)) = (self.a, self.b);
        let frame = Pose::new(celestial.position.minus(body.position), celestial.heading);
        let velocity_at = |point: DVec2| {
            celestial.velocity - body.velocity + (point - frame.position).perp() * celestial.spin
        };
        let travel = -velocity_at(DVec2::ZERO) * duration;
        let reach = shape.bounding_radius() + travel.length() / 2.0 + MAX_CONTACT_DISTANCE;
        let reach = reach * (1.0 + 2.0 * celestial.spin.abs() * duration);
        terrain.for_each_facet(frame.inverse_transform_point(travel / 2.0), reach, |facet, pose| {
            let pose = frame.transform_pose(pose);
            visit(&facet.sweep(pose, velocity_at(pose.position), celestial.spin));
        });
    }
}
