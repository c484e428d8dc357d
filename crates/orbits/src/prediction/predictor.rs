//! Working out a path a few steps at a time.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::path::Sample;
use super::spacing::is_smooth;
use crate::burn::Powered;
use crate::{Burn, Conic, FiniteBurn, Marker, MarkerKind, Path, Rocket, StagedRocket, State};

/// A path ends at this many samples, whatever its horizon: about 200 revolutions, and a few megabytes.
const MAX_SAMPLES: usize = 20_000;
/// Of a slow spiral, one revolution is kept each time that its energy has changed by this share. The thousand that lie
/// between would only fill the screen.
const SPIRAL_SPACING: f64 = 0.08;
/// Single ticks count as one more step for each so many.
const TICKS_PER_STEP: Tick = 4;
/// The strides that a far-sighted prediction may take between its samples, in all.
const SPARE_STRIDES: usize = 600_000;
/// A pass is near within this share of the distance to the primary.
const NEAR_PASS: f64 = 0.25;

/// What a craft is trying to reach.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a plan has one target, so its size is of no account")]
pub enum Target {
    /// A star, planet or moon.
    Celestial(CelestialId),
    /// A craft or a rock, which is taken to coast.
    Body(Coast),
}

impl Target {
    /// Its state at `ephemeris`' tick, which must not be before that of an earlier call.
    pub fn state(&mut self, ephemeris: &Ephemeris) -> State {
        match self {
            Self::Celestial(id) => ephemeris.celestial(*id).motion.into(),
            Self::Body(coast) => {
                coast.advance_to(ephemeris.tick());
                State::from(&*coast)
            }
        }
    }
}

/// How far to look: to whichever limit comes first, or to an impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Horizon {
    /// Ticks after the last burn, or after the start if there is none.
    pub ticks: Tick,
    /// Revolutions round one primary. On the way to a burn, further revolutions are flown but not kept.
    pub revolutions: f64,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a predictor has one, so its size is of no account")]
enum Flight {
    Coasting(Coast),
    /// With the coast that it began from.
    Burning(Powered, Coast),
}

impl Flight {
    fn ephemeris(&self) -> &Ephemeris {
        match self {
            Self::Coasting(coast) => coast.ephemeris(),
            Self::Burning(powered, _) => powered.ephemeris(),
        }
    }

    fn state(&self) -> State {
        match self {
            // At its touchdown a coast has stopped, but the path arrives at speed.
            Self::Coasting(coast) => {
                State::from(coast)
                    + State::new(DVec2::ZERO, coast.touchdown().map_or(DVec2::ZERO, |down| down.velocity))
            }
            Self::Burning(powered, _) => powered.state(),
        }
    }
}

/// Builds a [`Path`] within a budget of steps a call, so that a long prediction never stalls a frame.
///
/// It takes the same strides and ticks as the body will, so until the first burn the path is the future, bit for bit:
/// through air, and on to terrain.
#[derive(Clone, Debug)]
pub struct Predictor {
    flight: Flight,
    target: Option<Target>,
    horizon: Horizon,
    rocket: StagedRocket,
    /// The next burn is last.
    burns: Vec<Burn>,
    path: Path,
    primary: Option<CelestialId>,
    leg_start: Tick,
    /// Radians swept round the present primary on the present leg.
    swept: f64,
    /// Under steady thrust: the orbit's energy as the last revolution that was kept began, J/kg.
    kept_energy: f64,
    /// How many more strides may go unrecorded.
    spare_strides: usize,
    done: bool,
}

impl Predictor {
    /// Starts from a body's coast. One [under thrust](Coast::has_thrust) is followed until that ends, and the horizon's
    /// revolutions count from there.
    pub fn new(coast: Coast, horizon: Horizon) -> Self {
        Self {
            primary: coast.ephemeris().primary_of(coast.position()),
            leg_start: coast.tick(),
            path: Path::new(coast.ephemeris().seconds_per_tick()),
            flight: Flight::Coasting(coast),
            target: None,
            horizon,
            rocket: StagedRocket::default(),
            burns: Vec::new(),
            swept: 0.0,
            kept_energy: 0.0,
            spare_strides: 0,
            done: false,
        }
    }

    /// Also follows a target, for [`Frame::Target`](crate::Frame::Target) and closest approaches.
    #[must_use]
    pub fn with_target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Also flies `burns`, in the order of their ticks.
    #[must_use]
    pub fn with_plan(self, rocket: Rocket, burns: &[Burn]) -> Self {
        self.with_staged_plan(&rocket.into(), burns)
    }

    /// The same for a craft that drops each stage as it runs dry.
    #[must_use]
    pub fn with_staged_plan(self, rocket: &StagedRocket, burns: &[Burn]) -> Self {
        let mut burns = burns.to_vec();
        burns.sort_by_key(|burn| burn.tick);
        burns.reverse();
        Self { rocket: *rocket, burns, ..self }
    }

    /// Keeps only as many samples as the path needs. Otherwise it keeps one for each stride, and a single quick moon
    /// such as Phobos makes those so short that the path ends after two months. With this it goes on for five years,
    /// which takes seconds, but is wrong between its samples in any frame of a quick moon that is far away.
    #[must_use]
    pub fn far_sighted(self) -> Self {
        Self { spare_strides: SPARE_STRIDES, ..self }
    }

    /// First finishes a burn that is under way. Give [`Self::with_plan`] the rocket as it will be afterwards.
    #[must_use]
    pub fn finishing(mut self, burn: FiniteBurn) -> Self {
        self.ignite(burn);
        self
    }

    /// Takes up to `steps` more steps, of some microseconds each, and says whether the path is complete.
    pub fn advance(&mut self, steps: usize) -> bool {
        if self.path.samples.is_empty() {
            self.record(false);
        }
        let mut taken = 0;
        while taken < steps && !self.done {
            let is_ticking = matches!(&self.flight, Flight::Coasting(coast) if coast.takes_single_ticks());
            let before = self.flight.ephemeris().tick();
            self.step();
            let ticks = if is_ticking { self.flight.ephemeris().tick() - before } else { 0 };
            taken = taken.saturating_add(1 + (ticks / TICKS_PER_STEP) as usize);
        }
        self.done
    }

    /// The path so far.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole path, however long that takes.
    pub fn finish(mut self) -> Path {
        self.advance(usize::MAX);
        self.path
    }

    fn ignite(&mut self, burn: FiniteBurn) {
        if let Flight::Coasting(coast) = &self.flight {
            self.flight = Flight::Burning(Powered::new(coast, burn), coast.clone());
            self.path.burns.push(burn);
            self.swept = 0.0;
        }
    }

    fn step(&mut self) {
        let now = self.flight.ephemeris().tick();
        let ignition = self.burns.last().map(|burn| self.rocket.ignition(burn, self.path.seconds_per_tick));
        match &mut self.flight {
            Flight::Burning(powered, before) if powered.is_over() => {
                (self.leg_start, self.swept) = (now, 0.0);
                self.flight = Flight::Coasting(powered.coast(before));
            }
            Flight::Burning(powered, _) => {
                powered.step();
                self.record(true);
            }
            Flight::Coasting(coast) => {
                let limit = ignition.unwrap_or(self.leg_start.saturating_add(self.horizon.ticks));
                if now < limit {
                    let target_limit = if let Some(Target::Body(target)) = &self.target {
                        target.stride_end()
                    } else {
                        limit
                    };
                    let has_thrust = coast.has_thrust();
                    coast.advance_to_touchdown(coast.stride_end().min(limit).min(target_limit));
                    self.path.entry = coast.entry();
                    let has_burnt_out = has_thrust && !coast.has_thrust();
                    if has_thrust {
                        self.space_out_spiral();
                    }
                    if self.spare_strides > 0 && !has_thrust && self.may_skip_sample(limit) {
                        self.spare_strides -= 1;
                        return;
                    }
                    self.record(has_thrust);
                    if has_burnt_out {
                        self.swept = 0.0;
                    }
                } else if let Some(burn) = self.burns.pop() {
                    let burn = FiniteBurn::staged(&coast.clone().simplified(), &self.rocket, burn);
                    self.rocket = burn.stages_after();
                    self.ignite(burn);
                } else {
                    self.done = true;
                }
            }
        }
    }

    /// Whether the path would still be smooth with no sample before the end of the next stride.
    fn may_skip_sample(&self, limit: Tick) -> bool {
        let (Flight::Coasting(coast), Some(last)) = (&self.flight, self.path.samples.last()) else {
            return false;
        };
        let target = match self.target {
            Some(Target::Body(_)) => return false,
            Some(Target::Celestial(id)) => Some(id),
            None => None,
        };
        let seconds = (coast.stride_end() - last.tick) as f64 * self.path.seconds_per_tick;
        coast.tick() < limit
            && !coast.takes_single_ticks()
            && coast.touchdown().is_none()
            && is_smooth(coast, target, seconds)
    }

    /// Begins another revolution to keep, once the orbit has changed enough.
    fn space_out_spiral(&mut self) {
        let Some(primary) = self.primary else { return };
        let energy = Conic::around(self.flight.ephemeris(), primary, self.flight.state()).energy();
        if (energy - self.kept_energy).abs() >= SPIRAL_SPACING * self.kept_energy.abs() {
            (self.kept_energy, self.swept) = (energy, 0.0);
        }
    }

    fn record(&mut self, burning: bool) {
        let (ephemeris, craft) = (self.flight.ephemeris(), self.flight.state());
        if !craft.position.is_finite() || ephemeris.touched().is_some() {
            self.done = true;
            return;
        }
        let target = self.target.as_mut().map_or_else(State::default, |target| target.state(ephemeris));
        let (joined, leg) = (!self.path.samples.is_empty(), self.path.burns.len());
        self.path.push(Sample { tick: ephemeris.tick(), craft, target, joined, leg, burning }, ephemeris);
        if !joined {
            return;
        }
        let repeating = match self.flight {
            Flight::Burning(..) => false,
            Flight::Coasting(_) => self.swept >= TAU * if burning { 1.0 } else { self.horizon.revolutions },
        };
        let repeating = repeating && !(burning && self.passes_target_closely());
        self.mark(burning, repeating);
        self.add_swept_angle();
        if repeating && !self.done {
            self.path.leave_gap();
        }
        let round_enough = !burning && self.burns.is_empty() && self.swept >= TAU * self.horizon.revolutions;
        self.done |= round_enough || self.path.samples.len() >= MAX_SAMPLES;
    }

    /// Whether the newest segment holds a near pass by the target, and the nearest yet. A spiral keeps such a segment
    /// even from a revolution that it leaves out.
    fn passes_target_closely(&self) -> bool {
        let Some((primary, pass)) =
            self.primary.zip(self.target.as_ref().and_then(|_| self.path.find_approach()))
        else {
            return false;
        };
        let radius =
            self.flight.state().position.distance(self.flight.ephemeris().celestial(primary).motion.position);
        pass.distance()
            < self.path.closest_approach().map_or(f64::INFINITY, Marker::distance).min(NEAR_PASS * radius)
    }

    fn mark(&mut self, burning: bool, repeating: bool) {
        let (ephemeris, path) = (self.flight.ephemeris(), &mut self.path);
        let primary = ephemeris.primary_of(self.flight.state().position);
        let changed = std::mem::replace(&mut self.primary, primary) != primary;
        if changed {
            self.swept = 0.0;
        }
        let found = [
            primary.filter(|_| changed).map(|id| path.find_handover(ephemeris, id)),
            primary.filter(|_| !burning && !repeating).and_then(|id| path.find_apsis(ephemeris, id)),
            self.target.as_ref().filter(|_| !repeating).and_then(|_| path.find_approach()),
        ];
        let mut found: Vec<Marker> = found.into_iter().flatten().collect();
        found.sort_by_key(|marker| marker.tick);
        let impact = match &self.flight {
            Flight::Coasting(coast) if coast.meets_ground() => {
                coast.touchdown().map(|down| (path.mark_touchdown(down), down))
            }
            _ => path.find_impact(ephemeris),
        };
        if let Some((impact, touchdown)) = impact {
            path.touchdown = Some(touchdown);
            found.retain(|marker| marker.tick < impact.tick);
            if matches!(self.target, Some(Target::Celestial(id)) if impact.kind == MarkerKind::Impact(id)) {
                found.push(Marker { kind: MarkerKind::Approach, ..impact });
            }
            found.push(impact);
            path.end_at(impact.tick, ephemeris);
            self.done = true;
        }
        path.markers.extend(found);
    }

    fn add_swept_angle(&mut self) {
        let Some(primary) = self.primary else { return };
        let last = self.path.samples.len() - 1;
        let [from, to] = [last - 1, last]
            .map(|at| (self.path.samples[at].craft - self.path.celestial(at, primary)).position);
        self.swept += libm::atan2(from.perp_dot(to).abs(), from.dot(to));
    }
}
