//! The predicted path and what happens along it.

use glam::DVec2;
use periapse_canvas::{Dash, Pen};
use periapse_game::{Object, ObjectId, TICK_SECONDS, Tick};
use periapse_orbits::{self as orbits, Marker, MarkerKind, Segment};

use super::{Painter, Rank};
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::lens::Lens;
use crate::sight::{Sight, name_of};
use crate::{format, symbols};

/// How bright the far end of the path is, beside the near end. The fading shows which way it runs.
const FAR_END: f64 = 0.3;
/// How much of an orbit's path is shown beside a near target. All of it would loop round the screen.
const CLOSE_WORK_SHARE: f64 = 0.2;
/// Points of the path nearer together than this are drawn as one, in pixels.
const LEAST_STEP: f64 = 1.5;

/// A point of the path on the screen.
#[derive(Clone, Copy)]
struct Point {
    at: DVec2,
    /// In ticks, and their fractions.
    when: f64,
}

/// Puts a path's moments on the screen, with the frame of reference where it is now.
pub(crate) struct Plotter<'a> {
    sight: &'a Sight<'a>,
    lens: Lens,
    forecast: &'a Forecast,
    frame: orbits::Frame,
    /// In ticks, and their fractions.
    now: f64,
    /// The last tick that is shown.
    until: Tick,
}

impl<'a> Plotter<'a> {
    /// `None` if the path was not worked out in a way that this frame can show.
    pub(crate) fn new(sight: &'a Sight<'a>, lens: Lens, forecast: &'a Forecast) -> Option<Self> {
        let frame = match sight.frame {
            Frame::Inertial => orbits::Frame::Scene,
            Frame::Centred(ObjectId::Celestial(id)) | Frame::Surface(id) => orbits::Frame::Celestial(id),
            Frame::Centred(id) => {
                (forecast.question().target == Some(id)).then_some(orbits::Frame::Target)?
            }
            Frame::Rotating(first, second) => orbits::Frame::Rotating(first, second),
        };
        let (tick, end) = (sight.game.tick(), forecast.path.end());
        let is_close_work = frame == orbits::Frame::Target
            && !sight.is_map
            && sight.subject.and_then(Object::primary).is_some();
        let until = if is_close_work {
            tick + (CLOSE_WORK_SHARE * end.saturating_sub(tick) as f64) as Tick
        } else {
            end
        };
        Some(Self { sight, lens, forecast, frame, now: tick as f64 + sight.status.fraction, until })
    }

    pub(crate) fn frame(&self) -> orbits::Frame {
        self.frame
    }

    /// How far the path goes from the lens's centre, in pixels: as far as the target, if a plan leads there.
    pub(crate) fn extent(&self) -> f64 {
        let path = &self.forecast.path;
        let arrival =
            path.closest_approach().filter(|marker| marker.leg > 0).map_or(self.until, |marker| marker.tick);
        let segments = path.segments(self.frame).take_while(|segment| segment.start < arrival);
        let ends = segments.map(|segment| self.place(segment.points[3], segment.end as f64));
        ends.map(|at| at.distance(self.lens.area.centre())).fold(0.0, f64::max)
    }

    /// Where the subject will be at a tick.
    pub(crate) fn subject_at(&self, tick: Tick) -> Option<DVec2> {
        Some(self.place(self.forecast.path.state_at(self.frame, tick)?.position, tick as f64))
    }

    /// How a direction in the scene at a tick looks on the screen.
    pub(crate) fn direction_at(&self, tick: Tick, world: DVec2) -> DVec2 {
        let turned_by_then = || {
            let Frame::Rotating(first, second) = self.sight.frame else { return None };
            let line =
                self.forecast.path.celestial_at(orbits::Frame::Celestial(first), tick, second)?.position;
            Some(DVec2::from_angle(line.angle_to(self.sight.axes.right)).rotate(world))
        };
        self.lens.direction(turned_by_then().unwrap_or(world))
    }

    fn shows(&self, segment: &Segment) -> bool {
        segment.end as f64 > self.now && segment.start < self.until
    }

    /// Whether a marker at `at` would tell the player something, at this zoom and in this frame.
    fn is_telling(&self, marker: &Marker, at: DVec2, least_gap: f64) -> bool {
        let is_clear_of =
            |object: Object<'_>| self.lens.point(self.sight.motion(object).position).distance(at) > least_gap;
        let is_centred = matches!(self.frame, orbits::Frame::Celestial(_))
            || self.sight.is_map && self.frame != orbits::Frame::Target;
        marker.tick <= self.until
            && match marker.kind {
                MarkerKind::Periapsis(id) | MarkerKind::Apoapsis(id) => {
                    let is_own = self.sight.subject.and_then(Object::primary) == Some(id);
                    is_centred && (!is_own || self.lens.pixels(marker.distance()) > least_gap)
                }
                MarkerKind::Impact(_) => !self.sight.is_landing(),
                _ => self.sight.subject.is_none_or(is_clear_of),
            }
    }

    fn place(&self, local: DVec2, when: f64) -> DVec2 {
        let axes = self.sight.axes;
        let right = match self.sight.frame {
            Frame::Surface(_) => DVec2::from_angle(-axes.spin * (when - self.now) * TICK_SECONDS),
            _ => axes.right,
        };
        self.lens.point(axes.origin.position + right.rotate(local))
    }

    /// The part of a segment that is still to come, with its first point moved to `start` if there is one.
    fn trace(&self, segment: &Segment, start: Option<DVec2>, visit: &mut impl FnMut(f64, DVec2)) -> DVec2 {
        let (first, last) = ((segment.start as f64).max(self.now), segment.end as f64);
        let length = (segment.end - segment.start) as f64;
        let exact = |when: f64| self.place(segment.point((when - segment.start as f64) / length), when);
        let error = start.map_or(DVec2::ZERO, |start| start - exact(first));
        let curve = |when: f64| exact(when) + error * (last - when) / (last - first);
        self.lens.trace(&curve, [first, last], visit);
        curve(first)
    }
}

/// Draws the path: solid as far as the first planned burn, thick through each burn, and dashed after.
pub(crate) fn line(painter: &mut Painter<'_>, sight: &Sight<'_>, forecast: &Forecast) {
    let Some(plotter) = Plotter::new(sight, painter.lens, forecast) else { return };
    let Some(subject) = sight.game.object(forecast.question().subject) else { return };
    let (theme, palette) = (painter.theme, painter.theme.palette);
    let segments: Vec<_> =
        forecast.path.segments(plotter.frame).filter(|segment| plotter.shows(segment)).collect();
    let here = painter.lens.point(sight.motion(subject).position);
    // The line begins clear of the hull.
    let clear = painter.lens.pixels(subject.radius()).max(painter.units(7.0));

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
    let mut left_hull = false;
    for pair in points.windows(2) {
        let (mut from, to) = (pair[0].at, pair[1].at);
        if !left_hull && to.distance(centre) <= clear {
            continue;
        }
        if !std::mem::replace(&mut left_hull, true) {
            from = from.move_towards(to, (clear - from.distance(centre)).max(0.0));
        }
        let share = (pair[0].when - first) / (last - first);
        painter.canvas.line(from, to, pen.fade(0.85 * (1.0 - (1.0 - FAR_END) * share)));
    }
}

/// The target's own path over the same time, faintly.
pub(crate) fn target_line(painter: &mut Painter<'_>, sight: &Sight<'_>, forecast: &Forecast) {
    let is_shown = forecast
        .question()
        .target
        .is_some_and(|id| id.celestial().is_none() && sight.frame.origin() != Some(id));
    let Some(plotter) = Plotter::new(sight, painter.lens, forecast).filter(|_| is_shown) else { return };
    let pen = painter.theme.pen(painter.theme.palette.target).fade(0.3);
    for segment in forecast.path.target_segments(plotter.frame).filter(|segment| plotter.shows(segment)) {
        let mut points = Vec::new();
        let first = plotter.trace(&segment, None, &mut |_, at| points.push(at));
        painter.canvas.polyline([first].into_iter().chain(points), pen);
    }
}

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
pub(crate) fn describe(sight: &Sight<'_>, marker: &Marker) -> String {
    let height = |id| format::distance(marker.distance() - sight.game.world().celestial(id).radius);
    let primary = sight.subject.and_then(Object::primary);
    match marker.kind {
        MarkerKind::Periapsis(id) if primary != Some(id) => {
            format!("{} pass {}", name_of(sight.game, id), height(id))
        }
        MarkerKind::Periapsis(id) => format!("Periapsis {}", height(id)),
        MarkerKind::Apoapsis(id) => format!("Apoapsis {}", height(id)),
        MarkerKind::Impact(id) => format!("Impact on {}", name_of(sight.game, id)),
        MarkerKind::NewPrimary(id) => format!("{} takes over", name_of(sight.game, id)),
        _ => format!("Closest {}", format::distance(marker.distance())),
    }
}

pub(crate) fn markers(painter: &mut Painter<'_>, sight: &Sight<'_>, forecast: &Forecast) {
    let Some(plotter) = Plotter::new(sight, painter.lens, forecast) else { return };
    let (theme, palette, size) = (painter.theme, painter.theme.palette, painter.units(6.0));
    for marker in notable(forecast, sight.game.tick()) {
        let at = plotter.subject_at(marker.tick);
        let Some(at) = at.filter(|&at| plotter.is_telling(marker, at, painter.units(14.0))) else { continue };
        let along = if marker.leg == 0 { palette.accent } else { palette.plan };
        let (sign, color, rank): (symbols::Sign, _, _) = match marker.kind {
            MarkerKind::Periapsis(_) => (symbols::periapsis, along, Rank::Mark),
            MarkerKind::Apoapsis(_) => (symbols::apoapsis, along, Rank::Mark),
            MarkerKind::Impact(_) => (symbols::cross, palette.danger, Rank::Warning),
            MarkerKind::NewPrimary(_) => (symbols::handover, along, Rank::Name),
            _ => (symbols::diamond, palette.target, Rank::Target),
        };
        sign(painter.canvas, at, size, theme.pen(color).widen(1.2));
        let countdown = format::duration((marker.tick as f64 - plotter.now) * TICK_SECONDS);
        let speed = format::speed(marker.relative.velocity.length());
        let when = match marker.kind {
            MarkerKind::Impact(_) | MarkerKind::Approach => format!("in {countdown}, at {speed}"),
            _ => format!("in {countdown}"),
        };
        let outward = (at - painter.lens.point(sight.axes.origin.position)).normalize_or(DVec2::X);
        painter
            .labels
            .add(rank, at, 1.5 * size, format!("{}\n{when}", describe(sight, marker)), color)
            .towards(outward);
        companion(painter, &plotter, marker, at);
    }
}

/// Where the body that a marker is about will then be, if that is not where it is now.
fn companion(painter: &mut Painter<'_>, plotter: &Plotter<'_>, marker: &Marker, subject_at: DVec2) {
    let (path, theme) = (&plotter.forecast.path, painter.theme);
    let (id, state) = match marker.kind {
        MarkerKind::Approach => {
            (plotter.forecast.question().target, path.target_at(plotter.frame, marker.tick))
        }
        MarkerKind::Periapsis(id) | MarkerKind::Impact(id) => {
            (Some(id.into()), path.celestial_at(plotter.frame, marker.tick, id))
        }
        _ => return,
    };
    let body = id
        .filter(|&id| plotter.sight.frame.origin() != Some(id))
        .and_then(|id| plotter.sight.game.object(id));
    let Some((body, state)) = body.zip(state) else { return };
    let at = plotter.place(state.position, marker.tick as f64);
    let (dash, pen) =
        (Dash::new(painter.units(2.0), painter.units(3.0)), theme.pen(theme.palette.target).fade(0.7));
    painter.canvas.dashed_circle(at, painter.lens.pixels(body.radius()).max(painter.units(4.0)), dash, pen);
    if marker.kind == MarkerKind::Approach {
        painter.canvas.dashed_line(subject_at, at, dash, pen.fade(0.6));
    }
}
