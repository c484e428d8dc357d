//! The files that `periapse run` writes beside its report.

use std::path::Path;
use std::time::Duration;

use periapse_game::{Game, TICKS_PER_SECOND, Tick};
use periapse_scene::{
    AtomicFile, Plot, Telemetry, WriteError, check_export_destination, is_stream, write_atomically,
};
use periapse_timeline::{Notice, Timeline};

use super::arguments::Run;
use crate::failure::{Failure, print_to_stderr};
use crate::same_file::refuse_same_file;

const SECOND: Tick = TICKS_PER_SECOND as Tick;
/// Rows of telemetry for each body, in a long run with no `--every`.
const DEFAULT_SAMPLES: Tick = 1000;
/// Checkpoints in the recording of a small scene, and the number of bodies beyond which there are fewer.
const CHECKPOINTS: Tick = 60;
const SMALL_SCENE_BODIES: Tick = 10_000;
/// Real time between appends to the recording: what a kill can lose.
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);

/// Something that is due every so many ticks.
struct Schedule {
    next: Tick,
    gap: Tick,
}

impl Schedule {
    fn is_due(&mut self, now: Tick) -> bool {
        let is_due = now >= self.next;
        self.next += if is_due { self.gap } else { 0 };
        is_due
    }
}

pub(super) struct Outputs<'a> {
    save: Option<&'a Path>,
    csv: Option<(&'a Path, Telemetry<AtomicFile>, Schedule)>,
    plot: Option<(&'a Path, Plot, Tick)>,
    checkpoints: Option<Schedule>,
    last_flush: Duration,
}

impl<'a> Outputs<'a> {
    /// Finds out now, and not after a long run, whether each file can be written.
    pub(super) fn open(options: &'a Run, timeline: &mut Timeline, ticks: Tick) -> Result<Self, Failure> {
        refuse_clashes(options)?;
        options.save.as_deref().map(|path| timeline.to_save().check_replaces(path)).transpose()?;
        [&options.csv, &options.plot]
            .into_iter()
            .flatten()
            .try_for_each(|path| check_export_destination(path))?;
        // Opening a pipe on trial would end its reader.
        for path in [&options.save, &options.plot].into_iter().flatten().filter(|path| !is_stream(path)) {
            AtomicFile::create(path)?;
        }
        let (game, start) = (timeline.game(), timeline.game().tick());
        let plot = options.plot.as_deref().map(|path| (path, Plot::new(game, ticks), start));
        let mut outputs = Self {
            save: options.save.as_deref(),
            csv: None,
            plot,
            checkpoints: None,
            last_flush: Duration::ZERO,
        };
        if let Some(path) = options.csv.as_deref() {
            let gap = options.every.unwrap_or((ticks / DEFAULT_SAMPLES / SECOND).max(1) * SECOND);
            let telemetry = Telemetry::new(AtomicFile::create(path)?).map_err(WriteError::at(path))?;
            outputs.csv = Some((path, telemetry, Schedule { next: start, gap }));
        }
        if let Some(path) = &options.record {
            let largeness = (game.world().body_count() as Tick / SMALL_SCENE_BODIES).max(1);
            let gap = (ticks / CHECKPOINTS).max(SECOND) * largeness;
            outputs.checkpoints = Some(Schedule { next: start + gap, gap });
            timeline.record_to(path)?;
            timeline.wait_for_files();
        }
        Ok(outputs)
    }

    /// The next tick that the run must stop on.
    pub(super) fn next_due(&self) -> Tick {
        let (row, point) = (self.csv.as_ref().map(|csv| csv.2.next), self.plot.as_ref().map(|plot| plot.2));
        [row, point, self.checkpoints.as_ref().map(|schedule| schedule.next)]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(Tick::MAX)
    }

    /// Writes what is due. The last tick of a run is always sampled.
    pub(super) fn write_due(
        &mut self,
        timeline: &mut Timeline,
        is_last: bool,
        real_time: Duration,
    ) -> Result<(), Failure> {
        self.sample(timeline.game(), is_last)?;
        if self.checkpoints.as_mut().is_some_and(|schedule| schedule.is_due(timeline.game().tick()))
            && !is_last
        {
            timeline.checkpoint();
            // Waiting keeps copies of a large game from piling up.
            timeline.wait_for_files();
        } else if real_time - self.last_flush >= FLUSH_INTERVAL {
            self.last_flush = real_time;
            timeline.flush_recording();
        }
        report_notices(timeline.take_notices())
    }

    fn sample(&mut self, game: &Game, is_last: bool) -> Result<(), WriteError> {
        if let Some((path, telemetry, schedule)) = &mut self.csv
            && (schedule.is_due(game.tick()) || is_last)
        {
            telemetry.sample(game).map_err(WriteError::at(path))?;
        }
        if let Some((_, plot, next)) = &mut self.plot
            && (game.tick() >= *next || is_last)
        {
            *next = plot.sample(game);
        }
        Ok(())
    }

    /// Puts every file in place. One that fails does not stop the others.
    pub(super) fn close(self, timeline: &mut Timeline) -> Result<(), Failure> {
        let results = [
            self.save.map(|path| timeline.to_save().write(path)),
            self.csv.map(|(_, telemetry, _)| telemetry.into_inner().commit()),
            self.plot.map(|(path, plot, _)| write_atomically(path, plot.to_svg().as_bytes())),
        ];
        let recording = report_notices(timeline.finish());
        results.into_iter().flatten().collect::<Result<(), _>>()?;
        recording
    }
}

/// Fails on a notice of failure, and passes on the rest.
fn report_notices(notices: Vec<Notice>) -> Result<(), Failure> {
    for notice in notices {
        match notice {
            Notice::WriteFailed(error) => return Err(error.into()),
            Notice::Diverged(divergence) => return Err(Failure::other(divergence)),
            notice => print_to_stderr(format_args!("note: {notice}")),
        }
    }
    Ok(())
}

/// No output may replace another, or an input; but a save may replace the save that it continues.
fn refuse_clashes(options: &Run) -> Result<(), Failure> {
    let named = [
        ("--save", &options.save),
        ("--record", &options.record),
        ("--csv", &options.csv),
        ("--plot", &options.plot),
    ];
    let mut taken = Vec::from_iter(options.source.is_file().then_some(("SOURCE", &*options.source)));
    taken.extend(options.orders.as_deref().map(|path| ("--orders", path)));
    for output in named.into_iter().filter_map(|(option, path)| Some((option, path.as_deref()?))) {
        for &other in taken.iter().filter(|other| (other.0, output.0) != ("SOURCE", "--save")) {
            refuse_same_file(output, other)?;
        }
        taken.push(output);
    }
    Ok(())
}
