//! A stride under steady thrust: Taylor polynomials of a root's position and heading.
//!
//! The path is that of the point of the hull at which the centre of mass stood when the stride began, so that mounts
//! stay fixed within it. With tanks at r that lose ṁ each second, and Q = Σ ṁ r,
//!
//! ```text
//! m(t) = m − t Σ ṁ                        1/m(t) is a geometric series
//! c(t) = −Q t / m(t)                      where the centre of mass has got to
//! I(t) = I − t Σ ṁ (k² + r²) − m(t) c²    for each tank's radius of gyration k
//! θ''  = (τ − c × F) / I(t)               or, if it is steered, θ' is the aim's rate
//! x''  = g + R(θ) (F / m(t) + θ'² c − θ'' c⊥)
//! ```
//!
//! The last two terms carry the centre's acceleration back to the point. The unit vector u of the heading has
//! u' = θ' u⊥, which gives each of its terms from those before. So the thrust's term n needs the path only up to
//! n + 1, and joins gravity's recurrence.
//!
//! Gravity is taken at the point and not at c, which is off by the tide over a few per cent of the hull's length.

use glam::DVec2;
use periapse_geometry::{direction, wrap_angle};
use serde::{Deserialize, Serialize};

use crate::air::{Drag, Medium, ticks_above_air};
use crate::motion::{Sample, Turn};
use crate::series::{ORDERS, Series};
use crate::settings::Instant;
use crate::steering::{Aim, AimSeries, Steering};
use crate::stride::{Stride, add_forces};
use crate::{Ephemeris, Kernels};

/// A shorter stride costs more than its ticks.
const SHORTEST_TICKS: u32 = 8;
/// The time scale of a turn, in radians. A sine's series converges far faster than gravity's.
const TURN_SCALE: f64 = 4.0;
/// A new allowance is this many times what is needed, and is kept until it is too little or twice too much.
const ALLOWANCE_SLACK: f64 = 1.25;

/// The first terms of a function of time.
type Terms<T> = [T; ORDERS];

/// A root's mass and thrust as a stride begins, in its own frame and about its centre of mass.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Propulsion {
    pub(crate) mass: f64,
    pub(crate) inertia: f64,
    pub(crate) force: DVec2,
    pub(crate) torque: f64,
    /// Σ ṁ, Q and Σ ṁ (k² + r²).
    pub(crate) mass_flow: f64,
    pub(crate) moment_flow: DVec2,
    pub(crate) inertia_flow: f64,
    /// Seconds until a tank runs dry.
    pub(crate) endurance: f64,
    /// How far its outlines and sensors reach, m.
    pub(crate) extent: f64,
    pub(crate) has_parts: bool,
}

/// A steering law, and the part that pays for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SteeringTank {
    pub(crate) steering: Steering,
    /// kg.
    pub(crate) propellant: f64,
    /// What its thrust takes as well, kg/s.
    pub(crate) flow: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PoweredStride {
    pub(crate) stride: Stride,
    /// Radians, against seconds since the start.
    heading: [f64; ORDERS + 1],
    /// What steering burns, spread evenly over the stride, kg/s. It is too little to bend the path within one.
    pub(crate) steering_flow: f64,
    /// For the broad phase: a bound on how fast any point departs from free fall at a steady spin, m/s². It changes
    /// seldom, since each change costs new tubes.
    pub(crate) allowance: f64,
}

impl PoweredStride {
    /// Starts at the ephemeris' present tick, and ends before a tank runs dry or steering falls behind. None if that
    /// leaves too few ticks. `allowance` is that of the stride before, if there was one.
    pub(crate) fn new(
        ephemeris: &Ephemeris,
        start: Sample,
        propulsion: &Propulsion,
        steering: Option<SteeringTank>,
        (medium, allowance): (Medium, f64),
        kernels: Kernels,
    ) -> Option<Self> {
        let dt = ephemeris.seconds_per_tick();
        let mut drag = match medium {
            Medium::Thin(flow, resistance) => Some(Drag::new(ephemeris, &flow, resistance)),
            Medium::Vacuum => None,
        };
        let aim = steering.map(|tank| tank.steering.aim);
        let (mut path, heading, time_scale) =
            expand(ephemeris, start, propulsion, aim, drag.as_mut(), kernels);
        let to_burnout = (propulsion.endurance / dt - 1.0) as u32;
        let ticks = path.limit_to(time_scale, dt).min(ephemeris.stride_ticks()).min(to_burnout);
        let ticks = match &drag {
            _ if ticks < SHORTEST_TICKS => ticks,
            Some(drag) => drag.limit(&path, ticks, dt),
            None => ticks_above_air(ephemeris, &path, ticks),
        };
        let stride = Stride { path, start: ephemeris.tick(), ticks, drag_bound: 0.0 };
        let mut powered = Self { stride, heading, steering_flow: 0.0, allowance };
        if !powered.is_finite() {
            return None;
        }
        if let Some(tank) = steering {
            while powered.stride.ticks >= SHORTEST_TICKS && !powered.charge_steering(propulsion, tank, dt) {
                powered.stride.ticks /= 2;
            }
        }
        if powered.stride.ticks < SHORTEST_TICKS {
            return None;
        }
        let seconds = f64::from(powered.stride.ticks) * dt;
        let needed = powered.departure_from_free_fall(propulsion, seconds)
            + drag.map_or(0.0, |drag| drag.bound(seconds));
        if !(needed..=2.0 * needed).contains(&allowance) {
            powered.allowance = ALLOWANCE_SLACK * needed;
        }
        Some(powered)
    }

    /// The steady turn that agrees with its heading and spin `at`.
    #[inline]
    pub(crate) fn turn(&self, at: Instant) -> Turn {
        let seconds = at.seconds_since(self.stride.start);
        let (mut heading, mut spin) = (0.0, 0.0);
        for &term in self.heading.iter().rev() {
            (heading, spin) = (heading * seconds + term, spin * seconds + heading);
        }
        Turn::new(heading, spin, at)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.stride.path.is_finite()
            && (self.heading.iter().sum::<f64>() + self.steering_flow + self.allowance).is_finite()
    }

    /// Sets what steering burns, and returns whether it has the torque and the propellant for the whole stride.
    fn charge_steering(&mut self, propulsion: &Propulsion, tank: SteeringTank, dt: f64) -> bool {
        let seconds = f64::from(self.stride.ticks) * dt;
        let torque = |share: f64| self.steering_torque(propulsion, share * seconds).abs();
        let [first, middle, last] = [0.0, 0.5, 1.0].map(torque);
        // Simpson's rule.
        self.steering_flow = tank.steering.consumption * (first + 4.0 * middle + last) / 6.0;
        first.max(middle).max(last) <= tank.steering.max_torque
            && (self.steering_flow == 0.0
                || (tank.flow + self.steering_flow) * (seconds + dt) < tank.propellant)
    }

    /// θ'', with each term passed through `each`.
    fn angular_acceleration(&self, seconds: f64, each: impl Fn(f64) -> f64) -> f64 {
        let term = |power: usize| each(self.heading[power]) * (power * (power - 1)) as f64;
        (2..self.heading.len()).rev().fold(0.0, |sum, power| sum * seconds + term(power))
    }

    /// What steering must add to the thrust's own torque, N m.
    fn steering_torque(&self, propulsion: &Propulsion, seconds: f64) -> f64 {
        let mass = propulsion.mass - propulsion.mass_flow * seconds;
        let centre = propulsion.moment_flow * (-seconds / mass);
        let inertia = propulsion.inertia - propulsion.inertia_flow * seconds - mass * centre.length_squared();
        inertia * self.angular_acceleration(seconds, |term| term)
            - (propulsion.torque - centre.perp_dot(propulsion.force))
    }

    /// A change of spin moves an outline, and a part also goes round its root. Arms count double, since the centre of
    /// mass may move across the whole assembly while one allowance holds.
    fn departure_from_free_fall(&self, propulsion: &Propulsion, seconds: f64) -> f64 {
        let angular = self.angular_acceleration(seconds, f64::abs);
        let spin = if propulsion.has_parts { self.heading[1].abs() + angular * seconds } else { 0.0 };
        propulsion.force.length() / (propulsion.mass - propulsion.mass_flow * seconds)
            + 2.0 * propulsion.extent * (angular + spin * spin)
    }
}

/// The path, the heading, and the shortest time scale of either.
fn expand(
    ephemeris: &Ephemeris,
    start: Sample,
    propulsion: &Propulsion,
    aim: Option<Aim>,
    mut drag: Option<&mut Drag>,
    kernels: Kernels,
) -> (Series, [f64; ORDERS + 1], f64) {
    let mut path = Series::starting(start.position, start.velocity);
    let mut aim = aim.map(|aim| AimSeries::new(aim, ephemeris, &path));
    let inverse_mass = inverse_mass(propulsion);
    // A steered spin changes slowly, and here matters only through the small shift of the centre.
    let mut spin =
        if aim.is_some() { constant(start.spin) } else { free_spin(propulsion, &inverse_mass, start.spin) };
    let push = push_in_own_frame(propulsion, &inverse_mass, &spin);

    let mut nose = [direction(start.heading); ORDERS];
    let mut time_scale = add_forces(&mut path, ephemeris, push[0].length(), kernels, |order, path| {
        if order > 0 {
            if let Some(aim) = &mut aim {
                spin[order - 1] = aim.rate_term(path, order - 1);
            }
            let turning: DVec2 = (0..order).map(|low| nose[order - 1 - low] * spin[low]).sum();
            nose[order] = turning.perp() / order as f64;
        }
        let thrust = (0..=order).map(|low| nose[low].rotate(push[order - low])).sum();
        drag.as_mut().map_or(thrust, |drag| thrust + drag.term(order, path))
    });
    if let Some(aim) = &mut aim {
        spin[ORDERS - 1] = aim.rate_term(&path, ORDERS - 1);
        time_scale = time_scale.min(aim.time_scale());
    }
    let scales = [
        propulsion.mass / propulsion.mass_flow,
        propulsion.inertia / propulsion.inertia_flow,
        TURN_SCALE / spin[0].abs(),
        1.0 / spin[1].abs().sqrt(),
        1.0 / libm::cbrt(spin[2].abs()),
    ];
    let heading = std::array::from_fn(|power| match power {
        0 => wrap_angle(start.heading),
        _ => spin[power - 1] / power as f64,
    });
    (path, heading, scales.into_iter().fold(time_scale, f64::min))
}

fn constant(value: f64) -> Terms<f64> {
    std::array::from_fn(|order| if order == 0 { value } else { 0.0 })
}

fn inverse_mass(propulsion: &Propulsion) -> Terms<f64> {
    let (mut terms, drain) = ([1.0 / propulsion.mass; ORDERS], propulsion.mass_flow / propulsion.mass);
    (1..ORDERS).for_each(|order| terms[order] = terms[order - 1] * drain);
    terms
}

/// θ' when only the thrust turns it.
fn free_spin(propulsion: &Propulsion, inverse_mass: &Terms<f64>, start: f64) -> Terms<f64> {
    let Propulsion { moment_flow, force, .. } = *propulsion;
    let torque = |order: usize| match order {
        0 => propulsion.torque,
        _ => moment_flow.perp_dot(force) * inverse_mass[order - 1],
    };
    let inertia = |order: usize| match order {
        1 => -propulsion.inertia_flow,
        _ => -moment_flow.length_squared() * inverse_mass[order - 2],
    };
    let (mut spin, mut acceleration) = (constant(start), [0.0; ORDERS]);
    for order in 0..ORDERS - 1 {
        let known: f64 = (0..order).map(|low| acceleration[low] * inertia(order - low)).sum();
        acceleration[order] = (torque(order) - known) / propulsion.inertia;
        spin[order + 1] = acceleration[order] / (order + 1) as f64;
    }
    spin
}

/// F/m + θ'² c − θ'' c⊥.
fn push_in_own_frame(propulsion: &Propulsion, inverse_mass: &Terms<f64>, spin: &Terms<f64>) -> Terms<DVec2> {
    let mut push = inverse_mass.map(|term| propulsion.force * term);
    if propulsion.moment_flow != DVec2::ZERO {
        for order in 0..ORDERS - 1 {
            let squared: f64 = (0..=order).map(|low| spin[low] * spin[order - low]).sum();
            let acceleration = spin[order + 1] * (order + 1) as f64;
            let swing = propulsion.moment_flow.perp() * acceleration - propulsion.moment_flow * squared;
            // c has no term of order 0.
            for (term, inverse_mass) in push[order + 1..].iter_mut().zip(inverse_mass) {
                *term += swing * *inverse_mass;
            }
        }
    }
    push
}
