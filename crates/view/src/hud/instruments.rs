//! Panels that come on when they are of use: docking, landing, a station's, totals, missiles and diagnostics.

use glam::DVec2;
use periapse_game::{Craft, Round, Totals, WeaponKind};

use super::{Column, Control, End, Layout, Panel};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::frame::Frame;
use crate::lookup::{SAFE_TOUCHDOWN, ground_near, name_of, nearest_site};
use crate::{Action, format, vessel};

/// Leaning further than this, a ship may not settle on its legs, degrees.
const SAFE_TILT_DEG: f64 = 10.0;
/// How long before the last moment the pilot is told to brake, s.
const REACTION_TIME: f64 = 3.0;
/// Where a limit stands along its bar.
const LIMIT_MARK: f64 = 0.25;
/// The most missiles listed.
const MOST_MISSILES: usize = 12;

/// A read-out with a tick or a cross, and a bar that shrinks to its limit's mark.
fn against_limit(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    label: &str,
    text: String,
    size: f64,
    limit: f64,
) {
    let palette = context.theme.palette;
    let (sign, color) = if size <= limit { ('✓', palette.good) } else { ('✗', palette.caution) };
    let bound = format::number(limit, usize::from(limit.fract() != 0.0));
    panel.colored(&format!("{label} ≤{bound}"), format!("{text} {sign}"), color);
    panel.bar(size / (size + limit * (1.0 / LIMIT_MARK - 1.0)), Some(LIMIT_MARK), color);
}

pub(super) fn dock(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let Some((berthing, approach)) = docking(context) else { return };
    let Some(berth) = context.game.port(berthing.berth) else { return };
    let mut panel = Panel::new(context.theme, &format!("Docking · {}", berth.spec().name));
    let (limits, distance) = (approach.limits, approach.offset.length());
    let mut row = |label, text, size, limit| against_limit(&mut panel, context, label, text, size, limit);
    row("Distance", format::distance(distance), distance, limits.distance);
    row(
        "Closing",
        format::signed(format::speed(-approach.velocity.x)),
        approach.velocity.x.abs(),
        limits.speed,
    );
    // The sides are the pilot's, who faces the berth: the corridor's left is their right.
    let (offset, drift) = (approach.offset.y, approach.velocity.y);
    row("Offset", format::sided(-offset, format::distance), offset.abs(), limits.distance);
    // The limit is on the whole speed. Once closing is within it, whatever is still too much is the drift's fault.
    let speed =
        if approach.velocity.x.abs() <= limits.speed { approach.velocity.length() } else { drift.abs() };
    row("Drift", format::sided(-drift, format::speed), speed, limits.speed);
    let angle = approach.angle.abs();
    row("Angle", format::sided(approach.angle, format::angle), angle.to_degrees(), limits.angle_deg);
    row(
        "Spin",
        format::signed(format::spin(approach.spin)),
        approach.spin.abs().to_degrees(),
        limits.spin_deg_s,
    );
    layout.panel(Column::Right, End::Top, &panel);
}

pub(super) fn landing(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let (motion, palette) = (context.motion(ship.object()), context.theme.palette);
    let Some(id) = ground_near(context.game, motion.position) else { return };
    let axes = Frame::Surface(id).axes_in(context.game, context.status.fraction);
    let Some((ground, axes)) = context.game.object(id).zip(axes) else { return };
    let (up, distance) = (motion.position - axes.origin.position).normalize_and_length();
    let heights = vessel::corners(ship).into_iter().map(|corner| corner.dot(up));
    let altitude = (distance - ground.radius() + heights.fold(0.0, f64::min)).max(0.0);
    let velocity = axes.velocity_of(context.state(ship.object()));
    let climb = velocity.dot(up);
    let tilt = up.angle_to(DVec2::from_angle(motion.heading));

    let mut panel = Panel::new(context.theme, &format!("Surface · {}", name_of(context.game, id)));
    panel.pair("Altitude", format::distance(altitude));
    let is_launching = context.is_launching();
    let mut row = |label, text, size: f64, limit| match is_launching {
        true => panel.pair(label, text),
        false => against_limit(&mut panel, context, label, text, size.abs(), limit),
    };
    for (label, speed) in [("Vertical", climb), ("Horiz.", velocity.perp_dot(up))] {
        row(label, format::signed(format::speed(speed)), speed, SAFE_TOUCHDOWN);
    }
    row("Tilt", format::sided(tilt, format::angle), tilt.to_degrees(), SAFE_TILT_DEG);
    if let Some(height) = braking_height(context, ship, -climb, velocity.length()) {
        let is_due = altitude < height - climb * REACTION_TIME && !context.is_landing();
        let (label, color) =
            if is_due { ("Brake now!", palette.danger) } else { ("Must brake at", palette.text) };
        panel.colored(label, format::distance(height), color);
    }
    if let Some((name, metres)) = nearest_site(ground, ship.object()) {
        panel.colored(name, format::signed(format::distance(metres)), palette.target);
    }
    layout.panel(Column::Right, End::Top, &panel);
}

/// The height that a stop at full thrust would lose, if the descent is fast enough to need one.
fn braking_height(context: &DrawContext<'_>, ship: Craft<'_>, descent: f64, speed: f64) -> Option<f64> {
    let gravity = context.game.world().ephemeris().gravity(ship.motion().position).length();
    let braking = vessel::forward_acceleration(ship) - gravity;
    (descent > SAFE_TOUCHDOWN && braking > 0.0).then(|| descent * speed / (2.0 * braking))
}

pub(super) fn station(layout: &mut Layout<'_>, context: &DrawContext<'_>, station: Craft<'_>) {
    let motion = station.motion();
    let mut panel = Panel::new(context.theme, station.name());
    panel.pair("Angle", format::signed(format::angle(motion.pose().angle())));
    panel.pair("Spin", format::signed(format!("{}°/s", format::number(motion.spin.to_degrees(), 4))));
    if let Some(keeping) = station.station_keeping() {
        let state = match keeping.on {
            false => "off",
            true if keeping.force == DVec2::ZERO => "on, idle",
            true => "on, firing",
        };
        panel.pair("Torque", format::prefixed(keeping.torque, "N m"));
        panel.pair("Propellant flow", format::prefixed(1e3 * keeping.mass_flow, "g/s"));
        panel.pair(&format!("{}  Keeping", context.keys.of(Action::StationKeeping)), state);
        if keeping.radius.is_some() {
            panel.pair("Orbit error", format::signed(format::distance(keeping.error)));
            panel.pair("Dead band", format!("±{}", format::distance(keeping.dead_band)));
        }
    }
    panel.pair("Propellant", format::mass(station.vessel_propellant()));
    if let Some(level) = station.shield_level() {
        panel.pair("Shield", format::percent(level));
    }
    layout.side_panel(&panel);
}

pub(super) fn totals(layout: &mut Layout<'_>, context: &DrawContext<'_>, before: Totals) {
    let mut panel = Panel::new(context.theme, "Totals");
    let palette = context.theme.palette;
    let now = context.game.totals();
    let mut compare = |name: &str, unit: &str, values: [f64; 2]| {
        panel.note(name, palette.accent);
        panel.pair("before", format!("{} {unit}", format::number(values[0], 1)));
        panel.pair("now", format!("{} {unit}", format::number(values[1], 1)));
    };
    compare("Momentum", "kg m/s", [before, now].map(|totals| totals.momentum.length()));
    compare("Kinetic energy", "J", [before, now].map(|totals| totals.kinetic_energy));
    panel.rule();
    panel.pair("Collisions", format::number(context.game.impact_count() as f64, 0));
    layout.side_panel(&panel);
}

pub(super) fn missiles(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let palette = context.theme.palette;
    let missiles = context
        .game
        .rounds()
        .filter(|round| round.weapon() != WeaponKind::Railgun && context.knows_of(**round));
    let target_of = |missile: Round<'_>| missile.target().and_then(|id| context.game.object(id));
    let to_go = |missile: Round<'_>| {
        target_of(missile).map(|target| target.motion().position.distance(missile.motion().position))
    };
    let mut missiles: Vec<_> = missiles.map(|missile| (to_go(missile), missile)).collect();
    missiles.sort_by(|a, b| a.0.unwrap_or(f64::INFINITY).total_cmp(&b.0.unwrap_or(f64::INFINITY)));
    let mut panel = Panel::new(context.theme, &format!("Missiles · {}", missiles.len()));
    panel.note(if missiles.is_empty() { "None in flight" } else { "Click one to follow it" }, palette.dim);
    for (to_go, missile) in missiles.into_iter().take(MOST_MISSILES) {
        let target = target_of(missile);
        let hostile = context.is_hostile(*missile);
        let kind = if hostile { "Hostile".into() } else { format::sentence(missile.weapon().name()) };
        let label =
            target.map_or(kind.clone(), |target| format!("{kind} → {}", name_of(context.game, target.id())));
        let value = to_go.map_or("no target".into(), format::distance);
        panel.field(
            &label,
            value,
            if hostile { palette.danger } else { palette.text },
            Control::Follow(missile.id()),
        );
    }
    layout.side_panel(&panel);
}

pub(super) fn diagnostics(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let status = context.status;
    let milliseconds = |seconds: f64| format!("{} ms", format::number(1e3 * seconds, 2));
    let ticks = (context.pace() * status.elapsed / periapse_game::TICK_SECONDS).max(1.0);
    let mut panel = Panel::new(context.theme, "Diagnostics");
    panel.pair("Frame", milliseconds(status.frame_time));
    panel.pair("Simulation", milliseconds(status.simulation_time));
    panel.pair("Each tick", format!("{} µs", format::number(1e6 * status.simulation_time / ticks, 2)));
    panel.pair("Tick", format::number(context.game.tick() as f64, 0));
    panel.pair("Bodies", format::number(context.game.world().body_count() as f64, 0));
    layout.side_panel(&panel);
}
