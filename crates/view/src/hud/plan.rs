//! The flight computer's panel of the plan: its burns, and the selected one's figures and nudges.

use periapse_game::{Craft, seconds_in};
use periapse_orbits::{Apsis, Burn, FiniteBurn};

use super::input::input;
use super::{Control, MapControl, Panel};
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::format;
use crate::lookup::delta_v_label;
use crate::map::{Field, Map, Move};

const MOST_BURNS_LISTED: usize = 3;

pub(super) fn panel(
    context: &DrawContext<'_>,
    map: &Map,
    ship: Craft<'_>,
    forecast: Option<&Forecast>,
) -> Panel {
    let (palette, plan) = (context.theme.palette, &map.computer.plan);
    let (burns, is_draft) = (plan.burns(ship), plan.draft().is_some());
    let mut panel =
        Panel::new(context.theme, if is_draft || burns.is_empty() { "Plan" } else { "Plan · being flown" });
    // Nothing that comes and goes stands above a button, or that would move from under the pointer.
    if is_draft && !(burns.is_empty() && ship.planned_burns().is_empty()) {
        panel.buttons(&[(&context.keys.fill("Fly the plan {autopilot}"), Control::Map(MapControl::Execute))]);
    } else if let Some(tick) = ship.next_burn().filter(|&tick| tick > context.game.tick()) {
        panel.buttons(&[("Warp to the burn", Control::Map(MapControl::WarpTo(tick)))]);
    } else {
        panel.blank_buttons();
    }
    panel.pair(delta_v_label(ship), format::speed(ship.delta_v()));
    if let Some((selected, burn)) = plan.selected(ship) {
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
        (burns.len()..MOST_BURNS_LISTED).for_each(|_| panel.pair("", ""));
        panel.rule();
        let flown = forecast
            .and_then(|forecast| forecast.path.burns().iter().find(|flown| flown.burn.tick == burn.tick));
        figures(&mut panel, context, map, burn, flown);
        nudges(&mut panel, context, map);
        panel.buttons(&[
            ("Delete", Control::Map(MapControl::DeleteBurn)),
            ("Clear all", Control::Map(MapControl::Clear)),
        ]);
        drops(&mut panel, flown);
    } else {
        panel.note("Click the path to add a burn, or choose a manoeuvre.", palette.dim);
    }
    panel
}

fn figures(panel: &mut Panel, context: &DrawContext<'_>, map: &Map, burn: Burn, flown: Option<&FiniteBurn>) {
    // To the smallest nudge.
    let part = |value: f64| {
        format::signed(format!("{} m/s", format::number(value, if value.abs() < 1e4 { 2 } else { 0 })))
    };
    let wait = seconds_in(burn.tick.saturating_sub(context.game.tick()));
    input(panel, context, map, Field::Time, "In", format::clock(wait.round()));
    input(panel, context, map, Field::Prograde, "Prograde", part(burn.prograde));
    input(panel, context, map, Field::Radial, "Radial", part(burn.radial));
    panel.pair("Duration", flown.map_or(format::NONE.into(), |flown| format::duration(flown.duration)));
    panel.pair("Propellant", flown.map_or(format::NONE.into(), |flown| format::mass(flown.propellant)));
}

/// Below the buttons, which would otherwise move from under the pointer while the preview catches up with a nudge.
fn drops(panel: &mut Panel, flown: Option<&FiniteBurn>) {
    if let drops @ 1.. = flown.map_or(0, |flown| flown.drops().len()) {
        panel.pair("Drops", format!("{drops} stage{}", if drops > 1 { "s" } else { "" }));
    }
}

fn nudges(panel: &mut Panel, context: &DrawContext<'_>, map: &Map) {
    let nudge = |label, field, steps| (label, Control::Map(MapControl::Nudge(field, steps)));
    let moved = |label, change| (label, Control::Map(MapControl::Move(change)));
    panel.field("Nudge", map.step.name(), context.theme.palette.accent, Control::Map(MapControl::NextStep));
    panel.buttons(&[
        nudge("earlier", Field::Time, -1.0),
        nudge("slower", Field::Prograde, -1.0),
        nudge("inward", Field::Radial, -1.0),
    ]);
    panel.buttons(&[
        nudge("later", Field::Time, 1.0),
        nudge("faster", Field::Prograde, 1.0),
        nudge("outward", Field::Radial, 1.0),
    ]);
    panel.buttons(&[moved("orbit back", Move::OrbitEarlier), moved("next orbit", Move::OrbitLater)]);
    panel
        .buttons(&[moved("to peri", Move::To(Apsis::Periapsis)), moved("to apo", Move::To(Apsis::Apoapsis))]);
}
