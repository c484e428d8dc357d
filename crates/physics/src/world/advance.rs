use super::World;
use crate::contact::TickContext;
use crate::{Event, Tick, step};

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
        let Self { state, broad, contacts, burns, events } = self;
        step::advance(TickContext { state, broad, burns, events }, contacts, tick);
        self.events.extend(self.state.ephemeris.touched().map(|(a, b)| Event::CelestialsTouched { a, b }));
    }

    /// The tick up to which everything only coasts, so that advancing to it is one jump. It is the present tick
    /// while something burns or may touch.
    ///
    /// This is for fitting calls into a frame. It depends on caches, so nothing that reaches the state may use it.
    pub fn quiet_until(&self) -> Tick {
        if self.state.needs_every_tick() {
            return self.tick();
        }
        self.state.next_renewal().min(self.broad.next_due()).max(self.tick())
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
}
