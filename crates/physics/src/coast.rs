use glam::DVec2;

use crate::handle::Index;
use crate::motion::{Mount, Sample, Turn};
use crate::ride::Ride;
use crate::state::State;
use crate::stride::Stride;
use crate::{Ephemeris, Kernels, Tick};

/// How far apart a path is sampled while its thrust needs single ticks.
const SAMPLE_TICKS: Tick = 32;

/// One body's future, with no world round it: if nothing pushes it, or
/// [under its present thrust](crate::World::coast_under_thrust). It passes through surfaces.
///
/// It takes the same strides as the body, so it foretells that body bit for bit.
#[derive(Clone, Debug)]
pub struct Coast(Flight);

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "plans clone the usual one by the thousand, and a box would allocate"
)]
enum Flight {
    Free {
        ephemeris: Ephemeris,
        course: Course,
        /// For one part of an assembly: how the root turns, and where the part sits on it.
        part: Option<(Turn, Mount)>,
    },
    /// A state that holds the body's assembly alone, and the body.
    Powered(Box<State>, Index),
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
        Self(Flight::Free { ephemeris, course, part })
    }

    pub(crate) fn powered((alone, body): (State, Index)) -> Self {
        Self(Flight::Powered(Box::new(alone), body))
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.ephemeris().tick()
    }

    /// Moves on to `tick`, at the cost of one renewal for each stride passed. An earlier tick changes nothing.
    pub fn advance_to(&mut self, tick: Tick) {
        match &mut self.0 {
            Flight::Free { ephemeris, course, .. } => {
                if let Course::Falling(stride) = course {
                    while stride.end() <= tick && stride.end() < Tick::MAX {
                        ephemeris.advance_to(stride.end());
                        *stride = stride.next(ephemeris, Kernels::default());
                    }
                }
                ephemeris.advance_to(tick);
            }
            Flight::Powered(state, _) => state.advance_alone(tick),
        }
    }

    /// The tick on which the present stride ends. A path turns by a few degrees at most in one stride, so this is
    /// a natural step for sampling it. With no celestials and no thrust it is `Tick::MAX`.
    pub fn stride_end(&self) -> Tick {
        match &self.0 {
            Flight::Free { course: Course::Falling(stride), .. } => stride.end(),
            Flight::Free { course: Course::Riding(ride), ephemeris, .. } => {
                let ticks = 1.0 / (16.0 * ride.rate.abs() * ephemeris.seconds_per_tick());
                self.tick().saturating_add((ticks as Tick).max(1)).min(ephemeris.stride_end())
            }
            Flight::Powered(state, _) if state.has_burns() => self.tick() + SAMPLE_TICKS,
            &Flight::Powered(ref state, body) => state.due(state.root(body)),
        }
    }

    /// Whether thrust still acts on it.
    pub fn has_thrust(&self) -> bool {
        matches!(&self.0, Flight::Powered(state, body) if state.is_thrusting(state.root(*body)))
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
        match &self.0 {
            Flight::Free { ephemeris, .. } => ephemeris,
            Flight::Powered(state, _) => &state.ephemeris,
        }
    }

    #[inline]
    fn sample(&self) -> Sample {
        let (ephemeris, course, part) = match &self.0 {
            Flight::Free { ephemeris, course, part } => (ephemeris, course, *part),
            Flight::Powered(state, body) => return state.sample(*body, 0.0),
        };
        let now = ephemeris.now();
        let state = match course {
            Course::Falling(stride) => stride.state(now),
            Course::Riding(ride) => ride.state(ephemeris, now),
        };
        match part {
            Some((turn, mount)) => Sample::new(state, turn, now).at_mount(mount),
            None => Sample::new(state, Turn::default(), now),
        }
    }
}
