//! `periapse run`.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use periapse_game::{Event, Game, Tick, seconds_in};
use periapse_scene::{Report, Save, Source, read_orders};
use periapse_timeline::Timeline;

use super::arguments::Run;
use super::check::solution_of;
use super::outputs::Outputs;
use super::progress::ProgressMeter;
use super::stdout::print;
use crate::failure::{Failure, print_to_stderr};
use crate::platform::interrupt;

pub(super) fn run(options: &Run) -> Result<(), Failure> {
    if let Some(threads) = options.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().map_err(Failure::other)?;
    }
    let (mut timeline, own_end) = open(options)?;
    let start = timeline.game().tick();
    let end = options.duration.map(|ticks| start.saturating_add(ticks)).or(own_end);
    let end = end.ok_or_else(|| Failure::input("say how long to simulate, as in `--for 90min`"))?;
    let mut outputs = Outputs::open(options, &mut timeline, end - start)?;
    // Not sooner: opening a pipe waits for its reader, and must stay open to Ctrl+C.
    interrupt::catch();
    let started = Instant::now();
    let events = simulate(&mut timeline, end, options.warp, &mut outputs)?;
    let (simulated, real) = (seconds_in(timeline.game().tick() - start), started.elapsed().as_secs_f64());
    print_to_stderr(format_args!("simulated {simulated:.2} s in {real:.3} s"));

    let written = outputs.close(&mut timeline);
    let game = timeline.game();
    let report =
        Report::new(game, &events).rewound(timeline.was_rewound()).flown_by_bot(timeline.was_flown_by_bot());
    match written
        .and(print(|out| if options.json { report.write_json(out) } else { write!(out, "{report}") }))
    {
        // Ctrl+C ends the reader of a pipe too, and the files are no less short for that.
        Err(Failure::OutputClosed) if game.tick() < end => {}
        outcome => outcome?,
    }
    match game.halted_by().map(|pair| pair.map(|id| game.name(id).unwrap_or_default())) {
        Some([a, b]) => Err(Failure::other(format_args!(
            "{a} and {b} touched at {:.2} s, which ends the run",
            game.time()
        ))),
        None if game.tick() < end => Err(Failure::other(format_args!(
            "interrupted at {:.2} s of {:.2} s. Every file is complete up to there",
            game.time(),
            seconds_in(end)
        ))),
        None => Ok(()),
    }
}

/// The flight, and its end if it has one of its own.
fn open(options: &Run) -> Result<(Timeline, Option<Tick>), Failure> {
    let mut source = crate::source::open(&options.source)?;
    match (options.seed, &mut source) {
        (None, _) => {}
        (Some(seed), Source::Scene(scene)) => scene.scenario.seed = seed,
        (Some(_), _) => {
            return Err(Failure::input(format_args!(
                "--seed is for a scene, and {} is not one",
                options.source.display()
            )));
        }
    }
    if options.solution {
        let none = || {
            Failure::input(format_args!(
                "--solution is for a mission that has one, and {} is not such a one",
                options.source.display()
            ))
        };
        let Source::Scene(scene) = source else { return Err(none()) };
        let mut solution = solution_of(&scene)?.ok_or_else(none)?;
        options.orders.as_deref().map(|path| queue_orders(path, &mut solution.game)).transpose()?;
        return Ok((Timeline::new(solution.game), Some(solution.end)));
    }
    if let Some(path) = &options.orders {
        let mut save = match source {
            Source::Recording(_) => {
                return Err(Failure::input(format_args!(
                    "--orders is for a scene or a save, and {} is a recording: make a save of it with --save",
                    options.source.display()
                )));
            }
            Source::Save(save) => save,
            source => Save::new(source.into_game()?),
        };
        queue_orders(path, Arc::make_mut(&mut save.game))?;
        source = Source::Save(save);
    }
    let timeline = Timeline::open(source)?;
    let end = timeline.playback().map(|playback| playback.end());
    Ok((timeline, end))
}

fn queue_orders(path: &Path, game: &mut Game) -> Result<(), Failure> {
    read_orders(path, game)?.into_iter().for_each(|(tick, order)| game.queue(tick, order));
    Ok(())
}

/// Advances to `end`, or until celestials touch or it is interrupted, and returns the events that a report lists.
fn simulate(
    timeline: &mut Timeline,
    end: Tick,
    warp: Option<Tick>,
    outputs: &mut Outputs,
) -> Result<Vec<Event>, Failure> {
    let start = timeline.game().tick();
    let (mut progress, mut events, mut stop) = (ProgressMeter::new(end - start, warp), Vec::new(), start);
    loop {
        let happened = timeline.advance_until(stop);
        events.extend(happened.into_iter().filter(|event| Report::lists(timeline.game(), event)));
        if let Some(damage) = timeline.playback().and_then(|playback| playback.damage()) {
            return Err(damage.clone().into());
        }
        let now = timeline.game().tick();
        let is_last = now >= end || timeline.game().halted_by().is_some() || interrupt::is_requested();
        outputs.write_due(timeline, is_last, progress.update(now - start))?;
        if is_last {
            return Ok(events);
        }
        if timeline.playback().is_some_and(|playback| now >= playback.end()) {
            timeline.take_over();
        }
        stop = now.saturating_add(progress.call_ticks()).min(outputs.next_due()).min(end);
    }
}
