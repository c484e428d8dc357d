//! Craft in air: their airframes, their parachutes, and what heat does to them.

use periapse_physics::{Airframe, BodyId, Canopy, CanopyState};

use crate::emit::emit;
use crate::query::expect_craft;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Game, ObjectId, Refusal};

/// Tells the world how a new craft meets the air. Where there is none, only parachutes have anything to remember.
pub(crate) fn add_airframe(game: &mut Game, id: CraftId) {
    let craft = expect_craft(game, id);
    let (class, body) = (craft.class(), craft.body());
    if class.parachutes.is_empty() && game.scenario.celestials.iter().all(|spec| spec.atmosphere.is_none()) {
        return;
    }
    let aero = class.aero.unwrap_or_default();
    let airframe = aero
        .drag_area
        .into_iter()
        .fold(Airframe::new(aero.nose_radius, aero.heat_limit), Airframe::drag_area);
    let canopies = class
        .parachutes
        .iter()
        .map(|spec| Canopy::new(spec.drag_area, spec.opens_at, spec.limit, craft.tie_of(spec)));
    let airframe = canopies.fold(airframe, Airframe::canopy);
    game.world.set_airframe(body, airframe);
}

/// Arms one of a craft's own parachutes, or all those of its vessel.
pub(crate) fn arm_parachutes(game: &mut Game, id: CraftId, only: Option<usize>) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    let of_part = |part: Craft<'_>| {
        let states = part.parachutes().map(|(_, state)| state).enumerate();
        states.map(|(index, state)| (part.body(), index, state)).collect::<Vec<_>>()
    };
    let mut chosen: Vec<_> = craft.vessel().into_iter().flat_map(of_part).collect();
    chosen.retain(|&(body, index, _)| only.is_none_or(|only| (body, index) == (craft.body(), only)));
    if chosen.is_empty() {
        return Err(Refusal::NoParachute { craft: craft.name().into() });
    }
    if chosen.iter().all(|(.., state)| matches!(state, CanopyState::Torn | CanopyState::Released)) {
        return Err(Refusal::ParachuteSpent);
    }
    chosen.into_iter().for_each(|(body, index, _)| game.world.arm_canopy(body, index));
    Ok(())
}

/// Tells of a parachute that has opened or torn.
pub(crate) fn on_canopy(game: &mut Game, body: BodyId, event: impl FnOnce(CraftId) -> EventKind) {
    if let ObjectId::Craft(craft) = game.id_of(body) {
        emit(game, event(craft));
        notify(game, Change::Struck(craft));
    }
}
