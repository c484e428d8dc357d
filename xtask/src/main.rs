//! Build, test and release tasks: `cargo xtask --help` lists them.

mod dist;
mod gamepads;
mod imports;
mod packages;
mod pictures;
mod ports;
mod shaders;
mod shell;
mod system;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::Parser;

use crate::shell::{Result, cargo, game_binary, run, workspace};

/// The revision of the rules that the latest release carries. Its kept files, and earlier ones, are never replaced.
const LAST_RELEASED_REVISION: u32 = 1;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the shaders and build the release
    Build,
    /// Install what the tests need of the system, and run them all
    Test {
        /// Passed on to `cargo test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run the property tests of the physics, the shipyard and the career on many more seeds
    Sweep {
        /// How many for each test
        #[arg(default_value_t = 300)]
        seeds: u64,
        /// Only the tests whose names hold this
        filter: Option<String>,
    },
    /// Fly random trips by autopilot, and count what came of them
    Trips {
        /// `[COUNT [FIRST_SEED]]`, `judge [COUNT]` to time the planning alone, `show SEED` or `trace SEED`
        arguments: Vec<String>,
    },
    /// Play careers with the test company
    Careers {
        /// `[SEEDS [FIRST_SEED]]` to climb the ladder, and then `contracts [COUNT [FIRST_SEED]]` or `late`
        arguments: Vec<String>,
    },
    /// Fly the challenges and the fights by the flight keys, and write their solutions again
    Solutions {
        /// Names to filter by, `--attempts N`, or `--days N` to try the daily challenges instead
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Check formatting and imports, and run clippy on all targets with warnings denied
    Lint,
    /// Check that no files or sibling modules of a crate import each other in a circle
    Imports {
        /// The workspace whose crates/ to check, if not this one
        folder: Option<PathBuf>,
    },
    /// Validate every WGSL file, and check its layouts against the Rust structs
    Shaders,
    /// Run the criterion benchmarks
    Bench {
        /// Run Periapse and its peers on the same work instead, and print the ratios
        #[arg(long)]
        compare: bool,
        /// Time a bot in Python instead, beside Gymnasium's LunarLander
        #[arg(long, conflicts_with = "compare")]
        bots: bool,
        /// Passed on to the benchmarks, such as a name to filter by
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Lint for Windows and macOS, and check the pinned hashes on aarch64 under qemu
    Ports {
        /// Also run the tests of the hashes, the files and the command line for Windows, under Wine
        #[arg(long)]
        wine: bool,
    },
    /// Write target/dist/periapse-VERSION-TARGET.tar.gz, or for Windows .zip
    Dist {
        /// Another system than this one, for which a linker is set up
        #[arg(long)]
        target: Option<String>,
    },
    /// Take the layouts of gamepads on Linux afresh from SDL's database, after an update of gilrs
    Gamepads,
    /// Redraw the manual's pictures with the real program
    Pictures,
    /// Rewrite the schema and the manual's keys and orders, and add the kept files and hashes that are missing
    Regenerate {
        /// Also replace those of the present revision, if no release has carried it
        #[arg(long)]
        unreleased: bool,
    },
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result {
    match task {
        Task::Build => build(),
        Task::Test { arguments } => {
            system::provide(system::FOR_TESTS)?;
            run(cargo("test --locked --workspace --no-fail-fast").args(arguments))
        }
        Task::Sweep { seeds, filter } => {
            ["periapse-physics --test physics", "periapse-shipyard --lib", "periapse-career --lib"]
                .into_iter()
                .try_for_each(|tests| {
                    run(cargo(&format!("test --locked --release -p {tests}"))
                        .args(&filter)
                        .env("PERIAPSE_SEEDS", seeds.to_string()))
                })
        }
        Task::Trips { arguments } => {
            run(cargo("run --release -p periapse-benches --bin trips --").args(arguments))
        }
        Task::Careers { arguments } => {
            run(cargo("run --release -p periapse-benches --bin careers --").args(arguments))
        }
        Task::Solutions { arguments } => run(cargo("run --release -p periapse-pacer --").args(arguments)),
        Task::Lint => lint(),
        Task::Imports { folder } => imports::check(folder.as_deref().unwrap_or(workspace())),
        Task::Shaders => shaders::check_all(),
        Task::Bench { bots: true, .. } => build().and_then(|()| {
            run(Command::new("python3").arg(workspace().join("benches/bots.py")).arg(game_binary("release")))
        }),
        Task::Bench { compare: false, arguments, .. } => {
            run(cargo("bench -p periapse-benches --bench * --").args(arguments))
        }
        Task::Bench { compare: true, arguments, .. } => {
            run(cargo("run --release -p periapse-benches --features peers --bin compare --").args(arguments))
        }
        Task::Ports { wine } => ports::check(wine),
        Task::Dist { target } => build().and_then(|()| dist::pack(target)),
        Task::Gamepads => gamepads::refresh(),
        Task::Pictures => pictures::redraw(),
        Task::Regenerate { unreleased } => run(cargo(
            "test -p periapse-scene -p periapse-timeline -p periapse-career --lib --test * generated::",
        )
        .env("PERIAPSE_REGENERATE", if unreleased { "unreleased" } else { "new" })
        .env("PERIAPSE_RELEASED_REVISION", LAST_RELEASED_REVISION.to_string())),
    }
}

fn lint() -> Result {
    const FUZZ: &str = "--manifest-path fuzz/Cargo.toml";
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo(&format!("fmt {FUZZ} --check")))?;
    imports::check(workspace())?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo(&format!("clippy {FUZZ} --no-default-features -- -D warnings")))
}

fn build() -> Result {
    shaders::check_all()?;
    run(&mut cargo("build --locked --release -p periapse"))
}
