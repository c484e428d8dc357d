//! Strict reading of TOML: every key is declared, typed, bounded and used, or the file is refused.
//!
//! A [`Form`] declares the keys of one kind of table. The same declarations drive the checks of [`Table`], the
//! JSON Schema and the manual's list of keys, so the three cannot drift apart. Deriving `Deserialize` was
//! rejected: it knows neither units nor ranges, and loses the place of a fault that is found later.
//!
//! A bot's requests are JSON, and are read against the same forms, so they have the same words, units and limits. The
//! game's own small files do derive `Deserialize`, and share [`TomlText`] and [`Number`] with the rest.

mod document;
mod form;
mod node;
mod number;
mod table;
mod text;
mod value;

pub(crate) use document::Document;
pub(crate) use form::{Form, Key, Kind, Measure, Worded};
pub(crate) use node::REQUEST;
pub use number::Number;
pub(crate) use table::Table;
pub use text::TomlText;
pub(crate) use text::lines_of;
use value::FromValue;

pub(crate) type Result<T> = std::result::Result<T, crate::Diagnostic>;
