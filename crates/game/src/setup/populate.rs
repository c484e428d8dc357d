//! Putting a scenario's craft and rocks in the world.

use glam::DVec2;
use periapse_geometry::{Polygon, Shape};
use periapse_physics::{BodyDef, Motion, ShapeId, World};
use periapse_pilot::Firing;

use super::field::ball_mass;
use super::place::Layout;
use super::roster::{Entry, Roster};
use crate::agenda::Job;
use crate::design::Design;
use crate::flight::Keeping;
use crate::state::{CraftState, Guns, Helm, Hunter, Life, Magazine, Role, Sensor, TurretState, layer};
use crate::{Behaviour, Class, CraftId, Game, ObjectId, PortId, RockMass, SetupError};

/// The shapes that all craft of one class share.
struct Shapes {
    hull: ShapeId,
    /// In the order of the class's weapons.
    rounds: Vec<ShapeId>,
}

impl Shapes {
    fn add(design: &Design, world: &mut World) -> Self {
        let mut add = |outline| world.add_shape(Shape::polygon(outline));
        Self {
            hull: add(design.hull.clone()),
            rounds: design.class.weapons.iter().map(|weapon| add(rod(weapon.length))).collect(),
        }
    }
}

impl Game {
    pub(super) fn add_fleet(&mut self, layout: &Layout) {
        let shapes: Vec<_> = self.designs.iter().map(|design| Shapes::add(design, &mut self.world)).collect();
        for index in 0..self.scenario.craft.len() {
            self.add_craft(
                CraftId(index as u32),
                &shapes[self.design_for(index)],
                layout.motions[&Entry::Craft(index)],
            );
        }
        layout.docked.iter().for_each(|&berthing| self.join(berthing));
        let celestials: Vec<_> = self.world.celestials().map(|(id, _)| id).collect();
        for &(craft, ground) in &layout.landed {
            self.world.rest_on(self.state.fleet[craft].body, celestials[ground]);
        }
    }

    fn add_craft(&mut self, id: CraftId, shapes: &Shapes, motion: Motion) {
        let (scenario, designs, design) =
            (self.scenario.clone(), self.designs.clone(), self.design_for(id.index()));
        let (spec, class) = (&scenario.craft[id.index()], &designs[design].class);
        let empty_mass = class.dry_mass + class.ammunition_mass();
        let mass = empty_mass + spec.propellant.unwrap_or(class.propellant);
        let def = BodyDef::new(shapes.hull, mass, motion).precise().reported().filter(layer::CRAFT);
        let body = self.world.add_body(def);
        let thrusters = class.thrusters.len();
        self.state.roles.insert(body, Role::Craft(id));
        self.state.fleet.push(CraftState {
            body,
            design,
            empty_mass,
            stores: class.stores,
            hp: spec.hp.unwrap_or(class.hp),
            target: None,
            helm: Helm {
                direct: vec![0.0; thrusters],
                firings: vec![Firing::OFF; thrusters],
                ..Helm::default()
            },
            ports: vec![Default::default(); class.ports.len()],
            guns: loaded_guns(class, shapes),
            shield: Default::default(),
            keeping: class.station_keeping.map(|_| Keeping::new(self, motion.position)),
            life: Life { start: motion, began: 0, longest: 0 },
        });
        (0..class.ports.len()).for_each(|index| self.light_beacon(PortId { craft: id, index }));
        if let Some(shield) = class.shield {
            let zone = self.world.add_zone(body, shield.radius, layer::ROCK.is | layer::ROUND.is);
            self.state.sensors.insert(zone, Sensor::Shield(id));
        }
        if spec.behaviour != Behaviour::Passive {
            self.wake(Job::Behave(id));
        }
        self.wake(Job::Keep(id));
        self.wake(Job::Helm(id));
    }

    pub(super) fn add_rocks(
        &mut self,
        roster: &Roster,
        layout: &Layout,
        shapes: Vec<Shape>,
    ) -> Result<Vec<ObjectId>, SetupError> {
        let add = |(index, shape)| self.add_rock(index, shape, layout.motions[&Entry::Rock(index)], roster);
        shapes.into_iter().enumerate().map(add).collect()
    }

    fn add_rock(
        &mut self,
        index: usize,
        shape: Shape,
        motion: Motion,
        roster: &Roster,
    ) -> Result<ObjectId, SetupError> {
        let (spec, at) = (&roster.scenario.rocks[index], Entry::Rock(index).path());
        let mass = match spec.mass {
            RockMass::Mass(mass) => mass,
            RockMass::Density(density) => ball_mass(shape.bounding_radius(), density),
        };
        let def = BodyDef::new(self.world.add_shape(shape), mass, motion).filter(layer::ROCK);
        let body = self.world.add_body(if spec.name.is_some() { def.reported() } else { def });
        if spec.name.is_some() || spec.colour.is_some() {
            self.state.labels.insert(body, index);
        }
        if spec.anchored {
            let lacking = || at.key("anchored").invalid("an anchored rock needs a celestial to circle");
            self.world.anchor(body, self.primary_at(motion.position).ok_or_else(lacking)?);
        }
        if let Some(hunt) = &spec.hunts {
            let prey = CraftId(roster.craft(at.key("hunts").key("target"), &hunt.target)? as u32);
            let hunter =
                Hunter { prey, acceleration: hunt.acceleration, top_speed: hunt.top_speed, start: motion };
            self.state.roles.insert(body, Role::Hunter(hunter));
            self.wake(Job::Hunt(body));
        }
        Ok(ObjectId::Body(body))
    }
}

fn loaded_guns(class: &Class, shapes: &Shapes) -> Guns {
    let turret =
        |turret: &crate::Turret| TurretState { angle: turret.direction_deg.to_radians(), loaded_at: 0 };
    Guns {
        armed: class.weapons.first().map(|weapon| weapon.kind),
        magazines: class
            .weapons
            .iter()
            .zip(&shapes.rounds)
            .map(|(weapon, &shape)| Magazine { shape, rounds: weapon.rounds, loaded_at: 0 })
            .collect(),
        turrets: class.turrets.iter().map(turret).collect(),
        ..Guns::default()
    }
}

/// The pointed outline of a round.
fn rod(length: f64) -> Polygon {
    let points = [(0.5, 0.0), (0.3, 0.1), (-0.5, 0.1), (-0.5, -0.1), (0.3, -0.1)];
    let outline = Polygon::new(&points.map(|(x, y)| DVec2::new(x, y) * length));
    outline.expect("a checked length scales a valid outline").centred()
}
