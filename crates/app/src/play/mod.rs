//! The game in a window.
//!
//! ```text
//! window ──► input ──► menu ──► choices ──► app ──► home: settings, saves, progress
//!  winit       └─► held ──► orders ──► flight: timeline and view ──► canvas ──► window
//! ```

mod app;
mod dispatch;
mod display;
mod flight;
mod frame;
mod held;
mod input;
mod library;
mod progress;
#[cfg(test)]
mod tests;
mod watch;
mod window;

use std::path::Path;

use self::app::App;
use self::flight::Flight;
use crate::failure::Failure;
use crate::home::Home;

/// Plays `source`, or opens on the title screen, until the player quits. The first flight is recorded to `record`.
pub(crate) fn play(source: Option<&str>, record: Option<&Path>) -> Result<(), Failure> {
    // A bad file is reported even where there is no display, and nothing is written until there is a window.
    let flight = source.map(|source| Flight::open(Path::new(source))).transpose()?;
    window::run(|| App::start(Home::find(), flight, record))
}
