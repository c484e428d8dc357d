//! Flying a task to its end in a copy of the game, while the craft is still safe where it is. No estimate knows what
//! turning, trimming, air and rough ground will do to a given craft, and the copy knows exactly.

use std::f64::consts::TAU;

use periapse_orbits::{circular_speed, quickest_lap};
use periapse_physics::{Thrust, Tick};

use super::apply::{Step, apply};
use super::engage::disengage;
use super::outcome::{Outcome, Stage, Witness};
use crate::query::expect_craft;
use crate::state::{Delay, Job, Leg, OrderQueue, Purpose};
use crate::{Craft, CraftId, Game, ObjectId, Refusal, body, helm, seconds_in};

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

/// Advances a game towards a tick, and stops after an event. The loop that runs the autopilot passes itself in,
/// since a rehearsal is the one place where the game runs inside one of its own rules.
pub(crate) type Advance = fn(&mut Game, Tick);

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
    let mut witness = Witness {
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
            return witness.conclude(craft, stage);
        };
        let (now, leg) = (trial.tick(), autopilot.leg());
        witness.was_aimed |= autopilot.log().choices.is_aimed;
        if stage != Stage::Aimed
            && witness.was_aimed
            && (matches!(leg, Some(Leg::Traverse { .. })) || is_sinking_straight(craft))
        {
            return witness.conclude(craft, stage);
        }
        if std::mem::replace(&mut legs, autopilot.log().legs()) != legs {
            let departs = matches!(leg, Some(Leg::Burn(Purpose::Departure, _) | Leg::Wait { .. }));
            work += if departs { DEPARTURE_WORK } else { 0.0 } + LEG_WORK * celestials;
            // A burn towards a circle is planned by following the orbit round, through every lap of every moon.
            if let (Some(Leg::Burn(Purpose::Transfer, _)), Some(orbit)) = (leg, craft.orbit()) {
                let following = ORBIT_WORK * quickest_rate * celestials * orbit.conic.period().unwrap_or(0.0);
                work += following.min(MOST_WORK[0]);
            }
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
                return Ok(Outcome { is_untidy: true, ..witness.estimate(craft) });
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
        witness.delta_v += push * seconds;
        witness.departure = witness.departure.or((push > 1e-6).then_some(now));
        for event in std::mem::take(&mut trial.events) {
            witness.note(&trial, event)?;
        }
        if witness.harmed_at.is_none() && witness.damage(&trial) > 0.0 {
            witness.harmed_at = Some(trial.tick());
        }
    }
    Ok(witness.estimate(expect_craft(&trial, id)))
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

/// A copy in which only this craft acts, among the other craft, the celestials and its target.
fn isolated_copy(game: &Game, id: CraftId, target: Option<ObjectId>) -> Game {
    let mut trial = Game { events: Vec::new(), ..game.clone() };
    (trial.state.queued, trial.state.mission, trial.state.waiting) =
        (OrderQueue::default(), None, Vec::new());
    trial.state.assignments.clear();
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
