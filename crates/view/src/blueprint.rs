//! A class laid out as a drawing, with its figures beside it.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Dash, Rect};
use periapse_game::{Class, ThrusterKind};

use crate::hud::{Column, End, Layout, Sheet, TEXT_SIZE};
use crate::hull::{self, Placing};
use crate::world::{Labels, Rank};
use crate::{Style, Theme, format, symbols};

/// The room round the hull for dimensions and labels, in layout units.
const SURROUND: DVec2 = DVec2::new(90.0, 85.0);

/// Draws the blueprint of a class: its hull with dimensions, thrusters, ports and turrets, and what it can do.
/// `name` heads it unless the class has a title.
pub fn blueprint(canvas: &mut Canvas, name: &str, class: &Class, style: &Style) {
    let theme = style.theme(canvas.size());
    let centred = class.centred();
    let class = centred.as_ref().unwrap_or(class);
    let mut layout = Layout::new(canvas, theme, None);
    let title = class.title.as_deref().unwrap_or(name).to_uppercase();
    layout.say(End::Top, &title, theme.text(16.0, theme.palette.text).tracked(3.0 * theme.unit));
    if let Some(description) = &class.description {
        layout.say(End::Top, description, theme.text(TEXT_SIZE, theme.palette.dim));
    }
    for sheet in figures(class, theme) {
        layout.panel(Column::Left, End::Top, &sheet);
    }
    let corner = dvec2(layout.free(Column::Left).max.x, layout.free(Column::Middle).min.y);
    let area = Rect::new(corner, layout.free(Column::Right).max);
    let taken = layout.placed.areas;

    let mut labels = Labels::default();
    drawing(canvas, &theme, class, area, &mut labels);
    labels.draw(canvas, &theme, &taken);
}

fn figures(class: &Class, theme: Theme) -> Vec<Sheet> {
    let mut mass = Sheet::new(theme, "Mass");
    mass.pair("Dry", format::mass(class.dry_mass));
    mass.pair("Propellant", format::mass(class.propellant));
    mass.pair("Full", format::mass(class.full_mass()));
    mass.pair("Hit points", format::number(class.hp, 0));
    let mut sheets = vec![mass];
    if !class.weapons.is_empty() {
        let mut arms = Sheet::new(theme, "Weapons");
        for weapon in &class.weapons {
            arms.pair(
                &format::sentence(weapon.kind.name()),
                format!("{} × {}", weapon.rounds, format::mass(weapon.mass)),
            );
        }
        if let Some(radar) = class.radar {
            arms.pair("Radar", format::distance(radar.range));
            arms.pair("Lock", format::distance(radar.lock));
        }
        sheets.push(arms);
    }
    sheets
}

fn drawing(canvas: &mut Canvas, theme: &Theme, class: &Class, area: Rect, labels: &mut Labels) {
    let palette = theme.palette;
    let hull = bounds(class.hull.iter().copied());
    let parts =
        class.thrusters.iter().map(|part| part.position).chain(class.ports.iter().map(|part| part.position));
    let whole = bounds(class.hull.iter().chain(class.detail.iter().flatten()).copied().chain(parts));
    let scale = ((area.size() - 2.0 * SURROUND * theme.unit) / whole.size()).min_element();
    let placing =
        Placing { centre: area.centre() - whole.centre() * dvec2(scale, -scale), nose: DVec2::X * scale };
    let on_screen = |area: Rect| bounds(area.corners().into_iter().map(|corner| placing.point(corner)));

    let axis = theme.pen(palette.faint);
    let reach = on_screen(whole).grow(20.0 * theme.unit);
    let dash = Dash::new(12.0 * theme.unit, 5.0 * theme.unit);
    canvas.dashed_line(
        dvec2(reach.min.x, placing.centre.y),
        dvec2(reach.max.x, placing.centre.y),
        dash,
        axis,
    );
    dimensions(canvas, theme, on_screen(hull), on_screen(whole).grow(48.0 * theme.unit), hull.size(), labels);

    let pen = theme.pen(palette.ship);
    hull::outline(canvas, class, placing, f64::INFINITY, pen);
    hull::turrets(
        canvas,
        class,
        placing,
        class.turrets.iter().map(|turret| turret.direction_deg.to_radians()),
        pen,
    );
    symbols::reticle(canvas, placing.centre, 8.0 * theme.unit, theme.pen(palette.plan));
    labels.add(Rank::Name, placing.centre, 9.0 * theme.unit, "centre of mass", palette.plan);

    for thruster in &class.thrusters {
        let (nozzle, back) =
            (placing.point(thruster.position), -placing.direction(thruster.direction_deg.to_radians()));
        if thruster.kind == ThrusterKind::Main {
            let reach = back * 42.0 * theme.unit;
            hull::plume(canvas, nozzle, reach, 6.0 * theme.unit, theme.pen(palette.flame), pen);
            let text = format!("{}\n{}", thruster.name, format::prefixed(thruster.thrust, "N"));
            labels.add(Rank::Mark, nozzle + reach, 2.0 * theme.unit, text, palette.flame);
        } else {
            hull::puff(canvas, nozzle, back * 20.0 * theme.unit, theme.pen(palette.accent));
        }
    }
    for port in &class.ports {
        hull::jaws(canvas, port, placing, 9.0 * theme.unit, theme.pen(palette.good));
        let beyond = placing.point(port.position)
            + placing.direction(port.direction_deg.to_radians()) * 16.0 * theme.unit;
        let text =
            port.size.map_or_else(|| port.name.clone(), |size| format!("{}\n{}", port.name, size.name()));
        labels.add(Rank::Mark, beyond, 4.0 * theme.unit, text, palette.good);
    }
}

/// The hull's length below it and its width to its right, on the edges of `outer`.
fn dimensions(
    canvas: &mut Canvas,
    theme: &Theme,
    hull: Rect,
    outer: Rect,
    metres: DVec2,
    labels: &mut Labels,
) {
    let pen = theme.pen(theme.palette.dim);
    for (along, across) in [(0, 1), (1, 0)] {
        let mut ends = [hull.min, hull.max];
        for end in &mut ends {
            let mut foot = *end;
            (foot[across], end[across]) = (hull.max[across] + 6.0 * theme.unit, outer.max[across]);
            canvas.line(foot, *end, theme.pen(theme.palette.faint));
        }
        let middle = ends[0].midpoint(ends[1]);
        ends.into_iter().for_each(|end| symbols::arrow(canvas, middle, end, 6.0 * theme.unit, pen));
        labels.add(
            Rank::Warning,
            ends[0].lerp(ends[1], 0.3),
            2.0 * theme.unit,
            format::distance(metres[along]),
            theme.palette.text,
        );
    }
}

fn bounds(points: impl Iterator<Item = DVec2>) -> Rect {
    let nothing = Rect::new(DVec2::INFINITY, DVec2::NEG_INFINITY);
    points.fold(nothing, |area, point| Rect::new(area.min.min(point), area.max.max(point)))
}
