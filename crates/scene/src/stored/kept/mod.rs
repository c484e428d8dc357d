//! The guard on what users have stored: between them, the files in `tests/kept` hold every stored name.
//!
//! So a name that disappears fails a test, and so does a new one until `cargo xtask regenerate` has added a file
//! that holds it. This is a unit test because a recording's frames are private types.

mod census;
mod generated;
mod tours;
