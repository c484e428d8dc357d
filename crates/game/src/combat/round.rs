//! A round's life: launch, homing, and its end.

use glam::DVec2;
use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::State;
use periapse_physics::{BodyDef, BodyId, Motion, Thrust, Tick};
use periapse_pilot::{TurnLimits, proportional_navigation};

use super::guns::Muzzle;
use crate::agenda::Job;
use crate::state::{Role, RoundState, layer};
use crate::{CraftId, EventKind, Game, Motor, ObjectId, STANDARD_GRAVITY, Weapon, seconds_in, ticks_in};

/// Ticks between a homing missile's decisions.
const HOMING_PERIOD: Tick = 4;
/// The share of its propellant that a homing missile keeps for steering once it closes fast enough.
const STEERING_RESERVE: f64 = 0.4;
/// How a missile's body swings to follow its thrust: rad/s², rad/s², rad/s.
const MISSILE_TURNING: TurnLimits = TurnLimits { left: 12.0, right: 12.0, rate: 4.0 };

impl Game {
    pub(super) fn launch(
        &mut self,
        id: CraftId,
        weapon_index: usize,
        muzzle: Muzzle,
        target: Option<ObjectId>,
    ) {
        let craft = self.living(id);
        let (weapon, shape) =
            (craft.class().weapons[weapon_index].clone(), craft.state.guns.magazines[weapon_index].shape);
        let (ship, own, stack) = (craft.body(), craft.motion(), craft.stack());
        let (arm, aim) =
            (own.pose().transform_vector(muzzle.position), own.pose().transform_vector(muzzle.aim));
        let (position, leaving) = (own.position + arm, arm.perp() * own.spin + aim * weapon.speed);
        self.set_load(id, craft.empty_mass() - weapon.mass, craft.propellant());
        self.world.apply_impulse(ship, -leaving * weapon.mass, position);

        let motion = Motion { position, velocity: own.velocity + leaving, heading: angle_of(aim), spin: 0.0 };
        let body =
            self.world.add_body(BodyDef::new(shape, weapon.mass, motion).reported().filter(layer::ROUND));
        for member in stack {
            self.world.set_ignoring(body, self.state.fleet[member.index()].body, true);
        }
        let empty_mass = weapon.mass - weapon.motor.map_or(0.0, |motor| motor.propellant);
        let expires = self.tick() + ticks_in(weapon.lifetime);
        self.state.roles.insert(
            body,
            Role::Round(RoundState { weapon: weapon.kind, shooter: id, target, empty_mass, expires }),
        );
        self.state.agenda.wake(Job::Expire(body), expires);
        if let Some(motor) = weapon.motor {
            self.world.set_thrust(body, burning(motor, DVec2::X * motor.thrust, 0.0, empty_mass));
        }
        if weapon.kind == crate::WeaponKind::Homing {
            self.wake(Job::Home(body));
        }
        self.need_service(id);
        self.tell(EventKind::Fired { craft: id, weapon: weapon.kind, round: ObjectId::Body(body) });
    }

    pub(crate) fn home(&mut self, body: BodyId) -> Option<Tick> {
        let (_, round) = self.round_state(ObjectId::Body(body))?;
        let (motor, mass, own) =
            (self.weapon_of(&round)?.motor?, self.world.mass(body), self.world.motion(body));
        let Some(target) =
            round.target.and_then(|target| self.object(target)).filter(|_| mass > round.empty_mass)
        else {
            self.world.set_thrust(body, Thrust::NONE);
            return None;
        };
        let other = target.motion();
        let relative =
            State { position: other.position - own.position, velocity: other.velocity - own.velocity };
        let sight = relative.position.normalize_or_zero();
        let mut wanted = proportional_navigation(relative, motor.thrust / mass);
        if mass - round.empty_mass < STEERING_RESERVE * motor.propellant && relative.velocity.dot(sight) < 0.0
        {
            wanted = wanted.reject_from_normalized(sight);
        }
        // Its thrust is vectored. The body follows, or looks along the line of sight while it only trims.
        let boosting = wanted.length() * mass > motor.thrust / 2.0;
        let error = wrap_angle(angle_of(if boosting { wanted } else { sight }) - own.heading);
        let torque =
            MISSILE_TURNING.steer(error, own.spin, seconds_in(HOMING_PERIOD)) * self.world.inertia(body);
        let force = own.pose().inverse_transform_vector(wanted) * mass;
        self.world.set_thrust(body, burning(motor, force, torque, round.empty_mass));
        Some(self.tick() + HOMING_PERIOD)
    }

    /// Ends a round that has struck: it lodges, and so gives the target what momentum it bounced off with.
    pub(super) fn spend(&mut self, round: BodyId, target: ObjectId, point: DVec2) {
        if let Some(struck) = self.object(target).and_then(|target| target.body()) {
            let rebound = self.world.motion(round).velocity - self.world.motion(struck).velocity;
            let mass = 1.0 / (1.0 / self.world.mass(round) + 1.0 / self.world.assembly(struck).mass);
            self.world.apply_impulse(struck, rebound * mass, point);
        }
        self.discard(round);
    }

    pub(super) fn warhead_of(&self, round: &RoundState) -> f64 {
        self.weapon_of(round).map_or(0.0, |weapon| weapon.warhead)
    }

    fn weapon_of(&self, round: &RoundState) -> Option<&Weapon> {
        self.designs[self.state.fleet[round.shooter.index()].design].class.weapon(round.weapon)
    }
}

fn burning(motor: Motor, force: DVec2, torque: f64, dry_mass: f64) -> Thrust {
    Thrust { force, torque, mass_flow: force.length() / (motor.isp * STANDARD_GRAVITY), dry_mass }
}
