//! What an autopilot says that it is doing.

use periapse_pilot::{DockingPhase, LandingPhase};

use super::{Craft, display_name};
use crate::state::{Delay, Leg, Purpose};
use crate::{Attitude, Berthing, CanopyState, ObjectId, Task, seconds_in};

impl Craft<'_> {
    /// What its autopilot is doing, in one line: the task, and then the present step of it.
    pub fn autopilot_status(self) -> Option<String> {
        let autopilot = self.autopilot()?;
        let task = describe_task(self, autopilot.task(), autopilot.log().legs());
        Some(match autopilot.leg().and_then(|leg| describe_leg(self, autopilot.task(), leg)) {
            Some(step) => format!("{task}: {step}"),
            None => task,
        })
    }

    /// When its autopilot will be done and what the task takes, in one line.
    pub fn autopilot_outlook(self) -> Option<String> {
        let itinerary = self.autopilot()?.itinerary()?;
        let left = itinerary.arrival.checked_sub(self.game.tick()).filter(|&ticks| ticks > 0)?;
        let (about, delta_v) = (if itinerary.is_estimate { "at least " } else { "" }, itinerary.delta_v);
        let digits = usize::from(delta_v < 100.0);
        Some(format!("Done in {about}{}, for {delta_v:.digits$} m/s in all", countdown(seconds_in(left))))
    }
}

fn describe_task(craft: Craft<'_>, task: &Task, legs: usize) -> String {
    let name = |id: ObjectId| display_name(craft.game, id);
    let berth = |Berthing { berth, .. }: Berthing| {
        let port = craft.game.port(berth).map_or("", |port| &port.spec().name);
        format!("{}, port {port}", name(berth.craft.into()))
    };
    let offset = craft.autopilot().map_or(0.0, |autopilot| autopilot.offset().to_degrees());
    match *task {
        Task::StopSpin => "Stopping the spin".into(),
        Task::Hold(Attitude::Target) => "Holding on the target".into(),
        Task::Hold(Attitude::Heading) => {
            format!("Holding a heading of {}°", offset.round().rem_euclid(360.0) + 0.0)
        }
        Task::Hold(Attitude::Pitch) => format!("Holding a pitch of {}°", (90.0 - offset.abs()).round() + 0.0),
        Task::Hold(attitude) => format!("Holding {}", attitude.name().replace('_', " ")),
        Task::MatchVelocity(target) => format!("Matching velocity with {}", name(target)),
        Task::Halt(target) => format!("Flying to {}", name(target)),
        Task::Capture(berthing) => format!("Soft capture at {}", berth(berthing)),
        Task::Dock(berthing) => format!("Docking at {}", berth(berthing)),
        Task::Transfer(radius) | Task::DirectedTransfer(radius, _) => {
            format!("Transfer to a radius of {:.0} km", radius / 1e3)
        }
        Task::Land(ground) => format!("Landing on {}", name(ground.into())),
        Task::Execute(ref burns) => format!("Flying the plan, step {} of {}", legs.max(1), burns.len()),
        Task::LandAt(site) => {
            format!("Landing at {}", craft.game.site(site).map_or("the site", |site| &site.name))
        }
        Task::Recover => "Making safe".into(),
        Task::Tour(ref tour) => {
            let mut stops: Vec<_> = tour.stops().into_iter().map(|id| name(id.into())).collect();
            let to = stops.pop().unwrap_or_default();
            format!("Tour to {to}{}{}", if stops.is_empty() { "" } else { " by " }, stops.join(" and "))
        }
        Task::Voyage(to) if craft.orbit().map(|orbit| orbit.around).or(craft.resting_on()) == Some(to) => {
            format!("To a low orbit of {}", name(to.into()))
        }
        Task::Voyage(to) => format!("Voyage to {}", name(to.into())),
    }
}

fn describe_leg(craft: Craft<'_>, task: &Task, leg: &Leg) -> Option<String> {
    let wait = craft.next_burn().map(|tick| countdown(seconds_in(tick - craft.game.tick())));
    Some(match (leg, wait) {
        (Leg::Burn(purpose, flight), Some(wait)) => {
            format!("{} of {:.1} m/s in {wait}", noun(*purpose), flight.burn().delta_v)
        }
        (Leg::Burn(purpose, flight), None) => {
            format!("{}, {:.1} m/s to go", noun(*purpose), flight.remaining().length())
        }
        (Leg::Coast { .. }, wait) => format!("coasting, course check in {}", wait?),
        (Leg::Match { .. }, _) if matches!(task, Task::MatchVelocity(_)) => return None,
        (Leg::Match { .. }, _) => "matching velocity".into(),
        (Leg::Climb { .. } | Leg::Ascend { .. } | Leg::Rise { .. }, _) => "climbing".into(),
        (Leg::Wait { reason: Delay::Window, .. }, wait) if craft.resting_on().is_some() => {
            format!("lift-off in {}", wait?)
        }
        (Leg::Wait { reason: Delay::Window, .. }, wait) => format!("the window opens in {}", wait?),
        (Leg::Wait { reason: Delay::Target, .. }, _) => "waiting for the target to end its manoeuvre".into(),
        (Leg::Wait { reason: Delay::ClearWay, .. }, wait) => format!("waiting {} for a clear way", wait?),
        (Leg::Spiral { outward, .. }, _) => format!("spiralling {}", if *outward { "out" } else { "in" }),
        (Leg::Dodge { from, .. }, _) => {
            format!("keeping clear of {}", craft.game.name(*from).unwrap_or("a rock"))
        }
        (Leg::Enter { .. }, _)
            if craft.parachutes().any(|(_, state)| matches!(state, CanopyState::Open(_))) =>
        {
            "under the parachutes".into()
        }
        (Leg::Enter { .. }, _) if craft.airflow().is_some() => "entry".into(),
        (Leg::Enter { .. }, _) => "falling to the air".into(),
        (Leg::Traverse { traverse, .. }, None) if traverse.is_settling() => "touchdown".into(),
        (Leg::Traverse { .. }, None) => "flying to the spot".into(),
        (Leg::Approach { docking, .. }, _) => match docking.phase() {
            DockingPhase::GoingRound => "going round".into(),
            DockingPhase::Entering => "down the corridor".into(),
            _ => "lining up".into(),
        },
        (Leg::Land { .. } | Leg::Traverse { .. }, Some(wait)) => format!("braking in {wait}"),
        (Leg::Land { landing, .. }, None) => match landing.phase() {
            LandingPhase::Descending => "coming down".into(),
            LandingPhase::Settling => "touchdown".into(),
            _ => "braking".into(),
        },
    })
}

fn noun(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Plan | Purpose::Transfer => "burn",
        Purpose::Departure => "departure burn",
        Purpose::Correction => "correction",
        Purpose::Arrival => "braking burn",
        Purpose::Deorbit => "descent burn",
        Purpose::Evasion => "burn to miss the ground",
    }
}

fn countdown(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        whole @ ..120 => format!("{whole} s"),
        whole @ ..7200 => format!("{} min", whole / 60),
        whole @ ..172_800 => format!("{} h", whole / 3600),
        whole => format!("{} d", whole / 86_400),
    }
}
