//! Works out the ship's motion over the ground, and which leg of a flight that is.

use periapse_game::{Autopilot, CelestialId, Craft, Task};

use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::leg::{Leg, Overflight};
use crate::lookup::SAFE_TOUCHDOWN;
use crate::{ground, site, vessel};

/// Below this share of a celestial's radius, a path that ends on it is a flight over its ground.
const HIGHEST_ARC: f64 = 0.12;
/// A climb that would end lower than this is a hop in the course of a landing, m.
const HIGHEST_HOP: f64 = 1000.0;
/// So is one towards a site within this share of the celestial's radius.
const LONGEST_HOP: f64 = 0.05;
/// A path that climbs or sinks by less than this share of its speed is nearly level.
const SHALLOW: f64 = 0.25;

/// `None` unless the ship is near the ground, or on a low arc that ends there.
pub(crate) fn of(context: &DrawContext<'_>, forecast: Option<&Forecast>) -> Option<Overflight> {
    let (ship, game, falls_to) = (context.ship?, context.game, forecast.and_then(Forecast::falls_to));
    let position = ship.motion().position;
    let is_low = |&id: &CelestialId| {
        ground::altitude(game, id, position) < HIGHEST_ARC * game.world().celestial(id).radius
    };
    let over = ground::near(game, position).or(falls_to.filter(is_low))?;
    let corners = vessel::corners(ship).into_iter();
    let altitude =
        corners.map(|corner| ground::altitude(game, over, position + corner)).fold(f64::MAX, f64::min);
    let state = context.state(ship.object());
    let mut flight = Overflight {
        over,
        leg: Leg::Resting,
        up: ground::up(context, over, state.position),
        altitude: if ship.resting_on().is_some() { 0.0 } else { altitude.max(0.0) },
        velocity: Frame::Surface(over).axes_in(game, context.status.fraction)?.velocity_of(state),
    };
    flight.leg = match falls_to.is_some() || forecast.is_none() {
        _ if ship.resting_on().is_some() => Leg::Resting,
        falls if is_ascent(&flight, context, ship, falls) => Leg::Ascent,
        true => Leg::Descent,
        false => Leg::Orbit,
    };
    Some(flight)
}

/// A climb towards a selected site that is near only stretches a descent, and the pilot needs to see where it ends.
fn is_making_for_site(flight: &Overflight, context: &DrawContext<'_>, ship: Craft<'_>) -> bool {
    let (game, radius) = (context.game, context.game.world().celestial(flight.over).radius);
    let place = ground::place_of(game, flight.over, ship.motion().position);
    context.site.filter(|id| id.celestial == flight.over).is_some_and(|id| {
        let beyond = site::distance_from(game, id, place);
        !site::holds(game, id, place) && beyond.abs() < LONGEST_HOP * radius && beyond * flight.drift() > 0.0
    })
}

fn is_ascent(flight: &Overflight, context: &DrawContext<'_>, ship: Craft<'_>, falls: bool) -> bool {
    let (climb, push) = (flight.climb(), ship.thrust_acceleration());
    let gravity = context.game.world().ephemeris().gravity(ship.motion().position).length();
    let is_high = flight.altitude + climb.max(0.0).powi(2) / (2.0 * gravity) > HIGHEST_HOP;
    // Thrusters that only hold an attitude are no burn.
    let throttle = vessel::main_throttle(ship);
    let is_burning = throttle.is_some_and(|throttle| throttle > 0.0);
    match ship.autopilot().map(Autopilot::task) {
        Some(Task::Land(_) | Task::LandAt(_)) => false,
        _ if falls && is_making_for_site(flight, context, ship) => false,
        // A ship that has turned round or dropped its engines is coming home, though it may rise a while yet.
        _ if !is_burning => {
            let is_outbound = throttle.is_some() && context.forward(ship.object()).dot(flight.velocity) > 0.0;
            falls && is_high && climb > if is_outbound { 0.0 } else { SHALLOW * flight.velocity.length() }
        }
        _ if is_high => push.dot(flight.velocity) > 0.0 && climb > -SHALLOW * flight.velocity.length(),
        // The first seconds of a launch, which its task, or a throttle that is set, tells from a hop.
        Some(
            Task::Transfer(_) | Task::DirectedTransfer(..) | Task::Voyage(_) | Task::Dock(_) | Task::Halt(_),
        ) => climb > -0.1,
        _ => ship.engines() > 0.0 && climb > if ship.stage_orders_left() > 0 { -0.1 } else { SAFE_TOUCHDOWN },
    }
}
