//! The two plain behaviours, which fight whatever is nearest: a guard from where it is, and a hostile by closing in.

use glam::DVec2;
use periapse_physics::Tick;
use periapse_pilot::Firing;

use super::gunnery::{Gunner, PERIOD, Volley, may_fire, standoff};
use super::plot::Plot;
use super::steering::{RESPONSE_TIME, Steering};
use crate::{Behaviour, Craft, ticks_in};

/// Seconds between looks at the radar while no enemy is on it, at least and at most.
const WATCH_TIME: [f64; 2] = [1.0, 600.0];
/// An acceleration that no enemy is expected to beat, by which a watch is timed, m/s².
const FASTEST_ENEMY: f64 = 50.0;
/// A hostile dodges a round that will pass within so many of its radii in so many seconds.
const DODGE_RADII: f64 = 3.0;
const DODGE_TIME: f64 = 8.0;
/// The share of its sideways thrust that it uses.
const SLIDING_SHARE: f64 = 0.5;

/// What a craft that fights by itself does until it next decides.
#[derive(Default)]
pub(super) struct Decision {
    /// None to coast.
    pub(super) firings: Option<Vec<Firing>>,
    pub(super) volleys: Vec<Volley>,
    /// Ticks until then. With none, it waits to be woken.
    pub(super) wait: Option<Tick>,
}

pub(super) fn decide(craft: Craft<'_>, plot: &Plot) -> Decision {
    let Some(enemy) = plot.nearest_enemy(craft) else { return Decision::default() };
    if !craft.detects(enemy.object()) {
        return Decision { wait: Some(watch_time(craft, plot)), ..Decision::default() };
    }
    let is_hostile = craft.behaviour() == Behaviour::Hostile && craft.duty().is_none();
    let gunner = if is_hostile { Gunner::Crew } else { Gunner::FullCrew };
    let volley =
        may_fire(craft, enemy.object(), plot).then(|| Volley { target: enemy.object().id(), gunner });
    Decision {
        firings: is_hostile.then(|| manoeuvre(craft, enemy, plot)),
        volleys: Vec::from_iter(volley),
        wait: Some(PERIOD),
    }
}

/// Ticks until any enemy could come within radar range.
fn watch_time(craft: Craft<'_>, plot: &Plot) -> Tick {
    let range = craft.class().radar.map_or(0.0, |radar| radar.range);
    let seconds = |gap: f64, speed: f64| match gap - range {
        beyond if beyond > 0.0 => beyond / (speed + (FASTEST_ENEMY * beyond).sqrt()),
        _ => 0.0,
    };
    let soonest = plot.cheapest_enemy(craft, seconds).map_or(WATCH_TIME[1], |(soonest, _)| soonest);
    ticks_in(soonest.clamp(WATCH_TIME[0], WATCH_TIME[1]))
}

/// Closes to the standoff range, weaves across the line of sight, and dodges.
fn manoeuvre(craft: Craft<'_>, enemy: Craft<'_>, plot: &Plot) -> Vec<Firing> {
    let steering = Steering::of(craft);
    let sight = (enemy.motion().position - craft.motion().position).normalize_or(DVec2::X);
    let error = steering.change_to_engage(enemy.object(), standoff(craft));
    let dodge = plot.way_out(craft, DODGE_RADII * craft.radius(), DODGE_TIME);
    let wanted = dodge.map_or(error / RESPONSE_TIME, |away| away * steering.thrust);
    steering.firings(wanted, Some(sight), SLIDING_SHARE)
}
