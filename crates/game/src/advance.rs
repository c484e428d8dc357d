//! The loop that advances a flight: orders, then the rules that are due, then the world.
//!
//! ```text
//! leaving tick T:   orders queued for T, then orders given at T  →  jobs due at T
//! the world:        advances to the next tick on which something is due, or stops early at an event
//! arriving:         the rules handle the world's events, and may make jobs due at once
//! ```
//!
//! Nothing happens on a tick merely because a call ended there, so the bits do not depend on the warp.

use periapse_physics::Tick;

use crate::emit::emit;
use crate::execute::execute;
use crate::state::{Job, Sensor};
use crate::{
    Event, EventKind, Game, Order, air, arcade, autopilot, behaviour, body, combat, docking, helm, keeping,
    mission, storm, waiting, waves,
};

impl Game {
    /// Carries out an order now, after any that were queued for this tick.
    pub fn give(&mut self, order: Order) {
        give(self, order);
    }

    /// Keeps an order for a tick, with the same result as giving it then. A past tick means now.
    pub fn queue(&mut self, tick: Tick, order: Order) {
        self.state.queued.push(tick.max(self.tick()), order);
    }

    /// Advances to that tick, unless two celestials touch first.
    pub fn advance_until(&mut self, tick: Tick) {
        while can_advance_to(self, tick) {
            advance_once(self, tick);
        }
    }

    /// Advances towards that tick, but stops soon after an event: at the end of its tick, or of the next.
    pub fn advance_until_event(&mut self, tick: Tick) {
        until_event(self, tick);
    }

    /// The events since the last call, in time order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The next tick on which an order or a rule is due. Until then, only the world itself can interrupt.
    pub fn next_due(&self) -> Option<Tick> {
        self.state.queued.next_tick().into_iter().chain(self.state.agenda.next_tick()).min()
    }
}

pub(crate) fn give(game: &mut Game, order: Order) {
    execute_queued(game);
    execute(game, order);
}

pub(crate) fn until_event(game: &mut Game, tick: Tick) {
    let events = game.events.len();
    while can_advance_to(game, tick) && game.events.len() == events {
        advance_once(game, tick);
    }
}

fn can_advance_to(game: &Game, tick: Tick) -> bool {
    game.tick() < tick && game.halted_by().is_none()
}

fn advance_once(game: &mut Game, limit: Tick) {
    let (now, events) = (game.tick(), game.events.len());
    execute_queued(game);
    let mut shared = Shared::Nothing;
    while let Some(job) = game.state.agenda.take_due(now) {
        // A job names its next tick; forcing that into the future keeps this loop finite.
        if let Some(next) = run(game, job, &mut shared) {
            game.state.agenda.schedule(job, next.max(now + 1));
        }
    }
    let limit = if game.events.len() > events { now + 1 } else { limit };
    game.world.advance_until(game.next_due().map_or(limit, |due| due.min(limit)));
    for index in 0..game.world.events().len() {
        handle_physics_event(game, game.world.events()[index]);
    }
}

fn execute_queued(game: &mut Game) {
    while let Some(orders) = game.state.queued.take_due(game.world.tick()) {
        orders.into_iter().for_each(|order| execute(game, order));
    }
}

/// What jobs of one kind work out once, when several run in a row. A job of another kind may change what that rests
/// on, and so drops it.
enum Shared {
    Nothing,
    Plot(behaviour::Plot),
    Crews(helm::Crews),
}

/// Runs one job, and returns the tick on which it wants to run again.
fn run(game: &mut Game, job: Job, shared: &mut Shared) -> Option<Tick> {
    let before = std::mem::replace(shared, Shared::Nothing);
    match job {
        Job::Expire(expired) => {
            body::remove(game, expired);
            None
        }
        Job::Wrap => arcade::wrap_edges(game),
        Job::Waiting => waiting::run(game),
        Job::Waves => waves::run(game),
        Job::DrawTogether(port) => docking::draw_together(game, port),
        Job::Passage(berthing) => docking::watch_passage(game, berthing),
        Job::Service(craft) => docking::service(game, craft),
        Job::Behave(craft) => {
            let mut plot = if let Shared::Plot(plot) = before { plot } else { Default::default() };
            let next = behaviour::run(game, craft, &mut plot);
            *shared = Shared::Plot(plot);
            next
        }
        Job::Defend(craft) => combat::defend(game, craft),
        Job::Guns(craft) => combat::run_guns(game, craft),
        Job::Fuse(slug) => combat::run_fuse(game, slug),
        Job::Home(missile) => combat::home(game, missile),
        Job::Hunt(hunter) => arcade::hunt(game, hunter),
        Job::Storm => storm::run(game),
        Job::Autopilot(craft) => autopilot::run(game, craft, until_event),
        Job::Keep(craft) => keeping::run(game, craft),
        Job::Helm(craft) => {
            let mut crews = if let Shared::Crews(crews) = before { crews } else { Default::default() };
            let next = helm::run(game, craft, &mut crews);
            *shared = Shared::Crews(crews);
            next
        }
        Job::Mission => mission::run(game),
    }
}

fn handle_physics_event(game: &mut Game, event: periapse_physics::Event) {
    use periapse_physics::Event::{
        BurntOut, CanopyOpened, CanopyTorn, CelestialsTouched, Entered, Impact, Near, Overheated, Rested,
        SteeringEnded,
    };
    let sensor = |id| game.state.sensors.get(id);
    match event {
        Impact(impact) => {
            // Combat takes a round away, so the storm looks first at what met.
            let strike = storm::strike_of(game, &impact);
            combat::on_impact(game, &impact);
            strike.into_iter().for_each(|strike| storm::on_strike(game, strike));
        }
        Rested { body, on } => combat::on_rest(game, body, on),
        BurntOut { body } => helm::on_burnout(game, body),
        SteeringEnded { body, .. } => helm::on_steering_ended(game, body),
        Overheated { body, share, .. } => combat::on_overheated(game, body, share),
        CanopyOpened { body, canopy: parachute, .. } => {
            air::on_canopy(game, body, |craft| EventKind::ParachuteOpened { craft, parachute })
        }
        CanopyTorn { body, canopy: parachute, .. } => {
            air::on_canopy(game, body, |craft| EventKind::ParachuteTorn { craft, parachute })
        }
        Near { a, b } => {
            if let (Some(Sensor::Port(a)), Some(Sensor::Port(b))) = (sensor(a), sensor(b)) {
                docking::on_ports_near(game, a, b);
            }
        }
        Entered { zone, body } => {
            if let Some(Sensor::Shield(craft)) = sensor(zone) {
                combat::on_shield_entered(game, craft, body);
            }
        }
        CelestialsTouched { a, b } => {
            game.state.halted_by = Some([a, b]);
            emit(game, EventKind::CelestialsTouched { a, b });
        }
        _ => {}
    }
}
