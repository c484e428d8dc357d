//! Orders to the company's own craft: those that the player gives, and those of a contract's plan.

use periapse_game::{Action, CraftId, Fuelling, GoalView, MissionView, Order};

use crate::books::Plan;
use crate::desk::Desk;
use crate::{Owner, Skill, fuelling};

/// Gives a craft an order, unless the company may not.
pub(crate) fn command(desk: &mut Desk<'_>, Order { craft: id, action }: Order) -> Result<(), String> {
    let career = desk.career();
    let is_let_go =
        matches!(action, Action::Trigger(false)) || matches!(action, Action::Controls(it) if it.is_neutral());
    // The game has its own words for a craft that is gone.
    let Some(craft) = desk.game.craft(id).filter(|_| !is_let_go) else {
        desk.order(id, action);
        return Ok(());
    };
    if !career.is_own(id) && !matches!(action, Action::Select(_) | Action::SelectSite(_)) {
        return Err(format!("{} is not the company's", craft.name()));
    }
    let skills = Skill::needed(desk.game, craft, &action);
    career.check_skills(&skills)?;

    let host = career.host_of(craft);
    let at_station = host.filter(|&host| career.owner(host) == Owner::Public);
    let stays = matches!(action, Action::Capture { target, .. } | Action::Dock { target, .. }
        if host.is_some_and(|host| target == host.id().into()));
    let leaves = !skills.is_empty() || matches!(action, Action::Execute(_) | Action::MatchVelocity(_));
    let pushes = matches!(
        action,
        Action::Controls(_)
            | Action::Throttle(_)
            | Action::Hold(_)
            | Action::HoldHeading(_)
            | Action::HoldPitch(..)
    ) || matches!(action, Action::Engines(level) if level > 0.0);
    let taken = match action {
        Action::Refuel(amount) => Some(Fuelling::new(None, amount)),
        Action::RefuelFrom(fuelling) => Some(fuelling),
        _ => None,
    };
    let source =
        taken.and_then(|it| it.with.or_else(|| craft.vessel().into_iter().find_map(|part| part.docked_to())));
    match (source.map(|source| career.lead_of(source)), at_station) {
        (Some(source), Some(station)) if source == station.id() => {
            return fuelling::buy(desk, id, taken.and_then(|it| it.amount));
        }
        (Some(source), _) if !career.is_own(source) => {
            return Err(format!("the propellant in {} is not the company's", desk.name(source)));
        }
        (_, Some(station)) if pushes => {
            return Err(format!("undock first: that would move {}", station.name()));
        }
        _ => {}
    }
    // An autopilot flies all that is docked with its craft, and would set off with the station.
    if let Some(host) =
        host.map(|host| host.id()).filter(|_| leaves && !stays && !matches!(action, Action::Command(_)))
    {
        desk.order(id, Action::UndockFrom(host));
    }
    desk.order(id, action);
    Ok(())
}

pub(crate) fn switch(desk: &mut Desk<'_>, ship: CraftId, plan: Plan) {
    let carrier = desk.career().contract_of(ship).map(|contract| contract.craft);
    for contract in desk.books.contracts.iter_mut().filter(|contract| Some(contract.craft) == carrier) {
        contract.plan = plan;
    }
}

/// Has the autopilot take over from the goal that is open.
pub(crate) fn start(desk: &mut Desk<'_>, ship: CraftId) -> Result<(), String> {
    desk.career().contract_of(ship).ok_or("this ship has no contract")?;
    switch(desk, ship, Plan::Asked);
    step(desk, ship)
}

/// Gives each plan's next order, if its ship is ready for that.
pub(crate) fn go_on(desk: &mut Desk<'_>) {
    let career = desk.career();
    let planned = career.contracts().iter().filter(|contract| contract.is_on_plan());
    for ship in planned.map(|contract| career.lead_of(contract.craft)).collect::<Vec<_>>() {
        if let Err(cause) = step(desk, ship) {
            switch(desk, ship, Plan::Off);
            desk.call(ship, format!("{} is yours to fly: {cause}", desk.name(ship)));
        }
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
        (contract.plan, contract.was_planned) = (Plan::Flying(goal), true);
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
