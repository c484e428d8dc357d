//! One bound on gravity's gradient that holds for a whole epoch: a Lipschitz constant for the field.
//!
//! The gradient of a point mass's field has the eigenvalues 2GM/r³ and −GM/r³, so it has no bound near the centre.
//! Imagine instead each celestial's mass spread evenly through a ball of radius R that no body or other celestial
//! enters. By the shell theorem no path changes. Inside the ball the gradient is −GM/R³, so its norm is at most
//! 2GM/R³ *everywhere*, and for any two points
//!
//! ```text
//! |g(x) − g(y)| ≤ k |x − y|        k = Σ 2GM/R³ over the celestials
//! ```
//!
//! With many celestials a lesser k holds too. A point is nearest to one of them, and so is at least half way to a
//! neighbour from each of the others. So only the greatest term counts in full, and the rest at that distance.
//!
//! The lesser k is [`Tide::gradient`]. It holds even between bodies on opposite sides of a planet. It also holds
//! between a body and a celestial's centre, which falls freely in the same field, since its own ball does not pull
//! there.
//!
//! An epoch's length T is then limited so that k T² ≤ 1/8, which the constants of the other bounds assume. Close to
//! a dense celestial that may be less than a tick. But within one tick everything is swept along straight chords,
//! whatever bends its path. So there, and wherever anything takes substeps, an epoch is one tick, its tubes follow
//! the chords, and k is 0.

use glam::DVec2;

use super::tree::Leaf;
use super::tube::{Tube, Window};
use crate::body::Regime;
use crate::compensated::Compensated;
use crate::distant::FEW_CELESTIALS;
use crate::handle::Index;
use crate::series::{Series, TERMS};
use crate::state::State;
use crate::stride::add_gravity;
use crate::{CelestialId, Ephemeris};

/// The limit on k T².
const MAX_TIDAL_STRENGTH: f64 = 0.125;
/// The most by which the tide can magnify a separation, or a drift, in an epoch.
///
/// Under |d''| ≤ k |d|, an initial offset grows by at most cosh(√k T), and cosh √(1/8) = 1.063. The distance that
/// an initial velocity or a steady acceleration adds is magnified by less.
pub(super) const MAX_STRETCH: f64 = 1.07;
/// Every tube has a margin for this much, m.
const NEGLIGIBLE_SAG: f64 = 0.005;
/// Balls are this share of the nearest approach, so that a push seldom takes a body inside one.
const BALL_SHARE: f64 = 0.85;

#[derive(Clone, Debug, Default)]
pub(super) struct Tide {
    /// The bound k, 1/s².
    pub(super) gradient: f64,
    /// Whether the epoch is one tick of straight chords.
    follows_chords: bool,
    /// What strong gravity adds to every tube, m.
    sag: f64,
    /// By celestial: its ball's radius, never less than its own.
    ball_radii: Vec<f64>,
    /// By celestial: the celestial itself, at the epoch's start.
    pub(super) tubes: Vec<Tube>,
}

impl Tide {
    /// Finds the bound for an epoch of `wanted` seconds, or as much of that as the tide allows, and returns that. The
    /// leaves are made to allow for chords.
    pub(super) fn fit(&mut self, state: &State, leaves: &mut [Leaf], wanted: f64) -> f64 {
        let (ephemeris, dt) = (&state.ephemeris, state.now().dt);
        let allowed = self.fit_balls(ephemeris, leaves, if state.has_substeps() { dt } else { wanted });
        self.follows_chords = allowed < dt || state.has_substeps();
        // A chord is within a dt²/8 of its arc, and in an epoch Verlet's path strays by less than as much again.
        let sag = ephemeris.ids().map(|id| self.strongest_pull(ephemeris, id)).sum::<f64>() * dt * dt / 4.0;
        self.sag = if sag > NEGLIGIBLE_SAG { sag } else { 0.0 };
        if self.follows_chords {
            self.gradient = 0.0;
            for (id, tube) in ephemeris.ids().zip(&mut self.tubes) {
                let chord = state.celestial_in_tick(id, 0.0);
                (tube.position, tube.velocity) = (chord.position.rounded(), chord.velocity);
            }
        }
        if self.follows_chords || self.sag > 0.0 {
            leaves.iter_mut().for_each(|leaf| self.allow_for_chords(state, leaf));
        }
        allowed.max(dt)
    }

    /// Makes a tube round a free fall that starts now hold the chords that are swept too.
    #[inline]
    pub(super) fn allow_for_chords(&self, state: &State, leaf: &mut Leaf) {
        if self.follows_chords {
            let chord = state.sample_in_tick(state.root(leaf.body), 0.0);
            (leaf.tube.position, leaf.tube.velocity) = (chord.position.rounded(), chord.velocity);
            // A part's sweep is a tangent to its circle round the root.
            leaf.tube.radius += state.mount(leaf.body).offset.length() * chord.spin.abs() * state.now().dt;
        } else {
            leaf.tube.radius += self.sag;
        }
    }

    /// Sizes the balls for as much of `wanted` seconds as the tide allows, and returns that.
    fn fit_balls(&mut self, ephemeris: &Ephemeris, leaves: &[Leaf], wanted: f64) -> f64 {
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

    /// Makes each ball a share of the nearest that any tube can come in `seconds`, and sums the gradient.
    ///
    /// The nearest approach depends on the gradient, which is not yet known. So it is found with the greatest
    /// gradient that an epoch of this length may have, and `fit` shortens the epoch if the real one is greater.
    fn fit_ball_radii(&mut self, ephemeris: &Ephemeris, leaves: &[Leaf], seconds: f64) {
        let window = Window { from: 0.0, to: seconds, gradient: MAX_TIDAL_STRENGTH / (seconds * seconds) };
        self.ball_radii.clear();
        // Among many celestials most have no tube near them, which one coordinate shows if every tube's reach is known.
        let reach = |tube: &Tube| tube.radius + 1.1 * tube.velocity.abs().element_sum() * seconds;
        let longest_reach = match self.tubes.len() > FEW_CELESTIALS {
            true => leaves.iter().map(|leaf| reach(&leaf.tube)).fold(0.0, f64::max),
            false => f64::INFINITY,
        };
        let (mut sum, mut strongest, mut from_afar) = (0.0, 0.0_f64, 0.0);
        for (id, centre) in ephemeris.ids().zip(&self.tubes) {
            let nearer = |least: f64, tube: &Tube| {
                let apart = tube.relative_to(centre);
                // Most are plainly farther, with no root taken. The tide bends a line by under a tenth of its length.
                let plainly = 0.9 * apart.position.abs().max_element()
                    - 1.1 * apart.velocity.abs().element_sum() * seconds;
                if plainly - tube.radius > least {
                    least
                } else {
                    least.min(apart.least_distance(window) - tube.radius)
                }
            };
            let (before, after) = (&self.tubes[..id.index()], &self.tubes[id.index() + 1..]);
            // Neighbours in the list tend to be neighbours in space, so they are tried first.
            let to_celestial = after.iter().fold(before.iter().rev().fold(f64::INFINITY, nearer), nearer);
            let too_far = (to_celestial + reach(centre) + longest_reach) / 0.9;
            let is_in_range = |tube: &&Tube| (tube.position.x - centre.position.x).abs() <= too_far;
            let nearest = leaves.iter().map(|leaf| &leaf.tube).filter(is_in_range).fold(to_celestial, nearer);
            let ball = ephemeris.bedrock_radius(id).max(BALL_SHARE * nearest);
            let gradient_at = |radius: f64| 2.0 * ephemeris.record(id).gm / (radius * radius * radius);
            sum += gradient_at(ball);
            strongest = strongest.max(gradient_at(ball));
            from_afar += gradient_at(ball.max(to_celestial / 2.0));
            self.ball_radii.push(ball);
        }
        self.gradient = sum.min(strongest + from_afar);
    }

    /// Whether a tube that starts now stays out of every ball for `seconds`. Contact keeps it out of a ball that is
    /// no larger than its celestial.
    ///
    /// If it does not, the caller ends the epoch after the present tick. The rest of that tick still uses the old
    /// bound, which is wrong if the body gets into the ball so soon.
    pub(super) fn holds_for(&self, ephemeris: &Ephemeris, tube: &Tube, seconds: f64) -> bool {
        let window = Window { from: 0.0, to: seconds, gradient: self.gradient };
        ephemeris.ids().zip(&self.ball_radii).all(|(id, &ball)| {
            ball <= ephemeris.bedrock_radius(id)
                || tube.relative_to(&celestial_tube(ephemeris, id)).least_distance(window) - tube.radius
                    >= ball
        })
    }

    /// The greatest acceleration towards a celestial anywhere, which is at the surface of its ball.
    fn strongest_pull(&self, ephemeris: &Ephemeris, id: CelestialId) -> f64 {
        let ball = self.ball_radii[id.index()];
        ephemeris.record(id).gm / (ball * ball)
    }

    /// The most by which a root's ride, if it has one, departs from free fall, m/s².
    ///
    /// A ride ignores the other celestials' pull on the body, and follows their pull on its own celestial. The two
    /// differ by at most twice the strongest pull of each.
    #[inline]
    pub(super) fn constraint_acceleration(&self, state: &State, root: Index) -> f64 {
        let (Regime::Riding(ride), ephemeris) = (&state.body(root).regime, &state.ephemeris) else {
            return 0.0;
        };
        let others = ephemeris.ids().filter(|&id| Some(id) != ride.celestial);
        ride.constraint_acceleration(ephemeris)
            + others.map(|id| 2.0 * self.strongest_pull(ephemeris, id)).sum::<f64>()
    }

    /// The tube, given `elapsed` seconds ago, that holds one which starts now, to the end of an epoch of `length`.
    ///
    /// Tubes can be compared only if they are given at the same moment, so a body that is pushed in mid-epoch needs
    /// the state from which it would have fallen to where it is. Its series is run backwards for that. A celestial
    /// that it would pass too quickly or closely for the series to follow is left out, and all that its pull could
    /// do is counted as error. Only the first 64 celestials can be left out.
    ///
    /// An error δv that builds up on the way back puts the start off by at most δv `elapsed`/2, and the way forward
    /// adds δv `length`. The tide can stretch it on both ways. The series' own share of δv is an estimate from its
    /// last two terms, not a strict bound on the remainder.
    pub(super) fn trace_back(&self, state: &State, tube: Tube, elapsed: f64, length: f64) -> Tube {
        let ephemeris = &state.ephemeris;
        if self.ball_radii.is_empty() || elapsed == 0.0 {
            let gained = ephemeris.uniform_gravity() * elapsed;
            let position = tube.at(-elapsed) + gained * (elapsed / 2.0);
            return Tube { position, velocity: tube.velocity - gained, ..tube };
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
        // The velocity that the last two terms give stands for that of all the terms beyond, which are far smaller.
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
    Tube { position: position.rounded(), velocity, radius: ephemeris.top_radius(id) }
}
