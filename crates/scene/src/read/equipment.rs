//! Thrusters, ports, shields, station-keeping and flight models.

use periapse_game::limits::Range;
use periapse_game::{
    ArcadeFlight, Corridor, FlightModel, Latch, Port, PortSize, Shield, StationKeeping, Thruster,
    ThrusterKind,
};

use super::kinds::*;
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table};

const THRUSTER_KINDS: [(&str, ThrusterKind); 2] = [("rcs", ThrusterKind::Rcs), ("main", ThrusterKind::Main)];

pub(super) const THRUSTER: Form = Form {
    name: "thruster",
    keys: &[&[
        Key::required("name", Kind::Name, "What orders call it."),
        Key::optional(
            "kind",
            Kind::Choice(&THRUSTER_KINDS),
            "Fine control leaves a main engine unlit. rcs by default.",
        ),
        Key::required("position", POINT, "Where its force acts, in the hull's coordinates."),
        Key::required("direction_deg", ANGLE, "Of its force on the craft."),
        Key::required("thrust", THRUST, "At full throttle."),
        Key::required("isp", ISP, "Specific impulse. Like `thrust`, it is that in a vacuum."),
        Key::optional(
            "isp_air",
            number(Dimension::Time, Range::ISP.or_zero()),
            "That at 101,325 Pa, up to `isp`. It is linear in the pressure, down to 0. By default `isp`.",
        ),
        Key::optional(
            "gimbal_deg",
            number(Dimension::Angle, Range::GIMBAL),
            "How far it swivels either way. 0 by default.",
        ),
        Key::optional(
            "reverse",
            FRACTION,
            "The share of its thrust that it can give backwards. 0 by default.",
        ),
    ]],
};

pub(super) fn read_thruster(table: &Table) -> Result<Thruster> {
    let (name, position) = (table.need::<String>("name")?, table.need("position")?);
    let mut thruster = Thruster::new(
        name,
        position,
        table.need("direction_deg")?,
        table.need("thrust")?,
        table.need("isp")?,
    );
    thruster.kind = table.choice("kind", &THRUSTER_KINDS)?.unwrap_or_default().1;
    table.set("isp_air", &mut thruster.isp_air)?;
    table.set("gimbal_deg", &mut thruster.gimbal_deg)?;
    table.set("reverse", &mut thruster.reverse)?;
    Ok(thruster)
}

pub(super) const PORT: Form = Form {
    name: "port",
    keys: &[&[
        Key::required("name", Kind::Name, "What orders and the screen call it."),
        Key::required("position", POINT, "In the hull's coordinates."),
        Key::required("direction_deg", ANGLE, "The way it faces, outward."),
        Key::optional(
            "size",
            PORT_SIZE,
            "A berth takes its own size and smaller. A port with no size fits every other.",
        ),
        Key::optional("latch", Kind::Table(&LATCH), "The limits within which it latches."),
        Key::optional(
            "corridor",
            Kind::Table(&CORRIDOR),
            "The way in. By default in proportion to the latch distance.",
        ),
    ]],
};

const LATCH: Form = Form {
    name: "latch",
    keys: &[&[
        Key::optional("distance", SIZE, "Between the two ports. 0.5 m by default."),
        Key::optional("speed", SPEED, "Of one port relative to the other. 1 m/s by default."),
        Key::optional("spin_deg_s", SPIN_LIMIT, "Of one craft relative to the other. 2 by default."),
        Key::optional(
            "angle_deg",
            number(Dimension::Angle, Range::LATCH_ANGLE),
            "From facing each other. 12 by default.",
        ),
    ]],
};

const CORRIDOR: Form = Form {
    name: "corridor",
    keys: &[&[
        Key::required("length", SIZE, "From the port to the corridor's mouth."),
        Key::required("width", SIZE, "From side to side."),
    ]],
};

pub(super) fn read_port(table: &Table) -> Result<Port> {
    let mut port =
        Port::new(table.need::<String>("name")?, table.need("position")?, table.need("direction_deg")?);
    port.size = table.choice("size", &PortSize::ALL)?;
    port.latch = table.table("latch", read_latch)?.unwrap_or_default();
    port.corridor = table.table("corridor", |corridor| {
        Ok(Corridor { length: corridor.need("length")?, width: corridor.need("width")? })
    })?;
    Ok(port)
}

fn read_latch(table: &Table) -> Result<Latch> {
    let mut latch = Latch::default();
    table.set("distance", &mut latch.distance)?;
    table.set("speed", &mut latch.speed)?;
    table.set("spin_deg_s", &mut latch.spin_deg_s)?;
    table.set("angle_deg", &mut latch.angle_deg)?;
    Ok(latch)
}

pub(super) const SHIELD: Form = Form {
    name: "shield",
    keys: &[&[
        Key::required("radius", SIZE, "About the centre of mass."),
        Key::required("capacity", CAPACITY, "What it can turn away before it is drained."),
        Key::required("recharge", number(Dimension::Power, Range::POWER), "How fast it fills again."),
    ]],
};

pub(super) fn read_shield(table: &Table) -> Result<Shield> {
    Ok(Shield::new(table.need("radius")?, table.need("capacity")?, table.need("recharge")?))
}

pub(super) const STATION_KEEPING: Form = Form {
    name: "station_keeping",
    keys: &[&[
        Key::required(
            "dead_band",
            number(Dimension::Ratio, Range::DEAD_BAND),
            "The error that it leaves alone, as a share of the orbit's radius.",
        ),
        Key::required("acceleration", ACCELERATION, "The most that it gives."),
        Key::required(
            "spin_damping_deg_s2",
            number(Dimension::AngularAcceleration, Range::ANGULAR_ACCELERATION.or_zero()),
            "The most that spin damping gives.",
        ),
        Key::required("isp", ISP, "Specific impulse of both."),
    ]],
};

pub(super) fn read_station_keeping(table: &Table) -> Result<StationKeeping> {
    Ok(StationKeeping::new(
        table.need("dead_band")?,
        table.need("acceleration")?,
        table.need("spin_damping_deg_s2")?,
        table.need("isp")?,
    ))
}

type ReadFlight = fn(&Table) -> Result<FlightModel>;

const FLIGHT_MODELS: [(&str, ReadFlight); 2] =
    [("newtonian", |_| Ok(FlightModel::Newtonian)), ("arcade", read_arcade)];

pub(super) const FLIGHT: Form = Form {
    name: "flight",
    keys: &[&[
        Key::required("model", Kind::Choice(&FLIGHT_MODELS), "By thrusters, or by fixed accelerations."),
        Key::optional("acceleration", ACCELERATION, "Arcade: along the nose. 350 m/s² by default."),
        Key::optional("braking", ACCELERATION, "Arcade: against the course. 25 m/s² by default."),
        Key::optional("top_speed", SPEED, "Arcade: 450 m/s by default."),
        Key::optional(
            "turn_build_deg_s2",
            SPIN_CHANGE,
            "Arcade: how turning builds up. 2.5 rad/s² by default.",
        ),
        Key::optional(
            "turn_decay_deg_s2",
            SPIN_CHANGE,
            "Arcade: how turning dies away. 5 rad/s² by default.",
        ),
        Key::optional("top_spin_deg_s", SPIN_LIMIT, "Arcade: 5 rad/s by default."),
    ]],
};

pub(super) fn read_flight(table: &Table) -> Result<FlightModel> {
    let (_, read_model) = table.need_choice("model", &FLIGHT_MODELS)?;
    read_model(table)
}

fn read_arcade(table: &Table) -> Result<FlightModel> {
    let mut arcade = ArcadeFlight::default();
    table.set("acceleration", &mut arcade.acceleration)?;
    table.set("braking", &mut arcade.braking)?;
    table.set("top_speed", &mut arcade.top_speed)?;
    table.set("turn_build_deg_s2", &mut arcade.turn_build_deg_s2)?;
    table.set("turn_decay_deg_s2", &mut arcade.turn_decay_deg_s2)?;
    table.set("top_spin_deg_s", &mut arcade.top_spin_deg_s)?;
    Ok(FlightModel::Arcade(arcade))
}
