//! The rule that moves a mission on, and ends it.

use periapse_physics::Tick;

use super::condition::{Prospect, exact_prospect, first_holding, prospect};
use super::places::GATE_TICKS;
use crate::emit::emit;
use crate::query::display_name;
use crate::state::{MISSION_CRAFT, Progress};
use crate::{Craft, CraftId, EventKind, Game, Mission, ObjectId, ticks_in};

/// Keeps the cause of a loss, which the state does not show afterwards.
pub(crate) fn on_destroyed(game: &mut Game, craft: CraftId, by: ObjectId, closing_speed: f64) {
    let cause = game.name(by).map(|by| format!(" with {by}")).unwrap_or_default();
    note_loss(game, craft, &format!("was destroyed in an impact{cause} at {closing_speed:.0} m/s"));
}

pub(crate) fn on_shot_down(game: &mut Game, craft: CraftId, shooter: CraftId) {
    note_loss(game, craft, &format!("was destroyed by a shot from {}", display_name(game, shooter)));
}

pub(crate) fn on_burnt_up(game: &mut Game, craft: CraftId, air_of: ObjectId) {
    note_loss(game, craft, &format!("burnt up in the air of {}", display_name(game, air_of)));
}

pub(crate) fn on_removed(game: &mut Game, craft: CraftId) {
    note_loss(game, craft, "was removed");
}

fn note_loss(game: &mut Game, craft: CraftId, fate: &str) {
    let cause = format!("{} {fate}", display_name(game, craft));
    let can_go_on = game.scenario.mission.as_ref().is_some_and(|mission| mission.fleet);
    for (own, progress) in game.state.missions_mut() {
        if craft == own && !can_go_on || progress.protected().contains(&craft) {
            progress.note_loss(cause.clone());
        }
    }
}

/// The craft that the goals, prompts and waves of a mission for `own` are about, unless they name another.
pub(crate) fn subject<'a>(game: &'a Game, mission: &Mission, own: CraftId) -> Option<Craft<'a>> {
    if mission.fleet {
        game.craft(game.player()?).or_else(|| game.craft(game.next_ship()?))
    } else {
        game.craft(own).map(Craft::lead)
    }
}

pub(crate) fn run(game: &mut Game) -> Option<Tick> {
    // While they are out of the state, the events emitted here do not wake this job again.
    let (mut progress, mut assignments) =
        (game.state.mission.take(), std::mem::take(&mut game.state.assignments));
    let scenario = game.scenario.clone();
    let scenes = scenario.mission.as_ref().zip(progress.as_mut()).map(|(spec, it)| (MISSION_CRAFT, spec, it));
    let assigned = assignments.iter_mut().map(|each| (each.craft, &*each.mission, &mut each.progress));
    let under_way = scenes.into_iter().chain(assigned).filter(|(.., progress)| progress.end().is_none());
    let next = under_way.filter_map(|(own, mission, progress)| judge(game, own, mission, progress)).min();
    (game.state.mission, game.state.assignments) = (progress, assignments);
    next
}

fn judge(game: &mut Game, own: CraftId, mission: &Mission, progress: &mut Progress) -> Option<Tick> {
    let now = game.tick();
    if let Some(craft) = game.craft(own) {
        progress.tally(craft.vessel_propellant(), craft.vessel_hp());
    }
    if let Some(reason) = broken_limit(game, own, mission, progress) {
        progress.finish(now, Some(reason.clone()));
        emit(game, EventKind::MissionFailed { craft: own, reason });
        return None;
    }
    while progress.open_goals().next().is_some() {
        let craft = subject(game, mission, own)?;
        let prospects =
            progress.open_goals().map(|goal| (goal, goal_prospect(mission, progress, goal, craft)));
        let goal = match first_holding(prospects) {
            Ok(goal) => goal,
            Err(look) => return look.into_iter().chain(mission.time_limit.map(ticks_in)).min(),
        };
        emit(game, EventKind::GoalMet { craft: own, goal });
        progress.meet_goal(goal, now);
    }
    progress.finish(now, None);
    emit(game, EventKind::MissionComplete { craft: own });
    None
}

fn goal_prospect(mission: &Mission, progress: &Progress, goal: usize, craft: Craft<'_>) -> Prospect {
    let check = &progress.goals()[goal].goal;
    // A gate that is asked for twice running must be passed twice.
    let repeats = progress
        .splits()
        .last()
        .filter(|last| check.gate().is_some() && progress.goals()[last.goal].goal == *check);
    match repeats.map(|last| last.tick.saturating_add(GATE_TICKS as Tick + 1)) {
        Some(clear) if clear > craft.game.tick() => Prospect::NotBefore(Some(clear)),
        // Runs are told apart by a tick.
        _ if mission.challenge.is_some() => exact_prospect(check, craft),
        _ => prospect(check, craft),
    }
}

fn broken_limit(game: &Game, own: CraftId, mission: &Mission, progress: &Progress) -> Option<String> {
    let over = |limit: Option<f64>, value: f64| limit.is_some_and(|limit| value > limit);
    if let Some(cause) = progress.loss() {
        Some(cause.to_owned())
    } else if subject(game, mission, own).is_none() {
        Some("every ship has been lost".into())
    } else if over(mission.damage_limit, progress.damage()) {
        Some(format!("{} took too much damage", display_name(game, own)))
    } else if over(mission.propellant_limit, progress.burnt()) {
        Some("the propellant allowed has been burnt".into())
    } else {
        mission.time_limit.filter(|&limit| game.tick() >= ticks_in(limit)).map(|_| "time ran out".into())
    }
}
