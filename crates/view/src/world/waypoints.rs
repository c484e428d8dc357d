//! What happens along the predicted path: apsides, a change of primary, the closest approach and staging.

use glam::DVec2;
use periapse_canvas::Dash;
use periapse_game::{Object, Tick};
use periapse_orbits::{FiniteBurn, Frame, Marker, MarkerKind};

use super::{Painter, Plotter, Rank};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::forecast::Forecast;
use crate::lookup::name_of;
use crate::{format, ground, symbols};

/// A marker nearer than this to the ship or to its primary would only hide it, in layout units.
const LEAST_GAP: f64 = 14.0;
/// An apsis lower than so many of the ship's radii is the top of a hop, and no part of an orbit.
const HOP_RADII: f64 = 20.0;

/// The markers that are worth showing: of each kind on each leg the first, and only the closest approach.
pub(crate) fn notable(forecast: &Forecast, now: Tick) -> Vec<&Marker> {
    let closest = forecast.path.closest_approach();
    let mut shown: Vec<&Marker> = Vec::new();
    for marker in forecast.path.markers().iter().filter(|marker| marker.tick > now) {
        let is_repeat = shown.iter().any(|other| (other.kind, other.leg) == (marker.kind, marker.leg));
        // A pass by a celestial that is then the primary is marked as a periapsis or an impact already.
        let is_told = || {
            forecast
                .path
                .markers()
                .iter()
                .any(|other| other.kind != MarkerKind::Approach && other.tick.abs_diff(marker.tick) <= 1)
        };
        if !is_repeat && (marker.kind != MarkerKind::Approach || (closest == Some(marker) && !is_told())) {
            shown.push(marker);
        }
    }
    shown
}

/// What a marker is, in a few words.
pub(crate) fn describe(context: &DrawContext<'_>, marker: &Marker) -> String {
    let height = |id| format::distance(ground::height_of(context.game, id, marker));
    let parent = |id: &_| context.game.world().ephemeris().parent_of(*id);
    let is_within =
        |id| std::iter::successors(context.subject.and_then(Object::primary), parent).any(|home| home == id);
    let pass = |id| format!("{} pass {}", name_of(context.game, id), height(id));
    let target = context.target.and_then(|target| target.object.celestial());
    match marker.kind {
        MarkerKind::Periapsis(id) if !is_within(id) => pass(id),
        MarkerKind::Approach if let Some(id) = target => pass(id),
        MarkerKind::Periapsis(id) => format!("Periapsis {}", height(id)),
        MarkerKind::Apoapsis(id) => format!("Apoapsis {}", height(id)),
        MarkerKind::Impact(id) => format!("Impact on {}", name_of(context.game, id)),
        MarkerKind::NewPrimary(id) => format!("{} takes over", name_of(context.game, id)),
        _ => format!("Closest {}", format::distance(marker.distance())),
    }
}

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let Some(plotter) = Plotter::new(context, painter.viewport, forecast) else { return };
    let (theme, palette, size) = (painter.theme, painter.theme.palette, painter.units(6.0));
    for marker in notable(forecast, context.game.tick()) {
        let at = plotter.subject_at(marker.tick);
        let Some(at) = at.filter(|&at| is_informative(painter, &plotter, marker, at)) else { continue };
        let along = if marker.leg == 0 { palette.accent } else { palette.plan };
        let (sign, color, rank): (symbols::Sign, _, _) = match marker.kind {
            MarkerKind::Periapsis(_) => (symbols::periapsis, along, Rank::Mark),
            MarkerKind::Apoapsis(_) => (symbols::apoapsis, along, Rank::Mark),
            MarkerKind::Impact(_) => {
                companion(painter, &plotter, marker, at);
                continue;
            }
            MarkerKind::NewPrimary(_) => (symbols::handover, along, Rank::Name),
            _ => (symbols::diamond, palette.target, Rank::Target),
        };
        sign(painter.canvas, at, size, theme.pen(color).widen(1.2));
        let countdown = context.countdown(marker.tick);
        let speed = format::speed(marker.relative.velocity.length());
        let when = match marker.kind {
            MarkerKind::Approach => format!("in {countdown}, at {speed}"),
            _ => format!("in {countdown}"),
        };
        let outward = (at - painter.viewport.point(context.axes.origin.position)).normalize_or(DVec2::X);
        painter
            .labels
            .add(rank, at, 1.5 * size, format!("{}\n{when}", describe(context, marker)), color)
            .towards(outward);
        companion(painter, &plotter, marker, at);
    }
    drops(painter, &plotter);
}

/// Where the planned burns drop a stage.
fn drops(painter: &mut Painter<'_>, plotter: &Plotter<'_>) {
    let (context, size) = (plotter.context, painter.units(6.0));
    let pen = painter.theme.pen(painter.theme.palette.flame).widen(1.2);
    let ticks = plotter.forecast.path.burns().iter().flat_map(FiniteBurn::drops);
    let marks: Vec<_> = ticks
        .filter(|&tick| tick > context.game.tick() && tick <= plotter.until)
        .filter_map(|tick| Some((tick, plotter.subject_at(tick)?)))
        .collect();
    // On a map of whole orbits, the drops of one burn fall on one spot.
    for group in marks.chunk_by(|a, b| a.1.distance(b.1) < 2.0 * size) {
        let (tick, at) = group[0];
        symbols::parting(painter.canvas, at, size, pen);
        let what =
            if let [_] = group { "Stage drops".into() } else { format!("{} stages drop", group.len()) };
        let text = format!("{what}\nin {}", context.countdown(tick));
        // On the map it stands further off, or the handles of the burn would leave it no room.
        painter.labels.add(Rank::Mark, at, if context.is_map { 5.0 } else { 1.5 } * size, text, pen.color);
    }
}

/// Where the body that a marker is about will then be, if that is not where it is now.
fn companion(painter: &mut Painter<'_>, plotter: &Plotter<'_>, marker: &Marker, subject_at: DVec2) {
    let (path, theme) = (&plotter.forecast.path, painter.theme);
    let (id, state) = match marker.kind {
        MarkerKind::Approach => (plotter.forecast.query().target, path.target_at(plotter.frame, marker.tick)),
        MarkerKind::Periapsis(id) | MarkerKind::Impact(id) => {
            (Some(id.into()), path.celestial_at(plotter.frame, marker.tick, id))
        }
        _ => return,
    };
    let body = id
        .filter(|&id| plotter.context.frame.origin() != Some(id))
        .and_then(|id| plotter.context.game.object(id));
    let Some((body, state)) = body.zip(state) else { return };
    let at = plotter.place(state.position, marker.tick as f64);
    let (dash, pen) =
        (Dash::new(painter.units(2.0), painter.units(3.0)), theme.pen(theme.palette.target).fade(0.7));
    painter.canvas.dashed_circle(
        at,
        painter.viewport.pixels(body.radius()).max(painter.units(4.0)),
        dash,
        pen,
    );
    if marker.kind == MarkerKind::Approach {
        painter.canvas.dashed_line(subject_at, at, dash, pen.fade(0.6));
    }
}

/// Whether a marker at `at` would tell the player something, at this zoom and in this frame.
fn is_informative(painter: &Painter<'_>, plotter: &Plotter<'_>, marker: &Marker, at: DVec2) -> bool {
    let (context, viewport, least_gap) = (plotter.context, painter.viewport, painter.units(LEAST_GAP));
    match marker.kind {
        _ if marker.tick > plotter.until => false,
        MarkerKind::Periapsis(id) | MarkerKind::Apoapsis(id) => {
            let is_about_orbits = match plotter.frame {
                Frame::Celestial(_) => true,
                Frame::Target => false,
                _ => context.is_map,
            };
            let is_own = context.subject.and_then(Object::primary) == Some(id);
            let is_hop = context.subject.is_some_and(|subject| {
                ground::height_of(context.game, id, marker) < HOP_RADII * context.circle(subject).1
            });
            is_about_orbits && !is_hop && (!is_own || viewport.pixels(marker.distance()) > least_gap)
        }
        MarkerKind::Impact(_) => !context.is_landing() && (context.is_map || !context.is_launching()),
        MarkerKind::Approach if docking(context).is_some() => false,
        _ => context
            .subject
            .is_none_or(|subject| viewport.point(context.motion(subject).position).distance(at) > least_gap),
    }
}
