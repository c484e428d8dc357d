//! Makes the solutions in `assets/` again, or tries the daily challenges of days gone by.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use periapse_challenge::Daily;
use periapse_game::{Game, Medal};
use periapse_pacer::search;
use periapse_scene::{Source, write_atomically};

/// A file's solution is the pacer's if it is written in this way, as the last thing in the file.
const SOLUTION: &str = "solution = [\n";

#[derive(Parser)]
#[command(bin_name = "cargo xtask solutions")]
struct Arguments {
    /// Only the missions whose names hold one of these
    filters: Vec<String>,
    /// How many attempts to fly at each
    #[arg(long, default_value_t = 1200)]
    attempts: usize,
    /// Fly the daily challenges of so many days instead, back from today, and write nothing
    #[arg(long, conflicts_with = "filters")]
    days: Option<usize>,
}

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(missed) => eprintln!("error: {missed} fell short of gold, or were not completed"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}

/// Returns how many missions it could not do well enough.
fn run(Arguments { filters, attempts, days }: &Arguments) -> Outcome<usize> {
    let mut missed = 0;
    for day in Daily::today().and_before().take(days.unwrap_or(0)) {
        missed += usize::from(!fly(&day.name(), &day.text(), *attempts)?.1);
    }
    for file in files()?.into_iter().filter(|_| days.is_none()) {
        let (text, stem) =
            (fs::read_to_string(&file)?, file.file_stem().unwrap_or_default().to_string_lossy());
        let name = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let is_wanted = filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
        let Some((head, _)) = text.split_once(SOLUTION).filter(|_| is_wanted) else { continue };
        let (orders, is_good) = fly(name, head, *attempts)?;
        missed += usize::from(!is_good);
        if let Some(orders) = orders {
            let lines: String = orders.iter().map(|order| format!("    {order},\n")).collect();
            write_atomically(&file, format!("{head}{SOLUTION}{lines}]\n").as_bytes())?;
        }
    }
    Ok(missed)
}

fn files() -> Outcome<Vec<PathBuf>> {
    let (assets, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets"), Vec::new());
    for folder in ["challenges", "missions", "scenes"] {
        for entry in fs::read_dir(assets.join(folder))? {
            files.push(entry?.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Prints how it went. Returns the orders if they complete the mission, and whether they earn all that there is to earn.
fn fly(name: &str, text: &str, attempts: usize) -> Outcome<(Option<Vec<String>>, bool)> {
    let start: Game = Source::from_bytes(name, text.as_bytes())?.into_game()?;
    let challenge = start.mission().ok_or_else(|| format!("{name} has no mission"))?.challenge();
    let best = search(name, &start, attempts);
    let Some(figure) = best.figure else {
        println!("{name:26} not completed after {:.1} s: {}", best.seconds, best.failure);
        return Ok((None, false));
    };
    let gold = challenge.map_or(String::new(), |challenge| format!(", and gold is {}", challenge.medals[0]));
    println!("{name:26} {figure:7.2}{gold}; {} orders in {:.1} s", best.orders.len(), best.seconds);
    Ok((
        Some(best.orders),
        challenge.is_none_or(|challenge| challenge.medal_for(figure) == Some(Medal::Gold)),
    ))
}
