use glam::DVec2;

use crate::motion::{Mount, Sample, Turn};
use crate::ride::Ride;
use crate::stride::Stride;
use crate::{Ephemeris, Kernels, Tick};

/// One body's future if nothing pushes it, with no world round it. It passes through surfaces.
///
/// It takes the same strides as a coasting body, so it foretells that body bit for bit.
#[derive(Clone, Debug)]
pub struct Coast {
    ephemeris: Ephemeris,
    course: Course,
    /// For one part of an assembly: how the root turns, and where the part sits on it.
    part: Option<(Turn, Mount)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Course {
    Falling(Stride),
    Riding(Ride),
}

impl Coast {
    /// Free fall from `position` and `velocity` at the ephemeris' present tick.
    pub fn new(ephemeris: Ephemeris, position: DVec2, velocity: DVec2) -> Self {
        let stride = Stride::new(&ephemeris, (position.into(), velocity), Kernels::default());
        Self::following(ephemeris, Course::Falling(stride), None)
    }

    pub(crate) fn following(ephemeris: Ephemeris, course: Course, part: Option<(Turn, Mount)>) -> Self {
        Self { ephemeris, course, part }
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.ephemeris.tick()
    }

    /// Moves on to `tick`, at the cost of one renewal for each stride passed. An earlier tick changes nothing.
    pub fn advance_to(&mut self, tick: Tick) {
        if let Course::Falling(stride) = &mut self.course {
            while stride.end() <= tick && stride.end() < Tick::MAX {
                self.ephemeris.advance_to(stride.end());
                *stride = stride.next(&self.ephemeris, Kernels::default());
            }
        }
        self.ephemeris.advance_to(tick);
    }

    /// The tick on which the present stride ends. A path turns by a few degrees at most in one stride, so this is
    /// a natural step for sampling it. With no celestials it is `Tick::MAX`.
    pub fn stride_end(&self) -> Tick {
        match &self.course {
            Course::Falling(stride) => stride.end(),
            Course::Riding(ride) => {
                let ticks = 1.0 / (16.0 * ride.rate.abs() * self.ephemeris.seconds_per_tick());
                self.tick().saturating_add((ticks as Tick).max(1)).min(self.ephemeris.stride_end())
            }
        }
    }

    /// Where the body is now.
    pub fn position(&self) -> DVec2 {
        self.sample().position.rounded()
    }

    /// Its velocity now.
    pub fn velocity(&self) -> DVec2 {
        self.sample().velocity
    }

    /// The celestials at the same tick.
    pub fn ephemeris(&self) -> &Ephemeris {
        &self.ephemeris
    }

    #[inline]
    fn sample(&self) -> Sample {
        let now = self.ephemeris.now();
        let state = match &self.course {
            Course::Falling(stride) => stride.state(now),
            Course::Riding(ride) => ride.state(&self.ephemeris, now),
        };
        match self.part {
            Some((turn, mount)) => Sample::new(state, turn, now).at_mount(mount),
            None => Sample::new(state, Turn::default(), now),
        }
    }
}
