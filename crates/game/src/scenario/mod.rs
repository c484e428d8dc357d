//! How a flight starts, as plain data: what a scene file says, with units resolved.
//!
//! A field's name is its TOML key unless its documentation gives another. Quantities are SI, and angles are
//! degrees where the name says so. Nothing is checked until [`Game::new`](crate::Game::new).

mod challenge;
mod check;
mod definition;
mod fingerprint;
mod mission;

pub use challenge::{Challenge, ChallengeKind, Medal, Ranking};
pub(crate) use check::check;
pub use definition::{Rules, Scenario, Storm};
pub use fingerprint::Fingerprint;
pub use mission::{Mission, MissionGoal, Prompt, Wave};
