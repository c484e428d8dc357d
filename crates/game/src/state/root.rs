//! The subsystems' states, side by side.

use periapse_physics::{CelestialId, World};
use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::bodies::Bodies;
use super::classes::Classes;
use super::docking::Docking;
use super::fleet::Fleet;
use super::mission::{Assignment, HeldWave, MISSION_CRAFT, Progress};
use super::queue::OrderQueue;
use super::sensors::Sensors;
use super::storm::StormState;
use super::validation::{Validated, ensure};
use crate::random::Random;
use crate::{Annex, Conditional, CraftId, Scenario, TICKS_PER_SECOND, Totals};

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
    /// Orders that wait for a condition, in the order in which they were given.
    #[serde(default)]
    pub(crate) waiting: Vec<(CraftId, Conditional)>,
    /// The mission's waves that are still to come.
    #[serde(default)]
    pub(crate) waves: Vec<HeldWave>,
    #[serde(default)]
    pub(crate) storm: Option<StormState>,
    #[serde(default)]
    pub(crate) assignments: Vec<Assignment>,
    #[serde(default)]
    pub(crate) annex: Option<Annex>,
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
            waiting: Vec::new(),
            waves: Vec::new(),
            storm: None,
            assignments: Vec::new(),
            annex: None,
        }
    }

    /// The scene's mission and every assignment, each with the craft that it is set for.
    pub(crate) fn missions(&self) -> impl Iterator<Item = (CraftId, &Progress)> {
        let assigned = self.assignments.iter().map(|each| (each.craft, &each.progress));
        self.mission.iter().map(|progress| (MISSION_CRAFT, progress)).chain(assigned)
    }

    pub(crate) fn missions_mut(&mut self) -> impl Iterator<Item = (CraftId, &mut Progress)> {
        let assigned = self.assignments.iter_mut().map(|each| (each.craft, &mut each.progress));
        self.mission.iter_mut().map(|progress| (MISSION_CRAFT, progress)).chain(assigned)
    }

    /// The craft, then every other of its assembly, docked or a stage, breadth first.
    pub(crate) fn members(&self, craft: CraftId) -> Vec<CraftId> {
        self.branch(craft, craft)
    }

    /// Those of them that can be reached without passing `avoid`.
    pub(crate) fn branch(&self, craft: CraftId, avoid: CraftId) -> Vec<CraftId> {
        // The links form a tree, so the only way back to a craft that is listed is the link that led from it.
        let (mut members, mut reached_from, mut next) = (vec![craft], Vec::new(), 0);
        while let Some(&member) = members.get(next) {
            let back = next.checked_sub(1).map_or(avoid, |index| reached_from[index]);
            let (staging, first_new) = (&self.fleet[member].staging, members.len());
            let stages = staging.attached().map(|(_, stage)| stage).chain(staging.owner());
            for other in stages.chain(self.docking.mates(member).map(|(_, mate)| mate)) {
                // A damaged file may tie one pair twice.
                if other != avoid && other != back && !members[first_new..].contains(&other) {
                    members.push(other);
                    reached_from.push(member);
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
        self.waves.iter().try_for_each(|wave| wave.validate(scenario, &handles))?;
        self.storm.iter().try_for_each(|storm| storm.validate(scenario))?;
        self.missions().try_for_each(|(craft, progress)| progress.validate(craft, &handles))
    }
}
