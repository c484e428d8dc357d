//! Kepler's problem in universal variables: one formula for every kind of conic.
//!
//! The universal anomaly s is defined by dt = r ds (Sundman's transformation). With β = 2GM/r₀ − v₀², which is
//! positive on an ellipse, and Gₙ = sⁿ cₙ(β s²) for Stumpff's functions cₙ,
//!
//! ```text
//! t(s) = r₀ G₁ + (r₀·v₀) G₂ + GM G₃        r(s) = dt/ds = r₀ (1 − β G₂) + (r₀·v₀) G₁ + GM G₂
//! ```
//!
//! Since r is never negative, t(s) only rises, and has one root for any time.

use crate::State;
use crate::root::newton;

/// Stumpff's functions c₂(z) and c₃(z).
fn stumpff(z: f64) -> (f64, f64) {
    if z.abs() < 1.0 {
        // The closed forms cancel near zero, which is where near-parabolic orbits live.
        let (mut c2, mut c3) = (1.0, 1.0);
        for k in (1..=9).rev().map(f64::from) {
            c2 = 1.0 - z * c2 / ((2.0 * k + 1.0) * (2.0 * k + 2.0));
            c3 = 1.0 - z * c3 / ((2.0 * k + 2.0) * (2.0 * k + 3.0));
        }
        return (c2 / 2.0, c3 / 6.0);
    }
    let root = z.abs().sqrt();
    if z > 0.0 {
        let half = libm::sin(0.5 * root);
        (2.0 * half * half / z, (root - libm::sin(root)) / (z * root))
    } else {
        ((1.0 - libm::cosh(root)) / z, (root - libm::sinh(root)) / (z * root))
    }
}

/// The state `seconds` after `start` round a centre of parameter `gm`.
pub(crate) fn propagate(gm: f64, start: State, seconds: f64) -> State {
    if seconds < 0.0 {
        let back = propagate(gm, State::new(start.position, -start.velocity), -seconds);
        return State::new(back.position, -back.velocity);
    }
    let r0 = start.position.length();
    let rv = start.position.dot(start.velocity);
    let beta = 2.0 * gm / r0 - start.velocity.length_squared();
    // The G-functions of the universal anomaly s, and the time and distance that they give.
    let at = |s: f64| {
        let (c2, c3) = stumpff(beta * s * s);
        let (g2, g3) = (s * s * c2, s * s * s * c3);
        let g1 = s - beta * g3;
        (g1, g2, r0 * g1 + rv * g2 + gm * g3, r0 * (1.0 - beta * g2) + rv * g1 + gm * g2)
    };

    let residual = |s: f64| {
        let (_, _, time, distance) = at(s);
        (time - seconds, distance)
    };
    let s = newton(residual, 0.0, f64::INFINITY, seconds / r0);
    let (g1, g2, _, distance) = at(s);
    // Lagrange's f and g coefficients give the state. The floor keeps a fall through the very centre finite.
    let distance = distance.max(f64::EPSILON * r0);
    State::new(
        start.position * (1.0 - gm * g2 / r0) + start.velocity * (r0 * g1 + rv * g2),
        start.position * (-gm * g1 / (distance * r0)) + start.velocity * (1.0 - gm * g2 / distance),
    )
}

/// Seconds since the nearest periapsis, for a `state` on the orbit that the rest describe: negative on the way in.
pub(crate) fn time_since_periapsis(
    gm: f64,
    state: State,
    energy: f64,
    eccentricity: f64,
    periapsis: f64,
) -> f64 {
    let State { position, velocity } = state;
    let (rv, beta) = (position.dot(velocity), -2.0 * energy);
    let root = beta.abs().sqrt();
    // The eccentric or hyperbolic anomaly over √|β| is s, measured from periapsis, where r·v = 0 in t(s).
    let anomaly = if beta > 0.0 {
        libm::atan2(rv * root, gm - beta * position.length()) / root
    } else if beta < 0.0 {
        libm::asinh(rv * root / (gm * eccentricity)) / root
    } else {
        rv / gm
    };
    let g3 = anomaly * anomaly * anomaly * stumpff(beta * anomaly * anomaly).1;
    periapsis * (anomaly - beta * g3) + gm * g3
}
