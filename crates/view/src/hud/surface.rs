//! The instruments for flight over a world: one for the way up, one for the air, and one for the way down.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use periapse_game::{Craft, seconds_in};
use periapse_orbits::MarkerKind;

use super::limit::against_limit;
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::landing::Cue;
use crate::leg::{Leg, Overflight};
use crate::lookup::{SAFE_TOUCHDOWN, name_of};
use crate::{format, ground, vessel};

/// Leaning further than this, a ship may not settle on its legs, degrees.
const SAFE_TILT_DEG: f64 = 10.0;
/// Above this speed through air, a descent is an entry, m/s.
const ENTRY_SPEED: f64 = 300.0;
/// Where the limit stands along the bar of heat.
const HEAT_MARK: f64 = 0.75;

pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    forecast: Option<&Forecast>,
) {
    let Some(flight) = context.overflight else { return };
    let is_on_the_pad =
        flight.leg == Leg::Resting && ship.stage_orders_left() > 0 && vessel::main_throttle(ship).is_some();
    let is_ascent = flight.leg == Leg::Ascent || is_on_the_pad;
    let is_before_air =
        forecast.and_then(Forecast::coming_descent).is_some_and(|descent| descent.meets_air.is_some());
    // A craft that is to land on its engines needs the limits for that once the air has done its work.
    let is_entry = is_before_air
        || flight.leg != Leg::Resting
            && ship.airflow().is_some_and(|air| {
                (flight.leg == Leg::Descent || air.density > ground::FELT_DENSITY)
                    && (air.velocity.length() > ENTRY_SPEED || vessel::main_throttle(ship).is_none())
            });
    let title = if is_ascent {
        "Ascent"
    } else if is_entry {
        "Entry"
    } else {
        "Surface"
    };
    let mut panel = Panel::new(context.theme, &format!("{title} · {}", name_of(context.game, flight.over)));
    panel.pair("Altitude", format::distance(flight.altitude));
    match flight.leg {
        _ if is_ascent => ascent(&mut panel, context, ship, flight, forecast),
        _ if is_entry => entry(&mut panel, context, ship, flight),
        Leg::Orbit => speeds(&mut panel, flight),
        _ => touchdown(&mut panel, context, ship, flight),
    }
    if let Some((cue, braking)) = forecast.and_then(|forecast| Cue::of(context, forecast)) {
        let palette = context.theme.palette;
        match cue {
            Cue::In(seconds) => panel.colored("Brake in", format::duration(seconds), palette.flame),
            _ => panel.note(cue.words(), if cue == Cue::KeepOn { palette.flame } else { palette.danger }),
        }
        if braking.stops {
            panel.pair("Full thrust for", format::duration(braking.duration));
        }
    }
    layout.panel(Column::Right, End::Top, &panel);
}

fn entry(panel: &mut Panel, context: &DrawContext<'_>, ship: Craft<'_>, flight: Overflight) {
    let (palette, heat) = (context.theme.palette, vessel::heat(ship));
    speeds(panel, flight);
    panel.pair("Load", format::load((ship.air_acceleration() + ship.thrust_acceleration()).length()));
    dynamic_pressure(panel, ship);
    let (sign, color) = if heat <= 1.0 { ('✓', palette.good) } else { ('✗', palette.danger) };
    panel.colored("Heat, of limit", format!("{} {sign}", format::percent(heat)), color);
    panel.bar(heat * HEAT_MARK, Some(HEAT_MARK), if heat <= 1.0 { palette.flame } else { color });
}

fn dynamic_pressure(panel: &mut Panel, ship: Craft<'_>) {
    let pressure = ship.airflow().map_or(0.0, |air| air.dynamic_pressure());
    panel.pair("Dyn. pressure", format!("{} kPa", format::number(pressure / 1e3, 1)));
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
    panel.pair("Pitch", format::angle(FRAC_PI_2 - tilt(context, ship, flight).abs()));
    if context.game.world().ephemeris().atmosphere(flight.over).is_some() {
        dynamic_pressure(panel, ship);
    }
    let conic = ship
        .orbit()
        .filter(|orbit| orbit.around == flight.over && flight.leg != Leg::Resting)
        .map(|orbit| orbit.conic);
    // The predicted top allows for air and hills, but lags a burn a little. Clear of both, the conic's is as true.
    let top = forecast.and_then(|forecast| forecast.next(MarkerKind::Apoapsis(flight.over))).map(|top| {
        (
            ground::height_of(context.game, flight.over, top),
            seconds_in(top.tick.saturating_sub(context.game.tick())),
        )
    });
    let is_clear = ship.airflow().is_none_or(|air| air.density < ground::FELT_DENSITY)
        && flight.altitude
            > context.game.world().ephemeris().top_radius(flight.over) - radius
                + ground::LEAST_LANDING_HEIGHT;
    let exact = || Some((conic?.apoapsis()? - radius, conic?.time_to_apoapsis()?));
    let top = if is_clear { exact() } else { top }.filter(|_| flight.climb() > 0.0);
    let [height, time] = top.map_or([format::NONE; 2].map(String::from), |(height, seconds)| {
        [format::distance(height), format::duration(seconds)]
    });
    panel.colored("Apoapsis", height, palette.accent);
    panel.colored("Time to it", time, palette.accent);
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
