//! How a class meets the air, and its parachutes.

use periapse_game::limits::Range;
use periapse_game::{Aero, Parachute};

use super::kinds::{HEIGHT, POINT, SIZE, number};
use crate::quantity::Dimension::{Area, HeatFlux, Pressure};
use crate::toml_file::{Form, Key, Kind, Result, Table};

const AREA: Kind = number(Area, Range::AREA);

pub(super) const AERO: Form = Form {
    name: "aero",
    keys: &[&[
        Key::optional(
            "drag_area",
            AREA,
            "Drag coefficient times area, at any attitude. With none the air acts on the hull, with lift and torque.",
        ),
        Key::optional("nose_radius", SIZE, "A blunter nose is heated less. 1 m by default."),
        Key::optional(
            "heat_limit",
            number(HeatFlux, Range::HEAT_FLUX),
            "The flux that does no harm. Five seconds at twice this destroy it. 250 kW/m2 by default.",
        ),
    ]],
};

pub(super) fn read_aero(table: &Table) -> Result<Aero> {
    let mut aero = Aero::default();
    table.set("drag_area", &mut aero.drag_area)?;
    table.set("nose_radius", &mut aero.nose_radius)?;
    table.set("heat_limit", &mut aero.heat_limit)?;
    Ok(aero)
}

pub(super) const PARACHUTE: Form = Form {
    name: "parachute",
    keys: &[&[
        Key::required("name", Kind::Name, "What orders call it."),
        Key::required("drag_area", AREA, "What it adds once it is open."),
        Key::optional(
            "opens_at",
            HEIGHT,
            "Once armed, it opens when the craft is falling through air below this altitude. 1.5 km by default.",
        ),
        Key::optional(
            "limit",
            number(Pressure, Range::PRESSURE),
            "It tears above this dynamic pressure. 20 kPa by default.",
        ),
        Key::optional("position", POINT, "Where its lines are tied. By default the nose."),
    ]],
};

pub(super) fn read_parachute(table: &Table) -> Result<Parachute> {
    let mut parachute = Parachute::new(table.need::<String>("name")?, table.need("drag_area")?);
    table.set("opens_at", &mut parachute.opens_at)?;
    table.set("limit", &mut parachute.limit)?;
    table.set("position", &mut parachute.position)?;
    Ok(parachute)
}
