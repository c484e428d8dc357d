//! From wherever the craft is to the start of a landing.
//!
//! | ground | with no site | to a site |
//! | --- | --- | --- |
//! | small | under power, to gentle ground below | under power |
//! | airless | aim at the ground, and brake by a gravity turn | a low orbit, a timed burn, then under power |
//! | with air | aim into the air; then parachutes, or a gravity turn | the same, timed by rehearsing it |

mod air;
mod airless;
mod situation;

use periapse_orbits::Sphere;
use periapse_physics::CelestialId;

use super::guard::{fall_after_leaving, fall_ahead};
use super::navigator::{Navigator, Next};
use super::transfer::{evade, make_safe};
use super::voyage::{Arrival, travel_to};
use crate::{Refusal, SiteId};

use situation::Descent;

pub(super) fn land(navigator: &mut Navigator, on: CelestialId, site: Option<SiteId>) -> Next {
    let (craft, sphere) = (navigator.craft, Sphere::of(navigator.ephemeris(), on));
    let is_down = site.is_none_or(|site| navigator.log.choices.is_descending || craft.is_at_site(site));
    if craft.resting_on() == Some(on) && is_down {
        return Ok(None);
    }
    let site = site.map(|id| craft.game.site(id).ok_or(Refusal::NoSuchSite)).transpose()?;
    let mut descent =
        Descent { navigator, on, sphere, site: site.map(|site| (site.angle_deg.to_radians(), site.width)) };
    let by_parachute = descent.is_by_parachute();
    if !by_parachute {
        descent.check_strongest_stage()?;
    }
    descent.navigator.reserve = if descent.has_air() || sphere.is_small() { 0.0 } else { sphere.low_speed };
    if !descent.navigator.log.choices.is_descending
        && craft.resting_on() != Some(on)
        && let Some(leg) = travel_to(descent.navigator, on, Arrival::default())?
    {
        return Ok(Some(leg));
    }
    match (sphere.is_small(), descent.has_air()) {
        (true, _) => descent.on_small_ground(),
        (false, false) if site.is_none() => descent.by_gravity_turn(),
        (false, false) => descent.on_airless_site(),
        (false, true) => descent.through_air(by_parachute),
    }
}

/// Off a path that meets a surface: into an orbit by the first tactic, and down gently by the others.
pub(super) fn recover(navigator: &mut Navigator) -> Next {
    let falling_to =
        navigator.log.choices.centre.or(fall_ahead(navigator.craft).map(|hazard| hazard.celestial));
    navigator.log.choices.centre = falling_to;
    let Some(ground) = falling_to.filter(|_| navigator.craft.resting_on().is_none()) else {
        return fall_after_leaving(navigator.craft).map_or(Ok(None), |hazard| evade(navigator, hazard));
    };
    if navigator.tactic() == 0
        && let Ok(leg) = make_safe(navigator, None)
    {
        return Ok(leg);
    }
    navigator.log.choices.tactic = navigator.log.choices.tactic.max(1);
    land(navigator, ground, None)
}
