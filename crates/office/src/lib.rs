#![doc = include_str!("../README.md")]

mod broker;
mod chart;
mod draw;
mod guide;
mod input;
mod office;
mod pages;
mod pictures;
mod sheet;
mod words;

pub use guide::{Guidance, Next};
pub use office::{Office, OwnDesign};
pub use sheet::Request;
