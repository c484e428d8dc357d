//! A celestial's air, terrain and structures.

use periapse_game::limits::{MAX_FEATURES, MAX_ROWS, MAX_VERTICES, Range};
use periapse_game::{AtmosphereSpec, CelestialSpec, Structure, TerrainSpec};

use super::kinds::{ANGLE, FRACTION, HEIGHT, POINT, POINTS, number};
use crate::quantity::Dimension::{Angle, Density, Length, Ratio};
use crate::toml_file::{Form, Key, Kind, Measure, Result, Table};

const ANGLES: Measure = Measure::new(Angle, Range::ANGLE);
const HEIGHTS: Measure = Measure::new(Length, Range::HEIGHT);

pub(super) const ENVELOPE: &[Key] = &[
    Key::optional("atmosphere", Kind::Table(&ATMOSPHERE), "Its air, which turns with it."),
    Key::optional("terrain", Kind::Table(&TERRAIN), "Its ground. With none it is a smooth disc."),
    Key::optional(
        "structure",
        Kind::List(&Kind::Table(&STRUCTURE), MAX_FEATURES),
        "Solid things that are fixed to its ground.",
    ),
];

const ATMOSPHERE: Form = Form {
    name: "atmosphere",
    keys: &[&[
        Key::required(
            "density",
            Kind::List(
                &Kind::Row([HEIGHTS, Measure::new(Density, Range::AIR_DENSITY)], "[height, density]"),
                MAX_ROWS,
            ),
            "By rising height above `radius`. Its logarithm is linear between rows, and above the last is a vacuum.",
        ),
        Key::optional(
            "heating",
            number(Ratio, Range::HEATING),
            "The k of the heat flux k √(ρ/r) u³. 1.7415e-4 by default.",
        ),
    ]],
};

const TERRAIN: Form = Form {
    name: "terrain",
    keys: &[&[
        Key::optional(
            "profile",
            Kind::List(&Kind::Row([ANGLES, HEIGHTS], "[angle, height]"), MAX_ROWS),
            "Corners of the ground, by rising polar angle at heading 0. It wraps from the last to the first.",
        ),
        Key::optional(
            "relief",
            HEIGHT,
            "Adds hills and craters at every scale, within this height either way.",
        ),
        Key::optional(
            "seed",
            Kind::Whole(0, u64::MAX),
            "Of the relief. By default from the scene's seed and the name.",
        ),
        Key::optional("craters", FRACTION, "The share of the relief's craters that are kept. 1 by default."),
        Key::optional(
            "seas",
            Kind::List(&Kind::Row([ANGLES; 2], "[from, to]"), MAX_FEATURES),
            "Stretches that are level at height 0, counter-clockwise. They are as solid as land.",
        ),
        Key::optional(
            "rolling_resistance",
            FRACTION,
            "The steepest slope on which a ball stays put. 0.1 by default.",
        ),
    ]],
};

const STRUCTURE: Form = Form {
    name: "structure",
    keys: &[&[
        Key::optional("name", Kind::Name, "What the screen calls it."),
        Key::optional("site", Kind::Name, "It stands at the middle of this site. Give this or `angle_deg`."),
        Key::optional("angle_deg", ANGLE, "Its polar angle when the celestial's heading is 0."),
        Key::required(
            "hull",
            POINTS,
            "A simple polygon. Its origin is on the ground, with +y up and +x to the right.",
        ),
        Key::optional("offset", POINT, "Added to every point. [0, 0] by default."),
        Key::optional(
            "detail",
            Kind::List(&POINTS, MAX_VERTICES),
            "Open lines that are drawn and touch nothing.",
        ),
    ]],
};

pub(super) fn read_envelope(table: &Table, celestial: &mut CelestialSpec) -> Result<()> {
    table.set_table("atmosphere", &mut celestial.atmosphere, read_atmosphere)?;
    table.set_table("terrain", &mut celestial.terrain, read_terrain)?;
    celestial.structures.extend(table.tables("structure", read_structure)?);
    Ok(())
}

fn read_atmosphere(table: &Table) -> Result<AtmosphereSpec> {
    let mut air = AtmosphereSpec::new(table.need("density")?);
    table.set("heating", &mut air.heating)?;
    Ok(air)
}

fn read_terrain(table: &Table) -> Result<TerrainSpec> {
    let mut terrain = TerrainSpec::default();
    table.set("profile", &mut terrain.profile)?;
    table.set("relief", &mut terrain.relief)?;
    table.set("seed", &mut terrain.seed)?;
    table.set("craters", &mut terrain.craters)?;
    table.set("seas", &mut terrain.seas)?;
    table.set("rolling_resistance", &mut terrain.rolling_resistance)?;
    Ok(terrain)
}

fn read_structure(table: &Table) -> Result<Structure> {
    table.need_one_of(&["site", "angle_deg"])?;
    let mut structure = Structure::new(table.get("angle_deg")?.unwrap_or(0.0), table.need("hull")?);
    table.set("name", &mut structure.name)?;
    table.set("site", &mut structure.site)?;
    table.set("offset", &mut structure.offset)?;
    table.set("detail", &mut structure.detail)?;
    Ok(structure)
}
