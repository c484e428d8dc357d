//! The panel that says what the way down has in store.

use periapse_game::{Craft, Entry};

use super::{Layout, Panel};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::landing::{Cue, Landing};
use crate::lookup::SAFE_TOUCHDOWN;
use crate::{format, site};

/// Air that slows a craft by less than this is no entry, m/s².
const LEAST_ENTRY: f64 = 0.05;
/// Slower than this through air, the entry is over, m/s.
const DRIFTING_SPEED: f64 = 30.0;

pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>, forecast: &Forecast) {
    let is_drifting = ship.airflow().is_some_and(|air| air.velocity.length() < DRIFTING_SPEED);
    let entry = forecast.path.entry().filter(|entry| {
        entry.deceleration > LEAST_ENTRY && (!is_drifting || entry.opens_canopy || entry.tears_canopy)
    });
    let landing = Landing::of(context, forecast).filter(|landing| landing.outcome != Outcome::BurnsUp);
    let is_planned = !forecast.path.burns().is_empty();
    if entry.is_none() && landing.is_none() || context.is_launching() && !is_planned {
        return;
    }
    let title = match (is_planned, context.is_autopilot_landing()) {
        (true, _) => "Preview, as planned",
        // It knows nothing of how the autopilot will stage, turn and brake.
        (_, true) => "Without the autopilot",
        _ => "Preview",
    };
    let mut panel = Panel::new(context.theme, title);
    entry.into_iter().for_each(|entry| air(&mut panel, context, entry));
    landing.iter().for_each(|landing| ground(&mut panel, context, landing, forecast));
    if entry.is_some() && ship.has_lift() {
        let is_held = ship.class().stabiliser_deg_s.is_some()
            || ship.autopilot().is_some_and(|autopilot| autopilot.attitude().is_some());
        let text = if is_held { "Assumes the present hold" } else { "Assumes no hold, as now" };
        panel.note(text, context.theme.palette.dim);
    }
    layout.side_panel(&panel);
}

fn air(panel: &mut Panel, context: &DrawContext<'_>, entry: Entry) {
    let palette = context.theme.palette;
    panel.pair("Peak load", format::load(entry.deceleration));
    let (sign, color) = if entry.heat <= 1.0 { ('✓', palette.good) } else { ('✗', palette.danger) };
    panel.colored("Peak heat", format!("{} {sign}", format::percent(entry.heat)), color);
    match entry.scorching {
        1.0.. => panel.note("It burns up", palette.danger),
        0.005.. => panel.colored("Hull burnt", format::percent(entry.scorching), palette.caution),
        _ => {}
    }
    if entry.tears_canopy {
        panel.note("A parachute tears", palette.danger);
    }
}

fn ground(panel: &mut Panel, context: &DrawContext<'_>, landing: &Landing, forecast: &Forecast) {
    let palette = context.theme.palette;
    let is_gentle = landing.outcome == Outcome::Floats || landing.speed <= SAFE_TOUCHDOWN;
    panel.pair("Ground in", format::duration(landing.seconds));
    panel.colored(
        "Speed there",
        format::speed(landing.speed),
        if is_gentle { palette.good } else { palette.caution },
    );
    let braked =
        Cue::of(context, forecast).filter(|(_, braking)| braking.stops).map(|(_, braking)| braking.point);
    if let Some((id, miss)) = landing.miss(context, landing.place) {
        let color = |place| if site::holds(context.game, id, place) { palette.good } else { palette.target };
        panel.colored(site::name(context.game, id), miss, color(landing.place));
        if let Some((place, (_, miss))) =
            braked.and_then(|place| Some((place, landing.miss(context, place)?)))
        {
            panel.colored("after braking", miss, color(place));
        }
    }
}
