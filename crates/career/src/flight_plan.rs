//! A contract's plan, which the autopilot flies from goal to goal.

use periapse_game::{Action, CraftId, GoalView, MissionView, Order, ticks_in};

use crate::Owner;
use crate::books::Plan;
use crate::command::command;
use crate::desk::Desk;

/// A plan has stalled if its goal is not met this long after the last autopilot ended, s. A sounding rocket coasts for
/// less, and so does a ship that drifts clear of a port.
const STALLED: f64 = 600.0;

pub(crate) fn switch(desk: &mut Desk<'_>, ship: CraftId, plan: Plan) {
    if let Some(contract) = desk.contract_mut(ship) {
        (contract.plan, contract.stalls_at) = (plan, None);
    }
}

/// Has the autopilot take over from the goal that is open.
pub(crate) fn start(desk: &mut Desk<'_>, ship: CraftId) -> Result<(), String> {
    desk.career().contract_of(ship).ok_or("this ship has no contract")?;
    switch(desk, ship, Plan::Asked);
    step(desk, ship).map(|()| go_on(desk))
}

/// Gives each plan's next order, if its ship is ready for that.
pub(crate) fn go_on(desk: &mut Desk<'_>) {
    let career = desk.career();
    let planned = career.contracts().iter().filter(|contract| contract.is_on_plan());
    for ship in planned.map(|contract| career.lead_of(contract.craft)).collect::<Vec<_>>() {
        if let Err(cause) = step(desk, ship).and_then(|()| check_headway(desk, ship)) {
            switch(desk, ship, Plan::Off);
            desk.call(ship, format!("{} is yours to fly: {cause}", desk.name(ship)));
        }
    }
}

/// Nothing tells that a goal will never be met, as when a tanker docks with too little. So it is timed.
fn check_headway(desk: &mut Desk<'_>, ship: CraftId) -> Result<(), String> {
    let is_busy = desk.game.craft(ship).is_some_and(|craft| craft.is_steered() || craft.duty().is_some());
    let now = desk.game.tick();
    let Some(contract) = desk.contract_mut(ship) else {
        return Ok(());
    };
    contract.stalls_at = (!is_busy).then(|| contract.stalls_at.unwrap_or(now + ticks_in(STALLED)));
    if contract.stalls_at.is_some_and(|tick| tick <= now) {
        Err("its plan has not met the goal".into())
    } else {
        Ok(())
    }
}

fn step(desk: &mut Desk<'_>, ship: CraftId) -> Result<(), String> {
    let career = desk.career();
    let Some(((craft, goal, action), contract)) = career.planned(ship).zip(career.contract_of(ship)) else {
        return Ok(());
    };
    if contract.plan == Plan::Flying(goal) || contract.plan != Plan::Asked && craft.is_steered() {
        return Ok(());
    }
    let (action, carrier) = (action.clone(), contract.craft);
    if craft.duty().is_some() {
        desk.order(ship, Action::Cancel);
    }
    // A crew fights only while the player is not at its helm.
    let station = desk.game.craft(ship).and_then(|craft| desk.career().host_of(craft)).map(|host| host.id());
    let stand_in = station.or_else(|| desk.career().vessels(Owner::Public).last().map(|it| it.id()));
    if let Some(other) =
        stand_in.filter(|_| matches!(action, Action::Command(_)) && desk.game.player() == Some(ship))
    {
        desk.order(other, Action::TakeCommand);
    }
    command(desk, Order::new(ship, action))?;
    for contract in desk.books.contracts.iter_mut().filter(|contract| contract.craft == carrier) {
        (contract.plan, contract.stalls_at, contract.was_planned) = (Plan::Flying(goal), None, true);
    }
    Ok(())
}

pub(crate) fn open_goal(mission: MissionView<'_>) -> Option<GoalView<'_>> {
    mission.goals().find(|goal| goal.current)
}

/// Selects what a ship's open goal is about, so that the keys and the instruments are about that too.
pub(crate) fn aim(desk: &mut Desk<'_>, ship: CraftId) {
    let Some(goal) = desk.game.craft(ship).and_then(|craft| open_goal(craft.assignment()?)) else {
        return;
    };
    let target = goal.target.filter(|&target| desk.game.object(target).is_some());
    let choice =
        goal.site.map(Action::SelectSite).or(target.map(|target| Action::Select(Some(target.into()))));
    choice.into_iter().for_each(|choice| desk.order(ship, choice));
}
