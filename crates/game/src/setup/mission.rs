//! Checking a scenario's mission, and looking up its names.

use super::script::resolve_orders;
use crate::limits::{MAX_GOALS, Range};
use crate::names::Names;
use crate::state::{Check, GoalChecks, Measure, Progress, Test};
use crate::{Condition, KeyPath, MissionGoal, ObjectId, Scenario, SetupError, ticks_in};

type Resolved<T> = Result<T, SetupError>;

pub(super) fn resolve_mission(scenario: &Scenario, names: &Names) -> Resolved<Option<Progress>> {
    let at = KeyPath::root("mission");
    let Some(mission) = &scenario.mission else { return Ok(None) };
    if scenario.craft.is_empty() || mission.goals.is_empty() {
        return Err(at.invalid("a mission needs a craft, and at least one goal"));
    }
    at.optional("time_limit", mission.time_limit, Range::TIME)?;
    at.optional("propellant_limit", mission.propellant_limit, Range::MASS.or_zero())?;
    at.optional("damage_limit", mission.damage_limit, Range::HIT_POINTS.or_zero())?;
    let protect =
        mission.protect.iter().map(|name| names.craft(at.key("protect"), name)).collect::<Resolved<_>>()?;
    let mut goals = Vec::new();
    at.tables("goal", &mission.goals, MAX_GOALS, |at, goal| {
        resolve_goal(at, goal, names).map(|goal| goals.push(goal))
    })?;
    Ok(Some(Progress::new(goals, protect, resolve_orders(&at, "solution", &mission.solution, names)?)))
}

fn resolve_goal(at: &KeyPath, spec: &MissionGoal, names: &Names) -> Resolved<GoalChecks> {
    let (goal, mut prompts) = (resolve_condition(at, &spec.condition, None, names)?, Vec::new());
    if goal.tests.is_empty() {
        return Err(at.clone().invalid("a goal needs a condition, such as distance, docked_to or landed_on"));
    }
    at.tables("prompt", &spec.prompts, MAX_GOALS, |at, prompt| {
        resolve_condition(at, &prompt.condition, goal.target, names).map(|check| prompts.push(check))
    })?;
    Ok(GoalChecks { goal, prompts })
}

fn resolve_condition(
    at: &KeyPath,
    spec: &Condition,
    inherited: Option<ObjectId>,
    names: &Names,
) -> Resolved<Check> {
    let target =
        spec.target.as_ref().map(|name| names.object(at.key("target"), name)).transpose()?.or(inherited);
    let mut tests = ranges(at, spec)?;
    if let Some(name) = &spec.around {
        tests.push(Test::Around(names.celestial(at.key("around"), name)?));
    }
    let ground =
        spec.landed_on.as_ref().map(|name| names.celestial(at.key("landed_on"), name)).transpose()?;
    let find_site = |name: &String| match ground.or(target.and_then(ObjectId::celestial)) {
        Some(celestial) => names.site(at, celestial, name),
        None => {
            Err(at.key("site").invalid("a site needs landed_on beside it, or a target that is a celestial"))
        }
    };
    let site = spec.site.as_ref().map(find_site).transpose()?;
    tests.extend(ground.map(|ground| site.map_or(Test::LandedOn(ground), Test::AtSite)));
    if let Some(name) = &spec.docked_to {
        let host = names.craft(at.key("docked_to"), name)?;
        tests.push(Test::DockedTo(host, names.port(at, host.into(), spec.port.as_deref())?));
    } else if spec.port.is_some() {
        return Err(at.key("port").invalid("a port needs docked_to beside it"));
    }
    for name in &spec.destroyed {
        tests.push(Test::Gone(names.object(at.key("destroyed"), name)?));
    }
    at.optional("after", spec.after, Range::TIME)?;
    let after = spec.after.map(|time| Test::After(ticks_in(time)));
    let rest = [
        spec.facing.map(Test::Facing),
        spec.selected.map(Test::Selected),
        spec.autopilot.map(Test::Autopilot),
        spec.engines.map(Test::Engines),
        spec.stage_due.map(Test::StageDue),
        spec.parachute.map(Test::Parachute),
        after,
    ];
    tests.extend(rest.into_iter().flatten());
    Ok(Check { target, tests, site })
}

fn ranges(at: &KeyPath, spec: &Condition) -> Resolved<Vec<Test>> {
    let distance = Range::DISTANCE.or_zero();
    let keys = [
        ("distance", spec.distance, Measure::Distance, distance),
        ("speed", spec.speed, Measure::Speed, Range::SPEED),
        ("closing", spec.closing, Measure::Closing, Range::SPEED.either_sign()),
        ("braking", spec.braking, Measure::Braking, Range::BRAKING_SHARE),
        ("offset", spec.offset, Measure::Offset, Range::COORDINATE),
        ("spin_deg_s", spec.spin_deg_s, Measure::SpinDegrees, Range::SPIN),
        ("periapsis", spec.periapsis, Measure::Periapsis, distance),
        ("apoapsis", spec.apoapsis, Measure::Apoapsis, distance),
        ("to_apoapsis", spec.to_apoapsis, Measure::ToApoapsis, Range::TIME),
        ("pitch_deg", spec.pitch_deg, Measure::PitchDegrees, Range::PITCH),
        ("to_braking", spec.to_braking, Measure::ToBraking, Range::TIME),
        ("stages_left", spec.stages_left, Measure::StagesLeft, Range::COUNT),
    ];
    let given = keys.into_iter().filter_map(|(key, span, measure, range)| Some((key, span?, measure, range)));
    given
        .map(|(key, span, measure, range)| at.span(key, span, range).map(|()| Test::Within(measure, span)))
        .collect()
}
