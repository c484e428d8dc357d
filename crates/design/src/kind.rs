//! What a kind of part is made of.

use glam::{DVec2, I64Vec2, dvec2};
use periapse_game::{Class, ThrusterKind};
use periapse_geometry::Polygon;

use crate::{Bounds, Outline, to_metres, to_millimetres};

/// How far a part or a payload may reach from its own origin, m.
const LARGEST: f64 = 5000.0;
/// A payload's cradle is a box whose sides lie on a grid of this pitch, mm.
const CRADLE_GRID_MM: f64 = 50.0;

/// The price of a payload that lists no parts, by its dry mass. It is about that of the built-in spacecraft.
const DOLLARS_PER_KG: f64 = 10_000.0;

/// Something to build with: `[part_kind.NAME]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartKind {
    /// What a design calls it. That of a payload names its class.
    pub name: String,
    /// Where the shipyard lists it.
    pub category: Category,
    /// What it does for the ship's structure.
    pub role: Role,
    /// Dollars.
    pub cost: f64,
    /// If it stretches, its length when it is taken from the list, and its greatest, mm. It is drawn at its least,
    /// and its mass, cost, strength and volume grow in proportion.
    pub stretch_mm: Option<[i64; 2]>,
    /// The room that it has for whatever its stage's engines burn, m³.
    pub volume: f64,
    /// The dry mass that bearing each kilogram of that adds to it, kg.
    pub tankage: f64,
    /// What its main engines burn, and what its own load of propellant is if it has such engines.
    pub burns: Propellant,
    class: Class,
    outline: Outline,
    centroid: DVec2,
}

/// What a part does for the ship's structure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is one piece with what it touches.
    #[default]
    Plain,
    /// It flies the ship, and its stage is the one that is left at the end.
    Probe,
    /// The same, with people in it.
    Crew,
    /// It begins a stage, and goes with it.
    Decoupler,
    /// The same, and every lit engine burns that stage's propellant first.
    FuelLine,
    /// It is a stage by itself, as it must be to guard what is behind it. On the last stage, it goes last.
    Shield,
    /// A whole class, which rides in a cradle and is a stage by itself.
    Payload,
    /// A kind that was not found, and why.
    Unknown(String),
}

impl Role {
    /// Whether it flies the ship.
    pub fn commands(&self) -> bool {
        matches!(self, Self::Probe | Self::Crew)
    }

    /// Whether what lies beyond it is of another stage.
    pub fn separates(&self) -> bool {
        self.is_decoupler() || matches!(self, Self::Shield | Self::Payload)
    }

    pub(crate) fn is_decoupler(&self) -> bool {
        matches!(self, Self::Decoupler | Self::FuelLine)
    }
}

/// The lists of the shipyard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its parts")]
pub enum Category {
    Command,
    Tanks,
    Engines,
    Staging,
    Steering,
    Landing,
    #[default]
    Structure,
    Weapons,
    Payloads,
}

impl Category {
    /// Every one, in the order in which a ship is usually built.
    pub const ALL: [Self; 9] = [
        Self::Command,
        Self::Tanks,
        Self::Engines,
        Self::Staging,
        Self::Steering,
        Self::Landing,
        Self::Structure,
        Self::Weapons,
        Self::Payloads,
    ];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Tanks => "tanks",
            Self::Engines => "engines",
            Self::Staging => "staging",
            Self::Steering => "steering",
            Self::Landing => "landing",
            Self::Structure => "structure",
            Self::Weapons => "weapons",
            Self::Payloads => "payloads",
        }
    }
}

/// What an engine burns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Propellant {
    /// What the screen calls it.
    pub name: String,
    /// Of fuel and oxidiser together, kg/m³. No tank holds one that has none, such as a solid.
    pub density: Option<f64>,
}

impl Propellant {
    /// One of that name and density.
    pub fn new(name: impl Into<String>, density: Option<f64>) -> Self {
        Self { name: name.into(), density }
    }
}

/// What thrusters burn, and so what fills a tank that has no engine.
impl Default for Propellant {
    fn default() -> Self {
        Self::new("hypergolics", Some(1180.0))
    }
}

impl PartKind {
    /// A plain part that costs nothing. `class`, which has been [checked](Class::check), gives its outline, mass and
    /// fittings. An error says what is wrong with the outline.
    pub fn new(name: impl Into<String>, class: Class) -> Result<Self, String> {
        let corners = class.hull.clone();
        Self::with_outline(name.into(), class, &corners)
    }

    /// A class that is carried whole. Few hulls have a flat end to stand on, so it is held by the box round it.
    ///
    /// `cost` is that of its parts, if it was built from any.
    pub fn payload(name: impl Into<String>, class: Class, cost: Option<f64>) -> Result<Self, String> {
        let steps = |pick: fn(DVec2, DVec2) -> DVec2| {
            class.corners().reduce(pick).unwrap_or_default() * 1e3 / CRADLE_GRID_MM
        };
        // The slack keeps a corner that lies on the grid, but for rounding, from taking another step.
        let [min, max] = [(steps(DVec2::min) + 1e-6).floor(), (steps(DVec2::max) - 1e-6).ceil()]
            .map(|steps| steps * CRADLE_GRID_MM / 1e3);
        let cost = cost
            .unwrap_or_else(|| class.parts().iter().map(|(part, _)| DOLLARS_PER_KG * part.dry_mass).sum());
        let kind =
            Self::with_outline(name.into(), class, &[min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)])?;
        Ok(Self { category: Category::Payloads, role: Role::Payload, cost, ..kind })
    }

    /// A box that stands in for a kind that was not found.
    pub fn unknown(name: impl Into<String>, cause: impl Into<String>, length_mm: i64) -> Self {
        let aft = -(length_mm as f64 / 1e3).clamp(1e-3, LARGEST);
        let corners = [(0.0, 0.5), (aft, 0.5), (aft, -0.5), (0.0, -0.5)].map(DVec2::from);
        let kind = Self::new(name, Class::new(corners.to_vec(), 1.0)).expect("a box is an outline");
        Self { role: Role::Unknown(cause.into()), ..kind }
    }

    fn with_outline(name: String, class: Class, corners: &[DVec2]) -> Result<Self, String> {
        if !corners.iter().all(|corner| corner.abs().max_element() <= LARGEST) {
            return Err(format!("a part reaches {LARGEST} m from its origin at most"));
        }
        let rounded: Vec<_> = corners.iter().map(|&corner| to_metres(to_millimetres(corner))).collect();
        let polygon = Polygon::new(&rounded).map_err(|error| format!("to the millimetre, {error}"))?;
        Ok(Self {
            name,
            category: Category::default(),
            role: Role::Plain,
            cost: 0.0,
            stretch_mm: None,
            volume: 0.0,
            tankage: 0.0,
            burns: Propellant::default(),
            class,
            centroid: polygon.centroid(),
            outline: Outline::new(polygon.vertices().iter().map(|&corner| to_millimetres(corner)).collect()),
        })
    }

    /// Its title, mass, lines and fittings, at its least length.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// What the screen calls it.
    pub fn title(&self) -> &str {
        self.class.title.as_deref().unwrap_or(&self.name)
    }

    /// Its length as it is drawn, mm.
    pub fn least_length_mm(&self) -> i64 {
        self.bounds().size().x
    }

    /// Whether it gives the ship a main engine.
    pub fn is_engine(&self) -> bool {
        self.role != Role::Payload && self.class.thrusters.iter().any(|each| each.kind == ThrusterKind::Main)
    }

    /// Where its mass is centred at its least length.
    pub(crate) fn centre(&self) -> DVec2 {
        self.class.centre_of_mass.unwrap_or(self.centroid)
    }

    pub(crate) fn corners(&self) -> &[I64Vec2] {
        self.outline.corners()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.outline.bounds()
    }
}
