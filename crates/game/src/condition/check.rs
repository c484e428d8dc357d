//! A condition with its names looked up.

use glam::DVec2;
use periapse_geometry::Polygon;
use periapse_physics::{CelestialId, Tick};
use serde::{Deserialize, Serialize};

use super::{Condition, TaskKind};
use crate::limits::Range;
use crate::names::Names;
use crate::{Anchor, Attitude, CraftId, KeyPath, ObjectId, SetupError, SiteId, ticks_in};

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
    Miss,
    Propellant,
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
    Gate([DVec2; 2]),
    /// Of the check's region.
    Inside,
    Task(TaskKind),
    UnderFire(bool),
    Holding(Attitude),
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
    #[serde(default)]
    pub(crate) region: Option<Polygon>,
}

impl Check {
    /// What its gate and its region are fixed to.
    pub(crate) fn anchor(&self) -> Anchor {
        self.site.map(Anchor::Site).or(self.target.map(Anchor::Body)).unwrap_or(Anchor::Scene)
    }

    pub(crate) fn gate(&self) -> Option<&[DVec2; 2]> {
        self.tests.iter().find_map(|test| if let Test::Gate(posts) = test { Some(posts) } else { None })
    }
}

/// [Resolves](resolve_condition) a condition that something waits for, and which must therefore ask for something.
pub(crate) fn resolve_trigger(at: &KeyPath, spec: &Condition, names: &Names) -> Resolved<Check> {
    let check = resolve_condition(at, spec, None, names)?;
    if check.tests.is_empty() {
        return Err(at.clone().invalid("it needs a condition, such as distance or apoapsis"));
    }
    Ok(check)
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
    let region = spec.region.as_deref().map(|corners| region(at, corners)).transpose()?;
    let after = spec.after.map(|time| Test::After(ticks_in(time)));
    let rest = [
        spec.facing.map(Test::Facing),
        spec.selected.map(Test::Selected),
        spec.autopilot.map(Test::Autopilot),
        spec.engines.map(Test::Engines),
        spec.stage_due.map(Test::StageDue),
        spec.parachute.map(Test::Parachute),
        after,
        spec.gate.map(|posts| gate(at, posts)).transpose()?,
        region.as_ref().map(|_| Test::Inside),
        spec.task.map(Test::Task),
        spec.under_fire.map(Test::UnderFire),
        spec.holding.map(Test::Holding),
    ];
    tests.extend(rest.into_iter().flatten());
    Ok(Check { target, tests, site, craft, region })
}

fn gate(at: &KeyPath, posts: [DVec2; 2]) -> Resolved<Test> {
    posts.into_iter().try_for_each(|post| at.point("gate", post, Range::COORDINATE))?;
    if posts[0].distance(posts[1]) < Range::DISTANCE.min {
        return Err(at.key("gate").invalid("its two posts are in one place"));
    }
    Ok(Test::Gate(posts))
}

fn region(at: &KeyPath, corners: &[DVec2]) -> Resolved<Polygon> {
    corners.iter().try_for_each(|&corner| at.point("region", corner, Range::COORDINATE))?;
    Polygon::new(corners).map_err(|error| at.key("region").invalid(error.to_string()))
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
        ("miss", spec.miss, Measure::Miss, distance),
        ("propellant", spec.propellant, Measure::Propellant, Range::MASS.or_zero()),
    ];
    let given = keys.into_iter().filter_map(|(key, span, measure, range)| Some((key, span?, measure, range)));
    given
        .map(|(key, span, measure, range)| at.span(key, span, range).map(|()| Test::Within(measure, span)))
        .collect()
}
