//! Putting a scenario's single rocks in the world.

use periapse_geometry::Shape;
use periapse_physics::BodyDef;

use super::field::ball_mass;
use super::layout::Layout;
use super::roster::{Entry, Roster};
use crate::class::check_hull;
use crate::state::{Hunter, Role, layer};
use crate::{CraftId, Game, RockMass, RockShape, Scenario, SetupError, body};

pub(super) fn rock_shapes(scenario: &Scenario) -> Result<Vec<Shape>, SetupError> {
    let shapes = scenario.rocks.iter().enumerate().map(|(index, rock)| match &rock.shape {
        RockShape::Ball(radius) => Ok(Shape::ball(*radius)),
        RockShape::Hull(points) => {
            Ok(Shape::polygon(check_hull(&Entry::Rock(index).path(), points)?.centred()))
        }
    });
    shapes.collect()
}

pub(super) fn add_rocks(
    game: &mut Game,
    roster: &Roster,
    layout: &Layout,
    shapes: Vec<Shape>,
) -> Result<(), SetupError> {
    for (index, (spec, shape)) in roster.scenario.rocks.iter().zip(shapes).enumerate() {
        let (entry, motion) = (Entry::Rock(index), layout.motions[&Entry::Rock(index)]);
        let mass = match spec.mass {
            RockMass::Mass(mass) => mass,
            RockMass::Density(density) => ball_mass(shape.bounding_radius(), density),
        };
        let def = BodyDef::new(game.world.add_shape(shape), mass, motion).filter(layer::ROCK);
        let rock = game.world.add_body(if spec.name.is_some() { def.reported() } else { def });
        if spec.name.is_some() || spec.colour.is_some() {
            game.state.bodies.set_label(rock, index);
        }
        if spec.anchored {
            let lacking =
                || entry.path().key("anchored").invalid("an anchored rock needs a celestial to circle");
            game.world.anchor(rock, game.primary_at(motion.position).ok_or_else(lacking)?);
        }
        if let Some(hunt) = &spec.hunts {
            let prey = CraftId(roster.craft(entry.path().key("hunts").key("target"), &hunt.target)? as u32);
            let hunter =
                Hunter { prey, acceleration: hunt.acceleration, top_speed: hunt.top_speed, start: motion };
            body::assign_role(game, rock, Role::Hunter(hunter));
        }
    }
    Ok(())
}
