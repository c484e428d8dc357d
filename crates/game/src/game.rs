//! A flight's data: what it started from, its world, and what the rules remember.

use std::sync::{Arc, OnceLock};

use periapse_physics::World;
use serde::{Deserialize, Serialize};

use crate::class::PreparedClass;
use crate::state::{Classes, State};
use crate::{Event, Par, Rules, Scenario, digest, scenario};

/// The revision of the rules and of what is stored. It rises with each release in which the same start and orders
/// would give other bits, or whose files the release before could not read.
pub const REVISION: u32 = 2;

/// One flight: orders go in, time advances, events come out.
///
/// The same scenario and the same orders on the same ticks give the same bits, however the time between them
/// is split into calls. A clone or a deserialised copy continues exactly as the original would.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Game {
    pub(crate) scenario: Arc<Scenario>,
    // Next to the scenario, which holds most of them too, so that a compressor finds the repeat.
    pub(crate) classes: Classes,
    pub(crate) world: World,
    pub(crate) state: State,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
    /// What the mission's solution takes, once that has been flown.
    #[serde(skip)]
    pub(crate) par: Arc<OnceLock<Option<Par>>>,
}

impl Game {
    /// A digest of all that a flight changes, and of the [`Rules`]: the world, each craft, the orders that wait, the
    /// classes that orders have brought, and the mission's progress.
    ///
    /// It leaves out the rest of the scenario, such as its classes, its texts and a mission's limits. So equal
    /// hashes mean equal futures only between flights of one scenario. It is the same on every platform.
    pub fn hash(&self) -> u64 {
        #[derive(Serialize)]
        struct Hashed<'a> {
            rules: Rules,
            world: &'a World,
            state: &'a State,
            added_classes: Vec<&'a PreparedClass>,
        }
        let added_classes = self.classes.after(self.scenario.classes.len()).collect();
        digest::of(&Hashed {
            rules: self.scenario.rules,
            world: &self.world,
            state: &self.state,
            added_classes,
        })
    }

    /// Forgets whatever is kept only for speed. The flight goes on to the same bits.
    pub fn drop_caches(&mut self) {
        self.world.drop_caches();
    }

    /// Works out now what the first ticks of a large scene would have to, so that none of them is slow. The flight goes
    /// on to the same bits.
    pub fn prepare(&mut self) {
        self.world.prepare();
    }

    pub(crate) fn from_parts(scenario: Arc<Scenario>, classes: Classes, world: World, state: State) -> Self {
        Self { scenario, classes, world, state, events: Vec::new(), par: Arc::default() }
    }
}

/// A [`Game`] as it is read, before it has been checked.
#[derive(Deserialize)]
struct Stored {
    scenario: Arc<Scenario>,
    classes: Classes,
    world: World,
    state: State,
}

impl TryFrom<Stored> for Game {
    type Error = String;

    fn try_from(Stored { scenario, classes, world, state }: Stored) -> Result<Self, String> {
        scenario::check(&scenario).map_err(|error| format!("its scenario is not valid: {error}"))?;
        state.validate(&scenario, &classes, &world).map_err(|damaged| damaged.to_string())?;
        Ok(Self::from_parts(scenario, classes, world, state))
    }
}
