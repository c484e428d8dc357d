use std::sync::OnceLock;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Polygon;
use crate::lanes::EdgeLanes;
use crate::piece::{Piece, decompose};

/// The deepest that an outline may be penetrated, m. It must exceed f64's spacing, which is 0.24 mm at 10 AU.
const MAX_PENETRATION: f64 = 0.002;
/// A thin shape allows only this share of its thickness, taken as twice its area over its perimeter.
const PENETRATION_PER_THICKNESS: f64 = 0.02;
/// A needle's core would retreat far from its tip, so a corner moves at most this many skins.
const MITRE_LIMIT: f64 = 4.0;

/// A solid ball or polygon, prepared for queries.
///
/// The moving queries see a *core* wrapped in a *skin*: a ball is a point with a skin of its radius, and a
/// polygon is its outline moved inward by at most 2 mm, with a skin of that depth. Shapes that touch, or dent
/// each other slightly, therefore still have cores that are apart, and the line between the cores' nearest
/// points is a well-defined normal, even for concave, collinear or corner-to-corner contact.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Outline", into = "Outline")]
pub struct Shape {
    pub(crate) polygon: Option<Polygon>,
    is_ball: bool,
    pub(crate) core: Box<[CoreEdge]>,
    pub(crate) lanes: EdgeLanes,
    pub(crate) skin: f64,
    /// How deep this shape can be penetrated while its contact normals stay well defined.
    pub(crate) max_penetration: f64,
    /// The radius of a circle about the origin that is wholly solid; −∞ if the origin is outside.
    pub(crate) inscribed_radius: f64,
    pub(crate) is_convex: bool,
    bounding_radius: f64,
    inertia_per_kg: f64,
    thickness: f64,
    pieces: OnceLock<Box<[Piece]>>,
}

/// One corner of a core and the edge that leaves it. A ball has one, of no length.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CoreEdge {
    pub(crate) start: DVec2,
    pub(crate) tangent: DVec2,
    pub(crate) length: f64,
    /// The tangent of the edge that arrives at `start`.
    pub(crate) arriving: DVec2,
}

impl Shape {
    /// A ball about the origin, with the inertia of a solid sphere.
    ///
    /// # Panics
    /// If `radius` is not positive and finite.
    pub fn ball(radius: f64) -> Self {
        assert!(radius > 0.0 && radius.is_finite(), "a ball's radius must be positive and finite");
        Self {
            polygon: None,
            is_ball: true,
            core: Box::new([CoreEdge::default()]),
            lanes: EdgeLanes::default(),
            skin: radius,
            max_penetration: MAX_PENETRATION.min(PENETRATION_PER_THICKNESS * radius),
            inscribed_radius: radius,
            is_convex: true,
            bounding_radius: radius,
            inertia_per_kg: 0.4 * radius * radius,
            thickness: radius,
            pieces: OnceLock::new(),
        }
    }

    /// A solid polygon. It turns about its origin, so [centre](Polygon::centred) one that is to be a body.
    pub fn polygon(polygon: Polygon) -> Self {
        let perimeter: f64 = polygon.edges().map(|(from, to)| from.distance(to)).sum();
        let skin = MAX_PENETRATION.min(PENETRATION_PER_THICKNESS * 2.0 * polygon.area() / perimeter);
        let holds_origin = polygon.contains(DVec2::ZERO);
        Self {
            core: edges_through(&inset(&polygon, skin)),
            lanes: EdgeLanes::of(&polygon),
            skin,
            max_penetration: skin,
            inscribed_radius: if holds_origin {
                polygon.distance_to_outline(DVec2::ZERO)
            } else {
                f64::NEG_INFINITY
            },
            is_convex: polygon.is_convex(),
            bounding_radius: polygon.bounding_radius(),
            inertia_per_kg: polygon.inertia_per_kg(),
            thickness: 2.0 * polygon.area() / perimeter,
            pieces: OnceLock::new(),
            polygon: Some(polygon),
            is_ball: false,
        }
    }

    /// The edges between all but the first and last of `points`, with a skin of that depth to their left. It has no
    /// inside, so only the moving queries and contacts may see it.
    pub(crate) fn open(points: &[DVec2], skin: f64) -> Self {
        let corners = edges_through(points);
        let corners = &corners[1..points.len() - 1];
        let moved: Vec<_> = corners.iter().map(|corner| mitred(corner, skin)).collect();
        let mut core = edges_through(&moved).into_vec();
        core.pop();
        core[0].arriving = corners[0].arriving;
        Self {
            polygon: None,
            is_ball: false,
            core: core.into(),
            lanes: EdgeLanes::default(),
            skin,
            max_penetration: MAX_PENETRATION.min(skin),
            inscribed_radius: f64::NEG_INFINITY,
            is_convex: false,
            bounding_radius: corners.iter().map(|corner| corner.start.length()).fold(0.0, f64::max),
            inertia_per_kg: 0.0,
            thickness: 0.0,
            pieces: OnceLock::new(),
        }
    }

    /// The outline, or `None` for a ball.
    #[inline]
    pub fn as_polygon(&self) -> Option<&Polygon> {
        self.polygon.as_ref()
    }

    /// The radius of the smallest circle about the origin that holds the shape.
    #[inline]
    pub fn bounding_radius(&self) -> f64 {
        self.bounding_radius
    }

    /// The moment of inertia about the centre of mass for each kilogram, in m².
    #[inline]
    pub fn inertia_per_kg(&self) -> f64 {
        self.inertia_per_kg
    }

    /// Twice its area over its perimeter, m: a ball's radius, half of a square's side, or a thin plate's thickness.
    #[inline]
    pub fn thickness(&self) -> f64 {
        self.thickness
    }

    /// Its convex pieces, for [`manifold`](crate::manifold()). They are cut when they are first asked for.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        self.pieces.get_or_init(|| match &self.polygon {
            Some(polygon) => decompose(polygon),
            None => Box::new([Piece::ball(self.bounding_radius)]),
        })
    }

    #[inline]
    pub(crate) fn is_ball(&self) -> bool {
        self.is_ball
    }

    /// How far the core reaches from the origin, at most.
    #[inline]
    pub(crate) fn core_radius(&self) -> f64 {
        if self.is_ball() { 0.0 } else { self.bounding_radius + MITRE_LIMIT * self.skin }
    }
}

/// The corners of the outline moved inward by `depth`.
fn inset(polygon: &Polygon, depth: f64) -> Vec<DVec2> {
    edges_through(polygon.vertices()).iter().map(|corner| mitred(corner, depth)).collect()
}

/// A corner moved inward by `depth`: a mitred offset.
///
/// For the inward unit normals a and b of a corner's edges, m = (a + b) / (1 + a·b) has m·a = m·b = 1, so it moves
/// both edges by one unit. It grows without bound as the corner sharpens, hence the limit.
fn mitred(corner: &CoreEdge, depth: f64) -> DVec2 {
    let inward = (corner.arriving + corner.tangent).perp();
    let mitre = inward / (1.0 + corner.arriving.dot(corner.tangent)).max(f64::EPSILON);
    corner.start + mitre.clamp_length_max(MITRE_LIMIT) * depth
}

fn edges_through(corners: &[DVec2]) -> Box<[CoreEdge]> {
    let count = corners.len();
    let edge = |index: usize| {
        let start = corners[index];
        let along = corners[(index + 1) % count] - start;
        let arriving = (start - corners[(index + count - 1) % count]).normalize_or_zero();
        CoreEdge { start, tangent: along.normalize_or_zero(), length: along.length(), arriving }
    };
    (0..count).map(edge).collect()
}

/// What is stored of a shape; the rest is worked out again.
#[derive(Serialize, Deserialize)]
enum Outline {
    Ball(f64),
    Polygon(Polygon),
}

impl From<Shape> for Outline {
    fn from(shape: Shape) -> Self {
        shape.polygon.map_or(Self::Ball(shape.bounding_radius), Self::Polygon)
    }
}

impl TryFrom<Outline> for Shape {
    type Error = &'static str;

    fn try_from(outline: Outline) -> Result<Self, Self::Error> {
        match outline {
            Outline::Ball(radius) if radius > 0.0 && (radius * radius).is_finite() => Ok(Self::ball(radius)),
            Outline::Ball(_) => Err("a ball's radius is not positive and of a usable size"),
            Outline::Polygon(polygon) => Ok(Self::polygon(polygon)),
        }
    }
}
