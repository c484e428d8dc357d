//! Coming down through air: shield or engines first, under parachutes, and braking where the air would be too much.

use periapse_orbits::{Conic, Lander, Rocket, Sphere, StagedRocket, State, bisect};
use periapse_physics::{CanopyState, CelestialId, Tick};
use periapse_pilot::{CONTROL_PERIOD, Pointing, Vehicle};

use super::apply::{Chore, Step};
use super::traffic::reach;
use crate::query::{Drive, legs, open_parachute_area};
use crate::{Craft, DVec2, seconds_in, ticks_in};

/// Seconds above the air at which it turns to face it, besides the time that turning takes; and at which it drops what
/// it does not need, for each tactic. What is dropped early drifts far, but takes its thrusters with it.
const TURNING_LEAD: f64 = 30.0;
const DROPPING_LEADS: [f64; 5] = [900.0, 300.0, 1800.0, 120.0, 600.0];
/// A fall is steep if its periapsis is below this share of the radius.
const STEEP: f64 = 0.8;
/// The engines brake between these shares of a limit.
const EASING: [f64; 2] = [0.6, 0.85];
/// It looks ahead in so many steps, of at most so many seconds, and counts on this much throttle meanwhile.
const FORESIGHT: (u32, f64) = (40, 10.0);
const PLANNED_THROTTLE: f64 = 0.8;
/// The dynamic pressure that each tactic allows, in multiples of what its thrusters could surely hold it against.
const PRESSURE_LIMITS: [f64; 5] = [f64::INFINITY, 10.0, 3.0, 1.0, 0.3];
/// Meanwhile it would stop sinking in this many seconds. It tips its thrust by at most so much, and so many Pa·rad.
const LEVELLING_TIME: f64 = 120.0;
const MOST_TIP: (f64, f64) = (0.7, 1000.0);
/// The share of its thrust that the last braking counts on, and the metres that it leaves in hand.
const BRAKING_MARGIN: (f64, f64) = (0.7, 150.0);

/// The parachutes of a craft and its stages, with how far each has come.
pub(super) fn parachutes(craft: Craft<'_>) -> impl Iterator<Item = (&crate::Parachute, CanopyState)> {
    craft.vessel().into_iter().flat_map(Craft::parachutes)
}

/// Whether a stage is to stay on through an entry: it is a heat shield, or carries parachutes.
pub(super) fn is_for_entry(lead: Craft<'_>, stage: Craft<'_>) -> bool {
    let has_engine = stage.class().thrusters.iter().any(|each| each.kind == crate::ThrusterKind::Main);
    stage.heat_limit() > lead.heat_limit() && !has_engine || !stage.class().parachutes.is_empty()
}

/// One decision of an entry.
pub(super) struct Entry<'a> {
    pub(super) drive: &'a Drive<'a>,
    pub(super) vehicle: &'a Vehicle<'a>,
    pub(super) rocket: &'a StagedRocket,
    pub(super) on: CelestialId,
    pub(super) tactic: usize,
}

impl Entry<'_> {
    /// What to do now. None once a craft that `brakes` must do so for the ground, or any has skipped out of the air.
    pub(super) fn fly(&self, brakes: bool, pointing: &mut Pointing, next_check: &mut Tick) -> Option<Step> {
        let (craft, vehicle) = (self.drive.craft(), self.vehicle);
        let ephemeris = craft.game.world().ephemeris();
        let (orbit, floor) =
            (Conic::around(ephemeris, self.on, vehicle.motion.into()), Sphere::of(ephemeris, self.on).floor);
        let is_above = orbit.state().position.length() > floor;
        if is_above
            && orbit.state().position.length() < 2.0 * floor
            && (orbit.periapsis() > floor || orbit.time_to_periapsis().is_none())
        {
            return None;
        }
        let is_inside = |seconds: f64| orbit.state_after(seconds).position.length() < floor;
        let to_air = if is_above { bisect(0.0, orbit.time_to_periapsis()?, 24, is_inside) } else { 0.0 };
        let drops = !brakes && self.has_stage_to_drop();
        let lead = 1.5 * vehicle.notice()
            + if drops { DROPPING_LEADS[self.tactic % DROPPING_LEADS.len()] } else { TURNING_LEAD };
        if parachutes(craft).any(|(_, state)| state == CanopyState::Packed) {
            return Some(Step { chore: Some(Chore::ArmParachutes), ..vehicle.coast(CONTROL_PERIOD).into() });
        }
        // On a steep fall the engines may have to start before the air does.
        let is_watching = brakes
            && (!is_above
                || orbit.periapsis() < STEEP * floor && orbit.state().position.length() < 3.0 * floor);
        if is_watching && craft.game.tick() >= *next_check {
            let seconds = self.time_to_braking() - if to_air > lead { vehicle.notice() } else { 0.0 };
            *next_check =
                craft.game.tick() + ticks_in((0.4 * seconds).clamp(CONTROL_PERIOD, 30.0 + 0.1 * to_air));
            if seconds < 2.0 * CONTROL_PERIOD {
                return None;
            }
        }
        let to_check = if is_watching { seconds_in(*next_check - craft.game.tick()) } else { f64::INFINITY };
        if to_air > lead + 1.0 {
            return Some(vehicle.coast((0.5 * (to_air - lead)).min(to_check).max(CONTROL_PERIOD)).into());
        }

        let ground = ephemeris.celestial(self.on).motion;
        let there = orbit.state_after(to_air);
        let wind = there.velocity - there.position.perp() * ground.spin;
        let direction = self.facing(-wind.normalize_or(DVec2::Y));
        let is_steerable = vehicle.handling.cannot_turn().is_none() && craft.vessel_propellant() > 0.0;
        let is_facing = vehicle.motion.pose().transform_vector(vehicle.handling.axis).dot(direction) > 0.999
            && vehicle.motion.spin.abs() < 2e-3;
        if drops && (is_facing || !is_steerable || to_air < TURNING_LEAD) {
            return Some(Step { chore: Some(Chore::Stage), ..vehicle.coast(CONTROL_PERIOD).into() });
        }
        // Once it is slow, the air or a parachute holds it, and pulses would only fight them.
        let is_hanging = parachutes(craft).any(|(_, state)| matches!(state, CanopyState::Open(_)));
        let is_spent = !is_above && wind.length() < 0.05 * (orbit.gm() / floor).sqrt();
        let cares = craft.has_lift() || craft.stack().len() > 1;
        if !is_steerable || !brakes && (is_hanging || is_spent || !cares) {
            return Some(vehicle.coast(if is_above { to_air.max(1.0) } else { 10.0 }).into());
        } else if is_above && is_facing && to_air > 2.0 * TURNING_LEAD {
            return Some(vehicle.coast(to_check.min(0.5 * to_air)).into());
        }
        if is_hanging {
            return Some(vehicle.coast(to_check.min(10.0)).into());
        }
        let throttle = if brakes { self.easing(&orbit, wind) } else { 0.0 };
        let pressure = craft.airflow().map_or(0.0, |flow| flow.dynamic_pressure());
        let direction = if throttle > 0.0 {
            lifted(orbit.state(), wind, orbit.gm(), vehicle.rocket().acceleration(), pressure)
        } else {
            direction
        };
        Some(pointing.step(vehicle, craft.game.time(), direction, throttle).into())
    }

    fn has_stage_to_drop(&self) -> bool {
        let (craft, budgets) = (self.drive.craft(), self.drive.craft().stage_budgets());
        let next = budgets.first().filter(|_| budgets.len() > 1 && craft.stage_orders_left() > 0);
        next.is_some_and(|next| {
            !next.craft.iter().filter_map(|&id| craft.game.craft(id)).any(|stage| is_for_entry(craft, stage))
        })
    }

    /// Where its engines' axis must point for its shield, or else those engines, to lead. `back` is against the wind.
    fn facing(&self, back: DVec2) -> DVec2 {
        let craft = self.drive.craft();
        let shield = craft
            .vessel()
            .into_iter()
            .skip(1)
            .find(|&stage| stage.heat_limit() > craft.heat_limit() && is_for_entry(craft, stage));
        let lee = shield.and_then(|shield| (-craft.pose_of(shield).position).try_normalize());
        lee.map_or(back, |lee| {
            DVec2::new(lee.dot(self.vehicle.handling.axis), lee.perp_dot(self.vehicle.handling.axis))
                .rotate(back)
        })
    }

    /// The throttle that keeps the heat and the pressure within their limits. It goes by the worst that is to come if
    /// the craft brakes hard from now on, so it rises just as that begins to be needed.
    fn easing(&self, orbit: &Conic, wind: DVec2) -> f64 {
        let (craft, vehicle, world) = (self.drive.craft(), self.vehicle, self.drive.craft().game.world());
        let (Some(air), Some(flow)) = (world.ephemeris().atmosphere(self.on), craft.airflow()) else {
            return 0.0;
        };
        let parts = craft.stack().into_iter().filter_map(|id| craft.game.craft(id));
        let heat = parts.map(|part| part.heat_flux() / part.heat_limit()).fold(0.0, f64::max);
        // Broadside, the air pushes on about the craft's length times its width, a tenth of that length off centre.
        let (torque, size) = (vehicle.handling.torque[0].min(vehicle.handling.torque[1]), reach(craft));
        let most = PRESSURE_LIMITS[self.tactic % PRESSURE_LIMITS.len()] * torque / (0.2 * size * size * size);
        let pressure = if craft.has_lift() { flow.dynamic_pressure() / most } else { 0.0 };

        let (ground, braking) =
            (world.celestial(self.on), PLANNED_THROTTLE * vehicle.rocket().acceleration());
        let drag = craft.air_acceleration().length() / flow.dynamic_pressure().max(f64::MIN_POSITIVE);
        let (speed, step) =
            (wind.length().max(1.0), (wind.length() / braking / f64::from(FORESIGHT.0)).min(FORESIGHT.1));
        let (State { mut position, mut velocity }, mut worst) = (orbit.state(), heat.max(pressure));
        for _ in 0..FORESIGHT.0 {
            let (distance, wind) = (position.length(), velocity - position.perp() * ground.motion.spin);
            if distance < ground.radius || wind.length() < 2.0 * braking * step {
                break;
            }
            let (density, faster) = (air.density(distance - ground.radius), wind.length() / speed);
            let denser = density / flow.density;
            worst = worst
                .max(heat * denser.sqrt() * faster * faster * faster)
                .max(pressure * denser * faster * faster);
            let slowing = 0.5 * density * drag * wind.length() * step;
            let thrust = lifted(
                State::new(position, velocity),
                wind,
                ground.gm,
                braking,
                0.5 * density * wind.length_squared(),
            );
            let gravity = -position * (ground.gm / (distance * distance * distance));
            velocity += (thrust * braking + gravity) * step - wind * (slowing / (1.0 + slowing));
            position += velocity * step;
        }
        ((worst - EASING[0]) / (EASING[1] - EASING[0])).clamp(0.0, 1.0)
    }

    /// Seconds until the engines must brake for the ground.
    fn time_to_braking(&self) -> f64 {
        let (craft, vehicle) = (self.drive.craft(), self.vehicle);
        let world = craft.game.world();
        let weakened = |rocket: Rocket| Rocket {
            thrust: BRAKING_MARGIN.0 * rocket.thrust,
            dry_mass: 0.01 * rocket.mass,
            ..rocket
        };
        let ground = world.celestial(self.on);
        let least = 1.15 * vehicle.mass * ground.gm / (ground.radius * ground.radius);
        let rocket = weakened(self.rocket.first());
        let rocket = Rocket { thrust: rocket.thrust.max(least.min(self.rocket.first().thrust)), ..rocket };
        let area = world.drag_area(craft.body(), -vehicle.handling.axis) + open_parachute_area(craft);
        let lander = Lander::new(&rocket.into(), legs(craft, vehicle.handling.axis) + BRAKING_MARGIN.1)
            .in_air(area, f64::INFINITY);
        let braking = lander.braking(world.ephemeris(), self.on, vehicle.motion.into());
        braking.map_or(f64::INFINITY, |braking| seconds_in(braking.tick.saturating_sub(craft.game.tick())))
    }
}

/// The direction in which to brake against the heat. Straight against the wind, the craft would sink into thicker air
/// as fast as it slowed, so the thrust is tipped up to bear its weight, as far as the air's pressure allows.
fn lifted(state: State, wind: DVec2, gm: f64, acceleration: f64, pressure: f64) -> DVec2 {
    let (distance, up, back) =
        (state.position.length(), state.position.normalize(), -wind.normalize_or(DVec2::Y));
    let across = up.perp_dot(state.velocity);
    let wanted =
        gm / (distance * distance) - across * across / distance - state.range_rate() / LEVELLING_TIME;
    let tip = (wanted / acceleration - up.dot(back)).clamp(0.0, MOST_TIP.0.min(MOST_TIP.1 / pressure));
    (back + up * tip).normalize()
}
