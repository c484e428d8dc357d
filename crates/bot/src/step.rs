//! Moves a flight on, for a time or until something comes about.

use std::ops::ControlFlow;

use periapse_game::{Event, EventKind, Game, Order, Outlook, TICKS_PER_SECOND, Tick};
use periapse_scene::Until;
use periapse_timeline::Branch;

/// With nothing to wait for, a step stops no more often than this to sift its events.
const LEAST_STRETCH: Tick = TICKS_PER_SECOND as Tick;

#[derive(Default)]
pub(crate) struct Stepped {
    pub(crate) events: Vec<Event>,
    /// Whether what was waited for came about, if anything was.
    pub(crate) met: Option<bool>,
}

/// Gives the orders, and advances by at most so many ticks. `on_the_way` sees each stop, and may end the step.
pub(crate) fn step(
    branch: &mut Branch,
    orders: Vec<Order>,
    ticks: Tick,
    mut until: Option<Until>,
    on_the_way: &mut dyn FnMut(&Branch) -> ControlFlow<()>,
) -> Stepped {
    let (end, mut events, mut fresh) = (branch.game().tick().saturating_add(ticks), Vec::new(), Vec::new());
    orders.into_iter().for_each(|order| branch.order(order, &mut fresh));
    loop {
        let (game, now) = (branch.game(), branch.game().tick());
        let outlook = match &mut until {
            Some(until) => judge(until, game, &fresh),
            None => Outlook::NotBefore(Tick::MAX),
        };
        events.extend(fresh.drain(..).filter(|event| is_news(game, event)));
        let goes_on = now < end && game.halted_by().is_none() && on_the_way(branch).is_continue();
        match outlook {
            Outlook::NotBefore(look) if goes_on => {
                let least = if until.is_some() { 1 } else { LEAST_STRETCH };
                let stop = branch.quiet_until().min(look).max(now.saturating_add(least));
                branch.advance_until(stop.min(end), &mut fresh);
            }
            _ => return Stepped { events, met: until.map(|_| outlook == Outlook::Holds) },
        }
    }
}

fn judge(until: &mut Until, game: &Game, events: &[Event]) -> Outlook {
    let is_awaited = |event: &Event| {
        until.events.contains(&event.kind.name())
            && until.subject.map_or_else(|| is_news(game, event), |id| event.kind.objects().contains(&id))
    };
    if events.iter().any(is_awaited) {
        return Outlook::Holds;
    }
    match until.watch.as_mut().map_or(Outlook::Never, |watch| watch.look(game)) {
        Outlook::Never if until.events.iter().any(|kind| may_come(kind, until, game)) => {
            Outlook::NotBefore(Tick::MAX)
        }
        outlook => outlook,
    }
}

/// Whether there is any use in waiting on for an event of that kind.
fn may_come(kind: &str, until: &Until, game: &Game) -> bool {
    match kind {
        "goal_met" | "mission_complete" | "mission_failed" => {
            game.mission().is_some_and(|mission| !mission.is_over())
        }
        _ => until.subject.is_none_or(|id| game.object(id).is_some()),
    }
}

/// Whether a player could be told of it. Two rocks that meet somewhere in a ring are no news.
pub(crate) fn is_news(game: &Game, event: &Event) -> bool {
    matches!(event.kind, EventKind::SideDefeated { .. })
        || event.kind.objects().into_iter().any(|id| game.name(id).is_some())
}
