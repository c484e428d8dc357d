//! Giving out events.

use crate::wake::{Change, notify};
use crate::{CraftId, Event, EventKind, Game, Refusal};

pub(crate) fn emit(game: &mut Game, kind: EventKind) {
    push(game, kind, None);
}

/// Says that an order, or the task that it began, has failed.
pub(crate) fn emit_refusal(game: &mut Game, craft: CraftId, refusal: Refusal) {
    push(game, EventKind::OrderFailed { craft, reason: refusal.to_string() }, Some(refusal));
}

fn push(game: &mut Game, kind: EventKind, refusal: Option<Refusal>) {
    game.events.push(Event { tick: game.tick(), kind, refusal });
    notify(game, Change::News);
}
