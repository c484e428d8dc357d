//! The whole state of a flight, and the loop that advances it.
//!
//! ```text
//! leaving tick T:   orders queued for T, then orders given at T  →  jobs due at T
//! the world:        advances to the next tick on which something is due, or stops early at an event
//! arriving:         the rules answer the world's events, and may make jobs due at once
//! ```
//!
//! Nothing happens on a tick merely because a call ended there, so the bits do not depend on the warp.

use std::sync::{Arc, OnceLock};

use periapse_physics::{BodyId, Tick, World};
use serde::{Deserialize, Serialize};

use crate::agenda::Job;
use crate::design::Design;
use crate::state::{CraftState, Sensor, State};
use crate::{CraftId, Event, EventKind, Order, Scenario};

/// The revision of the rules. It rises whenever the same start and orders would give other bits.
pub const REVISION: u32 = 1;

/// One flight: orders go in, time advances, events come out.
///
/// The same scenario and the same orders on the same ticks give the same bits, however the time between them
/// is split into calls. A clone or a deserialised copy continues exactly as the original would.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "crate::load::Stored")]
pub struct Game {
    pub(crate) scenario: Arc<Scenario>,
    #[serde(skip)]
    pub(crate) designs: Arc<[Design]>,
    pub(crate) world: World,
    pub(crate) state: State,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
    /// What the mission's solution takes, once that has been flown.
    #[serde(skip)]
    pub(crate) par: Arc<OnceLock<Option<crate::Par>>>,
}

impl Game {
    /// Carries out an order now, after any that were queued for this tick.
    pub fn give(&mut self, order: Order) {
        self.obey_queued();
        self.obey(order);
    }

    /// Keeps an order for a tick, with the same result as giving it then. A past tick means now.
    pub fn queue(&mut self, tick: Tick, order: Order) {
        self.state.queued.entry(tick.max(self.tick())).or_default().push(order);
    }

    /// Advances to that tick, unless two celestials touch first.
    pub fn advance_until(&mut self, tick: Tick) {
        while self.can_advance_to(tick) {
            self.advance_once(tick);
        }
    }

    /// Advances towards that tick, but stops soon after an event: at the end of its tick, or of the next.
    pub fn advance_until_event(&mut self, tick: Tick) {
        let told = self.events.len();
        while self.can_advance_to(tick) && self.events.len() == told {
            self.advance_once(tick);
        }
    }

    /// The events since the last call, in time order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The next tick on which an order or a rule is due. Until then, only the world itself can interrupt.
    pub fn next_due(&self) -> Option<Tick> {
        self.state.queued.keys().next().copied().into_iter().chain(self.state.agenda.next_tick()).min()
    }

    /// A digest of the whole simulation state.
    pub fn hash(&self) -> u64 {
        crate::digest::of(&(&self.world, &self.state, self.scenario.rules))
    }

    /// Forgets whatever is kept only for speed. The flight goes on to the same bits.
    pub fn drop_caches(&mut self) {
        self.world.drop_caches();
    }

    fn can_advance_to(&self, tick: Tick) -> bool {
        self.tick() < tick && self.state.halted_by.is_none()
    }

    fn advance_once(&mut self, limit: Tick) {
        let (now, told) = (self.tick(), self.events.len());
        self.obey_queued();
        while let Some(job) = self.state.agenda.take_due(now) {
            // A job names its next tick; forcing that into the future keeps this loop finite.
            if let Some(next) = self.run(job) {
                self.state.agenda.wake(job, next.max(now + 1));
            }
        }
        let limit = if self.events.len() > told { now + 1 } else { limit };
        self.world.advance_until(self.next_due().map_or(limit, |due| due.min(limit)));
        for index in 0..self.world.events().len() {
            self.answer(self.world.events()[index]);
        }
    }

    fn obey_queued(&mut self) {
        let now = self.tick();
        while let Some(entry) = self.state.queued.first_entry().filter(|entry| *entry.key() <= now) {
            entry.remove().into_iter().for_each(|order| self.obey(order));
        }
    }

    /// Runs one job, and returns the tick on which it wants to run again.
    fn run(&mut self, job: Job) -> Option<Tick> {
        match job {
            Job::Expire(body) => {
                self.discard(body);
                None
            }
            Job::Wrap => self.wrap_edges(),
            Job::DrawTogether(port) => self.draw_together(port),
            Job::Passage(berthing) => self.watch_passage(berthing),
            Job::Service(craft) => self.service(craft),
            Job::Behave(craft) => self.behave(craft),
            Job::Guns(craft) => self.work_guns(craft),
            Job::Home(body) => self.home(body),
            Job::Hunt(body) => self.hunt(body),
            Job::Autopilot(craft) => self.consult_autopilot(craft),
            Job::Keep(craft) => self.keep_station(craft),
            Job::Helm(craft) => self.steer(craft),
            Job::Mission => self.judge_mission(),
        }
    }

    fn answer(&mut self, event: periapse_physics::Event) {
        use periapse_physics::Event::{BurntOut, CelestialsTouched, Entered, Impact, Near, Rested};
        let sensor = |id| self.state.sensors.get(&id).copied();
        match event {
            Impact(impact) => self.suffer(&impact),
            Rested { body, on } => self.come_to_rest(body, on),
            BurntOut { body } => self.burn_out(body),
            Near { a, b } => {
                if let (Some(Sensor::Port(a)), Some(Sensor::Port(b))) = (sensor(a), sensor(b)) {
                    self.ports_near(a, b);
                }
            }
            Entered { zone, body } => {
                if let Some(Sensor::Shield(craft)) = sensor(zone) {
                    self.deflect(craft, body);
                }
            }
            CelestialsTouched { a, b } => {
                self.state.halted_by = Some([a, b]);
                self.tell(EventKind::CelestialsTouched { a, b });
            }
            _ => {}
        }
    }

    pub(crate) fn tell(&mut self, kind: EventKind) {
        self.tell_mission(&kind);
        self.events.push(Event { tick: self.tick(), kind });
    }

    /// Makes a job due before the world next moves.
    pub(crate) fn wake(&mut self, job: Job) {
        self.state.agenda.wake(job, self.world.tick());
    }

    pub(crate) fn craft_mut(&mut self, id: CraftId) -> &mut CraftState {
        &mut self.state.fleet[id.index()]
    }

    /// Takes a body that is no craft out of the game.
    pub(crate) fn discard(&mut self, body: BodyId) {
        self.state.roles.remove(&body);
        [Job::Expire(body), Job::Home(body)].into_iter().for_each(|job| self.state.agenda.cancel(job));
        if self.world.contains(body) {
            self.world.remove_body(body);
        }
    }
}
