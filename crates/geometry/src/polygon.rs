use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::segment::Segment;

/// The most vertices that a polygon may be given. Checking for crossings may take their square in time.
pub const MAX_VERTICES: usize = 4096;

/// Up to this many edges, trying every pair is quicker than sorting them.
const FEW_EDGES: usize = 48;

/// A turn whose sine is below this is taken for a straight line: rounding alone can bend one this much.
const COLLINEAR_SINE: f64 = 1e-12;

/// Why some points are not a simple polygon.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// More than [`MAX_VERTICES`] points.
    #[error("it has {0} vertices, and the most is {MAX_VERTICES}")]
    TooManyVertices(usize),
    /// A coordinate is infinite or not a number, or so large that the inertia would be.
    #[error("a vertex is not a finite number of a usable size")]
    NotFinite,
    /// Fewer than three distinct points, or all on one line.
    #[error("it is flat: it needs three vertices that are not on one line")]
    Flat,
    /// Two edges cross or touch.
    #[error("it crosses itself: the edges from [{}, {}] and from [{}, {}] meet", .0.x, .0.y, .1.x, .1.y)]
    SelfCrossing(DVec2, DVec2),
}

/// A simple polygon, convex or not. Its vertices run counter-clockwise and each is a real corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<DVec2>", into = "Vec<DVec2>")]
pub struct Polygon {
    vertices: Vec<DVec2>,
}

impl Polygon {
    /// Takes points in either winding. Repeated, closing and collinear points are dropped.
    pub fn new(points: &[DVec2]) -> Result<Self, PolygonError> {
        let mut polygon = Self::check(corners_of(points)?)?;
        if polygon.area() < 0.0 {
            polygon.vertices.reverse();
        }
        Ok(polygon)
    }

    fn check(vertices: Vec<DVec2>) -> Result<Self, PolygonError> {
        let polygon = Self { vertices };
        let Some(&first) = polygon.vertices.first() else { return Err(PolygonError::Flat) };
        let farthest = polygon.vertices.iter().map(|&vertex| vertex - first);
        let span =
            farthest.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        let off_line =
            |vertex: &DVec2| span.perp_dot(*vertex - first).abs() > COLLINEAR_SINE * span.length_squared();
        if !polygon.vertices.iter().any(off_line) {
            return Err(PolygonError::Flat);
        }
        if let Some((first, second)) = polygon.crossing() {
            return Err(PolygonError::SelfCrossing(first, second));
        }
        if !polygon.inertia_per_kg().is_normal() {
            return Err(PolygonError::Flat);
        }
        Ok(polygon)
    }

    /// The starts of two edges that meet although they are not neighbours.
    fn crossing(&self) -> Option<(DVec2, DVec2)> {
        let edges: Vec<Segment> = self.edges().map(Segment::from).collect();
        if edges.len() > FEW_EDGES && !has_crossing(&edges) {
            return None;
        }
        edges.iter().enumerate().find_map(|(index, edge)| {
            let end = edges.len() - usize::from(index == 0);
            let crossed = edges.get(index + 2..end)?.iter().find(|other| edge.meets(**other))?;
            Some((edge.from, crossed.from))
        })
    }

    /// The corners, counter-clockwise.
    #[inline]
    pub fn vertices(&self) -> &[DVec2] {
        &self.vertices
    }

    /// Each edge's start and end, counter-clockwise.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        // A zip with a rotated copy would ask on each step which piece of that it is in.
        let closing = (self.vertices[self.vertices.len() - 1], self.vertices[0]);
        self.vertices.windows(2).map(|pair| (pair[0], pair[1])).chain([closing])
    }

    /// Edges measured from `origin`. Sums about a nearby point keep their digits when the polygon is far out.
    fn edges_about(&self, origin: DVec2) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
        self.edges().map(move |(from, to)| (from - origin, to - origin))
    }

    /// The enclosed area.
    pub fn area(&self) -> f64 {
        self.edges_about(self.vertices[0]).map(|(from, to)| from.perp_dot(to)).sum::<f64>() / 2.0
    }

    /// The centre of mass at even density.
    pub fn centroid(&self) -> DVec2 {
        let origin = self.vertices[0];
        let moment: DVec2 = self.edges_about(origin).map(|(from, to)| (from + to) * from.perp_dot(to)).sum();
        origin + moment / (6.0 * self.area())
    }

    /// The moment of inertia about the centroid of one kilogram spread evenly, in m².
    pub fn inertia_per_kg(&self) -> f64 {
        // The triangle of the origin, a and b has the polar moment (a × b)(a·a + a·b + b·b)/12. The sign of a × b
        // makes the sum right for a concave outline too.
        let triangle = |(a, b): (DVec2, DVec2)| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b));
        self.edges_about(self.centroid()).map(triangle).sum::<f64>() / (12.0 * self.area())
    }

    /// The same polygon with its centroid at the origin.
    #[must_use]
    pub fn centred(&self) -> Self {
        self.about(self.centroid())
    }

    /// The same polygon, measured from `origin`.
    #[must_use]
    pub fn about(&self, origin: DVec2) -> Self {
        Self { vertices: self.vertices.iter().map(|&vertex| vertex - origin).collect() }
    }

    /// The distance from the origin to the farthest vertex.
    pub fn bounding_radius(&self) -> f64 {
        self.vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, f64::max).sqrt()
    }

    /// Whether every corner turns left.
    pub fn is_convex(&self) -> bool {
        let afters = self.vertices.iter().cycle().skip(2);
        self.edges().zip(afters).all(|(edge, &after)| Segment::from(edge).side(after) >= 0.0)
    }

    /// Whether `point` is inside. A point exactly on the outline may count either way.
    pub fn contains(&self, point: DVec2) -> bool {
        // The even-odd rule, on a ray along +x. Each edge is half-open in y, so a vertex on the ray counts once.
        let crosses_to_the_right = |&(from, to): &(DVec2, DVec2)| {
            let rises = to.y > point.y;
            (from.y > point.y) != rises && (Segment { from, to }.side(point) > 0.0) == rises
        };
        self.edges().filter(crosses_to_the_right).count() % 2 == 1
    }

    /// How many `direction`s from `origin` a ray first meets the outline, from inside or outside.
    pub fn cast_ray(&self, origin: DVec2, direction: DVec2) -> Option<f64> {
        let hit = |(from, to): (DVec2, DVec2)| {
            // Sides, not a fraction of the edge: a ray through a corner cannot slip between its two edges.
            let (first, second) = (direction.perp_dot(from), direction.perp_dot(to));
            let straddles = first.min(second) <= 0.0 && first.max(second) >= 0.0 && first != second;
            straddles.then(|| from.perp_dot(to) / (second - first)).filter(|&reach| reach >= 0.0)
        };
        self.edges_about(origin).filter_map(hit).min_by(f64::total_cmp)
    }

    pub(crate) fn distance_to_outline(&self, point: DVec2) -> f64 {
        self.edges()
            .map(|edge| Segment::from(edge).distance_squared(point))
            .fold(f64::INFINITY, f64::min)
            .sqrt()
    }
}

/// Sweep and prune along x, which spares a long outline most of its pairs of edges. It does not tell which is the first.
fn has_crossing(edges: &[Segment]) -> bool {
    let span =
        |(index, edge): (usize, &Segment)| (edge.from.x.min(edge.to.x), edge.from.x.max(edge.to.x), index);
    let mut spans: Vec<_> = edges.iter().enumerate().map(span).collect();
    spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    spans.iter().enumerate().any(|(place, &(_, end, a))| {
        let mut beside = spans[place + 1..].iter().take_while(|&&(start, ..)| start <= end);
        beside
            .any(|&(.., b)| a.abs_diff(b) > 1 && a.abs_diff(b) < edges.len() - 1 && edges[a].meets(edges[b]))
    })
}

fn check_size(points: &[DVec2]) -> Result<(), PolygonError> {
    // Inertia holds a length to the fourth power, which must stay finite.
    const LARGEST: f64 = 1e60;
    if points.len() > MAX_VERTICES {
        Err(PolygonError::TooManyVertices(points.len()))
    } else if points.iter().all(|point| point.abs().cmplt(DVec2::splat(LARGEST)).all()) {
        Ok(())
    } else {
        Err(PolygonError::NotFinite)
    }
}

/// Drops repeats and points on a straight run. A point that doubles back stays, to be refused as a crossing.
fn corners_of(points: &[DVec2]) -> Result<Vec<DVec2>, PolygonError> {
    check_size(points)?;
    let mut distinct = points.to_vec();
    distinct.dedup();
    if distinct.len() > 1 && distinct.first() == distinct.last() {
        distinct.pop();
    }
    let count = distinct.len();
    let is_corner = |&index: &usize| {
        let arriving = distinct[index] - distinct[index.checked_sub(1).unwrap_or(count - 1)];
        let leaving = *distinct.get(index + 1).unwrap_or(&distinct[0]) - distinct[index];
        arriving.perp_dot(leaving).abs() > COLLINEAR_SINE * arriving.dot(leaving)
    };
    Ok((0..count).filter(is_corner).map(|index| distinct[index]).collect())
}

/// Takes stored vertices exactly as they are, so that a loaded polygon is the saved one bit for bit.
impl TryFrom<Vec<DVec2>> for Polygon {
    type Error = PolygonError;

    fn try_from(vertices: Vec<DVec2>) -> Result<Self, PolygonError> {
        check_size(&vertices)?;
        let polygon = Self::check(vertices)?;
        let is_tidy = polygon.area() > 0.0 && polygon.edges().all(|(from, to)| from != to);
        if is_tidy { Ok(polygon) } else { Self::new(&polygon.vertices) }
    }
}

impl From<Polygon> for Vec<DVec2> {
    fn from(polygon: Polygon) -> Self {
        polygon.vertices
    }
}
