//! The things that a scenario puts in the world.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Appearance, AtmosphereSpec, Placement, Structure, TerrainSpec};
use crate::Colour;

/// A star, planet or moon: `[[celestial]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CelestialSpec {
    /// Unique among all bodies.
    pub name: String,
    /// m³/s². A file may give `mass` instead. 0 makes a solid disc that attracts nothing.
    pub gm: f64,
    /// m.
    pub radius: f64,
    /// The placement keys, `spin_deg_s` among them.
    pub placement: Placement,
    /// The keys `colour`, `[[celestial.ring]]` and `[[celestial.site]]`.
    pub appearance: Appearance,
    /// `[celestial.atmosphere]`. Optional.
    #[serde(default)]
    pub atmosphere: Option<AtmosphereSpec>,
    /// `[celestial.terrain]`. Optional.
    #[serde(default)]
    pub terrain: Option<TerrainSpec>,
    /// `[[celestial.structure]]`.
    #[serde(default)]
    pub structures: Vec<Structure>,
}

impl CelestialSpec {
    /// The gravitational constant, m³/(kg s²), which turns a mass into a `gm`.
    pub const G: f64 = 6.674_30e-11;

    /// A plain disc.
    pub fn new(name: impl Into<String>, gm: f64, radius: f64, placement: Placement) -> Self {
        Self {
            name: name.into(),
            gm,
            radius,
            placement,
            appearance: Appearance::default(),
            atmosphere: None,
            terrain: None,
            structures: Vec::new(),
        }
    }
}

/// A ship or a station: `[[craft]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CraftSpec {
    /// Unique among all bodies.
    pub name: String,
    /// A key of [`Scenario::classes`](crate::Scenario::classes), or a class that a [`NewCraft`](crate::NewCraft) brings.
    pub class: String,
    /// The placement keys.
    pub placement: Placement,
    /// kg. A full tank by default.
    pub propellant: Option<f64>,
    /// Whole by default.
    pub hp: Option<f64>,
    /// Craft of different sides are enemies. By default `"hostile"` with a behaviour that attacks, else `"player"`.
    pub side: Option<String>,
    /// `"passive"` by default.
    pub behaviour: Behaviour,
    /// The distance at which a hostile craft fights, m. By default a part of its radar's lock range.
    pub standoff: Option<f64>,
    /// Whether its turrets shoot missiles down by themselves. `false` by default.
    #[serde(default)]
    pub point_defence: bool,
    /// The manoeuvring thrusters that are out of action, by name. Optional.
    #[serde(default)]
    pub knocked_out: Vec<String>,
}

impl CraftSpec {
    /// A whole, passive craft with a full tank, on the player's side.
    pub fn new(name: impl Into<String>, class: impl Into<String>, placement: Placement) -> Self {
        Self {
            name: name.into(),
            class: class.into(),
            placement,
            propellant: None,
            hp: None,
            side: None,
            behaviour: Behaviour::Passive,
            standoff: None,
            point_defence: false,
            knocked_out: Vec::new(),
        }
    }
}

/// What a craft does while the player is not flying it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Behaviour {
    /// `"passive"`: only what it is ordered to.
    #[default]
    Passive,
    /// `"guard"`: fires on enemies that come near, and stays where it is.
    Guard,
    /// `"hostile"`: closes on the nearest enemy, holds a range, fires and evades.
    Hostile,
    /// `"sniper"`: shells the nearest ship from afar, or with none in range the heaviest enemy.
    Sniper,
    /// `"missile_boat"`: stands off from the heaviest enemy, and sends its missiles at that.
    MissileBoat,
    /// `"rusher"`: charges the heaviest enemy and circles it close in, unless a ship gets in its way.
    Rusher,
}

impl Behaviour {
    /// Whether it goes looking for a fight.
    pub(crate) fn attacks(self) -> bool {
        !matches!(self, Self::Passive | Self::Guard)
    }
}

/// One rock: `[[rock]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RockSpec {
    /// Optional.
    pub name: Option<String>,
    /// `radius` or `hull`.
    pub shape: RockShape,
    /// `mass`, or `density` for a ball.
    pub mass: RockMass,
    /// The placement keys.
    pub placement: Placement,
    /// Whether it rides an exact circle round its primary until first hit. `false` by default.
    pub anchored: bool,
    /// `"#rrggbb"`. Optional.
    pub colour: Option<Colour>,
    /// `hunts = { target, acceleration, top_speed }`. Optional.
    pub hunts: Option<Hunt>,
}

impl RockSpec {
    /// An unnamed, free rock.
    pub fn new(shape: RockShape, mass: RockMass, placement: Placement) -> Self {
        Self { name: None, shape, mass, placement, anchored: false, colour: None, hunts: None }
    }

    /// A named ball.
    pub fn ball(name: impl Into<String>, radius: f64, mass: f64, placement: Placement) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::new(RockShape::Ball(radius), RockMass::Mass(mass), placement)
        }
    }
}

/// A rock's outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RockShape {
    /// `radius`, m.
    Ball(f64),
    /// `hull`: a simple polygon.
    Hull(Vec<DVec2>),
}

/// How heavy a rock is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RockMass {
    /// `mass`, kg.
    Mass(f64),
    /// `density` of a ball, kg/m³.
    Density(f64),
}

/// How a rock chases a craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The craft's name.
    pub target: String,
    /// m/s².
    pub acceleration: f64,
    /// m/s.
    pub top_speed: f64,
}

impl Hunt {
    /// A hunt for the craft of that name.
    pub fn new(target: impl Into<String>, acceleration: f64, top_speed: f64) -> Self {
        Self { target: target.into(), acceleration, top_speed }
    }
}

/// A rectangle, an arc or an annulus of unnamed, irregular rocks made from the seed: `[[field]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldSpec {
    /// The body at its middle.
    pub center: String,
    /// Full `[width, height]`, m. It is not used if there is an `annulus`.
    pub size: DVec2,
    /// How many rocks.
    pub count: u64,
    /// `[least, greatest]`, m.
    pub radius: [f64; 2],
    /// `[least, greatest]`, kg/m³.
    pub density: [f64; 2],
    /// The greatest random speed on top of the orbit's, m/s. 0 by default.
    pub dispersion: f64,
    /// The greatest random spin, either way. 0 by default.
    pub spin_deg_s: f64,
    /// The fraction of the rocks that are anchored, 0 to 1. 0 by default.
    pub anchored: f64,
    /// Room left free round each craft, m. 0 by default.
    pub clearance: f64,
    /// The shape in place of a rectangle.
    #[serde(default)]
    pub annulus: Option<Annulus>,
    /// The share of the way from each edge to the middle over which the rocks thin out, 0 to 1. 0 by default.
    #[serde(default)]
    pub soft_edge: f64,
}

/// A band of a field, or an arc of one. It lies round the field's centre if that is a celestial, and otherwise round
/// the centre's primary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Annulus {
    /// The radius of its inner edge, m.
    pub inner: f64,
    /// The radius of its outer edge, m.
    pub outer: f64,
    /// The angle from end to end. 360 by default.
    pub arc_deg: f64,
    /// The polar angle of the arc's middle. By default that of the field's centre, or 0 round a celestial.
    pub angle_deg: Option<f64>,
}

impl Annulus {
    /// A whole one.
    pub fn new(inner: f64, outer: f64) -> Self {
        Self { inner, outer, arc_deg: 360.0, angle_deg: None }
    }
}

impl FieldSpec {
    /// A calm field of free rocks.
    pub fn new(
        center: impl Into<String>,
        size: DVec2,
        count: u64,
        radius: [f64; 2],
        density: [f64; 2],
    ) -> Self {
        Self {
            center: center.into(),
            size,
            count,
            radius,
            density,
            dispersion: 0.0,
            spin_deg_s: 0.0,
            anchored: 0.0,
            clearance: 0.0,
            annulus: None,
            soft_edge: 0.0,
        }
    }
}
