//! A mission's gates, regions and zones.

use glam::DVec2;
use periapse_canvas::{Dash, Pen};
use periapse_game::{GoalView, Zone};

use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::{course, symbols};

/// How bright the goal after the open ones is, and those after that.
const NEXT: f64 = 0.55;
const LATER: f64 = 0.22;

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    let (palette, Some(mission)) = (painter.theme.palette, context.game.mission()) else { return };
    let mut waiting = 0;
    for goal in mission.goals().filter(|goal| !goal.met) {
        waiting += usize::from(!goal.current);
        let pen = match waiting {
            0 => painter.theme.pen(palette.good).widen(1.3),
            1 => painter.theme.pen(palette.text).fade(NEXT),
            _ => painter.theme.pen(palette.text).fade(LATER),
        };
        let outline = course::outline(context.game, &goal, context.status.fraction);
        match outline.into_iter().map(|corner| painter.viewport.point(corner)).collect::<Vec<_>>()[..] {
            [] => {
                goal.zone.into_iter().filter(|_| goal.current).for_each(|each| zone(painter, context, each))
            }
            [left, right] => gate(painter, &goal, [left, right], pen),
            ref corners => region(painter, &goal, corners, pen),
        }
    }
}

fn gate(painter: &mut Painter<'_>, goal: &GoalView<'_>, [left, right]: [DVec2; 2], pen: Pen) {
    let size = painter.units(6.0).min(left.distance(right) / 6.0);
    painter.canvas.dashed_line(left, right, Dash::new(painter.units(3.0), painter.units(5.0)), pen.fade(0.7));
    for post in [left, right] {
        symbols::diamond(painter.canvas, post, size, pen.widen(1.3));
    }
    if goal.current {
        let top = if left.y < right.y { left } else { right };
        painter.labels.add(Rank::Mark, top, size, goal.text, pen.color).towards(DVec2::NEG_Y);
    }
}

fn region(painter: &mut Painter<'_>, goal: &GoalView<'_>, corners: &[DVec2], pen: Pen) {
    let dash = Dash::new(painter.units(8.0), painter.units(4.0));
    painter.canvas.dashed_polyline(corners.iter().chain(corners.first()).copied(), dash, pen);
    if let Some(&top) = corners.iter().min_by(|a, b| a.y.total_cmp(&b.y)).filter(|_| goal.current) {
        painter.labels.add(Rank::Mark, top, 0.0, goal.text, pen.color).towards(DVec2::NEG_Y);
    }
}

fn zone(painter: &mut Painter<'_>, context: &DrawContext<'_>, zone: Zone) {
    let Some(body) = context.game.object(zone.object) else { return };
    let (centre, radius) =
        (painter.viewport.point(context.motion(body).position), painter.viewport.pixels(zone.radius));
    if radius > painter.units(12.0) {
        let pen = painter.theme.pen(painter.theme.palette.good).fade(0.7);
        painter.canvas.dashed_circle(centre, radius, Dash::new(painter.units(8.0), painter.units(6.0)), pen);
        let towards = (painter.viewport.area.centre() - centre).normalize_or(DVec2::X);
        painter.labels.add(
            Rank::Detail,
            centre + DVec2::from_angle(0.8).rotate(towards) * radius,
            0.0,
            "goal",
            pen.color,
        );
    }
}
