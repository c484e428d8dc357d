//! Plays careers with the test company: `cargo xtask careers`.
//!
//! ```text
//! careers [SEEDS [FIRST_SEED]]             climb the whole ladder on each seed, and keep a save of every step
//! careers contracts [COUNT [FIRST_SEED]]   fly so many contracts, each drawn at a random moment after one of those
//! careers late                             time a career of 100 craft and 20 years, made from the last of them
//! ```

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use periapse_benches::careers::{Company, grow_old};
use periapse_career::{Standing, quote};
use periapse_game::Game;
use periapse_scene::{Save, Source};
use periapse_timeline::Timeline;
use rayon::prelude::*;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const DAY: f64 = 86_400.0;
/// A company that has not climbed the ladder in so many contracts is stuck.
const MOST_STEPS: usize = 150;
/// The longest wait before a contract is drawn, and between taking it and setting off, s.
const WAITS: [f64; 2] = [90.0 * DAY, 3.0 * 3600.0];
/// The second is at most this share of the time allowed, which matters only in a fight.
const IDLE_SHARE: f64 = 0.02;
/// A frame of the game at 60 Hz, and its share for simulating.
const FRAME: [Duration; 2] = [Duration::from_micros(16_667), Duration::from_millis(10)];
const FRAMES: u32 = 1800;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: u64| arguments.get(index).map_or(Ok(default), |text| text.parse());
    let outcome = match (arguments.first().map(String::as_str), number(0, 4), number(1, 500), number(2, 0)) {
        (Some("contracts"), _, Ok(count), Ok(first)) => contracts(first, count),
        (Some("late"), ..) => late(),
        (_, Ok(count), Ok(_), _) => ladders(number(1, 1).unwrap_or(1), count),
        _ => Err("usage: careers [SEEDS [FIRST_SEED]] | contracts [COUNT [FIRST_SEED]] | late".into()),
    };
    outcome.map_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/careers")
}

/// By seed and by step.
fn steps() -> Outcome<Vec<PathBuf>> {
    let files = fs::read_dir(folder()).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut steps: Vec<_> = files.filter(|file| file.extension().is_some_and(|it| it == "step")).collect();
    steps.sort();
    if steps.is_empty() {
        Err("there are no saves yet: run `cargo xtask careers` first".into())
    } else {
        Ok(steps)
    }
}

fn load(file: &Path) -> Outcome<Game> {
    Ok(Source::open(file)?.into_game()?)
}

fn ladders(first: u64, count: u64) -> Outcome {
    fs::create_dir_all(folder())?;
    steps().unwrap_or_default().iter().try_for_each(fs::remove_file)?;
    let climb = |seed| ladder(seed).inspect_err(|error| println!("seed {seed} is stuck: {error}")).is_ok();
    let done = (first..first + count).into_par_iter().filter(|&seed| climb(seed)).count() as u64;
    if done == count { Ok(()) } else { Err(format!("{done} of {count} reached the top").into()) }
}

fn ladder(seed: u64) -> Outcome {
    let mut company = Company::new(seed);
    for step in 1..=MOST_STEPS {
        let (flown, career) = (company.step()?, company.career());
        let (title, days, money) = (flown.draft.title, flown.seconds / DAY, career.money());
        println!("seed {seed} {step:3}  {title:44} {:6.0} m/s {days:8.2} d  {money}", flown.offer.delta_v);
        fs::write(folder().join(format!("{seed}-{step:03}.step")), company.timeline.to_save().to_bytes())?;
        if career.ladder().iter().all(|first| matches!(first.standing, Standing::Reached(_))) {
            let years = career.game().time() / (365.25 * DAY);
            println!(
                "seed {seed} is done: {step} contracts, {years:.1} years, and never under {}",
                company.least_money
            );
            return Ok(());
        }
    }
    Err("it takes too many contracts".into())
}

fn contracts(first: u64, count: u64) -> Outcome {
    let steps = steps()?;
    let outcomes = (first..first + count).into_par_iter().map(|seed| contract(&steps, seed));
    let mut kinds: BTreeMap<String, [u64; 2]> = BTreeMap::new();
    for (kind, is_flown) in outcomes.collect::<Outcome<Vec<_>>>()? {
        kinds.entry(kind).or_default()[usize::from(!is_flown)] += 1;
    }
    kinds.iter().for_each(|(kind, [flown, failed])| println!("{kind:12} {flown:4} flown, {failed} not"));
    let failed: u64 = kinds.values().map(|[_, failed]| failed).sum();
    if failed == 0 { Ok(()) } else { Err(format!("{failed} of {count} were not flown").into()) }
}

/// Its kind, and whether it was flown. One that the company cannot pay for is drawn again. One that is withheld for any
/// other reason counts as not flown, since the generator should not have written it.
fn contract(steps: &[PathBuf], seed: u64) -> Outcome<(String, bool)> {
    let mut dice = fastrand::Rng::with_seed(seed);
    loop {
        let step = dice.choice(steps).ok_or("there are no saves")?;
        let mut company = Company::of(load(step)?);
        company.tidy();
        company.wait(WAITS[0] * dice.f64().powi(3));
        let mut board = company.career().board();
        // The last two stand on every board, and would be half of the draw.
        board.truncate(board.len().saturating_sub(if dice.u8(..4) == 0 { 0 } else { 2 }));
        board.retain(|draft| !draft.is_first);
        let Some(draft) = dice.choice(board) else { continue };
        let (kind, title) = (draft.label.clone(), draft.title.clone());
        let outcome = match quote(company.timeline.game(), &draft, |_| true) {
            Err(cause) if cause.contains("and you have") => continue,
            Err(cause) => Err(format!("withheld: {cause}")),
            Ok(offer) => {
                let delay = WAITS[1].min(IDLE_SHARE * offer.allowed) * dice.f64();
                company.fly(draft, offer, delay).map(drop)
            }
        };
        let file = step.file_name().unwrap_or_default().display();
        outcome
            .as_ref()
            .err()
            .into_iter()
            .for_each(|cause| println!("seed {seed}, after {file}: {title}: {cause}"));
        return Ok((kind, outcome.is_ok()));
    }
}

fn late() -> Outcome {
    let (last, file) = (steps()?.pop().unwrap_or_default(), folder().join("late.save"));
    let written = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    if written(&file) < written(&last) {
        let mut company = Company::of(load(&last)?);
        grow_old(&mut company, 20.0, 100)?;
        fs::write(&file, company.timeline.to_save().to_bytes())?;
    }
    let (game, copy, recording) = (load(&file)?, folder().join("copy.save"), folder().join("late.replay"));
    let vessels = game.fleet().filter(|craft| craft.stage_of().is_none()).count();
    println!("{vessels} vessels, after {:.1} years", game.time() / (365.25 * DAY));

    let save = Save::new(game);
    fs::remove_file(&copy).ok();
    println!("saving takes {:.0} ms", median_ms(|| Ok(save.write(&copy)?))?);
    println!("loading takes {:.0} ms", median_ms(|| Ok(Timeline::open(Source::open(&copy)?).map(drop)?))?);

    let mut timeline = Timeline::open(Source::open(&copy)?)?;
    timeline.record_to(&recording)?;
    for warp in [1e6, 1e8] {
        timeline.wait_for_files();
        let (before, start, size) =
            (timeline.to_save().to_bytes().len(), timeline.game().time(), recording.metadata()?.len());
        let mut work = Duration::ZERO;
        for _ in 0..FRAMES {
            timeline.pace_mut().set_warp(warp);
            let clock = Instant::now();
            work += timeline.frame(FRAME[0], FRAME[1], || clock.elapsed()).work;
        }
        timeline.wait_for_files();
        let (flown, real) = (timeline.game().time() - start, FRAME[0] * FRAMES);
        println!(
            "asked for {warp:.0}×, it holds {:.0}× in {:.0}% of the time. In those {:.0} days the save goes from {} to {} kB, and the recording gains {} bytes",
            flown / real.as_secs_f64(),
            100.0 * work.div_duration_f64(real),
            flown / DAY,
            before / 1000,
            timeline.to_save().to_bytes().len() / 1000,
            recording.metadata()?.len() - size,
        );
    }
    Ok(())
}

fn median_ms(mut work: impl FnMut() -> Outcome) -> Outcome<f64> {
    let time = |_| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    };
    let mut times = (0..9).map(time).collect::<Outcome<Vec<_>>>()?;
    times.sort();
    Ok(1e3 * times[times.len() / 2].as_secs_f64())
}
