//! One bound on gravity's gradient that holds for a whole epoch.
//!
//! Imagine each celestial's mass spread evenly through a ball that no body enters. That changes no body's path, but
//! the gradient is now at most Σ 2GM/r³ over those balls *everywhere*: between any two bodies, between a body and
//! a celestial's centre, and for the imaginary points at the centres of the tree's nodes.

use glam::DVec2;

use super::tree::Leaf;
use super::tube::{Tube, Window};
use crate::body::Regime;
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::series::{Series, TERMS};
use crate::state::State;
use crate::stride::add_gravity;
use crate::{CelestialId, Ephemeris};

/// An epoch's length squared, times the gradient, is at most this. Separations then bend by under 7%.
const MAX_TIDAL_STRENGTH: f64 = 0.125;
/// What that bending can add to any length.
pub(super) const MAX_STRETCH: f64 = 1.07;
/// Balls are this share of the nearest approach, so that a push seldom takes a body inside one.
const BALL_SHARE: f64 = 0.85;

#[derive(Clone, Debug, Default)]
pub(super) struct Tide {
    pub(super) gradient: f64,
    /// By celestial: its ball's radius, never less than its own.
    ball_radii: Vec<f64>,
    /// By celestial: the celestial itself, at the epoch's start.
    pub(super) tubes: Vec<Tube>,
}

impl Tide {
    /// Sizes the balls for an epoch of `wanted` seconds, or as much of that as the tide allows, and returns that.
    pub(super) fn fit(&mut self, ephemeris: &Ephemeris, leaves: &[Leaf], wanted: f64) -> f64 {
        self.tubes.clear();
        self.tubes.extend(ephemeris.ids().map(|id| celestial_tube(ephemeris, id)));
        let mut seconds = wanted;
        loop {
            self.fit_ball_radii(ephemeris, leaves, seconds);
            let allowed = (MAX_TIDAL_STRENGTH / self.gradient).sqrt();
            // A shorter epoch has larger balls, which may allow much more than these do.
            if allowed >= seconds / 2.0 || seconds <= ephemeris.seconds_per_tick() {
                return seconds.min(allowed);
            }
            seconds /= 2.0;
        }
    }

    fn fit_ball_radii(&mut self, ephemeris: &Ephemeris, leaves: &[Leaf], seconds: f64) {
        let window = Window { from: 0.0, to: seconds, gradient: MAX_TIDAL_STRENGTH / (seconds * seconds) };
        self.ball_radii.clear();
        self.gradient = 0.0;
        for (number, (centre, record)) in self.tubes.iter().zip(ephemeris.records()).enumerate() {
            let others =
                self.tubes.iter().enumerate().filter(|&(other, _)| other != number).map(|(_, tube)| tube);
            let nearest = |least: f64, tube: &Tube| {
                least.min(tube.relative_to(centre).least_distance(window) - tube.radius)
            };
            let nearest = others.chain(leaves.iter().map(|leaf| &leaf.tube)).fold(f64::INFINITY, nearest);
            let ball = record.radius.max(BALL_SHARE * nearest);
            self.gradient += 2.0 * record.gm / (ball * ball * ball);
            self.ball_radii.push(ball);
        }
    }

    /// Whether a tube that starts now stays out of every ball for `seconds`. Surfaces see to their own.
    pub(super) fn holds_for(&self, ephemeris: &Ephemeris, tube: &Tube, seconds: f64) -> bool {
        let window = Window { from: 0.0, to: seconds, gradient: self.gradient };
        ephemeris.ids().zip(&self.ball_radii).all(|(id, &ball)| {
            ball <= ephemeris.record(id).radius
                || tube.relative_to(&celestial_tube(ephemeris, id)).least_distance(window) - tube.radius
                    >= ball
        })
    }

    fn strongest_pull(&self, ephemeris: &Ephemeris, id: CelestialId) -> f64 {
        let ball = self.ball_radii[id.index()];
        ephemeris.record(id).gm / (ball * ball)
    }

    /// The most by which a root's ride, if it has one, departs from free fall, m/s². It ignores the other
    /// celestials' pull on the body, and follows their pull on its own celestial.
    #[inline]
    pub(super) fn constraint_acceleration(&self, state: &State, root: Index) -> f64 {
        let (Regime::Riding(ride), ephemeris) = (&state.body(root).regime, &state.ephemeris) else {
            return 0.0;
        };
        let others = ephemeris.ids().filter(|&id| id != ride.celestial);
        ride.constraint_acceleration(ephemeris)
            + others.map(|id| 2.0 * self.strongest_pull(ephemeris, id)).sum::<f64>()
    }

    /// The tube, given `elapsed` seconds ago, that holds one which starts now, to the end of an epoch of `length`.
    ///
    /// The body's series is run backwards. A celestial that it would pass too quickly or closely for the series
    /// to follow is left out, and all that its pull could do is added to the radius.
    pub(super) fn trace_back(&self, state: &State, tube: Tube, elapsed: f64, length: f64) -> Tube {
        let ephemeris = &state.ephemeris;
        if self.ball_radii.is_empty() || elapsed == 0.0 {
            return Tube { position: tube.at(-elapsed), ..tube };
        }
        let past = Window { from: 0.0, to: elapsed, gradient: self.gradient };
        let (mut included, mut lost_pull) = (u64::MAX, 0.0);
        for id in ephemeris.ids() {
            let apart = tube.relative_to(&celestial_tube(ephemeris, id));
            let apart = Tube { velocity: -apart.velocity, ..apart };
            let is_smooth = 4.0 * elapsed * apart.velocity.length() <= apart.position.length()
                && apart.least_distance(past) >= self.ball_radii[id.index()];
            if !is_smooth {
                included &= !1_u64.checked_shl(id.0).unwrap_or(0);
                lost_pull += self.strongest_pull(ephemeris, id);
            }
        }
        let mut series = Series::starting(Compensated::from(tube.position), tube.velocity);
        add_gravity(&mut series, ephemeris, included, state.kernels);
        // The terms beyond the last are each far smaller than the two before them.
        let last_terms = [TERMS - 2, TERMS - 1].map(|power| series.terms[power].abs().element_sum());
        let power = (0..TERMS - 3).fold(1.0, |power, _| power * elapsed);
        let speed_error =
            TERMS as f64 * (last_terms[0] + last_terms[1] * elapsed) * power + lost_pull * elapsed;
        let (position, velocity): (Compensated, DVec2) = series.state(-elapsed);
        let error = MAX_STRETCH * MAX_STRETCH * speed_error * (elapsed / 2.0 + length);
        Tube { position: position.rounded(), velocity, radius: tube.radius + error }
    }
}

fn celestial_tube(ephemeris: &Ephemeris, id: CelestialId) -> Tube {
    let (position, velocity) = ephemeris.state(id, ephemeris.now());
    Tube { position: position.rounded(), velocity, radius: ephemeris.record(id).radius }
}
