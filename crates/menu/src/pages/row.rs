//! A row of a page: what it shows, and what choosing it does.

use periapse_view::Action;

use super::page::Page;
use super::setting::Setting;
use crate::{Choice, Entry};

/// What a row does when it is chosen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    /// It is a heading or a remark, and cannot be chosen.
    Nothing,
    Go(Page),
    Back,
    Choose(Choice),
    /// Goes back, and then asks.
    BackAndChoose(Choice),
    /// Opens a file, which can also be deleted.
    OpenFile(Entry),
    Adjust(Setting),
    Bind(Action),
    ResetControls,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) label: String,
    /// What stands to the right of the label.
    pub(crate) cells: Vec<Cell>,
    /// Shown below the list while the row is chosen.
    pub(crate) note: String,
    pub(crate) effect: Effect,
    /// The challenge whose course and ladder stand beside the list while the row is chosen, by its place in the library.
    pub(crate) challenge: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) in_conflict: bool,
}

impl Row {
    pub(super) fn new(label: impl Into<String>, effect: Effect) -> Self {
        Self { label: label.into(), cells: Vec::new(), note: String::new(), effect, challenge: None }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn with_cells(self, texts: impl IntoIterator<Item = String>) -> Self {
        Self { cells: texts.into_iter().map(|text| Cell { text, in_conflict: false }).collect(), ..self }
    }

    pub(crate) fn can_be_chosen(&self) -> bool {
        self.effect != Effect::Nothing
    }
}
