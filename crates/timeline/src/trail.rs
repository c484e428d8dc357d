//! A list of orders that its copies share, so that a copy costs nothing however long the flight has been.

use std::iter::successors;
use std::sync::Arc;

use periapse_scene::JournalEntry;

/// Linked from the last order back to the first.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    last: Option<Arc<Node>>,
    len: usize,
}

struct Node {
    entry: JournalEntry,
    before: Option<Arc<Node>>,
}

impl Trail {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// All but the first `count`, in order.
    pub(crate) fn after(&self, count: usize) -> Vec<JournalEntry> {
        let backwards = successors(self.last.as_deref(), |node| node.before.as_deref());
        let mut entries: Vec<_> =
            backwards.take(self.len.saturating_sub(count)).map(|node| node.entry.clone()).collect();
        entries.reverse();
        entries
    }

    /// Whether one is a copy of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.last.as_ref().map(Arc::as_ptr) == other.last.as_ref().map(Arc::as_ptr)
    }
}

impl Extend<JournalEntry> for Trail {
    fn extend<I: IntoIterator<Item = JournalEntry>>(&mut self, entries: I) {
        for entry in entries {
            self.last = Some(Arc::new(Node { entry, before: self.last.take() }));
            self.len += 1;
        }
    }
}

/// Left to itself, each node would drop the one before it, and a long trail would overflow the stack.
impl Drop for Node {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut node) = before.and_then(Arc::into_inner) {
            before = node.before.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use periapse_game::{Action, CraftId, Order, Tick};

    use super::*;

    fn entries(ticks: std::ops::Range<Tick>) -> impl Iterator<Item = JournalEntry> {
        ticks.map(|tick| JournalEntry { tick, order: Order::new(CraftId(0), Action::Stage) })
    }

    #[test]
    fn a_copy_outlives_a_long_trail_that_went_on_from_it() {
        let mut trail = Trail::default();
        trail.extend(entries(0..3));
        let copy = trail.clone();
        assert!(copy.is(&trail));
        trail.extend(entries(3..300_000));
        assert!(!copy.is(&trail));
        assert_eq!(trail.after(299_998), Vec::from_iter(entries(299_998..300_000)));
        drop(trail);
        assert_eq!(copy.after(0), Vec::from_iter(entries(0..3)));
    }
}
