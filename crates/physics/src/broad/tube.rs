//! Tubes: swept bounding circles that follow free fall, and the test of whether two can meet.
//!
//! A tube's own path may curve a long way round a planet, but only the *separation* d(t) of two tubes is ever
//! needed, and that is nearly straight. Let l(t) = d(0) + d'(0) t be the straight line, L its greatest length up to
//! time t, and e = d − l the deviation from it. With the tide's bound k,
//!
//! ```text
//! |e''| = |d''| ≤ k |d| ≤ k (L + |e|)        e(0) = e'(0) = 0
//! ```
//!
//! So |e| is at most the solution of u'' = k (L + u) from rest (a comparison of Grönwall's kind):
//!
//! ```text
//! |e(t)| ≤ L (cosh(√k t) − 1) ≤ 0.52 k t² L        for k t² ≤ 1/8
//! ```
//!
//! Two tubes cannot meet if the line stays farther from the origin than their radii and that deviation together.
//! With no gravity k is 0, and the test is exact for two moving circles.

use glam::DVec2;

/// A circle round a point that falls freely, given by its state at the start of a window of time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tube {
    pub(super) position: DVec2,
    pub(super) velocity: DVec2,
    pub(super) radius: f64,
}

/// A span of time, in seconds from when tubes are given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) from: f64,
    pub(super) to: f64,
    /// The tide: two falling points accelerate apart by at most this times their distance, 1/s².
    pub(super) gradient: f64,
}

impl Window {
    /// Only its first `seconds`.
    #[inline]
    pub(super) fn first(self, seconds: f64) -> Self {
        Self { to: self.to.min(self.from + seconds), ..self }
    }

    /// How far a separation can deviate from its straight line in `seconds`, as a share of the line's greatest
    /// length.
    ///
    /// (cosh x − 1)/x² rises from 0.5 to 0.505 as x² goes from 0 to 1/8, so 0.52 covers any time that an epoch may
    /// last.
    #[inline]
    pub(super) fn deviation_share(self, seconds: f64) -> f64 {
        0.52 * self.gradient * seconds * seconds
    }
}

impl Tube {
    /// Where a straight line would put it.
    #[inline]
    pub(super) fn at(&self, seconds: f64) -> DVec2 {
        self.position + self.velocity * seconds
    }

    /// The separation of the two centres, with the sum of the radii: their Minkowski difference.
    #[inline]
    pub(super) fn relative_to(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            radius: self.radius + other.radius,
        }
    }

    /// The square of the straight line's least distance from the origin within the window. The tiny term in the
    /// divisor keeps a relative velocity of zero from giving NaN.
    #[inline]
    fn least_squared(&self, window: Window) -> f64 {
        let nearest =
            -self.position.dot(self.velocity) / (self.velocity.length_squared() + f64::MIN_POSITIVE);
        self.at(nearest.max(window.from).min(window.to)).length_squared()
    }

    /// The straight line's greatest distance from the origin in the first `seconds`. Distance is convex along a
    /// line, so that is at one end.
    #[inline]
    pub(super) fn farthest(&self, seconds: f64) -> f64 {
        self.position.length_squared().max(self.at(seconds).length_squared()).sqrt()
    }

    /// For a relative tube: a distance that its centre stays beyond.
    #[inline]
    pub(super) fn least_distance(&self, window: Window) -> f64 {
        self.least_squared(window).sqrt() - window.deviation_share(window.to) * self.farthest(window.to)
    }

    /// Whether anything in this tube could touch anything in the other. It errs only towards true.
    ///
    /// Either may be a node of the tree, whose leaves' lines lie within its radius of its own. A line between two
    /// such leaves can be longer than that between the nodes by both radii, so those are added to L.
    #[inline]
    pub(super) fn may_meet(&self, other: &Self, window: Window) -> bool {
        let apart = self.relative_to(other);
        let least_squared = apart.least_squared(window);
        let is_within =
            |deviation: f64| least_squared <= (apart.radius + deviation) * (apart.radius + deviation);
        // The 1-norm overestimates L with no square root, and rejects most pairs. Only a near miss gets the tighter
        // bound.
        let roughly_farthest = (apart.position.abs() + apart.velocity.abs() * window.to).element_sum();
        is_within(window.deviation_share(window.to) * (roughly_farthest + apart.radius))
            && (is_within(0.0) || is_within(apart.deviation_while_near(window)))
    }

    /// The deviation up to [`time_to_pass`](Self::time_to_pass). Nothing later can bring the pair together.
    fn deviation_while_near(&self, window: Window) -> f64 {
        let seconds = window.to.min(self.time_to_pass());
        window.deviation_share(seconds) * (self.farthest(seconds) + self.radius)
    }

    /// For a relative tube: a time after which the pair stays apart for the rest of the epoch.
    ///
    /// Let s be the initial distance plus the radius. At time t the line clears the radius by at least |v| t − s,
    /// and the deviation is at most 0.065 (|v| t + s). The first is the greater once |v| t > 1.14 s; the factor
    /// here is about twice that. With no relative velocity the time is infinite.
    #[inline]
    pub(super) fn time_to_pass(&self) -> f64 {
        2.4 * (self.position.length() + self.radius) / self.velocity.length()
    }
}
