//! The job of a craft that fights by itself: it decides, and then that is carried out.

use periapse_physics::Tick;

use super::gunnery::open_fire;
use super::picket::{self, Decision};
use super::plot::Plot;
use super::{raider, wingman};
use crate::state::Guidance;
use crate::{Behaviour, CraftId, Game, helm, staging};

pub(crate) fn run(game: &mut Game, id: CraftId, plot: &mut Plot) -> Option<Tick> {
    let craft = game.craft(id)?;
    let flies = craft.is_autonomous() && (craft.behaviour().attacks() || craft.duty().is_some());
    if flies && craft.stage_orders_due() > 0 {
        staging::drop_spent(game, id);
        *plot = Plot::default();
    }
    if flies {
        wingman::review(game, id);
    }
    let craft = game.craft(id)?;
    let Decision { firings, volleys, wait } = match (craft.duty(), craft.behaviour()) {
        _ if !craft.is_autonomous() => Decision::default(),
        (Some(duty), _) => wingman::decide(craft, duty, plot),
        (None, Behaviour::Passive | Behaviour::Guard | Behaviour::Hostile) => picket::decide(craft, plot),
        (None, _) => raider::decide(craft, plot),
    };
    let (is_on_autopilot, holds_fire) = (craft.autopilot().is_some(), craft.holds_fire());
    if !is_on_autopilot {
        let firings = firings.filter(|_| craft.docked_to().is_none());
        helm::set_guidance(game, id, firings.map_or(Guidance::None, Guidance::Firings));
    }
    volleys.into_iter().filter(|_| !holds_fire).for_each(|volley| open_fire(game, id, volley));
    wait.map(|wait| game.tick() + wait)
}
