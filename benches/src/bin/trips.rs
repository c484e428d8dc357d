//! Flies random trips by autopilot, and counts what came of them: `cargo xtask trips`.
//!
//! ```text
//! trips [COUNT [FIRST_SEED]]    fly so many, and list those that went wrong
//! trips judge [COUNT]           only time how long their orders take to be accepted or refused
//! trips show SEED               print one as a scene file
//! trips trace SEED              fly one, and print each thing that its autopilot does
//! ```

use std::process::ExitCode;

use periapse_benches::trips::{Flight, Trip, Verdict, fly, start};
use periapse_game::{CraftId, Game};
use rayon::prelude::*;

const COUNT: u64 = 2000;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: u64| arguments.get(index).map_or(Ok(default), |text| text.parse());
    match (arguments.first().map(String::as_str), number(0, COUNT), number(1, 0)) {
        (Some("show"), _, Ok(seed)) => print!("{}", Trip::new(seed).text),
        (Some("judge"), _, Ok(count)) => {
            let time = |seed| (start(&Trip::new(seed)).1, seed);
            print_times((0..if count == 0 { COUNT } else { count }).into_par_iter().map(time).collect());
        }
        (Some("trace"), _, Ok(seed)) => trace(&Trip::new(seed)),
        (_, Ok(count @ 1..), Ok(first)) => return sweep(first, count),
        _ => {
            eprintln!("usage: trips [COUNT [FIRST_SEED]] | judge [COUNT] | show SEED | trace SEED");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn trace(trip: &Trip) {
    let mut last = String::new();
    let flight = fly(trip, |game: &Game| {
        let Some(ship) = game.craft(CraftId(0)) else { return };
        let status = ship.autopilot_status().unwrap_or_default();
        let words: String = status.chars().filter(|letter| letter.is_alphabetic()).collect();
        if std::mem::replace(&mut last, words) != last {
            let orbit = ship.orbit().map(|orbit| {
                let (name, conic) = (game.name(orbit.around).unwrap_or_default(), orbit.conic);
                let (now, high) =
                    (conic.state().position.length(), conic.apoapsis().unwrap_or(f64::INFINITY));
                format!("{name}: at {now:.4e} m, from {:.4e} to {high:.4e}", conic.periapsis())
            });
            println!(
                "{:12.1} s  {:6.0} m/s  {}  {status}",
                game.time(),
                ship.delta_v(),
                orbit.unwrap_or_default()
            );
        }
    });
    println!("{:?}: {:?}, judged in {:.3} s", trip.kinds, flight.verdict, flight.judging);
}

fn sweep(first: u64, count: u64) -> ExitCode {
    let fly_one = |seed: u64| {
        let trip = Trip::new(seed);
        let flight = fly(&trip, |_| {});
        let is_in_order = flight.verdict == Verdict::Done
            || !trip.is_ample && matches!(flight.verdict, Verdict::Refused(_));
        if !is_in_order {
            println!("{seed} {:?}: {:?}, judged in {:.2} s", trip.kinds, flight.verdict, flight.judging);
        }
        (trip, flight)
    };
    // One at a time, since a trip of years takes a thousand times the work of a hop.
    let seeds: Vec<u64> = (first..first + count).collect();
    let flown: Vec<(Trip, Flight)> = seeds.into_par_iter().with_max_len(1).map(fly_one).collect();
    let tally = |is: &dyn Fn(&Trip, &Verdict) -> bool| {
        flown.iter().filter(|(trip, flight)| is(trip, &flight.verdict)).count()
    };
    let lost = tally(&|_, verdict| matches!(verdict, Verdict::Lost(_)));
    let silent = tally(&|_, verdict| matches!(verdict, Verdict::Silent(_)));
    let (ample, done) =
        (tally(&|trip, _| trip.is_ample), tally(&|trip, verdict| trip.is_ample && *verdict == Verdict::Done));
    let done_on_less = tally(&|trip, verdict| !trip.is_ample && *verdict == Verdict::Done);
    println!("{count} trips: {lost} ships lost or damaged, {silent} left in silence");
    println!(
        "with an ample tank, {done} of {ample} done; with less, {done_on_less} of {}",
        flown.len() - ample
    );
    print_times(flown.iter().map(|(_, flight)| flight.judging).zip(first..).collect());
    if lost + silent == 0 && 100 * done >= 99 * ample { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// `times` are seconds, each with its seed.
fn print_times(mut times: Vec<(f64, u64)>) {
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [median, most] = [2, 100].map(|part| times[times.len() / part].0);
    let quick =
        100.0 * times.iter().filter(|(seconds, _)| *seconds <= 0.5).count() as f64 / times.len() as f64;
    println!(
        "orders judged in {median:.3} s at the median, {quick:.1}% within 0.5 s, and 99% within {most:.2} s"
    );
    let slowest = times.iter().take(24).map(|(seconds, seed)| format!("{seed} ({seconds:.2} s)"));
    println!("slowest: {}", slowest.collect::<Vec<_>>().join(", "));
}
