use super::World;
use crate::contact::TickContext;

use crate::{Event, Tick};

impl World {
    /// Moves on to `tick`, or to the end of the first tick in which there are [events](Self::events).
    ///
    /// It jumps over ticks in which nothing is due, so the cost follows what happens, not how long it takes.
    /// Large worlds use rayon's current thread pool.
    pub fn advance_until(&mut self, tick: Tick) {
        if self.state.ticks_on_threads() {
            // From outside the pool, every tick would have to wake it and then be woken in turn.
            rayon::scope(|_| self.advance_here(tick));
        } else {
            self.advance_here(tick);
        }
    }

    fn advance_here(&mut self, tick: Tick) {
        self.events.clear();
        while self.tick() < tick && self.events.is_empty() && self.state.ephemeris.touched().is_none() {
            let due = tick.min(self.state.next_renewal()).min(self.broad.next_due());
            if due > self.tick() && !self.state.has_burns() {
                self.state.integrate(due - self.tick());
                self.state.ephemeris.advance_to(due);
            } else {
                self.take_full_tick();
            }
            self.state.renew_strides(|state, root| self.broad.invalidate(state, root));
        }
        self.events.extend(self.state.ephemeris.touched().map(|(a, b)| Event::CelestialsTouched { a, b }));
    }

    /// Moves on by one tick.
    pub fn step(&mut self) {
        self.advance_until(self.tick() + 1);
    }

    /// What happened in the last tick of the last advance, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many impacts there have been, between any bodies, since the world began.
    pub fn impact_count(&self) -> u64 {
        self.state.impact_count
    }

    fn take_full_tick(&mut self) {
        let Self { state, broad, contacts, burns, events } = self;
        // A body at rest has no pair with its ground, and thrust is about to free it.
        state.thrusting_riders().for_each(|root| broad.invalidate(state, root));
        state.start_burns(burns);
        burns.iter().for_each(|burn| broad.add_burn(state, burn));
        state.integrate(1);
        contacts.resolve_tick(TickContext { state, broad, burns, events });
        state.ephemeris.advance_to(state.now().tick + 1);
        for burn in burns.iter() {
            let speed = state.finish_burn(burn, events);
            if speed > 0.0 {
                broad.add_thrust(state, burn.root, speed);
            }
        }
        contacts.finish_tick(state, broad, events);
    }
}
