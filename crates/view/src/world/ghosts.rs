//! The ghosts of earlier runs.

use periapse_game::{CraftId, Motion};

use super::craft::apparent_radius;
use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::{hull, symbols};

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    // A ghost flies the mission's own craft, and is not drawn once that is lost.
    let Some(ship) = context.game.craft(CraftId(0)) else { return };
    let (palette, apparent) = (painter.theme.palette, apparent_radius(painter, ship.radius()));
    for rival in context.status.race.rivals {
        let Some((position, heading, is_burning)) = rival.ghost else { continue };
        let pose = painter.screen_pose(Motion { position, heading, ..Motion::default() });
        let (nose, pen) = (
            pose.direction(0.0),
            painter.theme.pen(if rival.is_own { palette.friend } else { palette.plan }).fade(0.8),
        );
        if painter.viewport.pixels(ship.radius()) < apparent {
            symbols::ship(painter.canvas, pose.centre, nose, apparent, pen);
        } else {
            painter.canvas.polygon(ship.hull().vertices().iter().map(|&corner| pose.point(corner)), pen);
        }
        if is_burning {
            hull::puff(painter.canvas, pose.centre - nose * 0.7 * apparent, -nose * 1.6 * apparent, pen);
        }
        if painter.viewport.pixels(position.distance(context.motion(ship.object()).position)) > 3.0 * apparent
        {
            painter.labels.add(Rank::Detail, pose.centre, apparent, rival.name, pen.color);
        }
    }
}
