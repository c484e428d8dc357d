//! The player's own folders, which several games may share.

mod claim;
mod folders;
mod listing;
mod seat;
mod text_files;

pub(crate) use self::claim::Claim;
pub(crate) use self::folders::{Home, RECORDING, SAVE, TOML};
pub(crate) use self::listing::{newest_first, numbered, reserved};
pub(crate) use self::seat::Seat;
pub(crate) use self::text_files::{change_settings, read_or_default, read_settings, write_text};
