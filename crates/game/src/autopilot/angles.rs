//! Starting a hold: at an attitude, a heading or a pitch.

use std::f64::consts::FRAC_PI_2;

use periapse_geometry::{angle_of, wrap_angle};

use super::engage::hand_over;
use crate::query::{bearing, expect_craft};
use crate::{Attitude, Autopilot, Craft, CraftId, Game, Refusal};

/// m/s round the primary. A craft that is slower is going neither way.
const LEAST_WAY: f64 = 0.5;

/// An attitude that takes an angle is held at the one that the craft has now.
pub(crate) fn hold_attitude(game: &mut Game, id: CraftId, attitude: Attitude) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    let offset = match attitude {
        Attitude::Target if craft.target().is_none() => return Err(Refusal::NoTarget),
        Attitude::Heading | Attitude::Pitch => {
            let from = bearing(craft, attitude, None).ok_or(Refusal::NothingToPointFrom)?;
            wrap_angle(craft.motion().heading + angle_of(craft.forward()) - angle_of(from.position))
        }
        _ => 0.0,
    };
    hand_over(game, id, Autopilot::holding(attitude, offset))
}

pub(crate) fn hold_heading(game: &mut Game, id: CraftId, degrees: f64) -> Result<(), Refusal> {
    hand_over(game, id, Autopilot::holding(Attitude::Heading, wrap_angle(radians(degrees)?)))
}

/// A plane has two horizons. The side is chosen once, so that the nose does not swing over when the craft stops.
pub(crate) fn hold_pitch(
    game: &mut Game,
    id: CraftId,
    degrees: f64,
    clockwise: Option<bool>,
) -> Result<(), Refusal> {
    let own_way = goes_clockwise(expect_craft(game, id)).ok_or(Refusal::NothingToPointFrom)?;
    let from_vertical = FRAC_PI_2 - radians(degrees)?;
    let offset = if clockwise.unwrap_or(own_way) { -from_vertical } else { from_vertical };
    hand_over(game, id, Autopilot::holding(Attitude::Pitch, wrap_angle(offset)))
}

fn radians(degrees: f64) -> Result<f64, Refusal> {
    degrees.is_finite().then(|| degrees.to_radians()).ok_or(Refusal::AngleNotFinite)
}

/// Round its primary; or if it goes neither way, whether the ground does.
fn goes_clockwise(craft: Craft<'_>) -> Option<bool> {
    let orbit = craft.orbit()?;
    let state = orbit.conic.state();
    let way = state.position.normalize_or_zero().perp_dot(state.velocity);
    Some(
        if way.abs() > LEAST_WAY { way } else { craft.game.world().celestial(orbit.around).motion.spin }
            < 0.0,
    )
}
