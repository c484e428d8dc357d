//! What docking earns: propellant, repairs and ammunition.

use periapse_physics::Tick;

use crate::emit::emit;
use crate::query::expect_craft;
use crate::wake::SERVICE_PERIOD;
use crate::{CraftId, EventKind, Game, PortView, Refusal, helm};

/// Seconds that an empty magazine takes to fill.
const REARMING_TIME: u32 = 20;

pub(crate) fn refuel(game: &mut Game, id: CraftId, amount: Option<f64>) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    let donor = expect_craft(game, craft.docked_to().ok_or(Refusal::NotDocked)?);
    let (own, theirs, from) = (craft.propellant(), donor.propellant(), donor.id());
    let room = craft.class().propellant - own;
    if amount.is_some_and(|amount| amount.is_nan() || amount < 0.0) {
        return Err(Refusal::NegativeAmount);
    }
    if room <= 0.0 {
        return Err(Refusal::TankFull);
    }
    if theirs <= 0.0 {
        return Err(Refusal::NoPropellant { craft: donor.name().into() });
    }
    let amount = amount.unwrap_or(room).min(room).min(theirs);
    transfer_mass(game, from, id, 0.0, amount);
    emit(game, EventKind::Refuelled { craft: id, from, amount });
    Ok(())
}

/// Moves stores and propellant between docked craft, kg. The assembly keeps its centre of mass and its momenta.
fn transfer_mass(game: &mut Game, from: CraftId, to: CraftId, stores: f64, propellant: f64) {
    let loads = [(from, -1.0), (to, 1.0)].map(|(id, sign)| {
        let craft = expect_craft(game, id);
        (id, craft.empty_mass() + sign * stores, craft.propellant() + sign * propellant)
    });
    game.world.move_mass(game.state.fleet[from].body(), game.state.fleet[to].body(), stores + propellant);
    // Set again from the parts, so that rounding leaves nothing in a tank that was emptied.
    loads
        .into_iter()
        .for_each(|(id, empty_mass, propellant)| helm::set_load(game, id, empty_mass, propellant));
}

/// One round of repairs and ammunition from each craft that this one is docked with.
pub(crate) fn service(game: &mut Game, id: CraftId) -> Option<Tick> {
    let hosts: Vec<_> = game.craft(id)?.ports().filter_map(PortView::mate).map(|port| port.craft).collect();
    let mut busy = false;
    for host in hosts {
        busy |= repair(game, id, host) | rearm(game, id, host);
    }
    busy.then(|| game.tick() + SERVICE_PERIOD)
}

fn repair(game: &mut Game, id: CraftId, host: CraftId) -> bool {
    let (rate, most) = (expect_craft(game, host).class().repair, expect_craft(game, id).class().hp);
    game.state.fleet[id].repair(rate, most)
}

fn rearm(game: &mut Game, id: CraftId, host: CraftId) -> bool {
    let (fleet, mut moved) = (&mut game.state.fleet, 0.0);
    for (index, weapon) in game.classes[fleet[id].class()].centred().weapons.iter().enumerate() {
        let missing = weapon.rounds.saturating_sub(fleet[id].guns.rounds(index));
        let rounds =
            fleet[host].issue_rounds(missing.min(weapon.rounds.div_ceil(REARMING_TIME)), weapon.mass);
        fleet[id].guns.add_rounds(index, rounds);
        moved += f64::from(rounds) * weapon.mass;
    }
    if moved > 0.0 {
        transfer_mass(game, host, id, moved, 0.0);
    }
    moved > 0.0
}
