//! What each of the world's bodies is to the game.

use std::collections::BTreeMap;

use periapse_physics::{BodyId, Filter, Motion, Tick};
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, are_sane, ensure, is_sane};
use crate::{CraftId, ObjectId, WeaponKind};

/// Which kinds of body collide with which.
pub(crate) mod layer {
    use super::Filter;

    const SOLID: u16 = 0b111;
    pub(crate) const CRAFT: Filter = Filter { is: 0b001, hits: SOLID };
    pub(crate) const ROCK: Filter = Filter { is: 0b010, hits: SOLID };
    pub(crate) const ROUND: Filter = Filter { is: 0b100, hits: SOLID };
    /// A storm's rocks pass through each other.
    pub(crate) const STORM_ROCK: Filter = Filter { is: ROCK.is, hits: CRAFT.is | ROUND.is };
    /// The pieces of a wreck start against each other and whatever struck it, so they meet only celestials.
    pub(crate) const DEBRIS: Filter = Filter { is: 0b1000, hits: 0 };
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bodies {
    /// A body with no role is a plain rock, so that a million of them cost nothing here.
    roles: BTreeMap<BodyId, Role>,
    /// For a rock with a name or a colour, its place in the scenario. Kept after the rock is gone, for events.
    labels: BTreeMap<BodyId, usize>,
    /// For a rock that has split, its larger half, which later orders mean when they name the rock.
    #[serde(rename = "heirs")]
    successors: BTreeMap<ObjectId, ObjectId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Role {
    Craft(CraftId),
    Round(RoundState),
    Debris { born: Tick, expires: Tick },
    Hunter(Hunter),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RoundState {
    pub(crate) weapon: WeaponKind,
    pub(crate) shooter: CraftId,
    pub(crate) target: Option<ObjectId>,
    pub(crate) empty_mass: f64,
    pub(crate) expires: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hunter {
    pub(crate) prey: CraftId,
    pub(crate) acceleration: f64,
    pub(crate) top_speed: f64,
    pub(crate) start: Motion,
}

impl Bodies {
    pub(crate) fn role(&self, body: BodyId) -> Option<&Role> {
        self.roles.get(&body)
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = (BodyId, &Role)> {
        self.roles.iter().map(|(&body, role)| (body, role))
    }

    pub(crate) fn round(&self, body: BodyId) -> Option<RoundState> {
        if let Role::Round(round) = self.role(body)? { Some(*round) } else { None }
    }

    pub(crate) fn set_role(&mut self, body: BodyId, role: Role) {
        self.roles.insert(body, role);
    }

    pub(crate) fn clear_role(&mut self, body: BodyId) {
        self.roles.remove(&body);
    }

    pub(crate) fn label(&self, body: BodyId) -> Option<usize> {
        self.labels.get(&body).copied()
    }

    /// Every rock that has or had a label.
    pub(crate) fn labelled(&self) -> impl Iterator<Item = BodyId> {
        self.labels.keys().copied()
    }

    pub(crate) fn set_label(&mut self, body: BodyId, rock: usize) {
        self.labels.insert(body, rock);
    }

    /// Gives the label of a rock that has split to its larger half, and turns missiles towards that.
    pub(crate) fn set_successor(&mut self, rock: BodyId, half: BodyId) {
        self.labels.extend(self.label(rock).map(|label| (half, label)));
        let (from, to) = (ObjectId::Body(rock), ObjectId::Body(half));
        for role in self.roles.values_mut() {
            if let Role::Round(round) = role
                && round.target == Some(from)
            {
                round.target = Some(to);
            }
        }
        self.successors.insert(from, to);
    }

    /// What stands for a body now: itself, unless it has split.
    pub(crate) fn last_successor(&self, id: ObjectId) -> ObjectId {
        let lineage = std::iter::successors(Some(id), |rock| self.successors.get(rock).copied());
        // The bound ends a circle in a damaged file.
        lineage.take(self.successors.len() + 1).last().unwrap_or(id)
    }

    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        let role_fits = |(body, role): (BodyId, &Role)| {
            handles.world.contains(body)
                && match *role {
                    Role::Craft(id) => handles.craft.get(id.index()).is_some_and(|craft| craft.body == body),
                    Role::Round(round) => {
                        handles.has_craft(round.shooter)
                            && round.empty_mass > 0.0
                            && are_sane([round.empty_mass])
                    }
                    Role::Debris { .. } => true,
                    Role::Hunter(hunter) => {
                        let limits = [hunter.acceleration, hunter.top_speed];
                        limits.iter().all(|&limit| limit >= 0.0) && are_sane(limits) && is_sane(hunter.start)
                    }
                }
        };
        let craft_has_its_role = handles.craft.iter().enumerate().all(|(index, craft)| {
            !handles.world.contains(craft.body)
                || matches!(self.role(craft.body), Some(Role::Craft(id)) if id.index() == index)
        });
        ensure(self.roles().all(role_fits) && craft_has_its_role, "bodies")
    }
}
