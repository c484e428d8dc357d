//! One class, on its own or laid over the class that it extends.

use std::collections::BTreeMap;

use periapse_game::Class;
use periapse_game::limits::{MAX_PARTS, MAX_STAGES, MAX_VERTICES, Range};

use super::aero::{AERO, PARACHUTE, read_aero, read_parachute};
use super::armament::{RADAR, TURRET, WEAPON, read_radar, read_turret, read_weapon};
use super::equipment::*;
use super::kinds::*;
use super::stage::{FindClass, ORDERS_GIVEN, STAGE, read_stage};
use crate::diagnostic::{quoted, suggest};
use crate::quantity::Dimension;
use crate::toml_file::{Key, Kind, Result, Table};

/// What a class and a kind of part both have.
pub(super) const BODY_KEYS: &[Key] = &[
    Key::optional("title", Kind::Text, "A name for people to read."),
    Key::optional("description", Kind::Text, "A sentence on what it is for."),
    Key::optional(
        "hull",
        POINTS,
        "The solid outline: a simple polygon, nose along +x. Needed without `extends` or `part`.",
    ),
    Key::optional(
        "detail",
        Kind::List(&POINTS, MAX_VERTICES),
        "Open lines that are drawn and touch nothing.",
    ),
    Key::optional("dry_mass", MASS, "With no propellant or ammunition. Needed without `extends` or `part`."),
    Key::optional("centre_of_mass", POINT, "However full the tank is. By default the hull's centroid."),
    Key::optional("propellant", LOAD, "What a full tank holds. 0 by default."),
    Key::optional("hp", HIT_POINTS, "Hit points when whole. 100 by default."),
    Key::optional(
        "absorption",
        CAPACITY,
        "Impact energy per hit point. By default 0.5 J per kg of dry mass.",
    ),
    Key::optional("thruster", Kind::List(&Kind::Table(&THRUSTER), MAX_PARTS), "Its engines and thrusters."),
    Key::optional("port", Kind::List(&Kind::Table(&PORT), MAX_PARTS), "Its docking ports."),
    Key::optional(
        "weapon",
        Kind::List(&Kind::Table(&WEAPON), MAX_PARTS),
        "Its magazines, and what they fire.",
    ),
    Key::optional("turret", Kind::List(&Kind::Table(&TURRET), MAX_PARTS), "The mounts of its railgun."),
    Key::optional("aero", Kind::Table(&AERO), "How it meets the air."),
    Key::optional("parachute", Kind::List(&Kind::Table(&PARACHUTE), MAX_PARTS), "Its parachutes."),
    Key::optional("radar", Kind::Table(&RADAR), "Without one, any target can be locked."),
];

pub(super) const CLASS_KEYS: &[Key] = &[
    Key::optional("extends", Kind::Text, "A class to start from, named as a craft names one."),
    Key::optional(
        "without",
        Kind::List(&Kind::Name, MAX_PARTS),
        "With `extends`: thrusters, ports, parachutes, stages and kinds of weapon to leave out.",
    ),
    Key::optional("station", Kind::Flag, "It is somewhere to go, not something to fly. false by default."),
    Key::optional("colour", Kind::Colour, "Of its lines."),
    Key::optional("repair", DAMAGE, "Hit points a second for docked craft. 0 by default."),
    Key::optional(
        "stores",
        LOAD,
        "The part of the dry mass that rearms docked craft, up to half. 0 by default.",
    ),
    Key::optional("stage", Kind::List(&Kind::Table(&STAGE), MAX_STAGES), "Its boosters and drop tanks."),
    Key::optional(
        "lights",
        ORDERS_GIVEN,
        "Its own main engines work after this many `stage` orders. By default, after the last drop.",
    ),
    Key::optional("shield", Kind::Table(&SHIELD), "Turns away inbound rocks and shots, and lets craft pass."),
    Key::optional(
        "station_keeping",
        Kind::Table(&STATION_KEEPING),
        "Holds its starting orbit and damps its spin.",
    ),
    Key::optional(
        "stabiliser_deg_s",
        number(Dimension::Spin, Range::SLEW_RATE.at_most(FASTEST_SPIN_DEG_S)),
        "The turning keys ask for this rate of turn, and the thrusters stop any other spin. By default keys ask for torque.",
    ),
    Key::optional(
        "flight",
        Kind::Table(&FLIGHT),
        "How it answers its controls. By its thrusters by default.",
    ),
];

/// For each list that is merged with an inherited one: where each of the file's own entries ended up.
pub(super) type Places = BTreeMap<&'static str, Vec<usize>>;

/// Reads every key but `extends`, whose class the caller passes as `base`.
pub(super) fn read_class(
    table: &Table,
    base: Option<Class>,
    find_class: FindClass,
) -> Result<(Class, Places)> {
    let mut class = match base {
        Some(base) => stripped(table, base)?,
        None => Class::new(table.need("hull")?, table.need("dry_mass")?),
    };
    read_manner(table, &mut class)?;
    let mut places = read_body(table, &mut class)?;
    places.extend([merge(
        table,
        "stage",
        &mut class.stages,
        |stage| read_stage(stage, find_class),
        |stage| &stage.name,
    )?]);
    table.set("repair", &mut class.repair)?;
    table.set("lights", &mut class.lights)?;
    table.set("stores", &mut class.stores)?;
    table.set_table("shield", &mut class.shield, read_shield)?;
    table.set_table("station_keeping", &mut class.station_keeping, read_station_keeping)?;
    class.flight = table.table("flight", read_flight)?.unwrap_or(class.flight);
    Ok((class, places))
}

/// Reads [`BODY_KEYS`], but for the title and the description.
pub(super) fn read_body(table: &Table, class: &mut Class) -> Result<Places> {
    if table.has("hull") {
        // The centre of an inherited hull is not that of another.
        (class.hull, class.centre_of_mass) = (table.need("hull")?, None);
    }
    table.set("detail", &mut class.detail)?;
    table.set("dry_mass", &mut class.dry_mass)?;
    table.set("centre_of_mass", &mut class.centre_of_mass)?;
    table.set("propellant", &mut class.propellant)?;
    table.set("hp", &mut class.hp)?;
    table.set("absorption", &mut class.absorption)?;
    let places = Places::from([
        merge(table, "thruster", &mut class.thrusters, read_thruster, |thruster| &thruster.name)?,
        merge(table, "port", &mut class.ports, read_port, |port| &port.name)?,
        merge(table, "parachute", &mut class.parachutes, read_parachute, |parachute| &parachute.name)?,
        merge(table, "weapon", &mut class.weapons, read_weapon, |weapon| weapon.kind.name())?,
    ]);
    if table.has("turret") {
        class.turrets = table.tables("turret", read_turret)?;
    }
    table.set_table("aero", &mut class.aero, read_aero)?;
    table.set_table("radar", &mut class.radar, read_radar)?;
    Ok(places)
}

/// Reads what gives a class no figure, and so may stand beside its parts too.
pub(super) fn read_manner(table: &Table, class: &mut Class) -> Result<()> {
    class.title = table.get("title")?;
    class.description = table.get("description")?;
    table.set("station", &mut class.station)?;
    table.set("colour", &mut class.colour)?;
    table.set("stabiliser_deg_s", &mut class.stabiliser_deg_s)
}

/// The base class less what `without` names.
fn stripped(table: &Table, mut base: Class) -> Result<Class> {
    let unwanted: Vec<String> = table.get("without")?.unwrap_or_default();
    let thrusters = base.thrusters.iter().map(|thruster| thruster.name.as_str());
    let ports = base.ports.iter().map(|port| port.name.as_str());
    let stages = base.stages.iter().map(|stage| stage.name.as_str());
    let weapons = base.weapons.iter().map(|weapon| weapon.kind.name());
    let parachutes = base.parachutes.iter().map(|parachute| parachute.name.as_str());
    let known: Vec<&str> = thrusters.chain(ports).chain(parachutes).chain(stages).chain(weapons).collect();
    if let Some(name) = unwanted.iter().find(|name| !known.contains(&name.as_str())) {
        let cause =
            format!("the extended class has no thruster, port, parachute, stage or weapon {}", quoted(name));
        return Err(table.fault_at("without", cause).with_help(suggest(name, known)));
    }
    base.thrusters.retain(|thruster| !unwanted.contains(&thruster.name));
    base.stages.retain(|stage| !unwanted.contains(&stage.name));
    base.parachutes.retain(|parachute| !unwanted.contains(&parachute.name));
    base.ports.retain(|port| !unwanted.contains(&port.name));
    base.weapons.retain(|weapon| !unwanted.iter().any(|name| name == weapon.kind.name()));
    Ok(base)
}

/// Adds the file's entries to `list`, each in place of an inherited one of the same name.
fn merge<T>(
    table: &Table,
    key: &'static str,
    list: &mut Vec<T>,
    read: impl FnMut(&Table) -> Result<T>,
    name: fn(&T) -> &str,
) -> Result<(&'static str, Vec<usize>)> {
    let mut places = Vec::new();
    for entry in table.tables(key, read)? {
        // A name that the file itself uses twice stays twice, for the game to refuse.
        let inherited =
            list.iter().position(|old| name(old) == name(&entry)).filter(|place| !places.contains(place));
        places.push(inherited.unwrap_or(list.len()));
        match inherited {
            Some(place) => list[place] = entry,
            None => list.push(entry),
        }
    }
    Ok((key, places))
}
