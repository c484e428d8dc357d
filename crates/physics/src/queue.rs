//! A priority queue that stays quick with hundreds of thousands of entries.
//!
//! Each pop from so large a binary heap misses the cache on its last several levels. Here only the entries that come
//! soon are in a heap. The rest lie unsorted, and one pass over them picks the next sixteenth when the heap runs out.

use std::collections::BinaryHeap;

/// With fewer entries than this, all are in the heap.
const FEW: usize = 4096;
/// The threshold is the `RANK`th greatest of so many samples.
const SAMPLES: usize = 128;
const RANK: usize = 8;

/// Gives the greatest first, in exactly the order that a [`BinaryHeap`] would.
#[derive(Clone, Debug)]
pub(crate) struct Queue<T> {
    /// It is empty only if all is.
    near: BinaryHeap<T>,
    /// Those that are less than the threshold.
    far: Vec<T>,
    threshold: Option<T>,
}

impl<T: Ord> Default for Queue<T> {
    fn default() -> Self {
        Self { near: BinaryHeap::new(), far: Vec::new(), threshold: None }
    }
}

impl<T: Ord + Copy> Queue<T> {
    #[inline]
    pub(crate) fn peek(&self) -> Option<&T> {
        self.near.peek()
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: T) {
        if self.threshold.is_some_and(|threshold| entry < threshold) {
            return self.far.push(entry);
        }
        self.near.push(entry);
        // While it is being filled, any threshold is soon out of date.
        if self.near.len() > FEW.max(self.far.len() / 4) && self.near.len().is_power_of_two() {
            self.far.extend(self.near.drain());
            self.refill();
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let entry = self.near.pop();
        if self.near.is_empty() && self.threshold.is_some() {
            self.refill();
        }
        entry
    }

    pub(crate) fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
        self.threshold = None;
    }

    /// Empties it, and lends out the room that [`fill`](Self::fill) takes back.
    pub(crate) fn take_room(&mut self) -> Vec<T> {
        self.clear();
        std::mem::take(&mut self.far)
    }

    pub(crate) fn fill(&mut self, entries: Vec<T>) {
        self.near.clear();
        self.far = entries;
        self.refill();
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.threshold = (self.far.len() > FEW).then(|| {
            let mut samples: [T; SAMPLES] =
                std::array::from_fn(|number| self.far[number * (self.far.len() / SAMPLES)]);
            *samples.select_nth_unstable(SAMPLES - RANK).1
        });
        let threshold = self.threshold;
        self.near
            .extend(self.far.extract_if(.., |entry| threshold.is_none_or(|threshold| *entry >= threshold)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_a_binary_heap_gives_as_it_grows_and_shrinks() {
        for range in [3, 1000, u32::MAX] {
            let mut rng = fastrand::Rng::with_seed(range.into());
            let entries: Vec<_> = (0..3 * FEW).map(|_| rng.u32(..range)).collect();
            let (mut queue, mut heap) = (Queue::default(), BinaryHeap::from(entries.clone()));
            queue.fill(entries);
            for pushes_in_ten in [9, 5, 1, 1, 8, 0] {
                for _ in 0..8 * FEW {
                    if rng.u8(..10) < pushes_in_ten {
                        let entry = rng.u32(..range);
                        queue.push(entry);
                        heap.push(entry);
                    } else {
                        assert_eq!(queue.pop(), heap.pop());
                    }
                    assert_eq!(queue.peek(), heap.peek());
                }
            }
        }
    }
}
