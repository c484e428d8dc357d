//! The instruments of the craft itself, and of its flight over a world.

use std::collections::BTreeMap;

use periapse_game::{CanopyState, Craft, DVec2, Game, seconds_in};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Helm<'a> {
    engines: f64,
    thrusters: BTreeMap<&'a str, f64>,
    mass: f64,
    acceleration: DVec2,
    stages: Vec<Stage>,
    stage_due: bool,
    target: Option<&'a str>,
    autopilot: Option<String>,
    outlook: Option<String>,
}

#[derive(Serialize)]
struct Stage {
    name: String,
    propellant: f64,
    delta_v: f64,
    burn_time: f64,
    thrust: f64,
}

pub(super) fn helm<'a>(game: &'a Game, craft: Craft<'a>) -> Helm<'a> {
    let thrusters = craft.class().thrusters.iter().zip(craft.firings());
    let stages = craft.stage_budgets().into_iter().map(|budget| Stage {
        name: budget.name,
        propellant: budget.propellant,
        delta_v: budget.delta_v,
        burn_time: budget.burn_time,
        thrust: budget.thrust,
    });
    Helm {
        engines: craft.engines(),
        thrusters: thrusters.map(|(thruster, firing)| (thruster.name.as_str(), firing.throttle)).collect(),
        mass: craft.assembly().mass,
        acceleration: craft.object().thrust_acceleration(),
        stages: stages.collect(),
        stage_due: craft.is_staging_due(),
        target: craft.target().and_then(|target| game.name(target.object)),
        autopilot: craft.autopilot_status(),
        outlook: craft.autopilot_outlook(),
    }
}

/// As seen upright over the turning ground: right is clockwise round the celestial.
#[derive(Serialize)]
pub(super) struct Surface<'a> {
    over: Option<&'a str>,
    altitude: f64,
    vertical: f64,
    horizontal: f64,
    up_deg: f64,
    tilt_deg: f64,
    gravity: f64,
    landed: bool,
    sites: BTreeMap<&'a str, f64>,
}

pub(super) fn surface<'a>(game: &'a Game, craft: Craft<'a>) -> Option<Surface<'a>> {
    let (body, id) = (craft.object(), craft.object().primary()?);
    let (motion, celestial) = (body.motion(), game.world().celestial(id));
    let offset = motion.position - celestial.motion.position;
    let up = offset.normalize_or(DVec2::Y);
    let velocity = motion.velocity - celestial.motion.velocity_at(motion.position);
    let to_site = |angle_deg: f64| {
        DVec2::from_angle(angle_deg.to_radians() + celestial.motion.heading).angle_to(up) * celestial.radius
    };
    let sites = &game.object(id)?.appearance()?.sites;
    Some(Surface {
        over: game.name(id),
        altitude: body.altitude()?,
        vertical: velocity.dot(up),
        horizontal: velocity.perp_dot(up),
        up_deg: up.to_angle().to_degrees().rem_euclid(360.0),
        tilt_deg: DVec2::from_angle(motion.heading).angle_to(up).to_degrees(),
        gravity: celestial.gm / offset.length_squared(),
        landed: body.resting_on().is_some(),
        sites: sites.iter().map(|site| (site.name.as_str(), to_site(site.angle_deg))).collect(),
    })
}

#[derive(Serialize)]
pub(super) struct Braking {
    to_braking: f64,
    altitude: f64,
    duration: f64,
    stops: bool,
}

pub(super) fn braking(game: &Game, craft: Craft<'_>) -> Option<Braking> {
    craft.braking().map(|braking| Braking {
        to_braking: seconds_in(braking.tick.saturating_sub(game.tick())),
        altitude: braking.altitude,
        duration: braking.duration,
        stops: braking.stops,
    })
}

#[derive(Serialize)]
pub(super) struct Air<'a> {
    density: f64,
    pressure: f64,
    dynamic_pressure: f64,
    velocity: Option<DVec2>,
    acceleration: DVec2,
    heat_flux: f64,
    heat_limit: f64,
    parachutes: BTreeMap<&'a str, &'static str>,
}

pub(super) fn air(craft: Craft<'_>) -> Air<'_> {
    let word = |state| match state {
        CanopyState::Armed => "armed",
        CanopyState::Open(_) => "open",
        CanopyState::Torn => "torn",
        CanopyState::Released => "released",
        _ => "packed",
    };
    let flow = craft.object().airflow();
    let parachutes = craft.vessel().into_iter().flat_map(Craft::parachutes);
    Air {
        density: flow.map_or(0.0, |flow| flow.density),
        pressure: flow.map_or(0.0, |flow| flow.pressure),
        dynamic_pressure: flow.map_or(0.0, |flow| flow.dynamic_pressure()),
        velocity: flow.map(|flow| flow.velocity),
        acceleration: craft.air_acceleration(),
        heat_flux: craft.heat_flux(),
        heat_limit: craft.heat_limit(),
        parachutes: parachutes.map(|(parachute, state)| (parachute.name.as_str(), word(state))).collect(),
    }
}
