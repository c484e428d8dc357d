//! Making and breaking the link between two ports. A free port has a beacon, by which the world tells of another
//! that is near.

use periapse_physics::BodyId;

use crate::query::{display_name, expect_craft};
use crate::state::{Link, Sensor};
use crate::wake::{Change, notify};
use crate::{Berthing, Craft, CraftId, Game, PortId, Refusal};

/// Gives the fleet's newest craft its ports, all free.
pub(crate) fn open_ports(game: &mut Game, id: CraftId) {
    game.state.docking.ports_of(id).for_each(|port| add_beacon(game, port));
}

/// Makes two craft one assembly, as they stand.
pub(crate) fn link(game: &mut Game, berthing: Berthing) {
    let Some(approach) = game.approach(berthing) else { return };
    berthing.ports().into_iter().for_each(|port| remove_beacon(game, port));
    game.state.docking.set_link(Link {
        berthing,
        since: game.tick(),
        offset: approach.offset,
        angle: approach.angle,
    });
    let [visitor, host] = bodies_of(game, berthing);
    game.world.join(host, visitor);
    notify(game, Change::Linked(berthing));
}

/// Breaks a link, with no impulse.
pub(super) fn unlink(game: &mut Game, berthing: Berthing) {
    let [visitor, host] = bodies_of(game, berthing);
    game.world.separate(host, visitor);
    game.state.docking.clear_link(berthing);
    berthing.ports().into_iter().for_each(|port| add_beacon(game, port));
    notify(game, Change::Unlinked(berthing));
}

/// The lead of the vessel that `other` is part of, if that is docked with this craft's, directly or not.
pub(super) fn docked_vessel(game: &Game, id: CraftId, other: CraftId) -> Result<Craft<'_>, Refusal> {
    let lead = game.state.members(id).contains(&other).then(|| expect_craft(game, other).lead());
    lead.filter(|lead| lead.id() != id)
        .ok_or_else(|| Refusal::NotDockedWith { target: display_name(game, other) })
}

/// The visitor's body, then the host's.
pub(super) fn bodies_of(game: &Game, berthing: Berthing) -> [BodyId; 2] {
    berthing.ports().map(|port| game.state.fleet[port.craft].body())
}

fn add_beacon(game: &mut Game, port: PortId) {
    let Some(view) = game.port(port) else { return };
    let (body, offset, range) = (view.craft().body(), view.spec().position, view.beacon_range());
    let beacon = game.world.add_beacon(body, offset, range);
    game.state.docking.replace_beacon(port, Some(beacon));
    game.state.sensors.insert(beacon, Sensor::Port(port));
}

pub(super) fn remove_beacon(game: &mut Game, port: PortId) {
    if let Some(beacon) = game.state.docking.replace_beacon(port, None) {
        game.world.remove_sensor(beacon);
        game.state.sensors.remove(beacon);
    }
}
