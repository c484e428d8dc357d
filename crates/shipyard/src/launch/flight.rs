//! The scene of a test flight.

use periapse_design::Start;
use periapse_game::{Class, CraftSpec, Game, Place, Placement, Presentation, Scenario};
use periapse_scene::Scene;

use super::world::{SOLAR, World};

/// The name of a ship's class, and of the ship if its own title is taken.
const DESIGN: &str = "Prototype";
/// The width of the first view, in lengths of the ship.
const SPAN: f64 = 4.5;

const ON_PAD: &str = "If it can reach orbit, {voyage} has the autopilot launch it. By hand, {throttle_toggle} lights the \
    engines. {shipyard} returns to the shipyard.";
const IN_ORBIT: &str = "{autopilot} lands it. Or click a world on the map, {map}, and {voyage} flies there. {shipyard} \
    returns to the shipyard.";
const ON_RANGE: &str = "Nothing pulls on it here. {shipyard} returns to the shipyard.";

/// One ship of the class: on the world or round it, among the planets and stations, or else on the test range.
pub(crate) fn test_flight(class: &Class, world: &World, start: Start) -> Scene {
    let title = class.title.as_deref().unwrap_or(DESIGN);
    let (placement, hint) = match start {
        Start::Pad => (world.pad().into(), ON_PAD),
        Start::Orbit => {
            // At the top of the screen it would be under the hints.
            let (around, radius) = (world.name().into(), world.low_orbit());
            let place = Place::Circle { around, radius, angle_deg: 180.0, clockwise: false };
            (Placement { heading_deg: 270.0, ..place.into() }, IN_ORBIT)
        }
        _ => {
            let mut scene = Scene::test_range(DESIGN, class);
            scene.scenario.view.hint = Some(ON_RANGE.into());
            return scene;
        }
    };
    let mut scenario = SOLAR.clone();
    scenario.craft.retain(|craft| SOLAR.classes[&craft.class].station);
    scenario.classes.retain(|_, class| class.station);
    scenario.craft.insert(0, CraftSpec::new(DESIGN, DESIGN, placement));
    (scenario.title, scenario.description) = (Some(format!("Test flight: {title}")), None);
    scenario.view = Presentation::default();
    scenario.view.hint = Some(hint.into());
    scenario.view.target = (start == Start::Orbit).then(|| world.name().into());
    crewed_by(scenario, class, Some(title))
}

/// A scenario with the class in place of its first craft's. That takes the `name`, if the scenario can have it.
pub(crate) fn crewed_by(mut scenario: Scenario, class: &Class, name: Option<&str>) -> Scene {
    scenario.classes.insert(DESIGN.into(), class.clone());
    scenario.craft[0].class = DESIGN.into();
    let along = || class.corners().map(|corner| corner.x);
    scenario.view.span =
        Some(SPAN * (along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)).max(10.0));
    if Game::new(&scenario).is_err() {
        // It is too wide to stand beside the tower.
        scenario.celestials.iter_mut().for_each(|world| world.structures.clear());
    }
    let mut named = scenario.clone();
    name.into_iter().for_each(|name| named.craft[0].name = name.into());
    Scene::new(if name.is_some() && Game::new(&named).is_ok() { named } else { scenario })
}
