//! A 2D Newtonian spaceflight game drawn in luminous lines.

mod cli;
mod home;
mod platform;
mod play;
mod shot;
mod sound;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    platform::desktop::quieten_driver();
    cli::perform(cli::Arguments::parse()).map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS)
}
