//! Gates and regions: whether a craft is at one, and if not how soon it could be.

use glam::DVec2;
use periapse_geometry::Polygon;

use crate::query::acceleration;
use crate::{Anchor, Craft, ObjectId, TICK_SECONDS};

/// A gate counts as being passed for this many ticks after the crossing. One would do if the speed never changed.
pub(super) const GATE_TICKS: f64 = 2.0;
/// Between two looks, no speed or acceleration grows by more than this factor.
const GROWTH: f64 = 2.0;

/// How a craft's centre moves in an anchor's axes.
pub(super) struct Passing {
    position: DVec2,
    velocity: DVec2,
    /// Bounds on its speed and its acceleration there, for as long as it coasts.
    top_speed: f64,
    top_acceleration: f64,
}

impl Passing {
    /// None if the anchor is gone.
    pub(super) fn of(craft: Craft<'_>, anchor: Anchor) -> Option<Self> {
        let (own, frame) = (craft.motion(), craft.game.anchor_motion(anchor, 0.0)?);
        let carrier = match anchor {
            Anchor::Scene => None,
            Anchor::Body(id) => craft.game.object(id),
            Anchor::Site(site) => craft.game.object(ObjectId::from(site.celestial)),
        };
        let pivot = carrier.map_or(frame, |body| body.motion());
        let swept = frame.spin.abs() * own.position.distance(pivot.position);
        let drift = acceleration(craft.object()) - carrier.map_or(DVec2::ZERO, acceleration);
        let speed = own.velocity.distance(pivot.velocity);
        Some(Self {
            position: frame.pose().inverse_transform_point(own.position),
            velocity: frame.pose().inverse_transform_vector(own.velocity - frame.velocity_at(own.position)),
            top_speed: GROWTH * (speed + swept),
            // Turning axes sweep faster as the craft gets farther from their pivot.
            top_acceleration: GROWTH * (drift.length() + frame.spin.abs() * speed),
        })
    }

    /// None if it has just crossed the line between the posts. Otherwise the seconds before it could.
    ///
    /// The crossing is read from the present motion alone, so a gate needs no memory, and serves a prompt, an order
    /// or a wave as it does a goal. Looks come ever closer as the craft nears the line, and one falls on that tick.
    pub(super) fn wait_for_gate(&self, [from, to]: [DVec2; 2]) -> Option<f64> {
        let (span, offset) = (to - from, self.position - from);
        let since = span.perp_dot(offset) / span.perp_dot(self.velocity);
        let along = (offset - self.velocity * since).dot(span) / span.length_squared();
        let has_crossed = since > 0.0 && since <= GATE_TICKS * TICK_SECONDS && (0.0..=1.0).contains(&along);
        (!has_crossed).then(|| self.time_to_reach((from, to)))
    }

    /// None if it is inside. Otherwise the seconds before it could be.
    pub(super) fn wait_for_region(&self, region: &Polygon) -> Option<f64> {
        let times = region.edges().map(|edge| self.time_to_reach(edge));
        (!region.contains(self.position)).then(|| times.fold(f64::INFINITY, f64::min))
    }

    fn time_to_reach(&self, (from, to): (DVec2, DVec2)) -> f64 {
        let share = ((self.position - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let gap = self.position.distance(from.lerp(to, share));
        if gap == 0.0 { 0.0 } else { gap / (self.top_speed + (0.5 * self.top_acceleration * gap).sqrt()) }
    }
}
