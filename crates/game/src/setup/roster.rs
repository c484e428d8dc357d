//! A scenario's bodies as one list, found by name before they exist and have handles.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::class::PreparedClass;
use crate::{KeyPath, Placement, Scenario, SetupError};

/// One body, by its place in its own table of the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Entry {
    Celestial(usize),
    Craft(usize),
    Rock(usize),
}

impl Entry {
    pub(super) fn path(self) -> KeyPath {
        match self {
            Self::Celestial(index) => KeyPath::root("celestial").index(index),
            Self::Craft(index) => KeyPath::root("craft").index(index),
            Self::Rock(index) => KeyPath::root("rock").index(index),
        }
    }
}

pub(super) struct Roster<'a> {
    pub(super) scenario: &'a Scenario,
    /// In order of name.
    pub(super) classes: &'a [Arc<PreparedClass>],
    by_name: BTreeMap<&'a str, Entry>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(scenario: &'a Scenario, classes: &'a [Arc<PreparedClass>]) -> Self {
        let mut roster = Self { scenario, classes, by_name: BTreeMap::new() };
        roster.by_name = roster.entries().filter_map(|entry| Some((roster.name(entry)?, entry))).collect();
        roster
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        ((0..self.scenario.celestials.len()).map(Entry::Celestial))
            .chain((0..self.scenario.craft.len()).map(Entry::Craft))
            .chain((0..self.scenario.rocks.len()).map(Entry::Rock))
    }

    fn name(&self, entry: Entry) -> Option<&'a str> {
        match entry {
            Entry::Celestial(index) => Some(&self.scenario.celestials[index].name),
            Entry::Craft(index) => Some(&self.scenario.craft[index].name),
            Entry::Rock(index) => self.scenario.rocks[index].name.as_deref(),
        }
    }

    /// What a message calls it.
    pub(super) fn describe(&self, entry: Entry) -> String {
        match (self.name(entry), entry) {
            (None, Entry::Rock(index)) => format!("rock number {}", index + 1),
            (name, _) => name.unwrap_or_default().to_owned(),
        }
    }

    pub(super) fn placement(&self, entry: Entry) -> &'a Placement {
        match entry {
            Entry::Celestial(index) => &self.scenario.celestials[index].placement,
            Entry::Craft(index) => &self.scenario.craft[index].placement,
            Entry::Rock(index) => &self.scenario.rocks[index].placement,
        }
    }

    /// The place among the classes of a craft's.
    pub(super) fn class_index(&self, craft: usize) -> usize {
        let name = &*self.scenario.craft[craft].class;
        self.classes
            .binary_search_by_key(&name, |class| class.name())
            .expect("a craft's class has been checked")
    }

    pub(super) fn class(&self, craft: usize) -> &'a PreparedClass {
        &self.classes[self.class_index(craft)]
    }

    /// The body named by the value at `at`.
    pub(super) fn body(&self, at: KeyPath, name: &str) -> Result<Entry, SetupError> {
        self.by_name.get(name).copied().ok_or_else(|| at.unknown("body", name, self.by_name.keys().copied()))
    }

    pub(super) fn celestial(&self, at: KeyPath, name: &str) -> Result<usize, SetupError> {
        match self.by_name.get(name) {
            Some(&Entry::Celestial(index)) => Ok(index),
            _ => Err(at.unknown("celestial", name, self.scenario.celestials.iter().map(|spec| &*spec.name))),
        }
    }

    pub(super) fn craft(&self, at: KeyPath, name: &str) -> Result<usize, SetupError> {
        match self.by_name.get(name) {
            Some(&Entry::Craft(index)) => Ok(index),
            _ => Err(at.unknown("craft", name, self.scenario.craft.iter().map(|spec| &*spec.name))),
        }
    }
}
