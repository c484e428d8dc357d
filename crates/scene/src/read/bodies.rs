//! Craft, rocks and fields of rocks.

use periapse_game::limits::Range;
use periapse_game::{
    Annulus, Behaviour, CraftSpec, FieldSpec, Hunt, MAX_PARTS, MAX_ROCKS, RockMass, RockShape, RockSpec,
};

use super::kinds::*;
use super::placement::{BERTHING, PLACEMENT, read_placement};
use crate::quantity::Dimension::Angle;
use crate::toml_file::{Form, Key, Kind, Result, Table};

const BEHAVIOURS: [(&str, Behaviour); 6] = [
    ("passive", Behaviour::Passive),
    ("guard", Behaviour::Guard),
    ("hostile", Behaviour::Hostile),
    ("sniper", Behaviour::Sniper),
    ("missile_boat", Behaviour::MissileBoat),
    ("rusher", Behaviour::Rusher),
];

pub(super) const CRAFT: Form = Form {
    name: "craft",
    keys: &[
        &[
            Key::required("name", Kind::Name, "Unique among all bodies."),
            Key::required(
                "class",
                Kind::Text,
                "A class of this file, else a built-in one, else a class file's path.",
            ),
            Key::optional("propellant", LOAD, "A full tank by default."),
            Key::optional("hp", HIT_POINTS, "Hit points left. Whole by default."),
            Key::optional(
                "behaviour",
                Kind::Choice(&BEHAVIOURS),
                "How it fights while the player is not flying it. By default it does nothing.",
            ),
            Key::optional(
                "side",
                Kind::Name,
                "Craft of different sides are enemies. \"player\" by default, or \"hostile\" with a behaviour that attacks.",
            ),
            Key::optional(
                "standoff",
                DISTANCE,
                "The range at which a hostile craft fights. By default set by its radar.",
            ),
            Key::optional(
                "point_defence",
                Kind::Flag,
                "Its turrets shoot missiles down by themselves. false by default.",
            ),
            Key::optional(
                "knocked_out",
                Kind::List(&Kind::Name, MAX_PARTS),
                "Manoeuvring thrusters that are out of action.",
            ),
        ],
        BERTHING,
        PLACEMENT,
    ],
};

pub(super) fn read_craft(table: &Table) -> Result<CraftSpec> {
    let (name, class): (String, String) = (table.need("name")?, table.need("class")?);
    let mut craft = CraftSpec::new(name, class, read_placement(table)?);
    craft.propellant = table.get("propellant")?;
    craft.hp = table.get("hp")?;
    craft.side = table.get("side")?;
    craft.standoff = table.get("standoff")?;
    table.set("point_defence", &mut craft.point_defence)?;
    table.set("knocked_out", &mut craft.knocked_out)?;
    craft.behaviour = table.choice("behaviour", &BEHAVIOURS)?.unwrap_or_default().1;
    Ok(craft)
}

pub(super) const ROCK: Form = Form {
    name: "rock",
    keys: &[
        &[
            Key::optional(
                "name",
                Kind::Name,
                "Unique among all bodies. Reports list the events of named ones.",
            ),
            Key::optional("radius", SIZE, "Makes it a ball. Give this or `hull`."),
            Key::optional("hull", POINTS, "A simple polygon, in place of `radius`."),
            Key::optional("mass", MASS, "Give this, or `density` for a ball."),
            Key::optional("density", Kind::Number(DENSITIES), "Of a ball, whose volume is 4/3 π r³."),
            Key::optional(
                "anchored",
                Kind::Flag,
                "It rides an exact circle until first hit. false by default.",
            ),
            Key::optional("colour", Kind::Colour, "Of its outline."),
            Key::optional("hunts", Kind::Table(&HUNT), "Makes it chase a craft."),
        ],
        PLACEMENT,
    ],
};

const HUNT: Form = Form {
    name: "hunt",
    keys: &[&[
        Key::required("target", Kind::Name, "The craft that the rock chases."),
        Key::required("acceleration", ACCELERATION, "Towards the craft."),
        Key::required("top_speed", SPEED, "The fastest that it goes."),
    ]],
};

pub(super) fn read_rock(table: &Table) -> Result<RockSpec> {
    let shape = match table.need_one_of(&["radius", "hull"])? {
        "radius" => RockShape::Ball(table.need("radius")?),
        _ => RockShape::Hull(table.need("hull")?),
    };
    let mass = match table.need_one_of(&["mass", "density"])? {
        "mass" => RockMass::Mass(table.need("mass")?),
        _ if table.has("hull") => {
            return Err(table.fault_at("density", "a `hull` has no volume: give `mass`"));
        }
        _ => RockMass::Density(table.need("density")?),
    };
    let mut rock = RockSpec::new(shape, mass, read_placement(table)?);
    rock.name = table.get("name")?;
    rock.colour = table.get("colour")?;
    table.set("anchored", &mut rock.anchored)?;
    rock.hunts = table.table("hunts", |hunt| {
        let target: String = hunt.need("target")?;
        Ok(Hunt::new(target, hunt.need("acceleration")?, hunt.need("top_speed")?))
    })?;
    Ok(rock)
}

pub(super) const FIELD: Form = Form {
    name: "field",
    keys: &[&[
        Key::required(
            "center",
            Kind::Name,
            "The body at its middle, or the celestial that its `annulus` lies round.",
        ),
        Key::optional(
            "size",
            EXTENT,
            "Makes it a rectangle of that full width and height. Give this or `annulus`.",
        ),
        Key::optional(
            "annulus",
            Kind::Table(&ANNULUS),
            "Makes it a ring or an arc of one, round `center` if that is a celestial, and else round its primary.",
        ),
        Key::optional(
            "soft_edge",
            FRACTION,
            "The share of the way from each edge to the middle over which the rocks thin out. 0 by default.",
        ),
        Key::required(
            "count",
            Kind::Whole(0, MAX_ROCKS),
            "How many rocks. The limit is also that of the whole scene.",
        ),
        Key::required("radius", Kind::Interval(SIZES), "Of each rock, drawn from the seed."),
        Key::required("density", Kind::Interval(DENSITIES), "A rock weighs what a ball of its radius would."),
        Key::optional("dispersion", SPEED, "The greatest random speed on top of the orbit's. 0 by default."),
        Key::optional("spin_deg_s", SPIN_LIMIT, "The greatest random spin, either way. 0 by default."),
        Key::optional("anchored", FRACTION, "The share of the rocks that are anchored. 0 by default."),
        Key::optional("clearance", GAP, "Room left free round each craft. 0 by default."),
    ]],
};

const ANNULUS: Form = Form {
    name: "annulus",
    keys: &[&[
        Key::required("inner", DISTANCE, "The inner edge, from the celestial's centre."),
        Key::required("outer", DISTANCE, "The outer edge."),
        Key::optional("arc_deg", number(Angle, Range::ARC), "The angle from end to end. 360 by default."),
        Key::optional(
            "angle_deg",
            ANGLE,
            "The polar angle of the arc's middle. By default that of `center`, or 0 if that is the celestial.",
        ),
    ]],
};

pub(super) fn read_field(table: &Table) -> Result<FieldSpec> {
    table.need_one_of(&["size", "annulus"])?;
    let (center, size) = (table.need::<String>("center")?, table.get("size")?.unwrap_or_default());
    let mut field =
        FieldSpec::new(center, size, table.need("count")?, table.need("radius")?, table.need("density")?);
    field.annulus = table.table("annulus", |table| {
        let mut annulus = Annulus::new(table.need("inner")?, table.need("outer")?);
        table.set("arc_deg", &mut annulus.arc_deg)?;
        annulus.angle_deg = table.get("angle_deg")?;
        Ok(annulus)
    })?;
    table.set("soft_edge", &mut field.soft_edge)?;
    table.set("dispersion", &mut field.dispersion)?;
    table.set("spin_deg_s", &mut field.spin_deg_s)?;
    table.set("anchored", &mut field.anchored)?;
    table.set("clearance", &mut field.clearance)?;
    Ok(field)
}
