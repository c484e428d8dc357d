//! From wherever the craft is to the start of a landing.

use periapse_orbits::{Apsis, Conic, Rocket};
use periapse_physics::{CelestialId, Terrain};
use periapse_pilot::Landing;

use super::ground::to_land_on;
use super::navigator::{Navigator, Next};
use super::voyage::travel_to;
use crate::Craft;
use crate::query::legs;
use crate::state::{Leg, Purpose};

/// In half a lap, a tide moves a periapsis by up to this many times its share of gravity, in radii of the orbit.
const TIDAL_DRIFT: f64 = 10.0;
/// The lowest that a descent is aimed, in radii of the ground.
const STEEPEST_AIM: f64 = 0.1;
/// Beyond this share of a moonlet's sphere of influence there is no orbit to speak of. Within so many of its radii,
/// the craft then flies down under power.
const EDGE_OF_SPHERE: f64 = 0.9;
const POWERED_RADII: f64 = 10.0;

pub(super) fn land(navigator: &mut Navigator, on: CelestialId) -> Next {
    let (craft, rocket) = (navigator.craft, navigator.rocket);
    if craft.resting_on() == Some(on) {
        return Ok(None);
    }
    let (planner, ground) = (navigator.planner()?, craft.game.world().celestial(on));
    // Lightened, the strongest of its stages must do, or there is no use in setting out.
    let spent = |phase: Rocket| Rocket { mass: phase.dry_mass, ..phase };
    let phases = rocket.later().iter().copied().map(spent);
    let stronger = |a: Rocket, b: Rocket| if b.acceleration() > a.acceleration() { b } else { a };
    navigator.check_lift(on, &phases.fold(spent(rocket.first()), stronger).into())?;
    let orbit = Conic::around(craft.game.world().ephemeris(), on, craft.motion().into());
    let distance = orbit.state().position.length();
    let sphere = craft.game.world().ephemeris().sphere_of_influence(on);
    let is_powered = (EDGE_OF_SPHERE * sphere..POWERED_RADII * ground.radius).contains(&distance);
    if !is_powered && let Some(leg) = travel_to(navigator, on, None)? {
        return Ok(Some(leg));
    }
    let at_surface = (2.0 * (orbit.energy() + ground.gm / ground.radius)).max(0.0).sqrt();
    let least = (at_surface - ground.motion.spin.abs() * ground.radius).max(0.0);
    navigator.check_delta_v(least)?;
    navigator.check_lift(on, &rocket.after(least))?;
    // The weaker the engines, the more goes on holding the craft up while it brakes.
    navigator
        .note_estimate(least * (1.0 + ground.gm / (ground.radius * ground.radius) / rocket.acceleration()));

    let landing = Landing::new(legs(craft, navigator.vehicle.handling.axis));
    let landing = if is_powered { landing.without_falling() } else { landing };
    navigator.note_surface(on);
    let disc = to_land_on(craft, navigator.vehicle, on, landing.phase());
    if landing.clone().step_staged(navigator.vehicle, &rocket, disc).is_some() {
        return Ok(Some(Leg::Land { on, landing, since: navigator.now() }));
    }
    let drift = TIDAL_DRIFT * tide_at(craft, on, distance) * distance;
    let ephemeris = craft.game.world().ephemeris();
    let lowest = ground.radius + ephemeris.terrain(on).map_or(0.0, Terrain::lowest);
    let aim = (lowest - drift).max(STEEPEST_AIM * ground.radius);
    let can_wait = 3.0 * drift < orbit.periapsis() - ephemeris.top_radius(on);
    navigator.burn(
        Purpose::Deorbit,
        if can_wait { planner.change_apsis(Apsis::Periapsis, aim) } else { planner.change_far_side(aim) },
    )
}

/// The most that the other celestials pull a body `distance` metres from `ground` out of its orbit, as a share of
/// the ground's own gravity there.
fn tide_at(craft: Craft<'_>, ground: CelestialId, distance: f64) -> f64 {
    let (world, own) = (craft.game.world(), craft.game.world().celestial(ground));
    let tides = world.celestials().filter(|&(id, _)| id != ground).map(|(_, other)| {
        let nearness = distance / other.motion.position.distance(own.motion.position);
        2.0 * other.gm / own.gm * nearness * nearness * nearness
    });
    tides.sum()
}
