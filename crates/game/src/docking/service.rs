//! What docking earns: propellant, repairs and ammunition.

use periapse_physics::Tick;

use super::link::docked_vessel;
use crate::emit::emit;
use crate::query::{Plumbing, display_name, expect_craft};
use crate::wake::{Change, SERVICE_PERIOD, notify};
use crate::{Craft, CraftId, EventKind, Fuelling, Game, PortView, Refusal, helm};

/// Seconds that an empty magazine takes to fill.
const REARMING_TIME: u32 = 20;

pub(crate) fn refuel(
    game: &mut Game,
    id: CraftId,
    Fuelling { with, amount }: Fuelling,
) -> Result<(), Refusal> {
    pump(game, partner(game, id, with)?, id, amount, Refusal::TankFull)
}

pub(crate) fn supply(
    game: &mut Game,
    id: CraftId,
    Fuelling { with, amount }: Fuelling,
) -> Result<(), Refusal> {
    let to = partner(game, id, with)?;
    pump(game, id, to, amount, Refusal::NoRoom { craft: display_name(game, to) })
}

/// The lead of the other vessel: the one named, or else the one that this is docked to.
fn partner(game: &Game, id: CraftId, named: Option<CraftId>) -> Result<CraftId, Refusal> {
    let docked = || expect_craft(game, id).vessel().into_iter().find_map(Craft::docked_to);
    Ok(docked_vessel(game, id, named.or_else(docked).ok_or(Refusal::NotDocked)?)?.id())
}

/// Moves propellant from one vessel to another. It comes from the tanks that are dropped first, and goes to those
/// that are kept longest.
fn pump(
    game: &mut Game,
    from: CraftId,
    to: CraftId,
    amount: Option<f64>,
    if_full: Refusal,
) -> Result<(), Refusal> {
    let room = |craft: Craft<'_>| (craft.class().propellant - craft.propellant()).max(0.0);
    let (mut giving, mut taking) = (tanks(game, from, Craft::propellant), tanks(game, to, room));
    let total = |tanks: &[Tank]| tanks.iter().map(|tank| tank.amount).sum::<f64>();
    if amount.is_some_and(|amount| amount.is_nan() || amount < 0.0) {
        return Err(Refusal::NegativeAmount);
    }
    if total(&taking) <= 0.0 {
        return Err(if_full);
    }
    if total(&giving) <= 0.0 {
        return Err(Refusal::NoPropellant { craft: display_name(game, from) });
    }
    let amount = amount.unwrap_or(f64::INFINITY).min(total(&taking)).min(total(&giving));
    taking.reverse();
    [&mut giving, &mut taking].into_iter().for_each(|tanks| share_out(tanks, amount));
    for source in &mut giving {
        for sink in &mut taking {
            let moved = source.amount.min(sink.amount).min(expect_craft(game, source.craft).propellant());
            (source.amount, sink.amount) = (source.amount - moved, sink.amount - moved);
            if moved > 0.0 {
                transfer_mass(game, source.craft, sink.craft, 0.0, moved);
            }
        }
    }
    emit(game, EventKind::Refuelled { craft: to, from, amount });
    Ok(())
}

/// What one part can give or take, kg.
struct Tank {
    craft: CraftId,
    drops_in: u32,
    amount: f64,
}

/// A vessel's, in the order in which they are dropped.
fn tanks<'a>(game: &'a Game, id: CraftId, amount: impl Fn(Craft<'a>) -> f64) -> Vec<Tank> {
    let parts = Plumbing::of_vessel(expect_craft(game, id)).parts.into_iter();
    let mut tanks: Vec<_> = parts
        .map(|part| Tank { craft: part.craft.id(), drops_in: part.drops_in, amount: amount(part.craft) })
        .collect();
    tanks.sort_by_key(|tank| tank.drops_in);
    tanks
}

/// Cuts the amounts down until they add up to `total`, from the end. Tanks that are dropped together are cut alike,
/// so that a vessel stays in balance.
fn share_out(tanks: &mut [Tank], mut total: f64) {
    for group in tanks.chunk_by_mut(|a, b| a.drops_in == b.drops_in) {
        let sum: f64 = group.iter().map(|tank| tank.amount).sum();
        if sum > total {
            group.iter_mut().for_each(|tank| tank.amount = total * (tank.amount / sum));
        }
        total = (total - sum).max(0.0);
    }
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
    let is_mended = rate > 0.0 && game.state.fleet[id].mend_fitting();
    if is_mended {
        notify(game, Change::Drive(id));
    }
    game.state.fleet[id].repair(rate, most) || is_mended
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
