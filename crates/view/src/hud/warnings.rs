//! Lines that warn of what is about to go wrong.

use periapse_game::{Craft, WeaponKind};

use super::header::write_line;
use super::{Column, End, Layout};
use crate::collision::{self, Collision, Urgency};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::landing::{Cue, Landing};
use crate::lookup::{name_of, round_name};
use crate::{course, format, vessel};

/// An impact sooner than this is warned of, s.
const IMPACT_WARNING: f64 = 3600.0;
/// The countdown to braking is written large from this many seconds.
const LAST_SECONDS: f64 = 15.0;

/// The most inbound shots that are listed.
const MOST_THREATS: usize = 2;

/// Warns of a collision. Returns whether one is so near that nothing else should be asked of the player.
pub(super) fn collision(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    forecast: Option<&Forecast>,
) -> bool {
    let (game, theme) = (context.game, context.theme);
    let is_race = game.scenario().challenge().is_some();
    let way_back = if is_race { "" } else { ", or hold {rewind} to rewind" };
    let mut alarm = |text: &str| {
        layout.skip(Column::Middle, End::Top, 4.0);
        layout.write_centred(End::Top, &context.keys.fill(text), theme.text(12.0, theme.palette.danger));
    };
    let is_doomed = |forecast| matches!(Cue::of(context, forecast), Some((Cue::TooLate, _)));
    let landing = forecast
        .filter(|forecast| !is_race && is_doomed(forecast))
        .and_then(|forecast| Landing::of(context, forecast));
    if landing.is_some_and(|landing| landing.outcome == Outcome::Strikes && landing.seconds < LAST_SECONDS) {
        alarm("Too late to brake for the ground. Hold {rewind} to rewind.");
        return true;
    }
    let Some(Collision { with, seconds, speed, urgency, .. }) = collision::ahead(context) else {
        return false;
    };
    let text = format!(
        "Collision with {} in {}, at {}",
        name_of(game, with),
        format::duration(seconds),
        format::speed(speed)
    );
    match urgency {
        // Where nothing is damaged, a bump is a part of the lesson.
        _ if !game.scenario().rules.damage => {}
        Urgency::Ahead if is_race => return false,
        Urgency::Ahead => {}
        Urgency::Impending => alarm(&format!("{text}. Brake now.")),
        Urgency::TooLate => alarm(&format!("{text}. Too late to brake: steer clear{way_back}.")),
    }
    let is_alarm = game.scenario().rules.damage && urgency != Urgency::Ahead;
    if !is_alarm {
        write_line(layout, context, &text, theme.palette.danger);
    }
    is_alarm
}

/// Counts down the shots that are coming, and says from where.
pub(super) fn threats(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let (palette, mut threats) = (context.theme.palette, ship.threats());
    threats.sort_by_key(|threat| !threat.strikes);
    for threat in threats.iter().take(MOST_THREATS) {
        let bearing = format::sided(context.forward(ship.object()).angle_to(threat.offset), |angle| {
            format!("{:.0}°", angle.to_degrees())
        });
        let (fate, color) = match threat.weapon {
            WeaponKind::Homing if threat.strikes && ship.has_point_defence() => {
                ("the turrets will engage", palette.caution)
            }
            _ if threat.strikes => ("ON TARGET", palette.danger),
            _ => ("clear", palette.dim),
        };
        let text = format!(
            "Inbound {}, bearing {bearing}, in {}: {fate}",
            round_name(threat.weapon),
            format::duration(threat.seconds)
        );
        write_line(layout, context, &text, color);
    }
}

/// What the air and the ground are going to do.
pub(super) fn descent(layout: &mut Layout<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let palette = context.theme.palette;
    let is_overheating = context.ship.is_some_and(|ship| vessel::heat(ship) > 1.0);
    if is_overheating {
        write_line(layout, context, "Overheating: the hull is burning away", palette.danger);
    }
    let is_news = !context.is_landing() && !course::is_racing(context.game);
    let Some(descent) = forecast.coming_descent().filter(|_| is_news) else { return };
    // A climb is warned only of a hill that it will not clear.
    let meets_hill = forecast.coming_impact().is_some_and(|impact| impact.relative.range_rate() > 0.0);
    if context.is_launching() && !meets_hill {
        return;
    }
    if descent.outcome == Outcome::BurnsUp {
        return write_line(layout, context, "On this path the ship burns up", palette.danger);
    }
    if forecast.path.entry().is_some_and(|entry| entry.heat > 1.0) && !is_overheating {
        write_line(layout, context, "On this path the heat passes its limit", palette.caution);
    }
    if forecast.path.entry().is_some_and(|entry| entry.tears_canopy) {
        write_line(layout, context, "On this path a parachute tears", palette.caution);
    }
    if context.overflight.is_some_and(|flight| flight.climb() > 0.0) && !meets_hill {
        return;
    }
    let landing = Landing::of(context, forecast).filter(|landing| landing.seconds < IMPACT_WARNING);
    let Some(landing) = landing.filter(|landing| landing.outcome != Outcome::Floats) else { return };
    let mut text =
        format!("Surface of {} in {}", name_of(context.game, landing.on), format::duration(landing.seconds));
    if landing.outcome == Outcome::Unarmed {
        text += ", with no parachute armed";
    }
    match Cue::of(context, forecast) {
        Some((cue @ (Cue::In(..LAST_SECONDS) | Cue::Now | Cue::KeepOn), _)) => {
            let color = if cue == Cue::Now { palette.danger } else { palette.flame };
            layout.skip(Column::Middle, End::Top, 3.0);
            layout.write_centred(End::Top, &cue.words(), context.theme.text(14.0, color));
        }
        Some((cue, _)) => write_line(layout, context, &format!("{text}. {}", cue.words()), palette.danger),
        None => write_line(layout, context, &text, palette.danger),
    }
}
