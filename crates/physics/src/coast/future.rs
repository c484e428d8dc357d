use glam::DVec2;

use super::alone::Alone;
use super::outcome::{Entry, Touchdown};
use crate::air::{Flow, Medium, Resistance, stride_through_air};
use crate::arc::ArcFlight;
use crate::body::Regime;
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::long_stride::AnyStride;
use crate::motion::{Mount, Sample, Turn};
use crate::ride::Ride;
use crate::series::Series;
use crate::state::State;
use crate::stride::Stride;
use crate::{Aim, Ephemeris, Kernels, Tick};

/// One body's future, with no other bodies round it: if nothing pushes it, or
/// [under its present thrust](crate::World::coast_under_thrust).
///
/// It takes the same strides and ticks as the body, so it foretells that body bit for bit. Under thrust, or in a world
/// with any air, terrain or celestial so compact that gravity near it changes within a few ticks, it stays where it
/// [touches down](Self::touchdown). Otherwise it passes through surfaces.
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
    Alone(Box<Alone>),
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one")]
enum Course {
    Falling(AnyStride, Faller),
    Riding(Ride),
}

/// What a body's strides depend on, besides its state.
#[derive(Clone, Copy, Debug)]
struct Faller {
    resistance: Resistance,
    is_precise: bool,
}

impl Faller {
    const POINT: Self = Self { resistance: Resistance { coefficient: 0.0, floor: None }, is_precise: true };
}

impl Course {
    /// Thick air is taken for none.
    #[inline]
    fn falling(ephemeris: &Ephemeris, exact: (Compensated, Compensated), faller: Faller) -> Self {
        let (Faller { resistance, is_precise }, kernels) = (faller, Kernels::default());
        let (state, feels_air) = ((exact.0, exact.1.high), resistance.coefficient != 0.0);
        if ephemeris.is_close(state) {
            let end = ArcFlight::new(ephemeris, state, DVec2::ZERO, None, kernels).finish().state;
            let path = Series::joining(state, end, ephemeris.seconds_per_tick());
            let stride = Stride { path, start: ephemeris.tick(), ticks: 1, drag_bound: 0.0 };
            return Self::Falling(AnyStride::Short(stride), faller);
        }
        let flow = if feels_air { Flow::at(ephemeris, state) } else { None };
        let through = |medium| AnyStride::Short(stride_through_air(ephemeris, state, medium, kernels));
        let stride = match flow.filter(|flow| !resistance.is_thick(flow)) {
            Some(flow) => through(Medium::Thin(flow, resistance)),
            None if is_precise => AnyStride::longest(ephemeris, exact, feels_air, kernels),
            None if feels_air => through(Medium::Vacuum),
            None => AnyStride::Short(Stride::new(ephemeris, state, kernels)),
        };
        Self::Falling(stride, faller)
    }
}

impl Coast {
    /// Free fall from `position` and `velocity` at the ephemeris' present tick, of a point that feels no air and passes
    /// through surfaces.
    pub fn new(ephemeris: Ephemeris, position: DVec2, velocity: DVec2) -> Self {
        let course = Course::falling(&ephemeris, (position.into(), velocity.into()), Faller::POINT);
        Self(Flight::Free { ephemeris, course, part: None })
    }

    /// That of a body if its thrust ends now.
    pub(crate) fn of(state: &State, index: Index) -> Self {
        let is_riding = matches!(state.body(state.root(index)).regime, Regime::Riding(_));
        let ephemeris = &state.ephemeris;
        if is_riding || !(ephemeris.has_air() || ephemeris.has_terrain() || ephemeris.may_need_substeps()) {
            return Self::free(state, index);
        }
        let mut alone = Alone::new(state.alone(index));
        alone.state.cut_thrust(alone.root());
        Self(Flight::Alone(Box::new(alone)))
    }

    pub(crate) fn under_thrust(state: &State, index: Index) -> Self {
        Self(Flight::Alone(Box::new(Alone::new(state.alone(index)))))
    }

    pub(crate) fn free(state: &State, index: Index) -> Self {
        let (root, whole) = (state.root(index), state.mass_properties(state.root(index)));
        let resistance = if state.ephemeris.has_air() {
            Resistance { floor: None, ..state.resistance(root, 0.0) }
        } else {
            Resistance::default()
        };
        let faller = Faller { resistance, is_precise: state.body(root).is_precise };
        let course = match &state.body(root).regime {
            Regime::Striding(stride) => Course::Falling(AnyStride::Short(*stride), faller),
            Regime::LongStriding(stride) => Course::Falling(AnyStride::Long(**stride), faller),
            Regime::Riding(ride) => Course::Riding(*ride),
            _ => {
                let Sample { position, velocity, .. } = whole.centred(state.sample(root, 0.0));
                Course::falling(&state.ephemeris, (position, velocity.into()), faller)
            }
        };
        let mount = Mount { offset: state.mount(index).offset - whole.centre, ..state.mount(index) };
        let part = (root != index).then(|| (state.turn_at(root, state.now()), mount));
        Self(Flight::Free { ephemeris: state.ephemeris.clone(), course, part })
    }

    /// The same from now on, but quick to copy and smooth in its start, as a search needs: it has no thrust, feels only
    /// air that is thin enough for strides, and passes through surfaces.
    #[must_use]
    pub fn simplified(self) -> Self {
        if let Flight::Alone(alone) = &self.0 { Self::free(&alone.state, alone.body) } else { self }
    }

    /// The same [simplified](Self::simplified), for the centre of mass of its body's assembly. Only that point falls
    /// freely, whichever way the assembly turns.
    #[must_use]
    pub fn centred(self) -> Self {
        let mut coast = self.simplified();
        if let Flight::Free { part, .. } = &mut coast.0 {
            *part = None;
        }
        coast
    }

    /// Takes its body's nose to be held at `angle` radians from `aim` in air, whatever torque that needs, until a
    /// parachute opens.
    #[must_use]
    pub fn holding(mut self, aim: Aim, angle: f64) -> Self {
        if let Flight::Alone(alone) = &mut self.0 {
            alone.hold = Some((aim, angle));
        }
        self
    }

    /// The same body after a burn: from `position` and `velocity` at the ephemeris' tick, with `mass_share` of its
    /// assembly's mass left.
    #[must_use]
    pub fn restarted(&self, ephemeris: Ephemeris, position: DVec2, velocity: DVec2, mass_share: f64) -> Self {
        let faller = match &self.0 {
            Flight::Alone(alone) => {
                let mut alone = alone.clone();
                let mass = alone.state.mass_properties(alone.root()).mass * mass_share;
                alone.restart(ephemeris, (position, velocity), mass);
                return Self(Flight::Alone(alone));
            }
            &Flight::Free { course: Course::Falling(_, mut faller), .. } => {
                faller.resistance.coefficient /= mass_share;
                faller
            }
            Flight::Free { .. } => Faller::POINT,
        };
        let course = Course::falling(&ephemeris, (position.into(), velocity.into()), faller);
        Self(Flight::Free { ephemeris, course, part: None })
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.ephemeris().tick()
    }

    /// Moves on to `tick`, at the cost of one renewal for each stride passed. An earlier tick changes nothing.
    pub fn advance_to(&mut self, tick: Tick) {
        self.advance_to_touchdown(tick);
        if let Flight::Alone(alone) = &mut self.0 {
            alone.advance(tick);
        }
    }

    /// The same, but stops at the tick of its touchdown.
    pub fn advance_to_touchdown(&mut self, tick: Tick) {
        match &mut self.0 {
            Flight::Free { ephemeris, course, .. } => {
                while let Course::Falling(stride, faller) = course
                    && stride.end() <= tick
                    && stride.end() < Tick::MAX
                {
                    ephemeris.advance_to(stride.end());
                    *course = Course::falling(ephemeris, stride.exact_state(ephemeris.now()), *faller);
                }
                ephemeris.advance_to(tick);
            }
            Flight::Alone(alone) => alone.advance(tick),
        }
    }

    /// The tick on which the present stride ends, or the present piece of a long one. A path turns by a few degrees at
    /// most by then, so this is a natural step for sampling it.
    /// With no celestials and no thrust it is `Tick::MAX`.
    pub fn stride_end(&self) -> Tick {
        let riding = |ride: &Ride| {
            let ticks = 1.0 / (16.0 * ride.rate.abs() * self.ephemeris().seconds_per_tick());
            self.tick().saturating_add((ticks as Tick).max(1)).min(self.ephemeris().stride_end())
        };
        match &self.0 {
            Flight::Free { course: Course::Falling(AnyStride::Long(stride), _), .. } => {
                stride.next_sample(self.tick())
            }
            Flight::Free { course: Course::Falling(stride, _), .. } => stride.end(),
            Flight::Free { course: Course::Riding(ride), .. } => riding(ride),
            Flight::Alone(alone) if alone.takes_single_ticks() => alone.next_sample(),
            Flight::Alone(alone) => match &alone.state.body(alone.root()).regime {
                Regime::Riding(ride) => riding(ride),
                Regime::LongStriding(stride) => stride.next_sample(self.tick()),
                _ => alone.state.due(alone.root()),
            },
        }
    }

    /// Whether it now takes single ticks, each of which costs about what a stride does.
    pub fn takes_single_ticks(&self) -> bool {
        self.alone().is_some_and(Alone::takes_single_ticks)
    }

    /// Whether thrust still acts on it.
    pub fn has_thrust(&self) -> bool {
        self.alone().is_some_and(|alone| alone.state.is_thrusting(alone.root()))
    }

    /// Whether it ends on the ground, and does not pass through.
    pub fn meets_ground(&self) -> bool {
        self.alone().is_some()
    }

    /// Where its outline first met the ground, once it has.
    pub fn touchdown(&self) -> Option<Touchdown> {
        self.alone()?.touchdown
    }

    /// What the air has done to it so far. None if it has met none, or has no [airframe](crate::Airframe).
    pub fn entry(&self) -> Option<Entry> {
        self.alone()?.entry()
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
            Flight::Alone(alone) => &alone.state.ephemeris,
        }
    }

    fn alone(&self) -> Option<&Alone> {
        if let Flight::Alone(alone) = &self.0 { Some(alone) } else { None }
    }

    #[inline]
    fn sample(&self) -> Sample {
        let (ephemeris, course, part) = match &self.0 {
            Flight::Free { ephemeris, course, part } => (ephemeris, course, *part),
            Flight::Alone(alone) => return alone.state.sample(alone.body, 0.0),
        };
        let now = ephemeris.now();
        let state = match course {
            Course::Falling(stride, _) => stride.state(now),
            Course::Riding(ride) => ride.state(ephemeris, now),
        };
        match part {
            Some((turn, mount)) => Sample::new(state, turn, now).at_mount(mount),
            None => Sample::new(state, Turn::default(), now),
        }
    }
}
