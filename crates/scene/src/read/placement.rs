//! The keys that say where a body starts.

use periapse_game::{Place, Placement};

use super::kinds::{ANGLE, DISTANCE, POSITION, SPIN, VELOCITY};
use crate::toml_file::{Form, Key, Kind, Result, Table};

/// For celestials, craft and rocks.
pub(super) const PLACEMENT: &[Key] = &[
    Key::optional(
        "position",
        POSITION,
        "Of the centre of mass. [0, 0] by default. Not with another placement.",
    ),
    Key::optional("velocity", VELOCITY, "[0, 0] by default. Not with another placement."),
    Key::optional("relative_to", Kind::Name, "A body whose position and velocity are added to these two."),
    Key::optional("orbit", Kind::Table(&ORBIT), "Starts it in orbit, in place of `position` and `velocity`."),
    Key::optional("heading_deg", ANGLE, "0 by default. Not with `docked` or `landed`, which set it."),
    Key::optional("spin_deg_s", SPIN, "0 by default. Not with `docked` or `landed`, which set it."),
];

/// For craft alone.
pub(super) const BERTHING: &[Key] = &[
    Key::optional("docked", Kind::Table(&DOCKED), "Starts it docked to another craft."),
    Key::optional("landed", Kind::Table(&LANDED), "Starts it at rest on a celestial, nose up."),
];

const ORBIT: Form = Form {
    name: "orbit",
    keys: &[&[
        Key::required("around", Kind::Name, "The celestial at its focus."),
        Key::optional("radius", DISTANCE, "Of a circle, from the celestial's centre."),
        Key::optional("periapsis", DISTANCE, "With `apoapsis`, in place of `radius`: the least distance."),
        Key::optional("apoapsis", DISTANCE, "With `periapsis`: the greatest distance from the centre."),
        Key::optional(
            "angle_deg",
            ANGLE,
            "The polar angle of periapsis, or of the start on a circle. 0 by default.",
        ),
        Key::optional(
            "anomaly_deg",
            ANGLE,
            "With `periapsis`: how far past it the body starts. 0 by default.",
        ),
        Key::optional("clockwise", Kind::Flag, "false by default."),
    ]],
};

const DOCKED: Form = Form {
    name: "docked",
    keys: &[&[
        Key::required("to", Kind::Name, "The other craft."),
        Key::required("port", Kind::Name, "The other craft's port."),
        Key::optional("own_port", Kind::Name, "By default the first free one that fits."),
    ]],
};

const LANDED: Form = Form {
    name: "landed",
    keys: &[&[
        Key::required("on", Kind::Name, "The celestial."),
        Key::optional("angle_deg", ANGLE, "The polar angle of the spot. 0 by default."),
        Key::optional("site", Kind::Name, "One of its sites, in place of `angle_deg`."),
    ]],
};

/// Whether a body's table says where it is in flight.
pub(super) fn has_place(body: &Table) -> bool {
    ["position", "velocity", "relative_to", "orbit"].iter().any(|key| body.has(key))
}

pub(super) fn read_placement(body: &Table) -> Result<Placement> {
    for free_key in ["position", "velocity", "relative_to"] {
        body.one_of(&[free_key, "orbit", "docked", "landed"])?;
    }
    if body.has("docked") || body.has("landed") {
        let berth = body.table("docked", read_docked)?.or(body.table("landed", read_landed)?);
        return Ok(berth.unwrap_or_default().into());
    }
    let place = match body.table("orbit", read_orbit)? {
        Some(orbit) => orbit,
        None => Place::Free {
            position: body.get("position")?.unwrap_or_default(),
            velocity: body.get("velocity")?.unwrap_or_default(),
            relative_to: body.get("relative_to")?,
        },
    };
    let mut placement = Placement::from(place);
    body.set("heading_deg", &mut placement.heading_deg)?;
    body.set("spin_deg_s", &mut placement.spin_deg_s)?;
    Ok(placement)
}

fn read_orbit(orbit: &Table) -> Result<Place> {
    let around = orbit.need("around")?;
    let angle_deg = orbit.get("angle_deg")?.unwrap_or(0.0);
    let clockwise = orbit.get("clockwise")?.unwrap_or(false);
    if orbit.need_one_of(&["radius", "periapsis"])? == "radius" {
        return Ok(Place::Circle { around, radius: orbit.need("radius")?, angle_deg, clockwise });
    }
    let (periapsis, apoapsis) = (orbit.need("periapsis")?, orbit.need("apoapsis")?);
    if apoapsis < periapsis {
        return Err(orbit.fault_at("apoapsis", "it is less than `periapsis`: the apsides are swapped"));
    }
    Ok(match orbit.get("anomaly_deg")? {
        Some(anomaly_deg) => {
            Place::OnEllipse { around, periapsis, apoapsis, angle_deg, anomaly_deg, clockwise }
        }
        None => Place::Ellipse { around, periapsis, apoapsis, angle_deg, clockwise },
    })
}

fn read_docked(docked: &Table) -> Result<Place> {
    Ok(Place::Docked {
        to: docked.need("to")?,
        port: docked.need("port")?,
        own_port: docked.get("own_port")?,
    })
}

fn read_landed(landed: &Table) -> Result<Place> {
    let on = landed.need("on")?;
    Ok(match landed.one_of(&["angle_deg", "site"])? {
        Some("site") => Place::AtSite { on, site: landed.need("site")? },
        _ => Place::Landed { on, angle_deg: landed.get("angle_deg")?.unwrap_or(0.0) },
    })
}
