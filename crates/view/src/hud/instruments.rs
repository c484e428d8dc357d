//! Panels that come on when they are of use: docking, a station's, totals, missiles and diagnostics.

use glam::DVec2;
use periapse_game::{Craft, Round, Totals, WeaponKind};

use super::limit::against_limit;
use super::{Column, Control, End, Layout, Panel};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::lookup::name_of;
use crate::{Action, format};

/// The most missiles listed.
const MOST_MISSILES: usize = 12;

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
