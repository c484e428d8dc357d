//! Wingmen: taking a command, and flying the duty that it sets.

use glam::DVec2;
use periapse_geometry::direction;
use periapse_physics::{Motion, Tick};
use periapse_pilot::Firing;

use super::gunnery::{Gunner, PERIOD, Volley, may_fire, standoff};
use super::picket::{self, Decision};
use super::plot::Plot;
use super::steering::Steering;
use crate::autopilot::{choose_berth, disengage, engage};
use crate::emit::emit_refusal;
use crate::query::{display_name, expect_craft, resolve_target};
use crate::state::{MISSION_CRAFT, Progress};
use crate::wake::{Change, notify};
use crate::{
    Command, Craft, CraftId, Duty, FlightModel, Game, ObjectId, Refusal, Task, WeaponKind, docking, ticks_in,
};

/// An escort's place is so many times the two radii from its leader, and so many metres more.
const ESCORT_ROOM: (f64, f64) = (2.0, 250.0);
/// Attackers weave, and a friend can cross this much of the line of fire while a slug is on its way, m.
const CROSSFIRE_ROOM: f64 = 150.0;
/// The golden angle, by which each handle gets a bearing of its own, radians.
const SLOT_ANGLE: f64 = 2.399_963_229_728_653;
/// It is at its place within this share of its radius and so many metres, and below this speed, m/s.
const IN_PLACE: (f64, f64) = (0.5, 20.0);
const STILL: f64 = 0.5;
/// Seconds between looks while it is.
const RESTING_TIME: f64 = 1.0;
/// Coming home, it hands over to the docking autopilot this far outside the berth's corridor, in its own radii, and
/// below this speed, m/s.
const THRESHOLD_RADII: f64 = 2.0;
const HANDOVER_SPEED: f64 = 15.0;

pub(crate) fn command(game: &mut Game, id: CraftId, command: Command) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    if game.player() == Some(id) {
        return Err(Refusal::NotAWingman { craft: craft.name().into() });
    } else if craft.class().flight != FlightModel::Newtonian {
        return Err(Refusal::NoAutopilot);
    }
    let duty = duty_for(craft, command)?;
    let is_visiting = craft.mooring().is_some_and(|link| link.own.craft == id);
    if is_visiting && matches!(duty, Duty::Attack(_) | Duty::Escort(_)) {
        docking::undock(game, id)?;
    }
    disengage(game, id);
    game.state.fleet[id].duty = Some(duty);
    // A wingman flies by itself, which for the mission's own craft is an autopilot by another name.
    if id == MISSION_CRAFT {
        game.state.mission.iter_mut().for_each(Progress::note_autopilot);
    }
    notify(game, Change::Duty(id));
    Ok(())
}

/// Returns a craft to its behaviour.
pub(crate) fn relieve(game: &mut Game, id: CraftId) {
    if game.state.fleet[id].duty.take().is_some() {
        notify(game, Change::Duty(id));
    }
}

fn duty_for(craft: Craft<'_>, command: Command) -> Result<Duty, Refusal> {
    let game = craft.game;
    let is_friend = |target: ObjectId| target.craft().filter(|&other| !craft.is_enemy_of(other));
    match command {
        Command::Attack(target) => match resolve_target(game, craft.id(), target)? {
            _ if craft.armed().is_none() => Err(Refusal::NoWeapons),
            ObjectId::Celestial(_) => Err(Refusal::IsACelestial { target: display_name(game, target) }),
            _ if is_friend(target).is_some() => {
                Err(Refusal::IsAFriend { target: display_name(game, target) })
            }
            target => Ok(Duty::Attack(target)),
        },
        Command::Escort(target) => is_friend(resolve_target(game, craft.id(), target)?)
            .map(Duty::Escort)
            .ok_or_else(|| Refusal::NotAFriend { target: display_name(game, target) }),
        Command::HoldPosition => Ok(post_here(craft)),
        Command::Return if let Some(host) = craft.docked_to() => Ok(Duty::Return(host)),
        Command::Return => {
            let berth_at = |station: Craft<'_>| choose_berth(game, craft.id(), station.object().id(), None);
            let berths = stations(craft).into_iter().map(berth_at).reduce(Result::or);
            let none = || Refusal::NoStation { craft: craft.name().into() };
            Ok(Duty::Return(berths.ok_or_else(none)??.berth.craft))
        }
    }
}

/// The friendly ones, the nearest first.
fn stations(craft: Craft<'_>) -> Vec<Craft<'_>> {
    let is_home = |other: &Craft<'_>| {
        other.class().station && other.id() != craft.id() && !craft.is_enemy_of(other.id())
    };
    let mut stations: Vec<_> = craft.game.fleet().filter(is_home).collect();
    stations.sort_by(|a, b| craft.gap_to(a.object()).total_cmp(&craft.gap_to(b.object())));
    stations
}

/// In orbit, only a place beside something else that orbits is one that can be kept.
fn post_here(craft: Craft<'_>) -> Duty {
    let position = craft.motion().position;
    match stations(craft).first().filter(|station| craft.gap_to(station.object()) < craft.reference_range()) {
        Some(station) => Duty::Post(Some(station.id()), Some(position - station.motion().position)),
        None => Duty::Post(None, craft.primary().is_none().then_some(position)),
    }
}

/// Moves on from a duty that is over, and from the way home to docking.
pub(super) fn review(game: &mut Game, id: CraftId) {
    let craft = expect_craft(game, id);
    let leader = game.player().filter(|&player| game.craft(player).is_some() && !craft.is_enemy_of(player));
    let is_gone = |other: CraftId| game.craft(other).is_none();
    game.state.fleet[id].duty = match craft.duty() {
        Some(Duty::Attack(target)) => match resolve_target(game, id, target) {
            Ok(target) => Some(Duty::Attack(target)),
            Err(_) => Some(leader.map_or_else(|| post_here(craft), Duty::Escort)),
        },
        Some(Duty::Escort(other) | Duty::Return(other) | Duty::Post(Some(other), _)) if is_gone(other) => {
            Some(post_here(craft))
        }
        Some(Duty::Return(station)) if craft.docked_to().is_none() && craft.autopilot().is_none() => {
            return dock_if_near(game, id, station);
        }
        duty => duty,
    };
}

/// From the hand-over on, the autopilot has the craft. If that gives up, the craft holds where it is.
fn dock_if_near(game: &mut Game, id: CraftId, station: CraftId) {
    let craft = expect_craft(game, id);
    let is_there = |place: Motion| {
        craft.motion().position.distance(place.position) < THRESHOLD_RADII * (craft.radius() + IN_PLACE.1)
            && craft.motion().velocity.distance(place.velocity) < HANDOVER_SPEED
    };
    let is_far = craft.gap_to(expect_craft(game, station).object()) > craft.reference_range();
    if !is_far && threshold(craft, station).is_some_and(|place| !is_there(place)) {
        return;
    }
    game.state.fleet[id].duty = Some(Duty::Post(Some(station), None));
    let docking = choose_berth(game, id, station.into(), None)
        .and_then(|berthing| engage(game, id, Task::Dock(berthing)));
    if let Err(refusal) = docking {
        emit_refusal(game, id, refusal);
    }
}

/// The place outside the corridor of the nearest berth that fits.
fn threshold(craft: Craft<'_>, station: CraftId) -> Option<Motion> {
    let berth = craft.game.port(choose_berth(craft.game, craft.id(), station.into(), None).ok()?.berth)?;
    let host = berth.craft();
    let out = berth.spec().approach().length.max(host.radius() / 2.0) + THRESHOLD_RADII * craft.radius();
    Some(Motion { position: berth.position() + berth.outward() * out, ..host.motion() })
}

pub(super) fn decide(craft: Craft<'_>, duty: Duty, plot: &Plot) -> Decision {
    let watch = picket::decide(craft, plot);
    if craft.docked_to().is_some() || craft.autopilot().is_some() {
        return watch;
    }
    let beside = |other: CraftId, offset: DVec2| {
        let motion = craft.game.craft(other)?.motion();
        Some(Motion { position: motion.position + offset, ..motion })
    };
    let place = match duty {
        Duty::Attack(target) => return attack(craft, target, plot).unwrap_or(watch),
        Duty::Escort(leader) => craft.game.craft(leader).and_then(|other| {
            let room = ESCORT_ROOM.0 * (craft.vessel_radius() + other.vessel_radius()) + ESCORT_ROOM.1;
            beside(leader, direction(SLOT_ANGLE * f64::from(craft.id().0)) * room)
        }),
        Duty::Post(Some(station), Some(offset)) => beside(station, offset),
        Duty::Post(None, Some(position)) => Some(Motion { position, ..Motion::default() }),
        Duty::Post(_, None) => None,
        Duty::Return(station) => threshold(craft, station),
    };
    let Some(place) = place else { return watch };
    let (firings, wait) = keep_place(craft, place);
    Decision { firings, wait: Some(watch.wait.map_or(wait, |watch| watch.min(wait))), ..watch }
}

fn attack(craft: Craft<'_>, target: ObjectId, plot: &Plot) -> Option<Decision> {
    let (target, steering) = (craft.game.object(target)?, Steering::of(craft));
    // It goes on closing while a rock is between them, and so comes round that.
    let range = if craft.is_screened_from(target) { 0.0 } else { standoff(craft) };
    let sight = (target.motion().position - craft.motion().position).normalize_or(DVec2::X);
    // With one enemy to mind, a gun is served as fast as it loads.
    let has_gun = craft.ammunition(WeaponKind::Railgun) > 0;
    let gunner = if has_gun { Gunner::Marksman(WeaponKind::Railgun) } else { Gunner::FullCrew };
    let is_clear = !plot.has_friend_before(craft, target.motion().position, CROSSFIRE_ROOM);
    let volley = (is_clear && may_fire(craft, target, plot)).then(|| Volley { target: target.id(), gunner });
    Some(Decision {
        firings: Some(steering.firings_to_change(
            steering.change_to_engage(target, range),
            steering.thrust,
            Some(sight),
        )),
        volleys: Vec::from_iter(volley),
        wait: Some(PERIOD),
    })
}

/// How to fire so as to reach a place that moves, and the ticks until it should look again.
fn keep_place(craft: Craft<'_>, place: Motion) -> (Option<Vec<Firing>>, Tick) {
    let (own, steering) = (craft.motion(), Steering::of(craft));
    let (towards, distance) = (place.position - own.position).normalize_and_length();
    let gap = (distance - IN_PLACE.0 * craft.radius() - IN_PLACE.1).max(0.0);
    let change = place.velocity + towards * steering.closing_speed(gap) - own.velocity;
    let change = if change.length() < STILL { DVec2::ZERO } else { change };
    let firings = steering.firings_to_change(change, steering.thrust, None);
    if firings.iter().all(|firing| firing.throttle.abs() < 1e-6) {
        (None, ticks_in(RESTING_TIME))
    } else {
        (Some(firings), PERIOD)
    }
}
