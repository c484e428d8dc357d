//! Any body, as the report and the screen see it.

use glam::DVec2;
use periapse_geometry::Shape;
use periapse_orbits::Conic;
use periapse_physics::{BodyId, CelestialId, Motion};

use crate::state::Role;
use crate::{Appearance, CelestialSpec, Colour, Game, ObjectId};

/// The five kinds of body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A star, planet or moon.
    Celestial,
    /// A ship or a station.
    Craft,
    /// A rock.
    Rock,
    /// A missile or a slug.
    Round,
    /// One edge of a destroyed craft: a sliver along its own x axis.
    Debris,
}

impl Kind {
    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Celestial => "celestial",
            Self::Craft => "craft",
            Self::Rock => "rock",
            Self::Round => "round",
            Self::Debris => "debris",
        }
    }
}

/// A body's osculating orbit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Orbit {
    /// Its primary.
    pub around: CelestialId,
    /// Its path relative to the primary, if nothing else pulled.
    pub conic: Conic,
}

/// A look at one body that exists.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub(crate) game: &'a Game,
    id: ObjectId,
    solid: Solid,
}

/// Where the physical world keeps an object.
#[derive(Clone, Copy)]
enum Solid {
    Celestial(CelestialId),
    Body(BodyId),
}

impl<'a> Object<'a> {
    fn new(game: &'a Game, id: ObjectId) -> Option<Self> {
        let body = |body| game.world.contains(body).then_some(Solid::Body(body));
        let solid = match id {
            ObjectId::Celestial(id) => {
                (id.index() < game.scenario.celestials.len()).then_some(Solid::Celestial(id))
            }
            ObjectId::Craft(id) => body(game.state.fleet.get(id)?.body()),
            ObjectId::Body(id) => body(id),
        };
        Some(Self { game, id, solid: solid? })
    }

    /// Its handle.
    pub fn id(self) -> ObjectId {
        self.id
    }

    /// Its body in [`Game::world`], unless it is a celestial.
    pub fn body(self) -> Option<BodyId> {
        if let Solid::Body(body) = self.solid { Some(body) } else { None }
    }

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'a str> {
        self.game.name(self.id)
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        match (self.solid, self.role()) {
            (Solid::Celestial(_), _) => Kind::Celestial,
            (_, Some(Role::Craft(_))) => Kind::Craft,
            (_, Some(Role::Round(_))) => Kind::Round,
            (_, Some(Role::Debris { .. })) => Kind::Debris,
            (_, Some(Role::Hunter(_)) | None) => Kind::Rock,
        }
    }

    /// The position and velocity of its centre of mass, its heading and its spin.
    pub fn motion(self) -> Motion {
        match self.solid {
            Solid::Celestial(id) => self.game.world.celestial(id).motion,
            Solid::Body(body) => self.game.world.motion(body),
        }
    }

    /// Its motion a fraction of the way through the next tick, for smooth drawing.
    pub fn motion_at(self, fraction: f64) -> Motion {
        match self.solid {
            Solid::Celestial(id) => self.game.world.celestial_at(id, fraction).motion,
            Solid::Body(body) => self.game.world.motion_at(body, fraction),
        }
    }

    /// Its own mass, without what is docked to it, kg.
    pub fn mass(self) -> f64 {
        match self.solid {
            Solid::Celestial(id) => self.game.world.celestial(id).gm / CelestialSpec::G,
            Solid::Body(body) => self.game.world.mass(body),
        }
    }

    /// Its own moment of inertia, kg m², unless it is a celestial.
    pub fn inertia(self) -> Option<f64> {
        self.body().map(|body| self.game.world.inertia(body))
    }

    /// Its outline about its centre of mass, unless it is a celestial.
    pub fn shape(self) -> Option<&'a Shape> {
        self.body().map(|body| self.game.world.shape(self.game.world.shape_of(body)))
    }

    /// The radius of the least circle about its centre of mass that holds it, m.
    pub fn radius(self) -> f64 {
        match self.solid {
            Solid::Celestial(id) => self.game.scenario.celestials[id.index()].radius,
            Solid::Body(_) => self.shape().map_or(0.0, Shape::bounding_radius),
        }
    }

    /// The acceleration that engines give it now, in the scene's frame, m/s²: its own, and those of all that is
    /// joined to it.
    pub fn thrust_acceleration(self) -> DVec2 {
        self.body().map_or(DVec2::ZERO, |body| self.game.world.thrust_acceleration(body))
    }

    /// The celestial with the smallest sphere of influence that holds it. A celestial has none.
    pub fn primary(self) -> Option<CelestialId> {
        self.body()?;
        self.game.primary_at(self.motion().position)
    }

    /// Its osculating orbit round its primary.
    pub fn orbit(self) -> Option<Orbit> {
        let around = self.primary()?;
        let (own, centre) = (self.motion(), self.game.world.celestial(around));
        let (position, velocity) =
            (own.position - centre.motion.position, own.velocity - centre.motion.velocity);
        Some(Orbit { around, conic: Conic::new(centre.gm, position, velocity) })
    }

    /// The celestial on which it has come to rest.
    pub fn resting_on(self) -> Option<CelestialId> {
        self.game.world.resting_on(self.body()?)
    }

    /// Whether it is a rock that still rides an exact circle.
    pub fn is_anchored(self) -> bool {
        self.body().is_some_and(|body| self.game.world.is_anchored(body))
    }

    /// Whether it is a rock that hunts a craft.
    pub fn is_hunter(self) -> bool {
        matches!(self.role(), Some(Role::Hunter(_)))
    }

    /// A celestial's colour, rings and marked sites.
    pub fn appearance(self) -> Option<&'a Appearance> {
        Some(&self.game.scenario.celestials[self.id.celestial()?.index()].appearance)
    }

    /// The colour that its scene or class asks for.
    pub fn colour(self) -> Option<Colour> {
        match self.id {
            ObjectId::Celestial(_) => self.appearance()?.colour,
            ObjectId::Craft(id) => self.game.classes[self.game.state.fleet[id].class()].centred().colour,
            ObjectId::Body(body) => self.game.scenario.rocks.get(self.game.state.bodies.label(body)?)?.colour,
        }
    }

    /// 1, except for debris, which fades to 0 and is then gone.
    pub fn opacity(self) -> f64 {
        match self.role() {
            Some(&Role::Debris { born, expires }) => {
                expires.saturating_sub(self.game.tick()) as f64 / expires.saturating_sub(born).max(1) as f64
            }
            _ => 1.0,
        }
    }

    pub(super) fn role(self) -> Option<&'a Role> {
        self.game.state.bodies.role(self.body()?)
    }
}

impl Game {
    /// One body of any kind, unless it is gone.
    pub fn object(&self, id: impl Into<ObjectId>) -> Option<Object<'_>> {
        Object::new(self, id.into())
    }

    /// Whether a body neither exists nor is still to come.
    pub(crate) fn is_gone(&self, id: ObjectId) -> bool {
        self.object(id).is_none() && !id.craft().is_some_and(|craft| self.is_held_back(craft))
    }

    /// The stars, planets and moons, in the scenario's order.
    pub fn celestials(&self) -> impl Iterator<Item = Object<'_>> {
        self.world.celestials().filter_map(|(id, _)| self.object(id))
    }

    /// Everything that exists: celestials, then craft, then the rest. There may be millions.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        let rest = self.world.bodies().map(|body| self.id_of(body)).filter(|id| id.craft().is_none());
        celestials_and_craft(self).chain(rest.filter_map(|id| self.object(id)))
    }

    /// Everything that exists and has a name: celestials, then craft, then rocks.
    pub fn named_objects(&self) -> impl Iterator<Item = Object<'_>> {
        let rocks = self.state.bodies.labelled().filter_map(|body| self.object(ObjectId::Body(body)));
        celestials_and_craft(self).chain(rocks.filter(|rock| rock.name().is_some()))
    }

    /// Visits every body but the celestials that reaches into a circle, and perhaps some more, in no fixed
    /// order. The cost follows what is near, not what exists.
    pub fn for_each_near<'a>(&'a self, centre: DVec2, radius: f64, mut visit: impl FnMut(Object<'a>)) {
        self.world.for_each_near(centre, radius, |body| {
            self.object(self.id_of(body)).into_iter().for_each(&mut visit);
        });
    }

    /// The body of that name, if it exists.
    pub fn find(&self, name: &str) -> Option<Object<'_>> {
        self.named_objects().find(|object| object.name() == Some(name))
    }
}

fn celestials_and_craft(game: &Game) -> impl Iterator<Item = Object<'_>> {
    game.celestials().chain(game.state.fleet.iter().filter_map(|(id, _)| game.object(id)))
}
