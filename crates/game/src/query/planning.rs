//! A craft as plans and guidance laws see it.

use std::f64::consts::PI;

use glam::DVec2;
use periapse_geometry::angle_of;
use periapse_orbits::{Burn, FiniteBurn, Goal, Horizon, Planner, Predictor, Rocket, StagedRocket, Target};
use periapse_physics::{Aim, Coast, Motion, Tick};
use periapse_pilot::{Allocator, Handling, Vehicle};

use super::budget::{phases, propellant_for_thrusters};
use super::{Craft, Drive, Object, Plumbing};
use crate::state::Leg;
use crate::{Attitude, Autopilot, Task, ticks_in};

/// An engine is weak if it gives less than this at full throttle, m/s².
const WEAK_THRUST: f64 = 0.05;

impl Craft<'_> {
    /// The craft as a flight plan sees it until it next stages: its main engines and their tanks, pushing its whole
    /// assembly.
    pub fn rocket(self) -> Rocket {
        self.staged_rocket().first()
    }

    /// The same with the stages to come.
    pub fn staged_rocket(self) -> StagedRocket {
        with_vehicle(self, |_, rocket| rocket)
    }

    /// A planner of manoeuvres from its present path. Give the burns to [`Action::Execute`](crate::Action::Execute).
    pub fn planner(self) -> Planner {
        with_vehicle(self, |vehicle, rocket| Planner::staged(coast(self), &rocket, vehicle.notice()))
    }

    /// Its selected target, as something to plan an intercept for.
    pub fn goal(self) -> Option<Goal> {
        let target = self.game.object(self.target()?.object)?;
        let mut goal = Goal::new(target.as_target(), self.game.world().ephemeris());
        if target.body().is_some() {
            goal.distance +=
                2.0 * (target.craft().map_or(target.radius(), Craft::vessel_radius) + self.vessel_radius());
        }
        Some(goal)
    }

    /// Whether it has left a weak engine running: one so slow that the path which it would coast on says little.
    pub fn is_on_long_burn(self) -> bool {
        let push = self.thrust_acceleration().length();
        self.controls().is_neutral()
            && push > 0.0
            && push < WEAK_THRUST * self.engines()
            && self.resting_on().is_none()
    }

    /// Its future if its engines are cut now. One [with lift](Self::has_lift) is taken to keep its present hold in air,
    /// or with a stabiliser its present pitch.
    pub fn coast(self) -> Coast {
        let coast = self.game.world().coast(self.body());
        let attitude = self.autopilot().and_then(Autopilot::attitude).filter(|_| self.has_lift());
        let offset = self.autopilot().map_or(0.0, Autopilot::offset);
        let is_stabilised =
            self.has_lift() && self.autopilot().is_none() && self.class().stabiliser_deg_s.is_some();
        if let Some(orbit) = self.orbit().filter(|_| is_stabilised) {
            // Over the length of an entry the vertical hardly turns, so a fixed heading is all but a fixed pitch.
            let pitch = self.motion().heading - angle_of(orbit.conic.state().position);
            return coast.holding(Aim::Vertical(orbit.around), pitch);
        }
        let (Some(attitude), Some(primary)) = (attitude, self.primary()) else { return coast };
        let (aim, angle) = match attitude {
            Attitude::Prograde => (Aim::GroundVelocity(primary), 0.0),
            Attitude::Retrograde => (Aim::GroundVelocity(primary), PI),
            Attitude::RadialOut | Attitude::Pitch => (Aim::Vertical(primary), offset),
            Attitude::RadialIn => (Aim::Vertical(primary), PI),
            // The only target that stays in one place as seen from the air is the celestial itself.
            Attitude::Target if self.target().is_some_and(|target| target.object == primary.into()) => {
                (Aim::Vertical(primary), PI)
            }
            Attitude::Target | Attitude::Heading => return coast,
        };
        coast.holding(aim, angle - angle_of(self.forward()))
    }

    /// A predictor of its path: with the burns that its autopilot has in hand, or to the end of a
    /// [long burn](Self::is_on_long_burn).
    pub fn predictor(self, horizon: Horizon) -> Predictor {
        if self.is_on_long_burn() {
            return Predictor::new(self.game.world().coast_under_thrust(self.body()), horizon);
        }
        let predictor = Predictor::new(self.coast(), horizon);
        match present_burn(self) {
            Some(burn) if burn.start < self.game.tick() => {
                predictor.with_staged_plan(&burn.stages_after(), &self.planned_burns()).finishing(burn)
            }
            Some(burn) => predictor.with_staged_plan(&burn.stages(), &self.planned_burns()),
            None => predictor,
        }
    }

    /// The burns that its autopilot has chosen or been given, and has not yet begun.
    pub fn planned_burns(self) -> Vec<Burn> {
        let waiting = present_burn(self).filter(|burn| burn.start >= self.game.tick()).map(|burn| burn.burn);
        let later = self.autopilot().and_then(|autopilot| match autopilot.task() {
            Task::Execute(burns) => burns.get(autopilot.log().legs()..),
            _ => None,
        });
        waiting.into_iter().chain(later.unwrap_or_default().iter().copied()).collect()
    }

    /// The tick on which its autopilot next lights the engines or reviews the course, if it is waiting for one.
    pub fn next_burn(self) -> Option<Tick> {
        let tick = match self.autopilot()?.leg()? {
            Leg::Land { landing, since, .. } => since.saturating_add(ticks_in(landing.time_to_braking()?)),
            Leg::Traverse { traverse, since, .. } => {
                since.saturating_add(ticks_in(traverse.time_to_ignition()?))
            }
            leg => leg.coasts_until(self.game.tick())?,
        };
        (tick > self.game.tick()).then_some(tick)
    }
}

impl Object<'_> {
    /// The body as a plan or a prediction follows it.
    pub fn as_target(self) -> Target {
        match (self.id().celestial(), self.body()) {
            (Some(id), _) => Target::Celestial(id),
            (None, body) => {
                Target::Body(self.game.world().simple_coast(body.expect("what is no celestial has a body")))
            }
        }
    }
}

/// What plans start from. Round a small asteroid, the metres from a craft to its assembly's centre are a good part of
/// the orbit.
pub(crate) fn coast(craft: Craft<'_>) -> Coast {
    craft.game.world().simple_coast(craft.body()).centred()
}

/// The craft's whole assembly, facing the way that the craft does, and what its engines can give.
///
/// The vehicle's propellant is what it can burn before a tank runs dry.
pub(crate) fn vehicle<'a>(
    drive: &Drive<'_>,
    allocator: &'a Allocator,
    handling: &'a Handling,
) -> (Vehicle<'a>, StagedRocket) {
    let (craft, phases) = (drive.craft(), phases(&drive.plumbing));
    let (assembly, first) = (craft.assembly(), phases.first());
    let burning =
        first.filter(|phase| phase.orders == 0).map(|phase| phase.rocket.mass - phase.rocket.dry_mass);
    let vehicle = Vehicle {
        allocator,
        handling,
        motion: Motion { heading: craft.motion().heading, ..assembly.motion },
        mass: assembly.mass,
        propellant: burning.unwrap_or_else(|| propellant_for_thrusters(&drive.plumbing)),
        inertia: assembly.inertia,
    };
    // The phase that burns now is measured, with what trimming costs it. Later ones are taken as designed.
    let now = first.filter(|phase| phase.orders > 0).map_or_else(|| vehicle.rocket(), |phase| phase.rocket);
    (vehicle, StagedRocket::new(now, phases.iter().skip(1).map(|phase| phase.rocket)))
}

/// What its main engines alone can give, in a vacuum. None if it has none that can burn.
pub(crate) fn main_engines(craft: Craft<'_>) -> Option<StagedRocket> {
    let phases = phases(&Plumbing::of(craft));
    Some(StagedRocket::new(phases.first()?.rocket, phases.iter().skip(1).map(|phase| phase.rocket)))
}

/// The edges of a craft and of all the rest of its assembly, in its own frame.
pub(crate) fn edges(craft: Craft<'_>) -> Vec<[DVec2; 2]> {
    let mut edges = Vec::new();
    for member in craft.stack().into_iter().filter_map(|id| craft.game.craft(id)) {
        let pose = craft.pose_of(member);
        edges.extend(
            member.hull().edges().map(|(from, to)| [from, to].map(|corner| pose.transform_point(corner))),
        );
    }
    edges
}

/// How high the centre of mass of a craft's assembly stands when its `axis` of thrust points up, m.
pub(crate) fn legs(craft: Craft<'_>, axis: DVec2) -> f64 {
    let centre = craft.assembly_centre();
    edges(craft).iter().fold(0.0, |legs, &[corner, _]| (corner - centre).dot(-axis).max(legs))
}

fn with_vehicle<T>(craft: Craft<'_>, read: impl FnOnce(&Vehicle<'_>, StagedRocket) -> T) -> T {
    let drive = Drive::of(craft);
    let allocator = drive.allocator();
    let handling = drive.handling(&allocator);
    let (vehicle, rocket) = vehicle(&drive, &allocator, &handling);
    read(&vehicle, rocket)
}

fn present_burn(craft: Craft<'_>) -> Option<FiniteBurn> {
    if let Leg::Burn(_, flight) = craft.autopilot()?.leg()? { Some(*flight.burn()) } else { None }
}
