//! Orders as a file writes them.

use periapse_game::limits::{MAX_BURNS, MAX_PARTS, Range};
use periapse_game::{Attitude, Controls, Instruction, TimedBurn, TimedOrder, WeaponKind};
use periapse_orbits::Route;

use super::condition::{WHEN, read_condition};
use super::kinds::{ANGLE, DISTANCE, FRACTION, LOAD, SIGNED_SPEED, TIME, WEAPON_KIND, number};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table, Worded};

/// One word that `do` takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrderForm {
    pub(crate) word: &'static str,
    /// Those of [`ORDER`] that it takes. Any other is refused.
    pub(crate) keys: &'static [&'static str],
    /// For the manual's table of orders.
    pub(crate) about: &'static str,
    read: fn(&Table) -> Result<Instruction>,
}

impl Worded for OrderForm {
    fn word(&self) -> &'static str {
        self.word
    }
}

pub(crate) const ORDERS: &[OrderForm] = &[
    OrderForm {
        word: "throttle",
        keys: &["thrusters"],
        about: "Sets those thrusters, and leaves the others as they are.",
        read: |order| Ok(Instruction::Throttle { thrusters: order.need("thrusters")? }),
    },
    OrderForm {
        word: "engines",
        keys: &["level"],
        about: "Sets the throttle that stays set.",
        read: |order| Ok(Instruction::Engines { level: order.need("level")? }),
    },
    OrderForm {
        word: "controls",
        keys: &["forward", "left", "turn", "fine"],
        about: "Holds the flight keys, until the next such order.",
        read: read_controls,
    },
    OrderForm {
        word: "stage",
        keys: &[],
        about: "Drops the next stages and lights the next engines. The throttle stays set.",
        read: |_| Ok(Instruction::Stage),
    },
    OrderForm {
        word: "parachute",
        keys: &["name"],
        about: "Arms a parachute, or all those of the craft and its stages. Each then opens by itself.",
        read: |order| Ok(Instruction::Parachute { name: order.get("name")? }),
    },
    OrderForm {
        word: "stop_spin",
        keys: &[],
        about: "Cuts the throttle and stops the spin.",
        read: |_| Ok(Instruction::StopSpin),
    },
    OrderForm {
        word: "hold",
        keys: &["attitude", "heading_deg", "pitch_deg", "clockwise"],
        about: "Keeps the nose pointed, to about 1°.",
        read: read_hold,
    },
    OrderForm {
        word: "select",
        keys: &["target", "site"],
        about: "Chooses the craft's target, and a site on it if one is named.",
        read: read_select,
    },
    OrderForm {
        word: "match_velocity",
        keys: &["target"],
        about: "Stops relative to a body. It slides, or turns and burns if that is quicker.",
        read: |order| Ok(Instruction::MatchVelocity { target: order.need("target")? }),
    },
    OrderForm {
        word: "halt_at",
        keys: &["target"],
        about: "Flies to a body, flips, and burns to rest beside it.",
        read: |order| Ok(Instruction::HaltAt { target: order.need("target")? }),
    },
    OrderForm {
        word: "capture",
        keys: &["target", "port"],
        about: "From close by: goes round the host, lines up, goes down the corridor and latches.",
        read: |order| Ok(Instruction::Capture { target: order.need("target")?, port: order.get("port")? }),
    },
    OrderForm {
        word: "dock",
        keys: &["target", "port"],
        about: "The same, after a rendezvous or a voyage if the host is far.",
        read: |order| Ok(Instruction::Dock { target: order.need("target")?, port: order.get("port")? }),
    },
    OrderForm {
        word: "undock",
        keys: &["target"],
        about: "Lets go with a gentle push: of the target alone, if one is named.",
        read: |order| {
            Ok(order.get("target")?.map_or(Instruction::Undock, |target| Instruction::UndockFrom { target }))
        },
    },
    OrderForm {
        word: "refuel",
        keys: &["target", "amount"],
        about: "Takes propellant from the target, by default the craft that it is docked to.",
        read: read_refuel,
    },
    OrderForm {
        word: "supply",
        keys: &["target", "amount"],
        about: "Gives propellant to the target, by default the craft that it is docked to.",
        read: |order| Ok(Instruction::Supply { target: order.get("target")?, amount: order.get("amount")? }),
    },
    OrderForm {
        word: "steer_from",
        keys: &["target", "port"],
        about: "Takes a port for the nose: its own, or that of a docked target. With no port, its nose again.",
        read: |order| Ok(Instruction::SteerFrom { target: order.get("target")?, port: order.get("port")? }),
    },
    OrderForm {
        word: "docked_thrusters",
        keys: &["on"],
        about: "Lets its keys and autopilots fire the thrusters of docked craft too, or stops that.",
        read: |order| Ok(Instruction::DockedThrusters { on: order.need("on")? }),
    },
    OrderForm {
        word: "transfer",
        keys: &["radius", "clockwise"],
        about: "Reaches a circular orbit round the primary, to 0.05%, from any path or from the ground.",
        read: read_transfer,
    },
    OrderForm {
        word: "voyage",
        keys: &["target"],
        about: "Reaches a low orbit round another planet or moon, by way of others if need be.",
        read: |order| Ok(Instruction::Voyage { target: order.need("target")? }),
    },
    OrderForm {
        word: "tour",
        keys: &["target", "via"],
        about: "Finds and flies a route with gravity assists, and is captured into a long ellipse at its end.",
        read: |order| {
            Ok(Instruction::Tour {
                target: order.need("target")?,
                via: order.get("via")?.unwrap_or_default(),
            })
        },
    },
    OrderForm {
        word: "plan",
        keys: &["burns"],
        about: "Flies those burns as the map previews them.",
        read: read_plan,
    },
    OrderForm {
        word: "land",
        keys: &["target", "site"],
        about: "Makes the voyage if need be, and comes to rest by engines or parachutes: on the site, if one is named.",
        read: read_land,
    },
    OrderForm {
        word: "cancel",
        keys: &[],
        about: "Switches off the autopilot or the hold, and ends a wingman's standing order.",
        read: |_| Ok(Instruction::Cancel),
    },
    OrderForm {
        word: "fire",
        keys: &["weapon", "target"],
        about: "Fires one shot, by default at the selected target.",
        read: read_fire,
    },
    OrderForm {
        word: "arm",
        keys: &["weapon"],
        about: "Chooses the weapon that the trigger fires.",
        read: |order| Ok(Instruction::Arm { weapon: order.need_choice("weapon", &WeaponKind::ALL)? }),
    },
    OrderForm {
        word: "trigger",
        keys: &["on"],
        about: "Holds the trigger, or lets it go.",
        read: |order| Ok(Instruction::Trigger { on: order.need("on")? }),
    },
    OrderForm {
        word: "point_defence",
        keys: &["on"],
        about: "Lets the turrets shoot missiles down by themselves, or stops that.",
        read: |order| Ok(Instruction::PointDefence { on: order.need("on")? }),
    },
    OrderForm {
        word: "attack",
        keys: &["target"],
        about: "For a wingman: closes on an enemy or a rock and fires on it, and then escorts the player.",
        read: |order| Ok(Instruction::Attack { target: order.need("target")? }),
    },
    OrderForm {
        word: "escort",
        keys: &["target"],
        about: "For a wingman: keeps station on a friendly craft.",
        read: |order| Ok(Instruction::Escort { target: order.need("target")? }),
    },
    OrderForm {
        word: "hold_position",
        keys: &[],
        about: "For a wingman: stays where it is.",
        read: |_| Ok(Instruction::HoldPosition),
    },
    OrderForm {
        word: "return",
        keys: &[],
        about: "For a wingman: flies to the nearest friendly station, and docks.",
        read: |_| Ok(Instruction::Return),
    },
    OrderForm {
        word: "hold_fire",
        keys: &["on"],
        about: "Keeps the craft from firing while it fights by itself, or frees it.",
        read: |order| Ok(Instruction::HoldFire { on: order.need("on")? }),
    },
    OrderForm {
        word: "station_keeping",
        keys: &["on"],
        about: "Switches station-keeping and spin damping on or off.",
        read: |order| Ok(Instruction::StationKeeping { on: order.need("on")? }),
    },
];

const HELD: [Attitude; 7] = {
    use Attitude::*;
    [Prograde, Retrograde, RadialOut, RadialIn, Target, Heading, Pitch]
};

const AXIS: Kind = number(Dimension::Ratio, Range::FRACTION.either_sign());

pub(super) const ORDER: Form = Form {
    name: "order",
    keys: &[&[
        Key::optional("at", TIME, "It is in force from the step that starts at this time. 0 by default."),
        Key::optional("when", Kind::Table(&WHEN), "From `at` on, it waits until all of this holds."),
        Key::required("craft", Kind::Name, "Who carries it out."),
        Key::required("do", Kind::Choice(&ORDERS), "What to do. Each order takes some of the other keys."),
        Key::optional(
            "thrusters",
            Kind::Map(&AXIS, MAX_PARTS),
            "A level for each thruster named, 0 to 1, or down to -1 where it has `reverse`.",
        ),
        Key::optional("target", Kind::Name, "The other body."),
        Key::optional(
            "port",
            Kind::Name,
            "The target's. To dock, by default the nearest free one that fits.",
        ),
        Key::optional(
            "via",
            Kind::List(&Kind::Name, Route::MAX_ASSISTS),
            "The celestials to pass on the way, in order.",
        ),
        Key::optional("site", Kind::Name, "One of the target's."),
        Key::optional("name", Kind::Name, "Of one of the craft's own parachutes."),
        Key::optional("amount", LOAD, "Of propellant. By default as much as fits."),
        Key::optional("radius", DISTANCE, "Of the circular orbit to reach."),
        Key::optional(
            "clockwise",
            Kind::Flag,
            "The way round that orbit, or to that horizon. By default the craft's way, or the ground's.",
        ),
        Key::optional("weapon", WEAPON_KIND, "What to fire."),
        Key::optional("level", FRACTION, "Of the throttle that stays set."),
        Key::optional("attitude", Kind::Choice(&HELD), "Where to point the nose."),
        Key::optional("heading_deg", ANGLE, "With `attitude = \"heading\"`: counter-clockwise from +x."),
        Key::optional("pitch_deg", ANGLE, "With `attitude = \"pitch\"`: above the primary's horizon."),
        Key::optional("burns", Kind::List(&Kind::Table(&BURN), MAX_BURNS), "The burns to fly."),
        Key::optional("forward", AXIS, "The flight keys: along the nose. 0 by default."),
        Key::optional("left", AXIS, "The flight keys: slide to the left. 0 by default."),
        Key::optional("turn", AXIS, "The flight keys: counter-clockwise. 0 by default."),
        Key::optional(
            "fine",
            Kind::Flag,
            "The flight keys: leaves the main engines unlit. false by default.",
        ),
        Key::optional("on", Kind::Flag, "Whether to switch it on or off."),
    ]],
};

const BURN: Form = Form {
    name: "burn",
    keys: &[&[
        Key::required("at", TIME, "The middle of the burn, from the scene's start."),
        Key::optional("prograde", SIGNED_SPEED, "Along the velocity. 0 by default."),
        Key::optional("radial", SIGNED_SPEED, "Across it, away from the primary. 0 by default."),
    ]],
};

pub(super) fn read_order(order: &Table) -> Result<TimedOrder> {
    let (form, at) = (order.need_choice("do", ORDERS)?, order.get("at")?.unwrap_or(0.0));
    let is_stray = |key: &str| !["at", "when", "craft", "do"].contains(&key) && !form.keys.contains(&key);
    order.refuse_keys(is_stray, |key| {
        let takers: Vec<_> =
            ORDERS.iter().filter(|other| other.keys.contains(&key)).map(|other| other.word).collect();
        format!("`{key}` is for `{}`", takers.join("`, `"))
    })?;
    let (craft, mut instruction) = (order.need("craft")?, (form.read)(order)?);
    if let Some(condition) = order.table("when", read_condition)? {
        instruction = Instruction::When { condition: Box::new(condition), then: Box::new(instruction) };
    }
    Ok(TimedOrder { at, craft, instruction })
}

fn read_hold(order: &Table) -> Result<Instruction> {
    Ok(match order.need_choice("attitude", &HELD)? {
        Attitude::Heading => Instruction::HoldHeading { heading_deg: order.need("heading_deg")? },
        Attitude::Pitch => {
            Instruction::HoldPitch { pitch_deg: order.need("pitch_deg")?, clockwise: order.get("clockwise")? }
        }
        attitude => Instruction::Hold { attitude },
    })
}

fn read_select(order: &Table) -> Result<Instruction> {
    let target = order.need("target")?;
    Ok(match order.get("site")? {
        Some(site) => Instruction::SelectSite { target, site },
        None => Instruction::Select { target },
    })
}

fn read_transfer(order: &Table) -> Result<Instruction> {
    let radius = order.need("radius")?;
    Ok(match order.get("clockwise")? {
        Some(clockwise) => Instruction::DirectedTransfer { radius, clockwise },
        None => Instruction::Transfer { radius },
    })
}

fn read_land(order: &Table) -> Result<Instruction> {
    let target = order.need("target")?;
    Ok(match order.get("site")? {
        Some(site) => Instruction::LandAt { target, site },
        None => Instruction::Land { target },
    })
}

fn read_refuel(order: &Table) -> Result<Instruction> {
    let amount = order.get("amount")?;
    Ok(match order.get("target")? {
        Some(target) => Instruction::RefuelFrom { target, amount },
        None => Instruction::Refuel { amount },
    })
}

fn read_fire(order: &Table) -> Result<Instruction> {
    Ok(Instruction::Fire {
        weapon: order.need_choice("weapon", &WeaponKind::ALL)?,
        target: order.get("target")?,
    })
}

fn read_plan(order: &Table) -> Result<Instruction> {
    let burns = order.tables("burns", |burn| {
        let (prograde, radial) = (burn.get("prograde")?.unwrap_or(0.0), burn.get("radial")?.unwrap_or(0.0));
        Ok(TimedBurn { at: burn.need("at")?, prograde, radial })
    })?;
    if burns.is_empty() {
        return Err(order.fault_at("burns", "a plan needs at least one"));
    }
    Ok(Instruction::Plan { burns })
}

fn read_controls(order: &Table) -> Result<Instruction> {
    let axis = |key| order.get::<f64>(key).map(|level| level.unwrap_or(0.0) as f32);
    let fine = order.get("fine")?.unwrap_or(false);
    Ok(Instruction::Controls(Controls {
        forward: axis("forward")?,
        left: axis("left")?,
        turn: axis("turn")?,
        fine,
    }))
}
