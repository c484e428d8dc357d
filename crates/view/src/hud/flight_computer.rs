//! The flight computer's panels.

use periapse_game::{Craft, Object, ticks_in};
use periapse_orbits::{Apsis, Burn, FiniteBurn, MarkerKind};

use super::{Column, Control, End, Layout, Sheet, Switch};
use crate::forecast::Forecast;
use crate::format;
use crate::frame::Frame;
use crate::map::{Field, Manoeuvre, Map, frames};
use crate::sight::{Sight, delta_v_label, frame_name};
use crate::world::waypoints::{describe, notable};

/// The most burns and events listed.
const MOST_BURNS_LISTED: usize = 4;
const MOST_EVENTS_LISTED: usize = 4;
/// How long before an impact a warp to it ends, s.
const BEFORE_IMPACT: f64 = 30.0;

pub(super) fn draw(layout: &mut Layout<'_>, sight: &Sight<'_>, map: &Map, forecast: Option<&Forecast>) {
    let ship = sight.ship.filter(|_| sight.status.playback.is_none());
    layout.panel(Column::Left, End::Top, &point_of_view(sight, map));
    if let Some(ship) = ship {
        if !map.is_listing_frames {
            layout.panel(Column::Left, End::Top, &manoeuvres(sight, map, ship));
        }
        layout.panel(Column::Right, End::Top, &plan(sight, map, ship, forecast));
    }
    if let Some(forecast) = forecast {
        layout.panel(Column::Right, End::Bottom, &ahead(sight, map, forecast));
    }
}

fn point_of_view(sight: &Sight<'_>, map: &Map) -> Sheet {
    let palette = sight.theme.palette;
    let mut sheet = Sheet::new(sight.theme, "Map");
    let mut offer = |frame: Frame, color, switch| {
        let label = if matches!(frame, Frame::Rotating(..)) { "Turning with" } else { "Centred on" };
        sheet.field(label, frame_name(sight.game, frame), color, Control::Map(switch));
    };
    offer(sight.frame, palette.accent, Switch::ListFrames);
    if map.is_listing_frames {
        let others = frames(sight).into_iter().filter(|&frame| frame != sight.frame);
        others.for_each(|frame| offer(frame, palette.text, Switch::Frame(frame)));
    } else {
        let laps = format!("{} orbit{}", map.revolutions, if map.revolutions > 1.0 { "s" } else { "" });
        sheet.field("Look ahead", laps, palette.accent, Control::Map(Switch::LookAhead));
    }
    sheet
}

/// A row that can be typed into.
fn input(sheet: &mut Sheet, sight: &Sight<'_>, map: &Map, field: Field, label: &str, value: String) {
    let palette = sight.theme.palette;
    let typing = map.editor.as_ref().filter(|editor| editor.field == field);
    let (text, color) = typing.map_or((value, palette.accent), |editor| (editor.shown(), palette.caution));
    sheet.field(label, text, color, Control::Map(Switch::Edit(field)));
}

fn manoeuvres(sight: &Sight<'_>, map: &Map, ship: Craft<'_>) -> Sheet {
    use Manoeuvre::{Circularise, CorrectCourse, Hohmann, MatchVelocity, MoveApsis};
    let button = |label, manoeuvre| (label, Control::Map(Switch::Manoeuvre(manoeuvre)));
    let mut sheet = Sheet::new(sight.theme, "Manoeuvres");
    sheet.note("Circularise", sight.theme.palette.dim);
    sheet.buttons(&[
        button("now", Circularise(None)),
        button("at peri", Circularise(Some(Apsis::Periapsis))),
        button("at apo", Circularise(Some(Apsis::Apoapsis))),
    ]);
    input(
        &mut sheet,
        sight,
        map,
        Field::Altitude,
        "To altitude",
        format::distance(map.altitude(sight.game, ship.object())),
    );
    sheet.buttons(&[
        button("Periapsis", MoveApsis(Apsis::Periapsis)),
        button("Apoapsis", MoveApsis(Apsis::Apoapsis)),
    ]);
    sheet.buttons(&[button("Hohmann transfer", Hohmann)]);
    sheet.note("To the target", sight.theme.palette.dim);
    sheet.buttons(&[("Intercept", Control::Map(Switch::Intercept)), button("Correct", CorrectCourse)]);
    sheet.buttons(&[button("Match velocity", MatchVelocity)]);
    sheet
}

fn plan(sight: &Sight<'_>, map: &Map, ship: Craft<'_>, forecast: Option<&Forecast>) -> Sheet {
    let (palette, burns, is_draft) = (sight.theme.palette, map.plan.burns(ship), map.plan.draft().is_some());
    let mut sheet =
        Sheet::new(sight.theme, if is_draft || burns.is_empty() { "Plan" } else { "Plan · being flown" });
    sheet.pair(delta_v_label(ship), format::speed(ship.delta_v()));
    if let Some((selected, burn)) = map.plan.selected(ship) {
        let total: f64 = burns.iter().map(Burn::delta_v).sum();
        let (label, color) = if total > ship.delta_v() {
            ("Too much:", palette.danger)
        } else {
            ("Δv planned", palette.text)
        };
        sheet.colored(label, format::speed(total), color);
        sheet.rule();
        let first =
            selected.saturating_sub(MOST_BURNS_LISTED / 2).min(burns.len().saturating_sub(MOST_BURNS_LISTED));
        for (index, burn) in burns.iter().enumerate().skip(first).take(MOST_BURNS_LISTED) {
            let label = format!("Burn {}{}", index + 1, if index == selected { " ◁" } else { "" });
            sheet.field(
                &label,
                format::speed(burn.delta_v()),
                palette.plan,
                Control::Map(Switch::SelectBurn(index)),
            );
        }
        sheet.rule();
        let flown = forecast
            .and_then(|forecast| forecast.path.burns().iter().find(|flown| flown.burn.tick == burn.tick));
        sheet.note("Drag its handles, or type:", palette.dim);
        details(&mut sheet, sight, map, burn, flown);
        sheet.buttons(&[
            ("Delete", Control::Map(Switch::DeleteBurn)),
            ("Clear all", Control::Map(Switch::Clear)),
        ]);
    } else {
        sheet.note("Click the path to add a burn, or choose a manoeuvre.", palette.dim);
    }
    if is_draft && !(burns.is_empty() && ship.planned_burns().is_empty()) {
        sheet.buttons(&[(&sight.keys.fill("Fly the plan {autopilot}"), Control::Map(Switch::Execute))]);
    } else if let Some(tick) = ship.next_burn().filter(|&tick| tick > sight.game.tick()) {
        sheet.buttons(&[("Warp to the burn", Control::Map(Switch::WarpTo(tick)))]);
    }
    sheet
}

fn details(sheet: &mut Sheet, sight: &Sight<'_>, map: &Map, burn: Burn, flown: Option<&FiniteBurn>) {
    input(sheet, sight, map, Field::Time, "In", sight.countdown(burn.tick));
    input(sheet, sight, map, Field::Prograde, "Prograde", format::signed(format::speed(burn.prograde)));
    input(sheet, sight, map, Field::Radial, "Radial", format::signed(format::speed(burn.radial)));
    sheet.pair("Duration", flown.map_or(format::NONE.into(), |flown| format::duration(flown.duration)));
    sheet.pair("Propellant", flown.map_or(format::NONE.into(), |flown| format::mass(flown.propellant)));
}

/// What comes next along the path. A click warps to it.
fn ahead(sight: &Sight<'_>, map: &Map, forecast: &Forecast) -> Sheet {
    let palette = sight.theme.palette;
    let is_behind = forecast.question().draft.as_deref() != map.plan.draft();
    let mut sheet = Sheet::new(sight.theme, if is_behind { "Ahead · working" } else { "Ahead" });
    let mut markers = notable(forecast, sight.game.tick());
    if markers.len() > MOST_EVENTS_LISTED {
        // The orbit's own ups and downs give way to where it leads.
        let primary = sight.subject.and_then(Object::primary);
        markers.retain(|marker| match marker.kind {
            MarkerKind::Apoapsis(_) => false,
            MarkerKind::Periapsis(id) => primary != Some(id),
            _ => true,
        });
    }
    let is_real = |leg: usize| leg == 0 || forecast.question().draft.is_none();
    for marker in markers.iter().take(MOST_EVENTS_LISTED) {
        let is_impact = matches!(marker.kind, MarkerKind::Impact(_));
        let until = if is_impact { marker.tick.saturating_sub(ticks_in(BEFORE_IMPACT)) } else { marker.tick };
        let color = if is_impact { palette.danger } else { palette.accent };
        sheet.note(describe(sight, marker), palette.text);
        if is_real(marker.leg) && until > sight.game.tick() {
            sheet.field(
                "  warp there",
                sight.countdown(marker.tick),
                color,
                Control::Map(Switch::WarpTo(until)),
            );
        } else {
            sheet.colored(
                if is_real(marker.leg) { "  in" } else { "  if flown, in" },
                sight.countdown(marker.tick),
                palette.plan,
            );
        }
    }
    if markers.is_empty() {
        sheet.note("No apsis, pass or impact", palette.dim);
    }
    sheet
}
