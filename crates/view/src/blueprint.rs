//! A class laid out as a drawing, with its figures beside it.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Dash, Rect};
use periapse_game::{Class, Craft, CraftSpec, Game, Placement, Scenario, SetupError, ThrusterKind};

use crate::hud::{Column, End, Layout, Panel, TEXT_SIZE, stages};
use crate::hull::{self, ScreenPose};
use crate::world::{Labels, Rank};
use crate::{Style, Theme, format, symbols, vessel};

/// The room round the hull for dimensions and labels, in layout units.
const SURROUND: DVec2 = DVec2::new(120.0, 85.0);

/// The name of the craft that is drawn, which shows as the last row of its stages.
const LAST_STAGE: &str = "last stage";

/// Draws the blueprint of a class: its hull and stages with dimensions, thrusters, ports and turrets, and what it
/// can do. `name` heads it unless the class has a title.
pub fn blueprint(canvas: &mut Canvas, name: &str, class: &Class, style: &Style) {
    let theme = style.theme(canvas.size());
    let mut layout = Layout::new(canvas, theme, None);
    let title = class.title.as_deref().unwrap_or(name).to_uppercase();
    layout.write_centred(End::Top, &title, theme.text(16.0, theme.palette.text).tracked(3.0 * theme.unit));
    if let Some(description) = &class.description {
        layout.write_centred(End::Top, description, theme.text(TEXT_SIZE, theme.palette.dim));
    }
    let game = match alone(class) {
        Ok(game) => game,
        Err(error) => {
            return layout.write_centred(
                End::Top,
                &error.to_string(),
                theme.text(TEXT_SIZE, theme.palette.danger),
            );
        }
    };
    let Some(craft) = game.fleet().next() else { return };
    for panel in figures(craft, theme) {
        layout.panel(Column::Left, End::Top, &panel);
    }
    stages::draw(&mut layout, theme, craft, None);
    let corner = dvec2(layout.free(Column::Left).max.x, layout.free(Column::Middle).min.y);
    let area = Rect::new(corner, layout.free(Column::Right).max);
    let taken = layout.placed.areas;

    let mut labels = Labels::default();
    drawing(canvas, &theme, craft, area, &mut labels);
    labels.draw(canvas, &theme, &taken, |_| false);
}

/// A game with one craft of the class in it, so that the figures are those that flying it would give.
fn alone(class: &Class) -> Result<Game, SetupError> {
    let mut scenario = Scenario::default();
    scenario.classes.insert("class".into(), class.clone());
    scenario.craft.push(CraftSpec::new(LAST_STAGE, "class", Placement::default()));
    Game::new(&scenario)
}

fn handling(craft: Craft<'_>, theme: Theme) -> Panel {
    let allocator = craft.allocator();
    let mut panel = Panel::new(theme, "Handling, full");
    panel.pair("Δv", format::speed(craft.delta_v()));
    panel.pair("Forward", format::acceleration(vessel::forward_acceleration(craft)));
    for (name, along) in [("Backward", DVec2::NEG_X), ("Left", DVec2::Y), ("Right", DVec2::NEG_Y)] {
        panel.pair(name, format::acceleration(allocator.max_force(along) / craft.assembly().mass));
    }
    for (name, sense) in [("Turning left", 1.0), ("Turning right", -1.0)] {
        panel.pair(name, format::spin(allocator.max_torque(sense).abs() / craft.assembly().inertia) + "²");
    }
    panel
}

/// What the class says of itself in air, if anything.
fn in_air(class: &Class, theme: Theme) -> Option<Panel> {
    let mut panel = Panel::new(theme, "In air");
    if let Some(aero) = class.aero {
        panel.pair("Drag area", aero.drag_area.map_or("by its outline".into(), format::area));
        panel.pair("Nose radius", format::distance(aero.nose_radius));
        panel.pair("Heat limit", format::prefixed(aero.heat_limit, "W/m²"));
    }
    for parachute in &class.parachutes {
        let name = format::sentence(&parachute.name);
        panel.colored(&name, format::area(parachute.drag_area), theme.palette.accent);
        let terms = format!(
            "at {}, tears at {}",
            format::round_distance(parachute.opens_at),
            format::prefixed(parachute.limit, "Pa")
        );
        panel.cells([1.0], [terms], theme.palette.dim);
    }
    (class.aero.is_some() || !class.parachutes.is_empty()).then_some(panel)
}

fn figures(craft: Craft<'_>, theme: Theme) -> Vec<Panel> {
    let class = craft.class();
    let mut mass = Panel::new(theme, "Mass");
    let total = |of: fn(&Class) -> f64| format::mass(class.parts().iter().map(|(part, _)| of(part)).sum());
    mass.pair("Dry", total(|part| part.dry_mass));
    mass.pair("Propellant", total(|part| part.propellant));
    mass.pair("Full", total(Class::full_mass));
    mass.pair("Hit points", format::number(class.hp, 0));
    let mut panels = vec![mass];
    panels.extend((!craft.layout().is_empty()).then(|| handling(craft, theme)));
    panels.extend(in_air(class, theme));
    if !class.weapons.is_empty() {
        let mut arms = Panel::new(theme, "Weapons");
        for weapon in &class.weapons {
            arms.pair(
                &format::sentence(weapon.kind.name()),
                format!("{} × {}", format::number(weapon.rounds.into(), 0), format::mass(weapon.mass)),
            );
        }
        if let Some(radar) = class.radar {
            arms.pair("Radar", format::distance(radar.range));
            arms.pair("Lock", format::distance(radar.lock));
        }
        panels.push(arms);
    }
    panels
}

fn drawing(canvas: &mut Canvas, theme: &Theme, craft: Craft<'_>, area: Rect, labels: &mut Labels) {
    let (palette, parts) = (theme.palette, craft.class().parts());
    let bounds_of = |points: fn(&Class) -> Vec<DVec2>| {
        bounds(
            parts
                .iter()
                .flat_map(|(class, pose)| points(class).into_iter().map(|at| pose.transform_point(at))),
        )
    };
    let hull = bounds_of(|class| class.hull.clone());
    let whole = bounds_of(|class| {
        let fittings = class
            .thrusters
            .iter()
            .map(|part| part.position)
            .chain(class.ports.iter().map(|part| part.position));
        class.hull.iter().chain(class.detail.iter().flatten()).copied().chain(fittings).collect()
    });
    let scale = ((area.size() - 2.0 * SURROUND * theme.unit) / whole.size()).min_element();
    let screen_pose =
        ScreenPose { centre: area.centre() - whole.centre() * dvec2(scale, -scale), nose: DVec2::X * scale };
    let on_screen = |area: Rect| bounds(area.corners().into_iter().map(|corner| screen_pose.point(corner)));

    let axis = theme.pen(palette.faint);
    let reach = on_screen(whole).grow(20.0 * theme.unit);
    let dash = Dash::new(12.0 * theme.unit, 5.0 * theme.unit);
    canvas.dashed_line(
        dvec2(reach.min.x, screen_pose.centre.y),
        dvec2(reach.max.x, screen_pose.centre.y),
        dash,
        axis,
    );
    dimensions(canvas, theme, on_screen(hull), on_screen(whole).grow(48.0 * theme.unit), hull.size(), labels);

    let pen = theme.pen(palette.ship);
    let mut layout = craft.layout().into_iter();
    for ((class, pose), part) in parts.into_iter().zip(craft.vessel()) {
        let screen_pose =
            ScreenPose { centre: screen_pose.point(pose.position), nose: screen_pose.vector(pose.rotation) };
        hull::outline(canvas, class, screen_pose, f64::INFINITY, pen);
        let angles = class.turrets.iter().map(|turret| turret.direction_deg.to_radians());
        hull::turrets(canvas, class, screen_pose, angles, pen);
        let lit: Vec<_> = layout.by_ref().take(class.thrusters.len()).map(|each| each.thrust > 0.0).collect();
        fittings(canvas, theme, class, &lit, screen_pose, labels);
        if part.stage_of().is_some() {
            name_stage(theme, part, screen_pose, pose.position.y, labels);
        }
    }
    let centre = screen_pose.point(craft.assembly().motion.position - craft.motion().position);
    symbols::reticle(canvas, centre, 8.0 * theme.unit, theme.pen(palette.plan));
    labels.add(Rank::Name, centre, 9.0 * theme.unit, "centre of mass", palette.plan);
}

/// Writes a stage's name in it; or, if it stands `aside` of the vessel's axis, on its outer side, since such are slim.
fn name_stage(theme: &Theme, stage: Craft<'_>, screen_pose: ScreenPose, aside: f64, labels: &mut Labels) {
    let side = if aside < 0.0 { DVec2::Y } else { DVec2::NEG_Y };
    let corners = stage.class().hull.iter().map(|&corner| screen_pose.vector(corner).dot(side));
    let edge = corners.fold(0.0, f64::max);
    let (side, out) = if screen_pose.pixels(aside.abs()) > edge { (side, edge) } else { (DVec2::NEG_Y, 0.0) };
    let name = vessel::stage_name(stage.name(), LAST_STAGE);
    labels.add(Rank::Mark, screen_pose.centre + side * out, 0.0, name, theme.palette.text).towards(side);
}

/// `lit` says which thrusters work from the start. The flame of any other would be drawn through the stage behind it.
fn fittings(
    canvas: &mut Canvas,
    theme: &Theme,
    class: &Class,
    lit: &[bool],
    screen_pose: ScreenPose,
    labels: &mut Labels,
) {
    let (palette, pen) = (theme.palette, theme.pen(theme.palette.ship));
    for (thruster, _) in class.thrusters.iter().zip(lit).filter(|(_, is_lit)| **is_lit) {
        let (nozzle, back) = (
            screen_pose.point(thruster.position),
            -screen_pose.direction(thruster.direction_deg.to_radians()),
        );
        if thruster.kind == ThrusterKind::Main {
            let reach = back * 42.0 * theme.unit;
            hull::plume(canvas, nozzle, reach, 6.0 * theme.unit, theme.pen(palette.flame), pen);
            let text = format!("{}\n{}", thruster.name, format::prefixed(thruster.thrust, "N"));
            labels.add(Rank::Mark, nozzle + reach, 2.0 * theme.unit, text, palette.flame).towards(back);
        } else {
            hull::puff(canvas, nozzle, back * 20.0 * theme.unit, theme.pen(palette.accent));
        }
    }
    for port in &class.ports {
        hull::jaws(canvas, port, screen_pose, 9.0 * theme.unit, theme.pen(palette.good));
        let text =
            port.size.map_or_else(|| port.name.clone(), |size| format!("{}\n{}", port.name, size.name()));
        let outward = screen_pose.direction(port.direction_deg.to_radians());
        labels
            .add(Rank::Mark, screen_pose.point(port.position), 12.0 * theme.unit, text, palette.good)
            .towards(outward);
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
        labels
            .add(
                Rank::Warning,
                ends[0].lerp(ends[1], 0.3),
                2.0 * theme.unit,
                format::distance(metres[along]),
                theme.palette.text,
            )
            .towards(DVec2::AXES[across]);
    }
}

fn bounds(points: impl Iterator<Item = DVec2>) -> Rect {
    let nothing = Rect::new(DVec2::INFINITY, DVec2::NEG_INFINITY);
    points.fold(nothing, |area, point| Rect::new(area.min.min(point), area.max.max(point)))
}
