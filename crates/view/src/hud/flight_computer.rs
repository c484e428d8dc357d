//! The flight computer's panels.

use periapse_game::{Object, ticks_in};
use periapse_orbits::MarkerKind;

use super::header::write_line;
use super::{Column, Control, End, Layout, MapControl, Panel, manoeuvres, plan};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::format;
use crate::frame::Frame;
use crate::lookup::frame_name;
use crate::map::{Map, frames};
use crate::world::waypoints::{describe, notable};

/// Real seconds within which an answer seems to come at once.
const NOTICED: f64 = 0.2;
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
            layout.panel(Column::Left, End::Top, &manoeuvres::panel(context, map, ship));
        }
        layout.panel(Column::Right, End::Top, &plan::panel(context, map, ship, forecast));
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

/// Says that the flight computer is working, once that has taken long enough to be noticed.
pub(super) fn progress(layout: &mut Layout<'_>, context: &DrawContext<'_>, map: &Map) {
    if let Some((what, seconds)) = map.computer.working_on().filter(|&(_, seconds)| seconds > NOTICED) {
        let text = format!(
            "Working out {what}: {} s. {}",
            format::number(seconds, 1),
            context.keys.fill("{menu} stops.")
        );
        write_line(layout, context, &text, context.theme.palette.caution);
    }
}

/// What comes next along the path. A click warps to it.
fn ahead(context: &DrawContext<'_>, map: &Map, forecast: &Forecast) -> Panel {
    let palette = context.theme.palette;
    let is_behind = forecast.query().draft.as_deref() != map.computer.plan.draft();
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
        // A warp to the ground ends in time to brake for it.
        let danger = forecast
            .coming_descent()
            .and_then(|descent| descent.braking)
            .map_or(marker.tick, |braking| braking.tick);
        let until = if is_impact {
            danger.min(marker.tick).saturating_sub(ticks_in(BEFORE_IMPACT))
        } else {
            marker.tick
        };
        let floats = is_impact && forecast.descent.is_some_and(|descent| descent.outcome == Outcome::Floats);
        let color = if is_impact && !floats { palette.danger } else { palette.accent };
        let what = if floats { "Landing by parachute".into() } else { describe(context, marker) };
        panel.table_row(&what.replace('\n', ", "), [], [], palette.text, None);
        if is_real(marker.leg) && until > context.game.tick() {
            panel.field(
                "  warp there",
                context.countdown(until),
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
    // It stands on the foot of the screen, so with fewer rows the first would move from under the pointer.
    for spare in markers.len()..MOST_EVENTS_LISTED {
        panel.pair(if spare == 0 { "No apsis, pass or impact" } else { "" }, "");
        panel.pair("", "");
    }
    panel
}
