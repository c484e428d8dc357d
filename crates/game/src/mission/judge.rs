//! The rule that moves a mission on, and ends it.

use periapse_physics::Tick;

use super::condition::{Prospect, prospect};
use crate::emit::emit;
use crate::query::display_name;
use crate::state::{MISSION_CRAFT, Progress};
use crate::{CraftId, EventKind, Game, Mission, ObjectId, ticks_in};

/// Keeps the cause of a loss, which the state does not show afterwards.
pub(crate) fn on_destroyed(game: &mut Game, craft: CraftId, by: ObjectId, closing_speed: f64) {
    let cause = game.name(by).map(|by| format!(" with {by}")).unwrap_or_default();
    note_loss(game, craft, &format!("was destroyed in an impact{cause} at {closing_speed:.0} m/s"));
}

pub(crate) fn on_burnt_up(game: &mut Game, craft: CraftId, air_of: ObjectId) {
    note_loss(game, craft, &format!("burnt up in the air of {}", display_name(game, air_of)));
}

pub(crate) fn on_removed(game: &mut Game, craft: CraftId) {
    note_loss(game, craft, "was removed");
}

fn note_loss(game: &mut Game, craft: CraftId, fate: &str) {
    let cause = format!("{} {fate}", display_name(game, craft));
    game.state.mission.iter_mut().for_each(|progress| progress.note_loss(craft, cause.clone()));
}

pub(crate) fn run(game: &mut Game) -> Option<Tick> {
    // While it is out of the state, the events emitted here do not wake this job again.
    let mut progress = game.state.mission.take()?;
    let next = if progress.end().is_none() { judge(game, &mut progress) } else { None };
    game.state.mission = Some(progress);
    next
}

fn judge(game: &mut Game, progress: &mut Progress) -> Option<Tick> {
    let (scenario, now) = (game.scenario.clone(), game.tick());
    let mission = scenario.mission.as_ref()?;
    if let Some(craft) = game.craft(MISSION_CRAFT) {
        progress.tally(craft.vessel_propellant(), craft.vessel_hp());
    }
    if let Some(reason) = broken_limit(game, mission, progress) {
        progress.finish(now, Some(reason.clone()));
        emit(game, EventKind::MissionFailed { craft: MISSION_CRAFT, reason });
        return None;
    }
    while let Some(checks) = progress.present_goal() {
        let craft = game.craft(MISSION_CRAFT)?;
        if let Prospect::NotBefore(look) = prospect(&checks.goal, craft) {
            let deadline = mission.time_limit.map(ticks_in);
            return look.into_iter().chain(deadline).min();
        }
        emit(game, EventKind::GoalMet { craft: MISSION_CRAFT, goal: progress.goals_met() });
        progress.meet_goal();
    }
    progress.finish(now, None);
    emit(game, EventKind::MissionComplete { craft: MISSION_CRAFT });
    None
}

fn broken_limit(game: &Game, mission: &Mission, progress: &Progress) -> Option<String> {
    let over = |limit: Option<f64>, value: f64| limit.is_some_and(|limit| value > limit);
    if let Some(cause) = progress.loss() {
        Some(cause.to_owned())
    } else if over(mission.damage_limit, progress.damage()) {
        Some(format!("{} took too much damage", display_name(game, MISSION_CRAFT)))
    } else if over(mission.propellant_limit, progress.burnt()) {
        Some("the propellant allowed has been burnt".into())
    } else {
        mission.time_limit.filter(|&limit| game.tick() >= ticks_in(limit)).map(|_| "time ran out".into())
    }
}
