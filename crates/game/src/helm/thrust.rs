//! Adding up all that asks for thrust, and handing it to the world.

use periapse_physics::{BodyId, Thrust, Tick};
use periapse_pilot::{Firing, Wrench};

use super::allocation::firings_for;
use crate::emit::emit;
use crate::state::Guidance;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, FlightModel, Game, ObjectId, arcade};

/// Shuts down whatever was set to stay on.
pub(crate) fn cut_throttles(game: &mut Game, id: CraftId) {
    game.state.fleet[id].helm.cut_throttles();
    notify(game, Change::Controls(id));
}

pub(crate) fn set_guidance(game: &mut Game, id: CraftId, guidance: Guidance) {
    if game.state.fleet[id].helm.set_guidance(guidance) {
        notify(game, Change::Guidance(id));
    }
}

/// Changes what a craft carries, kg, and leaves its velocity as it is.
pub(crate) fn set_load(game: &mut Game, id: CraftId, empty_mass: f64, propellant: f64) {
    let craft = &mut game.state.fleet[id];
    craft.set_empty_mass(empty_mass);
    game.world.set_mass(craft.body(), empty_mass + propellant);
    notify(game, Change::Mass(id));
}

pub(crate) fn on_burnout(game: &mut Game, body: BodyId) {
    if let ObjectId::Craft(craft) = game.id_of(body) {
        emit(game, EventKind::OutOfPropellant { craft });
        notify(game, Change::Mass(craft));
    }
}

pub(crate) fn run(game: &mut Game, id: CraftId) -> Option<Tick> {
    let craft = game.craft(id)?;
    if let FlightModel::Arcade(model) = craft.class().flight {
        return arcade::fly(game, id, model);
    }
    let (body, (firings, thrust)) = (craft.body(), thrust_of(craft));
    if game.state.fleet[id].helm.set_firings(firings) {
        notify(game, Change::Firings(id));
    }
    if game.world.thrust(body) != thrust {
        game.world.set_thrust(body, thrust);
        notify(game, Change::Thrust);
    }
    None
}

/// What each thruster does now, and what that and station-keeping add up to about the craft's own centre.
fn thrust_of(craft: Craft<'_>) -> (Vec<Firing>, Thrust) {
    let helm = &craft.state.helm;
    if craft.propellant() <= 0.0 {
        return (vec![Firing::OFF; helm.direct().len()], Thrust::NONE);
    }
    let mut firings = match helm.guidance() {
        Guidance::Firings(firings) => firings.clone(),
        Guidance::Torque(torque) => firings_for(craft, helm.controls(), helm.engines(), *torque),
        Guidance::None => firings_for(craft, helm.controls(), helm.engines(), 0.0),
    };
    let keeping = craft.station_keeping().unwrap_or_default();
    // Station-keeping pushes through the centre of the assembly.
    let mut wrench =
        Wrench::new(keeping.force, keeping.torque + craft.assembly_centre().perp_dot(keeping.force));
    let mut mass_flow = keeping.mass_flow;
    for ((firing, direct), thruster) in firings.iter_mut().zip(helm.direct()).zip(craft.class().layout()) {
        firing.throttle = (firing.throttle + direct).clamp(-thruster.reverse, 1.0);
        wrench = wrench + thruster.wrench(*firing);
        mass_flow += thruster.mass_flow(*firing);
    }
    let thrust =
        Thrust { force: wrench.force, torque: wrench.torque, mass_flow, dry_mass: craft.empty_mass() };
    (firings, if mass_flow > 0.0 { thrust } else { Thrust::NONE })
}
