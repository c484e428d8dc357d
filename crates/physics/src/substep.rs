//! Substeps: strides that are shorter than a tick, for where gravity changes within a few.
//!
//! Each is the same series as a stride, and lasts a share of the shortest time scale. So a pass takes a number of them
//! that grows only with the logarithm of how close it comes, and a circle two hundred. This file has the rules for who
//! takes them, and the celestials' own. A body's are in [`crate::arc`].

use std::borrow::Cow;

use glam::DVec2;

use crate::compensated::Compensated;
use crate::mutual::{self, CelestialRecord, PairPull};
use crate::series::{STRIDE_SHARE, Series, time_scale_squared};

/// Half a stride's share, for a thousandth of its error: a second here may hold years' worth of ordinary orbits.
pub(crate) const SUBSTEP_SHARE: f64 = STRIDE_SHARE / 2.0;
/// The most that one body, or the celestials, take in a tick.
pub(crate) const MAX_SUBSTEPS: u32 = 1 << 16;
/// That is enough for so many orbits, unless the apoapsis is over some hundred million times the periapsis.
pub(crate) const MAX_ORBITS_PER_TICK: f64 = 32.0;
/// A body takes substeps at a time scale under this many ticks. Above it, Verlet keeps a circle round to 6e-5.
const CLOSE_TICKS: f64 = 64.0;
/// A celestial is compact if a body at 1,000 km/s passes its radius in four ticks, m/s. Whole ticks sum the pull of a
/// slower pass well: the trapezium rule's error on a smooth pulse falls exponentially with the pulse's width.
const PASSING_SPEED: f64 = 4e6;
/// Unless its pull gives less than this in a tick even at the surface, m/s. That bounds what a tick can get wrong.
const NEGLIGIBLE_KICK: f64 = 1e-3;
/// An arc that leaves its chord by more than this cannot be swept along that, m.
const MAX_SAG: f64 = 0.01;

impl CelestialRecord {
    /// Whether an orbit at its surface would take substeps.
    #[inline]
    fn is_dense(&self, dt: f64) -> bool {
        self.gm * (CLOSE_TICKS * dt) * (CLOSE_TICKS * dt) > self.radius * self.radius * self.radius
    }

    /// Whether any body could need substeps on its account.
    #[inline]
    pub(crate) fn is_compact(&self, dt: f64) -> bool {
        self.is_dense(dt)
            || self.radius < PASSING_SPEED * dt && self.gm * dt > NEGLIGIBLE_KICK * self.radius * self.radius
    }

    /// Whether a body in that state needs them, `seconds` into its series.
    #[inline]
    pub(crate) fn is_close(&self, (position, velocity): (Compensated, DVec2), seconds: f64, dt: f64) -> bool {
        self.is_compact(dt) && {
            let (centre, own) = self.path.state(seconds);
            let (apart, speed) = (position.minus(centre).length_squared(), velocity.distance_squared(own));
            // At the very centre the time scale is NaN.
            apart == 0.0
                || time_scale_squared(apart, speed, self.gm) < (CLOSE_TICKS * dt) * (CLOSE_TICKS * dt)
        }
    }

    /// Whether paths bend too sharply at its surface for chords: by its gravity, or by its own motion.
    pub(crate) fn is_crushing(&self, dt: f64) -> bool {
        let own = 2.0 * (self.path.terms[2].length() + self.path.terms[3].length() * dt);
        self.is_dense(dt) || (self.gm / (self.radius * self.radius) + own) * dt * dt / 8.0 > MAX_SAG
    }
}

/// The celestials' paths through one tick, a piece at a time.
pub(crate) struct Pieces<'a> {
    pub(crate) records: Cow<'a, [CelestialRecord]>,
    /// When the present series start, and until when they are good, in seconds into the tick.
    pub(crate) start: f64,
    pub(crate) end: f64,
    /// Two that have touched, or have used up the substeps. From then on all go straight.
    touch: Option<(usize, usize)>,
    dt: f64,
    taken: u32,
    pulls: Vec<PairPull>,
}

impl<'a> Pieces<'a> {
    /// One piece, of series that began `seconds` before the tick.
    pub(crate) fn whole(records: &'a [CelestialRecord], seconds: f64, dt: f64) -> Self {
        Self {
            records: records.into(),
            start: -seconds,
            end: dt,
            touch: None,
            dt,
            taken: 0,
            pulls: Vec::new(),
        }
    }

    /// The first substep, from the positions and velocities with which these paths start.
    pub(crate) fn first(records: &'a [CelestialRecord], dt: f64) -> Self {
        let mut pieces = Self { start: 0.0, end: 0.0, ..Self::whole(records, 0.0, dt) };
        pieces.next();
        pieces
    }

    /// Goes on to the next substep.
    pub(crate) fn next(&mut self) {
        let (records, seconds) = (self.records.to_mut(), self.end - self.start);
        for record in records.iter_mut() {
            record.path = Series::starting(record.path.position(seconds), record.path.velocity(seconds));
        }
        (self.start, self.end, self.taken) = (self.end, self.dt, self.taken + 1);
        self.touch = self.touch.or_else(|| mutual::touching(records, 0.0));
        if self.touch.is_none() && self.taken > MAX_SUBSTEPS {
            self.touch = mutual::quickest_pair(records);
        }
        if self.touch.is_none() {
            let shortest = mutual::expand(records, &mut self.pulls);
            self.end = self.dt.min(self.start + SUBSTEP_SHARE * shortest);
            self.touch = mutual::touching(records, self.end - self.start);
        }
    }
}

/// Flies the celestials through a tick, and gives each the cubic that joins its two ends. Returns two that touch.
///
/// The cubic's end is the true state, so the next tick starts from it as from any stride. Whatever needs the path in
/// between takes the same substeps again, so they need not be stored.
pub(crate) fn span_tick(records: &mut [CelestialRecord], dt: f64) -> Option<(usize, usize)> {
    let mut pieces = Pieces::first(records, dt);
    while pieces.end < dt {
        pieces.next();
    }
    let (last, seconds, touch) = (pieces.records.into_owned(), dt - pieces.start, pieces.touch);
    for (record, last) in records.iter_mut().zip(last) {
        record.path = Series::joining(record.path.state(0.0), last.path.state(seconds), dt);
    }
    touch
}
