//! Checking a mission's waves, and looking up their names.

use std::collections::BTreeSet;

use crate::condition::resolve_trigger;
use crate::limits::{MAX_WAVES, Range};
use crate::names::Names;
use crate::state::{HeldWave, MISSION_CRAFT};
use crate::{CraftId, KeyPath, Place, Scenario, SetupError, ticks_in};

pub(super) fn resolve_waves(scenario: &Scenario, names: &Names) -> Result<Vec<HeldWave>, SetupError> {
    let specs = scenario.mission.as_ref().map_or(&[][..], |mission| &mission.waves);
    let (mut waves, mut taken) = (Vec::new(), BTreeSet::new());
    KeyPath::root("mission").tables("wave", specs, MAX_WAVES, |at, spec| {
        if spec.when.is_none() && spec.at.is_none() {
            return Err(at.clone().invalid("a wave needs `when` or `at`"));
        }
        at.optional("at", spec.at, Range::TIME)?;
        let hold = |name: &String| {
            let id = names.craft(at.key("craft"), name)?;
            let why_not = if taken.insert(id) { obstacle(scenario, id) } else { Some("it is listed twice") };
            why_not.map_or(Ok(id), |why| {
                Err(at.key("craft").invalid(format!("{name} cannot arrive in a wave: {why}")))
            })
        };
        let craft = spec.craft.iter().map(hold).collect::<Result<_, _>>()?;
        let when =
            spec.when.as_ref().map(|when| resolve_trigger(&at.key("when"), when, names)).transpose()?;
        waves.push(HeldWave { wave: waves.len(), craft, when, at: spec.at.map(ticks_in) });
        Ok(())
    })?;
    Ok(waves)
}

/// Why a craft cannot be held back, if it cannot.
fn obstacle(scenario: &Scenario, id: CraftId) -> Option<&'static str> {
    let Some(spec) = scenario.craft.get(id.index()) else { return Some("it is a stage") };
    let is_visitor = |place: &Place| matches!(place, Place::Docked { to, .. } if *to == spec.name);
    if id == MISSION_CRAFT {
        Some("the mission is set for it")
    } else if !scenario.classes[&spec.class].stages.is_empty() {
        Some("it has stages")
    } else if matches!(
        spec.placement.place,
        Place::Docked { .. } | Place::Landed { .. } | Place::AtSite { .. }
    ) {
        Some("it does not start in free flight")
    } else {
        scenario
            .craft
            .iter()
            .any(|other| is_visitor(&other.placement.place))
            .then_some("a craft starts docked to it")
    }
}
