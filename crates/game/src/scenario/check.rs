//! The checks of a scenario that need no positions: ranges, limits and names used twice.

use std::collections::BTreeSet;

use super::Scenario;
use crate::class::PreparedClass;
use crate::limits::{MAX_CELESTIALS, MAX_CRAFT, MAX_FIELDS, MAX_ROCKS, MAX_STORM_COUNT, Range};
use crate::spec::{check_celestial, check_craft, check_field, check_rock};
use crate::{DVec2, KeyPath, SetupError};

/// On a smaller field, rocks would arrive on top of the ship, m.
const LEAST_STORM_FIELD: f64 = 500.0;

/// Checks a scenario, and returns each of its classes, used or not, in order of name.
pub(crate) fn check(scenario: &Scenario) -> Result<Vec<PreparedClass>, SetupError> {
    let classes = scenario.classes.iter().map(|(name, class)| PreparedClass::new(name, class));
    let classes = classes.collect::<Result<_, _>>()?;
    let (top, mut names) = (KeyPath::default(), BTreeSet::new());
    check_settings(scenario)?;
    check_storm(scenario)?;
    top.tables("celestial", &scenario.celestials, MAX_CELESTIALS, |at, celestial| {
        at.new_name(&celestial.name, &mut names).and_then(|()| check_celestial(at, celestial))
    })?;
    let mut fleet = 0;
    top.tables("craft", &scenario.craft, MAX_CRAFT, |at, craft| {
        at.new_name(&craft.name, &mut names)?;
        let unknown =
            || at.key("class").unknown("class", &craft.class, scenario.classes.keys().map(String::as_str));
        let class = scenario.classes.get(&craft.class).ok_or_else(unknown)?;
        let stages = class.stage_names(&craft.name);
        fleet += 1 + stages.len();
        if fleet > MAX_CRAFT {
            return Err(at.clone().invalid(format!("the limit is {MAX_CRAFT} craft, stages included")));
        }
        stages.iter().try_for_each(|name| at.new_name(name, &mut names))?;
        check_craft(at, craft, class)
    })?;
    top.tables("rock", &scenario.rocks, MAX_ROCKS as usize, |at, rock| {
        rock.name.iter().try_for_each(|name| at.new_name(name, &mut names))?;
        check_rock(at, rock)
    })?;
    let mut room = MAX_ROCKS - scenario.rocks.len() as u64;
    top.tables("field", &scenario.fields, MAX_FIELDS, |at, field| {
        at.number("count", field.count as f64, Range::new(0.0, room as f64, "rocks"))?;
        room -= field.count;
        check_field(at, field)
    })?;
    Ok(classes)
}

fn check_settings(Scenario { rules, view, .. }: &Scenario) -> Result<(), SetupError> {
    let at = KeyPath::root("rules");
    at.number("restitution", rules.restitution, Range::FRACTION)?;
    at.number("friction", rules.friction, Range::FRICTION)?;
    rules.wrap.into_iter().try_for_each(|size| at.point("wrap", size, Range::DISTANCE))?;
    let at = KeyPath::root("view");
    at.optional("span", view.span, Range::DISTANCE)?;
    at.optional("radar_span", view.radar_span, Range::DISTANCE)?;
    at.optional("warp", view.warp, Range::WARP)?;
    at.optional("trails", view.trails, Range::TIME)
}

fn check_storm(scenario: &Scenario) -> Result<(), SetupError> {
    let (Some(storm), at) = (scenario.storm, KeyPath::root("storm")) else { return Ok(()) };
    let is_field = |size: DVec2| size.min_element() >= LEAST_STORM_FIELD;
    if scenario.craft.is_empty() || !scenario.rules.wrap.is_some_and(is_field) {
        let needs =
            format!("a storm needs a craft, and `rules.wrap` of at least {LEAST_STORM_FIELD} m each way");
        return Err(at.invalid(needs));
    }
    if scenario.rules.damage {
        return Err(at.invalid("a storm needs `rules.damage = false`: lives take the place of hit points"));
    }
    let count = Range::new(1.0, MAX_STORM_COUNT.into(), "");
    at.number("lives", storm.lives.into(), count)?;
    at.number("rocks", storm.rocks.into(), count)?;
    at.number("speed", storm.speed, Range::STORM_SPEED)
}
