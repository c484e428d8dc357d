//! Every craft that a game has had, and which one the player flies.

use std::ops::{Index, IndexMut};

use periapse_physics::{BodyId, World};
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::craft::CraftState;
use super::validation::{CraftHandles, Damaged, Handles, Validated, ensure};
use crate::{Class, CraftId, ObjectId};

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

    /// Gives the handle of a craft that is not in the world to a new one.
    pub(crate) fn replace(&mut self, id: CraftId, craft: CraftState) {
        self[id] = craft;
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

    /// Makes `stage` the next of a craft's stages, in its class's order.
    pub(crate) fn attach(&mut self, owner: CraftId, stage: CraftId) {
        self[owner].staging.push_stage(stage);
        self[stage].staging.set_owner(Some(owner));
    }

    pub(crate) fn detach(&mut self, owner: CraftId, stage: CraftId) {
        self[owner].staging.clear_stage(stage);
        self[stage].staging.set_owner(None);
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
        self.iter().try_for_each(|(id, craft)| {
            let class = classes[craft.class()].centred();
            ensure(self.stages_fit(id, class, handles), "stages")?;
            craft.validate(class, handles)
        })
    }

    /// A stage comes after its owner, so that no chain of owners is a circle.
    fn stages_fit(&self, id: CraftId, class: &Class, handles: &Handles) -> bool {
        let (staging, world) = (&self[id].staging, handles.world);
        let is_tied = |owner: CraftId, stage: CraftId| {
            self.get(owner).zip(self.get(stage)).is_some_and(|(upper, lower)| {
                owner < stage
                    && lower.staging.owner() == Some(owner)
                    && upper.staging.attached().filter(|&(_, other)| other == stage).count() == 1
                    && [upper, lower].iter().all(|craft| world.contains(craft.body()))
                    && world.linked(upper.body(), lower.body())
            })
        };
        let is_still_on = |index: usize| class.stages[index].drop_order(index) > staging.orders();
        staging.stage_count() == class.stages.len()
            && staging.orders() <= class.stage_orders()
            && staging.owner().is_none_or(|owner| is_tied(owner, id))
            && staging.attached().all(|(index, stage)| is_still_on(index) && is_tied(id, stage))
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
