//! Proving a recording.
//!
//! Nothing in the file is trusted but its orders. They are flown from a fresh start of the course, and must come to the
//! very result that the file's last state shows.

use periapse_game::{Action, Fingerprint, Game, Order, Outcome, REVISION, ticks_in};
use periapse_scene::Recording;

use crate::{Ghost, Practice};

/// Why a recording is not ranked. It prints as words for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// With the cause.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// It is a scene, a class or a save.
    #[error("it is not a recording")]
    NotARecording,
    /// With the title of its scene.
    #[error("it is of “{0}”, which is no challenge")]
    NotAChallenge(String),
    /// With the title that its course has there.
    #[error("it is of another course: its “{0}” differs from every challenge here")]
    OtherCourse(String),
    /// It was begun from a save, or with orders already given.
    #[error("it does not begin at the start of the course")]
    OtherStart,
    /// Its game was killed, or is still running.
    #[error("it was never finished, and so claims no result")]
    Unfinished,
    /// The run failed, or was given up.
    #[error("it does not complete the course")]
    Incomplete,
    /// Such as one to an enemy.
    #[error("it has an order that no player can give")]
    ForeignOrder,
    /// With the time that it claims, s.
    #[error("it claims {0:.2} s, but its orders do not replay to that result")]
    Diverges(f64),
    /// With that revision.
    #[error("it was flown under revision {0} of the rules, and does not replay to its result under this one")]
    OtherRules(u32),
}

/// The ghost of a recording, if it is a whole run of a course that `is_known`.
pub(crate) fn prove(
    recording: &Recording,
    is_known: impl Fn(Fingerprint) -> bool,
) -> Result<Ghost, Rejection> {
    let mut game = fresh_start(recording, is_known)?;
    let claim = claim(recording)?;
    let end = ticks_in(claim.seconds);
    let mut orders = recording.orders().iter().take_while(|entry| entry.tick <= end).peekable();
    let (mut hand, summary) = (Hand::Keys, recording.summary());
    let ghost = Ghost::trace(&mut game, end, |game, tick| {
        while let Some(entry) = orders.next_if(|entry| entry.tick <= tick) {
            game.advance_until(entry.tick);
            hand = hand.max(hand_of(&entry.order, game));
            game.give(entry.order.clone());
        }
        game.advance_until(tick);
    });
    let is_as_claimed =
        game.mission().and_then(|mission| mission.outcome_without_par()) == Some(claim.clone());
    let by_bot = (summary.flown_by_bot || hand == Hand::Program).then_some(Practice::Bot);
    match ghost.filter(|_| is_as_claimed) {
        _ if hand == Hand::Foreign => Err(Rejection::ForeignOrder),
        Some(ghost) => Ok(ghost.or_practice(by_bot.or(summary.rewound.then_some(Practice::Rewind)))),
        None if recording.revision() != REVISION => Err(Rejection::OtherRules(recording.revision())),
        None => Err(Rejection::Diverges(claim.seconds)),
    }
}

fn stored_state(recording: &Recording, index: usize) -> Result<Game, Rejection> {
    recording.state(index).map_err(|damage| Rejection::Unreadable(damage.cause().to_owned()))
}

fn fresh_start(recording: &Recording, is_known: impl Fn(Fingerprint) -> bool) -> Result<Game, Rejection> {
    let stored = stored_state(recording, 0)?;
    let (scenario, title) =
        (stored.scenario(), stored.scenario().title.clone().unwrap_or_else(|| "Flight".into()));
    if scenario.challenge().is_none() {
        return Err(Rejection::NotAChallenge(title));
    } else if !is_known(scenario.fingerprint()) {
        return Err(Rejection::OtherCourse(title));
    }
    let fresh = Game::new(scenario).map_err(|error| Rejection::Unreadable(error.to_string()))?;
    // Under other rules the same start has another hash, and only the replay can tell.
    let is_same = stored.tick() == 0 && (recording.revision() != REVISION || stored.hash() == fresh.hash());
    if is_same { Ok(fresh) } else { Err(Rejection::OtherStart) }
}

/// The outcome in its last state.
fn claim(recording: &Recording) -> Result<Outcome, Rejection> {
    let last = recording.checkpoints().iter().rposition(|checkpoint| checkpoint.has_state()).unwrap_or(0);
    let state = stored_state(recording, last)?;
    match state.mission().and_then(|mission| mission.outcome_without_par()) {
        Some(outcome) if outcome.failure.is_some() => Err(Rejection::Incomplete),
        // No course outlasts its time limit, so a false claim cannot keep the replay going for ever.
        Some(outcome) if ticks_in(outcome.seconds) > recording.summary().tick.min(time_limit(&state)) => {
            Err(Rejection::Diverges(outcome.seconds))
        }
        Some(outcome) => Ok(outcome),
        None if recording.is_finished() => Err(Rejection::Incomplete),
        None => Err(Rejection::Unfinished),
    }
}

fn time_limit(game: &Game) -> u64 {
    game.scenario().mission.as_ref().and_then(|mission| mission.time_limit).map_or(u64::MAX, ticks_in)
}

/// Who can have given an order. Each is worse than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hand {
    /// A player. The game itself notes which of these start an autopilot.
    Keys,
    /// Only a program, though it is for the player's own craft.
    Program,
    Foreign,
}

fn hand_of(Order { craft, action }: &Order, game: &Game) -> Hand {
    let Some(player) = game.player().filter(|&player| !game.are_enemies(player, *craft)) else {
        return Hand::Foreign;
    };
    match action {
        Action::Command(_) | Action::HoldFire(_) | Action::TakeCommand | Action::StationKeeping(_) => {
            Hand::Keys
        }
        Action::Spawn(_) | Action::Remove => Hand::Foreign,
        Action::Throttle(_) | Action::Fire { .. } | Action::When(_) | Action::At(..) => Hand::Program,
        _ if *craft != player => Hand::Program,
        _ => Hand::Keys,
    }
}
