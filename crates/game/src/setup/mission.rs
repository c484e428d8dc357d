//! Checking a scenario's mission, and looking up its names.

use super::script::Names;
use crate::limits::{MAX_PARTS, Range};
use crate::mission::{Check, Measure, Progress, Stage, Test};
use crate::{CelestialId, Condition, CraftId, Game, KeyPath, MissionGoal, ObjectId, SetupError, ticks_in};

type Resolved<T> = Result<T, SetupError>;

impl Game {
    pub(super) fn start_mission(&mut self, names: &Names) -> Resolved<()> {
        let (at, scenario) = (KeyPath::root("mission"), names.roster.scenario);
        let Some(mission) = &scenario.mission else { return Ok(()) };
        if scenario.craft.is_empty() || mission.goals.is_empty() {
            return Err(at.invalid("a mission needs a craft, and at least one goal"));
        }
        at.optional("time_limit", mission.time_limit, Range::TIME)?;
        at.optional("propellant_limit", mission.propellant_limit, Range::MASS.or_zero())?;
        at.optional("damage_limit", mission.damage_limit, Range::HIT_POINTS.or_zero())?;
        let protect = mission
            .protect
            .iter()
            .map(|name| names.craft(at.key("protect"), name))
            .collect::<Resolved<_>>()?;
        let (mut stages, mut solution) = (Vec::new(), Vec::new());
        at.tables("goal", &mission.goals, MAX_PARTS, |at, goal| {
            names.stage(at, goal).map(|stage| stages.push(stage))
        })?;
        at.tables("solution", &mission.solution, usize::MAX, |at, order| {
            names.order(at, order).map(|order| solution.push(order))
        })?;
        self.state.mission = Some(Progress::new(stages, protect, solution));
        self.review_mission();
        Ok(())
    }
}

impl Names<'_> {
    fn craft(&self, at: KeyPath, name: &str) -> Resolved<CraftId> {
        Ok(CraftId(self.roster.craft(at, name)? as u32))
    }

    fn celestial(&self, at: KeyPath, name: &str) -> Resolved<CelestialId> {
        let index = self.roster.celestial(at, name)?;
        Ok(self.celestials[index].celestial().expect("the list holds only celestials"))
    }

    fn stage(&self, at: &KeyPath, spec: &MissionGoal) -> Resolved<Stage> {
        let (goal, mut prompts) = (self.check(at, &spec.condition, None)?, Vec::new());
        if goal.tests.is_empty() {
            return Err(at
                .clone()
                .invalid("a goal needs a condition, such as distance, docked_to or landed_on"));
        }
        at.tables("prompt", &spec.prompts, MAX_PARTS, |at, prompt| {
            self.check(at, &prompt.condition, goal.target).map(|check| prompts.push(check))
        })?;
        Ok(Stage { goal, prompts })
    }

    fn check(&self, at: &KeyPath, spec: &Condition, inherited: Option<ObjectId>) -> Resolved<Check> {
        let target =
            spec.target.as_ref().map(|name| self.object(at.key("target"), name)).transpose()?.or(inherited);
        let mut tests = ranges(at, spec)?;
        if let Some(name) = &spec.around {
            tests.push(Test::Around(self.celestial(at.key("around"), name)?));
        }
        if let Some(name) = &spec.landed_on {
            tests.push(Test::LandedOn(self.celestial(at.key("landed_on"), name)?));
        }
        if let Some(name) = &spec.docked_to {
            let host = self.craft(at.key("docked_to"), name)?;
            tests.push(Test::DockedTo(host, self.port(at, host.into(), spec.port.as_deref())?));
        } else if spec.port.is_some() {
            return Err(at.key("port").invalid("a port needs docked_to beside it"));
        }
        for name in &spec.destroyed {
            tests.push(Test::Gone(self.object(at.key("destroyed"), name)?));
        }
        at.optional("after", spec.after, Range::TIME)?;
        let after = spec.after.map(|time| Test::After(ticks_in(time)));
        let rest = [
            spec.facing.map(Test::Facing),
            spec.selected.map(Test::Selected),
            spec.autopilot.map(Test::Autopilot),
            after,
        ];
        tests.extend(rest.into_iter().flatten());
        Ok(Check { target, tests })
    }
}

fn ranges(at: &KeyPath, spec: &Condition) -> Resolved<Vec<Test>> {
    let distance = Range::DISTANCE.or_zero();
    let keys = [
        ("distance", spec.distance, Measure::Distance, distance),
        ("speed", spec.speed, Measure::Speed, Range::SPEED),
        ("closing", spec.closing, Measure::Closing, Range::SPEED.either_sign()),
        ("braking", spec.braking, Measure::Braking, Range(0.0, 1e18, "")),
        ("offset", spec.offset, Measure::Offset, Range::COORDINATE),
        ("spin_deg_s", spec.spin_deg_s, Measure::SpinDegrees, Range::SPIN),
        ("periapsis", spec.periapsis, Measure::Periapsis, distance),
        ("apoapsis", spec.apoapsis, Measure::Apoapsis, distance),
        ("to_apoapsis", spec.to_apoapsis, Measure::ToApoapsis, Range::TIME),
    ];
    let given = keys.into_iter().filter_map(|(key, span, measure, range)| Some((key, span?, measure, range)));
    given
        .map(|(key, span, measure, range)| at.span(key, span, range).map(|()| Test::Within(measure, span)))
        .collect()
}
