//! What to do next, for a player who is flying.

use periapse_career::{Career, Entry, Owner, Standing};
use periapse_game::CraftId;

use crate::Office;
use crate::words::{self, is_under_way};

/// What the one key that always leads on does now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// It has the autopilot fly this ship's contract.
    FlyPlan(CraftId),
    /// It warps until a craft needs the player.
    Warp,
    /// It opens the office.
    Office,
}

/// What the flight's screen says of the company. In its texts, `{office}` and the like stand for the player's keys.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guidance {
    /// How the ship's contract ended and whether well, until the player has been to the office.
    pub verdict: Option<(String, bool)>,
    /// What to do.
    pub advice: String,
    /// Whether the player's craft is a ship of the company's.
    pub has_ship: bool,
    /// What `{take_over}` does.
    pub next: Next,
}

impl Office {
    /// As things stand for the player's ship.
    pub fn guidance(&self, career: Career<'_>) -> Guidance {
        let game = career.game();
        let ship =
            game.player().and_then(|id| game.craft(id)).filter(|&it| career.owner(it) == Owner::Company);
        let contract = ship.and_then(|ship| career.contract_of(ship.id()));
        let closed = career.ledger().iter().rfind(|entry| entry.closes.is_some());
        let unread = closed.filter(|&entry| contract.is_none() && Some(entry) != self.read.as_ref());
        let verdict = unread.map(|entry| verdict(career, entry));
        let is_watching = ship.is_none() && career.vessels(Owner::Company).any(|it| it.duty().is_some());
        let (advice, next) = match ship {
            _ if is_watching || ship.is_some_and(|ship| is_under_way(career, ship)) => (
                "{faster} speeds time up, and {take_over} skips to the next moment that needs you.".into(),
                Next::Warp,
            ),
            Some(ship) if contract.is_some() => match career.check_plan(ship.id()) {
                Ok(()) => {
                    let bonus = 100.0 * career.hand_bonus();
                    let advice = format!(
                        "{{take_over}} has the autopilot fly this contract. By hand it pays {bonus:.0}% more."
                    );
                    (advice, Next::FlyPlan(ship.id()))
                }
                Err(cause) => (format!("This part is yours to fly: {cause}."), Next::Office),
            },
            _ => ("Press {take_over} for the next contract.".into(), Next::Office),
        };
        Guidance { verdict, advice, has_ship: ship.is_some(), next }
    }
}

fn verdict(career: Career<'_>, entry: &Entry) -> (String, bool) {
    if !entry.closes.is_some_and(|(_, is_done)| is_done) {
        return (entry.text.clone(), false);
    }
    let first = career.ladder().into_iter().find(|first| first.standing == Standing::Reached(entry.tick));
    let unlocks = first.and_then(|first| words::unlocks(&first.unlocks)).unwrap_or_default();
    (format!("{}: {} paid. {unlocks}", entry.text, entry.amount), true)
}
