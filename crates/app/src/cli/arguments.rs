//! The commands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};
use periapse_game::{Tick, ticks_in};
use periapse_scene::{Dimension, LONGEST_TIME_S};

/// The widest texture that common adapters take.
const MAX_PICTURE_SIDE: u32 = 16_384;

const SOURCE_HELP: &str = "A built-in scene or class, or the path of a scene, class, save or recording";

/// A 2D Newtonian spaceflight game. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "periapse", version, after_help = "TIME is in seconds, or has a unit: 90min, 2h, 3d, 1y.")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Open the game on a scene, a save, a recording, or a class's test range
    Play {
        #[arg(help = SOURCE_HELP, value_hint = ValueHint::FilePath)]
        source: String,
        /// Record the flight to this file
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Have this program fly, as it would fly `periapse bot`
        #[arg(long, value_name = "COMMAND", value_hint = ValueHint::CommandString)]
        bot: Option<String>,
    },
    /// Open the shipyard, on the design that was last changed or on FILE
    Build {
        /// A design, which need not exist yet; a built-in one, to start from; or any other class, to look at
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
    },
    /// Simulate with no window, and print a summary
    Run(Run),
    /// Let a program fly: answer each line of JSON on standard input with one on standard output
    Bot {
        #[arg(help = SOURCE_HELP)]
        source: PathBuf,
    },
    /// Print where the path preview says that each craft coasts to
    Predict {
        #[arg(help = SOURCE_HELP)]
        source: PathBuf,
        /// How far ahead to look
        #[arg(long = "for", value_name = "TIME", value_parser = ticks, allow_hyphen_values = true)]
        duration: Tick,
        /// Print JSON in place of a table
        #[arg(long)]
        json: bool,
    },
    /// Draw the frame that the window would show, or a class's blueprint, with no display
    Shot {
        #[arg(help = SOURCE_HELP, value_hint = ValueHint::FilePath)]
        source: String,
        /// How long to simulate first
        #[arg(long, value_name = "TIME", value_parser = seconds, allow_hyphen_values = true, default_value = "0")]
        at: f64,
        /// In pixels
        #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = picture_size, default_value = "1280x720")]
        size: [u32; 2],
        /// Draw a class as the shipyard shows it
        #[arg(long, conflicts_with = "at")]
        shipyard: bool,
        /// Draw a career's save as its board of contracts
        #[arg(long, conflicts_with_all = ["at", "shipyard"])]
        office: bool,
        /// Where to write the picture
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Validate files, and print what a class can do
    Check {
        #[arg(required = true, value_name = "FILE", help = SOURCE_HELP)]
        files: Vec<PathBuf>,
    },
    /// List the built-in scenes, missions, classes and worlds
    List,
    /// Print a built-in scene's, class's or world's TOML, as a start for your own
    Export {
        /// One of those that `list` prints
        name: String,
        /// The world of that name, where a scene has it too
        #[arg(long)]
        world: bool,
    },
    /// Print the JSON Schema of scene and class files, for an editor
    Schema,
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct Run {
    #[arg(help = SOURCE_HELP)]
    pub(super) source: PathBuf,
    /// How long to simulate. Without it, a recording plays to its end
    #[arg(long = "for", value_name = "TIME", value_parser = ticks, allow_hyphen_values = true)]
    pub(super) duration: Option<Tick>,
    /// Fly the mission's own solution. Without --for, to the mission's end
    #[arg(long)]
    pub(super) solution: bool,
    /// Give the [[order]] tables of this file too
    #[arg(long, value_name = "FILE")]
    pub(super) orders: Option<PathBuf>,
    /// Print the full report as JSON, in place of a table
    #[arg(long)]
    pub(super) json: bool,
    /// Use this seed in place of the scene's
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Advance up to N ticks a call, as the game does. The result is the same
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) warp: Option<Tick>,
    /// Threads for large scenes; by default one a core. The result is the same
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Save the game at the end
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Record the run
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Write telemetry of the named bodies
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Time between rows of telemetry; by default 1 s, or a thousandth of a longer run
    #[arg(long, value_name = "TIME", value_parser = interval, allow_hyphen_values = true, requires = "csv")]
    pub(super) every: Option<Tick>,
    /// Draw the paths of the named bodies
    #[arg(long, value_name = "FILE.svg")]
    pub(super) plot: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, String> {
    match Dimension::Time.parse(text) {
        Ok(seconds) if (0.0..=LONGEST_TIME_S).contains(&seconds) => Ok(seconds),
        Ok(_) => Err(format!("it is out of range (0 to {LONGEST_TIME_S:e} s)")),
        Err(cause) => Err(cause.to_string()),
    }
}

fn ticks(text: &str) -> Result<Tick, String> {
    seconds(text).map(ticks_in)
}

fn interval(text: &str) -> Result<Tick, String> {
    Some(ticks(text)?).filter(|&ticks| ticks > 0).ok_or_else(|| "it is less than a tick, 1/120 s".to_owned())
}

fn picture_size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_PICTURE_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| format!("expected a size such as 1280x720, each side from 1 to {MAX_PICTURE_SIDE}"))
}
