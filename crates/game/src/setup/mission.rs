//! Checking a scenario's mission, and looking up its names.

use super::script::resolve_orders;
use crate::condition::resolve_condition;
use crate::limits::{MAX_GOALS, Range};
use crate::names::Names;
use crate::state::{GoalChecks, Progress};
use crate::{KeyPath, Mission, MissionGoal, Scenario, SetupError};

type Resolved<T> = Result<T, SetupError>;

const INCOMPLETE: &str = "a mission needs a craft, and at least one goal";

pub(super) fn resolve_mission(scenario: &Scenario, names: &Names) -> Resolved<Option<Progress>> {
    match &scenario.mission {
        Some(_) if scenario.craft.is_empty() => Err(KeyPath::root("mission").invalid(INCOMPLETE)),
        mission => mission.as_ref().map(|mission| resolve_goals(mission, names)).transpose(),
    }
}

/// A mission at its start.
pub(crate) fn resolve_goals(mission: &Mission, names: &Names) -> Resolved<Progress> {
    let at = KeyPath::root("mission");
    if mission.goals.is_empty() {
        return Err(at.invalid(INCOMPLETE));
    }
    at.optional("time_limit", mission.time_limit, Range::TIME)?;
    at.optional("propellant_limit", mission.propellant_limit, Range::MASS.or_zero())?;
    at.optional("damage_limit", mission.damage_limit, Range::HIT_POINTS.or_zero())?;
    mission.challenge.iter().try_for_each(|challenge| challenge.check(&at.key("challenge")))?;
    let protect =
        mission.protect.iter().map(|name| names.craft(at.key("protect"), name)).collect::<Resolved<_>>()?;
    let mut goals = Vec::new();
    at.tables("goal", &mission.goals, MAX_GOALS, |at, goal| {
        resolve_goal(at, goal, names).map(|goal| goals.push(goal))
    })?;
    Ok(Progress::new(goals, protect, resolve_orders(&at, "solution", &mission.solution, names)?))
}

fn resolve_goal(at: &KeyPath, spec: &MissionGoal, names: &Names) -> Resolved<GoalChecks> {
    let (goal, mut prompts) = (resolve_condition(at, &spec.condition, None, names)?, Vec::new());
    if goal.tests.is_empty() {
        return Err(at.clone().invalid("a goal needs a condition, such as distance, docked_to or landed_on"));
    }
    at.tables("prompt", &spec.prompts, MAX_GOALS, |at, prompt| {
        resolve_condition(at, &prompt.condition, Some(&goal), names).map(|check| prompts.push(check))
    })?;
    Ok(GoalChecks { goal, prompts, any_order: spec.any_order })
}
