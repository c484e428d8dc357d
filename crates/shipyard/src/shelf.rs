//! The kinds of part on offer, a category at a time.

use std::sync::Arc;

use periapse_design::{Category, PartKind, Role};
use periapse_widgets::{Scroll, cycle};

pub(crate) struct Shelf {
    kinds: Vec<Arc<PartKind>>,
    category: Category,
    pub(crate) scroll: Scroll,
}

impl Shelf {
    /// Of two kinds with one name, the later takes the place of the earlier.
    pub(crate) fn new(offered: impl IntoIterator<Item = Arc<PartKind>>) -> Self {
        let mut kinds: Vec<Arc<PartKind>> = Vec::new();
        for kind in offered {
            match kinds.iter_mut().find(|old| {
                old.name == kind.name && (old.role == Role::Payload) == (kind.role == Role::Payload)
            }) {
                Some(old) => *old = kind,
                None => kinds.push(kind),
            }
        }
        Self { kinds, category: Category::ALL[0], scroll: Scroll::default() }
    }

    pub(crate) fn category(&self) -> Category {
        self.category
    }

    pub(crate) fn open(&mut self, category: Category) {
        if std::mem::replace(&mut self.category, category) != category {
            self.scroll = Scroll::default();
        }
    }

    /// Opens the next category, or the one before.
    pub(crate) fn turn_page(&mut self, is_forward: bool) {
        let mut category = self.category;
        cycle(&mut category, &Category::ALL, is_forward);
        self.open(category);
    }

    /// Those of the open category.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &Arc<PartKind>> {
        self.kinds.iter().filter(|kind| kind.category == self.category)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Arc<PartKind>> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// Opens the category of a kind, and returns its row.
    pub(crate) fn open_at(&mut self, name: &str) -> Option<usize> {
        self.open(self.find(name)?.category);
        self.rows().position(|kind| kind.name == name)
    }
}
