//! The two corner panels on the left: ship and target.

use periapse_canvas::Color;
use periapse_game::{CanopyState, Craft, Fitting, Kind, Object, SiteId, WeaponKind};
use periapse_orbits::State;

use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::lookup::{delta_v_label, name_of};
use crate::vessel::{self, Extent};
use crate::{Action, Palette, assembly, format};

/// Below this share of a full tank, a ship is warned.
const LOW: f64 = 0.15;
/// Below these shares of the hit points that it may lose, its hull is damaged, and then critical.
const HURT: [f64; 2] = [0.7, 0.35];
/// The most parachutes listed.
const MOST_PARACHUTES: usize = 4;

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
        // A glider's thrusters only turn it.
        if ship.layout().iter().any(|thruster| thruster.direction.x.abs() > 1e-6)
            || vessel::main_throttle(ship).is_some()
        {
            panel.pair(delta_v_label(ship), format::speed(ship.delta_v()));
        }
    }
    // A vessel is as sound as its worst part.
    let share_of = |part: &Craft<'_>| part.hp() / part.class().hp;
    let worst = ship.vessel().into_iter().min_by(|a, b| share_of(a).total_cmp(&share_of(b))).unwrap_or(ship);
    let share = share_of(&worst);
    // A mission's limit ends the flight before the hull does.
    let limit = context.game.scenario().mission.as_ref().and_then(|mission| mission.damage_limit);
    let left =
        context.game.mission().and_then(|mission| mission.damage_left()).filter(|&left| left < worst.hp());
    let (warning, color) =
        soundness(left.zip(limit).map_or(share, |(left, limit)| share.min(left / limit)), palette);
    let hp = format!("{} / {}", format::number(worst.hp().ceil(), 0), format::number(worst.class().hp, 0));
    let part = if worst.id() == ship.id() { "hull" } else { vessel::stage_name(worst.name(), ship.name()) };
    panel.colored(&format!("{}{warning}", format::sentence(part)), hp, color);
    panel.bar(share, left.map(|left| share - left / worst.class().hp), color);
    if let count @ 1.. = ship.knocked_out().len() {
        let turrets =
            ship.knocked_out().iter().filter(|fitting| matches!(fitting, Fitting::Turret(_))).count();
        let kinds =
            [(count - turrets, "thruster"), (turrets, "turret")].into_iter().filter(|&(count, _)| count > 0);
        let kinds: Vec<_> = kinds
            .map(|(count, kind)| format!("{count} {kind}{}", if count > 1 { "s" } else { "" }))
            .collect();
        panel.colored("Out", kinds.join(", "), palette.danger);
    }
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
    parachutes(&mut panel, context, ship);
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
    if enemies > 0 && class.weapon(WeaponKind::Railgun).is_some() {
        let label = format!("{}  Point defence", context.keys.of(Action::PointDefence));
        panel.pair(&label, if ship.has_point_defence() { "on" } else { "off" });
    }
    if enemies > 0 {
        panel.colored("Enemies left", enemies.to_string(), palette.danger);
    }
    layout.panel(Column::Left, End::Top, &panel);
}

/// A word and a colour for a hull with that share left.
pub(super) fn soundness(share: f64, palette: Palette) -> (&'static str, Color) {
    match share {
        _ if share < HURT[1] => (" critical", palette.danger),
        _ if share < HURT[0] => (" damaged", palette.caution),
        _ => ("", palette.good),
    }
}

fn parachutes(panel: &mut Panel, context: &DrawContext<'_>, ship: Craft<'_>) {
    let (palette, key) = (context.theme.palette, context.keys.of(Action::Parachute));
    let all: Vec<_> = vessel::parachutes(ship).collect();
    if !all.is_empty() && all.iter().all(|(.., state)| *state == CanopyState::Packed) {
        return panel.pair(&format!("{key}  Parachutes"), "packed");
    }
    for (_, spec, state) in all.into_iter().take(MOST_PARACHUTES) {
        let (state, color) = match state {
            CanopyState::Armed => {
                (format!("opens at {}", format::round_distance(spec.opens_at)), palette.accent)
            }
            CanopyState::Open(..1.0) => ("opening".into(), palette.good),
            CanopyState::Open(_) => ("open".into(), palette.good),
            CanopyState::Torn => ("torn".into(), palette.danger),
            CanopyState::Released => ("released".into(), palette.dim),
            _ => ("packed".into(), palette.text),
        };
        panel.colored(&format::sentence(&spec.name), state, color);
    }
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
    if let Some(id) = context.site {
        landing_site(&mut panel, context, id);
    } else if let Some(target) = context.target_object() {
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

fn landing_site(panel: &mut Panel, context: &DrawContext<'_>, id: SiteId) {
    let game = context.game;
    let (Some(spec), Some(motion)) = (game.site(id), game.site_motion(id)) else { return };
    panel.colored("Name", &*spec.name, context.theme.palette.target);
    panel.pair("Site on", name_of(game, id.celestial));
    panel.pair("Width", format::distance(spec.width));
    if let Some(subject) = context.subject {
        course(panel, context, subject, State::from(motion) - State::from(subject.motion()));
    }
}

/// The way to something that has this state against the subject.
fn course(panel: &mut Panel, context: &DrawContext<'_>, subject: Object<'_>, relative: State) {
    let bearing = context.forward(subject).angle_to(relative.position);
    panel.pair("Distance", format::distance(relative.position.length()));
    panel.pair("Bearing", format::sided(bearing, format::angle));
    panel.pair("Closing", format::signed(format::speed(-relative.range_rate())));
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
    course(panel, context, subject, context.state(target) - context.state(subject));
    let Some(ship) = context.ship.filter(|ship| ship.armed().is_some() && target.body().is_some()) else {
        return;
    };
    if let Some(craft) = target.craft().filter(|_| context.is_hostile(target)) {
        panel.pair("Hull", format::percent(craft.hp() / craft.class().hp));
    }
    match (ship.can_lock(target), ship.detects(target)) {
        (true, _) => panel.colored("Radar", "locked", palette.good),
        _ if ship.is_screened_from(target) => panel.colored("Radar", "behind a rock", palette.caution),
        (_, true) => panel.colored("Radar", "too far to lock", palette.caution),
        _ => panel.colored("Radar", "out of range", palette.caution),
    }
}
