//! The command line. Standard output carries only the result; all else goes to standard error.

mod arguments;
mod check;
mod outputs;
mod progress;
mod run;
mod stdout;

use std::io::{self, BufReader, Write};
use std::path::Path;

use clap::CommandFactory;
use periapse_bot::Session;
use periapse_game::Tick;
use periapse_scene::{BuiltInKind, Forecast, built_in, built_in_world, built_ins, json_schema, worlds};
use periapse_timeline::Branch;

use crate::failure::Failure;
use crate::platform::stdin::WatchedStdin;
use crate::play::{build, play};
use crate::shot::{Sight, shot};
use crate::source;
pub(crate) use arguments::Arguments;
use arguments::Command;
use stdout::print;

pub(crate) fn execute(arguments: Arguments) -> Result<(), Failure> {
    // A bot keeps the console, since it would otherwise be given a new one.
    #[cfg(windows)]
    if matches!(arguments.command, None | Some(Command::Play { bot: None, .. } | Command::Build { .. })) {
        return crate::platform::console::without_own(|| carry_out(arguments));
    }
    carry_out(arguments)
}

fn carry_out(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        None => play(None, None, None),
        Some(Command::Play { source, record, bot }) => play(Some(&source), record.as_deref(), bot),
        Some(Command::Build { file }) => build(file.as_deref()),
        Some(Command::Shot { source, at, size, shipyard, office, output }) => {
            let screen = shipyard.then_some(Sight::Shipyard).or(office.then_some(Sight::Office));
            shot(&source, screen.unwrap_or(Sight::At(at)), size, &output)
        }
        Some(Command::Run(options)) => run::run(&options),
        Some(Command::Bot { source }) => {
            let mut session = Session::new(Branch::open(source::open(&source)?)?).protecting_source(&source);
            print(|out| session.serve(BufReader::new(WatchedStdin::new()), out))
        }
        Some(Command::Predict { source, duration, json }) => predict(&source, duration, json),
        Some(Command::Check { files }) => check::check(&files),
        Some(Command::List) => print(list),
        Some(Command::Export { name, world }) => export(&name, world),
        Some(Command::Schema) => print(|out| out.write_all(json_schema().as_bytes())),
        Some(Command::Completions { shell }) => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "periapse", &mut script);
            print(|out| out.write_all(&script))
        }
    }
}

fn predict(source: &Path, duration: Tick, json: bool) -> Result<(), Failure> {
    let game = source::open(source)?.into_game()?;
    let forecast = Forecast::new(&game, duration);
    print(|out| if json { forecast.write_json(out) } else { write!(out, "{forecast}") })
}

fn export(name: &str, is_world: bool) -> Result<(), Failure> {
    if let Some(day) = source::daily(name).filter(|_| !is_world) {
        let text = day?.text();
        return print(|out| out.write_all(text.as_bytes()));
    }
    let found = if is_world {
        built_in_world(name)?
    } else {
        built_in(name).or_else(|unknown| built_in_world(name).map_err(|_| unknown))?
    };
    print(|out| out.write_all(found.text.as_bytes()))
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    let width = built_ins().map(|built_in| built_in.name.len()).max().unwrap_or(0);
    let lists = [
        (BuiltInKind::Scene, "Scenes"),
        (BuiltInKind::Mission, "\nMissions"),
        (BuiltInKind::Challenge, "\nChallenges"),
        (BuiltInKind::Class, "\nClasses"),
        (BuiltInKind::Design, "\nDesigns"),
        (BuiltInKind::World, "\nWorlds"),
    ];
    for (kind, heading) in lists {
        writeln!(out, "{heading}")?;
        if kind == BuiltInKind::Challenge {
            writeln!(
                out,
                "  {:width$}  Today's course. That of another day is named as daily-2026-12-31.",
                "daily"
            )?;
        }
        for built_in in built_ins().chain(worlds()).filter(|built_in| built_in.kind == kind) {
            let (title, description) = built_in.heading();
            writeln!(
                out,
                "  {:width$}  {}",
                built_in.name,
                if description.is_empty() { title } else { description }
            )?;
        }
    }
    Ok(())
}
