//! The scene that a class is tried out in.

use glam::DVec2;
use periapse_game::{Class, CraftSpec, Placement, Port, RockSpec, Scenario};

/// Distances of the markers, in sizes of the craft, and their directions.
const MARKERS: [(f64, DVec2); 4] =
    [(15.0, DVec2::Y), (30.0, DVec2::NEG_X), (60.0, DVec2::NEG_Y), (120.0, DVec2::new(0.6, 0.8))];
/// Distance of the berth, in sizes of the craft.
const BERTH_DISTANCE: f64 = 12.0;
/// How many times the craft's mass the berth and the markers have, so that a nudge does not send them off.
const HEAVINESS: f64 = 100.0;

pub(crate) fn test_range(name: &str, class: &Class) -> Scenario {
    let size = size_of_craft(class);
    let mass = HEAVINESS * class.parts().iter().map(|(part, _)| part.full_mass()).sum::<f64>();
    let at_rest = |position: DVec2| Placement::at(position * size, DVec2::ZERO);
    let mut scenario = Scenario::default();
    scenario.title = Some(format!("Test range: {}", class.title.as_deref().unwrap_or(name)));
    scenario.classes.insert(name.to_owned(), class.clone());
    scenario.craft.push(CraftSpec::new(name, name, Placement::default()));
    // The other names start with the class's, so none can be the same as it.
    for (number, (distance, direction)) in (1..).zip(MARKERS) {
        scenario.rocks.push(RockSpec::ball(
            format!("{name} marker {number}"),
            size,
            mass,
            at_rest(direction * distance),
        ));
    }
    if !class.ports.is_empty() {
        let berth = format!("{name} berth");
        scenario.classes.insert(berth.clone(), berth_class(size, mass));
        scenario.craft.push(CraftSpec::new(&berth, &berth, at_rest(DVec2::X * BERTH_DISTANCE)));
        scenario.view.target = Some(berth);
        scenario.view.ports = true;
    }
    scenario
}

/// The diagonal of the box round the hulls and the ports, or the shield's radius if that is more, m.
fn size_of_craft(class: &Class) -> f64 {
    let points = || class.corners().chain(class.ports.iter().map(|port| port.position));
    let extent =
        points().reduce(DVec2::max).unwrap_or_default() - points().reduce(DVec2::min).unwrap_or_default();
    extent.length().max(class.shield.map_or(1.0, |shield| shield.radius))
}

/// A diamond with its port on a corner, so that a ship of any shape has room beside it.
fn berth_class(size: f64, mass: f64) -> Class {
    let corners = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|corner| corner * size);
    let mut berth = Class::new(corners.to_vec(), mass);
    berth.station = true;
    berth.propellant = mass;
    berth.ports.push(Port::new("berth", corners[2], 180.0));
    berth
}
