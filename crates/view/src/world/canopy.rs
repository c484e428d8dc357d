//! Open parachutes: canopies that trail in the wind, and their lines.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use periapse_canvas::Pen;
use periapse_game::{CanopyState, Craft};

use super::Painter;
use crate::context::DrawContext;
use crate::vessel;

/// A canopy's drag area over the area of its mouth.
const DRAG_COEFFICIENT: f64 = 1.5;
/// From the tie to the mouth, in the full canopy's radii, and at least in the craft's.
const LINE_LENGTH: [f64; 2] = [2.3, 3.0];
/// The angle between canopies that are open together, in radians.
const SPLAY: f64 = 0.6;
const GORES: u32 = 6;

struct Canopy {
    tie: DVec2,
    /// From the tie to the middle of the mouth.
    lines: DVec2,
    /// Half the mouth's width, and the dome's height.
    size: DVec2,
}

/// In the world, the largest first.
fn open(context: &DrawContext<'_>, craft: Craft<'_>) -> Vec<Canopy> {
    let mut out: Vec<_> = vessel::parachutes(craft)
        .filter_map(
            |(part, spec, state)| {
                if let CanopyState::Open(width) = state { Some((part, spec, width)) } else { None }
            },
        )
        .collect();
    out.sort_by(|a, b| b.1.drag_area.total_cmp(&a.1.drag_area));
    let canopies = out.into_iter().enumerate().map(|(index, (part, spec, width))| {
        let radius = (spec.drag_area / (PI * DRAG_COEFFICIENT)).sqrt();
        let wind = part
            .airflow()
            .and_then(|air| (-air.velocity).try_normalize())
            .unwrap_or(context.forward(craft.object()));
        let place = index.div_ceil(2) as f64 * if index % 2 == 0 { -1.0 } else { 1.0 };
        let sway = 0.035 * (1.3 * context.time() + 2.0 * index as f64).sin();
        let length = (LINE_LENGTH[0] * radius).max(LINE_LENGTH[1] * part.radius());
        Canopy {
            tie: context.motion(part.object()).pose().transform_point(part.tie_of(spec)),
            lines: DVec2::from_angle(place * SPLAY + sway).rotate(wind)
                * length
                * (0.4 + 3.0 * width).min(1.0),
            // It streams out long and thin, and flattens as it fills.
            size: dvec2(width.max(0.06), 1.3 - 0.55 * width) * radius,
        }
    });
    canopies.collect()
}

/// The centre and the radius of a circle that holds a vessel and its canopies.
pub(crate) fn circle_with(context: &DrawContext<'_>, craft: Craft<'_>) -> (DVec2, f64) {
    open(context, craft).into_iter().fold(context.circle(craft.object()), |(centre, radius), canopy| {
        let (along, distance) = (canopy.tie + canopy.lines - centre).normalize_and_length();
        let grown = radius.midpoint(distance + canopy.size.max_element()).max(radius);
        (centre + along * (grown - radius), grown)
    })
}

/// Draws them at their true size, or as a sign over a craft that is a `symbol` of that radius in pixels.
pub(super) fn draw(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    craft: Craft<'_>,
    symbol: Option<f64>,
) {
    let (viewport, pen) = (
        painter.viewport,
        painter.theme.pen(painter.theme.palette.flame.mix(painter.theme.palette.ship, 0.35)),
    );
    let canopies = open(context, craft);
    let Some(largest) = canopies.first().map(|canopy| viewport.pixels(canopy.lines.length())) else { return };
    let scale = symbol.map_or(1.0, |radius| (3.0 * radius / largest).max(1.0));
    for canopy in canopies.iter().take(if scale > 1.0 { 1 } else { usize::MAX }) {
        let (lines, size) = (viewport.vector(canopy.lines) * scale, canopy.size * viewport.pixels(scale));
        dome(painter, viewport.point(canopy.tie), lines, size, pen);
    }
}

fn dome(painter: &mut Painter<'_>, tie: DVec2, lines: DVec2, size: DVec2, pen: Pen) {
    const STEPS: u32 = 8;
    let (up, cord) =
        (lines.normalize_or_zero(), painter.theme.pen(painter.theme.palette.ship).widen(0.8).fade(0.45));
    let gores = if size.x > painter.units(14.0) { GORES } else { 2 };
    // A seam runs from the hem to the crown, and `out` is where it meets the hem, from -1 to 1.
    let seam = |out: f64, step: u32| {
        let (rise, inward) = (f64::from(step) / f64::from(STEPS) * PI / 2.0).sin_cos();
        tie + lines + up.perp() * out * inward * size.x + up * rise * size.y
    };
    let hem: Vec<_> = (0..=gores).map(|gore| (f64::from(gore) / f64::from(gores) * PI).cos()).collect();
    for &out in &hem {
        let pen = if out.abs() > 0.99 { pen.widen(1.3) } else { pen.fade(0.55) };
        painter.canvas.polyline((0..=STEPS).map(|step| seam(out, step)), pen);
        painter.canvas.line(tie, seam(out, 0), cord);
    }
    for pair in hem.windows(2) {
        let [from, to] = [seam(pair[0], 0), seam(pair[1], 0)];
        let lift = up * 0.14 * from.distance(to);
        painter.canvas.polyline([from, from.lerp(to, 0.3) + lift, from.lerp(to, 0.7) + lift, to], pen);
    }
}
