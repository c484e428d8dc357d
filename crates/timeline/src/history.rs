//! Snapshots of the flight so far: dense over the recent past, and ever sparser with age.

use periapse_game::{Game, Tick};

use crate::moment::Moment;

/// The memory that rewinding may take. The start and one later snapshot are kept even if they alone exceed it.
pub const REWIND_BUDGET_BYTES: usize = 1 << 30;

/// More would make rewinding no smoother.
const MAX_SNAPSHOTS: usize = 512;
/// What a copy of a game takes for each body, caches included, and for all the rest.
const BYTES_PER_BODY: usize = 400;
const BYTES_PER_GAME: usize = 64 << 10;
/// A modest rate of copying into fresh memory, bytes a second.
const COPY_RATE: f64 = 2e9;
/// Real seconds between the snapshots of a small scene.
const SNAPSHOT_INTERVAL_S: f64 = 0.25;
/// A large scene spends at most this share of its time on taking snapshots.
const SNAPSHOT_SHARE: f64 = 0.025;

/// Two running sums of real seconds. Rewinding moves along `flown`, so that a month of coasting that took a
/// moment to fly takes a moment to undo, and `work` tells what it would cost to simulate a stretch again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Odometer {
    pub(crate) flown: f64,
    pub(crate) work: f64,
    /// How many ticks have each outlasted several frames.
    pub(crate) stalls: u64,
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) moment: Moment,
    pub(crate) odometer: Odometer,
}

pub(crate) fn bytes_of(game: &Game) -> usize {
    BYTES_PER_GAME + BYTES_PER_BODY * game.world().body_count()
}

/// About how many real seconds a copy of the game takes.
pub(crate) fn copy_time(game: &Game) -> f64 {
    bytes_of(game) as f64 / COPY_RATE
}

pub(crate) struct History {
    /// In the order of the flight.
    snapshots: Vec<Snapshot>,
    pub(crate) budget_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { snapshots: Vec::new(), budget_bytes: REWIND_BUDGET_BYTES }
    }
}

impl History {
    pub(crate) fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    pub(crate) fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| bytes_of(&snapshot.moment.game)).sum()
    }

    /// Keeps the present if it is time for another snapshot.
    pub(crate) fn offer(&mut self, present: &Snapshot) {
        let interval = SNAPSHOT_INTERVAL_S.max(copy_time(&present.moment.game) / SNAPSHOT_SHARE);
        if self.snapshots.last().is_none_or(|last| present.odometer.flown - last.odometer.flown >= interval) {
            self.push(present.clone());
        }
    }

    /// Keeps a snapshot, unless a later one is kept already.
    pub(crate) fn push(&mut self, snapshot: Snapshot) {
        if self.snapshots.last().is_some_and(|last| last.moment.position() >= snapshot.moment.position()) {
            return;
        }
        self.snapshots.push(snapshot);
        while self.snapshots.len() > 2
            && (self.snapshots.len() > MAX_SNAPSHOTS || self.bytes() > self.budget_bytes)
        {
            self.thin();
        }
    }

    /// Drops the snapshot whose loss leaves the smallest gap for its age, and never the first or the last.
    fn thin(&mut self) {
        let flown = |index: usize| self.snapshots[index].odometer.flown;
        let last = self.snapshots.len() - 1;
        let loss = |index: usize| {
            (flown(index + 1) - flown(index - 1)) / (flown(last) - flown(index) + SNAPSHOT_INTERVAL_S)
        };
        if let Some(index) = (1..last).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.snapshots.remove(index);
        }
    }

    pub(crate) fn keep_first(&mut self, count: usize) {
        self.snapshots.truncate(count);
    }

    pub(crate) fn forget_after(&mut self, position: (Tick, usize)) {
        self.keep_first(self.snapshots.partition_point(|snapshot| snapshot.moment.position() <= position));
    }
}
