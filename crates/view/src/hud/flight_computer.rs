//! The flight computer's panels.

use periapse_game::{Craft, Object, ticks_in};
use periapse_orbits::{Apsis, Burn, FiniteBurn, MarkerKind};

use super::{Column, Control, End, Layout, MapControl, Panel};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::format;
use crate::frame::Frame;
use crate::lookup::{delta_v_label, frame_name};
use crate::map::{Field, Manoeuvre, Map, frames};
use crate::world::waypoints::{describe, notable};

/// The most burns and events listed.
const MOST_BURNS_LISTED: usize = 4;
const MOST_EVENTS_LISTED: usize = 4;
/// How long before an impact a warp to it ends, s.
const BEFORE_IMPACT: f64 = 30.0;

pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    map: &Map,
    forecast: Option<&Forecast>,
) {
    let ship = context.ship.filter(|_| context.status.playback.is_none());
    layout.panel(Column::Left, End::Top, &point_of_view(context, map));
    if let Some(ship) = ship {
        if !map.is_listing_frames {
            layout.panel(Column::Left, End::Top, &manoeuvres(context, map, ship));
        }
        layout.panel(Column::Right, End::Top, &plan(context, map, ship, forecast));
    }
    if let Some(forecast) = forecast {
        layout.panel(Column::Right, End::Bottom, &ahead(context, map, forecast));
    }
}

fn point_of_view(context: &DrawContext<'_>, map: &Map) -> Panel {
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Map");
    let mut offer = |frame: Frame, color, control| {
        let label = if matches!(frame, Frame::Rotating(..)) { "Turning with" } else { "Centred on" };
        panel.field(label, frame_name(context.game, frame), color, Control::Map(control));
    };
    offer(context.frame, palette.accent, MapControl::ListFrames);
    if map.is_listing_frames {
        let others = frames(context).into_iter().filter(|&frame| frame != context.frame);
        others.for_each(|frame| offer(frame, palette.text, MapControl::Frame(frame)));
    } else {
        let laps = format!("{} orbit{}", map.revolutions, if map.revolutions > 1.0 { "s" } else { "" });
        panel.field("Look ahead", laps, palette.accent, Control::Map(MapControl::LookAhead));
    }
    panel
}

/// A row that can be typed into.
fn input(panel: &mut Panel, context: &DrawContext<'_>, map: &Map, field: Field, label: &str, value: String) {
    let palette = context.theme.palette;
    let typing = map.editor.as_ref().filter(|editor| editor.field == field);
    let (text, color) = typing.map_or((value, palette.accent), |editor| (editor.shown(), palette.caution));
    panel.field(label, text, color, Control::Map(MapControl::Edit(field)));
}

fn manoeuvres(context: &DrawContext<'_>, map: &Map, ship: Craft<'_>) -> Panel {
    use Manoeuvre::{Circularise, CorrectCourse, Hohmann, MatchVelocity, MoveApsis};
    let button = |label, manoeuvre| (label, Control::Map(MapControl::Manoeuvre(manoeuvre)));
    let mut panel = Panel::new(context.theme, "Manoeuvres");
    panel.note("Circularise", context.theme.palette.dim);
    panel.buttons(&[
        button("now", Circularise(None)),
        button("at peri", Circularise(Some(Apsis::Periapsis))),
        button("at apo", Circularise(Some(Apsis::Apoapsis))),
    ]);
    input(
        &mut panel,
        context,
        map,
        Field::Altitude,
        "To altitude",
        format::distance(map.altitude(context.game, ship.object())),
    );
    panel.buttons(&[
        button("Periapsis", MoveApsis(Apsis::Periapsis)),
        button("Apoapsis", MoveApsis(Apsis::Apoapsis)),
    ]);
    panel.buttons(&[button("Hohmann transfer", Hohmann)]);
    panel.note("To the target", context.theme.palette.dim);
    panel.buttons(&[("Intercept", Control::Map(MapControl::Intercept)), button("Correct", CorrectCourse)]);
    panel.buttons(&[button("Match velocity", MatchVelocity)]);
    panel
}

fn plan(context: &DrawContext<'_>, map: &Map, ship: Craft<'_>, forecast: Option<&Forecast>) -> Panel {
    let (palette, burns, is_draft) =
        (context.theme.palette, map.plan.burns(ship), map.plan.draft().is_some());
    let mut panel =
        Panel::new(context.theme, if is_draft || burns.is_empty() { "Plan" } else { "Plan · being flown" });
    panel.pair(delta_v_label(ship), format::speed(ship.delta_v()));
    if let Some((selected, burn)) = map.plan.selected(ship) {
        let total: f64 = burns.iter().map(Burn::delta_v).sum();
        let (label, color) = if total > ship.delta_v() {
            ("Too much:", palette.danger)
        } else {
            ("Δv planned", palette.text)
        };
        panel.colored(label, format::speed(total), color);
        panel.rule();
        let first =
            selected.saturating_sub(MOST_BURNS_LISTED / 2).min(burns.len().saturating_sub(MOST_BURNS_LISTED));
        for (index, burn) in burns.iter().enumerate().skip(first).take(MOST_BURNS_LISTED) {
            let label = format!("Burn {}{}", index + 1, if index == selected { " ◁" } else { "" });
            panel.field(
                &label,
                format::speed(burn.delta_v()),
                palette.plan,
                Control::Map(MapControl::SelectBurn(index)),
            );
        }
        panel.rule();
        let flown = forecast
            .and_then(|forecast| forecast.path.burns().iter().find(|flown| flown.burn.tick == burn.tick));
        panel.note("Drag its handles, or type:", palette.dim);
        details(&mut panel, context, map, burn, flown);
        panel.buttons(&[
            ("Delete", Control::Map(MapControl::DeleteBurn)),
            ("Clear all", Control::Map(MapControl::Clear)),
        ]);
    } else {
        panel.note("Click the path to add a burn, or choose a manoeuvre.", palette.dim);
    }
    if is_draft && !(burns.is_empty() && ship.planned_burns().is_empty()) {
        panel.buttons(&[(&context.keys.fill("Fly the plan {autopilot}"), Control::Map(MapControl::Execute))]);
    } else if let Some(tick) = ship.next_burn().filter(|&tick| tick > context.game.tick()) {
        panel.buttons(&[("Warp to the burn", Control::Map(MapControl::WarpTo(tick)))]);
    }
    panel
}

fn details(panel: &mut Panel, context: &DrawContext<'_>, map: &Map, burn: Burn, flown: Option<&FiniteBurn>) {
    input(panel, context, map, Field::Time, "In", context.countdown(burn.tick));
    input(panel, context, map, Field::Prograde, "Prograde", format::signed(format::speed(burn.prograde)));
    input(panel, context, map, Field::Radial, "Radial", format::signed(format::speed(burn.radial)));
    panel.pair("Duration", flown.map_or(format::NONE.into(), |flown| format::duration(flown.duration)));
    panel.pair("Propellant", flown.map_or(format::NONE.into(), |flown| format::mass(flown.propellant)));
    if let drops @ 1.. = flown.map_or(0, |flown| flown.drops().len()) {
        panel.pair("Drops", format!("{drops} stage{}", if drops > 1 { "s" } else { "" }));
    }
}

/// What comes next along the path. A click warps to it.
fn ahead(context: &DrawContext<'_>, map: &Map, forecast: &Forecast) -> Panel {
    let palette = context.theme.palette;
    let is_behind = forecast.query().draft.as_deref() != map.plan.draft();
    let mut panel = Panel::new(context.theme, if is_behind { "Ahead · working" } else { "Ahead" });
    let mut markers = notable(forecast, context.game.tick());
    if markers.len() > MOST_EVENTS_LISTED {
        // The orbit's own ups and downs give way to where it leads.
        let primary = context.subject.and_then(Object::primary);
        markers.retain(|marker| match marker.kind {
            MarkerKind::Apoapsis(_) => false,
            MarkerKind::Periapsis(id) => primary != Some(id),
            _ => true,
        });
    }
    let is_real = |leg: usize| leg == 0 || forecast.query().draft.is_none();
    for marker in markers.iter().take(MOST_EVENTS_LISTED) {
        let is_impact = matches!(marker.kind, MarkerKind::Impact(_));
        let until = if is_impact { marker.tick.saturating_sub(ticks_in(BEFORE_IMPACT)) } else { marker.tick };
        let floats = is_impact && forecast.descent.is_some_and(|descent| descent.outcome == Outcome::Floats);
        let color = if is_impact && !floats { palette.danger } else { palette.accent };
        panel.note(
            if floats { "Landing by parachute".into() } else { describe(context, marker) },
            palette.text,
        );
        if is_real(marker.leg) && until > context.game.tick() {
            panel.field(
                "  warp there",
                context.countdown(marker.tick),
                color,
                Control::Map(MapControl::WarpTo(until)),
            );
        } else {
            panel.colored(
                if is_real(marker.leg) { "  in" } else { "  if flown, in" },
                context.countdown(marker.tick),
                palette.plan,
            );
        }
    }
    if markers.is_empty() {
        panel.note("No apsis, pass or impact", palette.dim);
    }
    panel
}
