//! The keys that goals, prompts and the `when` of an order or a wave share.

use glam::DVec2;
use periapse_game::limits::{MAX_VERTICES, Range};
use periapse_game::{Attitude, Condition, TaskKind};

use super::kinds::{ATTITUDE, POSITION, SPEEDS, SPINS, TIME, TIMES};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Measure, Result, Table};

pub(super) const NAMES: Kind = Kind::List(&Kind::Name, 1000);

const TASKS: [(&str, TaskKind); 9] = [
    ("match_velocity", TaskKind::MatchVelocity),
    ("halt_at", TaskKind::HaltAt),
    ("capture", TaskKind::Capture),
    ("dock", TaskKind::Dock),
    ("transfer", TaskKind::Transfer),
    ("land", TaskKind::Land),
    ("plan", TaskKind::Plan),
    ("voyage", TaskKind::Voyage),
    ("tour", TaskKind::Tour),
];

const fn between(dimension: Dimension, range: Range) -> Kind {
    Kind::Interval(Measure::new(dimension, range))
}

const LENGTHS: Kind = between(Dimension::Length, Range::DISTANCE.or_zero());

pub(super) const CONDITION: &[Key] = &[
    Key::optional(
        "craft",
        Kind::Name,
        "Whom this is about. By default the goal's, the first craft, or the order's.",
    ),
    Key::optional(
        "target",
        Kind::Name,
        "What to measure from. By default the goal's, the primary, or the origin.",
    ),
    Key::optional("distance", LENGTHS, "From its centre, or from a celestial's surface."),
    Key::optional("speed", between(Dimension::Speed, SPEEDS), "Relative to it, or to a celestial's surface."),
    Key::optional(
        "closing",
        between(Dimension::Speed, SPEEDS.either_sign()),
        "How fast the distance shrinks.",
    ),
    Key::optional(
        "braking",
        between(Dimension::Ratio, Range::BRAKING_SHARE),
        "The share of the distance that stopping would take: at most 100.",
    ),
    Key::optional(
        "offset",
        between(Dimension::Length, Range::COORDINATE),
        "To the left of a corridor's axis, facing its port.",
    ),
    Key::optional("spin_deg_s", between(Dimension::Spin, SPINS), "The rate of turn, either way."),
    Key::optional("facing", ATTITUDE, "The nose points within 10° of this."),
    Key::optional("holding", ATTITUDE, "This hold is on, wherever the nose points yet."),
    Key::optional("around", Kind::Name, "The primary is this celestial."),
    Key::optional("periapsis", LENGTHS, "From the primary's centre."),
    Key::optional("apoapsis", LENGTHS, "From the primary's centre. An open orbit has none."),
    Key::optional("to_apoapsis", between(Dimension::Time, TIMES), "The time until the apoapsis."),
    Key::optional("docked_to", Kind::Name, "It is docked with this craft."),
    Key::optional("port", Kind::Name, "With `docked_to`: at this port of it."),
    Key::optional("landed_on", Kind::Name, "It rests on this celestial."),
    Key::optional(
        "site",
        Kind::Name,
        "With `landed_on`: within this site. `distance` and `selected` are then of the site, which may also be `target`'s.",
    ),
    Key::optional(
        "pitch_deg",
        between(Dimension::Angle, Range::PITCH),
        "Of the nose above the primary's horizon.",
    ),
    Key::optional(
        "to_braking",
        between(Dimension::Time, TIMES),
        "The time until it must brake for the ground.",
    ),
    Key::optional(
        "engines",
        Kind::Flag,
        "Whether its throttle is set, or the key for its main engines held.",
    ),
    Key::optional(
        "stages_left",
        between(Dimension::Ratio, Range::COUNT),
        "How many `stage` orders it has left.",
    ),
    Key::optional("stage_due", Kind::Flag, "Whether its next stage is spent, and later engines could burn."),
    Key::optional("parachute", Kind::Flag, "Whether a parachute of its own is armed or open."),
    Key::optional("destroyed", NAMES, "All these craft or rocks are gone."),
    Key::optional("selected", Kind::Flag, "Whether `target` is selected."),
    Key::optional("autopilot", Kind::Flag, "Whether an autopilot, other than a hold, is flying it."),
    Key::optional("task", Kind::Choice(&TASKS), "The autopilot is carrying out this order."),
    Key::optional(
        "gate",
        Kind::List(&POSITION, 2),
        "Two posts, which its centre is passing between. They are in the axes of `site`, or else of `target`, or else of the scene.",
    ),
    Key::optional(
        "region",
        Kind::List(&POSITION, MAX_VERTICES),
        "A simple polygon in those axes, which holds its centre.",
    ),
    Key::optional("under_fire", Kind::Flag, "Whether a hostile round is on course to strike it."),
    Key::optional("miss", LENGTHS, "How far from its centre the next inbound round will pass."),
    Key::optional(
        "propellant",
        between(Dimension::Mass, Range::MASS.or_zero()),
        "In its tank and those of its stages.",
    ),
    Key::optional("after", TIME, "At least this long has passed since the start."),
];

pub(super) const WHEN: Form = Form { name: "when", keys: &[CONDITION] };

pub(super) fn read_condition(table: &Table) -> Result<Condition> {
    let mut condition = Condition::default();
    condition.target = table.get("target")?;
    condition.distance = table.get("distance")?;
    condition.speed = table.get("speed")?;
    condition.closing = table.get("closing")?;
    condition.braking = table.get("braking")?;
    condition.offset = table.get("offset")?;
    condition.spin_deg_s = table.get("spin_deg_s")?;
    condition.facing = table.choice("facing", &Attitude::ALL)?;
    condition.holding = table.choice("holding", &Attitude::ALL)?;
    condition.around = table.get("around")?;
    condition.periapsis = table.get("periapsis")?;
    condition.apoapsis = table.get("apoapsis")?;
    condition.to_apoapsis = table.get("to_apoapsis")?;
    condition.docked_to = table.get("docked_to")?;
    condition.port = table.get("port")?;
    condition.landed_on = table.get("landed_on")?;
    table.set("destroyed", &mut condition.destroyed)?;
    condition.selected = table.get("selected")?;
    condition.autopilot = table.get("autopilot")?;
    condition.after = table.get("after")?;
    condition.site = table.get("site")?;
    condition.pitch_deg = table.get("pitch_deg")?;
    condition.to_braking = table.get("to_braking")?;
    condition.engines = table.get("engines")?;
    condition.stages_left = table.get("stages_left")?;
    condition.stage_due = table.get("stage_due")?;
    condition.parachute = table.get("parachute")?;
    condition.craft = table.get("craft")?;
    condition.task = table.choice("task", &TASKS)?.map(|(_, task)| task);
    let posts =
        |posts: Vec<DVec2>| posts.try_into().map_err(|_| table.fault_at("gate", "expected two posts"));
    condition.gate = table.get("gate")?.map(posts).transpose()?;
    condition.region = table.get("region")?;
    condition.under_fire = table.get("under_fire")?;
    condition.miss = table.get("miss")?;
    condition.propellant = table.get("propellant")?;
    Ok(condition)
}
