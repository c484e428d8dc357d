//! What an orbit costs this ship. No formula knows what its thrust, drag and steering will lose, so the autopilot
//! flies it there, on another thread.

use std::thread::{self, JoinHandle};

use periapse_game::{Action, Class, CraftId, CraftSpec, EventKind, Game, Order, Refusal, ticks_in};

use super::World;

/// An ascent that takes longer is given up, s.
const LONGEST: f64 = 86_400.0;

/// How an ascent came out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// It reached orbit for this Δv, m/s.
    Orbit(f64),
    /// It would need this much.
    Short(f64),
    /// The autopilot's reason for giving up.
    Failed(String),
}

/// Flies one ascent at a time, and keeps the last verdict.
#[derive(Default)]
pub(crate) struct Trial {
    flying: Option<JoinHandle<Verdict>>,
    /// The ship and the world of that flight, or else of the verdict.
    subject: Option<(Class, &'static str)>,
    verdict: Option<Verdict>,
    is_current: bool,
}

impl Trial {
    /// Takes up a flight that has ended, and starts one for this ship if the last was of another. With no ship, it
    /// only notes that the verdict is out of date.
    pub(crate) fn follow(&mut self, class: Option<&Class>, world: &'static World) {
        if let Some(flight) = self.flying.take_if(|flight| flight.is_finished()) {
            self.verdict = flight.join().ok();
        }
        if self.subject.as_ref().is_some_and(|&(_, name)| name != world.name()) {
            self.verdict = None;
        }
        let is_same =
            self.subject.as_ref().is_some_and(|(old, name)| Some(old) == class && *name == world.name());
        self.is_current = is_same && self.flying.is_none();
        if let Some(class) = class.filter(|_| !is_same && self.flying.is_none()).cloned() {
            self.subject = Some((class.clone(), world.name()));
            self.flying = thread::Builder::new().spawn(move || fly(class, world)).ok();
        }
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.flying.is_some()
    }

    /// The last verdict, and whether it is of the ship as that is now.
    pub(crate) fn verdict(&self) -> Option<(&Verdict, bool)> {
        Some((self.verdict.as_ref()?, self.is_current))
    }
}

fn fly(class: Class, world: &World) -> Verdict {
    const SHIP: CraftId = CraftId(0);
    let mut scenario = world.alone();
    scenario.classes.insert("it".into(), class);
    scenario.craft.push(CraftSpec::new("it", "it", world.pad().into()));
    let mut game = match Game::new(&scenario) {
        Ok(game) => game,
        Err(error) => return Verdict::Failed(error.fault.to_string()),
    };
    let delta_v = |game: &Game| game.craft(SHIP).map_or(0.0, |ship| ship.delta_v());
    let (full, ground) = (delta_v(&game), game.celestials().next().expect("it has its world").id());
    game.give(Order::new(SHIP, Action::Voyage(ground)));
    loop {
        for event in game.take_events() {
            match (event.kind, event.refusal) {
                (_, Some(Refusal::NotEnoughDeltaV { needed, left, .. })) => {
                    return Verdict::Short(full - left + needed);
                }
                (EventKind::OrderFailed { reason, .. }, _) => return Verdict::Failed(reason),
                (EventKind::Destroyed { craft: SHIP, .. }, _) => {
                    return Verdict::Failed("it is lost on the way".into());
                }
                (EventKind::AutopilotDone { .. }, _) => return Verdict::Orbit(full - delta_v(&game)),
                _ => {}
            }
        }
        if game.tick() >= ticks_in(LONGEST) {
            return Verdict::Failed("it would take over a day".into());
        }
        game.advance_until_event(ticks_in(LONGEST));
    }
}
