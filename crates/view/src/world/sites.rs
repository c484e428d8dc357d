//! Sites as targets: each can be clicked, and the selected one has a bracket.

use super::Painter;
use crate::choice::Choice;
use crate::context::DrawContext;
use crate::{site, symbols};

/// On a celestial with a smaller radius than this a click means the whole of it, in layout units.
const LEAST_DISC: f64 = 30.0;
/// The least and the greatest radius of the bracket, in layout units. A wider site is plain enough.
const BRACKET: [f64; 2] = [11.0, 70.0];

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    let (game, viewport, least) = (context.game, painter.viewport, painter.units(LEAST_DISC));
    let shown = game.world().celestials().filter(|(_, body)| viewport.pixels(body.radius) > least);
    for id in shown.flat_map(|(id, _)| site::all_on(game, id)) {
        let Some((middle, spec)) = site::as_drawn(context, id).zip(game.site(id)) else { continue };
        let (at, half) = (viewport.point(middle), viewport.pixels(spec.width / 2.0));
        painter.picks.add(at, half.min(painter.units(BRACKET[1])), Choice::Site(id));
        if context.site == Some(id) && half < painter.units(BRACKET[1]) {
            let size = (half + painter.units(5.0)).max(painter.units(BRACKET[0]));
            symbols::target(painter.canvas, at, size, painter.theme.pen(painter.theme.palette.target));
        }
    }
}
