use glam::DVec2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

use crate::compensated::Compensated;
use crate::handle::Index;
use crate::verlet::{self, BLOCK, Block, Ticks, Vectors};

/// Blocks that stay in the first-level cache while they take a run of ticks.
const BLOCKS_IN_CACHE: usize = 64;
/// What a thread takes at a time. Small shares end together, so that no thread waits long enough to fall asleep
/// and be late for the next tick.
const BLOCKS_PER_SHARE: usize = 4 * BLOCKS_IN_CACHE;
/// Below this many body-steps, waking other threads costs more than it saves.
const STEPS_WORTH_THREADS: usize = 40_000;

/// Bodies on single ticks, packed for the kernel. With `CARRY` each also keeps its position's rounding error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Entry>")]
pub(crate) struct PackedBodies<const CARRY: bool> {
    owners: Vec<Index>,
    blocks: Vec<Block>,
    carries: Vec<Vectors>,
}

/// The velocity is the last tick's chord.
type Entry = (Index, (Compensated, DVec2));

impl<const CARRY: bool> PackedBodies<CARRY> {
    #[inline]
    pub(crate) fn owners(&self) -> &[Index] {
        &self.owners
    }

    pub(crate) fn push(&mut self, owner: Index, state: (Compensated, DVec2)) -> u32 {
        let slot = self.owners.len() as u32;
        self.owners.push(owner);
        self.fit_blocks();
        self.set(slot, state);
        slot
    }

    /// Fills the slot with the last body, and returns that body if there was one.
    pub(crate) fn swap_remove(&mut self, slot: u32) -> Option<Index> {
        let (position, chord) = self.get(self.owners.len() as u32 - 1);
        self.put(slot, position, chord);
        self.owners.swap_remove(slot as usize);
        self.fit_blocks();
        self.owners.get(slot as usize).copied()
    }

    fn fit_blocks(&mut self) {
        let count = self.owners.len().div_ceil(BLOCK);
        self.blocks.resize(count, Block::default());
        self.carries.resize(if CARRY { count } else { 0 }, Vectors::default());
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> (Compensated, DVec2) {
        let (number, lane) = (slot as usize / BLOCK, slot as usize % BLOCK);
        let block = &self.blocks[number];
        let low = if CARRY { self.carries[number].get(lane) } else { DVec2::ZERO };
        (Compensated { high: block.position.get(lane), low }, block.chord.get(lane))
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: u32, (position, chord): (Compensated, DVec2)) {
        self.put(slot, position.normalised(), chord);
    }

    #[inline]
    fn put(&mut self, slot: u32, position: Compensated, chord: DVec2) {
        let (number, lane) = (slot as usize / BLOCK, slot as usize % BLOCK);
        self.blocks[number].position.set(lane, position.high);
        self.blocks[number].chord.set(lane, chord);
        if CARRY {
            self.carries[number].set(lane, position.low);
        }
    }

    /// Whether so many ticks of it are shared between threads.
    #[inline]
    pub(crate) fn is_worth_threads(&self, ticks: usize) -> bool {
        self.owners.len() * ticks >= STEPS_WORTH_THREADS && rayon::current_num_threads() > 1
    }

    pub(crate) fn step(&mut self, ticks: Ticks) {
        if CARRY {
            for (blocks, carries) in
                self.blocks.chunks_mut(BLOCKS_IN_CACHE).zip(self.carries.chunks_mut(BLOCKS_IN_CACHE))
            {
                verlet::step(blocks, carries, ticks);
            }
            return;
        }
        let step = |blocks: &mut [Block]| {
            blocks.chunks_mut(BLOCKS_IN_CACHE).for_each(|blocks| verlet::step(blocks, &mut [], ticks));
        };
        if self.is_worth_threads(ticks.count) {
            self.blocks.par_chunks_mut(BLOCKS_PER_SHARE).with_max_len(1).for_each(step);
        } else {
            step(&mut self.blocks);
        }
    }

    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = Entry> + '_ {
        self.owners.iter().enumerate().map(|(slot, &owner)| (owner, self.get(slot as u32)))
    }
}

/// Spare lanes hold leftovers, which must not reach a save or a hash.
impl<const CARRY: bool> Serialize for PackedBodies<CARRY> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.entries())
    }
}

impl<const CARRY: bool> From<Vec<Entry>> for PackedBodies<CARRY> {
    fn from(entries: Vec<Entry>) -> Self {
        let mut packed =
            Self { owners: entries.iter().map(|&(owner, _)| owner).collect(), ..Self::default() };
        packed.fit_blocks();
        for (slot, (_, (position, chord))) in entries.into_iter().enumerate() {
            packed.put(slot as u32, position, chord);
        }
        packed
    }
}
