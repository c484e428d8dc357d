//! The craft that are docked with a ship, and which of them its keys mean.

use periapse_game::{Craft, Game, PortId, PortView};

use crate::lookup::is_visiting;

/// Another vessel of a ship's assembly.
#[derive(Clone, Copy)]
pub(crate) struct Docked<'a> {
    /// Its lead.
    pub craft: Craft<'a>,
    /// The link that holds it: the port on the ship's side, and then its own.
    pub link: [PortView<'a>; 2],
}

/// Every vessel that is docked with the ship's, directly or not, the nearer links first.
pub(crate) fn docked<'a>(game: &'a Game, ship: Craft<'a>) -> Vec<Docked<'a>> {
    let mut found: Vec<Docked<'a>> = Vec::new();
    let (mut next, mut searched) = (Some(ship), 0);
    while let Some(vessel) = next {
        for near in vessel.vessel().into_iter().flat_map(Craft::ports) {
            let Some(far) = near.mate().and_then(|mate| game.port(mate)) else { continue };
            let craft = far.craft().lead();
            if craft.id() != ship.id() && found.iter().all(|known| known.craft.id() != craft.id()) {
                found.push(Docked { craft, link: [near, far] });
            }
        }
        next = found.get(searched).map(|docked| docked.craft);
        searched += 1;
    }
    found
}

/// The docked vessel that the ship has selected: the one held by the selected port, or else the target itself.
pub(crate) fn selected<'a>(game: &'a Game, ship: Craft<'a>) -> Option<Docked<'a>> {
    let (craft, port) = (ship.target()?.object.craft()?, selected_port(ship));
    let all = docked(game, ship);
    let by_port = all.iter().find(|docked| docked.link.iter().any(|end| Some(end.id()) == port));
    by_port.or_else(|| all.iter().find(|docked| docked.craft.id() == craft)).copied()
}

/// The vessel that is released, drawn on or supplied: the one selected, or else the one that the ship is docked to.
pub(crate) fn partner<'a>(game: &'a Game, ship: Craft<'a>) -> Option<Docked<'a>> {
    selected(game, ship).or_else(|| moored(game, ship))
}

/// Whether the docking key lets go. A host with nothing selected uses it to dock with yet another craft, if it can.
pub(crate) fn key_releases(game: &Game, ship: Craft<'_>) -> bool {
    is_visiting(ship)
        || selected(game, ship).is_some()
        || (moored(game, ship).is_some() && ship.likely_berth().is_none())
}

/// The vessel that an order which names none is about.
pub(crate) fn moored<'a>(game: &'a Game, ship: Craft<'a>) -> Option<Docked<'a>> {
    let other = ship.vessel().into_iter().find_map(Craft::docked_to)?;
    docked(game, ship).into_iter().find(|docked| docked.link[1].craft().id() == other)
}

pub(crate) fn selected_port(ship: Craft<'_>) -> Option<PortId> {
    let target = ship.target()?;
    Some(PortId { craft: target.object.craft()?, index: target.port? })
}

/// The ports that are worth steering from: the ship's own, and the free ones of what is docked with it.
pub(crate) fn steering_ports(game: &Game, ship: Craft<'_>) -> Vec<PortId> {
    // A first port that faces forward is what the ship steers from and docks by already.
    let own = ship.ports().filter(|port| port.id().index > 0 || port.spec().direction_deg != 0.0);
    let others = docked(game, ship).into_iter().flat_map(|docked| docked.craft.ports());
    own.map(PortView::id).chain(others.filter(|port| port.mate().is_none()).map(PortView::id)).collect()
}

/// What the ship steers from, in words.
pub(crate) fn steering_name(game: &Game, ship: Craft<'_>) -> String {
    match ship.steering_port().and_then(|id| game.port(id)) {
        Some(port) if port.craft().id() == ship.id() => port.spec().name.clone(),
        Some(port) => format!("{} {}", port.craft().name(), port.spec().name),
        None => "own nose".into(),
    }
}

/// Whether the ship lies at a station's berth, and so is going nowhere. In a stack of ships it still flies.
pub(crate) fn is_berthed(game: &Game, ship: Craft<'_>) -> bool {
    let host = ship.mooring().filter(|link| link.own.craft == ship.id()).map(|link| link.berth.craft);
    host.and_then(|id| game.craft(id)).is_some_and(|host| host.class().station)
}
