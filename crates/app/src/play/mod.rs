//! The game in a window.
//!
//! ```text
//! window ──► input ──► menu ──► choices ──► app ──► home: settings, saves, progress
//!  winit       │                             └─► clerk: runs, ghosts and scores, on a thread of its own
//!              ├─► yard: the shipyard, and its design's file
//!              ├─► office: a career's screens, whose deals are orders too
//!              └─► held ──► orders ──► flight: timeline and view ──► canvas ──► window
//! ```

mod app;
mod bot;
mod careers;
mod clerk;
mod courses;
mod dispatch;
mod display;
mod flight;
mod frame;
mod held;
mod input;
mod library;
mod office_visit;
mod progress;
mod results;
mod rivals;
#[cfg(test)]
mod tests;
mod watch;
mod window;
mod yard;
mod yard_visit;

use std::path::Path;

use self::app::App;
use self::bot::BotCommand;
use self::flight::Flight;
pub(crate) use self::yard::Yard;
use crate::failure::Failure;
use crate::home::Home;
use crate::same_file::refuse_same_file;

/// Plays `source`, or opens on the title screen, until the player quits. The first flight is recorded to `record`,
/// and flown by the `bot`.
pub(crate) fn play(source: Option<&str>, record: Option<&Path>, bot: Option<String>) -> Result<(), Failure> {
    // A bad file is reported even where there is no display, and nothing is written until there is a window.
    let open = |source: &str| {
        let bot =
            bot.map(|command| BotCommand { command, source: source.into(), record: record.map(Into::into) });
        Flight::open(Path::new(source), bot)
    };
    let flight = source.map(open).transpose()?;
    if let Some((source, record)) = source.map(Path::new).filter(|source| source.is_file()).zip(record) {
        refuse_same_file(("--record", record), ("SOURCE", source))?;
    }
    window::run(|| App::start(Home::find(), flight, record))
}

/// Opens the shipyard on `file`, or on the design that was last changed, until the player quits.
pub(crate) fn build(file: Option<&Path>) -> Result<(), Failure> {
    let home = Home::find();
    let yard = file.map(|file| Yard::open(&home, file)).transpose()?;
    window::run(|| {
        let mut app = App::start(home, None, None)?;
        app.enter_yard(yard);
        Ok(app)
    })
}
