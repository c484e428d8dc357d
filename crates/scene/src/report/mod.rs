//! What a run leaves behind: tables for people, and JSON, CSV and SVG for programs.

mod body_row;
mod class_sheet;
mod columns;
mod forecast;
mod heading;
mod json;
mod plot;
mod summary;
mod telemetry;

use periapse_game::{Event, Game, ObjectId};

pub(crate) use body_row::KEYS;
pub use class_sheet::ClassSheet;
pub use forecast::Forecast;
pub use plot::Plot;
pub use telemetry::Telemetry;

/// A game as it stands, and the events that led there. `Display` gives a summary table, and
/// [`write_json`](Self::write_json), like `Serialize`, everything.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    game: &'a Game,
    events: &'a [Event],
    only: Option<&'a [ObjectId]>,
    keys: &'a [&'a str],
    has_every_event: bool,
    was_rewound: bool,
    was_flown_by_bot: bool,
}

impl<'a> Report<'a> {
    /// Of `events`, only those that [a report lists](Self::lists) are used.
    pub fn new(game: &'a Game, events: &'a [Event]) -> Self {
        Self {
            game,
            events,
            only: None,
            keys: &KEYS,
            has_every_event: false,
            was_rewound: false,
            was_flown_by_bot: false,
        }
    }

    /// Has the JSON list these bodies alone.
    pub fn only(self, bodies: &'a [ObjectId]) -> Self {
        Self { only: Some(bodies), ..self }
    }

    /// Has the JSON give each body its name and these keys alone, and have a `hash` only if that is among them.
    pub fn with_keys(self, keys: &'a [&'a str]) -> Self {
        Self { keys, ..self }
    }

    /// Uses all the events that it was given.
    pub fn with_every_event(self) -> Self {
        Self { has_every_event: true, ..self }
    }

    /// Says for a mission's result whether time was run back, which the game itself cannot know.
    pub fn rewound(self, was_rewound: bool) -> Self {
        Self { was_rewound, ..self }
    }

    /// Says likewise whether a bot gave any of the orders.
    pub fn flown_by_bot(self, was_flown_by_bot: bool) -> Self {
        Self { was_flown_by_bot, ..self }
    }

    /// Whether an event is of a kind that reports have, and a named body takes part in it.
    pub fn lists(game: &Game, event: &Event) -> bool {
        event.kind.report_name().is_some()
            && event.kind.objects().into_iter().any(|id| game.name(id).is_some())
    }

    fn listed_events(self) -> impl Iterator<Item = &'a Event> {
        self.events.iter().filter(move |event| self.has_every_event || Self::lists(self.game, event))
    }
}
