//! Finding what an order speaks of.

use super::{Craft, Object, display_name};
use crate::names::Names;
use crate::{CraftId, Game, KeyPath, ObjectId, Order, Refusal, SetupError, Tick, TimedOrder};

impl TimedOrder {
    /// Looks up its names in a game as that stands, at its start or in mid-flight, and checks its ranges. The result
    /// is what [`Game::queue`] takes: the tick of [`at`](Self::at), counted from the game's start, and the order.
    ///
    /// A name that is unknown is an error here. One of a body that is gone is not: that order is refused when it is
    /// carried out. An error's path starts at the order's own keys.
    ///
    /// ```
    /// # use periapse_game::*;
    /// # let hull = [(5.0, 0.0), (-5.0, 2.0), (-5.0, -2.0)].map(DVec2::from).to_vec();
    /// # let mut scenario = Scenario::default();
    /// # scenario.classes.insert("pod".into(), Class::new(hull, 8000.0));
    /// # scenario.craft.push(CraftSpec::new("Wren", "pod", Placement::default()));
    /// # let mut game = Game::new(&scenario)?;
    /// let written = TimedOrder { at: 2.0, craft: "Wren".into(), instruction: Instruction::StopSpin };
    /// let (tick, order) = written.resolve(&game)?;
    /// assert_eq!((tick, &order), (240, &Order::new(CraftId(0), Action::StopSpin)));
    /// game.queue(tick, order);
    /// # Ok::<(), SetupError>(())
    /// ```
    pub fn resolve(&self, game: &Game) -> Result<(Tick, Order), SetupError> {
        self.resolve_with(&KeyPath::default(), &names(game))
    }
}

impl ObjectId {
    /// The body of that name, even one that is gone. A name that the game has never had is an error.
    pub fn resolve(name: &str, game: &Game) -> Result<Self, SetupError> {
        game.find(name).map_or_else(|| names(game).object(KeyPath::default(), name), |body| Ok(body.id()))
    }
}

/// Every name that the game has had. A body that exists takes a name from one that is gone.
pub(crate) fn names(game: &Game) -> Names<'_> {
    let (fleet, bodies) = (&game.state.fleet, &game.state.bodies);
    let ever = fleet.iter().map(|(id, _)| id.into()).chain(bodies.labelled().map(ObjectId::Body));
    let gone = ever.filter(|&id| game.object(id).is_none());
    let named = gone.chain(game.named_objects().map(Object::id)).filter_map(|id| Some((game.name(id)?, id)));
    let classes = fleet.iter().map(|(_, craft)| game.classes[craft.class()].centred());
    Names::new(named, classes.collect(), &game.scenario.celestials)
}

/// A body that must still exist.
pub(crate) fn find_object(game: &Game, id: ObjectId) -> Result<Object<'_>, Refusal> {
    game.object(id).ok_or_else(|| {
        let name = display_name(game, id);
        if game.is_gone(id) { Refusal::Gone { name } } else { Refusal::NotArrived { name } }
    })
}

/// An order's target, or the larger half of one that has split, if it exists and is neither the craft itself nor
/// a stage that is still on.
pub(crate) fn resolve_target(game: &Game, craft: CraftId, target: ObjectId) -> Result<ObjectId, Refusal> {
    let target = find_object(game, game.state.bodies.last_successor(target))?;
    target.craft().map_or(Ok(()), check_not_a_stage)?;
    if target.id() == craft.into() { Err(Refusal::OwnTarget) } else { Ok(target.id()) }
}

pub(crate) fn check_not_a_stage(craft: Craft<'_>) -> Result<(), Refusal> {
    let refusal =
        |owner| Refusal::StillAStage { stage: craft.name().into(), of: display_name(craft.game, owner) };
    craft.stage_of().map(refusal).map_or(Ok(()), Err)
}
