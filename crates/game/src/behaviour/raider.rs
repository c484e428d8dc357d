//! Raiders, who have come for the heaviest enemy: a station as a rule, or a freighter.
//!
//! They never misaim, and slide out of the way of any round that leaves them the time. So they are beaten by a pilot
//! who keeps changing course, and who fires from close by.

use glam::DVec2;

use super::gunnery::{FIRING_RANGE, Gunner, PERIOD, Volley, may_fire, standoff};
use super::picket::Decision;
use super::plot::Plot;
use super::steering::Steering;
use crate::{Behaviour, Craft, WeaponKind};

/// How each kind flies, apart from its dodging.
struct Tactics {
    /// Whether it turns on a ship that comes within its firing range.
    takes_on_ships: bool,
    /// The share of its thrust that it manoeuvres with. Little enough, and it can be caught.
    effort: f64,
    /// The most speed at which it closes, m/s.
    top_speed: f64,
    /// The share of that acceleration which circling its quarry takes.
    circling: f64,
}

const SNIPER: Tactics = Tactics { takes_on_ships: true, effort: 0.08, top_speed: 120.0, circling: 0.05 };
const MISSILE_BOAT: Tactics =
    Tactics { takes_on_ships: false, effort: 0.15, top_speed: 150.0, circling: 0.02 };
const RUSHER: Tactics = Tactics { takes_on_ships: true, effort: 0.7, top_speed: 380.0, circling: 0.5 };

pub(super) fn decide(craft: Craft<'_>, plot: &Plot) -> Decision {
    let tactics = match craft.behaviour() {
        Behaviour::Sniper => SNIPER,
        Behaviour::MissileBoat => MISSILE_BOAT,
        _ => RUSHER,
    };
    let Some(prey) = plot.heaviest_enemy(craft) else { return Decision::default() };
    let is_near = |ship: &Craft<'_>| {
        craft.gap_to(ship.object()) < FIRING_RANGE * standoff(craft) && craft.detects(ship.object())
    };
    let ship = plot.nearest_armed_enemy(craft).filter(is_near);
    let quarry = ship.filter(|_| tactics.takes_on_ships).unwrap_or(prey);

    let volley = |weapon| {
        // Missiles are saved for the quarry, but a gun answers whoever is close.
        let target = ship.filter(|_| weapon == WeaponKind::Railgun).unwrap_or(quarry).object();
        may_fire(craft, target, plot)
            .then(|| Volley { target: target.id(), gunner: Gunner::Marksman(weapon) })
    };
    let volleys = craft.class().weapons.iter().filter_map(|weapon| volley(weapon.kind)).collect();

    let (steering, own, other) = (Steering::of(craft), craft.motion(), quarry.motion());
    let (sight, distance) = (other.position - own.position).normalize_and_length();
    let (effort, excess) =
        (tactics.effort * steering.thrust, craft.gap_to(quarry.object()) - standoff(craft));
    // It can stop in the gap with half of its effort. Round a circle, v²/r is the acceleration.
    let closing =
        (effort * excess.abs()).sqrt().min(excess.abs() / 4.0).min(tactics.top_speed).copysign(excess);
    let round =
        (tactics.circling * effort * distance).sqrt() * (1.0 - excess / standoff(craft)).clamp(0.0, 1.0);
    let sense = if craft.id().0.is_multiple_of(2) { 1.0 } else { -1.0 };
    let change: DVec2 = other.velocity + sight * closing + sight.perp() * (sense * round) - own.velocity;
    Decision {
        firings: Some(steering.firings_to_change(change, effort, Some(sight))),
        volleys,
        wait: Some(PERIOD),
    }
}
