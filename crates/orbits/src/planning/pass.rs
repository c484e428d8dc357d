//! Following a path to where it passes a celestial. Unlike a prediction it keeps nothing on the way, so the pass may
//! be any number of years off.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Tick};

use crate::Conic;

/// A path's conic round a celestial, taken so near to it that the rest of the system no longer bends it.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) conic: Conic,
    /// When the conic was taken.
    pub(super) tick: Tick,
}

impl Pass {
    pub(super) fn at(coast: &Coast, id: CelestialId) -> Self {
        Self { conic: Conic::around(coast.ephemeris(), id, coast.into()), tick: coast.tick() }
    }

    /// Moves `coast` on to just past its next periapsis within the sphere of `id`, or to where it comes down to the
    /// radius `floor`. If neither has happened by `limit`, it stops there and gives none.
    pub(super) fn next(coast: &mut Coast, id: CelestialId, floor: f64, limit: Tick) -> Option<Self> {
        let mut was_closing = false;
        loop {
            let pass = Self::at(coast, id);
            let (distance, is_closing) =
                (pass.conic.state().position.length(), pass.conic.state().range_rate() < 0.0);
            let has_turned =
                was_closing && !is_closing && distance < coast.ephemeris().sphere_of_influence(id);
            if has_turned || is_closing && distance < floor {
                return Some(pass);
            }
            if coast.tick() >= limit || !distance.is_finite() {
                return None;
            }
            was_closing = is_closing;
            coast.advance_to(coast.stride_end().min(limit));
        }
    }

    /// Seconds from its tick to the nearest periapsis: negative if that is past.
    pub(super) fn seconds_to_periapsis(&self) -> f64 {
        let state = self.conic.state();
        // Time runs back along the same conic when the velocity is reversed.
        let sign = if state.range_rate() > 0.0 { -1.0 } else { 1.0 };
        sign * Conic::new(self.conic.gm(), state.position, sign * state.velocity)
            .time_to_periapsis()
            .unwrap_or(0.0)
    }

    pub(super) fn periapsis_tick(&self, seconds_per_tick: f64) -> Tick {
        self.tick.saturating_add_signed((self.seconds_to_periapsis() / seconds_per_tick).round() as i64)
    }

    /// How far the angular momentum is from that of a periapsis at `radius`, m²/s. `sense` is 1 to go round
    /// counter-clockwise, and −1 clockwise. Unlike the periapsis itself, it is smooth even through the centre.
    pub(super) fn momentum_error(&self, radius: f64, sense: f64) -> f64 {
        let speed = (2.0 * (self.conic.energy() + self.conic.gm() / radius)).max(0.0).sqrt();
        self.conic.angular_momentum() - sense * radius * speed
    }

    /// The velocity with which it came from afar: the hyperbolic excess, along the incoming asymptote.
    pub(super) fn excess_in(&self) -> DVec2 {
        let (e, towards) = (self.conic.eccentricity().max(1.0), self.conic.periapsis_direction());
        let direction = (towards + towards.perp() * (self.conic.sense() * (e * e - 1.0).sqrt())) / e;
        direction * (2.0 * self.conic.energy()).max(0.0).sqrt()
    }
}
