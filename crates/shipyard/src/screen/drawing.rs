//! The grid, and the ship on it.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Color, Dash, Pen, Rect};
use periapse_design::{Part, PartId, Role, to_metres};
use periapse_game::Class;
use periapse_widgets::{Hits, bracket};

use crate::Shipyard;
use crate::camera::on_screen;
use crate::control::{Control, Painter};
use crate::edit::moving_end;

// In layout units.
/// The least pitch of the grid's dots.
const GRID_PITCH: f64 = 22.0;
/// The least size of what can be clicked.
const LEAST_TARGET: f64 = 9.0;
const GRIP_RADIUS: f64 = 9.0;

/// Returns where each part is.
pub(super) fn draw(painter: &mut Painter<'_>, yard: &Shipyard) -> Hits<PartId> {
    let (camera, theme, design) = (&yard.camera, painter.theme, yard.editor.shown());
    let (area, palette, outlines) = (camera.area(), theme.palette, yard.survey.structure.outlines());
    let pointed = painter.pointer.filter(|_| !yard.editor.is_changing()).and_then(|at| yard.part_at(at));
    // What a drag from here would take.
    let section = pointed
        .and_then(|id| design.index_of(id))
        .map(|part| yard.survey.structure.section(part))
        .unwrap_or_default();
    painter.canvas.clipped(area, |canvas| {
        grid(canvas, yard, theme.pen(palette.faint), theme.unit);
        if let Some(class) = &yard.exhibit {
            draw_class(canvas, class, |point| camera.point(point), theme.pen(palette.ship));
        }
        for (index, part) in design.parts.iter().enumerate() {
            let worst = yard.survey.problems.iter().find(|problem| problem.part == Some(index));
            let color = match worst {
                Some(problem) if problem.trouble.is_fault() => palette.danger,
                _ if yard.editor.holds(part.id) || section.contains(&index) => palette.accent,
                _ => stage_color(yard, yard.survey.staging.stage_of(index)).unwrap_or(palette.ship),
            };
            draw_part(canvas, part, |point| camera.point(point), theme.pen(color));
            for strut in yard.survey.struts(design, index) {
                canvas
                    .polyline(strut.into_iter().map(|point| camera.point(point)), theme.pen(color).fade(0.4));
            }
        }
        if let Some(part) = yard.editor.subject().filter(|_| !yard.editor.is_holding()) {
            let place = camera.rect(outlines[part].bounds()).grow(4.0 * theme.unit);
            bracket(
                canvas,
                place,
                (8.0 * theme.unit).min(place.size().min_element() / 2.5),
                theme.pen(palette.target).widen(1.3),
            );
        }
    });
    grip(painter, yard);

    let mut order: Vec<_> = (0..design.parts.len()).collect();
    // The small lie over the large, so that what is in a bay can be picked.
    order.sort_by_key(|&part| std::cmp::Reverse(outlines[part].bounds().size().element_product()));
    let mut hits = Hits::default();
    for part in order {
        let place = camera.rect(outlines[part].bounds());
        hits.add(
            Rect::around(place.centre(), place.size().max(DVec2::splat(LEAST_TARGET * theme.unit))),
            design.parts[part].id,
        );
    }
    hits
}

/// That which a stage has in flight.
pub(super) fn stage_color(yard: &Shipyard, stage: Option<usize>) -> Option<Color> {
    let [red, green, blue] = yard.survey.class.as_ref()?.stages.get(stage?.checked_sub(1)?)?.class.colour?.0;
    Some(Color::rgb(red, green, blue))
}

/// `place` takes a point of the design to the screen.
pub(super) fn draw_part(canvas: &mut Canvas, part: &Part, place: impl Fn(DVec2) -> DVec2, pen: Pen) {
    let (class, corners) = (part.kind.class(), part.outline().in_metres());
    let own = |point: DVec2| place(part.place(point));
    if matches!(part.kind.role, Role::Payload | Role::Unknown(_)) {
        let round = corners.iter().chain(&corners[..1]).map(|&corner| place(corner));
        canvas.dashed_polyline(round, Dash::new(3.0, 5.0), pen.fade(0.5));
    }
    if part.kind.role == Role::Payload {
        return draw_class(canvas, class, own, pen);
    }
    draw_fittings(canvas, class, &own, pen);
    canvas.polygon(corners.into_iter().map(&place), pen.widen(1.15));
}

fn draw_class(canvas: &mut Canvas, class: &Class, place: impl Fn(DVec2) -> DVec2, pen: Pen) {
    for (class, pose) in class.parts() {
        let own = |point: DVec2| place(pose.transform_point(point));
        draw_fittings(canvas, class, &own, pen);
        canvas.polygon(class.hull.iter().map(|&corner| own(corner)), pen.widen(1.15));
    }
}

/// Detail fades out as it gets too small to tell apart.
fn draw_fittings(canvas: &mut Canvas, class: &Class, place: &dyn Fn(DVec2) -> DVec2, pen: Pen) {
    let across =
        class.hull.iter().map(|&corner| place(corner).distance(place(class.hull[0]))).fold(0.0, f64::max);
    let fine = pen.widen(0.85).fade(0.55 * (across / f64::from(pen.width) / 30.0).min(1.0));
    for line in &class.detail {
        canvas.polyline(line.iter().map(|&point| place(point)), fine);
    }
    for turret in &class.turrets {
        let muzzle = turret.position + DVec2::from_angle(turret.direction_deg.to_radians()) * turret.barrel;
        let [pivot, muzzle] = [turret.position, muzzle].map(place);
        canvas.circle(pivot, 0.15 * pivot.distance(muzzle), pen);
        canvas.line(pivot, muzzle, pen);
    }
}

fn grid(canvas: &mut Canvas, yard: &Shipyard, pen: Pen, unit: f64) {
    let (camera, area) = (&yard.camera, yard.camera.area());
    let least = GRID_PITCH * unit / camera.scale();
    let decade = 10_f64.powf(least.log10().floor());
    let pitch = [1.0, 2.5, 5.0]
        .into_iter()
        .map(|step| step * decade)
        .find(|&it| it >= least)
        .unwrap_or(10.0 * decade);
    let (first, counts) = (
        camera.point((camera.under(area.min) / pitch).floor() * pitch),
        area.size() / (pitch * camera.scale()),
    );
    for (column, row) in
        (0..=counts.x as u32).flat_map(|column| (0..=counts.y as u32).map(move |row| (column, row)))
    {
        canvas.dot(first + dvec2(column.into(), row.into()) * pitch * camera.scale(), pen.widen(1.3));
    }
    if yard.editor.is_mirroring() {
        let x = camera.point(DVec2::ZERO).x;
        canvas.dashed_line(
            dvec2(x, area.min.y),
            dvec2(x, area.max.y),
            Dash::new(12.0 * unit, 6.0 * unit),
            pen.fade(0.8),
        );
    }
}

/// A knob with two arrows, at the end of the chosen part that moves when it is stretched.
fn grip(painter: &mut Painter<'_>, yard: &Shipyard) -> Option<()> {
    let (parts, structure, theme) = (&yard.editor.shown().parts, &yard.survey.structure, painter.theme);
    let part = yard
        .editor
        .subject()
        .filter(|&part| parts[part].kind.stretch_mm.is_some() && !yard.editor.is_holding())?;
    let (end, radius) = (moving_end(parts, structure, part), GRIP_RADIUS * theme.unit);
    let at = to_metres(structure.outlines()[part].bounds().centre() + end * parts[part].length_mm / 2);
    let at = Some(yard.camera.point(at)).filter(|&at| yard.camera.area().contains(at))?;
    let knob = Rect::around(at, DVec2::splat(2.0 * radius));
    let is_lit = painter.claim(knob.grow(2.0 * theme.unit), Control::Grip);
    let pen = theme.pen(if is_lit { theme.palette.text } else { theme.palette.target });
    painter.canvas.erase(knob.grow(-theme.unit));
    painter.canvas.circle(at, radius, pen);
    for along in [end, -end].map(|way| on_screen(way.as_dvec2()) * radius) {
        painter.canvas.polyline(
            [dvec2(0.25, 0.4), dvec2(0.65, 0.0), dvec2(0.25, -0.4)].map(|it| at + along.rotate(it)),
            pen,
        );
    }
    Some(())
}
