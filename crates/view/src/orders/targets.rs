//! The order in which the keys cycle through targets.

use periapse_game::{Craft, Game, Kind, Object, ObjectId, Target};

use crate::choice::Choice;
use crate::lookup::player_ship;
use crate::site;
use crate::vessel::{is_attached, leads};

/// How many of the nearest rocks cycling visits, in a ship that can shoot them.
const ROCKS_CYCLED: usize = 3;

/// The next or the previous enemy in a fight. Otherwise it cycles through everything, and "no target" too.
pub(crate) fn neighbouring_target(game: &Game, present: Option<Choice>, forwards: bool) -> Option<Choice> {
    let mut cycle: Vec<_> = enemies(game).map(Some).collect();
    if cycle.is_empty() {
        cycle = targets(game, present).into_iter().map(Some).chain([None]).collect();
    }
    if !forwards {
        cycle.reverse();
    }
    let place = cycle.iter().position(|&target| target == present).map_or(0, |place| place + 1);
    cycle[place % cycle.len()]
}

/// The enemies that the player's ship can see, if it is armed.
fn enemies(game: &Game) -> impl Iterator<Item = Choice> {
    let ship = player_ship(game).filter(|ship| ship.armed().is_some());
    let is_seen = move |craft: &Craft<'_>| {
        ship.is_some_and(|ship| craft.is_enemy_of(ship.id()) && ship.detects(craft.object()))
    };
    leads(game).filter(is_seen).map(|craft| craft.object().id().into())
}

/// What can be cycled through: enemies, other craft with the free ports of a near one, rocks, the primary's
/// sites, and celestials.
fn targets(game: &Game, present: Option<Choice>) -> Vec<Choice> {
    let Some(ship) = player_ship(game) else {
        let apart = game.named_objects().filter(|&object| !is_attached(object));
        return apart.map(|object| object.id().into()).collect();
    };
    let is_enemy = |craft: &Craft<'_>| craft.is_enemy_of(ship.id());
    let mut others: Vec<_> = leads(game).filter(|craft| craft.id() != ship.id()).collect();
    others.retain(|craft| !is_enemy(craft) || ship.detects(craft.object()));
    others.sort_by_key(|craft| !is_enemy(craft));

    let mut cycle = Vec::new();
    for craft in others {
        let object = craft.object().id();
        cycle.push(object.into());
        if ship.reference() == Some(object) && craft.class().station && !is_enemy(&craft) {
            let offered = craft.ports().filter(|port| port.offer_to(ship).is_some());
            cycle.extend(offered.map(|port| Choice::Body(Target { object, port: Some(port.id().index) })));
        }
    }
    let named_rocks = game.named_objects().filter(|object| object.kind() == Kind::Rock).map(Object::id);
    cycle.extend(named_rocks.chain(nearest_rocks(game, ship)).map(Choice::from));
    cycle.extend(ship.primary().into_iter().flat_map(|id| site::all_on(game, id)).map(Choice::Site));
    cycle.extend(game.celestials().map(|body| Choice::from(body.id())));
    cycle.extend(present.filter(|present| !cycle.contains(present)));
    cycle
}

fn nearest_rocks(game: &Game, ship: Craft<'_>) -> Vec<ObjectId> {
    let Some(radar) = ship.class().radar else { return Vec::new() };
    let mut rocks = Vec::new();
    game.for_each_near(ship.motion().position, radar.lock, |object| {
        if object.kind() == Kind::Rock && object.name().is_none() && ship.can_lock(object) {
            rocks.push((ship.gap_to(object), object.id()));
        }
    });
    rocks.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    rocks.into_iter().take(ROCKS_CYCLED).map(|(_, id)| id).collect()
}
