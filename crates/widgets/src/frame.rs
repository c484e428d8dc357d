//! The borders of panels and pages.

use glam::dvec2;
use periapse_canvas::{Canvas, Pen, Rect};

use crate::Theme;

/// The corners of a box, with arms `arm` long.
pub fn bracket(canvas: &mut Canvas, area: Rect, arm: f64, pen: Pen) {
    for corner in area.corners() {
        let inward = (area.centre() - corner).signum() * arm;
        canvas.polyline([corner + dvec2(inward.x, 0.0), corner, corner + dvec2(0.0, inward.y)], pen);
    }
}

/// The rectangle moved onto pixel centres, where a thin line is crisp.
pub fn sharp(area: Rect) -> Rect {
    Rect::new(area.min.floor() + 0.5, area.max.floor() + 0.5)
}

/// Clears a panel's area and draws its border, with any title let into the top edge.
pub fn frame(canvas: &mut Canvas, theme: &Theme, area: Rect, title: &str) {
    let style = theme.text(8.0, theme.palette.accent).tracked(1.6 * theme.unit);
    let title = style.elide(title, area.size().x - 36.0 * theme.unit);
    let at = area.min + dvec2(15.0 * theme.unit, -style.line_height() / 2.0);
    let gap = style.measure(at, &title);
    canvas.erase(area.grow(2.0 * theme.unit));
    canvas.erase(gap);

    let border = sharp(area);
    let [top_left, top_right, bottom_right, bottom_left] = border.corners();
    let margin = if title.is_empty() { 0.0 } else { theme.unit };
    let gap_ends = [gap.max.x + 3.0 * margin, gap.min.x - 4.0 * margin].map(|x| dvec2(x, top_left.y));
    let outline = [gap_ends[0], top_right, bottom_right, bottom_left, top_left, gap_ends[1]];
    canvas.polyline(outline, theme.pen(theme.palette.faint).fade(0.8));
    bracket(canvas, border, 6.0 * theme.unit, theme.pen(theme.palette.dim));
    canvas.text(at, &title, style);
}
