//! Burns: as a pilot writes them down, and as an engine flies them.

use glam::DVec2;
use periapse_physics::{Coast, Ephemeris, Tick};
use serde::{Deserialize, Serialize};

use crate::staged::LaterPhases;
use crate::{Rocket, StagedRocket, State};

/// Integration steps in the time that a path takes to turn a radian: errors stay below a part in 10⁹.
const STEPS_PER_RADIAN: f64 = 64.0;
/// The fewest steps in a burn, so that its curve can be drawn from them.
const MIN_STEPS: Tick = 16;
/// The most, which bounds the work. Only a burn that lasts over twenty revolutions loses accuracy by it.
const MAX_STEPS: Tick = 8192;

/// One entry of a flight plan: a change of velocity centred on a tick.
///
/// Its two axes are those of the path without it, at that tick, relative to the primary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Burn {
    /// The middle of the burn.
    pub tick: Tick,
    /// m/s along the velocity.
    pub prograde: f64,
    /// m/s across it, on the side away from the primary.
    pub radial: f64,
}

impl Burn {
    /// The burn at `coast`'s present tick that adds `change`, m/s in the scene's frame.
    pub fn adding(coast: &Coast, change: DVec2) -> Self {
        let [prograde, radial] = axes(coast).map(|axis| axis.dot(change));
        Self { tick: coast.tick(), prograde, radial }
    }

    /// Its size, m/s.
    pub fn delta_v(&self) -> f64 {
        DVec2::new(self.prograde, self.radial).length()
    }

    /// The tick in which `rocket` must light its engine.
    pub fn ignition(&self, rocket: &Rocket, seconds_per_tick: f64) -> Tick {
        StagedRocket::from(*rocket).ignition(self, seconds_per_tick)
    }
}

impl StagedRocket {
    /// The tick in which it must light its engines for `burn`.
    pub fn ignition(&self, burn: &Burn, seconds_per_tick: f64) -> Tick {
        burn.tick.saturating_sub((self.head_start(burn.delta_v()) / seconds_per_tick).ceil() as Tick)
    }
}

/// Prograde and radial, now.
fn axes(coast: &Coast) -> [DVec2; 2] {
    let ephemeris = coast.ephemeris();
    let primary = ephemeris.primary_of(coast.position());
    let state =
        State::from(coast) - primary.map_or_else(State::default, |id| ephemeris.celestial(id).motion.into());
    let prograde =
        state.velocity.try_normalize().unwrap_or_else(|| state.position.perp().normalize_or(DVec2::X));
    let clockwise = primary.is_some() && state.position.perp_dot(prograde) < 0.0;
    [prograde, if clockwise { prograde.perp() } else { -prograde.perp() }]
}

/// A [`Burn`] as it is flown: at full thrust, in one fixed direction, for as long as it takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FiniteBurn {
    /// What was asked for.
    pub burn: Burn,
    /// The tick in which the engine lights.
    pub start: Tick,
    /// A tick just after it stops.
    pub end: Tick,
    /// The unit direction of thrust, in the scene's frame.
    pub direction: DVec2,
    /// The unit prograde and radial directions.
    pub axes: [DVec2; 2],
    /// m/s. Less than was asked for if the tank runs dry.
    pub delta_v: f64,
    /// s.
    pub duration: f64,
    /// kg.
    pub propellant: f64,
    /// The craft at ignition.
    pub rocket: Rocket,
    /// The phases that follow that one.
    #[serde(default)]
    later: LaterPhases,
    /// Seconds from `start` to ignition. It keeps the outcome smooth in the burn's size.
    delay: f64,
    /// The length of a tick, s.
    pub seconds_per_tick: f64,
}

impl FiniteBurn {
    /// How `rocket`, now on `coast`, flies `burn`. One whose time of ignition is past starts at once.
    pub fn new(coast: &Coast, rocket: Rocket, burn: Burn) -> Self {
        Self::staged(coast, &rocket.into(), burn)
    }

    /// The same for a craft that drops each stage as it runs dry.
    pub fn staged(coast: &Coast, rocket: &StagedRocket, burn: Burn) -> Self {
        let seconds_per_tick = coast.ephemeris().seconds_per_tick();
        let start = rocket.ignition(&burn, seconds_per_tick).max(coast.tick());
        let mut middle = coast.clone();
        middle.advance_to(burn.tick);
        let axes = axes(&middle);
        let direction = (axes[0] * burn.prograde + axes[1] * burn.radial).normalize_or(axes[0]);
        let delta_v = burn.delta_v().min(rocket.delta_v());
        let to_middle = burn.tick.saturating_sub(start) as f64 * seconds_per_tick;
        let delay = (to_middle - rocket.head_start(delta_v)).max(0.0);
        let (duration, propellant) = (rocket.burn_time(delta_v), rocket.propellant_for(delta_v));
        let end = start.saturating_add(((delay + duration) / seconds_per_tick).ceil() as Tick);
        Self {
            burn,
            start,
            end,
            direction,
            axes,
            delta_v,
            duration,
            propellant,
            rocket: rocket.first,
            later: rocket.later,
            delay,
            seconds_per_tick,
        }
    }

    /// Whether the tank runs dry before the burn is complete.
    pub fn falls_short(&self) -> bool {
        self.delta_v < self.burn.delta_v()
    }

    /// The craft after it.
    pub fn rocket_after(&self) -> Rocket {
        self.stages_after().first()
    }

    /// The craft at ignition, with all its stages.
    pub fn stages(&self) -> StagedRocket {
        StagedRocket { first: self.rocket, later: self.later }
    }

    /// The craft after it, with the stages that it has left.
    pub fn stages_after(&self) -> StagedRocket {
        self.stages().after(self.delta_v)
    }

    /// The ticks on which it drops a stage.
    pub fn drops(&self) -> Vec<Tick> {
        let tick =
            |seconds: f64| self.start + ((self.delay + seconds) / self.seconds_per_tick).ceil() as Tick;
        self.stages().drop_times(self.delta_v).into_iter().map(tick).collect()
    }

    /// What thrust has added to the position and the velocity by `tick`.
    pub fn gain(&self, tick: Tick) -> State {
        let seconds = tick.saturating_sub(self.start) as f64 * self.seconds_per_tick - self.delay;
        let (distance, speed) = self.stages().gain(seconds.min(self.duration));
        let drift = speed * (seconds - self.duration).max(0.0);
        State::new(self.direction * (distance + drift), self.direction * speed)
    }

    /// The coast that follows it, given the one that leads to it or that leaves it part of the way through.
    pub fn fly(&self, coast: &Coast) -> Coast {
        let mut coast = coast.clone();
        coast.advance_to(self.start);
        let mut powered = Powered::new(&coast, *self);
        while !powered.is_over() {
            powered.step();
        }
        powered.coast(&coast)
    }
}

/// A burn in progress. Thrust has a closed form, so only what gravity adds is integrated, by a Runge-Kutta method.
#[derive(Clone, Debug)]
pub(crate) struct Powered {
    ephemeris: Ephemeris,
    burn: FiniteBurn,
    /// The state less the burn's gain.
    free: State,
}

impl Powered {
    pub(crate) fn new(coast: &Coast, burn: FiniteBurn) -> Self {
        Self {
            ephemeris: coast.ephemeris().clone(),
            burn,
            free: State::from(coast) - burn.gain(coast.tick()),
        }
    }

    pub(crate) fn ephemeris(&self) -> &Ephemeris {
        &self.ephemeris
    }

    pub(crate) fn state(&self) -> State {
        self.free + self.burn.gain(self.ephemeris.tick())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ephemeris.tick() >= self.burn.end
    }

    /// What follows it, given the coast that it began from.
    pub(crate) fn coast(&self, before: &Coast) -> Coast {
        let (state, stages) = (self.state(), self.burn.stages());
        let mass_at = |delta_v: f64| stages.after(delta_v).first().mass;
        let share = mass_at(self.burn.delta_v) / mass_at(self.burn.gain(before.tick()).velocity.length());
        // A plan's rocket may have no bottom to its tank, or no mass that is known.
        let share = if share > 0.0 { share.clamp(1e-3, 1.0) } else { 1.0 };
        before.restarted(self.ephemeris.clone(), state.position, state.velocity, share)
    }

    pub(crate) fn step(&mut self) {
        // The ephemeris is read on whole ticks, so a step is an even number of them.
        let now = self.ephemeris.tick();
        let half = (self.longest_step().min(self.burn.end - now) / 2).max(1);
        let h = 2.0 * half as f64 * self.burn.seconds_per_tick;
        let State { position, velocity } = self.free;
        let mut gravity = |tick: Tick, free_position: DVec2| {
            self.ephemeris.advance_to(tick);
            self.ephemeris.gravity(free_position + self.burn.gain(tick).position)
        };
        // Runge-Kutta-Nyström of the fourth order. Gravity does not depend on velocity, so three evaluations do.
        let first = gravity(now, position);
        let middle = gravity(now + half, position + (velocity + first * (h / 4.0)) * (h / 2.0));
        let last = gravity(now + 2 * half, position + (velocity + middle * (h / 2.0)) * h);
        self.free.position += (velocity + (first + 2.0 * middle) * (h / 6.0)) * h;
        self.free.velocity += (first + 4.0 * middle + last) * (h / 6.0);
    }

    fn longest_step(&self) -> Tick {
        let state = self.state();
        let radian_times = self.ephemeris.celestials().map(|(_, celestial)| {
            let relative = state - celestial.motion.into();
            // Below the surface nothing is left to be accurate about, and the steps must not shrink to nothing.
            let distance = relative.position.length().max(celestial.radius);
            distance / relative.velocity.length().max((celestial.gm / distance).sqrt())
        });
        let ticks =
            radian_times.fold(f64::INFINITY, f64::min) / (STEPS_PER_RADIAN * self.burn.seconds_per_tick);
        let total_ticks = self.burn.end - self.burn.start;
        (ticks as Tick).clamp(total_ticks / MAX_STEPS, total_ticks / MIN_STEPS)
    }
}
