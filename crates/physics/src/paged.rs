//! A list whose clones share whatever neither has changed since.
//!
//! Rewinding and saving clone a world while it is being flown. Most bodies of a large one coast untouched for
//! minutes, and copying them all at once would stall several frames.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

/// Items that are copied together when one of them changes.
const PAGE: usize = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Vec<T>", bound = "T: Clone + Deserialize<'de>")]
pub(crate) struct Paged<T> {
    /// The last is filled up with leftovers.
    pages: Vec<Arc<[T; PAGE]>>,
    len: usize,
}

impl<T: Clone> Paged<T> {
    pub(crate) fn new() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn capacity(&self) -> usize {
        self.pages.capacity() * PAGE
    }

    pub(crate) fn reserve_exact(&mut self, additional: usize) {
        self.pages.reserve_exact(additional.div_ceil(PAGE));
    }

    pub(crate) fn push(&mut self, item: T) {
        let place = self.len;
        self.len += 1;
        if place.is_multiple_of(PAGE) {
            self.pages.push(Arc::new(std::array::repeat(item)));
        } else {
            self[place] = item;
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Option<&T> {
        (place < self.len).then(|| &self[place])
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        (0..self.len).map(|place| &self[place])
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: usize) -> &T {
        debug_assert!(place < self.len);
        &self.pages[place / PAGE][place % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, place: usize) -> &mut T {
        debug_assert!(place < self.len);
        &mut Arc::make_mut(&mut self.pages[place / PAGE])[place % PAGE]
    }
}

impl<T: Clone> From<Vec<T>> for Paged<T> {
    fn from(items: Vec<T>) -> Self {
        let mut paged = Self::new();
        paged.reserve_exact(items.len());
        items.into_iter().for_each(|item| paged.push(item));
        paged
    }
}

impl<T: Clone + Serialize> Serialize for Paged<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_items_and_shares_the_pages_that_did_not_change() {
        let mut list = Paged::from(Vec::from_iter(0..2 * PAGE + 3));
        let before = list.clone();
        list[1] = 100;
        list.push(200);
        assert!(before.iter().copied().eq(0..2 * PAGE + 3));
        assert_eq!((list[1], list.get(2 * PAGE + 3), before.get(2 * PAGE + 3)), (100, Some(&200), None));
        let shared = list.pages.iter().zip(&before.pages).map(|(now, then)| Arc::ptr_eq(now, then));
        assert!(shared.eq([false, true, false]));
    }
}
