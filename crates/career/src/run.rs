//! Giving orders and advancing time, with a career's rules in between.
//!
//! The rules act only after an order, after an event, or on a tick that they have named. The game stops for an event on
//! the same tick however its time is sliced, so a career has the same bits at every warp.

use periapse_game::{Annex, Event, Game, Order, Overseer, Tick};

use crate::books::OpenBooks;
use crate::desk::Desk;
use crate::stored::{open, pack};
use crate::{Career, contracts, news, orders, rounds};

/// Carries an order out now, and adds what came of it to `events`.
pub fn give(game: &mut Game, order: Order, events: &mut Vec<Event>) {
    if Career::of(game).is_some() {
        sit(game, events, |desk| orders::take(desk, order));
    } else {
        game.give(order);
        events.append(&mut game.take_events());
    }
}

/// Advances to that tick, unless two celestials touch first, and adds what happened to `events`.
pub fn advance_until(game: &mut Game, tick: Tick, events: &mut Vec<Event>) {
    if game.annex().is_none() {
        game.advance_until(tick);
    }
    while game.tick() < tick && game.halted_by().is_none() {
        advance_until_event(game, tick, events);
    }
    events.append(&mut game.take_events());
}

/// The same for a career, as far as the first event or the first thing that its rules have to do.
pub(crate) fn advance_until_event(game: &mut Game, tick: Tick, events: &mut Vec<Event>) {
    let due = Career::of(game).and_then(Career::next_due).unwrap_or(Tick::MAX);
    game.advance_until_event(tick.min(due.max(game.tick() + 1)));
    let (happened, now) = (game.take_events(), game.tick());
    if happened.is_empty() && now < due {
        return;
    }
    events.extend_from_slice(&happened);
    sit(game, events, |desk| {
        news::hear(desk, &happened);
        contracts::remind(desk);
        rounds::run(desk);
    });
}

/// Lets `work` change a career, hears all that comes of that, and writes the books back.
pub(crate) fn sit(game: &mut Game, events: &mut Vec<Event>, work: impl FnOnce(&mut Desk<'_>)) {
    let Some(Annex { fixed, changing, .. }) = game.annex().cloned() else { return };
    let Some((charter, OpenBooks { books: before, .. })) = open(&fixed).zip(open(&changing)) else { return };
    let mut desk = Desk { game, charter, books: before.clone() };
    work(&mut desk);
    while let happened = desk.game.take_events()
        && !happened.is_empty()
    {
        news::hear(&mut desk, &happened);
        events.extend(happened);
    }
    if desk.books != *before {
        Overseer::of(desk.game).keep(Annex::new(fixed.clone(), pack(&desk.books)));
    }
}
