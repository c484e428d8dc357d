//! Every craft that a game has had, and which one the player flies.

use std::ops::{Index, IndexMut};

use periapse_physics::{BodyId, World};
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::craft::CraftState;
use super::validation::{CraftHandles, Damaged, Handles, Validated, ensure};
use crate::{CraftId, ObjectId};

/// A craft is gone when the world no longer has its body. Its record stays, so that its handle is never reused, and
/// events and its rounds in flight can still name it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fleet {
    /// By [`CraftId`].
    craft: Vec<CraftState>,
    player: Option<CraftId>,
}

impl Fleet {
    /// The handle that the next craft will get.
    pub(crate) fn next_id(&self) -> CraftId {
        CraftId(self.craft.len() as u32)
    }

    /// The player flies the first craft that there is.
    pub(crate) fn add(&mut self, craft: CraftState) -> CraftId {
        let id = self.next_id();
        self.craft.push(craft);
        self.player.get_or_insert(id);
        id
    }

    pub(crate) fn get(&self, id: CraftId) -> Option<&CraftState> {
        self.craft.get(id.index())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (CraftId, &CraftState)> {
        self.craft.iter().enumerate().map(|(index, craft)| (CraftId(index as u32), craft))
    }

    /// The craft whose body that is, or was. It visits every craft.
    pub(crate) fn owner_of(&self, body: BodyId) -> Option<CraftId> {
        self.iter().find(|(_, craft)| craft.body() == body).map(|(id, _)| id)
    }

    pub(crate) fn player(&self) -> Option<CraftId> {
        self.player
    }

    pub(crate) fn set_player(&mut self, id: CraftId) {
        self.player = Some(id);
    }

    /// Points every selection and waiting shot at `to` that was pointed at `from`.
    pub(crate) fn retarget(&mut self, from: ObjectId, to: ObjectId) {
        self.craft.iter_mut().for_each(|craft| craft.retarget(from, to));
    }

    /// What the rest of a loaded state is checked against.
    pub(super) fn handles<'a>(&self, classes: &Classes, world: &'a World) -> Result<Handles<'a>, Damaged> {
        let handles_of = |craft: &CraftState| {
            Some(CraftHandles {
                body: craft.body(),
                ports: classes.get(craft.class())?.centred().ports.len(),
            })
        };
        let craft = self.craft.iter().map(handles_of).collect::<Option<_>>().ok_or(Damaged("craft"))?;
        Ok(Handles { world, craft })
    }

    pub(super) fn validate(&self, classes: &Classes, handles: &Handles) -> Validated {
        ensure(self.player.is_none_or(|id| handles.has_craft(id)), "craft")?;
        self.craft.iter().try_for_each(|craft| craft.validate(classes[craft.class()].centred(), handles))
    }
}

impl Index<CraftId> for Fleet {
    type Output = CraftState;

    fn index(&self, id: CraftId) -> &CraftState {
        &self.craft[id.index()]
    }
}

impl IndexMut<CraftId> for Fleet {
    fn index_mut(&mut self, id: CraftId) -> &mut CraftState {
        &mut self.craft[id.index()]
    }
}
