//! The line of the predicted path.

use glam::DVec2;
use periapse_canvas::{Dash, Pen};
use periapse_orbits::Segment;

use super::{Painter, Plotter};
use crate::context::DrawContext;
use crate::forecast::Forecast;

/// How bright the far end of the path is, beside the near end. The fading shows which way it runs.
const FAR_END: f64 = 0.3;
/// Points of the path nearer together than this are drawn as one, in pixels.
const LEAST_STEP: f64 = 1.5;
/// Labels are kept off points of the path this far apart, which is less than their height, in layout units.
const SHELTER_PITCH: f64 = 12.0;

/// A point of the path on the screen.
#[derive(Clone, Copy)]
struct Point {
    at: DVec2,
    /// In ticks, and their fractions.
    when: f64,
}

/// Draws the path: solid as far as the first planned burn, thick through each burn, and dashed after. The turns
/// of a spiral are thin, since there are dozens.
pub(crate) fn line(painter: &mut Painter<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let Some(plotter) = Plotter::new(context, painter.viewport, forecast) else { return };
    let Some(subject) = context.game.object(forecast.query().subject) else { return };
    let (theme, palette) = (painter.theme, painter.theme.palette);
    let segments: Vec<_> =
        forecast.path.segments(plotter.frame).filter(|segment| plotter.shows(segment)).collect();
    let (middle, reach) = context.circle(subject);
    let here = painter.viewport.point(middle);
    // The line begins clear of the hull.
    let clear = painter.viewport.pixels(reach).max(painter.units(7.0));

    let mut done = 0;
    for run in segments.chunk_by(|a, b| (a.leg, a.burning, a.end) == (b.leg, b.burning, b.start)) {
        let mut points: Vec<Point> = Vec::new();
        for (index, segment) in run.iter().enumerate() {
            let start = (done + index == 0 && segment.start as f64 <= plotter.now).then_some(here);
            let mut visit = |when: f64, at: DVec2| {
                if points.last().is_none_or(|last| last.at.distance(at) > LEAST_STEP) {
                    points.push(Point { at, when });
                }
            };
            let first = plotter.trace(segment, start, &mut visit);
            if index == 0 {
                points.insert(0, Point { at: first, when: (segment.start as f64).max(plotter.now) });
            }
        }
        let places = points.iter().map(|point| point.at);
        match run[0] {
            Segment { burning: true, .. } if forecast.is_long_burn() => painter
                .canvas
                .polyline(places, theme.pen(palette.flame).fade(if done == 0 { 0.9 } else { 0.4 })),
            Segment { burning: true, .. } => {
                painter.canvas.polyline(places, theme.pen(palette.flame).widen(2.2))
            }
            Segment { leg: 1.., .. } => {
                let dash = Dash::new(painter.units(7.0), painter.units(4.0));
                painter.canvas.dashed_polyline(places, dash, theme.pen(palette.plan).fade(0.9));
            }
            _ => fading(painter, &points, (here, clear), theme.pen(palette.accent)),
        }
        done += run.len();
    }
}

fn fading(painter: &mut Painter<'_>, points: &[Point], (centre, clear): (DVec2, f64), pen: Pen) {
    let (first, last) = (points[0].when, points[points.len() - 1].when);
    let (mut left_hull, mut sheltered) = (false, centre);
    for pair in points.windows(2) {
        let (mut from, to) = (pair[0].at, pair[1].at);
        if !left_hull && to.distance(centre) <= clear {
            continue;
        }
        if !std::mem::replace(&mut left_hull, true) {
            from = from.move_towards(to, (clear - from.distance(centre)).max(0.0));
        }
        shelter(painter, from, to, &mut sheltered);
        let share = (pair[0].when - first) / (last - first);
        painter.canvas.line(from, to, pen.fade(0.85 * (1.0 - (1.0 - FAR_END) * share)));
    }
}

/// Asks labels to keep off a piece of the path. `last` is the last point of it that they were asked to avoid.
fn shelter(painter: &mut Painter<'_>, from: DVec2, to: DVec2, last: &mut DVec2) {
    let pitch = painter.units(SHELTER_PITCH);
    let Some((mut at, end)) = painter.viewport.area.clip(from, to) else { return };
    while at != end {
        at = at.move_towards(end, pitch);
        if at.distance(*last) > pitch / 2.0 {
            painter.labels.keep_clear(at, 1.0);
            *last = at;
        }
    }
}

/// The target's own path over the same time, faintly.
pub(crate) fn target_line(painter: &mut Painter<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let is_shown = forecast
        .query()
        .target
        .is_some_and(|id| id.celestial().is_none() && context.frame.origin() != Some(id));
    let Some(plotter) = Plotter::new(context, painter.viewport, forecast).filter(|_| is_shown) else {
        return;
    };
    let pen = painter.theme.pen(painter.theme.palette.target).fade(0.3);
    for segment in forecast.path.target_segments(plotter.frame).filter(|segment| plotter.shows(segment)) {
        let mut points = Vec::new();
        let first = plotter.trace(&segment, None, &mut |_, at| points.push(at));
        painter.canvas.polyline([first].into_iter().chain(points), pen);
    }
}
