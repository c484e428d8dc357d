//! A round's life: launch, homing, and its end.

use glam::DVec2;
use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::State;
use periapse_physics::{BodyDef, BodyId, Motion, Thrust, Tick};
use periapse_pilot::{TurnLimits, proportional_navigation};

use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::{Role, RoundState, layer};
use crate::wake::{Change, notify};
use crate::{
    CraftId, EventKind, Game, Motor, ObjectId, STANDARD_GRAVITY, Weapon, body, helm, seconds_in, ticks_in,
};

/// Ticks between a homing missile's decisions.
const HOMING_PERIOD: Tick = 4;
/// The share of its propellant that a homing missile keeps for steering once it closes fast enough.
const STEERING_RESERVE: f64 = 0.4;
/// How a missile's body swings to follow its thrust: rad/s², rad/s², rad/s.
const MISSILE_TURNING: TurnLimits = TurnLimits { left: 12.0, right: 12.0, rate: 4.0 };

/// Where a round leaves from, and which way, in the craft's frame.
#[derive(Clone, Copy)]
pub(super) struct Muzzle {
    pub(super) position: DVec2,
    pub(super) aim: DVec2,
}

pub(super) fn launch(
    game: &mut Game,
    id: CraftId,
    weapon_index: usize,
    muzzle: Muzzle,
    target: Option<ObjectId>,
) {
    let craft = expect_craft(game, id);
    let (weapon, shape) = (
        craft.class().weapons[weapon_index].clone(),
        game.classes.round_shape(craft.state.class(), weapon_index),
    );
    let (ship, own, members) = (craft.body(), craft.motion(), craft.stack());
    let (arm, aim) = (own.pose().transform_vector(muzzle.position), own.pose().transform_vector(muzzle.aim));
    let (position, leaving) = (own.position + arm, arm.perp() * own.spin + aim * weapon.speed);
    let (empty_mass, propellant) = (craft.empty_mass() - weapon.mass, craft.propellant());
    helm::set_load(game, id, empty_mass, propellant);
    game.world.apply_impulse(ship, -leaving * weapon.mass, position);

    let motion = Motion { position, velocity: own.velocity + leaving, heading: angle_of(aim), spin: 0.0 };
    let body = game.world.add_body(BodyDef::new(shape, weapon.mass, motion).reported().filter(layer::ROUND));
    for member in members {
        game.world.set_ignoring(body, game.state.fleet[member].body(), true);
    }
    let empty_mass = weapon.mass - weapon.motor.map_or(0.0, |motor| motor.propellant);
    let expires = game.tick() + ticks_in(weapon.lifetime);
    let round = RoundState { weapon: weapon.kind, shooter: id, target, empty_mass, expires };
    body::assign_role(game, body, Role::Round(round));
    if let Some(motor) = weapon.motor {
        game.world.set_thrust(body, burning(motor, DVec2::X * motor.thrust, 0.0, empty_mass));
    }
    notify(game, Change::Depleted(id));
    emit(game, EventKind::Fired { craft: id, weapon: weapon.kind, round: ObjectId::Body(body) });
}

pub(crate) fn home(game: &mut Game, body: BodyId) -> Option<Tick> {
    let round = game.state.bodies.round(body)?;
    let (motor, mass, own) =
        (weapon_of(game, &round)?.motor?, game.world.mass(body), game.world.motion(body));
    let Some(target) =
        round.target.and_then(|target| game.object(target)).filter(|_| mass > round.empty_mass)
    else {
        game.world.set_thrust(body, Thrust::NONE);
        return None;
    };
    let other = target.motion();
    let relative = State { position: other.position - own.position, velocity: other.velocity - own.velocity };
    let sight = relative.position.normalize_or_zero();
    let mut wanted = proportional_navigation(relative, motor.thrust / mass);
    if !(wanted * mass).length().is_finite() {
        // A damaged save can hold figures so large that the law overflows.
        wanted = DVec2::ZERO;
    }
    if mass - round.empty_mass < STEERING_RESERVE * motor.propellant && relative.velocity.dot(sight) < 0.0 {
        wanted = wanted.reject_from_normalized(sight);
    }
    // Its thrust is vectored. The body follows, or looks along the line of sight while it only trims.
    let boosting = wanted.length() * mass > motor.thrust / 2.0;
    let error = wrap_angle(angle_of(if boosting { wanted } else { sight }) - own.heading);
    let torque = MISSILE_TURNING.steer(error, own.spin, seconds_in(HOMING_PERIOD)) * game.world.inertia(body);
    let force = own.pose().inverse_transform_vector(wanted) * mass;
    game.world.set_thrust(body, burning(motor, force, torque, round.empty_mass));
    Some(game.tick() + HOMING_PERIOD)
}

/// Ends a round that has struck: it lodges, and so gives the target what momentum it bounced off with.
pub(super) fn lodge(game: &mut Game, round: BodyId, target: ObjectId, point: DVec2) {
    if let Some(struck) = game.object(target).and_then(|target| target.body()) {
        let rebound = game.world.motion(round).velocity - game.world.motion(struck).velocity;
        let mass = 1.0 / (1.0 / game.world.mass(round) + 1.0 / game.world.assembly(struck).mass);
        game.world.apply_impulse(struck, rebound * mass, point);
    }
    body::remove(game, round);
}

pub(super) fn warhead_of(game: &Game, round: &RoundState) -> f64 {
    weapon_of(game, round).map_or(0.0, |weapon| weapon.warhead)
}

fn weapon_of<'a>(game: &'a Game, round: &RoundState) -> Option<&'a Weapon> {
    game.classes[game.state.fleet[round.shooter].class()].centred().weapon(round.weapon)
}

fn burning(motor: Motor, force: DVec2, torque: f64, dry_mass: f64) -> Thrust {
    Thrust { force, torque, mass_flow: force.length() / (motor.isp * STANDARD_GRAVITY), dry_mass }
}
