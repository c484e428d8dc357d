//! The corner panel of spin, speed and acceleration, with its dials.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect};
use periapse_game::Object;

use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::lookup::{frame_name, name_of};
use crate::viewport::{Viewport, ramp};
use crate::{format, symbols};

/// The height of the dials with their captions, in layout units.
const DIALS_HEIGHT: f64 = 60.0;

pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    subject: Object<'_>,
    viewport: &Viewport,
) {
    let (palette, motion) = (context.theme.palette, context.motion(subject));
    let (velocity, thrust) = (context.velocity(subject), subject.thrust_acceleration());
    let gravity = context.game.world().ephemeris().gravity(subject.motion().position);
    let title = if context.ship.is_some() {
        "Motion".into()
    } else {
        format!("Motion · {}", name_of(context.game, subject.id()))
    };
    let mut panel = Panel::new(context.theme, &title);
    panel.pair("Spin", format::signed(format::spin(motion.spin)));
    panel.colored("Speed", format::speed(velocity.length()), palette.good);
    panel.colored("relative to", frame_name(context.game, context.frame), palette.dim);
    panel.colored("Acceleration", format::acceleration(thrust.length()), palette.flame);
    panel.pair("Gravity", format::acceleration(gravity.length()));
    panel.space(DIALS_HEIGHT);
    let Some(area) = layout.panel(Column::Right, End::Bottom, &panel) else { return };

    let [spin, speed, push] = [(0, "spin"), (1, "velocity"), (2, "accel.")].map(|(index, caption)| {
        let width = area.size().x / 3.0;
        let cell = Rect::at(area.min + dvec2(f64::from(index) * width, 0.0), dvec2(width, area.size().y));
        Dial::draw(layout.canvas, context, cell, caption)
    });
    spin.turning(layout.canvas, context, viewport.direction(context.forward(subject)), motion.spin);
    speed.vector(layout.canvas, context, viewport.direction(velocity), 1e4, palette.good);
    push.vector(layout.canvas, context, viewport.direction(gravity), 30.0, palette.dim);
    push.vector(layout.canvas, context, viewport.direction(thrust), 30.0, palette.flame);
}

struct Dial {
    centre: DVec2,
    radius: f64,
}

impl Dial {
    fn draw(canvas: &mut Canvas, context: &DrawContext<'_>, cell: Rect, caption: &str) -> Self {
        let theme = context.theme;
        let style = theme.text(8.0, theme.palette.dim).aligned(Align::Centre);
        let caption =
            canvas.text(dvec2(cell.centre().x, cell.max.y - 0.8 * style.line_height()), caption, style);
        let radius = (caption.min.y - cell.min.y) / 2.0 - 3.0 * theme.unit;
        let centre = dvec2(cell.centre().x, caption.min.y - radius - theme.unit);
        canvas.circle(centre, radius, theme.pen(theme.palette.faint));
        canvas.dot(centre, theme.pen(theme.palette.dim).widen(1.6));
        Self { centre, radius }
    }

    /// An arrow whose length grows with the logarithm of the vector's, and reaches the rim at `full`.
    fn vector(&self, canvas: &mut Canvas, context: &DrawContext<'_>, vector: DVec2, full: f64, color: Color) {
        let share = ((50.0 * vector.length()).ln_1p() / (50.0 * full).ln_1p()).min(1.0);
        let tip = self.centre
            + vector.normalize_or_zero() * self.radius * (0.35 * ramp(share, 0.0, 0.03) + 0.65 * share);
        symbols::arrow(
            canvas,
            self.centre,
            tip,
            5.0 * context.theme.unit,
            context.theme.pen(color).widen(1.2),
        );
    }

    /// The ship's heading, and an arc on the rim that grows with its spin.
    fn turning(&self, canvas: &mut Canvas, context: &DrawContext<'_>, nose: DVec2, spin: f64) {
        let theme = context.theme;
        symbols::ship(canvas, self.centre, nose, 0.5 * self.radius, theme.pen(theme.palette.ship).fade(0.85));
        let sweep = -spin.signum() * (0.9 * (2.0 * spin.abs().to_degrees()).ln_1p()).min(5.5);
        if sweep.abs() > 0.1 {
            let pen = theme.pen(theme.palette.accent).widen(1.3);
            canvas.arc(self.centre, self.radius, nose.to_angle(), sweep, pen);
            let end = DVec2::from_angle(sweep).rotate(nose);
            symbols::chevron(
                canvas,
                self.centre + end * self.radius,
                end.perp() * sweep.signum(),
                4.5 * theme.unit,
                pen,
            );
        }
    }
}
