//! Lambert's problem: the orbit that joins two points in a given time.
//!
//! It is solved in Lancaster and Blanchard's variable x, which runs from −1 through ellipses to a parabola at 1 and
//! hyperbolas beyond. In a plane with a stated sense of motion, a transfer through 180° is no special case.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use crate::root::{bisect, newton};

/// Two points and the time between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lambert {
    /// The centre's gravitational parameter, m³/s².
    pub gm: f64,
    /// The start, relative to the centre, m.
    pub from: DVec2,
    /// The end, relative to the centre, m.
    pub to: DVec2,
    /// The time of flight, s.
    pub seconds: f64,
    /// The way round.
    pub clockwise: bool,
}

/// An orbit that solves a [`Lambert`] problem, by its velocity at each end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LambertArc {
    /// m/s.
    pub departure: DVec2,
    /// m/s.
    pub arrival: DVec2,
}

impl Lambert {
    /// The arc of less than one revolution. None if the ends coincide, one is at the centre, or the time is not positive.
    pub fn direct(&self) -> Option<LambertArc> {
        let triangle = Triangle::of(self)?;
        triangle.arc(triangle.solve(0.0, -1.0, (-1.0, f64::INFINITY), 0.0))
    }

    /// The two arcs that first go right round `revolutions` times, at least once. None if the time is too short.
    pub fn after_revolutions(&self, revolutions: u32) -> Option<[LambertArc; 2]> {
        let turns = f64::from(revolutions);
        let triangle = Triangle::of(self).filter(|triangle| revolutions > 0 && triangle.time > turns * PI)?;
        let reaches = |x: f64| triangle.time_at(x, turns).0 <= triangle.time;
        // Any x that is quick enough parts the two roots, and 0 is near the quickest.
        let quickest = || bisect(-0.5, 0.9, 40, |x| triangle.time_at(x, turns).1 > 0.0);
        let between = if reaches(0.0) { 0.0 } else { Some(quickest()).filter(|&x| reaches(x))? };
        Some([
            triangle.arc(triangle.solve(turns, -1.0, (-1.0, between), 0.5 * (between - 1.0)))?,
            triangle.arc(triangle.solve(turns, 1.0, (between, 1.0), 0.5 * (between + 1.0)))?,
        ])
    }
}

/// The triangle of the centre and the two ends, without its scale.
struct Triangle<'a> {
    problem: &'a Lambert,
    chord: f64,
    semi_perimeter: f64,
    /// 2 √(r₁ r₂) sin(θ/2), the part of the chord that lies across the radii.
    across: f64,
    /// √(r₁ r₂) cos(θ/2) over the semi-perimeter, from −1 to 1; negative beyond half a revolution.
    lambda: f64,
    /// The time of flight in units of √(s³ / 2GM), for the semi-perimeter s.
    time: f64,
}

impl<'a> Triangle<'a> {
    fn of(problem: &'a Lambert) -> Option<Self> {
        let Lambert { gm, from, to, seconds, clockwise } = *problem;
        let (r1, r2, chord) = (from.length(), to.length(), from.distance(to));
        let angle = libm::atan2(if clockwise { to.perp_dot(from) } else { from.perp_dot(to) }, from.dot(to));
        let (sin, cos) = libm::sincos(0.5 * if angle < 0.0 { angle + TAU } else { angle });
        let (mean, s) = ((r1 * r2).sqrt(), 0.5 * (r1 + r2 + chord));
        let time = seconds * (2.0 * gm / s).sqrt() / s;
        let (across, lambda) = (2.0 * mean * sin, mean * cos / s);
        (time > 0.0 && chord > 0.0 && mean > 0.0).then_some(Self {
            problem,
            chord,
            semi_perimeter: s,
            across,
            lambda,
            time,
        })
    }

    fn y(&self, x: f64) -> f64 {
        (self.chord / self.semi_perimeter + self.lambda * self.lambda * x * x).sqrt()
    }

    /// The scaled time of flight at x, and its slope.
    fn time_at(&self, x: f64, turns: f64) -> (f64, f64) {
        let (lambda, y, u) = (self.lambda, self.y(x), (1.0 - x) * (1.0 + x));
        let eta = y - lambda * x;
        let time = if turns == 0.0 && (x - 1.0).abs() < 0.05 {
            // Battin's series, because the closed form cancels near the parabola.
            let z = 0.5 * (1.0 - lambda - x * eta);
            let series =
                (0..24).rev().map(f64::from).fold(1.0, |sum, k| 1.0 + sum * z * (3.0 + k) / (2.5 + k));
            eta * (2.0 / 3.0 * eta * eta * series + 2.0 * lambda)
        } else {
            let root = u.abs().sqrt();
            let psi =
                if u > 0.0 { libm::atan2(eta * root, x * y + lambda * u) } else { libm::asinh(eta * root) };
            ((psi + turns * PI) / root - x + lambda * y) / u
        };
        let cube = lambda * lambda * lambda;
        let at_parabola = turns == 0.0 && u.abs() < 1e-7;
        let slope = if at_parabola {
            0.4 * (cube * lambda * lambda - 1.0)
        } else {
            (3.0 * time * x - 2.0 + 2.0 * cube * x / y) / u
        };
        (time, slope)
    }

    /// The x in a bracket over which the time rises (`trend` 1) or falls (−1).
    fn solve(&self, turns: f64, trend: f64, (low, high): (f64, f64), guess: f64) -> f64 {
        let residual = |x: f64| {
            let (time, slope) = self.time_at(x, turns);
            (trend * (time - self.time), trend * slope)
        };
        newton(residual, low, high, guess)
    }

    /// The velocities for a solution x, from their radial and transverse components.
    fn arc(&self, x: f64) -> Option<LambertArc> {
        let Lambert { gm, from, to, clockwise, .. } = *self.problem;
        let (y, scale) = (self.y(x), (0.5 * gm * self.semi_perimeter).sqrt());
        let shared = self.lambda * y - x;
        let opposed = (from.length() - to.length()) / self.chord * (self.lambda * y + x);
        let around = self.across / self.chord * (y + self.lambda * x) * if clockwise { -1.0 } else { 1.0 };
        let velocity =
            |at: DVec2, outward: f64| (at * outward + at.perp() * around) * (scale / at.length_squared());
        let arc = LambertArc {
            departure: velocity(from, shared - opposed),
            arrival: velocity(to, -shared - opposed),
        };
        (arc.departure.is_finite() && arc.arrival.is_finite()).then_some(arc)
    }
}
