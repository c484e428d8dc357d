//! Whether a condition holds, and if not how soon it could.

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::State;
use periapse_physics::{Thrust, Tick};

use super::places::Passing;
use crate::condition::{Check, Measure, Test};
use crate::query::{acceleration, bearing, expect_craft, time_above_thick_air};
use crate::{
    Attitude, CanopyState, Craft, CraftId, DVec2, FlightModel, Object, ObjectId, seconds_in, ticks_in,
};

/// Radians: 10°.
const FACING_TOLERANCE: f64 = 0.174_532_925;
/// Radians of orbit between looks. Over so short an arc, no acceleration grows by more than the factor below.
const STEADY_ARC: f64 = 0.25;
const GROWTH: f64 = 2.0;
/// The greatest value of `braking`, so that a range has an upper end to name.
const HOPELESS: f64 = 100.0;

/// The fewest ticks between looks.
pub(crate) const SHORTEST_LOOK: Tick = 6;
/// The most that engines add between looks, if those can be so close, m/s.
const LOOK_DELTA_V: f64 = 0.005;

/// How a condition stands.
pub(crate) enum Prospect {
    Holds,
    /// It cannot hold before that tick, or with none until something happens.
    NotBefore(Option<Tick>),
}

/// Of the craft that it names, or else of `craft`. Nothing holds of one that is gone.
pub(crate) fn prospect(check: &Check, craft: Craft<'_>) -> Prospect {
    match exact_prospect(check, craft) {
        // A gate is passed in less time than that.
        Prospect::NotBefore(Some(look)) if check.gate().is_none() => {
            Prospect::NotBefore(Some(look.max(craft.game.tick() + SHORTEST_LOOK)))
        }
        prospect => prospect,
    }
}

/// The same for one who will look on every tick if need be.
pub(crate) fn exact_prospect(check: &Check, craft: Craft<'_>) -> Prospect {
    let Some(craft) = check.craft.map_or(Some(craft), |id| craft.game.craft(id)) else {
        return Prospect::NotBefore(None);
    };
    if awaits_news(check, craft) {
        return Prospect::NotBefore(None);
    }
    time_until(check, craft).map_or(Prospect::Holds, |seconds| Prospect::NotBefore(next_look(craft, seconds)))
}

pub(crate) fn holds(check: &Check, craft: Craft<'_>) -> bool {
    matches!(prospect(check, craft), Prospect::Holds)
}

/// `seconds` is how long the goal must take if the craft coasts. Under thrust it is looked at again as soon as the
/// engines have changed the motion by a little, which for an ion engine is minutes. In thick air it is looked at all
/// the time.
fn next_look(craft: Craft<'_>, seconds: f64) -> Option<Tick> {
    // The arcade sets velocities and places outright, so there nothing can be foreseen.
    if craft.class().flight != FlightModel::Newtonian || craft.game.scenario.rules.wrap.is_some() {
        return Some(craft.game.tick() + 1);
    }
    let (world, assembly) = (craft.game.world(), craft.assembly());
    let push = |id: CraftId| {
        let member = expect_craft(craft.game, id);
        let Thrust { force, torque, .. } = world.thrust(member.body());
        force.length() + torque.abs() / member.radius()
    };
    let unchanged_for = LOOK_DELTA_V * assembly.mass / craft.stack().into_iter().map(push).sum::<f64>();
    craft
        .game
        .tick()
        .checked_add(ticks_in(seconds.min(unchanged_for).min(time_above_thick_air(craft))).max(1))
}

/// Whether it fails on something that only an order or an event can change, whatever thrust and air do meanwhile.
fn awaits_news(check: &Check, craft: Craft<'_>) -> bool {
    let situation = Situation { craft, reference: None, check, is_lost: false };
    let is_discrete =
        |test: &&Test| matches!(test, Test::Autopilot(_) | Test::Engines(_) | Test::DockedTo(..));
    check.tests.iter().filter(is_discrete).any(|&test| situation.wait(test).is_some())
}

/// None if it holds. Otherwise the seconds before it could, so long as the craft coasts and nothing befalls it.
fn time_until(check: &Check, craft: Craft<'_>) -> Option<f64> {
    let reference = check.target.or(craft.primary().map(ObjectId::from)).and_then(|id| craft.game.object(id));
    let situation =
        Situation { craft, reference, check, is_lost: check.target.is_some() && reference.is_none() };
    check.tests.iter().filter_map(|&test| situation.wait(test)).reduce(f64::max)
}

struct Situation<'a> {
    craft: Craft<'a>,
    reference: Option<Object<'a>>,
    check: &'a Check,
    /// The condition names a target, and that is gone.
    is_lost: bool,
}

impl Situation<'_> {
    fn wait(&self, test: Test) -> Option<f64> {
        let (craft, game) = (self.craft, self.craft.game);
        let until_something_happens = |holds: bool| (!holds).then_some(f64::INFINITY);
        match test {
            Test::Within(measure, [least, greatest]) => {
                let Some(value) = self.measure(measure) else {
                    return Some(if measure == Measure::Miss {
                        self.time_to_new_threat()
                    } else {
                        self.steady_time()
                    });
                };
                let gap = (least - value).max(value - greatest);
                (gap > 0.0).then(|| self.time_to_change(measure, gap).min(self.steady_time()))
            }
            Test::Facing(attitude) => self.wait_to_face(attitude),
            Test::Around(id) => (craft.primary() != Some(id)).then(|| self.time_to_change_primary()),
            Test::DockedTo(host, port) => {
                let mut mates = craft.ports().filter_map(|own| own.mate());
                until_something_happens(
                    mates.any(|mate| mate.craft == host && port.is_none_or(|port| port == mate.index)),
                )
            }
            Test::LandedOn(id) => until_something_happens(craft.resting_on() == Some(id)),
            Test::AtSite(id) => until_something_happens(craft.is_at_site(id)),
            Test::Engines(wanted) => {
                until_something_happens((craft.engines() > 0.0 || craft.controls().forward > 0.0) == wanted)
            }
            Test::StageDue(wanted) => until_something_happens((craft.stage_orders_due() > 0) == wanted),
            Test::Parachute(wanted) => {
                let is_out = |(_, state)| matches!(state, CanopyState::Armed | CanopyState::Open(_));
                until_something_happens(craft.parachutes().any(is_out) == wanted)
            }
            Test::Gone(id) => until_something_happens(game.is_gone(id)),
            Test::Selected(wanted) => {
                let selected = craft
                    .target()
                    .is_some_and(|target| Some(target.object) == self.reference.map(Object::id));
                let selected = self.check.site.map_or(selected, |site| craft.site() == Some(site));
                until_something_happens(selected == wanted)
            }
            Test::Autopilot(wanted) => until_something_happens(craft.is_steered() == wanted),
            Test::After(tick) => (game.tick() < tick).then(|| seconds_in(tick - game.tick())),
            Test::Gate(posts) => self.wait_for_place(|passing| passing.wait_for_gate(posts)),
            Test::Inside => {
                self.wait_for_place(|passing| passing.wait_for_region(self.check.region.as_ref()?))
            }
            Test::Task(kind) => {
                until_something_happens(craft.autopilot().and_then(|pilot| pilot.task().kind()) == Some(kind))
            }
            Test::Holding(attitude) => until_something_happens(
                craft.autopilot().and_then(|pilot| pilot.attitude()) == Some(attitude),
            ),
            Test::UnderFire(wanted) => (craft.threats().iter().any(|threat| threat.strikes) != wanted)
                .then(|| self.time_to_new_threat()),
        }
    }

    fn wait_for_place(&self, wait: impl Fn(Passing) -> Option<f64>) -> Option<f64> {
        let seconds = Passing::of(self.craft, self.check.anchor()).map_or(Some(f64::INFINITY), wait)?;
        Some(seconds.min(self.steady_time()))
    }

    /// A round in flight may become a threat at any time, or cease to be one. A new one is an event.
    fn time_to_new_threat(&self) -> f64 {
        if self.craft.game.rounds().next().is_some() { 0.0 } else { f64::INFINITY }
    }

    fn relative(&self) -> State {
        State::from(self.craft.motion())
            - self.reference.map_or_else(State::default, |body| body.motion().into())
    }

    fn measure(&self, measure: Measure) -> Option<f64> {
        let (craft, relative) = (self.craft, self.relative());
        let ground = self.reference.filter(|body| body.id().celestial().is_some());
        let (position, ephemeris) = (craft.motion().position, craft.game.world().ephemeris());
        let surface = ground
            .and_then(|ground| ground.id().celestial())
            .map_or(0.0, |id| ephemeris.ground_radius(id, position));
        let distance = relative.position.length() - surface;
        let speed = relative
            .velocity
            .distance(relative.position.perp() * ground.map_or(0.0, |ground| ground.motion().spin));
        match measure {
            Measure::SpinDegrees => Some(craft.motion().spin.abs().to_degrees()),
            Measure::Periapsis => Some(craft.orbit()?.conic.periapsis()),
            Measure::Apoapsis => craft.orbit()?.conic.apoapsis(),
            Measure::ToApoapsis => craft.orbit()?.conic.time_to_apoapsis(),
            Measure::Offset => Some(-craft.game.approach(craft.likely_berth()?)?.offset.y),
            Measure::PitchDegrees => {
                let up = craft.orbit()?.conic.state().position.normalize_or_zero();
                let nose = craft.motion().pose().transform_vector(craft.forward());
                Some(libm::asin(up.dot(nose).clamp(-1.0, 1.0)).to_degrees())
            }
            Measure::ToBraking => Some(seconds_in(craft.braking()?.tick - craft.game.tick())),
            Measure::StagesLeft => Some(craft.stage_orders_left().into()),
            Measure::Miss => Some(craft.threats().first()?.miss.length()),
            Measure::Propellant => Some(craft.vessel_propellant()),
            _ if self.is_lost => None,
            Measure::Distance => match self.check.site {
                Some(site) => Some(craft.game.site_motion(site)?.position.distance(position)),
                None => Some(distance),
            },
            Measure::Speed => Some(speed),
            Measure::Closing => Some(-relative.range_rate()),
            Measure::Braking => {
                // Thrust acts against the whole velocity, so only a part of it slows the approach.
                let closing = (-relative.range_rate()).max(0.0);
                let thrust = craft.rocket().acceleration() * closing / speed.max(f64::MIN_POSITIVE);
                let pull =
                    ground.map_or(0.0, |_| self.drift().length()) * closing / speed.max(f64::MIN_POSITIVE);
                Some((closing * closing / (2.0 * (thrust - pull) * distance).max(1e-9)).min(HOPELESS))
            }
        }
    }

    fn drift(&self) -> DVec2 {
        acceleration(self.craft.object()) - self.reference.map_or(DVec2::ZERO, acceleration)
    }

    /// The least time in which a measure could change by `gap`, s.
    fn time_to_change(&self, measure: Measure, gap: f64) -> f64 {
        let (relative, drift) = (self.relative(), GROWTH * self.drift().length());
        let (distance, speed) = (relative.position.length(), relative.velocity.length());
        let to_cover = |length: f64| length / (speed + (0.5 * drift * length).sqrt());
        match measure {
            Measure::Distance => to_cover(gap).min(self.time_to_ground_change(gap)),
            Measure::PitchDegrees => {
                gap.to_radians() / (self.craft.motion().spin.abs() + GROWTH * speed / distance)
            }
            Measure::Speed => gap / drift,
            Measure::Closing => {
                (gap / (drift + GROWTH * speed * speed / distance)).min(to_cover(0.5 * distance))
            }
            Measure::Braking => to_cover(0.02 * self.measure(Measure::Distance).unwrap_or(distance)),
            Measure::ToApoapsis | Measure::ToBraking => gap,
            Measure::Miss => 0.0,
            // A host that turns sweeps its corridor sideways at any speed.
            Measure::Offset => to_cover(gap).min(1.0),
            Measure::StagesLeft
            | Measure::Propellant
            | Measure::SpinDegrees
            | Measure::Periapsis
            | Measure::Apoapsis => f64::INFINITY,
        }
    }

    /// The least time in which the ground itself could change a distance by `gap`: a site that turns with it, or hills
    /// that pass below. Those are taken to be no steeper than 45°.
    fn time_to_ground_change(&self, gap: f64) -> f64 {
        let (world, relative) = (self.craft.game.world(), self.relative());
        let ground = self
            .check
            .site
            .map(|site| site.celestial)
            .or(self.reference.and_then(|body| body.id().celestial()));
        let Some(id) =
            ground.filter(|&id| self.check.site.is_some() || world.ephemeris().terrain(id).is_some())
        else {
            return f64::INFINITY;
        };
        let celestial = world.celestial(id);
        gap / (GROWTH * (relative.velocity.length() + celestial.motion.spin.abs() * celestial.radius))
    }

    fn wait_to_face(&self, attitude: Attitude) -> Option<f64> {
        let Some(vector) = bearing(self.craft, attitude, self.reference) else {
            return Some(self.steady_time());
        };
        let motion = self.craft.motion();
        let gap = wrap_angle(angle_of(vector.position) - motion.heading - angle_of(self.craft.forward()))
            .abs()
            - FACING_TOLERANCE;
        let rate = motion.spin.abs() + GROWTH * vector.velocity.length() / vector.position.length().max(1e-9);
        (gap > 0.0).then(|| (gap / rate).min(self.steady_time()))
    }

    /// The least time in which the craft could cross the edge of a sphere of influence, s.
    fn time_to_change_primary(&self) -> f64 {
        let (own, ephemeris) = (State::from(self.craft.motion()), self.craft.game.world().ephemeris());
        let to_edges = ephemeris.celestials().map(|(id, celestial)| {
            let relative = own - celestial.motion.into();
            let gap = (relative.position.length() - ephemeris.sphere_of_influence(id)).abs();
            gap / (GROWTH * relative.velocity.length())
        });
        to_edges.fold(self.steady_time(), f64::min)
    }

    /// Seconds over which the pulls on the craft stay much as they are.
    fn steady_time(&self) -> f64 {
        let own = State::from(self.craft.motion());
        let radian_times = self.craft.game.world().celestials().map(|(_, celestial)| {
            let relative = own - celestial.motion.into();
            let distance = relative.position.length();
            distance / relative.velocity.length().max((celestial.gm / distance).sqrt())
        });
        // A target with engines may light them at any time.
        let restless = self
            .reference
            .and_then(Object::craft)
            .is_some_and(|other| other.thrust_acceleration() != DVec2::ZERO);
        if restless { 1.0 } else { STEADY_ARC * radian_times.fold(f64::INFINITY, f64::min) }
    }
}

/// The first of `items` whose condition holds, or else the first tick on which any could.
pub(crate) fn first_holding<T>(items: impl Iterator<Item = (T, Prospect)>) -> Result<T, Option<Tick>> {
    let mut next = None;
    for (item, prospect) in items {
        match prospect {
            Prospect::Holds => return Ok(item),
            Prospect::NotBefore(look) => next = next.into_iter().chain(look).min(),
        }
    }
    Err(next)
}
