#![doc = include_str!("../README.md")]

mod atomic;
mod built_in;
mod design_file;
mod diagnostic;
mod draft;
mod export;
mod part_catalogue;
mod quantity;
mod read;
mod reference;
mod report;
mod request;
mod scene;
mod setup_fault;
mod source;
mod stored;
mod test_range;
mod toml_file;

pub use atomic::{AtomicFile, WriteError, is_stream, write_atomically};
pub use built_in::{BuiltIn, BuiltInKind, built_in, built_in_world, built_ins, worlds};
pub use design_file::DesignFile;
pub use diagnostic::Diagnostic;
pub use export::check_export_destination;
pub use part_catalogue::PartCatalogue;
pub use quantity::{Dimension, QuantityError};
pub use read::{LONGEST_TIME_S, read_orders};
pub use reference::{json_schema, key_reference};
pub use report::{ClassSheet, Forecast, Plot, Report, Telemetry};
pub use request::{Instrument, Look, Request, Until};
pub use scene::{ClassFile, Scene};
pub use source::Source;
pub use stored::{Checkpoint, JournalEntry, Mark, Recorder, Recording, STORED_FORMAT, Save, Summary};
pub use toml_file::{Number, TomlText};
