//! Docking: the corridor, the latch, and what a docked craft is given.
//!
//! ```text
//! latch → passage → link ← service
//! ```

mod latch;
mod link;
mod passage;
mod service;

pub(crate) use latch::{detach, draw_together, on_ports_near, undock, undock_from};
pub(crate) use link::{link, open_ports};
pub(crate) use passage::watch_passage;
pub(crate) use service::{refuel, service, supply};
