//! Everything that a player, a scene file, a recording or a bot can do, as plain data.

mod addressed;
mod arguments;
mod forms;

pub use addressed::{Order, TimedOrder};
pub use arguments::{Command, Fuelling, NewCraft, Target, TimedBurn};
pub use forms::{Action, Conditional, Instruction};
