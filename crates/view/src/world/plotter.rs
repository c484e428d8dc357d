//! From a predicted path to the screen.

use glam::DVec2;
use periapse_game::{Object, ObjectId, TICK_SECONDS, Tick};
use periapse_orbits::{self as orbits, Segment};

use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::viewport::Viewport;

/// How much of an orbit's path is shown beside a near target. All of it would loop round the screen.
const CLOSE_WORK_SHARE: f64 = 0.2;

/// Puts a path's moments on the screen, with the frame of reference where it is now.
pub(crate) struct Plotter<'a> {
    pub context: &'a DrawContext<'a>,
    viewport: Viewport,
    pub forecast: &'a Forecast,
    pub frame: orbits::Frame,
    /// In ticks, and their fractions.
    pub now: f64,
    /// The last tick that is shown.
    pub until: Tick,
}

impl<'a> Plotter<'a> {
    /// `None` if the path was not worked out in a way that this frame can show.
    pub(crate) fn new(
        context: &'a DrawContext<'a>,
        viewport: Viewport,
        forecast: &'a Forecast,
    ) -> Option<Self> {
        let frame = match context.frame {
            Frame::Inertial => orbits::Frame::Scene,
            Frame::Centred(ObjectId::Celestial(id)) | Frame::Surface(id) => orbits::Frame::Celestial(id),
            Frame::Centred(id) => (forecast.query().target == Some(id)).then_some(orbits::Frame::Target)?,
            Frame::Rotating(first, second) => orbits::Frame::Rotating(first, second),
        };
        let (tick, end) = (context.game.tick(), forecast.path.end());
        let is_close_work = frame == orbits::Frame::Target
            && !context.is_map
            && context.subject.and_then(Object::primary).is_some();
        let until = if is_close_work {
            tick + (CLOSE_WORK_SHARE * end.saturating_sub(tick) as f64) as Tick
        } else {
            end
        };
        Some(Self { context, viewport, forecast, frame, now: tick as f64 + context.status.fraction, until })
    }

    /// How far the path goes from the viewport's centre, in pixels: as far as the target, if a plan leads there.
    pub(crate) fn extent(&self) -> f64 {
        let path = &self.forecast.path;
        let arrival =
            path.closest_approach().filter(|marker| marker.leg > 0).map_or(self.until, |marker| marker.tick);
        let segments = path.segments(self.frame).take_while(|segment| segment.start < arrival);
        let ends = segments.map(|segment| self.place(segment.points[3], segment.end as f64));
        ends.map(|at| at.distance(self.viewport.area.centre())).fold(0.0, f64::max)
    }

    /// Where the subject will be at a tick.
    pub(crate) fn subject_at(&self, tick: Tick) -> Option<DVec2> {
        Some(self.place(self.forecast.path.state_at(self.frame, tick)?.position, tick as f64))
    }

    /// How a direction in the scene at a tick looks on the screen.
    pub(crate) fn direction_at(&self, tick: Tick, world: DVec2) -> DVec2 {
        let turned_by_then = || {
            let Frame::Rotating(first, second) = self.context.frame else { return None };
            let line =
                self.forecast.path.celestial_at(orbits::Frame::Celestial(first), tick, second)?.position;
            Some(DVec2::from_angle(line.angle_to(self.context.axes.right)).rotate(world))
        };
        self.viewport.direction(turned_by_then().unwrap_or(world))
    }

    pub(super) fn shows(&self, segment: &Segment) -> bool {
        segment.end as f64 > self.now && segment.start < self.until
    }

    /// Where a point of the frame, passed at `when`, is on the screen.
    pub(super) fn place(&self, local: DVec2, when: f64) -> DVec2 {
        let axes = self.context.axes;
        let right = match self.context.frame {
            Frame::Surface(_) => DVec2::from_angle(-axes.spin * (when - self.now) * TICK_SECONDS),
            _ => axes.right,
        };
        self.viewport.point(axes.origin.position + right.rotate(local))
    }

    /// The part of a segment that is still to come, with its first point moved to `start` if there is one.
    pub(super) fn trace(
        &self,
        segment: &Segment,
        start: Option<DVec2>,
        visit: &mut impl FnMut(f64, DVec2),
    ) -> DVec2 {
        let (first, last) = ((segment.start as f64).max(self.now), segment.end as f64);
        let length = (segment.end - segment.start) as f64;
        let exact = |when: f64| self.place(segment.point((when - segment.start as f64) / length), when);
        let error = start.map_or(DVec2::ZERO, |start| start - exact(first));
        let curve = |when: f64| exact(when) + error * (last - when) / (last - first);
        self.viewport.trace(&curve, [first, last], visit);
        curve(first)
    }
}
