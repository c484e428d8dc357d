//! Going on to the next enemy after a kill.

use periapse_game::{Action, Attitude, Craft, CraftId, Game, Order};

use crate::lookup::player_ship;

/// The enemy that the player's ship has selected, noted before a frame.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    enemy: CraftId,
    is_held_on: bool,
}

impl Aim {
    /// None if the ship has selected no enemy.
    pub fn of(game: &Game) -> Option<Self> {
        let ship = player_ship(game)?;
        let enemy = ship.target()?.object.craft().filter(|&id| ship.is_enemy_of(id))?;
        Some(Self {
            enemy,
            is_held_on: ship.autopilot().and_then(|pilot| pilot.attitude()) == Some(Attitude::Target),
        })
    }

    /// If that enemy is gone by now, the orders that aim at the nearest on the radar in the same way.
    pub fn renewal(self, game: &Game) -> Vec<Order> {
        let Some(ship) = player_ship(game).filter(|_| game.craft(self.enemy).is_none()) else {
            return Vec::new();
        };
        let enemies = game.fleet().filter(|other| other.is_enemy_of(ship.id())).map(Craft::object);
        let nearest = enemies
            .filter(|&enemy| ship.detects(enemy))
            .min_by(|&a, &b| ship.gap_to(a).total_cmp(&ship.gap_to(b)));
        let actions = nearest.into_iter().flat_map(|enemy| {
            [Action::Select(Some(enemy.id().into()))]
                .into_iter()
                .chain(self.is_held_on.then_some(Action::Hold(Attitude::Target)))
        });
        actions.map(|action| Order::new(ship.id(), action)).collect()
    }
}
