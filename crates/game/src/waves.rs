//! A mission's waves, which are looked at as often as its goals are.

use periapse_physics::Tick;

use crate::emit::emit;
use crate::mission::{Prospect, first_holding, prospect, subject};
use crate::query::display_name;
use crate::state::{HeldWave, MISSION_CRAFT};
use crate::{EventKind, Game, fleet};

/// Brings in the first wave that is due. That makes this job due again, for the rest.
pub(crate) fn run(game: &mut Game) -> Option<Tick> {
    game.state.mission.as_ref().filter(|progress| progress.end().is_none())?;
    let index = match first_holding(game.state.waves.iter().map(|wave| outlook(game, wave)).enumerate()) {
        Ok(index) => index,
        Err(look) => return look,
    };
    let HeldWave { wave, craft, .. } = game.state.waves.remove(index);
    emit(game, EventKind::Wave { wave });
    for id in craft {
        // One that stayed away would pass for destroyed, and win the mission.
        if let Err(error) = fleet::bring_in(game, id) {
            let cause = format!("{} cannot arrive: {error}", display_name(game, id));
            game.state.mission.as_mut()?.note_loss(cause);
        }
    }
    None
}

fn outlook(game: &Game, wave: &HeldWave) -> Prospect {
    let by_condition = wave
        .when
        .as_ref()
        .zip(game.scenario.mission.as_ref().and_then(|mission| subject(game, mission, MISSION_CRAFT)))
        .map(|(check, craft)| prospect(check, craft));
    match by_condition.unwrap_or(Prospect::NotBefore(None)) {
        Prospect::NotBefore(look) if wave.at.is_none_or(|at| at > game.tick()) => {
            Prospect::NotBefore(look.into_iter().chain(wave.at).min())
        }
        _ => Prospect::Holds,
    }
}
