//! The ships that the player commands, and the orders that keys give them.

use periapse_game::{Action, Command, Craft, CraftId, Duty, Game, Order};

use crate::lookup::{name_of, player_ship};

#[derive(Clone, Copy)]
pub(crate) enum WingOrder {
    Attack,
    Escort,
    HoldPosition,
    Return,
    HoldFire,
}

/// The armed ships on the player's side, or with none of those any that can move. A spent stage is not wanted in a fight.
pub(crate) fn all(game: &Game) -> Vec<Craft<'_>> {
    let mobile: Vec<_> = game.wingmen().filter(|craft| !craft.class().thrusters.is_empty()).collect();
    let armed: Vec<_> = mobile.iter().copied().filter(|craft| craft.armed().is_some()).collect();
    if armed.is_empty() { mobile } else { armed }
}

/// Those whom an order goes to: the one that is `chosen` while it is a wingman, and otherwise all.
pub(crate) fn addressed(game: &Game, chosen: Option<CraftId>) -> Vec<Craft<'_>> {
    let all = all(game);
    all.iter().find(|craft| Some(craft.id()) == chosen).map_or_else(|| all.clone(), |&one| vec![one])
}

/// Each in turn, and then all of them again.
pub(crate) fn after(game: &Game, chosen: Option<CraftId>) -> Option<CraftId> {
    all(game).into_iter().map(Craft::id).find(|&id| Some(id) > chosen)
}

impl WingOrder {
    /// What a press gives now, or why it can give nothing.
    pub(crate) fn orders(self, game: &Game, chosen: Option<CraftId>) -> Result<Vec<Order>, &'static str> {
        let (wingmen, ship) = (addressed(game, chosen), player_ship(game));
        if wingmen.is_empty() {
            return Err("There is no other ship to command");
        }
        let action = match self {
            Self::Attack => {
                let target = ship
                    .and_then(Craft::target)
                    .ok_or("Select an enemy first: click it, or press {next_target}")?;
                Action::Command(Command::Attack(target.object))
            }
            Self::Escort => {
                Action::Command(Command::Escort(ship.ok_or("You have no ship to escort")?.object().id()))
            }
            Self::HoldPosition => Action::Command(Command::HoldPosition),
            Self::Return => Action::Command(Command::Return),
            Self::HoldFire => Action::HoldFire(!wingmen.iter().all(|craft| craft.holds_fire())),
        };
        Ok(wingmen.into_iter().map(|craft| Order::new(craft.id(), action.clone())).collect())
    }
}

/// What a wingman is doing, in a word or two.
pub(crate) fn doing(game: &Game, craft: Craft<'_>) -> String {
    match craft.duty() {
        _ if craft.docked_to().is_some() => "docked".into(),
        Some(Duty::Attack(target)) => format!("on {}", name_of(game, target)),
        Some(Duty::Escort(_)) => "escorting".into(),
        Some(Duty::Return(_)) => "returning".into(),
        _ if craft.reservation().is_some() => "docking".into(),
        Some(_) => "holding".into(),
        None => "standing by".into(),
    }
}
