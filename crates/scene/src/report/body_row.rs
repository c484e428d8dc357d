//! One body in a report's JSON.

use periapse_game::{Game, Object};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::heading::heading_deg;

/// What a report can be cut down to: the keys that a body may have beside its name, and the report's own `hash`.
pub(crate) const KEYS: [&str; 17] = [
    "kind",
    "position",
    "velocity",
    "heading_deg",
    "spin_deg_s",
    "mass",
    "inertia",
    "class",
    "propellant",
    "hp",
    "delta_v",
    "docked_to",
    "stage_of",
    "orbit",
    "altitude",
    "air_peaks",
    "hash",
];

/// Only what is asked for is worked out.
pub(super) struct BodyRow<'a> {
    pub(super) game: &'a Game,
    pub(super) body: Object<'a>,
    pub(super) keys: &'a [&'a str],
}

#[derive(serde::Serialize)]
struct OrbitRow<'a> {
    around: Option<&'a str>,
    kind: &'static str,
    eccentricity: f64,
    periapsis: f64,
    apoapsis: Option<f64>,
    period: Option<f64>,
}

impl Serialize for BodyRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, body, keys } = *self;
        let (motion, craft, mut row) = (body.motion(), body.craft(), serializer.serialize_map(None)?);
        row.serialize_entry("name", &body.name())?;
        for &key in keys {
            match (key, craft) {
                ("kind", _) => row.serialize_entry(key, body.kind().name()),
                ("position", _) => row.serialize_entry(key, &motion.position),
                ("velocity", _) => row.serialize_entry(key, &motion.velocity),
                ("heading_deg", _) => row.serialize_entry(key, &heading_deg(motion.heading)),
                ("spin_deg_s", _) => row.serialize_entry(key, &motion.spin.to_degrees()),
                ("mass", _) => row.serialize_entry(key, &body.mass()),
                ("inertia", _) => body.inertia().map_or(Ok(()), |inertia| row.serialize_entry(key, &inertia)),
                ("class", Some(craft)) => row.serialize_entry(key, craft.class_name()),
                ("propellant", Some(craft)) => row.serialize_entry(key, &craft.propellant()),
                ("hp", Some(craft)) => row.serialize_entry(key, &craft.hp()),
                ("delta_v", Some(craft)) => row.serialize_entry(key, &craft.delta_v()),
                ("docked_to", Some(craft)) => {
                    row.serialize_entry(key, &craft.docked_to().and_then(|id| game.name(id)))
                }
                ("stage_of", Some(craft)) => {
                    row.serialize_entry(key, &craft.stage_of().and_then(|id| game.name(id)))
                }
                ("orbit", Some(_)) => row.serialize_entry(key, &orbit_row(game, body)),
                ("altitude", Some(craft)) => row.serialize_entry(key, &craft.altitude()),
                ("air_peaks", Some(craft)) => row.serialize_entry(key, &craft.air_peaks()),
                _ => Ok(()),
            }?;
        }
        row.end()
    }
}

fn orbit_row<'a>(game: &'a Game, body: Object<'a>) -> Option<OrbitRow<'a>> {
    body.orbit().map(|orbit| OrbitRow {
        around: game.name(orbit.around),
        kind: orbit.conic.kind().name(),
        eccentricity: orbit.conic.eccentricity(),
        periapsis: orbit.conic.periapsis(),
        apoapsis: orbit.conic.apoapsis(),
        period: orbit.conic.period(),
    })
}
