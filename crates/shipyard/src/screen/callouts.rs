//! What is written beside the ship: its stages and centres to the left, and its problems to the right.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect};
use periapse_design::{Bounds, Figures, Outline};
use periapse_view::format;
use periapse_widgets::{TEXT_SIZE, Theme};

use super::drawing::stage_color;
use crate::Shipyard;
use crate::camera::on_screen;
use crate::control::Painter;

// In layout units.
/// Between the ship and the words.
const CLEARANCE: f64 = 26.0;
const SIGN_RADIUS: f64 = 6.0;

struct Callout {
    /// What the words are about. A line leads to the first.
    at: DVec2,
    text: String,
    color: Color,
}

pub(super) fn draw(painter: &mut Painter<'_>, yard: &Shipyard) {
    let (camera, theme) = (&yard.camera, painter.theme);
    let (mut left, mut right) = (stages(yard, &theme), Vec::<Callout>::new());
    let outlines = yard.survey.structure.outlines();
    painter.canvas.clipped(camera.area(), |canvas| {
        yard.survey.figures.iter().for_each(|figures| left.extend(centres(canvas, yard, figures, &theme)));
        for problem in &yard.survey.problems {
            let Some(place) = problem.part.map(|part| camera.rect(outlines[part].bounds())) else { continue };
            let color = if problem.trouble.is_fault() { theme.palette.danger } else { theme.palette.caution };
            let (at, text) =
                (dvec2(place.max.x, place.centre().y), format::sentence(&problem.trouble.to_string()));
            canvas.circle(at, 3.0 * theme.unit, theme.pen(color).widen(1.4));
            // Twins share their words.
            match right.iter_mut().find(|other| other.text == text && (other.at.y - at.y).abs() < 1.0) {
                Some(twin) => twin.at.x = twin.at.x.max(at.x),
                None => right.push(Callout { at, text, color }),
            }
        }
    });
    let ship = camera.rect(yard.bounds()).grow(CLEARANCE * theme.unit);
    column(painter.canvas, &theme, camera.area(), left, ship.min.x, Align::Right);
    column(painter.canvas, &theme, camera.area(), right, ship.max.x, Align::Left);
}

fn stages(yard: &Shipyard, theme: &Theme) -> Vec<Callout> {
    let (Some(class), outlines) = (&yard.survey.class, yard.survey.structure.outlines()) else {
        return Vec::new();
    };
    let built = yard.survey.staging.stages().iter().enumerate().skip(1).zip(&class.stages);
    let callouts = built.filter_map(|((index, stage), built)| {
        let part = stage
            .parts
            .iter()
            .map(|&part| &outlines[part])
            .max_by_key(|it| it.faces().map(|face| face.span.size().x).sum::<i64>());
        let bounds: Bounds = part.map(Outline::bounds).filter(|bounds| bounds.max.y > 0)?;
        let (place, color) =
            (yard.camera.rect(bounds), stage_color(yard, Some(index)).unwrap_or(theme.palette.text));
        let text = format::sentence(built.name.trim_start_matches("left "));
        Some(Callout { at: dvec2(place.min.x, place.min.y + 0.25 * place.size().y), text, color })
    });
    callouts.collect()
}

/// Draws the three signs, and returns their words.
fn centres(canvas: &mut Canvas, yard: &Shipyard, figures: &Figures, theme: &Theme) -> Vec<Callout> {
    let (palette, radius, mut callouts) = (theme.palette, SIGN_RADIUS * theme.unit, Vec::new());
    let mut sign = |at: DVec2, text: &str, color: Color| {
        let at = yard.camera.point(at);
        callouts.push(Callout { at: at - DVec2::X * radius, text: text.into(), color });
        (at, theme.pen(color).widen(1.2))
    };
    let (at, pen) = sign(figures.centre_of_mass, "Centre of mass", palette.plan);
    canvas.circle(at, radius, pen);
    DVec2::AXES.into_iter().for_each(|axis| canvas.line(at - axis * radius, at + axis * radius, pen));
    if let Some((nozzles, force)) = figures.thrust {
        let (at, pen) = sign(nozzles, "Thrust", palette.flame);
        let along = on_screen(force.normalize_or_zero()) * radius;
        canvas.line(at - along * 3.5, at, pen);
        canvas.polyline(
            [dvec2(-1.3, 0.8), DVec2::ZERO, dvec2(-1.3, -0.8)].map(|it| at + along.rotate(it)),
            pen,
        );
        if figures.lift.is_some() && yard.world().ground().pressure > 0.0 {
            let (at, pen) = sign(figures.centre_of_pressure, "Centre of pressure", palette.good);
            canvas
                .polygon([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| at + way * radius), pen);
        }
    }
    callouts
}

/// Writes each as near to its own height as the others let it, from `x` outwards. What has no room is left out.
fn column(canvas: &mut Canvas, theme: &Theme, area: Rect, mut callouts: Vec<Callout>, x: f64, align: Align) {
    let style = theme.text(TEXT_SIZE - 0.5, Color::WHITE).aligned(align);
    let (pitch, outward) = (style.line_height() + theme.unit, if align == Align::Left { 1.0 } else { -1.0 });
    callouts.retain(|callout| area.contains(callout.at));
    callouts.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    callouts.truncate((area.size().y / pitch) as usize);
    let (count, mut free) = (callouts.len(), area.min.y);
    for (index, Callout { at, text, color }) in callouts.into_iter().enumerate() {
        let top = (at.y - pitch / 2.0).min(area.max.y - (count - index) as f64 * pitch).max(free);
        free = top + pitch;
        let text = style.elide(&text, area.size().x / 2.0 - 2.0 * SIGN_RADIUS * theme.unit);
        let width = style.width(&text) + theme.unit;
        let x = if outward > 0.0 {
            x.min(area.max.x - width).max(area.centre().x + theme.unit)
        } else {
            x.max(area.min.x + width).min(area.centre().x - theme.unit)
        };
        let place = style.measure(dvec2(x, top), &text);
        canvas.line(at, dvec2(x - outward * 5.0 * theme.unit, place.centre().y), theme.pen(color).fade(0.35));
        canvas.erase(place);
        canvas.text(dvec2(x, top), &text, style.colored(color));
    }
}
