//! Three of the four corner panels: ship, target and motion.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Color, Rect};
use periapse_game::{Craft, Kind, Object, WeaponKind};

use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::lookup::{delta_v_label, frame_name, name_of};
use crate::vessel::{self, Extent};
use crate::viewport::{Viewport, ramp};
use crate::{Action, assembly, format, symbols};

/// Below this share of a full tank or of its hit points, a ship is warned.
const LOW: f64 = 0.15;
/// The height of the motion panel's dials with their captions, in layout units.
const DIALS_HEIGHT: f64 = 60.0;

pub(super) fn ship(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let (palette, class) = (context.theme.palette, ship.class());
    let mut panel = Panel::new(context.theme, &format!("Ship · {}", ship.name()));
    let level = |share: f64| if share < LOW { (" low", palette.danger) } else { ("", palette.text) };
    panel.pair("Mass", format::mass(vessel::mass(ship.object())));
    let (propellant, capacity) = (ship.vessel_propellant(), vessel::capacity(ship));
    if capacity > 0.0 {
        let share = propellant / capacity;
        let (warning, color) = level(share);
        panel.colored(&format!("Propellant{warning}"), format::mass(propellant), color);
        panel.bar(share, None, if share < LOW { color } else { palette.accent });
        panel.pair(delta_v_label(ship), format::speed(ship.delta_v()));
    }
    // A vessel is as sound as its worst part.
    let soundness = |part: &Craft<'_>| part.hp() / part.class().hp;
    let worst =
        ship.vessel().into_iter().min_by(|a, b| soundness(a).total_cmp(&soundness(b))).unwrap_or(ship);
    let share = soundness(&worst);
    let (warning, color) = level(share);
    let hp = format!("{} / {}", format::number(worst.hp().ceil(), 0), format::number(worst.class().hp, 0));
    let part = if worst.id() == ship.id() { "hull" } else { vessel::stage_name(worst.name(), ship.name()) };
    panel.colored(&format!("{}{warning}", format::sentence(part)), hp, color);
    panel.bar(share, None, if share < LOW { color } else { palette.good });
    if let Some(given) = vessel::main_throttle(ship) {
        let set = ship.engines();
        let label =
            if set > 0.0 { format!("Throttle, set {}", format::percent(set)) } else { "Throttle".into() };
        panel.colored(
            &label,
            format::percent(given),
            if given == 0.0 { palette.text } else { palette.flame },
        );
        panel.bar(given.abs(), Some(set).filter(|&set| set > 0.0), palette.flame);
    }
    // While docked, the assembly's panel says so.
    if ship.steering_port().is_some() && assembly::partner(context.game, ship).is_none() {
        let label = format!("{}  Steer", context.keys.of(Action::SteerFrom));
        panel.colored(&label, assembly::steering_name(context.game, ship), palette.caution);
    }
    for weapon in &class.weapons {
        let key = context.keys.of(weapon_action(weapon.kind));
        let armed = ship.armed() == Some(weapon.kind);
        let label = format!("{key}  {}", format::sentence(weapon.kind.name()));
        let rounds = format::number(ship.ammunition(weapon.kind).into(), 0);
        if armed {
            panel.colored(&label, format!("armed  {rounds}"), palette.target);
        } else {
            panel.pair(&label, rounds);
        }
    }
    let enemies = vessel::leads(context.game).filter(|craft| craft.is_enemy_of(ship.id())).count();
    if enemies > 0 {
        panel.colored("Enemies left", enemies.to_string(), palette.danger);
    }
    layout.panel(Column::Left, End::Top, &panel);
}

fn weapon_action(kind: WeaponKind) -> Action {
    match kind {
        WeaponKind::Rocket => Action::Rocket,
        WeaponKind::Homing => Action::Homing,
        _ => Action::Railgun,
    }
}

pub(super) fn target(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Target");
    if let Some(target) = context.target_object() {
        let port = || Some(&target.craft()?.class().ports.get(context.target?.port?)?.name);
        let name = name_of(context.game, target.id());
        panel.colored("Name", port().map_or(name.clone(), |port| format!("{name} {port}")), palette.target);
        panel.pair("Type", type_of(context, target));
        if let Some(craft) = target.craft() {
            panel.pair("Class", craft.class().title.as_deref().unwrap_or(craft.class_name()));
        }
        panel.pair("Mass", format::mass(vessel::mass(target)));
        panel.pair("Diameter", format::distance(2.0 * Extent::of(target).radius));
        if let Some(subject) = context.subject.filter(|subject| subject.id() != target.id()) {
            relation(&mut panel, context, subject, target);
        }
    } else {
        panel.note(context.keys.fill("None. Click a body,\nor press {next_target}"), palette.dim);
    }
    layout.panel(Column::Left, End::Bottom, &panel);
}

fn type_of(context: &DrawContext<'_>, object: Object<'_>) -> String {
    let noun = match object.craft() {
        Some(craft) if craft.class().station => "station",
        Some(_) => "ship",
        None if object.is_anchored() => "anchored rock",
        None if object.kind() == Kind::Celestial => "celestial body",
        None => object.kind().name(),
    };
    if context.is_hostile(object) { format!("Hostile {noun}") } else { format::sentence(noun) }
}

fn relation(panel: &mut Panel, context: &DrawContext<'_>, subject: Object<'_>, target: Object<'_>) {
    let palette = context.theme.palette;
    let relative = context.state(target) - context.state(subject);
    let bearing = context.forward(subject).angle_to(relative.position);
    panel.pair("Distance", format::distance(relative.position.length()));
    panel.pair("Bearing", format::sided(bearing, format::angle));
    panel.pair("Closing", format::signed(format::speed(-relative.range_rate())));
    let Some(ship) = context.ship.filter(|ship| ship.armed().is_some() && target.body().is_some()) else {
        return;
    };
    if let Some(craft) = target.craft().filter(|_| context.is_hostile(target)) {
        panel.pair("Hull", format::percent(craft.hp() / craft.class().hp));
    }
    match (ship.can_lock(target), ship.detects(target)) {
        (true, _) => panel.colored("Radar", "locked", palette.good),
        (_, true) => panel.colored("Radar", "too far to lock", palette.caution),
        _ => panel.colored("Radar", "out of range", palette.caution),
    }
}

pub(super) fn motion(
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
