//! What a rehearsal comes to: a reason to refuse, or an itinerary and how well it went.

use periapse_geometry::{angle_of, wrap_angle};
use periapse_physics::Tick;

use super::guard::fall_ahead;
use super::navigator::grounded;
use super::spiral::delta_v_left;
use crate::query::{display_name, expect_craft};
use crate::state::{Delay, Leg};
use crate::{
    CanopyState, Craft, CraftId, Event, EventKind, Game, Itinerary, ObjectId, Refusal, SiteId, Task,
    seconds_in,
};

/// How near its site a landing must end, m: by engines, and by parachute. Within a wider site is near enough too.
const SITE_TOLERANCE: [f64; 2] = [30.0, 2000.0];
/// The share of its hit points that a landing by parachute may cost: how hard that ends is the designer's choice.
const PARACHUTE_DAMAGE: f64 = 0.5;
/// What it counts for, as a share of the hit points, to end untidily.
const UNTIDY: f64 = 1e-6;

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
    pub(super) damage: f64,
    /// Whether it ended a landing by engines lying over or far from the middle of a wide site, or was still steering when the rehearsal ended.
    pub(super) is_untidy: bool,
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

/// Notes what happens in a rehearsal.
pub(super) struct Witness<'a> {
    /// The real one.
    pub(super) game: &'a Game,
    pub(super) id: CraftId,
    pub(super) task: Task,
    /// The craft, its stages and its cargo, as it began.
    pub(super) aboard: Vec<CraftId>,
    pub(super) harmed_at: Option<Tick>,
    pub(super) departure: Option<Tick>,
    pub(super) delta_v: f64,
    /// Whether it has come to an entry of the kind that is aimed by rehearsing it.
    pub(super) was_aimed: bool,
}

impl Witness<'_> {
    pub(super) fn note(&self, trial: &Game, Event { tick, kind, refusal }: Event) -> Result<(), Refusal> {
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
    pub(super) fn damage(&self, trial: &Game) -> f64 {
        let body = expect_craft(trial, self.id).body();
        let still_aboard = self.aboard.iter().filter_map(|&id| trial.craft(id));
        let still_aboard =
            still_aboard.filter(|part| part.id() == self.id || trial.world.joined(body, part.body()));
        still_aboard.map(|part| 1.0 - part.hp() / expect_craft(self.game, part.id()).hp()).fold(0.0, f64::max)
    }

    pub(super) fn conclude(&self, craft: Craft<'_>, stage: Stage) -> Result<Outcome, Refusal> {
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
    pub(super) fn estimate(&self, craft: Craft<'_>) -> Outcome {
        let autopilot = craft.autopilot();
        let rest = autopilot.and_then(|autopilot| match (autopilot.leg(), autopilot.log().choices.window) {
            _ if let Some(touring) = &autopilot.log().touring => {
                Some((touring.route.arrival(), touring.delta_v_after(craft.game.tick())))
            }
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
