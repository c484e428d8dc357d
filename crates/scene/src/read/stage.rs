//! One stage of a class.

use periapse_game::limits::{MAX_STAGES, Range};
use periapse_game::{Class, Stage};

use super::kinds::{ANGLE, POINT, number};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table};

/// A count of `stage` orders. One more than there are stages may light the last engines.
pub(super) const ORDERS_GIVEN: Kind = Kind::Whole(0, MAX_STAGES as u64 + 1);

pub(super) const STAGE: Form = Form {
    name: "stage",
    keys: &[&[
        Key::required("name", Kind::Name, "It flies as a craft named for its owner and this."),
        Key::required("class", Kind::Text, "Named as a craft names its class."),
        Key::required("position", POINT, "Where that class's origin lies, in this hull's coordinates."),
        Key::optional("heading_deg", ANGLE, "How it is turned. 0 by default."),
        Key::optional(
            "drops",
            Kind::Whole(1, MAX_STAGES as u64),
            "The `stage` order that drops it. By default its place in the list.",
        ),
        Key::optional(
            "lights",
            ORDERS_GIVEN,
            "Its main engines work after this many `stage` orders. By default one fewer than drop it.",
        ),
        Key::optional("feeds", Kind::Flag, "Every lit engine burns its propellant first. false by default."),
        Key::optional(
            "separation",
            number(Dimension::Speed, Range::SEPARATION_SPEED),
            "The speed at which it leaves. 1 m/s by default.",
        ),
    ]],
};

/// Finds the class of a stage, given the stage's table, its name, and the name of the class.
pub(super) type FindClass<'a> = &'a mut dyn FnMut(&Table, &str, &str) -> Result<Class>;

pub(super) fn read_stage(table: &Table, find_class: FindClass) -> Result<Stage> {
    let (name, class_name): (String, String) = (table.need("name")?, table.need("class")?);
    let class = find_class(table, &name, &class_name)?;
    let mut stage = Stage::new(name, class_name, class, table.need("position")?);
    table.set("heading_deg", &mut stage.heading_deg)?;
    table.set("drops", &mut stage.drops)?;
    table.set("lights", &mut stage.lights)?;
    table.set("feeds", &mut stage.feeds)?;
    table.set("separation", &mut stage.separation)?;
    Ok(stage)
}
