//! Judging a way to do a task by rehearsing it, and trying another if it fails.

use periapse_geometry::wrap_angle;

use super::apply::Step;
use super::guard::fall_ahead;
use super::outcome::{Outcome, Stage};
use super::rehearsal::{Advance, rehearse};
use super::step::{Doubt, Need, step};
use crate::query::expect_craft;
use crate::state::Log;
use crate::{CraftId, Game, PlanError, Refusal, seconds_in};

/// The ways to do a task that are rehearsed, at most.
const TACTICS: u8 = 5;
/// The share of the tank by which a way may fall short, for another to be worth trying.
const NEAR_MISS: f64 = 0.01;
/// The entries that are flown to aim one, at most, and how near the site is near enough, m.
const SIGHTINGS: usize = 8;
const WELL_AIMED: f64 = 250.0;

/// The next step; none once the task is done.
pub(super) type Decision = Result<Option<Step>, Refusal>;

/// Decides the next step. One that begins a way which has not been flown yet is taken only if that works.
pub(super) fn judge(game: &mut Game, id: CraftId, advance: Advance) -> Decision {
    let (Some(first), doubt) = decide(game, id)? else { return Ok(None) };
    let Some(Doubt { need, before }) = doubt else { return Ok(Some(first)) };
    if game.state.fleet[id].autopilot.as_ref().is_some_and(|autopilot| autopilot.is_rehearsing) {
        return Ok(Some(first));
    }
    let mut trial = Trial { game, id, advance, before };
    let (mut first, mut best, mut refusal) = (Some((first, need)), None, None);
    for tactic in 0..TACTICS {
        let attempt = match first.take() {
            Some((step, need)) => trial.attempt(step, need),
            None => trial.again(|log| log.choices.tactic = log.choices.tactic.wrapping_add(tactic) % TACTICS),
        };
        match attempt {
            Ok((step, outcome)) => {
                // Ending upright is worth one more try, and no more.
                let is_flawless = outcome.flaw() == 0.0 || outcome.is_harmless() && tactic > 0;
                if best.as_ref().is_none_or(|(_, other, _): &(_, Outcome, _)| outcome.flaw() < other.flaw()) {
                    best = Some((step, outcome, trial.game.state.fleet[id].autopilot.clone()));
                }
                if is_flawless {
                    break;
                }
            }
            Err(failure) => {
                let is_final = !may_differ(&failure, expect_craft(trial.game, id).delta_v());
                refusal.get_or_insert(failure);
                if is_final && tactic == 0 {
                    break;
                }
            }
        }
    }
    let Some((step, outcome, mut autopilot)) = best else {
        return Err(refusal.unwrap_or(Refusal::NoHeadway));
    };
    // A few dents are better than the crash that refusing would leave it to.
    if let Some(tick) = outcome.harmed_at.filter(|_| fall_ahead(expect_craft(game, id)).is_none()) {
        return Err(Refusal::WouldBeDamaged { seconds: seconds_in(tick - game.tick()) });
    }
    autopilot.iter_mut().for_each(|autopilot| autopilot.parts_mut().2.itinerary = outcome.itinerary);
    game.state.fleet[id].autopilot = autopilot;
    Ok(Some(step))
}

/// Whether another tactic might do better. None saves more than a little of a `tank` of so many m/s.
fn may_differ(failure: &Refusal, tank: f64) -> bool {
    use Refusal::{
        NoAscent, NoHeadway, NoManoeuvre, NoPropellant, WouldCollide, WouldCrash, WouldMissSite, WouldRunDry,
    };
    match *failure {
        Refusal::NotEnoughDeltaV { needed, left } => needed - left < NEAR_MISS * tank,
        WouldCrash { .. } | WouldCollide { .. } | WouldMissSite { .. } | WouldRunDry { .. } => true,
        NoPropellant { .. } | NoAscent { .. } | NoManoeuvre(PlanError::NoTransfer) | NoHeadway => true,
        _ => false,
    }
}

fn decide(game: &mut Game, id: CraftId) -> Result<(Option<Step>, Option<Doubt>), Refusal> {
    // It is taken out of the state so that it can change while it looks at the rest.
    let Some(mut autopilot) = game.state.fleet[id].autopilot.take() else { return Ok((None, None)) };
    let decision = step(&mut autopilot, expect_craft(game, id));
    game.state.fleet[id].autopilot = Some(autopilot);
    decision
}

/// One decision that is being tried in several ways.
struct Trial<'a> {
    game: &'a mut Game,
    id: CraftId,
    advance: Advance,
    /// The log as it was before the decision.
    before: Log,
}

impl Trial<'_> {
    fn attempt(&mut self, step: Step, need: Need) -> Result<(Step, Outcome), Refusal> {
        let (step, stage) = match need {
            Need::Aim => (self.aim(step)?, Stage::Aimed),
            Need::Rehearsal => (step, Stage::Whole),
        };
        Ok((step.clone(), rehearse(self.game, self.id, step, stage, self.advance)?))
    }

    fn again(&mut self, change: impl FnOnce(&mut Log)) -> Result<(Step, Outcome), Refusal> {
        let (step, need) = self.decide_with(change)?;
        self.attempt(step, need)
    }

    /// Takes the decision again, from a log that has been changed.
    fn decide_with(&mut self, change: impl FnOnce(&mut Log)) -> Result<(Step, Need), Refusal> {
        if let Some(autopilot) = &mut self.game.state.fleet[self.id].autopilot {
            let (_, leg, log) = autopilot.parts_mut();
            (*leg, *log) = (None, self.before.clone());
            change(log);
        }
        let (step, doubt) = decide(self.game, self.id)?;
        Ok((step.ok_or(Refusal::NoHeadway)?, doubt.map_or(Need::Rehearsal, |doubt| doubt.need)))
    }

    /// Moves the aim of an entry by as much as it misses, until it hits. Air and lift are too much for any formula, but
    /// from a round orbit the same entry begun a degree later ends about a degree later. The secant method does the rest.
    fn aim(&mut self, mut step: Step) -> Result<Step, Refusal> {
        let autopilot = self.game.state.fleet[self.id].autopilot.as_ref();
        let chosen = autopilot.map(|autopilot| autopilot.log().choices).unwrap_or_default();
        let (mut offset, mut last, mut best) = (chosen.aim_offset, None, (f64::INFINITY, chosen.aim_offset));
        for sighting in 1..=SIGHTINGS {
            let Some((miss, radius)) =
                rehearse(self.game, self.id, step.clone(), Stage::Entry, self.advance)?.miss
            else {
                break;
            };
            if miss.abs() * radius < WELL_AIMED {
                break;
            }
            best = if miss.abs() < best.0 { (miss.abs(), offset) } else { best };
            let slope =
                last.map(|(before, missed): (f64, f64)| wrap_angle(missed - miss) / (offset - before));
            last = Some((offset, miss));
            offset += miss / slope.filter(|slope| (0.3..3.0).contains(slope)).unwrap_or(1.0);
            offset = if sighting == SIGHTINGS { best.1 } else { offset };
            (step, _) = self
                .decide_with(|log| (log.choices.tactic, log.choices.aim_offset) = (chosen.tactic, offset))?;
        }
        Ok(step)
    }
}
