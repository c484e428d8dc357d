//! Flying a task to its end in a copy of the game, while the craft is still safe where it is. No estimate knows what
//! turning, trimming, air and rough ground will do to a given craft, and the copy knows exactly.

use std::f64::consts::TAU;

use periapse_geometry::{angle_of, wrap_angle};
use periapse_orbits::{circular_speed, quickest_lap};
use periapse_physics::{Thrust, Tick};

use super::apply::{Step, apply};
use super::engage::disengage;
use super::guard::fall_ahead;
use super::navigator::grounded;
use super::spiral::delta_v_left;
use crate::query::{display_name, expect_craft};
use crate::state::{Delay, Job, Leg, OrderQueue, Purpose};
use crate::{
    CanopyState, Craft, CraftId, Event, EventKind, Game, Itinerary, ObjectId, Refusal, SiteId, Task, body,
    helm, seconds_in,
};

/// The work of a rehearsal is counted, never timed, in units of about a microsecond. Past the first figure it stops at
/// the next place where the craft is safe, and past the second anywhere. What lies beyond is left to an estimate, and
/// rehearsed when it comes nearer.
const MOST_WORK: [f64; 2] = [2e5, 2.5e6];
/// That of a run of the rules, of a tick of a craft that is steered or in air, of a radian of orbit for each celestial,
/// of planning a departure, and of planning any other leg for each celestial.
const RUN_WORK: f64 = 10.0;
const TICK_WORK: f64 = 1.0;
const ORBIT_WORK: f64 = 15.0;
const DEPARTURE_WORK: f64 = 6e4;
const LEG_WORK: f64 = 1500.0;
/// With strides off, it flies this many seconds at most.
const LONGEST_ON_TICKS: f64 = 600.0;
/// How near its site a landing must end, m: by engines, and by parachute. Within a wider site is near enough too.
const SITE_TOLERANCE: [f64; 2] = [30.0, 2000.0];
/// The share of its hit points that a landing by parachute may cost: how hard that ends is the designer's choice.
const PARACHUTE_DAMAGE: f64 = 0.5;
/// What it counts for, as a share of the hit points, to end untidily.
const UNTIDY: f64 = 1e-6;

/// Advances a game towards a tick, and stops after an event. The loop that runs the autopilot passes itself in,
/// since a rehearsal is the one place where the game runs inside one of its own rules.
pub(crate) type Advance = fn(&mut Game, Tick);

/// How much is rehearsed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// As much as there is time for. An entry to a site is not aimed yet, and is flown only to see that it is survived.
    Whole,
    /// To the end, from an entry that has been aimed.
    Aimed,
    /// Until it is clear where the craft comes down.
    Entry,
}

/// A rehearsal that the craft came through.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) itinerary: Option<Itinerary>,
    /// When it first lost hit points, unless that is to be borne.
    pub(super) harmed_at: Option<Tick>,
    /// How far counter-clockwise of its site it ended, radians; and the radius of the ground, m.
    pub(super) miss: Option<(f64, f64)>,
    /// The share of its hit points that it lost.
    damage: f64,
    /// Whether it ended a landing by engines lying over or far from the middle of a wide site, or was still steering when the rehearsal ended.
    is_untidy: bool,
}

impl Outcome {
    pub(super) fn is_harmless(&self) -> bool {
        self.harmed_at.is_none()
    }

    /// 0 if no other tactic could do better.
    pub(super) fn flaw(&self) -> f64 {
        self.harmed_at.map_or(0.0, |_| self.damage) + if self.is_untidy { UNTIDY } else { 0.0 }
    }
}

/// Takes `step` in a copy of the game and flies on. Refuses what would lose the craft, run it dry or into another.
pub(super) fn rehearse(
    game: &Game,
    id: CraftId,
    step: Step,
    stage: Stage,
    advance: Advance,
) -> Result<Outcome, Refusal> {
    let craft = expect_craft(game, id);
    let Some(task) = craft.autopilot().map(|autopilot| autopilot.task().clone()) else {
        return Ok(Outcome::default());
    };
    let mut trial = isolated_copy(game, id, task.target());
    apply(&mut trial, id, step)
        .into_iter()
        .for_each(|tick| trial.state.agenda.schedule(Job::Autopilot(id), tick));
    let mut rehearsal = Rehearsal {
        game,
        id,
        task,
        aboard: craft.stack(),
        harmed_at: None,
        departure: None,
        delta_v: 0.0,
        was_aimed: false,
    };
    let (quickest_rate, celestials) =
        (TAU / quickest_lap(game.world.ephemeris()), game.world.celestials().len() as f64);
    let (mut work, mut legs) = (0.0, craft.autopilot().map_or(0, |autopilot| autopilot.log().legs()));
    let first_leg = legs;
    loop {
        let craft = expect_craft(&trial, id);
        let Some(autopilot) = craft.autopilot().filter(|_| trial.halted_by().is_none()) else {
            return rehearsal.conclude(craft, stage);
        };
        let (now, leg) = (trial.tick(), autopilot.leg());
        rehearsal.was_aimed |= autopilot.log().choices.is_aimed;
        if stage != Stage::Aimed
            && rehearsal.was_aimed
            && (matches!(leg, Some(Leg::Traverse { .. })) || is_sinking_straight(craft))
        {
            return rehearsal.conclude(craft, stage);
        }
        if std::mem::replace(&mut legs, autopilot.log().legs()) != legs {
            let departs = matches!(leg, Some(Leg::Burn(Purpose::Departure, _) | Leg::Wait { .. }));
            work += if departs { DEPARTURE_WORK } else { 0.0 } + LEG_WORK * celestials;
        }
        let next = trial.next_due().map_or(Tick::MAX / 4, |due| due.max(now + 1));
        let ahead = match leg {
            Some(&Leg::Wait { reason: Delay::Target, .. }) => break,
            Some(&Leg::Spiral { until, .. } | &Leg::Wait { until, .. }) => until.max(next),
            _ => next,
        };
        let rate = ORBIT_WORK * turning_rate(craft).max(quickest_rate) * celestials;
        let is_slow = !game.scenario.rules.strides && seconds_in(ahead - game.tick()) > LONGEST_ON_TICKS;
        let is_safe = legs > first_leg
            && !autopilot.log().choices.is_descending
            && leg.is_some_and(|leg| leg.coasts_until(now).is_some());
        let coasting = rate * seconds_in(ahead - now);
        if is_slow || coasting > MOST_WORK[0] || work + coasting > MOST_WORK[usize::from(!is_safe)] {
            if work > MOST_WORK[1] {
                return Ok(Outcome { is_untidy: true, ..rehearsal.estimate(craft) });
            }
            break;
        }
        // Going a tick past a job lets it run, so that the thrust which is then read lasts until the next.
        let (push, is_due) =
            (craft.thrust_acceleration().length(), trial.next_due().is_some_and(|due| due <= now));
        let is_ticking = craft.airflow().is_some_and(|flow| flow.density > 1e-7) || next - now < 120;
        advance(&mut trial, if is_due { now + 1 } else { next });
        let seconds = seconds_in(trial.tick() - now);
        work += RUN_WORK
            + rate * seconds
            + if is_ticking { TICK_WORK * (trial.tick() - now) as f64 } else { 0.0 };
        rehearsal.delta_v += push * seconds;
        rehearsal.departure = rehearsal.departure.or((push > 1e-6).then_some(now));
        for event in std::mem::take(&mut trial.events) {
            rehearsal.note(&trial, event)?;
        }
        if rehearsal.harmed_at.is_none() && rehearsal.damage(&trial) > 0.0 {
            rehearsal.harmed_at = Some(trial.tick());
        }
    }
    Ok(rehearsal.estimate(expect_craft(&trial, id)))
}

/// Whether the air has taken all of its speed along the ground, so that it will come down where it is.
fn is_sinking_straight(craft: Craft<'_>) -> bool {
    craft.airflow().is_some_and(|flow| {
        let up = (craft.motion().position - craft.game.world().celestial(flow.celestial).motion.position)
            .normalize();
        up.perp_dot(flow.velocity).abs() < 0.02 * -up.dot(flow.velocity)
    })
}

/// The rate of a circular orbit where the craft is, rad/s. The work of a coast goes by it.
fn turning_rate(craft: Craft<'_>) -> f64 {
    craft.orbit().filter(|_| craft.resting_on().is_none()).map_or(0.0, |orbit| {
        let size = orbit.conic.semi_major_axis().filter(|_| orbit.conic.eccentricity() < 0.99);
        size.map_or(0.0, |size| circular_speed(orbit.conic.gm(), size) / size)
    })
}

struct Rehearsal<'a> {
    /// The real one.
    game: &'a Game,
    id: CraftId,
    task: Task,
    /// The craft, its stages and its cargo, as it began.
    aboard: Vec<CraftId>,
    harmed_at: Option<Tick>,
    departure: Option<Tick>,
    delta_v: f64,
    /// Whether it has come to an entry of the kind that is aimed by rehearsing it.
    was_aimed: bool,
}

impl Rehearsal<'_> {
    fn note(&self, trial: &Game, Event { tick, kind, refusal }: Event) -> Result<(), Refusal> {
        let seconds = seconds_in(tick - self.game.tick());
        let is_aboard = |id: ObjectId| id.craft().is_some_and(|id| self.aboard.contains(&id));
        let is_stage = |id: CraftId| expect_craft(self.game, id).stage_of().is_some();
        match (kind, refusal) {
            (EventKind::Destroyed { craft, .. }, _) if is_aboard(craft.into()) && !is_stage(craft) => {
                Err(Refusal::WouldCrash { seconds })
            }
            (EventKind::Impact { a, b, .. }, _) if is_aboard(a) != is_aboard(b) => {
                let other = if is_aboard(a) { b } else { a };
                let collision = Refusal::WouldCollide { other: display_name(trial, other), seconds };
                // What it stands on is as good as ground, and only damage counts.
                let is_ground = other.celestial().is_some()
                    || other.craft().and_then(|id| trial.craft(id)).and_then(grounded).is_some();
                if is_ground { Ok(()) } else { Err(collision) }
            }
            (EventKind::OrderFailed { craft, .. }, Some(Refusal::NoPropellant { .. }))
                if craft == self.id =>
            {
                Err(Refusal::WouldRunDry { seconds })
            }
            (EventKind::OrderFailed { craft, .. }, Some(refusal)) if craft == self.id => Err(refusal),
            _ => Ok(()),
        }
    }

    /// The greatest share of its hit points that anything which is still aboard has lost.
    fn damage(&self, trial: &Game) -> f64 {
        let body = expect_craft(trial, self.id).body();
        let still_aboard = self.aboard.iter().filter_map(|&id| trial.craft(id));
        let still_aboard =
            still_aboard.filter(|part| part.id() == self.id || trial.world.joined(body, part.body()));
        still_aboard.map(|part| 1.0 - part.hp() / expect_craft(self.game, part.id()).hp()).fold(0.0, f64::max)
    }

    fn conclude(&self, craft: Craft<'_>, stage: Stage) -> Result<Outcome, Refusal> {
        let by_parachute =
            craft.parachutes().any(|(_, state)| state != CanopyState::Packed) && craft.resting_on().is_some();
        let miss = if let Task::LandAt(site) = self.task { miss(craft, site) } else { None };
        let mut is_wide = false;
        let is_unaimed = stage != Stage::Aimed && self.was_aimed;
        if let (Task::LandAt(site), Some((angle, radius)), false) = (&self.task, miss, is_unaimed) {
            let metres = angle.abs() * radius;
            is_wide = metres > SITE_TOLERANCE[usize::from(by_parachute)];
            if is_wide && !craft.is_at_site(*site) {
                return Err(Refusal::WouldMissSite { metres });
            }
        }
        if matches!(self.task, Task::MatchVelocity(_) | Task::Halt(_))
            && let Some(hazard) = fall_ahead(craft)
            && fall_ahead(expect_craft(self.game, self.id)).is_none()
        {
            return Err(Refusal::WouldFall { celestial: display_name(self.game, hazard.celestial) });
        }
        let damage = self.damage(craft.game);
        let is_borne = by_parachute
            && damage < PARACHUTE_DAMAGE
            && self.harmed_at.is_some_and(|tick| seconds_in(craft.game.tick() - tick) < 60.0);
        Ok(Outcome {
            itinerary: Some(self.itinerary(craft.game.tick(), 0.0, is_unaimed)),
            harmed_at: self.harmed_at.filter(|_| !is_borne),
            miss,
            damage,
            is_untidy: is_wide || !by_parachute && has_toppled(craft),
        })
    }

    /// What is known when the rest is too long to fly.
    fn estimate(&self, craft: Craft<'_>) -> Outcome {
        let autopilot = craft.autopilot();
        let rest = autopilot.and_then(|autopilot| match (autopilot.leg(), autopilot.log().choices.window) {
            (Some(&Leg::Wait { reason: Delay::Target, .. }), _) => None,
            (Some(&Leg::Spiral { around, radius, until, .. }), _) => {
                Some((until, delta_v_left(craft, around, radius)))
            }
            (_, Some(window)) => Some((window.arrival, window.delta_v())),
            _ => {
                let burn = craft.planned_burns().first().copied();
                let arrival = autopilot.log().trip().map(|trip| trip.arrival()).or(craft.next_burn())?;
                let braking = autopilot
                    .log()
                    .trip()
                    .map_or(0.0, |trip| trip.braking_time() * craft.rocket().acceleration());
                Some((arrival, burn.map_or(0.0, |burn| burn.delta_v()) + braking))
            }
        });
        let departure =
            autopilot.and_then(|autopilot| autopilot.log().choices.window).map(|window| window.departure);
        let itinerary = rest.map(|(arrival, delta_v)| {
            let itinerary = self.itinerary(arrival, delta_v, true);
            Itinerary { departure: self.departure.or(departure).unwrap_or(itinerary.departure), ..itinerary }
        });
        Outcome {
            itinerary,
            harmed_at: self.harmed_at,
            damage: self.damage(craft.game),
            ..Outcome::default()
        }
    }

    fn itinerary(&self, arrival: Tick, more_delta_v: f64, is_estimate: bool) -> Itinerary {
        let departure = self.departure.unwrap_or(self.game.tick());
        Itinerary { departure, arrival, delta_v: self.delta_v + more_delta_v, is_estimate }
    }
}

/// See [`Outcome::miss`].
fn miss(craft: Craft<'_>, site: SiteId) -> Option<(f64, f64)> {
    let (ground, middle) = (craft.game.world().celestial(site.celestial), craft.game.site_motion(site)?);
    Some((
        wrap_angle(angle_of(craft.motion().position - ground.motion.position) - middle.heading),
        ground.radius,
    ))
}

fn has_toppled(craft: Craft<'_>) -> bool {
    craft.resting_on().is_some_and(|ground| {
        let up = (craft.motion().position - craft.game.world().celestial(ground).motion.position).normalize();
        let axis = craft.motion().pose().transform_vector(craft.forward());
        up.dot(axis).abs() < 0.7
    })
}

/// A copy in which only this craft acts, among the other craft, the celestials and its target.
fn isolated_copy(game: &Game, id: CraftId, target: Option<ObjectId>) -> Game {
    let mut trial = Game { events: Vec::new(), ..game.clone() };
    (trial.state.queued, trial.state.mission, trial.state.waiting) =
        (OrderQueue::default(), None, Vec::new());
    trial.state.agenda.retain(|job| matches!(job, Job::Wrap | Job::DrawTogether(_) | Job::Passage(_)));
    for body in game.world.bodies() {
        match game.id_of(body) {
            ObjectId::Craft(craft) if expect_craft(game, craft).lead().id() == id => {}
            ObjectId::Craft(craft) => {
                disengage(&mut trial, craft);
                helm::cut_throttles(&mut trial, craft);
                trial.world.set_thrust(body, Thrust::NONE);
            }
            other if Some(other) == target => {}
            _ => body::remove(&mut trial, body),
        }
    }
    trial.state.fleet[id].autopilot.iter_mut().for_each(|autopilot| autopilot.is_rehearsing = true);
    trial.state.agenda.schedule(Job::Helm(id), game.tick());
    trial
}
