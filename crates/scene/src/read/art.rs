//! The keys of the picture on a celestial's disc.

use glam::dvec2;
use periapse_game::limits::{MAX_ART_POINTS, MAX_CRATERS, MAX_MARKINGS, Range};
use periapse_game::{Art, Marking, Spot};

use super::kinds::{ANGLE, FRACTION, number};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Measure, Result, Table};

const PLACE: Kind = Kind::Vector(Measure::new(Dimension::Angle, Range::LONGITUDE));
const SHAPES: Kind = Kind::List(&Kind::List(&PLACE, MAX_ART_POINTS), MAX_ART_POINTS);
const SPOT: Kind = Kind::List(&number(Dimension::Angle, Range::LONGITUDE), 4);

pub(super) const ART: Form = Form {
    name: "art",
    keys: &[&[
        Key::optional(
            "face",
            PLACE,
            "The longitude and latitude in the middle of the disc. [0, 20] by default.",
        ),
        Key::optional("north_deg", ANGLE, "The polar angle of north when the heading is 0. 90 by default."),
        Key::optional("shade", FRACTION, "How brightly the bare globe is hatched. 0.3 by default."),
        Key::optional(
            "land_colour",
            Kind::Colour,
            "Of dry ground, from close by. The celestial's by default.",
        ),
        Key::optional("sea_colour", Kind::Colour, "Of its terrain's seas. The celestial's by default."),
        Key::optional("air_colour", Kind::Colour, "Of the glow of its air. The celestial's by default."),
        Key::optional(
            "marking",
            Kind::List(&Kind::Table(&MARKING), MAX_MARKINGS),
            "Shapes that are drawn alike. A later marking covers an earlier.",
        ),
        Key::optional("craters", Kind::List(&SPOT, MAX_CRATERS), "Each `[longitude, latitude, radius]`."),
        Key::optional(
            "scattered_craters",
            Kind::Whole(0, MAX_CRATERS as u64),
            "How many more are strewn over the face by chance. 0 by default.",
        ),
    ]],
};

const MARKING: Form = Form {
    name: "marking",
    keys: &[&[
        Key::optional("colour", Kind::Colour, "The celestial's by default."),
        Key::optional("shade", FRACTION, "How brightly the insides are hatched. 0.5 by default."),
        Key::optional("edge", FRACTION, "How bright the outlines and lines are. 0.7 by default."),
        Key::optional(
            "ragged_deg",
            number(Dimension::Angle, Range::RAGGEDNESS),
            "How far the shapes wander from what is written. 0 by default.",
        ),
        Key::optional("regions", SHAPES, "Polygons, whose corners are `[longitude, latitude]`."),
        Key::optional(
            "bands",
            Kind::List(&Kind::Interval(Measure::new(Dimension::Angle, Range::LATITUDE)), MAX_MARKINGS),
            "Each between two latitudes, all the way round. One that reaches a pole is a cap.",
        ),
        Key::optional(
            "spots",
            Kind::List(&SPOT, MAX_MARKINGS),
            "Each `[longitude, latitude, radius]`, or with one radius to the east and one to the north.",
        ),
        Key::optional("lines", SHAPES, "Open lines through `[longitude, latitude]` points."),
    ]],
};

pub(super) fn read_art(table: &Table) -> Result<Art> {
    let mut art = Art::default();
    table.set("face", &mut art.face)?;
    table.set("north_deg", &mut art.north_deg)?;
    table.set("shade", &mut art.shade)?;
    table.set("scattered_craters", &mut art.scattered_craters)?;
    art.land_colour = table.get("land_colour")?;
    art.sea_colour = table.get("sea_colour")?;
    art.air_colour = table.get("air_colour")?;
    art.craters = read_spots(table, "craters")?;
    art.markings = table.tables("marking", read_marking)?;
    Ok(art)
}

fn read_marking(table: &Table) -> Result<Marking> {
    if !["regions", "bands", "spots", "lines"].iter().any(|key| table.has(key)) {
        return Err(table.fault("this marking needs `regions`, `bands`, `spots` or `lines`"));
    }
    let mut marking = Marking::default();
    marking.colour = table.get("colour")?;
    table.set("shade", &mut marking.shade)?;
    table.set("edge", &mut marking.edge)?;
    table.set("ragged_deg", &mut marking.ragged_deg)?;
    table.set("regions", &mut marking.regions)?;
    table.set("bands", &mut marking.bands)?;
    table.set("lines", &mut marking.lines)?;
    marking.spots = read_spots(table, "spots")?;
    Ok(marking)
}

fn read_spots(table: &Table, key: &str) -> Result<Vec<Spot>> {
    let rows: Vec<Vec<f64>> = table.get(key)?.unwrap_or_default();
    let spots = rows.iter().enumerate().map(|(index, row)| match row[..] {
        [longitude, latitude, radius] => Ok(Spot::new(dvec2(longitude, latitude), dvec2(radius, radius))),
        [longitude, latitude, east, north] => Ok(Spot::new(dvec2(longitude, latitude), dvec2(east, north))),
        _ => Err(table
            .fault_at(key, format_args!("entry {} needs a longitude, a latitude and a radius", index + 1))),
    });
    spots.collect()
}
