//! A route with gravity assists on the map: its legs as conics round their centre, and a mark at each pass.

use periapse_canvas::Dash;
use periapse_game::{Tick, seconds_in};
use periapse_orbits::Route;

use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::lookup::name_of;
use crate::symbols;

/// Each leg is traced in so many pieces, since tracing needs a curve that bends gently.
const PIECES: u32 = 24;

/// How far from its centre a route goes, m.
pub(crate) fn reach(route: &Route) -> f64 {
    let legs = route
        .legs
        .iter()
        .enumerate()
        .map(|(index, leg)| (leg.orbit, seconds_in(leg.arrival - route.start_of(index))));
    let places = legs.flat_map(|(orbit, seconds)| {
        (0..=PIECES).map(move |piece| orbit.state_after(seconds * f64::from(piece) / f64::from(PIECES)))
    });
    places.map(|state| state.position.length()).fold(0.0, f64::max)
}

/// What is still to come of it. It shows only in the frame of its centre, since in any other it is no conic.
pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>, route: &Route) {
    if context.frame != Frame::Centred(route.centre.into()) {
        return;
    }
    let (viewport, now, centre) = (painter.viewport, context.game.tick(), context.axes.origin.position);
    let (color, size) = (context.theme.palette.plan, painter.units(5.0));
    let (pen, dash) = (painter.theme.pen(color), Dash::new(painter.units(2.0), painter.units(4.0)));
    let mark = |painter: &mut Painter<'_>, at, what: String, tick: Tick| {
        symbols::diamond(painter.canvas, at, size, pen.widen(1.2));
        let outward = (at - viewport.point(centre)).normalize_or_zero();
        let text = format!("{what}\nin {}", context.countdown(tick));
        painter.labels.add(Rank::Target, at, 1.5 * size, text, color).towards(outward);
    };
    for (index, leg) in route.legs.iter().enumerate().filter(|(_, leg)| leg.arrival > now) {
        let start = route.start_of(index);
        let curve = |seconds: f64| viewport.point(centre + leg.orbit.state_after(seconds).position);
        let [from, to] = [now.max(start), leg.arrival].map(|tick| seconds_in(tick - start));
        let mut points = vec![curve(from)];
        for piece in 0..PIECES {
            let ends = [piece, piece + 1].map(|end| from + (to - from) * f64::from(end) / f64::from(PIECES));
            viewport.trace(&curve, ends, &mut |_, at| points.push(at));
        }
        painter.canvas.dashed_polyline(points, dash, pen.fade(0.9));
        if index == 0 && start > now {
            mark(painter, curve(0.0), "Leave".into(), start);
        }
        let verb = if index + 1 < route.legs.len() { "Pass" } else { "Reach" };
        mark(painter, curve(to), format!("{verb} {}", name_of(context.game, leg.to)), leg.arrival);
    }
}
