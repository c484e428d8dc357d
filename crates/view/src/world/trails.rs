//! Where bodies have been, in the frame of reference.

use std::collections::{BTreeMap, VecDeque};

use periapse_game::{Game, Kind, ObjectId};
use periapse_orbits::State;

use super::{Painter, color_of};
use crate::context::DrawContext;
use crate::frame::{Frame, Knot};
use crate::vessel::is_attached;

/// The most knots in one trail.
const KNOTS: f64 = 500.0;
/// The length of the ship's trail in a scene that asks for none, s.
const SHIP_TRAIL: f64 = 30.0;
/// The most bodies that leave a trail.
const MOST_TRAILS: usize = 64;

#[derive(Default)]
pub(crate) struct Trails {
    frame: Option<Frame>,
    knots: BTreeMap<ObjectId, VecDeque<Knot>>,
}

fn length(game: &Game) -> f64 {
    game.scenario().view.trails.unwrap_or(SHIP_TRAIL)
}

impl Trails {
    /// Notes where things are now. Going back in time shortens the trails, and a new frame starts them afresh.
    pub(crate) fn record(&mut self, game: &Game, frame: Frame) {
        if self.frame.replace(frame) != Some(frame) {
            self.knots.clear();
        }
        let Some(axes) = frame.axes_in(game, 0.0).filter(|_| game.scenario().rules.wrap.is_none()) else {
            return;
        };
        let (now, length) = (game.time(), length(game));
        let leaves_trail = |id: ObjectId| {
            game.scenario().view.trails.is_some() || game.player().map(ObjectId::Craft) == Some(id)
        };
        let movers = game.named_objects().filter(|&object| {
            object.kind() != Kind::Celestial && leaves_trail(object.id()) && !is_attached(object)
        });
        for object in movers.take(MOST_TRAILS) {
            let trail = self.knots.entry(object.id()).or_default();
            trail.retain(|knot| (now - length..=now).contains(&knot.time));
            if trail.back().is_none_or(|last| now - last.time >= length / KNOTS) {
                trail.push_back(Knot { time: now, state: axes.local(State::from(object.motion())) });
            }
        }
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        let (viewport, now, length) = (painter.viewport, context.time(), length(context.game));
        let brightness = if context.game.scenario().view.trails.is_some() { 0.75 } else { 0.3 };
        for (&id, trail) in self.knots.iter().filter(|_| self.frame == Some(context.frame)) {
            let Some(object) = context.game.object(id).filter(|&object| !is_attached(object)) else {
                continue;
            };
            let pen = painter.theme.pen(color_of(context, object));
            let present = Knot { time: now, state: context.axes.local(context.state(object)) };
            let knots = trail.iter().copied().filter(|knot| now - knot.time < length).chain([present]);
            let mut drawn_to = None;
            knots.reduce(|from, to| {
                let curve = |time| viewport.point(context.axes.world_point(from.towards(to, time)));
                let start = drawn_to.get_or_insert_with(|| curve(from.time));
                viewport.trace(&curve, [from.time, to.time], &mut |time, at| {
                    if at.distance_squared(*start) > 4.0 || time == now {
                        painter.canvas.line(*start, at, pen.fade(brightness * (1.0 - (now - time) / length)));
                        *start = at;
                    }
                });
                to
            });
        }
    }
}
