//! From revision 1, in which a craft was a row of the scenario and all subsystems shared one struct.

use ciborium::{Value, cbor};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::{Document, Fields, empty_struct};

#[derive(Deserialize)]
struct Scenario {
    craft: Vec<Value>,
    classes: Value,
}

pub(super) fn upgrade(document: &mut Document) -> Option<()> {
    // Revision 1 has no such part: this game is in the new layout, whatever its header says.
    if document.read::<IgnoredAny>("classes").is_some() {
        return Some(());
    }
    let (scenario, mut state): (Scenario, Value) = (document.read("scenario")?, document.read("state")?);
    let mut craft =
        state.take("fleet")?.into_array().ok().filter(|craft| craft.len() == scenario.craft.len())?;
    let ports = craft.iter_mut().zip(scenario.craft).map(|(craft, row)| upgrade_craft(craft, row));
    let ports: Vec<_> = ports.collect::<Option<_>>()?;

    let (mut fleet, mut docking, mut bodies) = (empty_struct(), empty_struct(), empty_struct());
    fleet.put("craft", craft)?;
    docking.put("craft", ports)?;
    state.move_to(&mut fleet, &["player"])?;
    state.move_to(&mut docking, &["passages"])?;
    state.move_to(&mut bodies, &["roles", "labels", "heirs"])?;
    state.put("fleet", fleet)?;
    state.put("docking", docking)?;
    state.put("bodies", bodies)?;
    document.write("state", &state);
    document.write("classes", &classes(scenario.classes)?);
    Some(())
}

/// Gives a craft what its row said of it, and returns what docking now keeps.
fn upgrade_craft(craft: &mut Value, mut row: Value) -> Option<Value> {
    let usual_side = if row.field("behaviour")?.as_text()? == "Hostile" { "hostile" } else { "player" };
    craft.put("side", row.take("side")?.as_text().unwrap_or(usual_side))?;
    row.move_to(craft, &["name", "behaviour", "standoff"])?;
    let class = craft.take("design")?;
    craft.put("class", class)?;
    // The class keeps its rounds' shapes now.
    for magazine in craft.field("guns")?.field("magazines")?.as_array_mut()? {
        magazine.take("shape")?;
    }
    let mut autopilot = craft.field("helm")?.take("autopilot")?;
    if let Some(log) = autopilot.field("log") {
        let is_rehearsed = log.take("tank")?.as_text()? == "Rehearsed";
        log.put("is_rehearsed", is_rehearsed)?;
    }
    craft.put("autopilot", autopilot)?;

    let mut ports = empty_struct();
    craft.move_to(&mut ports, &["ports"])?;
    craft.field("helm")?.move_to(&mut ports, &["reservation"])?;
    Some(ports)
}

/// Revision 1 did not store a class's shapes. They were the world's first: for each class in order of name, the hull
/// and then a round of each weapon.
fn classes(by_name: Value) -> Option<Value> {
    let mut shapes = 0_u32..;
    let entry = |(name, mut class): (Value, Value)| {
        let (hull, weapons) = (shapes.next(), class.field("weapons")?.as_array()?.len());
        let rounds: Vec<_> = shapes.by_ref().take(weapons).collect();
        cbor!({ "prepared" => { "name" => name, "class" => class }, "hull" => hull, "rounds" => rounds }).ok()
    };
    by_name.into_map().ok()?.into_iter().map(entry).collect::<Option<_>>().map(Value::Array)
}
