//! The way round a station to a point beside it, in the station's own frame.

use std::f64::consts::TAU;

use glam::DVec2;
use periapse_geometry::direction;
use serde::{Deserialize, Serialize};

/// Waypoints on the ring round the station.
const RING_POINTS: u32 = 16;
/// The ring's radius over the least that would do, so that each waypoint sees the next before it is reached.
const RING_SLACK: f64 = 1.15;

/// The edges of everything solid in a station.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outline(pub(crate) Vec<[DVec2; 2]>);

impl Outline {
    /// From `point` to the nearest point of any edge.
    pub(crate) fn nearest(&self, point: DVec2) -> DVec2 {
        let offsets = self.0.iter().map(|&edge| to_segment(point, edge));
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(DVec2::INFINITY)
    }

    /// Whether a straight way stays at least `room` from every edge.
    fn is_clear(&self, way: [DVec2; 2], room: f64) -> bool {
        let straddles =
            |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        self.0.iter().all(|&edge| {
            let gaps = [
                to_segment(way[0], edge),
                to_segment(way[1], edge),
                to_segment(edge[0], way),
                to_segment(edge[1], way),
            ];
            gaps.iter().all(|gap| gap.length_squared() >= room * room)
                && !(straddles(way, edge) && straddles(edge, way))
        })
    }
}

fn to_segment(point: DVec2, [start, end]: [DVec2; 2]) -> DVec2 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0) - point
}

/// A place to head for, and the distance that is left from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waypoint {
    pub(crate) position: DVec2,
    pub(crate) to_go: f64,
}

/// Waypoints from which one end can be reached with room to turn all the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub(crate) outline: Outline,
    /// The radius of the ring of waypoints, m.
    pub(crate) ring: f64,
    /// What is kept clear round the craft's centre, m.
    pub(crate) room: f64,
    waypoints: Vec<Waypoint>,
}

impl Route {
    pub(crate) fn ring_radius(outline: &Outline, room: f64) -> f64 {
        RING_SLACK * (outline.0.iter().flatten().map(|corner| corner.length()).fold(0.0, f64::max) + room)
    }

    /// The shortest ways to `end` by the ring and by `entrance`, found by Dijkstra's method.
    pub(crate) fn new(outline: Outline, room: f64, end: DVec2, entrance: DVec2) -> Self {
        let ring = Self::ring_radius(&outline, room);
        let around =
            (0..RING_POINTS).map(|step| direction(TAU * f64::from(step) / f64::from(RING_POINTS)) * ring);
        let mut open: Vec<_> =
            around.chain([entrance]).map(|position| Waypoint { position, to_go: f64::INFINITY }).collect();
        let mut waypoints = Vec::new();
        let mut nearest = Some(Waypoint { position: end, to_go: 0.0 });
        while let Some(reached) = nearest {
            waypoints.push(reached);
            for other in
                open.iter_mut().filter(|other| outline.is_clear([reached.position, other.position], room))
            {
                // Each turn is charged a little, so that a waypoint in line with the next is passed by.
                other.to_go =
                    other.to_go.min(reached.to_go + reached.position.distance(other.position) + 0.1 * room);
            }
            open.sort_by(|a, b| b.to_go.total_cmp(&a.to_go));
            nearest = open.pop().filter(|waypoint| waypoint.to_go.is_finite());
        }
        Self { outline, ring, room, waypoints }
    }

    /// Where it leads.
    pub(crate) fn end(&self) -> DVec2 {
        self.waypoints.first().map_or(DVec2::ZERO, |waypoint| waypoint.position)
    }

    /// The best waypoint in sight from `position`. A craft that is already too close may not go any closer.
    pub(crate) fn next(&self, position: DVec2) -> Option<Waypoint> {
        let room = self.room.min(0.98 * self.outline.nearest(position).length());
        let length = |waypoint: &Waypoint| waypoint.to_go + waypoint.position.distance(position);
        let mut by_length = self.waypoints.clone();
        by_length.sort_by(|a, b| length(a).total_cmp(&length(b)));
        by_length.into_iter().find(|waypoint| self.outline.is_clear([position, waypoint.position], room))
    }
}
