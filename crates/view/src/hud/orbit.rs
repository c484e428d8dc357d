//! The line that says what kind of path the ship is on, with its apsides and period.
//!
//! The figures are those of the conic that fits the present instant. Whether the path meets the ground is not: a
//! third body, a hill or the air can each make the conic wrong about that, so only the predicted path may say so.

use glam::dvec2;
use periapse_canvas::{Align, TextStyle};
use periapse_game::{Object, Orbit};
use periapse_orbits::MarkerKind;

use super::{Column, End, Layout, TEXT_SIZE};
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::leg::Leg;
use crate::lookup::name_of;
use crate::{format, ground};

/// An arc into the ground that is more eccentric than this is a fall. To call it parabolic would suggest an escape.
const STEEP: f64 = 0.9;

pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    subject: Object<'_>,
    forecast: Option<&Forecast>,
) {
    let (theme, palette) = (context.theme, context.theme.palette);
    let heading = theme.text(TEXT_SIZE, palette.accent);
    if let Some(ground) = subject.resting_on() {
        let text = format!("At rest on {}", name_of(context.game, ground));
        return layout.write_centred(End::Bottom, &text, heading);
    }
    let Some(orbit) = subject.orbit() else { return };
    // On the way up or down the instruments have the figures that matter, and the sky is needed.
    let is_told = context.overflight.is_some_and(|flight| match flight.leg {
        Leg::Descent => {
            orbit.conic.eccentricity() > STEEP
                || subject.airflow().is_some_and(|air| air.density > ground::FELT_DENSITY)
        }
        leg => leg != Leg::Orbit,
    });
    if context.is_map || !is_told {
        let names = ["Periapsis alt.", "Apoapsis alt.", "Period"].map(String::from);
        cells(layout, context, &figures(context, orbit, forecast), theme.text(10.0, palette.text));
        cells(layout, context, &names, theme.text(8.0, palette.dim));
        layout.skip(Column::Middle, End::Bottom, 2.0);
    }
    layout.write_centred(End::Bottom, &title(context, orbit, forecast), heading);
}

/// Whether the conic runs into the primary.
fn is_buried(context: &DrawContext<'_>, orbit: Orbit) -> bool {
    orbit.conic.periapsis() < context.game.world().celestial(orbit.around).radius
}

fn title(context: &DrawContext<'_>, orbit: Orbit, forecast: Option<&Forecast>) -> String {
    let (kind, primary) = (format::sentence(orbit.conic.kind().name()), name_of(context.game, orbit.around));
    let is_steep = orbit.conic.apoapsis().is_some() && orbit.conic.eccentricity() > STEEP;
    match forecast.and_then(Forecast::falls_to) {
        Some(id) if id != orbit.around => format!("Path into {}", name_of(context.game, id)),
        Some(_) if context.is_launching() => format!("Climbing from {primary}"),
        Some(_) if is_steep => format!("Falling to {primary}"),
        Some(_) => format!("{kind} path into {primary}"),
        None if is_buried(context, orbit) => format!("Passing {primary}"),
        None => format!("{kind} orbit of {primary}"),
    }
}

fn figures(context: &DrawContext<'_>, orbit: Orbit, forecast: Option<&Forecast>) -> [String; 3] {
    let (conic, radius) = (orbit.conic, context.game.world().celestial(orbit.around).radius);
    let height = |distance: f64| {
        if distance < radius { "underground".into() } else { format::distance(distance - radius) }
    };
    let none = || String::from(format::NONE);
    let falls = forecast.and_then(Forecast::falls_to) == Some(orbit.around);
    if is_buried(context, orbit) && !falls {
        let predicted = |kind| {
            forecast
                .and_then(|forecast| forecast.next(kind))
                .map(|apsis| format::distance(ground::height_of(context.game, orbit.around, apsis)))
        };
        let [low, high] =
            [MarkerKind::Periapsis(orbit.around), MarkerKind::Apoapsis(orbit.around)].map(predicted);
        return [low, high, None].map(|figure| figure.unwrap_or_else(none));
    }
    [
        height(conic.periapsis()),
        conic.apoapsis().map_or("escape".into(), height),
        conic.period().filter(|_| !falls).map_or_else(none, format::duration),
    ]
}

/// A line of cells of one width, so that what changes in one never moves another.
fn cells(layout: &mut Layout<'_>, context: &DrawContext<'_>, texts: &[String], style: TextStyle) {
    let Some(row) = layout.take(Column::Middle, End::Bottom, style.line_height()) else { return };
    let pitch = (row.size().x / texts.len() as f64).min(130.0 * context.theme.unit);
    for (index, text) in texts.iter().enumerate() {
        let x = row.centre().x + (index as f64 - (texts.len() - 1) as f64 / 2.0) * pitch;
        let text = style.elide(text, pitch - 6.0 * context.theme.unit);
        layout.write(dvec2(x, row.min.y), &text, style.aligned(Align::Centre));
    }
}
