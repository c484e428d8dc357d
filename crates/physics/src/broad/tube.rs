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

    /// How far a separation can bend from a straight line in `seconds`, as a share of its greatest length.
    /// The true bound is cosh(√gradient t) − 1, which this exceeds for any time that an epoch may last.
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

    #[inline]
    pub(super) fn relative_to(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            radius: self.radius + other.radius,
        }
    }

    /// The square of the straight line's least distance from the origin.
    #[inline]
    fn least_squared(&self, window: Window) -> f64 {
        let nearest =
            -self.position.dot(self.velocity) / (self.velocity.length_squared() + f64::MIN_POSITIVE);
        self.at(nearest.max(window.from).min(window.to)).length_squared()
    }

    /// The straight line's greatest distance from the origin in the first `seconds`.
    #[inline]
    pub(super) fn farthest(&self, seconds: f64) -> f64 {
        self.position.length_squared().max(self.at(seconds).length_squared()).sqrt()
    }

    /// For a relative tube: a distance that its centre stays beyond.
    #[inline]
    pub(super) fn least_distance(&self, window: Window) -> f64 {
        self.least_squared(window).sqrt() - window.deviation_share(window.to) * self.farthest(window.to)
    }

    /// Whether anything in this tube could touch anything in the other.
    #[inline]
    pub(super) fn may_meet(&self, other: &Self, window: Window) -> bool {
        let apart = self.relative_to(other);
        let least_squared = apart.least_squared(window);
        let is_within =
            |deviation: f64| least_squared <= (apart.radius + deviation) * (apart.radius + deviation);
        let roughly_farthest = (apart.position.abs() + apart.velocity.abs() * window.to).element_sum();
        is_within(window.deviation_share(window.to) * (roughly_farthest + apart.radius))
            && (is_within(0.0) || is_within(apart.deviation_while_near(window)))
    }

    /// A fast body is soon past and away for good, so only the bending up to then matters.
    fn deviation_while_near(&self, window: Window) -> f64 {
        let seconds = window.to.min(self.time_to_pass());
        window.deviation_share(seconds) * (self.farthest(seconds) + self.radius)
    }

    /// For a relative tube: by when it is well beyond where it began, and receding.
    #[inline]
    pub(super) fn time_to_pass(&self) -> f64 {
        2.4 * (self.position.length() + self.radius) / self.velocity.length()
    }
}
