//! The keys at the top of a file, and its format.

use periapse_game::limits::{MAX_CELESTIALS, MAX_CRAFT, MAX_FIELDS, MAX_STORM_COUNT, Range};
use periapse_game::{Rules, Storm};
use toml::de::DeTable;

use super::bodies::{CRAFT, FIELD, ROCK};
use super::celestial::CELESTIAL;
use super::design::CLASS;
use super::kinds::{EXTENT, FRACTION, number};
use super::mission::MISSION;
use super::order::ORDER;
use super::presentation::VIEW;
use crate::quantity::Dimension;
use crate::toml_file::{Document, Form, Key, Kind, Result, Table};

/// The newest format of scene and class files.
const FORMAT: u64 = 1;
/// The most classes, and the most rocks or orders, that one file may write out. The game itself takes more.
const MAX_CLASSES: usize = 1000;
const MAX_WRITTEN: usize = 200_000;

pub(super) const FORMAT_KEY: &[Key] =
    &[Key::optional("format", Kind::Whole(1, u64::MAX), "The file's format. 1 by default.")];

pub(super) const ORDERS_KEY: &[Key] =
    &[Key::optional("order", Kind::List(&Kind::Table(&ORDER), MAX_WRITTEN), "Orders given in advance.")];

pub(super) const HEADING: &[Key] = &[
    Key::optional("title", Kind::Text, "For lists and menus."),
    Key::optional("description", Kind::Text, "A sentence for lists and menus."),
    Key::optional(
        "class",
        Kind::Map(&Kind::Table(&CLASS), MAX_CLASSES),
        "The classes that the file defines, by name.",
    ),
];

pub(crate) const SCENE: Form = Form {
    name: "scene",
    keys: &[
        FORMAT_KEY,
        HEADING,
        &[
            Key::optional("seed", Kind::Whole(0, u64::MAX), "All randomness comes from it. 0 by default."),
            Key::optional("rules", Kind::Table(&RULES), "The laws that a scene may change."),
            Key::optional("view", Kind::Table(&VIEW), "How the scene is first shown."),
            Key::optional(
                "celestial",
                Kind::List(&Kind::Table(&CELESTIAL), MAX_CELESTIALS),
                "Stars, planets and moons.",
            ),
            Key::optional(
                "craft",
                Kind::List(&Kind::Table(&CRAFT), MAX_CRAFT),
                "The player flies the first.",
            ),
            Key::optional("rock", Kind::List(&Kind::Table(&ROCK), MAX_WRITTEN), "Single rocks."),
            Key::optional(
                "field",
                Kind::List(&Kind::Table(&FIELD), MAX_FIELDS),
                "Rectangles, arcs and rings of irregular rocks.",
            ),
        ],
        ORDERS_KEY,
        &[
            Key::optional("mission", Kind::Table(&MISSION), "Goals and limits for the first craft."),
            Key::optional(
                "storm",
                Kind::Table(&STORM),
                "Waves of rocks for the first craft to shoot, for points.",
            ),
        ],
    ],
};

const RULES: Form = Form {
    name: "rules",
    keys: &[&[
        Key::optional(
            "restitution",
            FRACTION,
            "The share of the closing speed that a bounce keeps. 0.3 by default.",
        ),
        Key::optional(
            "friction",
            number(Dimension::Ratio, Range::FRICTION.at_most(100.0)),
            "Coulomb coefficient. 0.4 by default.",
        ),
        Key::optional(
            "damage",
            Kind::Flag,
            "Impacts cost hit points, and weapons split rocks. true by default.",
        ),
        Key::optional("strides", Kind::Flag, "false keeps every body on single ticks. true by default."),
        Key::optional("wrap", EXTENT, "The width and height of a screen about the origin, whose edges wrap."),
        Key::optional("survival", Kind::Flag, "An impact returns a craft to its start. false by default."),
        Key::optional(
            "knockouts",
            Kind::Flag,
            "A hit can knock out a thruster or a turret. false by default.",
        ),
    ]],
};

const STORM_COUNT: Kind = Kind::Whole(1, MAX_STORM_COUNT as u64);

const STORM: Form = Form {
    name: "storm",
    keys: &[&[
        Key::optional("lives", STORM_COUNT, "3 by default."),
        Key::optional(
            "rocks",
            STORM_COUNT,
            "The large rocks of the first wave. Each wave has one more. 4 by default.",
        ),
        Key::optional(
            "speed",
            number(Dimension::Speed, Range::STORM_SPEED),
            "Of those rocks. 55 m/s by default.",
        ),
    ]],
};

/// Parses a file, and refuses a later format before its unknown keys can confuse the message.
pub(super) fn parse(document: &Document) -> Result<DeTable<'_>> {
    let root = document.parse()?.into_inner();
    Table::peek(document, &root, &SCENE, |table| match table.get::<u64>("format")? {
        Some(format) if format > FORMAT => Err(table.fault_at(
            "format",
            format_args!("this release reads format {FORMAT}: the file needs a newer one"),
        )),
        _ => Ok(()),
    })?;
    Ok(root)
}

pub(super) fn read_rules(table: &Table) -> Result<Rules> {
    let mut rules = Rules::default();
    table.set("restitution", &mut rules.restitution)?;
    table.set("friction", &mut rules.friction)?;
    table.set("damage", &mut rules.damage)?;
    table.set("strides", &mut rules.strides)?;
    table.set("wrap", &mut rules.wrap)?;
    table.set("survival", &mut rules.survival)?;
    table.set("knockouts", &mut rules.knockouts)?;
    Ok(rules)
}

pub(super) fn read_storm(table: &Table) -> Result<Storm> {
    let mut storm = Storm::default();
    table.set("lives", &mut storm.lives)?;
    table.set("rocks", &mut storm.rocks)?;
    table.set("speed", &mut storm.speed)?;
    Ok(storm)
}
