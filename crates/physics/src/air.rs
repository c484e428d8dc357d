//! Air: what it is like where a body flies, and what it does to one.
//!
//! Where air hardly slows a body it is *thin*: its drag ignores attitude, and joins the strides. Where it is *thick*
//! the body takes single ticks, with lift, torque, heat and parachutes. Which of the two holds depends only on the
//! body's own state.

mod airframe;
mod canopy;
mod flow;
mod outline;
mod thin;

pub use airframe::{AirPeaks, Airframe, Nozzle};
pub use canopy::{Canopy, CanopyState};
pub use flow::Airflow;
pub(crate) use flow::{Flow, Sky};
pub(crate) use outline::{Section, WindAxes};
pub(crate) use thin::{Drag, Medium, Resistance, clears_air, stride_through_air, ticks_above_air};
