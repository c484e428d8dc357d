//! Putting a scenario's craft and rocks in the world.

use periapse_geometry::Shape;
use periapse_physics::{BodyDef, Motion};
use periapse_pilot::Firing;

use super::field::ball_mass;
use super::place::Layout;
use super::roster::{Entry, Roster};
use crate::agenda::Job;
use crate::flight::Keeping;
use crate::state::{CraftState, Guns, Helm, Hunter, Life, Magazine, Role, Sensor, TurretState, layer};
use crate::{Behaviour, Class, CraftId, Game, ObjectId, PortId, RockMass, SetupError};

impl Game {
    pub(super) fn add_fleet(&mut self, layout: &Layout) {
        for index in 0..self.scenario.craft.len() {
            self.add_craft(CraftId(index as u32), layout.motions[&Entry::Craft(index)]);
        }
        layout.docked.iter().for_each(|&berthing| self.join(berthing));
        let celestials: Vec<_> = self.world.celestials().map(|(id, _)| id).collect();
        for &(craft, ground) in &layout.landed {
            self.world.rest_on(self.state.fleet[craft].body, celestials[ground]);
        }
    }

    fn add_craft(&mut self, id: CraftId, motion: Motion) {
        let (scenario, designs, design) =
            (self.scenario.clone(), self.designs.clone(), self.design_for(id.index()));
        let (spec, class) = (&scenario.craft[id.index()], &designs[design].class);
        let empty_mass = class.dry_mass + class.ammunition_mass();
        let mass = empty_mass + spec.propellant.unwrap_or(class.propellant);
        let def = BodyDef::new(designs[design].shape, mass, motion).precise().reported().filter(layer::CRAFT);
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
            guns: loaded_guns(class),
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

fn loaded_guns(class: &Class) -> Guns {
    let turret =
        |turret: &crate::Turret| TurretState { angle: turret.direction_deg.to_radians(), loaded_at: 0 };
    Guns {
        armed: class.weapons.first().map(|weapon| weapon.kind),
        magazines: class
            .weapons
            .iter()
            .map(|weapon| Magazine { rounds: weapon.rounds, loaded_at: 0 })
            .collect(),
        turrets: class.turrets.iter().map(turret).collect(),
        ..Guns::default()
    }
}
