//! Looking at a game, for its callers and its rules alike. Nothing here changes it.
//!
//! The files build on each other: `basics`, `object`, `craft`, and then the rest. Each adds the methods that lead to
//! its own type, so that none needs a later one.

mod aim;
mod air;
mod armament;
mod basics;
mod bearing;
mod budget;
mod craft;
mod drive;
mod ground;
mod keeping;
mod lookup;
mod object;
mod planning;
mod plumbing;
mod port;
mod schedule;
mod status;
mod storm;
mod threat;

pub(crate) use aim::{has_clear_line, intercept};
pub(crate) use air::{open_parachute_area, time_above_thick_air};
pub use armament::Round;
pub(crate) use basics::display_name;
pub(crate) use bearing::{NEAR_GROUND, acceleration, aim_of, bearing};
pub(crate) use budget::LEAST_FORWARD;
pub use budget::StageBudget;
pub use craft::Craft;
pub(crate) use craft::expect_craft;
pub(crate) use drive::Drive;
pub use keeping::KeepingStatus;
pub(crate) use keeping::assembly_relative_to;
pub(crate) use lookup::{check_not_a_stage, find_object, names, resolve_target};
pub use object::{Kind, Object, Orbit};
pub(crate) use planning::{coast, edges, legs, main_engines, vehicle};
pub(crate) use plumbing::Plumbing;
pub(crate) use port::nearest_offer;
pub use port::{Approach, PortView};
pub use storm::StormView;
pub use threat::Threat;
