//! Orders written in advance.

use periapse_game::{Attitude, Controls, Instruction, MAX_PARTS, TimedBurn, TimedOrder, WeaponKind};

use super::armament::WEAPON_KIND;
use super::kinds::{DISTANCE, FRACTION, LOAD, SIGNED_SPEED, TIME, number};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table};

type ReadInstruction = fn(&Table) -> Result<Instruction>;

/// Each word that `do` takes, and how its keys are read.
const INSTRUCTIONS: &[(&str, ReadInstruction)] = &[
    ("throttle", |order| Ok(Instruction::Throttle { thrusters: order.need("thrusters")? })),
    ("undock", |_| Ok(Instruction::Undock)),
    ("refuel", |order| Ok(Instruction::Refuel { amount: order.get("amount")? })),
    ("capture", |order| Ok(Instruction::Capture { target: order.need("target")?, port: order.get("port")? })),
    ("dock", |order| Ok(Instruction::Dock { target: order.need("target")?, port: order.get("port")? })),
    ("transfer", |order| Ok(Instruction::Transfer { radius: order.need("radius")? })),
    ("land", |order| Ok(Instruction::Land { target: order.need("target")? })),
    ("fire", |order| {
        Ok(Instruction::Fire {
            weapon: order.need_choice("weapon", &WeaponKind::ALL)?,
            target: order.get("target")?,
        })
    }),
    ("controls", read_controls),
    ("engines", |order| Ok(Instruction::Engines { level: order.need("level")? })),
    ("stop_spin", |_| Ok(Instruction::StopSpin)),
    ("hold", |order| Ok(Instruction::Hold { attitude: order.need_choice("attitude", &Attitude::ALL)? })),
    ("match_velocity", |order| Ok(Instruction::MatchVelocity { target: order.need("target")? })),
    ("halt_at", |order| Ok(Instruction::HaltAt { target: order.need("target")? })),
    ("select", |order| Ok(Instruction::Select { target: order.need("target")? })),
    ("cancel", |_| Ok(Instruction::Cancel)),
    ("station_keeping", |order| Ok(Instruction::StationKeeping { on: order.need("on")? })),
    ("voyage", |order| Ok(Instruction::Voyage { target: order.need("target")? })),
    ("plan", read_plan),
];

const WORDS: [&str; INSTRUCTIONS.len()] = {
    let mut words = [""; INSTRUCTIONS.len()];
    let mut index = 0;
    while index < words.len() {
        words[index] = INSTRUCTIONS[index].0;
        index += 1;
    }
    words
};

pub(super) const ATTITUDE: Kind =
    Kind::Choice(&["prograde", "retrograde", "radial_out", "radial_in", "target"]);
const AXIS: Kind = number(Dimension::Ratio, -1.0, 1.0);

pub(super) const ORDER: Form = Form {
    name: "order",
    keys: &[&[
        Key::optional("at", TIME, "It is in force from the step that starts at this time. 0 by default."),
        Key::required("craft", Kind::Name, "Who carries it out."),
        Key::required("do", Kind::Choice(&WORDS), "What to do. Each takes some of the other keys."),
        Key::optional(
            "thrusters",
            Kind::Map(&AXIS, MAX_PARTS),
            "For `throttle`: a level for each thruster named, 0 to 1, or down to -1 where it has `reverse`.",
        ),
        Key::optional(
            "target",
            Kind::Name,
            "For `capture`, `dock`, `land`, `fire`, `match_velocity`, `halt_at`, `voyage` and `select`: the other body.",
        ),
        Key::optional(
            "port",
            Kind::Name,
            "For `capture` and `dock`. By default the nearest free one that fits.",
        ),
        Key::optional("amount", LOAD, "For `refuel`. By default as much as fits."),
        Key::optional("radius", DISTANCE, "For `transfer`: of the circular orbit to reach."),
        Key::optional("weapon", WEAPON_KIND, "For `fire`."),
        Key::optional("level", FRACTION, "For `engines`: the throttle that stays set."),
        Key::optional("attitude", ATTITUDE, "For `hold`: where to point the nose."),
        Key::optional("burns", Kind::List(&Kind::Table(&BURN), 1000), "For `plan`: the burns to fly."),
        Key::optional("forward", AXIS, "For `controls`: along the nose. 0 by default."),
        Key::optional("left", AXIS, "For `controls`: slide to the left. 0 by default."),
        Key::optional("turn", AXIS, "For `controls`: counter-clockwise. 0 by default."),
        Key::optional("fine", Kind::Flag, "For `controls`: leaves the main engines unlit. false by default."),
        Key::optional("on", Kind::Flag, "For `station_keeping`."),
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
    let (_, read_instruction) = order.need_choice("do", INSTRUCTIONS)?;
    let at = order.get("at")?.unwrap_or(0.0);
    Ok(TimedOrder { at, craft: order.need("craft")?, instruction: read_instruction(order)? })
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
