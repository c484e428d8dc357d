//! From the names in a scenario's orders and view to handles.

use super::roster::{Entry, Roster, part};
use crate::limits::Range;
use crate::{
    Action, Burn, Class, CraftId, Game, Instruction, KeyPath, MAX_BURNS, ObjectId, Order, SetupError, Target,
    Tick, TimedBurn, TimedOrder, ticks_in,
};

/// Looks up names, once the bodies exist.
pub(super) struct Names<'a> {
    pub(super) roster: &'a Roster<'a>,
    pub(super) celestials: Vec<ObjectId>,
    pub(super) rocks: Vec<ObjectId>,
}

impl Names<'_> {
    pub(super) fn object(&self, at: KeyPath, name: &str) -> Result<ObjectId, SetupError> {
        Ok(match self.roster.body(at, name)? {
            Entry::Celestial(index) => self.celestials[index],
            Entry::Craft(index) => CraftId(index as u32).into(),
            Entry::Rock(index) => self.rocks[index],
        })
    }

    pub(super) fn order(&self, at: &KeyPath, order: &TimedOrder) -> Result<(Tick, Order), SetupError> {
        at.number("at", order.at, Range::TIME)?;
        let craft = CraftId(self.roster.craft(at.key("craft"), &order.craft)? as u32);
        Ok((ticks_in(order.at), Order::new(craft, self.action(at, craft, &order.instruction)?)))
    }

    fn class(&self, craft: CraftId) -> &Class {
        &self.roster.scenario.classes[&self.roster.scenario.craft[craft.index()].class]
    }

    pub(super) fn port(
        &self,
        at: &KeyPath,
        target: ObjectId,
        name: Option<&str>,
    ) -> Result<Option<usize>, SetupError> {
        let ports = target.craft().map_or(&[][..], |craft| &self.class(craft).ports);
        name.map(|name| part(at.key("port"), "port", name, ports.iter().map(|port| &*port.name))).transpose()
    }

    fn throttles(
        &self,
        at: &KeyPath,
        craft: CraftId,
        levels: &[(String, f64)],
    ) -> Result<Action, SetupError> {
        let (at, thrusters) = (at.key("thrusters"), &self.class(craft).thrusters);
        let resolve = |(name, level): &(String, f64)| {
            let index =
                part(at.key(name), "thruster", name, thrusters.iter().map(|thruster| &*thruster.name))?;
            let range =
                if thrusters[index].reverse > 0.0 { Range::FRACTION.either_sign() } else { Range::FRACTION };
            at.number(name, *level, range).map(|()| (index, *level))
        };
        levels.iter().map(resolve).collect::<Result<_, _>>().map(Action::Throttle)
    }

    fn action(&self, at: &KeyPath, craft: CraftId, instruction: &Instruction) -> Result<Action, SetupError> {
        let find = |name: &str| self.object(at.key("target"), name);
        let berth = |name: &str, port: &Option<String>| {
            find(name).and_then(|target| Ok((target, self.port(at, target, port.as_deref())?)))
        };
        match *instruction {
            Instruction::Throttle { ref thrusters } => self.throttles(at, craft, thrusters),
            Instruction::Undock => Ok(Action::Undock),
            Instruction::Refuel { amount } => {
                at.optional("amount", amount, Range::MASS.or_zero()).map(|()| Action::Refuel(amount))
            }
            Instruction::Capture { ref target, ref port } => {
                berth(target, port).map(|(target, port)| Action::Capture { target, port })
            }
            Instruction::Dock { ref target, ref port } => {
                berth(target, port).map(|(target, port)| Action::Dock { target, port })
            }
            Instruction::Transfer { radius } => {
                at.number("radius", radius, Range::DISTANCE).map(|()| Action::Transfer(radius))
            }
            Instruction::Land { ref target } => find(target).map(Action::Land),
            Instruction::Fire { weapon, ref target } => {
                target.as_deref().map(find).transpose().map(|target| Action::Fire { weapon, target })
            }
            Instruction::Controls(controls) => {
                let axes = [("forward", controls.forward), ("left", controls.left), ("turn", controls.turn)];
                let check = |(key, axis)| at.number(key, f64::from(axis), Range::FRACTION.either_sign());
                axes.into_iter().try_for_each(check).map(|()| Action::Controls(controls))
            }
            Instruction::Engines { level } => {
                at.number("level", level, Range::FRACTION).map(|()| Action::Engines(level))
            }
            Instruction::StopSpin => Ok(Action::StopSpin),
            Instruction::Hold { attitude } => Ok(Action::Hold(attitude)),
            Instruction::MatchVelocity { ref target } => find(target).map(Action::MatchVelocity),
            Instruction::HaltAt { ref target } => find(target).map(Action::HaltAt),
            Instruction::Select { ref target } => {
                find(target).map(|target| Action::Select(Some(target.into())))
            }
            Instruction::Voyage { ref target } => find(target).map(Action::Voyage),
            Instruction::Plan { ref burns } => plan(at, burns),
            Instruction::Cancel => Ok(Action::Cancel),
            Instruction::StationKeeping { on } => Ok(Action::StationKeeping(on)),
        }
    }
}

fn plan(at: &KeyPath, burns: &[TimedBurn]) -> Result<Action, SetupError> {
    at.tables("burns", burns, MAX_BURNS, |at, burn| {
        at.number("at", burn.at, Range::TIME)?;
        at.number("prograde", burn.prograde, Range::SPEED.either_sign())?;
        at.number("radial", burn.radial, Range::SPEED.either_sign())
    })?;
    let burn =
        |&TimedBurn { at, prograde, radial }: &TimedBurn| Burn { tick: ticks_in(at), prograde, radial };
    Ok(Action::Execute(burns.iter().map(burn).collect()))
}

impl Game {
    pub(super) fn queue_script(&mut self, names: &Names) -> Result<(), SetupError> {
        KeyPath::default().tables("order", &names.roster.scenario.orders, usize::MAX, |at, order| {
            names.order(at, order).map(|(tick, order)| self.queue(tick, order))
        })
    }

    pub(super) fn apply_view(&mut self, names: &Names) -> Result<(), SetupError> {
        let (at, view) = (KeyPath::root("view"), &names.roster.scenario.view);
        view.follow.iter().try_for_each(|name| names.object(at.key("follow"), name).map(drop))?;
        view.rotating
            .iter()
            .flatten()
            .try_for_each(|name| names.roster.celestial(at.key("rotating"), name).map(drop))?;
        let target = view.target.as_ref().map(|name| names.object(at.key("target"), name)).transpose()?;
        if let Some(player) = self.state.player {
            self.craft_mut(player).target =
                target.filter(|&target| target != player.into()).map(Target::from);
        }
        self.state.starting_totals = view.totals.then(|| self.totals());
        Ok(())
    }
}
