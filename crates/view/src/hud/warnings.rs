//! Lines that warn of what is about to go wrong.

use super::header::write_line;
use super::{Column, End, Layout};
use crate::collision::{self, Collision};
use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::landing::{Cue, Landing};
use crate::lookup::name_of;
use crate::{format, vessel};

/// An impact sooner than this is warned of, s.
const IMPACT_WARNING: f64 = 3600.0;
/// The countdown to braking is written large from this many seconds.
const LAST_SECONDS: f64 = 15.0;

pub(super) fn collision(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    if let Some(Collision { with, seconds, speed, .. }) = collision::ahead(context) {
        let (time, speed) = (format::duration(seconds), format::speed(speed));
        let text = format!("Collision with {} in {time}, at {speed}", name_of(context.game, with));
        write_line(layout, context, &text, context.theme.palette.danger);
    }
}

/// What the air and the ground are going to do.
pub(super) fn descent(layout: &mut Layout<'_>, context: &DrawContext<'_>, forecast: &Forecast) {
    let palette = context.theme.palette;
    let is_overheating = context.ship.is_some_and(|ship| vessel::heat(ship) > 1.0);
    if is_overheating {
        write_line(layout, context, "Overheating: the hull is burning away", palette.danger);
    }
    let Some(descent) = forecast.coming_descent().filter(|_| !context.is_landing()) else { return };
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
