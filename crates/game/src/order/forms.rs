//! The two forms of an order, and the step between them: an [`Instruction`] speaks of things by name, as a file or a
//! bot does, and an [`Action`] by handle, as the rules and a recording do.

use periapse_orbits::Burn;
use serde::{Deserialize, Serialize};

use super::{Command, Fuelling, NewCraft, Target, TimedBurn};
use crate::condition::{Check, Condition, resolve_trigger};
use crate::limits::{MAX_BURNS, Range};
use crate::names::Names;
use crate::{
    Attitude, Controls, CraftId, KeyPath, ObjectId, Parcel, PortId, SetupError, SiteId, Tick, Tour,
    WeaponKind, ticks_in,
};

/// What a craft can be told to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// The flight keys now held, in force until the next such order. Any that is held switches the autopilot
    /// off; a hold gives way only to turning.
    Controls(Controls),
    /// The throttle that stays set, 0 to 1.
    Engines(f64),
    /// Sets thrusters by their place in the class, and leaves the others as they are.
    Throttle(Vec<(usize, f64)>),
    /// Cuts the throttle and stops the spin.
    StopSpin,
    /// Keeps the nose pointed. A heading or a pitch is held as it is now.
    Hold(Attitude),
    /// Switches off the autopilot or the hold, and ends a wingman's standing order.
    Cancel,
    /// Chooses the craft's target, or none.
    Select(Option<Target>),
    /// Makes this the craft that the player flies, and releases the keys and trigger of the last.
    TakeCommand,
    /// Brings the velocity to that of another body.
    MatchVelocity(ObjectId),
    /// Flies to a body, flips, and burns to a halt beside it.
    HaltAt(ObjectId),
    /// Soft capture from close by. With no port, the nearest free one that fits is taken.
    Capture {
        /// Whom to dock with.
        target: ObjectId,
        /// A place in the target's ports.
        port: Option<usize>,
    },
    /// Rendezvous from afar, approach and latch.
    Dock {
        /// Whom to dock with.
        target: ObjectId,
        /// A place in the target's ports.
        port: Option<usize>,
    },
    /// Leaves the craft that it is docked to.
    Undock,
    /// Takes that much propellant from the craft that it is docked to, kg; by default as much as fits.
    Refuel(Option<f64>),
    /// Reaches a circular orbit of that radius round the present primary, m.
    Transfer(f64),
    /// Descends and comes to rest on a celestial.
    Land(ObjectId),
    /// One shot, as soon as the weapon is loaded and bears.
    Fire {
        /// With what.
        weapon: WeaponKind,
        /// By default the selected target; a rocket with none named goes straight ahead.
        target: Option<ObjectId>,
    },
    /// Chooses the weapon that the trigger fires.
    Arm(WeaponKind),
    /// Holds or releases the trigger. A press fires at least one shot.
    Trigger(bool),
    /// Switches station-keeping and spin damping on or off.
    StationKeeping(bool),
    /// Flies a plan of up to [`MAX_BURNS`] burns.
    Execute(Vec<Burn>),
    /// Flies to a low orbit round a celestial, by way of others if need be.
    Voyage(ObjectId),
    /// Brings a new craft into the game. [`Spawned`](crate::EventKind::Spawned) gives its handle. The order's own
    /// craft need not exist: it is only whom a refusal is addressed to.
    Spawn(Box<NewCraft>),
    /// Takes the craft out of the game with its stages, and leaves no wreck. What was docked to it flies on. To a
    /// mission it is as gone as if it were destroyed, but its side is not defeated by it.
    Remove,
    /// Drops the next stages and lights the next engines. The throttle stays set.
    Stage,
    /// Lets go of that craft alone. One that is docked further along the assembly leaves by the link that leads to it.
    UndockFrom(CraftId),
    /// Takes propellant from any craft of the assembly.
    RefuelFrom(Fuelling),
    /// Gives propellant to any craft of the assembly.
    Supply(Fuelling),
    /// Chooses the port, of any craft of the assembly, that the keys and holds take for the nose. With none it is the
    /// craft's own nose again.
    SteerFrom(Option<PortId>),
    /// Chooses whether the keys and autopilots also fire the thrusters of what is docked with the craft.
    DockedThrusters(bool),
    /// Arms a parachute by its place in the class, or all those of the craft and its stages.
    Parachute(Option<usize>),
    /// Chooses a celestial for the craft's target, and a site on it.
    SelectSite(SiteId),
    /// Reaches a circular orbit of that radius, m: clockwise, or not.
    DirectedTransfer(f64, bool),
    /// Descends and comes to rest on a site.
    LandAt(SiteId),
    /// Another action, as soon as a condition holds. It is made by [resolving](crate::TimedOrder::resolve) an
    /// [`Instruction::When`].
    When(Box<Conditional>),
    /// Flies to a celestial with gravity assists.
    Tour(Tour),
    /// Keeps the nose at that heading, in degrees.
    HoldHeading(f64),
    /// Keeps the nose that many degrees above the primary's horizon: the one that lies clockwise, or the other. By
    /// default it is the one that the craft is going towards.
    HoldPitch(f64, Option<bool>),
    /// Another action, on that tick. It is [`Game::queue`](crate::Game::queue) as an order, which a recording can hold.
    At(Tick, Box<Action>),
    /// Gives a craft that the player is not flying a standing order. Any that moves it undocks it first.
    Command(Command),
    /// Switches on or off the turrets' own fire at missiles.
    PointDefence(bool),
    /// Keeps the craft from firing while it fights by itself, or frees it. Point defence goes on.
    HoldFire(bool),
    /// An order for the rules that keep the game's [`Annex`](crate::Annex). They take it before the game sees it, and
    /// the game itself refuses it.
    Annexed(Parcel),
}

/// An action, and the condition that it waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditional {
    pub(crate) check: Check,
    pub(crate) action: Action,
}

/// An [`Action`] with names in place of handles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Instruction {
    /// `do = "throttle"`: sets those thrusters, and leaves the others as they are.
    Throttle {
        /// `{ name = 0..1 }`, or down to -1 for one with reverse thrust.
        thrusters: Vec<(String, f64)>,
    },
    /// `do = "undock"`.
    Undock,
    /// `do = "refuel"`.
    Refuel {
        /// kg. By default as much as fits.
        amount: Option<f64>,
    },
    /// `do = "capture"`: soft capture from close by.
    Capture {
        /// A craft.
        target: String,
        /// By default the nearest free one that fits.
        port: Option<String>,
    },
    /// `do = "dock"`: rendezvous, approach and latch.
    Dock {
        /// A craft.
        target: String,
        /// By default the nearest free one that fits.
        port: Option<String>,
    },
    /// `do = "transfer"`: reach a circular orbit.
    Transfer {
        /// m.
        radius: f64,
    },
    /// `do = "land"`.
    Land {
        /// A celestial.
        target: String,
    },
    /// `do = "fire"`: one shot.
    Fire {
        /// `"rocket"`, `"homing"` or `"railgun"`.
        weapon: WeaponKind,
        /// By default the craft's selected target.
        target: Option<String>,
    },
    /// `do = "controls"`, with `forward`, `left`, `turn` and `fine`, each optional: as if keys were held.
    Controls(Controls),
    /// `do = "engines"`: the throttle that stays set.
    Engines {
        /// 0 to 1.
        level: f64,
    },
    /// `do = "stop_spin"`: cuts the throttle and stops the spin.
    StopSpin,
    /// `do = "hold"`.
    Hold {
        /// `"prograde"`, `"retrograde"`, `"radial_out"`, `"radial_in"` or `"target"`.
        attitude: Attitude,
    },
    /// `do = "match_velocity"`.
    MatchVelocity {
        /// Any body.
        target: String,
    },
    /// `do = "halt_at"`: flies to a body, flips, and burns to a halt beside it.
    HaltAt {
        /// Any body.
        target: String,
    },
    /// `do = "select"`: chooses the craft's target.
    Select {
        /// Any body.
        target: String,
    },
    /// `do = "cancel"`: switches off the autopilot or the hold.
    Cancel,
    /// `do = "station_keeping"`.
    StationKeeping {
        /// `true` or `false`.
        on: bool,
    },
    /// `do = "voyage"`: fly to a low orbit round another planet or moon.
    Voyage {
        /// A celestial.
        target: String,
    },
    /// `do = "plan"`: fly these burns.
    Plan {
        /// `[{ at, prograde, radial }, ...]`.
        burns: Vec<TimedBurn>,
    },
    /// `do = "stage"`.
    Stage,
    /// `do = "undock"` with a `target`.
    UndockFrom {
        /// A craft.
        target: String,
    },
    /// `do = "refuel"` with a `target`.
    RefuelFrom {
        /// A craft.
        target: String,
        /// kg. By default as much as fits.
        amount: Option<f64>,
    },
    /// `do = "supply"`: gives propellant.
    Supply {
        /// By default the craft that it is docked to.
        target: Option<String>,
        /// kg. By default as much as fits.
        amount: Option<f64>,
    },
    /// `do = "steer_from"`.
    SteerFrom {
        /// Whose port it is. By default the craft's own.
        target: Option<String>,
        /// With none, the craft's own nose.
        port: Option<String>,
    },
    /// `do = "docked_thrusters"`.
    DockedThrusters {
        /// `true` or `false`.
        on: bool,
    },
    /// `do = "parachute"`.
    Parachute {
        /// By default all those of the craft and its stages.
        name: Option<String>,
    },
    /// `do = "select"` with a `site`.
    SelectSite {
        /// A celestial.
        target: String,
        /// One of its sites.
        site: String,
    },
    /// `do = "transfer"` with `clockwise`.
    DirectedTransfer {
        /// m.
        radius: f64,
        /// The way round.
        clockwise: bool,
    },
    /// `do = "land"` with a `site`.
    LandAt {
        /// A celestial.
        target: String,
        /// One of its sites.
        site: String,
    },
    /// Any order with `when`.
    When {
        /// What it waits for.
        condition: Box<Condition>,
        /// What is then done.
        then: Box<Instruction>,
    },
    /// `do = "tour"`: fly to a celestial with gravity assists.
    Tour {
        /// A celestial.
        target: String,
        /// The celestials to pass on the way, in order.
        via: Vec<String>,
    },
    /// `do = "hold"` with `attitude = "heading"`.
    HoldHeading {
        /// Counter-clockwise from +x.
        heading_deg: f64,
    },
    /// `do = "hold"` with `attitude = "pitch"`.
    HoldPitch {
        /// Above the primary's horizon.
        pitch_deg: f64,
        /// Which horizon. By default the one that the craft is going towards.
        clockwise: Option<bool>,
    },
    /// `do = "attack"`.
    Attack {
        /// An enemy craft, or a rock.
        target: String,
    },
    /// `do = "escort"`.
    Escort {
        /// A friendly craft.
        target: String,
    },
    /// `do = "hold_position"`.
    HoldPosition,
    /// `do = "return"`.
    Return,
    /// `do = "hold_fire"`.
    HoldFire {
        /// `true` or `false`.
        on: bool,
    },
    /// `do = "point_defence"`.
    PointDefence {
        /// `true` or `false`.
        on: bool,
    },
    /// `do = "arm"`: chooses the weapon that the trigger fires.
    Arm {
        /// `"rocket"`, `"homing"` or `"railgun"`.
        weapon: WeaponKind,
    },
    /// `do = "trigger"`: holds the trigger, or lets it go.
    Trigger {
        /// `true` or `false`.
        on: bool,
    },
}

impl Instruction {
    /// Looks up its names and checks its ranges. `at` is the order's table, and `craft` is who carries it out.
    pub(super) fn resolve(&self, at: &KeyPath, craft: CraftId, names: &Names) -> Result<Action, SetupError> {
        let find = |name: &str| names.object(at.key("target"), name);
        let berth = |name: &str, port: &Option<String>| {
            find(name).and_then(|target| Ok((target, names.port(at, target, port.as_deref())?)))
        };
        let find_craft = |name: &str| names.craft(at.key("target"), name);
        let fuelling = |name: Option<&str>, amount| {
            at.optional("amount", amount, Range::MASS.or_zero())?;
            Ok(Fuelling::new(name.map(find_craft).transpose()?, amount))
        };
        match *self {
            Self::Throttle { ref thrusters } => throttles(at, craft, names, thrusters),
            Self::Undock => Ok(Action::Undock),
            Self::Refuel { amount } => {
                at.optional("amount", amount, Range::MASS.or_zero()).map(|()| Action::Refuel(amount))
            }
            Self::Capture { ref target, ref port } => {
                berth(target, port).map(|(target, port)| Action::Capture { target, port })
            }
            Self::Dock { ref target, ref port } => {
                berth(target, port).map(|(target, port)| Action::Dock { target, port })
            }
            Self::Transfer { radius } => {
                at.number("radius", radius, Range::DISTANCE).map(|()| Action::Transfer(radius))
            }
            Self::Land { ref target } => find(target).map(Action::Land),
            Self::Fire { weapon, ref target } => {
                target.as_deref().map(find).transpose().map(|target| Action::Fire { weapon, target })
            }
            Self::Controls(controls) => {
                let axes = [("forward", controls.forward), ("left", controls.left), ("turn", controls.turn)];
                let check = |(key, axis)| at.number(key, f64::from(axis), Range::FRACTION.either_sign());
                axes.into_iter().try_for_each(check).map(|()| Action::Controls(controls))
            }
            Self::Engines { level } => {
                at.number("level", level, Range::FRACTION).map(|()| Action::Engines(level))
            }
            Self::StopSpin => Ok(Action::StopSpin),
            Self::Hold { attitude } => Ok(Action::Hold(attitude)),
            Self::HoldHeading { heading_deg } => {
                at.number("heading_deg", heading_deg, Range::ANGLE).map(|()| Action::HoldHeading(heading_deg))
            }
            Self::HoldPitch { pitch_deg, clockwise } => at
                .number("pitch_deg", pitch_deg, Range::ANGLE)
                .map(|()| Action::HoldPitch(pitch_deg, clockwise)),
            Self::MatchVelocity { ref target } => find(target).map(Action::MatchVelocity),
            Self::HaltAt { ref target } => find(target).map(Action::HaltAt),
            Self::Select { ref target } => find(target).map(|target| Action::Select(Some(target.into()))),
            Self::Cancel => Ok(Action::Cancel),
            Self::StationKeeping { on } => Ok(Action::StationKeeping(on)),
            Self::Voyage { ref target } => find(target).map(Action::Voyage),
            Self::Plan { ref burns } => plan(at, burns),
            Self::Stage => Ok(Action::Stage),
            Self::Attack { ref target } => {
                find(target).map(|target| Action::Command(Command::Attack(target)))
            }
            Self::Escort { ref target } => {
                find(target).map(|target| Action::Command(Command::Escort(target)))
            }
            Self::HoldPosition => Ok(Action::Command(Command::HoldPosition)),
            Self::Return => Ok(Action::Command(Command::Return)),
            Self::HoldFire { on } => Ok(Action::HoldFire(on)),
            Self::PointDefence { on } => Ok(Action::PointDefence(on)),
            Self::Arm { weapon } => Ok(Action::Arm(weapon)),
            Self::Trigger { on } => Ok(Action::Trigger(on)),
            Self::UndockFrom { ref target } => find_craft(target).map(Action::UndockFrom),
            Self::RefuelFrom { ref target, amount } => fuelling(Some(target), amount).map(Action::RefuelFrom),
            Self::Supply { ref target, amount } => fuelling(target.as_deref(), amount).map(Action::Supply),
            Self::SteerFrom { ref target, ref port } => {
                let craft = target.as_deref().map_or(Ok(craft), find_craft)?;
                match names.port(at, craft.into(), port.as_deref())? {
                    None if target.is_some() => Err(at.key("target").invalid("name one of its ports too")),
                    index => Ok(Action::SteerFrom(index.map(|index| PortId { craft, index }))),
                }
            }
            Self::DockedThrusters { on } => Ok(Action::DockedThrusters(on)),
            Self::Parachute { ref name } => {
                let known = || names.class_of(craft).parachutes.iter().map(|parachute| &*parachute.name);
                name.as_ref()
                    .map(|name| at.key("name").find("parachute", name, known()))
                    .transpose()
                    .map(Action::Parachute)
            }
            Self::SelectSite { ref target, ref site } => {
                names.site(at, names.celestial(at.key("target"), target)?, site).map(Action::SelectSite)
            }
            Self::Tour { ref target, ref via } => {
                let via =
                    via.iter().map(|name| names.celestial(at.key("via"), name)).collect::<Result<_, _>>()?;
                Ok(Action::Tour(Tour::ByWayOf { via, to: names.celestial(at.key("target"), target)? }))
            }
            Self::DirectedTransfer { radius, clockwise } => at
                .number("radius", radius, Range::DISTANCE)
                .map(|()| Action::DirectedTransfer(radius, clockwise)),
            Self::When { ref condition, ref then } => {
                let check = resolve_trigger(&at.key("when"), condition, names)?;
                Ok(Action::When(Box::new(Conditional { check, action: then.resolve(at, craft, names)? })))
            }
            Self::LandAt { ref target, ref site } => {
                names.site(at, names.celestial(at.key("target"), target)?, site).map(Action::LandAt)
            }
        }
    }
}

fn throttles(
    at: &KeyPath,
    craft: CraftId,
    names: &Names,
    levels: &[(String, f64)],
) -> Result<Action, SetupError> {
    let (at, thrusters) = (at.key("thrusters"), &names.class_of(craft).thrusters);
    let resolve = |(name, level): &(String, f64)| {
        let index = at.key(name).find("thruster", name, thrusters.iter().map(|thruster| &*thruster.name))?;
        let range =
            if thrusters[index].reverse > 0.0 { Range::FRACTION.either_sign() } else { Range::FRACTION };
        at.number(name, *level, range).map(|()| (index, *level))
    };
    let mut levels = levels.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
    // The order in which they were written means nothing, so it must not reach the hash of an order that waits.
    levels.sort_by_key(|&(index, _)| index);
    Ok(Action::Throttle(levels))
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
