//! What an autopilot decides, and doing it.

use periapse_physics::Tick;
use periapse_pilot::Command;

use super::engage::accept;
use super::hold::Holding;
use crate::state::Guidance;
use crate::{CraftId, Game, air, helm, staging, ticks_in};

/// What to do until the next decision.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) guidance: Guidance,
    /// Until the next decision. If they are infinite, it sleeps until the craft is disturbed.
    pub(super) seconds: f64,
    /// Where to set the throttle that stays set, if anywhere.
    pub(super) engines: Option<f64>,
    pub(super) chore: Option<Chore>,
}

/// What a leg may do besides steering.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chore {
    Stage,
    ArmParachutes,
}

impl From<Command> for Step {
    fn from(command: Command) -> Self {
        Self {
            guidance: Guidance::Firings(command.firings),
            seconds: command.seconds,
            engines: Some(0.0),
            chore: None,
        }
    }
}

impl From<Holding> for Step {
    fn from(Holding { guidance, seconds }: Holding) -> Self {
        Self { guidance, seconds, engines: None, chore: None }
    }
}

/// Returns when to decide again.
pub(super) fn apply(game: &mut Game, id: CraftId, step: Step) -> Option<Tick> {
    accept(game, id);
    helm::set_guidance(game, id, step.guidance);
    step.engines.into_iter().for_each(|level| helm::set_engines(game, id, level));
    // A leg asks only for what it has seen to be possible.
    match step.chore {
        Some(Chore::Stage) => staging::stage(game, id).ok(),
        Some(Chore::ArmParachutes) => air::arm_parachutes(game, id, None).ok(),
        None => None,
    };
    Some(game.tick().saturating_add(ticks_in(step.seconds))).filter(|&tick| tick != Tick::MAX)
}
