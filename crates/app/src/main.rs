//! A 2D Newtonian spaceflight game drawn in luminous lines.

mod cli;
mod failure;
mod home;
mod picture;
mod platform;
mod play;
mod same_file;
mod shot;
mod sound;
mod source;
mod status;
mod verbose;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    platform::desktop::quieten_driver();
    let status =
        cli::execute(cli::Arguments::parse()).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS);
    #[cfg(unix)]
    platform::interrupt::pass_on();
    status
}
