//! A whole flight: its start, its orders, and checkpoints on the way.

use flate2::Compression;
use periapse_game::{Game, Order, REVISION, Tick};
use serde::{Deserialize, Serialize};

use super::container::{Container, push_frame, tag};
use super::packed::{Packed, unpack};
use super::save::pack_game;
use super::summary::Summary;
use super::upgrade::unpack_game;
use crate::Diagnostic;

/// An order, and the tick at which it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    /// The order is in force from the step that starts here.
    pub tick: Tick,
    /// What was ordered.
    pub order: Order,
}

/// An event worth finding again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// When it happened.
    pub tick: Tick,
    /// Its kind, as a report names it.
    pub kind: String,
}

/// What the state was at one point of a recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// When.
    pub tick: Tick,
    /// How many of the recording's orders had been given, which tells apart the states within one tick.
    pub orders: usize,
    /// [`Game::hash`].
    pub hash: u64,
    #[serde(rename = "has_state", with = "state_flag")]
    state: Option<Packed>,
}

/// A state is stored as a frame of its own. A checkpoint only says whether it has one.
mod state_flag {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Packed;

    pub(super) fn serialize<S: Serializer>(state: &Option<Packed>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(state.is_some())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Packed>, D::Error> {
        Ok(bool::deserialize(deserializer)?.then(|| Packed([].into())))
    }
}

impl Checkpoint {
    /// Whether it holds the whole state, and not only the hash.
    pub fn has_state(&self) -> bool {
        self.state.is_some()
    }

    /// Its place in the flight, in the order in which places are passed.
    pub fn position(&self) -> (Tick, usize) {
        (self.tick, self.orders)
    }
}

/// A recorded flight. `periapse-timeline` plays it.
///
/// The first checkpoint holds the start. Checkpoints with a state let a release with other rules keep close to
/// what happened, and let a viewer jump ahead.
#[derive(Clone, Debug)]
pub struct Recording {
    name: String,
    revision: u32,
    pub(super) summary: Summary,
    pub(super) orders: Vec<JournalEntry>,
    pub(super) checkpoints: Vec<Checkpoint>,
    pub(super) marks: Vec<Mark>,
    is_finished: bool,
}

/// How much of each list of a recording is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub(super) orders: usize,
    pub(super) checkpoints: usize,
    pub(super) marks: usize,
}

/// One journal frame. It keeps a part of what came before, which is all of it but after a rewind, and adds to
/// that. The states of its checkpoints are the frames just before it, so a batch counts whole or not at all.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    kept: Extent,
    /// Each with the ticks since the order before it, which compress better than the ticks themselves.
    orders: Vec<(Tick, Order)>,
    checkpoints: Vec<Checkpoint>,
    marks: Vec<Mark>,
    end: Tick,
    rewound: bool,
    #[serde(default)]
    flown_by_bot: bool,
}

impl Recording {
    pub(super) fn new(name: String, start: &Game) -> Self {
        let summary = Summary { title: start.scenario().title.clone(), ..Summary::default() };
        let mut recording = Self::empty(name, REVISION, summary, false);
        recording.push_checkpoint(start, true);
        recording
    }

    fn empty(name: String, revision: u32, summary: Summary, is_finished: bool) -> Self {
        Self {
            name,
            revision,
            summary,
            orders: Vec::new(),
            checkpoints: Vec::new(),
            marks: Vec::new(),
            is_finished,
        }
    }

    /// The file's path as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The revision of the rules that it was flown under.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Its title, its last tick, and whether the flight was rewound.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// `false` if the game was killed, or is still writing it.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// In the order in which they were given.
    pub fn orders(&self) -> &[JournalEntry] {
        &self.orders
    }

    /// In order. There is at least one.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// In order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Decodes the state of the checkpoint at `index`, which must have one.
    pub fn state(&self, index: usize) -> Result<Game, Diagnostic> {
        let checkpoint = &self.checkpoints[index];
        let packed = checkpoint.state.as_ref().expect("the checkpoint has a state");
        match unpack_game(&packed.0, self.revision) {
            Ok(game) if game.tick() == checkpoint.tick => Ok(game),
            Ok(_) => Err(format!("it is damaged: checkpoint {index} holds the state of another tick")),
            Err(cause) => Err(cause),
        }
        .map_err(|cause| Diagnostic::new(&self.name, cause))
    }

    pub(super) fn push_checkpoint(&mut self, game: &Game, with_state: bool) {
        let (tick, orders) = (game.tick(), self.orders.len());
        let state = with_state.then(|| pack_game(game));
        self.checkpoints.push(Checkpoint { tick, orders, hash: game.hash(), state });
        self.summary.tick = tick;
    }

    pub(super) fn extent(&self) -> Extent {
        Extent { orders: self.orders.len(), checkpoints: self.checkpoints.len(), marks: self.marks.len() }
    }

    pub(super) fn truncate(&mut self, kept: Extent) {
        self.orders.truncate(kept.orders);
        self.checkpoints.truncate(kept.checkpoints);
        self.marks.truncate(kept.marks);
    }

    /// Adds the frames for everything after `kept`.
    pub(super) fn push_frames(&self, file: &mut Vec<u8>, kept: Extent) {
        let checkpoints = self.checkpoints[kept.checkpoints..].to_vec();
        for state in checkpoints.iter().filter_map(|checkpoint| checkpoint.state.as_ref()) {
            push_frame(file, tag::GAME, state);
        }
        let mut last = self.orders[..kept.orders].last().map_or(0, |entry| entry.tick);
        let orders = self.orders[kept.orders..].iter();
        let batch = Batch {
            kept,
            orders: orders
                .map(|entry| (entry.tick - std::mem::replace(&mut last, entry.tick), entry.order.clone()))
                .collect(),
            checkpoints,
            marks: self.marks[kept.marks..].to_vec(),
            end: self.summary.tick,
            rewound: self.summary.rewound,
            flown_by_bot: self.summary.flown_by_bot,
        };
        push_frame(file, tag::JOURNAL, &Packed::new(&batch, Compression::default()));
    }

    pub(crate) fn from_container(name: &str, container: &Container) -> Result<Self, String> {
        let summary = Summary::from_frame(container.frames.first().copied())?;
        let mut recording = Self::empty(
            name.to_owned(),
            container.header.revision,
            summary,
            container.header.length.is_some(),
        );
        let mut states = Vec::new();
        for &(tag, contents) in &container.frames[1..] {
            match tag {
                tag::GAME => states.push(Packed(contents.into())),
                tag::JOURNAL => recording.apply(unpack(contents)?, std::mem::take(&mut states)),
                _ => return Err("it is damaged: it has a frame of an unknown kind".to_owned()),
            }
        }
        match recording.checkpoints.first() {
            None => Err("it is truncated: it ends before the start of the flight".to_owned()),
            Some(start) if start.has_state() && start.orders == 0 && recording.is_in_order() => Ok(recording),
            Some(_) => Err("it is damaged: its orders and checkpoints do not agree".to_owned()),
        }
    }

    fn apply(&mut self, batch: Batch, states: Vec<Packed>) {
        self.truncate(batch.kept);
        let mut tick = self.orders.last().map_or(0, |entry| entry.tick);
        for (gap, order) in batch.orders {
            tick = tick.saturating_add(gap);
            self.orders.push(JournalEntry { tick, order });
        }
        let mut states = states.into_iter();
        for checkpoint in batch.checkpoints {
            self.checkpoints
                .push(Checkpoint { state: checkpoint.state.and_then(|_| states.next()), ..checkpoint });
        }
        self.marks.extend(batch.marks);
        (self.summary.tick, self.summary.rewound) = (batch.end, batch.rewound);
        self.summary.flown_by_bot = batch.flown_by_bot;
    }

    /// Whether playing the orders passes through each checkpoint in turn, and stops by the end.
    fn is_in_order(&self) -> bool {
        let end = self.summary.tick;
        let lies_between_its_orders = |checkpoint: &Checkpoint| {
            self.orders.split_at_checked(checkpoint.orders).is_some_and(|(before, after)| {
                before.last().is_none_or(|entry| entry.tick <= checkpoint.tick)
                    && checkpoint.tick <= after.first().map_or(end, |entry| entry.tick)
            })
        };
        self.orders.last().is_none_or(|entry| entry.tick <= end)
            && self.checkpoints.is_sorted_by_key(Checkpoint::position)
            && self.checkpoints.iter().all(lies_between_its_orders)
    }
}
