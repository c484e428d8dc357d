//! Kinds of part: in a design, in a file of them, and built in.

use std::sync::{Arc, LazyLock};

use periapse_design::{Category, PartKind, Propellant, Role};
use periapse_game::Class;
use periapse_game::limits::Range;

use super::class::{BODY_KEYS, read_body};
use super::kinds::{DENSITIES, FRACTION, number};
use crate::quantity::Dimension::{Length, Ratio, Volume};
use crate::toml_file::{Document, Form, Key, Kind, Result, Table, Worded};

/// The most kinds in one file.
const MAX_KINDS: usize = 1000;

pub(super) const LENGTH: Kind = number(Length, Range::SIZE.at_most(5000.0));

pub(super) const KINDS_KEY: &[Key] = &[Key::optional(
    "part_kind",
    Kind::Map(&Kind::Table(&PART_KIND), MAX_KINDS),
    "Kinds of part, by name. In a design they come before those that are built in.",
)];

pub(crate) const PART_FILE: Form = Form { name: "part file", keys: &[KINDS_KEY] };

const ROLES: [(&str, &Role); 6] = [
    ("plain", &Role::Plain),
    ("probe", &Role::Probe),
    ("crew", &Role::Crew),
    ("decoupler", &Role::Decoupler),
    ("fuel_line", &Role::FuelLine),
    ("shield", &Role::Shield),
];

const PART_KIND: Form = Form {
    name: "part_kind",
    keys: &[
        &[
            Key::optional(
                "category",
                Kind::Choice(&Category::ALL),
                "Where the shipyard lists it. structure by default.",
            ),
            Key::optional(
                "role",
                Kind::Choice(&ROLES),
                "Whether it flies the ship, or begins a stage. plain by default.",
            ),
            Key::optional("cost", number(Ratio, Range::COUNT), "In dollars. 0 by default."),
            Key::optional(
                "longest",
                LENGTH,
                "How far it stretches. It is drawn at its shortest, and its figures grow in proportion.",
            ),
            Key::optional(
                "length",
                LENGTH,
                "With `longest`: as it comes from the list. By default its shortest.",
            ),
            Key::optional(
                "volume",
                number(Volume, Range::COUNT),
                "The room in it for whatever its stage's engines burn. 0 by default.",
            ),
            Key::optional(
                "tankage",
                FRACTION,
                "With `volume`: the share of that load which is added to its dry mass. 0 by default.",
            ),
            Key::optional(
                "burns",
                Kind::Table(&BURNS),
                "What its main engines burn. By default hypergolics.",
            ),
        ],
        BODY_KEYS,
    ],
};

const BURNS: Form = Form {
    name: "burns",
    keys: &[&[
        Key::required(
            "name",
            Kind::Name,
            "Engines share a stage only if they agree in this and in the density.",
        ),
        Key::optional(
            "density",
            Kind::Number(DENSITIES),
            "With none, no tank holds it, and the part burns its own `propellant`.",
        ),
    ]],
};

impl Worded for Category {
    fn word(&self) -> &'static str {
        self.name()
    }
}

/// Every `[part_kind.NAME]` of a table.
pub(super) fn read_kinds(table: &Table) -> Result<Vec<Arc<PartKind>>> {
    let read = |name| table.named_table("part_kind", name, |table| read_kind(table, name)).transpose();
    table.names_in("part_kind")?.into_iter().filter_map(read).map(|kind| kind.map(Arc::new)).collect()
}

fn read_kind(table: &Table, name: &str) -> Result<PartKind> {
    let mut class = Class::new(table.need("hull")?, table.need("dry_mass")?);
    (class.title, class.description) = (table.get("title")?, table.get("description")?);
    read_body(table, &mut class)?;
    class.check().map_err(|error| table.fault(error))?;
    let mut kind = PartKind::new(name, class).map_err(|cause| table.fault_at("hull", cause))?;
    kind.category = table.choice("category", &Category::ALL)?.unwrap_or_default();
    kind.role = table.choice("role", &ROLES)?.map(|(_, role)| role.clone()).unwrap_or_default();
    table.set("cost", &mut kind.cost)?;
    table.set("volume", &mut kind.volume)?;
    table.set("tankage", &mut kind.tankage)?;
    let burns = |burns: &Table| Ok(Propellant::new(burns.need::<String>("name")?, burns.get("density")?));
    kind.burns = table.table("burns", burns)?.unwrap_or_default();
    let least = kind.least_length_mm();
    if let Some(longest) = read_length(table, "longest", least..=i64::MAX)? {
        if !kind.class().weapons.is_empty() {
            return Err(table.fault_at("longest", "a part with a weapon does not stretch"));
        }
        kind.stretch_mm = Some([read_length(table, "length", least..=longest)?.unwrap_or(least), longest]);
    }
    Ok(kind)
}

/// A length in millimetres.
pub(super) fn read_length(
    table: &Table,
    key: &str,
    allowed: std::ops::RangeInclusive<i64>,
) -> Result<Option<i64>> {
    let metres = |millimetres: &i64| *millimetres as f64 / 1e3;
    match table.get::<f64>(key)?.map(|metres| (metres * 1e3).round() as i64) {
        Some(length) if length < *allowed.start() => {
            Err(table.fault_at(key, format_args!("the part is {} m long at least", metres(allowed.start()))))
        }
        Some(length) if length > *allowed.end() => {
            Err(table.fault_at(key, format_args!("the part is {} m long at most", metres(allowed.end()))))
        }
        length => Ok(length),
    }
}

pub(crate) fn read_part_file(document: &Document) -> Result<Vec<Arc<PartKind>>> {
    Table::read_root(document, &document.parse()?.into_inner(), &PART_FILE, read_kinds)
}

/// They are read once, and shared by every design.
pub(crate) fn built_in_kinds() -> &'static [Arc<PartKind>] {
    static KINDS: LazyLock<Vec<Arc<PartKind>>> = LazyLock::new(|| {
        let read = |asset: &periapse_assets::Asset| {
            read_part_file(&Document::decode(asset.name, None, asset.text.as_bytes())?)
        };
        periapse_assets::PARTS
            .iter()
            .flat_map(|asset| read(asset).unwrap_or_else(|fault| panic!("{fault}")))
            .collect()
    });
    &KINDS
}
