//! What a career makes of the game's events.

use periapse_game::{CraftId, Event, EventKind};

use crate::books::Plan;
use crate::desk::Desk;
use crate::rounds::FALLING_AWAY;
use crate::{Owner, contracts, disposal, flight_plan};

/// A lost station is put up again after this long, s.
const REBUILDING: f64 = 86_400.0;

/// Events that came together. Goals go first, since what else happened to a ship is no news if it met one.
pub(crate) fn hear(desk: &mut Desk<'_>, events: &[Event]) {
    let mut on_course = Vec::new();
    for event in events {
        match event.kind {
            EventKind::GoalMet { craft, .. } => {
                let ship = desk.career().lead_of(craft);
                on_course.push(ship);
                flight_plan::aim(desk, ship);
                let is_alone = desk
                    .game
                    .craft(ship)
                    .is_some_and(|it| !it.is_steered() && it.assignment().is_some_and(|it| !it.is_over()));
                if is_alone && !desk.career().is_on_plan(ship) && desk.game.player() != Some(ship) {
                    desk.call(ship, format!("{} has met a goal", desk.name(ship)));
                }
            }
            EventKind::MissionComplete { craft } => contracts::close(desk, craft, Ok(())),
            EventKind::MissionFailed { craft, ref reason } => contracts::close(desk, craft, Err(reason)),
            _ => {}
        }
    }
    events.iter().for_each(|event| hear_one(desk, &event.kind, &on_course));
    flight_plan::go_on(desk);
}

fn hear_one(desk: &mut Desk<'_>, event: &EventKind, on_course: &[CraftId]) {
    match *event {
        EventKind::Staged { ref dropped, .. } => {
            let now = desk.game.tick();
            for stage in dropped {
                desk.books.assets.entry(*stage).and_modify(|asset| asset.dropped = Some(now));
            }
            desk.look_within(FALLING_AWAY);
        }
        EventKind::Destroyed { craft, .. } => {
            let (name, asset) = (desk.name(craft), desk.books.assets.remove(&craft));
            if desk.charter.station(&name).is_some() {
                desk.call(craft, format!("{name} has been destroyed, and will be built again"));
                contracts::close_for_loss(desk, craft);
            } else if asset.is_some_and(|asset| asset.commands) {
                desk.call(craft, format!("{name} is lost"));
            }
            desk.look_within(REBUILDING);
        }
        EventKind::Landed { body, .. } => {
            let craft = body
                .craft()
                .and_then(|id| desk.game.craft(id))
                .filter(|it| desk.game.player() != Some(it.id()));
            if let Some(stage) = craft.filter(|&craft| desk.career().owner(craft) == Owner::Spent) {
                // It stays where it is, unless that is at home.
                disposal::recover(desk, stage.id()).ok();
            }
        }
        EventKind::AutopilotDone { craft } if desk.career().is_own(craft) && !on_course.contains(&craft) => {
            // The player sees their own ship's end, which may be only that of a spin.
            if desk.game.player() != Some(craft) || desk.career().is_on_plan(craft) {
                desk.call(craft, format!("{}: the autopilot has finished", desk.name(craft)));
            }
            flight_plan::switch(desk, craft, Plan::Off);
            desk.look_within(0.0);
        }
        // A contract's goal is judged on the next tick, and has its own words.
        EventKind::Docked { craft, to }
            if desk.career().is_own(craft) && desk.career().contract_of(craft).is_none() =>
        {
            desk.call(craft, format!("{} docked to {}", desk.name(craft), desk.name(to)));
        }
        EventKind::OrderFailed { craft, ref reason } if desk.career().is_own(craft) => {
            let is_flying = desk.game.craft(craft).is_some_and(|ship| ship.is_steered());
            if !is_flying {
                flight_plan::switch(desk, craft, Plan::Off);
            }
            if desk.game.player() != Some(craft) {
                desk.call(craft, format!("{}: {reason}", desk.name(craft)));
            }
            desk.look_within(0.0);
        }
        // What has come loose, or has a new path, must be looked at afresh.
        EventKind::AutopilotDone { .. } | EventKind::Undocked { .. } | EventKind::OutOfPropellant { .. } => {
            desk.look_within(FALLING_AWAY)
        }
        _ => {}
    }
}
