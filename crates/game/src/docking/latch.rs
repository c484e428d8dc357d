//! Latching, drawing together and letting go.

use periapse_physics::Tick;

use super::link::{bodies_of, docked_vessel, link, remove_beacon, unlink};
use super::passage::{pairing, set_passage};
use crate::body::inverse_effective_mass;
use crate::class::mated_pose;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::Passage;
use crate::wake::{Change, notify};
use crate::{Berthing, Craft, CraftId, EventKind, Game, PortId, Refusal, autopilot, seconds_in};

/// How long drawing together takes at least and at most, s.
const DRAWING_TIME: [f64; 2] = [4.0, 20.0];
/// The mean speed at which ports are drawn together, within those times, m/s.
const DRAWING_SPEED: f64 = 1.5;
/// The speed at which undocked ports part, m/s.
const PARTING_SPEED: f64 = 0.35;
/// The least at which the craft themselves do, m/s: a push at a port far off centre goes mostly into turning.
const LEAST_DRIFT: f64 = 0.12;

/// Two free ports of different craft are close: latch them, or watch the approach.
pub(crate) fn on_ports_near(game: &mut Game, a: PortId, b: PortId) {
    let Some(berthing) = pairing(game, a, b) else { return };
    let latches = game.approach(berthing).is_some_and(|approach| approach.latches());
    if latches && !game.state.docking.is_parting(berthing) {
        return latch(game, berthing);
    }
    if game.state.docking.passage(berthing).is_none() {
        game.state.docking.set_passage(berthing, Some(Passage { parting: false, open: false }));
    }
    notify(game, Change::Passage(berthing));
}

fn latch(game: &mut Game, berthing: Berthing) {
    let (craft, to) = (berthing.own.craft, berthing.berth.craft);
    let (visitors, hosts) = (game.state.members(craft), game.state.members(to));
    set_passage(game, berthing, None);
    link(game, berthing);
    notify(game, Change::Latched(berthing));
    emit(game, EventKind::Docked { craft, to });
    // The visitor's autopilot ends at the latch. So does any other on board that was coming here, or needed that port.
    autopilot::disengage(game, craft);
    for (side, others) in [(&visitors, &hosts), (&hosts, &visitors)] {
        for &member in side {
            let is_moot = |bound_for: Berthing| {
                others.contains(&bound_for.berth.craft) || berthing.ports().contains(&bound_for.own)
            };
            if expect_craft(game, member).reservation().is_some_and(is_moot) {
                autopilot::disengage(game, member);
            }
        }
    }
}

pub(crate) fn draw_together(game: &mut Game, own: PortId) -> Option<Tick> {
    game.port(own)?;
    let link = game.state.docking.link(own).filter(|link| link.berthing.own == own)?;
    let duration = (link.offset.length() / DRAWING_SPEED).clamp(DRAWING_TIME[0], DRAWING_TIME[1]);
    let progress = (seconds_in((game.tick() + 1).saturating_sub(link.since)) / duration).min(1.0);
    // Smoothstep, so that the motion starts and ends at rest.
    let left = 1.0 - progress * progress * (3.0 - 2.0 * progress);
    let (own, berth) = (game.port(own)?.spec(), game.port(link.berthing.berth)?.spec());
    let pose = mated_pose(own, berth, link.offset * left, link.angle * left);
    let [visitor, host] = bodies_of(game, link.berthing);
    game.world.set_link(host, visitor, pose);
    (progress < 1.0).then(|| game.tick() + 1)
}

pub(crate) fn undock(game: &mut Game, id: CraftId) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    let own_link = |part: Craft| Some((part.id(), part.mooring()?, part.docked_to()?));
    let (own, berthing, from) = craft.vessel().into_iter().find_map(own_link).ok_or(Refusal::NotDocked)?;
    part(game, berthing, own, from)
}

/// Lets go of another craft of the assembly, by the link through which its vessel is reached.
pub(crate) fn undock_from(game: &mut Game, id: CraftId, other: CraftId) -> Result<(), Refusal> {
    let vessel = docked_vessel(game, id, other)?.vessel();
    let links =
        vessel.iter().flat_map(|part| game.state.docking.mates(part.id()).map(|link| (part.id(), link)));
    let towards_us = links.into_iter().find(|&(part, (_, mate))| game.state.branch(mate, part).contains(&id));
    let (from, (berthing, mate)) = towards_us.ok_or(Refusal::NotDocked)?;
    part(game, berthing, mate, from)
}

/// Releases the link between two craft, with a gentle push.
fn part(game: &mut Game, berthing: Berthing, id: CraftId, from: CraftId) -> Result<(), Refusal> {
    unlink(game, berthing);
    let berth = game.port(berthing.berth).ok_or(Refusal::NotDocked)?;
    let (point, axis) = (berth.position(), berth.outward());
    let ([visitor, host], world) = (bodies_of(game, berthing), &mut game.world);
    let inverse_mass = |body| inverse_effective_mass(world, body, point, axis);
    let at_ports = PARTING_SPEED / (inverse_mass(visitor) + inverse_mass(host));
    let at_centres = LEAST_DRIFT / (1.0 / world.assembly(visitor).mass + 1.0 / world.assembly(host).mass);
    let impulse = axis * at_ports.max(at_centres);
    world.apply_impulse(visitor, impulse, point);
    world.apply_impulse(host, -impulse, point);
    set_passage(game, berthing, Some(Passage { parting: true, open: true }));
    notify(game, Change::Passage(berthing));
    emit(game, EventKind::Undocked { craft: id, from });
    Ok(())
}

/// Ends every passage and link of a craft that is about to leave the game, and puts out its beacons.
pub(crate) fn detach(game: &mut Game, id: CraftId) {
    let involves = |pair: &Berthing| pair.ports().iter().any(|port| port.craft == id);
    let passages: Vec<_> = game.state.docking.passages().map(|(pair, _)| pair).filter(involves).collect();
    passages.into_iter().for_each(|berthing| set_passage(game, berthing, None));
    for port in game.state.docking.ports_of(id) {
        if let Some(link) = game.state.docking.link(port) {
            unlink(game, link.berthing);
        }
        if let Some(visitor) = game.state.docking.reserved_for(port) {
            game.state.members(visitor).into_iter().for_each(|member| notify(game, Change::Target(member)));
        }
        remove_beacon(game, port);
    }
}
