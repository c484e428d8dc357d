//! What must be true of a craft: for a goal to be met, a prompt to be shown, or an order to be carried out.

mod check;
mod definition;

pub(crate) use check::{Check, Measure, Test, resolve_condition, resolve_trigger};
pub use definition::{Condition, TaskKind};
