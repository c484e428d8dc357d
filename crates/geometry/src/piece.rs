//! Outlines in convex pieces, for contact that must hold at any depth.
//!
//! The other moving queries take an outline whole, and lose a corner that sinks past its skin. Between convex pieces the
//! way out is always known. Bodies would snag on the cuts between pieces, so each edge says whether it is part of the
//! outline, and only those that are can push.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::Polygon;

/// Two pieces are tested in time as the product of their corners, so none has more than this.
const MAX_CORNERS: usize = 16;

/// A convex part of a [`Shape`](crate::Shape), in that shape's frame; or a ball.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Counter-clockwise. A ball has none.
    pub(crate) edges: Box<[PieceEdge]>,
    pub(crate) centre: DVec2,
    pub(crate) radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceEdge {
    pub(crate) start: DVec2,
    /// Outward.
    pub(crate) normal: DVec2,
    pub(crate) is_outer: bool,
    /// The whole outline's tangents into `start` and out of it.
    pub(crate) tangents: [DVec2; 2],
}

impl Piece {
    pub(crate) fn ball(radius: f64) -> Self {
        Self { edges: Box::default(), centre: DVec2::ZERO, radius }
    }

    /// The edge from the second of four points to the third, of an outline that is too long to hold whole. It is solid
    /// for `depth` metres to its left. The first and the last point are its neighbours' far ends.
    pub fn of_edge(points: [DVec2; 4], depth: f64) -> Self {
        let [arriving, along, leaving] =
            [0, 1, 2].map(|from| (points[from + 1] - points[from]).normalize_or_zero());
        let (inward, nowhere) = (along.perp() * depth, [DVec2::X, DVec2::X]);
        Self::through(&[
            (points[1], true, [arriving, along]),
            (points[2], false, [along, leaving]),
            (points[2] + inward, false, nowhere),
            (points[1] + inward, false, nowhere),
        ])
    }

    /// Each corner, whether the edge that leaves it is outer, and the outline's tangents there.
    fn through(corners: &[(DVec2, bool, [DVec2; 2])]) -> Self {
        let edge = |(number, &(start, is_outer, tangents)): (usize, &(DVec2, bool, [DVec2; 2]))| {
            let along = corners[(number + 1) % corners.len()].0 - start;
            PieceEdge { start, normal: -along.normalize_or_zero().perp(), is_outer, tangents }
        };
        let edges: Box<[_]> = corners.iter().enumerate().map(edge).collect();
        let starts = || edges.iter().map(|edge| edge.start);
        let centre = starts()
            .fold(DVec2::INFINITY, DVec2::min)
            .midpoint(starts().fold(DVec2::NEG_INFINITY, DVec2::max));
        let radius = starts().map(|start| start.distance(centre)).fold(0.0, f64::max);
        Self { edges, centre, radius }
    }

    /// The centre and the radius of a circle that holds it.
    #[inline]
    pub fn bounding_circle(&self) -> (DVec2, f64) {
        (self.centre, self.radius)
    }

    /// The least and the greatest corner of the box that holds it, once it is turned to `rotation`.
    #[inline]
    pub fn bounds(&self, rotation: DVec2) -> [DVec2; 2] {
        if self.is_ball() {
            return [DVec2::splat(-self.radius), DVec2::splat(self.radius)];
        }
        self.edges.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[least, most], edge| {
            let corner = rotation.rotate(edge.start);
            [least.min(corner), most.max(corner)]
        })
    }

    #[inline]
    pub(crate) fn is_ball(&self) -> bool {
        self.edges.is_empty()
    }
}

/// Triangles, merged for as long as they stay convex (the method of Hertel and Mehlhorn).
pub(crate) fn decompose(polygon: &Polygon) -> Box<[Piece]> {
    let (points, count) = (polygon.vertices(), polygon.vertices().len());
    let loops = if polygon.is_convex() && count <= MAX_CORNERS {
        vec![Vec::from_iter(0..count)]
    } else {
        merged(points)
    };
    let tangent = |from: usize| (points[(from + 1) % count] - points[from]).normalize_or_zero();
    // Triangulation passes over corners that lie on a straight edge.
    let is_outer = |from: usize, to: usize| {
        let skipped = (1..(to + count - from) % count).map(|step| points[(from + step) % count]);
        let along = points[to] - points[from];
        skipped
            .into_iter()
            .all(|point| along.perp_dot(point - points[from]).abs() <= 1e-12 * along.length_squared())
    };
    let piece = |corners: &Vec<usize>| {
        let corner = |(&from, &to): (&usize, &usize)| {
            (points[from], is_outer(from, to), [tangent((from + count - 1) % count), tangent(from)])
        };
        Piece::through(&corners.iter().zip(corners.iter().cycle().skip(1)).map(corner).collect::<Vec<_>>())
    };
    loops.iter().map(piece).collect()
}

/// Each convex piece's corners, counter-clockwise.
fn merged(points: &[DVec2]) -> Vec<Vec<usize>> {
    let (flat, mut triangles) = (Vec::from_iter(points.iter().map(DVec2::to_array)), Vec::<usize>::new());
    earcut::Earcut::new().earcut(flat.iter().copied(), &[], &mut triangles);
    earcut::refine(&mut triangles, &flat);
    let turn = |a: usize, b: usize, c: usize| (points[b] - points[a]).perp_dot(points[c] - points[b]);
    let wound = |&[a, b, c]: &[usize; 3]| if turn(a, b, c) > 0.0 { vec![a, b, c] } else { vec![a, c, b] };
    let solid = triangles.as_chunks().0.iter().filter(|&&[a, b, c]| turn(a, b, c) != 0.0);
    let mut loops: Vec<_> = solid.map(wound).collect();

    let edges = |corners: &[usize]| {
        Vec::from_iter(corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)))
    };
    let mut owners = BTreeMap::new();
    for (place, corners) in loops.iter().enumerate() {
        owners.extend(edges(corners).into_iter().map(|edge| (edge, place)));
    }
    let mut cuts: Vec<_> =
        owners.keys().copied().filter(|&(a, b)| a < b && owners.contains_key(&(b, a))).collect();
    // The longest go first, which leaves the least that could snag.
    let length = |&(a, b): &(usize, usize)| points[a].distance_squared(points[b]);
    cuts.sort_by(|first, second| length(second).total_cmp(&length(first)));
    for (a, b) in cuts {
        let starting = |place: usize, first: usize| {
            let mut corners = loops[place].clone();
            let by = corners.iter().position(|&corner| corner == first).unwrap_or_default();
            corners.rotate_left(by);
            corners
        };
        // One runs from b round to a, and the other from a round to b.
        let (kept, gone) = (owners[&(a, b)], owners[&(b, a)]);
        let (first, second) = (starting(kept, b), starting(gone, a));
        let stays_convex = turn(first[first.len() - 2], a, second[1]) >= 0.0
            && turn(second[second.len() - 2], b, first[1]) >= 0.0;
        if stays_convex && first.len() + second.len() - 2 <= MAX_CORNERS {
            loops[kept] = [&first[..], &second[1..second.len() - 1]].concat();
            loops[gone].clear();
            owners.extend(edges(&loops[kept]).into_iter().map(|edge| (edge, kept)));
        }
    }
    loops.retain(|corners| !corners.is_empty());
    loops
}
