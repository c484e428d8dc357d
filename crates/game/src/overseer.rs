//! What rules above the game may do to it, beyond giving orders.

use crate::emit::{emit, emit_refusal};
use crate::query::{display_name, names};
use crate::state::Assignment;
use crate::wake::{Change, notify};
use crate::{
    Annex, Class, CraftId, CraftSpec, EventKind, Game, KeyPath, Mission, NewCraft, Refusal, SetupError,
    fleet, helm, setup,
};

/// The hand of rules that stand above a game, and keep their state in its [`Annex`].
///
/// Nothing done here is recorded. So that a recording plays again, such rules must act only on an order, on an event
/// or on a tick that they have named, and by nothing but the game's state.
pub struct Overseer<'a>(&'a mut Game);

impl<'a> Overseer<'a> {
    /// Over that game.
    pub fn of(game: &'a mut Game) -> Self {
        Self(game)
    }

    /// Replaces the annex.
    pub fn keep(self, annex: Annex) {
        self.0.state.annex = Some(annex);
    }

    /// Brings in a craft of a class. If the game has another class by the name that `spec` gives, this one is numbered.
    pub fn add(self, mut spec: CraftSpec, class: &Class) -> Result<CraftId, Refusal> {
        let (game, wanted) = (self.0, spec.class.clone());
        for number in 2.. {
            match game.classes.find(&spec.class) {
                Some(id) if game.classes[id].as_written() != class => {
                    spec.class = format!("{wanted} {number}")
                }
                _ => break,
            }
        }
        let id = game.state.fleet.next_id();
        fleet::spawn(game, &NewCraft::new(spec).with_class(class.clone())).map(|()| id)
    }

    /// Adds to a craft's dry mass and to its own tank, or takes from them, kg. The tank stays between empty and full.
    /// A change that would leave no hull is not made.
    pub fn load(self, id: CraftId, cargo: f64, propellant: f64) {
        let Some(craft) = self.0.craft(id).filter(|_| (cargo + propellant).is_finite()) else { return };
        let (class, empty_mass) = (craft.class(), craft.empty_mass() + cargo);
        if empty_mass > class.ammunition_mass() + class.stores && (cargo, propellant) != (0.0, 0.0) {
            let (body, ground) = (craft.body(), craft.resting_on());
            let propellant = (craft.propellant() + propellant).clamp(0.0, class.propellant);
            helm::set_load(self.0, id, empty_mass, propellant);
            // A change of mass sets a body loose.
            ground.into_iter().for_each(|ground| self.0.world.rest_on(body, ground));
            notify(self.0, Change::News);
        }
    }

    /// Sets a craft a mission of its own, in place of any other. Its times count from the game's start, and it has no
    /// waves. While the craft is a stage, the goals are about its vessel.
    pub fn assign(self, craft: CraftId, mission: Mission) -> Result<(), SetupError> {
        let game = self.0;
        if game.craft(craft).is_none() {
            return Err(KeyPath::root("craft").invalid(format!("{} is gone", display_name(game, craft))));
        }
        let progress = setup::resolve_goals(&mission, &names(game))?;
        Overseer(game).dismiss(craft);
        game.state.assignments.push(Assignment { craft, mission: mission.into(), progress });
        notify(game, Change::News);
        Ok(())
    }

    /// Takes a craft's mission away, whether or not that is over.
    pub fn dismiss(self, craft: CraftId) {
        self.0.state.assignments.retain(|assignment| assignment.craft != craft);
    }

    /// Says why an order is not carried out.
    pub fn refuse(self, craft: CraftId, reason: String) {
        emit_refusal(self.0, craft, Refusal::Forbidden(reason));
    }

    /// Tells the player something. If it is `about` a craft that needs them, the warp ends.
    pub fn announce(self, text: String, about: Option<CraftId>) {
        emit(self.0, EventKind::Bulletin { text, about });
    }
}
