//! The card beside the list of challenges: the chosen one's course, and its ladder of medals and runs.

use periapse_canvas::{Align, Canvas, Rect, dvec2};
use periapse_view::Theme;

use crate::ChallengeEntry;

/// The share of the card's height that the course takes.
const SKETCH_SHARE: f64 = 0.5;

pub(crate) fn draw(canvas: &mut Canvas, theme: &Theme, area: Rect, challenge: &ChallengeEntry) {
    let (palette, style) = (theme.palette, theme.text(9.5, theme.palette.text));
    let frame = Rect::at(area.min, area.size() * dvec2(1.0, SKETCH_SHARE));
    canvas.rect(frame, theme.pen(palette.faint));
    challenge.sketch.draw(canvas, frame.grow(-2.0 * theme.unit), theme);

    let (mut y, pitch) = (frame.max.y + 8.0 * theme.unit, style.line_height() + 2.0 * theme.unit);
    let heading = theme.text(8.0, palette.dim).tracked(1.5 * theme.unit);
    canvas.text(
        dvec2(area.min.x, y),
        &heading.elide(&challenge.subtitle.to_uppercase(), area.size().x),
        heading,
    );
    y += pitch;
    // If not all fit, the player's own run is the last to go.
    let room = ((area.max.y - y) / pitch) as usize;
    let own = challenge.ladder.iter().position(|&(.., is_own)| is_own).unwrap_or(0);
    for (name, figure, is_own) in challenge.ladder.iter().skip((own + 1).saturating_sub(room)).take(room) {
        let style = if *is_own { style.colored(palette.good) } else { style };
        let figure = canvas.text(dvec2(area.max.x, y), figure, style.aligned(Align::Right));
        canvas.text(
            dvec2(area.min.x, y),
            &style.elide(name, figure.min.x - area.min.x - 8.0 * theme.unit),
            style,
        );
        y += pitch;
    }
}
