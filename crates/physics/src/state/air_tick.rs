//! Air through one tick, for the bodies that take single ticks.
//!
//! The load is taken in mid-tick, where the body would be without it, and is given as a [`Burn`]: half to the chord,
//! and half at the end. Verlet's method would lose its order if drag used the velocity at the start.
//!
//! Pure drag, u' = −k u², takes u to u / (1 + k u dt) exactly. So the whole force is divided by that same factor, which
//! keeps the second order, and never turns a body back, however large its parachute. The torque is divided likewise
//! by what its own damping and stiffness would do in a tick.

use glam::DVec2;

use super::State;
use crate::air::{Sky, WindAxes};
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::thrust::Burn;
use crate::{AirPeaks, CanopyState, Event};

/// An armed parachute takes sinking faster than this for falling, m/s. A body that settles on the ground is slower.
const FALLING_SPEED: f64 = 0.5;

impl State {
    /// Whether some body may need the air on every tick.
    #[inline]
    pub(crate) fn has_air_ticks(&self) -> bool {
        self.ephemeris.has_air()
            && !(self.with_carry.owners().is_empty() && self.without_carry.owners().is_empty())
    }

    pub(crate) fn may_feel_air_in_tick(&self, index: Index) -> bool {
        self.ephemeris.has_air() && matches!(self.body(index).regime, Regime::Ticking(_))
    }

    /// After thrust, and before the bodies are moved: adds the air to `burns`, which stay sorted by root.
    pub(crate) fn start_air(&mut self, burns: &mut Vec<Burn>, events: &mut Vec<Event>) {
        let thrusting = burns.len();
        let (carried, mut axes) = (self.with_carry.owners().len(), std::mem::take(&mut self.wind_axes));
        for slot in 0..carried + self.without_carry.owners().len() {
            let root = match slot.checked_sub(carried) {
                None => self.with_carry.owners()[slot],
                Some(slot) => self.without_carry.owners()[slot],
            };
            let Some(total) = self.fly_through_air(root, &mut axes, events) else { continue };
            let half = MotionDelta { velocity: total.velocity / 2.0, spin: total.spin / 2.0, ..total };
            self.apply_burn_delta(root, half);
            match burns[..thrusting].binary_search_by_key(&root, |burn| burn.root) {
                Ok(place) => burns[place].add(total, half),
                Err(_) => burns.push(Burn { root, total, deferred: half, has_thrust: false }),
            }
        }
        self.wind_axes = axes;
        burns.sort_unstable_by_key(|burn| burn.root);
    }

    /// Heats a ticking root and works its parachutes for one tick, and returns what that does to its motion. None in a
    /// vacuum.
    fn fly_through_air(
        &mut self,
        root: Index,
        axes: &mut WindAxes,
        events: &mut Vec<Event>,
    ) -> Option<MotionDelta> {
        let (now, body) = (self.now(), self.body(root));
        let Regime::Ticking(ticking) = &body.regime else { return None };
        let (position, chord) = self.packed_state(ticking);
        let sky = Sky::holding(&self.ephemeris, position)?;
        // The chord is half a tick behind. Other celestials pull the body and the air alike, so they are left out.
        let (up, distance) = sky.offset.normalize_and_length();
        let behind = self.ephemeris.seconds_into_stride(now) - now.dt / 2.0;
        let velocity = chord
            - self.ephemeris.record(sky.id).path.velocity(behind)
            - up * (sky.gm / (distance * distance) * now.dt);
        let flow = sky.flow(sky.offset + velocity * (now.dt / 2.0), velocity)?;
        let turning = (body.turn.heading_at(now.plus(now.dt / 2.0)), body.turn.spin);
        let load = self.load(root, &flow, turning, axes);

        let inertia = self.inertia(root);
        let easing =
            1.0 + load.force.length() * now.dt / (body.mass * flow.velocity.length()).max(f64::MIN_POSITIVE);
        let acceleration = load.force / (body.mass * easing);
        let spin = load.torque * now.dt / (inertia + (load.damping + load.stiffness * now.dt) * now.dt);
        if !self.airframes.is_empty() {
            // Its own drag has slowed it by mid-tick.
            let dynamic_pressure = flow.dynamic_pressure() / easing;
            let heat_flux = flow.heat_flux(1.0) / (easing * easing.sqrt());
            let moment = AirPeaks { deceleration: acceleration.length(), dynamic_pressure, heat_flux };
            let is_low =
                self.airframes_of(&root).flat_map(|(_, airframe)| &airframe.canopies).any(|canopy| {
                    canopy.state == CanopyState::Armed
                        && distance - self.ephemeris.top_radius(sky.id) < canopy.opens_at
                });
            let is_falling = up.dot(velocity) < -FALLING_SPEED;
            let altitude = if is_low && is_falling {
                self.ephemeris.altitude(sky.id, position.rounded())
            } else {
                f64::INFINITY
            };
            self.wear(root, moment, altitude, axes, events);
        }
        Some(MotionDelta { velocity: acceleration * now.dt, spin, position: DVec2::ZERO, heading: 0.0 })
    }

    /// What a tick of air does to each airframe of a root. `altitude` is infinite unless it is falling.
    fn wear(
        &mut self,
        root: Index,
        moment: AirPeaks,
        altitude: f64,
        axes: &WindAxes,
        events: &mut Vec<Event>,
    ) {
        let dt = self.now().dt;
        self.note_peaks(root, moment, axes, |body, airframe, flux| {
            for (canopy, parachute) in airframe.canopies.iter_mut().enumerate() {
                let before = parachute.state;
                parachute.step(dt, moment.dynamic_pressure, altitude);
                events.extend(body.and_then(|body| match (before, parachute.state) {
                    (CanopyState::Armed, CanopyState::Open(_)) => Some(Event::CanopyOpened { body, canopy }),
                    (CanopyState::Open(_), CanopyState::Torn) => Some(Event::CanopyTorn { body, canopy }),
                    _ => None,
                }));
            }
            let share = airframe.scorching(flux, dt);
            events.extend(body.filter(|_| share > 0.0).map(|body| Event::Overheated { body, share }));
        });
    }
}
