//! The instruments for flight over a world: one for the way up, one for the air, and one for the way down.

use glam::DVec2;
use periapse_game::Craft;
use periapse_orbits::MarkerKind;

use super::limit::against_limit;
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::leg::{Leg, Overflight};
use crate::lookup::{SAFE_TOUCHDOWN, name_of};
use crate::{format, ground};

/// Leaning further than this, a ship may not settle on its legs, degrees.
const SAFE_TILT_DEG: f64 = 10.0;

pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    forecast: Option<&Forecast>,
) {
    let Some(flight) = context.overflight else { return };
    let is_on_the_pad = flight.leg == Leg::Resting && ship.stage_orders_left() > 0;
    let is_ascent = flight.leg == Leg::Ascent || is_on_the_pad;
    let title = if is_ascent { "Ascent" } else { "Surface" };
    let mut panel = Panel::new(context.theme, &format!("{title} · {}", name_of(context.game, flight.over)));
    panel.pair("Altitude", format::distance(flight.altitude));
    match flight.leg {
        _ if is_ascent => ascent(&mut panel, context, ship, flight, forecast),
        Leg::Orbit => speeds(&mut panel, flight),
        _ => touchdown(&mut panel, context, ship, flight),
    }
    layout.panel(Column::Right, End::Top, &panel);
}

fn speeds(panel: &mut Panel, flight: Overflight) {
    panel.pair("Vertical", format::signed(format::speed(flight.climb())));
    panel.pair("Horiz.", format::signed(format::speed(flight.drift())));
}

/// How far the nose leans to the left of upright.
fn tilt(context: &DrawContext<'_>, ship: Craft<'_>, flight: Overflight) -> f64 {
    flight.up.angle_to(DVec2::from_angle(context.motion(ship.object()).heading))
}

fn ascent(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    flight: Overflight,
    forecast: Option<&Forecast>,
) {
    let (palette, radius) = (context.theme.palette, context.game.world().celestial(flight.over).radius);
    speeds(panel, flight);
    panel.pair("Tilt", format::sided(tilt(context, ship, flight), format::angle));
    // The predicted top allows for the air, which takes kilometres off the conic's.
    let top = forecast.and_then(|forecast| forecast.next(MarkerKind::Apoapsis(flight.over)));
    let conic = ship
        .orbit()
        .filter(|orbit| orbit.around == flight.over && flight.leg != Leg::Resting)
        .map(|orbit| orbit.conic);
    let apoapsis = top
        .map(|top| ground::height_of(context.game, flight.over, top))
        .or_else(|| Some(conic?.apoapsis()? - radius));
    let none = || String::from(format::NONE);
    panel.colored("Apoapsis", apoapsis.map_or_else(none, format::distance), palette.accent);
    panel.colored("Time to it", top.map_or_else(none, |top| context.countdown(top.tick)), palette.accent);
    let clear = context.game.world().ephemeris().clear_radius(flight.over);
    match conic.map(|conic| conic.periapsis()).filter(|&low| low > radius) {
        Some(low) if low > clear => {
            panel.colored("Periapsis", format::distance(low - radius) + " ✓", palette.good)
        }
        Some(low) => panel.colored("Periapsis", format::distance(low - radius) + " ✗", palette.caution),
        None => panel.colored("Periapsis", "underground", palette.dim),
    }
}

fn touchdown(panel: &mut Panel, context: &DrawContext<'_>, ship: Craft<'_>, flight: Overflight) {
    for (label, speed) in [("Vertical", flight.climb()), ("Horiz.", flight.drift())] {
        against_limit(
            panel,
            context,
            label,
            format::signed(format::speed(speed)),
            speed.abs(),
            SAFE_TOUCHDOWN,
        );
    }
    let tilt = tilt(context, ship, flight);
    against_limit(
        panel,
        context,
        "Tilt",
        format::sided(tilt, format::angle),
        tilt.to_degrees().abs(),
        SAFE_TILT_DEG,
    );
}
