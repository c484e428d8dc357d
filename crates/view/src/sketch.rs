//! A course at a glance, for a menu.

use glam::DVec2;
use periapse_canvas::{Canvas, Color, Dash, Rect};
use periapse_game::{Game, Kind, Object};

use crate::{Palette, Theme, course, symbols};

/// The room round what must be shown, as a share of its size.
const MARGIN: f64 = 0.12;
/// Points along the ground.
const GROUND_POINTS: u32 = 160;
/// The most rocks and craft, in case a course lies in a ring.
const MOST_BODIES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ink {
    Ground,
    Rock,
    Friend,
    Goal,
}

/// The outlines of a mission's ground, rocks, craft and goals, as they stand at its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// The corners of what must be shown, in the scene's frame.
    bounds: [DVec2; 2],
    lines: Vec<(Ink, Vec<DVec2>)>,
    /// The ship, and then each enemy: its place and its nose.
    ships: Vec<(DVec2, DVec2)>,
}

impl Sketch {
    /// Of a game that has not begun.
    pub fn of(game: &Game) -> Self {
        let Some(ship) = game.player().and_then(|id| game.craft(id)) else { return Self::default() };
        let goals: Vec<_> = game.mission().into_iter().flat_map(|mission| mission.goals()).collect();
        let fighters: Vec<_> =
            [ship].into_iter().chain(game.fleet().filter(|other| other.is_enemy_of(ship.id()))).collect();
        let ships: Vec<_> = fighters
            .iter()
            .map(|craft| (craft.motion().position, DVec2::from_angle(craft.motion().heading)))
            .collect();

        let view = &game.scenario().view;
        let places = goals.iter().filter_map(|goal| course::place(game, goal, 0.0));
        let followed = view.follow.as_deref().and_then(|name| game.find(name));
        // A course with no places is an orbit to reach, so its world is what there is to show.
        let world = || game.object(ship.primary()?).filter(|_| places.clone().next().is_none());
        let hub = followed
            .or_else(world)
            .map(|body| (body.motion().position, body.motion().position.distance(ships[0].0)));
        let discs =
            places.chain(hub).chain(ships.iter().map(|&(place, _)| (place, view.span.unwrap_or(0.0) / 4.0)));
        let [least, most] = discs.fold([ships[0].0; 2], |[least, most], (at, radius)| {
            [least.min(at - radius), most.max(at + radius)]
        });
        let margin = MARGIN * (most - least).max_element().max(ship.radius());
        let mut sketch = Self { bounds: [least - margin, most + margin], lines: Vec::new(), ships };

        let (middle, reach) = (least.midpoint(most), least.distance(most) + margin);
        game.celestials().for_each(|body| sketch.add_ground(game, body, middle, reach));
        let is_shown = |body: &Object<'_>| {
            body.motion().position.distance(middle) < reach
                && fighters.iter().all(|craft| craft.object().id() != body.id())
        };
        let solids = game.objects().filter(|body| body.body().is_some()).filter(is_shown).take(MOST_BODIES);
        sketch
            .lines
            .extend(solids.map(|body| {
                (if body.kind() == Kind::Rock { Ink::Rock } else { Ink::Friend }, outline(body))
            }));
        for goal in &goals {
            let mut corners = course::outline(game, goal, 0.0);
            if let Some((site, frame)) = goal
                .site
                .and_then(|id| game.site(id))
                .zip(game.anchor_motion(goal.anchor, 0.0))
                .filter(|_| corners.is_empty())
            {
                corners =
                    [-0.5, 0.5].map(|side| frame.pose().transform_point(DVec2::X * side * site.width)).into();
            }
            sketch.lines.push((Ink::Goal, closed(corners)));
        }
        sketch
    }

    /// Adds as much of a celestial's ground, and of what stands on it, as is within `reach` of `middle`.
    fn add_ground(&mut self, game: &Game, body: Object<'_>, middle: DVec2, reach: f64) {
        let (Some(id), motion, ephemeris) = (body.id().celestial(), body.motion(), game.world().ephemeris())
        else {
            return;
        };
        let (facing, half) =
            ((middle - motion.position).to_angle(), (reach / body.radius()).min(std::f64::consts::PI));
        let ground = (0..=GROUND_POINTS).map(|step| {
            let up =
                DVec2::from_angle(facing + half * (2.0 * f64::from(step) / f64::from(GROUND_POINTS) - 1.0));
            motion.position + up * ephemeris.ground_radius(id, motion.position + up * body.radius())
        });
        self.lines.push((Ink::Ground, ground.collect()));
        for (hull, pose) in ephemeris.terrain(id).into_iter().flat_map(|terrain| terrain.structures()) {
            let corners = hull
                .vertices()
                .iter()
                .map(|&corner| motion.pose().transform_point(pose.transform_point(corner)));
            self.lines.push((Ink::Ground, closed(corners.collect())));
        }
    }

    /// Draws it as large as fits in `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, theme: &Theme) {
        let (palette, [least, most]) = (theme.palette, self.bounds);
        let scale = (area.size() / (most - least)).min_element();
        let to_screen =
            |point: DVec2| area.centre() + (point - least.midpoint(most)) * DVec2::new(scale, -scale);
        canvas.clipped(area, |canvas| {
            for (ink, line) in &self.lines {
                let pen = theme.pen(ink.color(palette));
                canvas.polyline(
                    line.iter().copied().map(to_screen),
                    if *ink == Ink::Goal { pen.widen(1.8) } else { pen.fade(0.8) },
                );
            }
            let gates = self.lines.iter().filter(|(ink, line)| *ink == Ink::Goal && line.len() == 2);
            let way = self
                .ships
                .first()
                .map(|ship| ship.0)
                .into_iter()
                .chain(gates.map(|(_, posts)| posts[0].midpoint(posts[1])));
            canvas.dashed_polyline(
                way.map(to_screen),
                Dash::new(0.0, 5.0 * theme.unit),
                theme.pen(palette.dim).fade(0.7),
            );
            for (number, &(place, nose)) in self.ships.iter().enumerate() {
                let (sign, color) = if number == 0 {
                    (symbols::ship as fn(&mut _, _, _, _, _), palette.ship)
                } else {
                    (symbols::hostile as _, palette.danger)
                };
                sign(
                    canvas,
                    to_screen(place),
                    nose * DVec2::new(1.0, -1.0),
                    6.0 * theme.unit,
                    theme.pen(color),
                );
            }
        });
    }
}

impl Ink {
    fn color(self, palette: Palette) -> Color {
        match self {
            Self::Ground => palette.celestial,
            Self::Rock => palette.rock,
            Self::Friend => palette.friend,
            Self::Goal => palette.good,
        }
    }
}

fn closed(mut corners: Vec<DVec2>) -> Vec<DVec2> {
    corners.extend(corners.first().copied().filter(|_| corners.len() > 2));
    corners
}

fn outline(body: Object<'_>) -> Vec<DVec2> {
    let ball = || {
        (0..16)
            .map(|step| DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / 16.0) * body.radius())
            .collect()
    };
    let corners: Vec<_> =
        body.shape().and_then(|shape| shape.as_polygon()).map_or_else(ball, |hull| hull.vertices().to_vec());
    closed(corners.into_iter().map(|corner| body.motion().pose().transform_point(corner)).collect())
}
