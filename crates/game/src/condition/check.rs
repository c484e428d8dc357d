//! A condition with its names looked up.

use periapse_physics::{CelestialId, Tick};
use serde::{Deserialize, Serialize};

use super::Condition;
use crate::limits::Range;
use crate::names::Names;
use crate::{Attitude, CraftId, KeyPath, ObjectId, SetupError, SiteId, ticks_in};

type Resolved<T> = Result<T, SetupError>;

/// A quantity that a condition can keep within a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Measure {
    Distance,
    Speed,
    Closing,
    Braking,
    SpinDegrees,
    Periapsis,
    Apoapsis,
    ToApoapsis,
    Offset,
    PitchDegrees,
    ToBraking,
    StagesLeft,
}

/// One key of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Test {
    Within(Measure, [f64; 2]),
    Facing(Attitude),
    Around(CelestialId),
    DockedTo(CraftId, Option<usize>),
    LandedOn(CelestialId),
    Gone(ObjectId),
    Selected(bool),
    Autopilot(bool),
    After(Tick),
    AtSite(SiteId),
    Engines(bool),
    StageDue(bool),
    Parachute(bool),
}

/// A [`Condition`] with handles in place of names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(crate) target: Option<ObjectId>,
    pub(crate) tests: Vec<Test>,
    /// A loaded one may name no site of the scenario.
    #[serde(default)]
    pub(crate) site: Option<SiteId>,
    #[serde(default)]
    pub(crate) craft: Option<CraftId>,
}

/// Looks up its names and checks its ranges. What it does not name, it takes from `outer`.
pub(crate) fn resolve_condition(
    at: &KeyPath,
    spec: &Condition,
    outer: Option<&Check>,
    names: &Names,
) -> Resolved<Check> {
    let target = spec
        .target
        .as_ref()
        .map(|name| names.object(at.key("target"), name))
        .transpose()?
        .or(outer.and_then(|outer| outer.target));
    let craft = spec
        .craft
        .as_ref()
        .map(|name| names.craft(at.key("craft"), name))
        .transpose()?
        .or(outer.and_then(|outer| outer.craft));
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
    Ok(Check { target, tests, site, craft })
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
