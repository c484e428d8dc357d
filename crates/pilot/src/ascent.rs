//! From the ground, or from a fall, to an orbit: through air, in either direction, and across stages.
//!
//! ```text
//!                          ___.──── 3. explicit guidance: level at the cutoff radius just as the speed is there
//!                   _.─ ''
//!               . '  2. a pitch programme: lean with the speed, and stay near the wind
//!             /
//!            │  1. straight up, until the climb alone would clear the ground ahead
//! ```
//!
//! Three numbers shape it. They are chosen before lift-off, by flying the same law with a point mass some hundred times.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_orbits::{Conic, Sphere, StagedRocket, State, circular_speed, minimise};
use periapse_physics::{CelestialId, Ephemeris};
use serde::{Deserialize, Serialize};

use crate::{CONTROL_PERIOD, Command, Pointing, Vehicle};

/// The dynamic pressure times the angle of attack that a bold ascent allows itself, Pa·rad.
const BENDING_LIMIT: f64 = 900.0;
/// It eases off between these shares of a limit: that of heat, and a drag of this many times its weight.
const EASING: [f64; 2] = [0.75, 0.92];
const MOST_DRAG: f64 = 1.5;
/// The least throttle meanwhile, which leaves gimbals something to steer with.
const LEAST_THROTTLE: f64 = 0.15;
/// Guidance looks at least this many seconds ahead: it is singular at cutoff.
const SHORTEST_HORIZON: f64 = 30.0;
/// Radians of orbit that the burn at the apoapsis may take, if the ascent is to coast up to it.
const LONGEST_ROUNDING: f64 = 0.25;
/// Steps of a trial flight in the time of burning to orbital speed, and in all.
const TRIAL_STEPS: (f64, usize) = (80.0, 2000);
/// A trial that fails costs this much, m/s, less the speed that it reached.
const FAILURE: f64 = 1e6;

/// What the air makes of a craft that flies nose first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aerodynamics {
    /// The drag coefficient times area, m².
    pub drag_area: f64,
    /// The share of their thrust that its engines lose to each pascal.
    pub thrust_loss: f64,
    /// The share of its heat limit for each unit of √ρ u³.
    pub heating: f64,
}

impl Aerodynamics {
    /// From its three figures.
    pub fn new(drag_area: f64, thrust_loss: f64, heating: f64) -> Self {
        Self { drag_area, thrust_loss, heating }
    }
}

/// The memory of one ascent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ascent {
    /// The apoapsis to reach, m.
    radius: f64,
    /// 1 counter-clockwise, −1 clockwise.
    sense: f64,
    aerodynamics: Aerodynamics,
    /// Seconds that the craft needs to turn for a burn.
    notice: f64,
    /// It stays upright below this radius, beside whatever it stood by, m.
    upright_to: f64,
    /// Pa·rad.
    bending_limit: f64,
    /// The speed through the air at which the programme leans 45°, m/s.
    turning_speed: f64,
    /// The radius at which guidance takes over from the programme, m.
    guided_from: f64,
    /// m.
    cutoff_radius: f64,
    pointing: Pointing,
}

/// How a trial of an ascent came out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AscentForecast {
    /// To the circle at its apoapsis, m/s in a vacuum. Infinite if it does not get there.
    pub delta_v: f64,
    /// Until it is in that circle, s.
    pub seconds: f64,
    /// How far round it has then gone, radians.
    pub arc: f64,
}

/// What stays the same through a flight.
struct Sky<'a> {
    ephemeris: &'a Ephemeris,
    id: CelestialId,
    gm: f64,
    radius: f64,
    spin: f64,
    floor: f64,
}

impl<'a> Sky<'a> {
    fn new(ephemeris: &'a Ephemeris, id: CelestialId) -> Self {
        let (celestial, sphere) = (ephemeris.celestial(id), Sphere::of(ephemeris, id));
        let floor = sphere.floor * (1.0 + sphere.wobble(sphere.floor));
        Self { ephemeris, id, gm: celestial.gm, radius: celestial.radius, spin: celestial.motion.spin, floor }
    }

    fn density(&self, distance: f64) -> f64 {
        self.ephemeris.atmosphere(self.id).map_or(0.0, |air| air.density(distance - self.radius))
    }

    fn through_air(&self, state: State) -> DVec2 {
        state.velocity - state.position.perp() * self.spin
    }
}

/// Sets one of the three numbers of an ascent from a share of its range.
type Setter<'a> = dyn Fn(&mut Ascent, f64) + 'a;

/// What the law asks for.
struct Demand {
    direction: DVec2,
    throttle: f64,
    /// The least that is still to be gained, m/s: within it, the engines ease off so as not to overshoot.
    to_cutoff: f64,
}

impl Ascent {
    /// Plans the way from where `vehicle` is to an apoapsis of `radius` metres. `stages` is the craft in a vacuum, and
    /// `height` its own, m. A `caution` above 0 keeps it nearer the wind and makes it steeper.
    pub fn plan(
        vehicle: &Vehicle<'_>,
        (stages, aerodynamics, height): (&StagedRocket, Aerodynamics, f64),
        (ephemeris, ground): (&Ephemeris, CelestialId),
        (radius, clockwise): (f64, bool),
        caution: f64,
    ) -> (Self, AscentForecast) {
        let sky = Sky::new(ephemeris, ground);
        let radius = radius.max(1.001 * sky.floor);
        let start = State::from(vehicle.motion) - ephemeris.celestial(ground).motion.into();
        let (distance, orbital) = (start.position.length(), circular_speed(sky.gm, radius));
        let has_air = sky.density(distance) > 0.0 && distance < sky.floor;
        let lowest =
            if has_air { 0.5 * (distance + sky.floor) } else { sky.floor + 0.02 * (radius - sky.floor) };
        let mut ascent = Self {
            radius,
            sense: if clockwise { -1.0 } else { 1.0 },
            aerodynamics,
            notice: vehicle.notice(),
            upright_to: ephemeris.ground_radius(ground, vehicle.motion.position) + (2.0 + caution) * height,
            bending_limit: BENDING_LIMIT / (1.0 + 3.0 * caution),
            turning_speed: 0.15 * orbital,
            guided_from: if has_air { distance + 0.4 * (sky.floor - distance) } else { 0.0 },
            cutoff_radius: 0.5 * (lowest + radius),
            pointing: Pointing::default(),
        };
        // Coordinate descent. The speed and the cutoff's height are searched by their logarithms, since either may
        // lie anywhere across a factor of thirty.
        let setters: [&Setter<'_>; 3] = [
            &|ascent, x| {
                ascent.cutoff_radius = lowest + (radius - lowest) * libm::expm1(3.0 * x) / libm::expm1(3.0)
            },
            &|ascent, x| ascent.turning_speed = orbital * libm::exp(-3.5 * x),
            &|ascent, x| ascent.guided_from = distance + (0.1 + 0.8 * x) * (sky.floor - distance),
        ];
        for &index in if has_air { &[1, 2, 0, 1][..] } else { &[0] } {
            let with = |x: f64| {
                let mut trial = ascent;
                setters[index](&mut trial, x);
                trial
            };
            ascent = with(minimise(0.0, 1.0, |x| with(x).fly(&sky, start, stages).delta_v));
        }
        ascent.turning_speed *= 1.0 + 0.25 * caution;
        ascent.cutoff_radius += (radius - ascent.cutoff_radius) * (0.2 * caution).min(1.0);
        let forecast = ascent.fly(&sky, start, stages);
        let delta_v = if forecast.delta_v < 0.5 * FAILURE { forecast.delta_v } else { f64::INFINITY };
        (ascent, AscentForecast { delta_v, ..forecast })
    }

    /// 1 if it goes counter-clockwise, and −1 if clockwise.
    pub fn sense(&self) -> f64 {
        self.sense
    }

    /// What to do now; none once the craft can coast to its apoapsis and round its orbit off there.
    ///
    /// `ridge` is the radius of the highest ground that it could soon reach.
    pub fn step(
        &mut self,
        vehicle: &Vehicle<'_>,
        stages: &StagedRocket,
        (ephemeris, ground): (&Ephemeris, CelestialId),
        ridge: f64,
    ) -> Option<Command> {
        let state = State::from(vehicle.motion) - ephemeris.celestial(ground).motion.into();
        let full = vehicle.rocket().acceleration();
        let demand = self.demand(&Sky::new(ephemeris, ground), state, stages, full, ridge)?;
        let throttle = demand.throttle.min(demand.to_cutoff / (full * CONTROL_PERIOD));
        let now = ephemeris.tick() as f64 * ephemeris.seconds_per_tick();
        Some(self.pointing.step(vehicle, now, demand.direction, throttle))
    }

    /// The law. `full` is the acceleration at full thrust.
    fn demand(
        &self,
        sky: &Sky<'_>,
        state: State,
        stages: &StagedRocket,
        full: f64,
        ridge: f64,
    ) -> Option<Demand> {
        let (distance, up) = (state.position.length(), state.position.normalize());
        let (ahead, gravity) = (up.perp() * self.sense, sky.gm / (distance * distance));
        let (climb, across) = (up.dot(state.velocity), ahead.dot(state.velocity));
        let (wind, density) = (sky.through_air(state), sky.density(distance));
        let orbit = Conic::new(sky.gm, state.position, state.velocity);

        let shortfall = self.radius - orbit.apoapsis().unwrap_or(f64::INFINITY);
        let may_stop = across > 0.0 && (orbit.periapsis() > sky.floor || self.can_coast(&orbit, stages));
        if may_stop && shortfall < 1e-4 * self.radius {
            let coast = Demand { direction: wind.normalize_or(up), throttle: 0.0, to_cutoff: 0.0 };
            return (distance < sky.floor && density > 0.0).then_some(coast);
        }
        // A change of speed dv moves the apoapsis by at most 4 a² v dv / GM.
        let to_apoapsis =
            shortfall * sky.gm / (4.0 * self.radius * self.radius * state.velocity.length().max(1e-3));
        let to_cutoff = if may_stop { to_apoapsis } else { f64::INFINITY };

        let apex = distance + 0.5 * climb * climb.abs() / gravity;
        let elevation = if distance < self.upright_to
            || apex < ridge + (self.upright_to - ridge).abs().min(100.0)
        {
            FRAC_PI_2
        } else if distance < self.guided_from {
            FRAC_PI_2 * self.turning_speed / (self.turning_speed + wind.length())
        } else {
            // With an upward acceleration that is linear in time, the one that brings it level at the cutoff radius
            // after the time T begins at 6 Δr / T² − 4 ṙ / T.
            let lacking = (circular_speed(sky.gm, distance) - across).max(0.0);
            let horizon = (1.05 * stages.burn_time(lacking)).max(SHORTEST_HORIZON);
            let wanted = 6.0 * (self.cutoff_radius - distance) / (horizon * horizon) - 4.0 * climb / horizon;
            let lift = (wanted + gravity - across * across / distance) / full;
            libm::asin(lift.clamp(-0.15, if climb < 0.0 { 0.97 } else { 0.8 }))
        };
        let wanted = up * libm::sin(elevation) + ahead * libm::cos(elevation);
        let pressure = 0.5 * density * wind.length_squared();
        let most = self.bending_limit / pressure;
        let attack = wrap_angle(angle_of(wanted) - angle_of(wind));
        let is_bent = attack.abs() > most && up.dot(wind) > -0.2 * wind.length();
        let direction = if is_bent { direction(angle_of(wind) + most.copysign(attack)) } else { wanted };

        let heat = self.aerodynamics.heating * density.sqrt() * wind.length() * wind.length_squared();
        let drag = pressure * self.aerodynamics.drag_area / (MOST_DRAG * stages.first().mass * gravity);
        let throttle = ((EASING[1] - heat.max(drag)) / (EASING[1] - EASING[0])).clamp(LEAST_THROTTLE, 1.0);
        Some(Demand { direction, throttle: if climb < 0.0 { 1.0 } else { throttle }, to_cutoff })
    }

    /// Whether the burn that rounds this orbit off at its apoapsis is short, and there is time to turn for it.
    fn can_coast(&self, orbit: &Conic, stages: &StagedRocket) -> bool {
        let Some((apoapsis, seconds)) = orbit.apoapsis().zip(orbit.time_to_apoapsis()) else { return true };
        let speed = circular_speed(orbit.gm(), apoapsis);
        let burn = stages.burn_time(speed - orbit.angular_momentum().abs() / apoapsis);
        orbit.state().range_rate() > 0.0
            && seconds > 0.7 * burn + 1.5 * self.notice
            && burn < LONGEST_ROUNDING * apoapsis / speed
    }

    /// Flies the law with a point mass.
    fn fly(&self, sky: &Sky<'_>, start: State, stages: &StagedRocket) -> AscentForecast {
        let (mut state, mut spent, mut seconds, mut arc) = (start, 0.0, 0.0, 0.0);
        let (orbital, ground) =
            (circular_speed(sky.gm, self.radius), start.position.length().min(self.upright_to));
        let longest_step = stages.burn_time(orbital).min(self.radius / orbital) / TRIAL_STEPS.0;
        for _ in 0..TRIAL_STEPS.1 {
            let (rocket, distance) = (stages.after(spent), state.position.length());
            let density = sky.density(distance);
            let pressure =
                if density > 0.0 { sky.ephemeris.pressure(sky.id, distance - sky.radius) } else { 0.0 };
            let in_air = (1.0 - pressure * self.aerodynamics.thrust_loss).max(0.0);
            let Some(demand) = self.demand(sky, state, &rocket, in_air * rocket.acceleration(), ground)
            else {
                let orbit = Conic::new(sky.gm, state.position, state.velocity);
                let (apoapsis, to_apoapsis) =
                    (orbit.apoapsis().unwrap_or(distance), orbit.time_to_apoapsis().unwrap_or(0.0));
                let rounding = circular_speed(sky.gm, apoapsis) - orbit.angular_momentum().abs() / apoapsis;
                let coming_down = (circular_speed(sky.gm, apoapsis) - orbital).abs();
                arc +=
                    wrap_angle(angle_of(orbit.state_after(to_apoapsis).position) - angle_of(state.position))
                        .abs();
                return AscentForecast {
                    delta_v: spent + rounding + coming_down,
                    seconds: seconds + to_apoapsis,
                    arc,
                };
            };
            let push = demand.throttle * rocket.acceleration();
            let step = (longest_step / demand.throttle.max(0.25)).min(0.5 + 0.1 * seconds);
            let step = if push > 0.0 { step.min((demand.to_cutoff / push).max(0.02 * step)) } else { step };
            let wind = sky.through_air(state);
            // This form of the drag is exact for drag alone, and stable however thick the air.
            let slowing =
                0.5 * density * self.aerodynamics.drag_area / rocket.first().mass * wind.length() * step;
            let middle = state.position + 0.5 * step * state.velocity;
            let gravity = -middle * (sky.gm / (middle.length() * middle.length_squared()));
            let change =
                (demand.direction * (push * in_air) + gravity) * step - wind * (slowing / (1.0 + slowing));
            state = State::new(middle + 0.5 * step * (state.velocity + change), state.velocity + change);
            (spent, seconds, arc) =
                (spent + push * step, seconds + step, arc + state.angular_rate().abs() * step);
            let heat = self.aerodynamics.heating * density.sqrt() * wind.length() * wind.length_squared();
            if state.position.length() < ground - 1.0 || heat > 1.0 {
                break;
            }
        }
        AscentForecast { delta_v: FAILURE - state.velocity.length(), seconds, arc }
    }
}
