//! A craft's place in a vessel, and how far it has come through its stages.

use serde::{Deserialize, Serialize};

use crate::CraftId;

/// A tie stands on both the stage and its owner. [`Fleet`](super::fleet::Fleet) keeps the two alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Staging {
    /// How many `stage` orders it has carried out.
    orders: u32,
    /// The craft that it is still a stage of.
    owner: Option<CraftId>,
    /// By the class's stages: each one's craft, until that is dropped or lost.
    stages: Vec<Option<CraftId>>,
}

impl Staging {
    pub(crate) fn orders(&self) -> u32 {
        self.orders
    }

    pub(crate) fn count_order(&mut self) {
        self.orders += 1;
    }

    pub(crate) fn owner(&self) -> Option<CraftId> {
        self.owner
    }

    /// The stages that are still on, each with its place in the class.
    pub(crate) fn attached(&self) -> impl Iterator<Item = (usize, CraftId)> + '_ {
        self.stages.iter().enumerate().filter_map(|(index, stage)| Some((index, (*stage)?)))
    }

    pub(super) fn stage_count(&self) -> usize {
        self.stages.len()
    }

    pub(super) fn set_owner(&mut self, owner: Option<CraftId>) {
        self.owner = owner;
    }

    pub(super) fn push_stage(&mut self, stage: CraftId) {
        self.stages.push(Some(stage));
    }

    pub(super) fn clear_stage(&mut self, stage: CraftId) {
        self.stages.iter_mut().filter(|slot| **slot == Some(stage)).for_each(|slot| *slot = None);
    }
}
