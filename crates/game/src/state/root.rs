//! The subsystems' states, side by side.

use periapse_physics::{CelestialId, World};
use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::bodies::Bodies;
use super::classes::Classes;
use super::docking::Docking;
use super::fleet::Fleet;
use super::mission::Progress;
use super::queue::OrderQueue;
use super::sensors::Sensors;
use super::validation::{Validated, ensure};
use crate::random::Random;
use crate::{CraftId, Scenario, TICKS_PER_SECOND, Totals};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) fleet: Fleet,
    pub(crate) bodies: Bodies,
    pub(crate) docking: Docking,
    pub(crate) sensors: Sensors,
    pub(crate) queued: OrderQueue,
    pub(crate) agenda: Agenda,
    pub(crate) random: Random,
    pub(crate) mission: Option<Progress>,
    pub(crate) halted_by: Option<[CelestialId; 2]>,
    pub(crate) starting_totals: Option<Totals>,
}

impl State {
    /// The state before any body is added.
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            fleet: Fleet::default(),
            bodies: Bodies::default(),
            docking: Docking::default(),
            sensors: Sensors::default(),
            queued: OrderQueue::default(),
            agenda: Agenda::default(),
            random: Random::new(seed),
            mission: None,
            halted_by: None,
            starting_totals: None,
        }
    }

    /// The craft, then every other of its assembly, docked or a stage, breadth first.
    pub(crate) fn members(&self, craft: CraftId) -> Vec<CraftId> {
        self.branch(craft, craft)
    }

    /// Those of them that can be reached without passing `avoid`.
    pub(crate) fn branch(&self, craft: CraftId, avoid: CraftId) -> Vec<CraftId> {
        let (mut members, mut next) = (vec![craft], 0);
        while let Some(&member) = members.get(next) {
            let staging = &self.fleet[member].staging;
            let stages = staging.attached().map(|(_, stage)| stage).chain(staging.owner());
            for other in stages.chain(self.docking.mates(member).map(|(_, mate)| mate)) {
                if other != avoid && !members.contains(&other) {
                    members.push(other);
                }
            }
            next += 1;
        }
        members
    }

    pub(crate) fn validate(&self, scenario: &Scenario, classes: &Classes, world: &World) -> Validated {
        classes.validate(world)?;
        let handles = self.fleet.handles(classes, world)?;
        let world_fits = world.settings().ticks_per_second == TICKS_PER_SECOND
            && world.celestials().len() == scenario.celestials.len()
            && self.halted_by.into_iter().flatten().all(|id| handles.has_celestial(id));
        ensure(world_fits, "world")?;
        self.fleet.validate(classes, &handles)?;
        self.bodies.validate(&handles)?;
        self.docking.validate(&handles)?;
        self.sensors.validate(&handles)?;
        self.agenda.validate(&handles)?;
        self.mission.iter().try_for_each(|progress| progress.validate(&handles))
    }
}
