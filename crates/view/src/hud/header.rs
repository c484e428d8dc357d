//! The top of the middle column: the time, the warp, and what to do next.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Color, Rect};
use periapse_game::Craft;
use periapse_orbits::MarkerKind;

use super::panel::TEXT_SIZE;
use super::{Column, End, Layout};
use crate::collision::{self, Collision};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::forecast::Forecast;
use crate::ground;
use crate::lookup::{is_visiting, name_of};
use crate::messages::Messages;
use crate::viewport::ramp;
use crate::world::waypoints::touchdown;
use crate::{assembly, format, symbols, vessel};

/// How long a scene's own hint stays while there is a ship to fly, in real seconds.
const HINT_TIME: f64 = 40.0;
/// Below this share of its primary's radius, a rocket may still be on its way up from there.
const ASCENT_HEIGHT: f64 = 0.1;
/// An impact sooner than this is warned of, s.
const IMPACT_WARNING: f64 = 3600.0;

pub(super) fn clock(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let (theme, palette, status) = (context.theme, context.theme.palette, context.status);
    let style = theme.text(12.0, palette.text);
    let Some(row) = layout.take(Column::Middle, End::Top, style.line_height()) else { return };
    let (middle, gap) = (dvec2(row.centre().x, row.min.y), DVec2::X * 16.0 * theme.unit);
    layout.write(middle - gap, &format::clock(context.game.time()), style.aligned(Align::Right));
    let (state, color) = match status {
        _ if status.rewinding => ("REWIND".into(), palette.plan),
        _ if status.paused && status.warp != 1.0 => {
            (format!("PAUSED, {}", format::warp(status.warp)), palette.caution)
        }
        _ if status.paused => ("PAUSED".into(), palette.caution),
        _ => (format::warp(status.warp), if status.warp == 1.0 { palette.dim } else { palette.accent }),
    };
    layout.write(middle + gap, &state, style.colored(color));

    let (at, size, pen) = (row.centre(), 4.5 * theme.unit, theme.pen(color));
    layout.clear(Rect::around(at, dvec2(24.0 * theme.unit, row.size().y)));
    let along = if status.rewinding { DVec2::NEG_X } else { DVec2::X };
    let offsets: &[f64] =
        if status.rewinding || status.paused || status.warp > 1.0 { &[-0.7, 0.7] } else { &[0.0] };
    for at in offsets.iter().map(|offset| at + DVec2::X * offset * size) {
        if status.paused && !status.rewinding {
            layout.canvas.line(at - DVec2::Y * size, at + DVec2::Y * size, pen.widen(1.6));
        } else {
            symbols::pointer(layout.canvas, at + along * 0.7 * size, along, 1.4 * size, pen);
        }
    }
    if status.playback.is_some() {
        write_line(layout, context, "PLAYBACK", palette.plan);
    }
    if status.lagging {
        write_line(layout, context, "Warp lowered: the computer cannot keep up", palette.caution);
    }
    if status.restarting > 0.0 {
        write_line(
            layout,
            context,
            &format!("Keep holding to restart  {:\u{2007}>4}", format::percent(status.restarting)),
            palette.caution,
        );
    }
}

/// A border round the screen and faint lines that climb it, while time runs back.
pub(super) fn rewind_cue(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let (theme, screen) = (context.theme, layout.canvas.bounds());
    let pen = theme.pen(theme.palette.plan);
    layout.canvas.rect(screen.grow(-3.0 * theme.unit), pen.fade(0.6));
    for band in 0..3 {
        let y = (f64::from(band) / 3.0 - 0.5 * context.age).rem_euclid(1.0) * screen.max.y;
        layout.canvas.line(dvec2(0.0, y), dvec2(screen.max.x, y), pen.fade(0.16));
    }
}

/// Writes a line of ordinary size.
pub(super) fn write_line(layout: &mut Layout<'_>, context: &DrawContext<'_>, text: &str, color: Color) {
    layout.skip(Column::Middle, End::Top, 3.0);
    layout.write_centred(End::Top, text, context.theme.text(TEXT_SIZE + 0.5, color));
}

/// Says which key to press when a stage is spent. A hint, a mission or the map must not hide it: the ship is falling.
pub(super) fn staging_prompt(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    if context.status.playback.is_some() || !ship.is_staging_due() {
        return;
    }
    let text = match &ship.stage_budgets()[..] {
        [spent, _, ..] => {
            let name = format::sentence(&vessel::budget_name(spent));
            format!("{name}: spent. {}", context.keys.fill("Press {stage} to stage."))
        }
        _ => context.keys.fill("{stage} lights the engines."),
    };
    layout.skip(Column::Middle, End::Top, 4.0);
    layout.write_centred(End::Top, &text, context.theme.text(11.0, context.theme.palette.caution));
}

/// What the autopilot is doing.
pub(super) fn autopilot(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    if let Some(status) = ship.autopilot_status() {
        write_line(layout, context, &format::sentence(&status), context.theme.palette.accent);
    }
}

pub(super) fn collision_warning(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    if let Some(Collision { with, seconds, speed, .. }) = collision::ahead(context) {
        let (time, speed) = (format::duration(seconds), format::speed(speed));
        let text = format!("Collision with {} in {time}, at {speed}", name_of(context.game, with));
        write_line(layout, context, &text, context.theme.palette.danger);
    }
}

pub(super) fn impact_warning(layout: &mut Layout<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let Some(impact) = forecast.coming_impact().filter(|_| !context.is_landing() && !context.is_launching())
    else {
        return;
    };
    let (seconds, _) = touchdown(context, impact);
    if let (MarkerKind::Impact(id), ..IMPACT_WARNING) = (impact.kind, seconds) {
        let text = format!("Surface of {} in {}", name_of(context.game, id), format::duration(seconds));
        write_line(layout, context, &text, context.theme.palette.danger);
    }
}

/// The scene's own hint at first, and then whatever suits the moment.
pub(super) fn advice(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    messages: &Messages,
    forecast: Option<&Forecast>,
) {
    let palette = context.theme.palette;
    let strength = if context.ship.is_some() { ramp(context.age, HINT_TIME, HINT_TIME - 1.0) } else { 1.0 };
    match &context.game.scenario().view.hint {
        _ if context.status.playback.is_some() => {}
        Some(hint) if strength > 0.0 && !messages.has_moved_on => {
            write_line(layout, context, &context.keys.fill(hint), palette.text.fade(strength))
        }
        _ => {
            if let Some(next) = context.ship.and_then(|ship| next_step(context, ship, forecast)) {
                write_line(layout, context, &context.keys.fill(next), palette.dim);
            }
        }
    }
}

fn next_step(
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    forecast: Option<&Forecast>,
) -> Option<&'static str> {
    let target = context.target_object();
    let is_enemy = |craft: Craft<'_>| context.is_hostile(craft.object());
    Some(match target {
        _ if ship.is_staging_due() => return None,
        _ if is_visiting(ship) && docking(context).is_none() => "Docked. {refuel} refuels, {dock} undocks.",
        _ if assembly::selected(context.game, ship).is_some() => {
            "{dock} releases it, {supply} gives it propellant."
        }
        _ if vessel::capacity(ship) > 0.0 && ship.vessel_propellant() == 0.0 => {
            "The tank is dry. Hold {rewind} to rewind, or {restart} to restart."
        }
        _ if let Some(advice) = ascent(context, ship, forecast) => advice,
        _ if ship.autopilot().is_some() || ship.survival().is_some() => return None,
        _ if ship.resting_on().is_some() => "{forward} lifts off.",
        _ if docking(context).is_some_and(|(_, approach)| approach.latches()) => {
            "Undocked. {backward} backs away."
        }
        _ if docking(context).is_some() && is_visiting(ship) => "Bring every line within its limit.",
        _ if docking(context).is_some() => "Bring every line within its limit, or {dock} for soft capture.",
        _ if ground::near(context.game, ship.motion().position).is_some() => {
            "{hold_retrograde} and {forward} to brake; {autopilot} lands by itself."
        }
        Some(target) if context.is_hostile(target) => "Choose a weapon, and {fire} fires.",
        _ if context.game.fleet().any(is_enemy) => "{next_target} locks on to an enemy.",
        Some(target) if target.body().is_some() => {
            "{match_velocity} matches its velocity, {autopilot} flies there."
        }
        Some(target) if target.id().celestial() == ship.primary() => {
            "{map} shows your orbit, {autopilot} lands."
        }
        Some(_) => "{map} plans the way there, {autopilot} lands.",
        None => "{map} opens the map. {help} lists the keys.",
    })
}

/// How to go on, for a rocket with stages that is climbing to orbit by hand, or has just got there.
fn ascent(context: &DrawContext<'_>, ship: Craft<'_>, forecast: Option<&Forecast>) -> Option<&'static str> {
    let is_by_hand =
        ship.autopilot().is_none_or(|autopilot| autopilot.attitude().is_some() || ship.engines() > 0.0);
    let orbit = ship.orbit().filter(|_| is_by_hand && !ship.class().stages.is_empty())?;
    let (state, ground) = (orbit.conic.state(), context.game.world().celestial(orbit.around).radius);
    let is_braking = context.forward(ship.object()).dot(state.velocity) < 0.0;
    let has_errand = context.target_object().is_some_and(|target| target.id() != orbit.around.into());
    if is_braking || has_errand || state.position.length() > (1.0 + ASCENT_HEIGHT) * ground {
        return None;
    }
    Some(match (forecast?.falls_to().is_none(), ship.engines() > 0.0) {
        (true, true) => "You are in orbit. {throttle_toggle} cuts the engines.",
        (true, false) if context.game.next_ship().is_some() => {
            "In orbit. {map} opens the map, {next_craft} flies the next craft."
        }
        (_, false) => return None,
        _ if state.range_rate() < 0.0 => "You are sinking. Raise the nose a little.",
        _ => "Orbit is speed sideways: lean towards the horizon until the periapsis is above ground.",
    })
}

/// The arcade's one read-out.
pub(super) fn survival(layout: &mut Layout<'_>, context: &DrawContext<'_>, (now, longest): (f64, f64)) {
    let (theme, palette) = (context.theme, context.theme.palette);
    let longest = context.status.best.map_or(longest, |best| best.time.max(longest));
    let big = theme.text(20.0, palette.text).aligned(Align::Right);
    let Some(row) = layout.take(Column::Middle, End::Top, big.line_height()) else { return };
    let at = dvec2(row.centre().x + big.width("0.0 s") / 2.0, row.min.y);
    layout.write(at, &format!("{} s", format::number(now, 1)), big);
    layout.write_centred(
        End::Top,
        &format!("best {} s", format::number(longest, 1)),
        theme.text(TEXT_SIZE, palette.dim),
    );
    if context.status.paused
        || context.status.rewinding
        || context.status.restarting > 0.0
        || context.status.warp != 1.0
    {
        clock(layout, context);
    }
}
