//! The player's orders, as a career takes them.

use periapse_game::{Action, Order};

use crate::books::Plan;
use crate::command::command;
use crate::desk::Desk;
use crate::stored::open;
use crate::{Deal, Skill, contracts, disposal, flight_plan, shipbuilding};

/// Carries an order out, or says why not.
pub(crate) fn take(desk: &mut Desk<'_>, order: Order) {
    let craft = order.craft;
    let outcome = match &order.action {
        Action::Annexed(parcel) => open(parcel)
            .ok_or_else(|| "this release knows no such order".into())
            .and_then(|it| whole(desk, it)),
        // The first two would make craft from nothing, and the others carry an order past these rules.
        Action::Spawn(_) | Action::Remove | Action::At(..) | Action::When(_) => {
            Err("a career takes no such order".into())
        }
        _ => fly(desk, order),
    };
    outcome.unwrap_or_else(|cause| desk.overseer().refuse(craft, cause));
}

fn fly(desk: &mut Desk<'_>, order: Order) -> Result<(), String> {
    let (ship, action) = (order.craft, &order.action);
    let takes_over = match *action {
        Action::Controls(controls) => !controls.is_neutral(),
        Action::Cancel | Action::Engines(_) | Action::Throttle(_) | Action::StopSpin | Action::Hold(_) => {
            true
        }
        Action::Execute(_) | Action::MatchVelocity(_) | Action::Command(_) => true,
        _ => desk.game.craft(ship).is_some_and(|craft| !Skill::needed(desk.game, craft, action).is_empty()),
    };
    let leaves_one_alone = *action == Action::TakeCommand || desk.game.player() != Some(ship);
    command(desk, order)?;
    if takes_over {
        flight_plan::switch(desk, ship, Plan::Off);
    }
    if leaves_one_alone {
        desk.look_within(0.0);
    }
    Ok(())
}

/// A deal has several steps, any of which may fail, so it is done in a copy.
fn whole(desk: &mut Desk<'_>, deal: &Deal) -> Result<(), String> {
    let mut game = desk.game.clone();
    let mut trial = Desk { game: &mut game, charter: desk.charter, books: desk.books.clone() };
    carry_out(&mut trial, deal)?;
    trial.look_within(0.0);
    desk.books = trial.books;
    *desk.game = game;
    Ok(())
}

fn carry_out(desk: &mut Desk<'_>, deal: &Deal) -> Result<(), String> {
    match *deal {
        Deal::Take { ref listing, is_first, allowed, ref ship } => {
            let mut board = desk.career().board().into_iter();
            let draft = board.find(|draft| draft.listing == *listing && draft.is_first == is_first);
            contracts::take(desk, &draft.ok_or("that contract is no longer on the board")?, allowed, ship)
        }
        Deal::Buy(ref ship) => {
            let id = shipbuilding::provide(desk, ship, desk.career().bill(None, ship)?)?;
            if desk.career().blueprint(ship).is_some() {
                desk.order(id, Action::TakeCommand);
            }
            Ok(())
        }
        Deal::FlyPlan(ship) => flight_plan::start(desk, ship),
        Deal::Abandon(ship) => {
            let carrier = desk.career().contract_of(ship).ok_or("this ship has no contract")?.craft;
            contracts::close(desk, carrier, Err("it was given up"));
            Ok(())
        }
        Deal::Recover(craft) => disposal::recover(desk, craft),
        Deal::Scrap(craft) => disposal::scrap(desk, craft),
    }
}
