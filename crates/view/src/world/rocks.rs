//! Rocks and debris, at a cost that follows what can be seen: outlines, then dots, then density.

use glam::DVec2;
use periapse_canvas::Pen;
use periapse_game::{BodyId, Game, Kind, Object, World};

use super::grains::{self, Speck};
use super::{Painter, Rank, color_of};
use crate::context::DrawContext;
use crate::viewport::{Viewport, ramp};

/// The most rocks that are looked at one by one, in a small view and in a large one. Past this, an even sample
/// stands for them all.
const EXAMINED: [usize; 2] = [3_000, 16_000];
/// Between those two, one rock is looked at for so many pixels.
const PIXELS_PER_ROCK: f64 = 20.0;
/// How many rocks are looked at to judge how many can be seen.
const PROBES: usize = 400;
/// The most outlines in one picture. Past this the smallest become dots.
const MOST_OUTLINES: usize = 1_500;
/// The radius below which an outline is only a dot, in pixels.
const SMALLEST_OUTLINE: f64 = 1.6;
/// The side of a cell in which dots merge into one brighter dot, in pixels.
const CELL: f64 = 2.0;
/// How much further to search than can be seen, m. The world is searched at its tick and the viewport is up to a tick
/// ahead, which at 60 km/s is this far.
const SLACK: f64 = 500.0;

/// What is kept between frames, only to save work.
#[derive(Default)]
pub(crate) struct Rocks {
    /// The bodies to look at. Each stands for `sampling` of them.
    near: Vec<BodyId>,
    sampling: usize,
    /// If `near` is a sample of the whole world: the reach that it was taken for, and how many bodies there were.
    whole: Option<(f64, usize)>,
    outlines: Vec<(f64, BodyId)>,
    /// The cell that each dot is in, and its place.
    dots: Vec<(u64, BodyId, DVec2)>,
    /// Whether rings are carried on by grains. An instrument shows only what is solid.
    has_grains: bool,
}

impl Rocks {
    /// For the main view.
    pub(crate) fn with_grains() -> Self {
        Self { has_grains: true, ..Self::default() }
    }

    /// Draws what is within `range` metres of the viewport's centre.
    pub(crate) fn draw(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>, range: f64) {
        let (game, viewport) = (context.game, painter.viewport);
        self.search(game.world(), &viewport, viewport.reach().min(range));
        self.outlines.clear();
        self.dots.clear();
        for index in 0..self.near.len() {
            self.sort(painter, context, self.near[index], range);
        }
        if self.outlines.len() > MOST_OUTLINES {
            self.outlines
                .select_nth_unstable_by(MOST_OUTLINES, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            for (_, body) in self.outlines.split_off(MOST_OUTLINES) {
                self.add_dot(
                    body,
                    viewport.point(game.world().motion_at(body, context.status.fraction).position),
                );
            }
        }
        self.draw_dots(painter, context);
        self.outlined(game).for_each(|rock| draw_outline(painter, context, rock));
        for rock in game.named_objects().filter(|object| object.kind() == Kind::Rock) {
            draw_named(painter, context, rock);
        }
    }

    /// The unnamed ones that were last drawn as outlines.
    pub(crate) fn outlined<'a>(&self, game: &'a Game) -> impl Iterator<Item = Object<'a>> {
        self.outlines.iter().filter_map(|&(_, body)| game.object(game.id_of(body)))
    }

    /// Finds what may be within `reach` of the viewport's centre. Once that is everything, the sample is kept, so
    /// that a view of a million rocks does not visit them all in every frame.
    fn search(&mut self, world: &World, viewport: &Viewport, reach: f64) {
        let count = world.body_count();
        if self
            .whole
            .is_some_and(|(taken_for, then)| reach >= 0.8 * taken_for && count.abs_diff(then) < count / 20)
        {
            let cells = self.dots.chunk_by(|a, b| a.0 == b.0).count();
            if self.dots.len() > (8 * cells).max(PROBES) {
                // So many share each cell that half as many would look the same.
                (self.sampling, self.whole) = (2 * self.sampling, Some((reach, count)));
            }
            return self.near.retain(|&body| body.index() & (self.sampling - 1) == 0 && world.contains(body));
        }
        self.near.clear();
        world.for_each_near(viewport.centre, reach + SLACK, |body| self.near.push(body));
        let most = ((viewport.area.size().element_product() / PIXELS_PER_ROCK) as usize)
            .clamp(EXAMINED[0], EXAMINED[1]);
        let seen = if self.near.len() > most { self.count_seen(world, viewport, reach) } else { 0 };
        // A power of two, so that a thinner sample is a part of the last, and changed only when well out.
        if self.sampling == 0 || !(most * self.sampling / 3..=most * self.sampling).contains(&seen) {
            self.sampling = seen.div_ceil(most).next_power_of_two();
        }
        self.whole =
            (self.sampling > 1 && self.near.len() == count && seen > count / 2).then_some((reach, count));
        self.near.retain(|body| body.index() & (self.sampling - 1) == 0);
        // Read in the order of memory, they miss the cache less.
        self.near.sort_unstable_by_key(|body| body.index());
    }

    /// About how many of `near` can be seen. A search finds more than it is asked for, at times everything.
    fn count_seen(&self, world: &World, viewport: &Viewport, reach: f64) -> usize {
        let step = self.near.len().div_ceil(PROBES);
        let places = self.near.iter().step_by(step).map(|&body| world.motion(body).position);
        step * places
            .filter(|&place| viewport.sees(place, SLACK) && place.distance(viewport.centre) < reach + SLACK)
            .count()
    }

    fn sort(&mut self, painter: &Painter<'_>, context: &DrawContext<'_>, body: BodyId, range: f64) {
        let (game, viewport) = (context.game, painter.viewport);
        let position = game.world().motion_at(body, context.status.fraction).position;
        let radius = game.world().shape(game.world().shape_of(body)).bounding_radius();
        if !viewport.sees(position, radius) || position.distance_squared(viewport.centre) > range * range {
            return;
        }
        let is_plain = |object: Object<'_>| {
            matches!(object.kind(), Kind::Rock | Kind::Debris) && object.name().is_none()
        };
        match viewport.pixels(radius) {
            _ if !game.object(game.id_of(body)).is_some_and(is_plain) => {}
            size @ SMALLEST_OUTLINE.. => self.outlines.push((size, body)),
            _ => self.add_dot(body, viewport.point(position)),
        }
    }

    fn add_dot(&mut self, body: BodyId, at: DVec2) {
        let cell = (at / CELL).floor();
        self.dots.push(((cell.y as u64) << 32 | cell.x as u64, body, at));
    }

    /// The dots in one cell are drawn as one.
    fn draw_dots(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        self.dots.sort_unstable_by_key(|&(cell, body, _)| (cell, body));
        // A crowd of dots is dimmed to a haze, so that ships and text still stand out from it.
        let crowding = ramp(
            self.dots.len() as f64 * PIXELS_PER_ROCK / painter.viewport.area.size().element_product(),
            0.02,
            0.4,
        );
        let pen = painter.theme.pen(painter.theme.palette.rock).widen(1.5).fade(1.0 - 0.5 * crowding);
        let speck =
            |&(_, body, at): &(u64, BodyId, DVec2)| Speck { at, seed: body.index() as u64, share: 1.0 };
        let mut specks: Vec<_> = self.dots.iter().map(speck).collect();
        if self.has_grains {
            grains::draw(painter, context, &mut specks);
        }
        let mut first = 0;
        for cell in self.dots.chunk_by(|a, b| a.0 == b.0) {
            let ((_, body, at), share) = (cell[0], specks[first].share);
            first += cell.len();
            if share <= 0.0 {
                continue;
            }
            let rocks = (cell.len() * self.sampling) as f64;
            painter.canvas.dot(at, pen.fade((0.6 + 0.06 * rocks.log2()) * share));
            if self.sampling == 1 && cell.len() == 1 {
                painter.picks.add(at, 0.0, context.game.id_of(body));
            }
        }
    }
}

fn draw_outline(painter: &mut Painter<'_>, context: &DrawContext<'_>, rock: Object<'_>) {
    let screen_pose = painter.screen_pose(context.motion(rock));
    let radius = screen_pose.pixels(rock.radius());
    let pen = painter.theme.pen(color_of(context, rock));
    if rock.kind() == Kind::Debris {
        // It glows as it leaves the wreck, and cools as it fades.
        let color = pen.color.mix(painter.theme.palette.flame, ramp(rock.opacity(), 0.6, 1.0));
        let half = screen_pose.vector(DVec2::X * rock.radius());
        painter.canvas.line(
            screen_pose.centre - half,
            screen_pose.centre + half,
            Pen { color, ..pen }.fade(rock.opacity()),
        );
        return;
    }
    match rock.shape().and_then(|shape| shape.as_polygon()) {
        Some(polygon) => {
            painter.canvas.polygon(polygon.vertices().iter().map(|&point| screen_pose.point(point)), pen)
        }
        None => {
            painter.canvas.circle(screen_pose.centre, radius, pen);
            // Without a mark, a ball would not show its spin.
            let [from, to] = [0.6, 1.0].map(|share| screen_pose.point(DVec2::X * share * rock.radius()));
            painter.canvas.line(from, to, pen.fade(0.5));
        }
    }
    if rock.is_anchored() && radius > painter.units(5.0) {
        painter.canvas.dot(screen_pose.centre, pen.widen(1.8).fade(0.7));
    }
    painter.picks.add(screen_pose.centre, radius, rock.id());
}

/// A rock with a name matters to its scene, so it never shrinks out of sight.
fn draw_named(painter: &mut Painter<'_>, context: &DrawContext<'_>, rock: Object<'_>) {
    let at = painter.viewport.point(context.motion(rock).position);
    let (radius, least) = (painter.viewport.pixels(rock.radius()), painter.units(2.5));
    if painter.viewport.area.distance_to(at) > radius.max(least) {
        return;
    }
    let color = color_of(context, rock);
    if radius >= least {
        draw_outline(painter, context, rock);
    } else {
        painter.canvas.circle(at, least, painter.theme.pen(color));
        painter.picks.add(at, least, rock.id());
    }
    if context.target.is_none_or(|target| target.object != rock.id()) {
        painter.labels.add(
            Rank::Name,
            at,
            radius.max(least),
            rock.name().unwrap_or_default(),
            color.fade(0.8),
        );
    }
}
