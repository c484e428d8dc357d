//! The ground and its structures, as one solid.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use periapse_geometry::{Chain, Polygon, Pose, Shape, Sweep, angle_of, distance};
use serde::{Deserialize, Serialize, Serializer};

use super::approach::Approach;
use super::def::{TerrainDef, TerrainError};
use super::ground::Ground;
use super::ground::Stretch;
use super::profile::wrap;
use super::tiles::Tiles;

/// Kept off a structure against rounding, m.
const MARGIN: f64 = 0.01;

/// The ground of one celestial, in its own turning frame. Angles are radians, and heights are above its radius.
///
/// It is a polygon with edges of 2 to 4 m, which is never held whole: any part is worked out from the seed.
#[derive(Debug, Deserialize)]
#[serde(try_from = "TerrainDef")]
pub struct Terrain {
    def: TerrainDef,
    pub(super) ground: Ground,
    pub(super) tiles: Tiles,
    pub(super) structures: Vec<(Shape, Pose)>,
    /// A disc under all the ground. Whatever is put inside a hill falls no farther.
    pub(super) bedrock: Shape,
    heights: [f64; 2],
    top_radius: f64,
}

/// One solid piece of a terrain.
#[derive(Clone, Copy)]
pub(crate) enum Facet<'a> {
    Ground(&'a Chain),
    Solid(&'a Shape),
}

impl<'a> Facet<'a> {
    pub(crate) fn sweep(self, pose: Pose, velocity: DVec2, spin: f64) -> Sweep<'a> {
        match self {
            Self::Ground(chain) => chain.sweep(pose, velocity, spin),
            Self::Solid(shape) => Sweep::new(shape, pose, velocity, spin),
        }
    }
}

impl Terrain {
    /// Makes the ground that `def` describes.
    pub fn new(def: TerrainDef) -> Result<Self, TerrainError> {
        if !def.is_in_range() {
            return Err(TerrainError::OutOfRange);
        }
        let ground = Ground::new(&def);
        let tallest = def.profile.iter().fold(0.0, |tallest: f64, corner| tallest.max(corner[1].abs()));
        let heights = [-1.0, 1.0].map(|sign| ground.extreme(sign, 0.1 * def.relief + 1e-3 * tallest + 1e-3));
        let lowest = def.radius + heights[0];
        if lowest <= 0.0 {
            return Err(TerrainError::BelowCentre);
        }
        let place = |(angle, outline): &(f64, Polygon)| {
            let turn = wrap(angle / TAU);
            (
                Shape::polygon(outline.clone()),
                Pose::new(ground.point(turn, ground.height(turn)), angle - FRAC_PI_2),
            )
        };
        let structures: Vec<_> = def.structures.iter().map(place).collect();
        let tops = def.structures.iter().zip(&structures).flat_map(|((_, outline), (_, pose))| {
            outline.vertices().iter().map(|&corner| pose.transform_point(corner).length())
        });
        Ok(Self {
            top_radius: tops.fold(def.radius + heights[1], f64::max),
            bedrock: Shape::ball((lowest - ground.edge_length()).max(lowest / 2.0)),
            tiles: Tiles::new(&ground),
            def,
            ground,
            structures,
            heights,
        })
    }

    /// The radius that it was made for, m.
    pub fn radius(&self) -> f64 {
        self.def.radius
    }

    /// The height of the ground at an angle, m.
    pub fn height(&self, angle: f64) -> f64 {
        self.ground.height(wrap(angle / TAU))
    }

    /// No ground is lower than this, m.
    pub fn lowest(&self) -> f64 {
        self.heights[0]
    }

    /// No ground is higher than this, m.
    pub fn highest(&self) -> f64 {
        self.heights[1]
    }

    /// How far from the centre the ground under a point is, or the top of a structure that is under it, m.
    pub fn radius_under(&self, point: DVec2) -> f64 {
        let (down, length) = (-point).normalize_and_length();
        let roof = |(outline, pose): (&Polygon, Pose)| {
            outline.cast_ray(pose.inverse_transform_point(point), pose.inverse_transform_vector(down))
        };
        let is_in_line = |&(shape, pose): &&(Shape, Pose)| {
            pose.position.perp_dot(down).abs() <= shape.bounding_radius() && pose.position.dot(down) < 0.0
        };
        let near = self.structures.iter().filter(is_in_line);
        near.filter_map(|(shape, pose)| roof((shape.as_polygon()?, *pose)))
            .fold(self.radius() + self.height(angle_of(point)), |radius, depth| radius.max(length - depth))
    }

    /// Each structure's outline, and where that stands.
    pub fn structures(&self) -> impl Iterator<Item = (&Polygon, Pose)> {
        self.def.structures.iter().zip(&self.structures).map(|((_, outline), &(_, pose))| (outline, pose))
    }

    /// Walks once round the ground from angle 0, as closely as is wanted.
    ///
    /// A stretch is halved for as long as `refine` asks, down to the solid ground's own corners. `visit` is given the
    /// angle and the height at which each of the final ones starts.
    pub fn trace(&self, mut refine: impl FnMut(Stretch) -> bool, mut visit: impl FnMut(f64, f64)) {
        let (ground, mut open) = (&self.ground, vec![self.ground.relief.root()]);
        while let Some(cell) = open.pop() {
            if ground.is_edge(&cell) {
                ground.for_each_corner(&cell, &mut |turn, height| visit(turn * TAU, height));
            } else if refine(ground.stretch(&cell)) {
                open.extend(ground.halves(&cell).into_iter().rev());
            } else {
                visit(cell.turns()[0] * TAU, ground.first_height(&cell));
            }
        }
    }

    /// A height that no ground passes from one angle counter-clockwise to another, m. It is within `tolerance` of the
    /// highest there, or as near as one edge allows.
    pub fn highest_between(&self, from: f64, to: f64, tolerance: f64) -> f64 {
        let (ground, half) = (&self.ground, (to - from) / 2.0);
        let (mut best, mut open) = (self.height(from).max(self.height(to)), vec![ground.relief.root()]);
        let mut bound = best;
        while let Some(cell) = open.pop() {
            let stretch = ground.stretch(&cell);
            if stretch.angle_from(from + half) > half {
                continue;
            }
            if wrap((stretch.from - from) / TAU) * TAU <= to - from {
                best = best.max(ground.first_height(&cell));
            }
            if stretch.highest <= best + tolerance || ground.is_edge(&cell) {
                bound = bound.max(stretch.highest);
            } else {
                open.extend(ground.halves(&cell));
            }
        }
        bound.max(best)
    }

    /// The radius of a circle that holds all the ground and every structure, m.
    pub fn top_radius(&self) -> f64 {
        self.top_radius
    }

    /// And of one that is solid throughout.
    pub(crate) fn bedrock_radius(&self) -> f64 {
        self.bedrock.bounding_radius()
    }

    pub(crate) fn rolling_resistance(&self) -> f64 {
        self.def.rolling_resistance
    }

    /// Visits every facet that reaches into a circle, and some others, with its pose.
    pub(crate) fn for_each_facet(&self, centre: DVec2, radius: f64, mut visit: impl FnMut(Facet, Pose)) {
        self.tiles.for_each_near(&self.ground, centre, radius, |tile| {
            visit(Facet::Ground(&tile.chain), Pose { position: tile.origin, ..Pose::IDENTITY });
        });
        let solids = self.structures.iter().map(|(shape, pose)| (shape, *pose));
        for (shape, pose) in solids.chain([(&self.bedrock, Pose::IDENTITY)]) {
            if pose.position.distance(centre) <= shape.bounding_radius() + radius {
                visit(Facet::Solid(shape), pose);
            }
        }
    }

    /// A time, at most `horizon`, before which a body can touch nothing here.
    pub(crate) fn clear_time(&self, approach: &Approach, horizon: f64) -> f64 {
        self.structures.iter().fold(approach.clear_time(&self.ground, horizon), |clear, (shape, pose)| {
            let gap = pose.position.distance(approach.position) - shape.bounding_radius() - approach.radius;
            if approach.time_to_cross(gap) >= clear {
                return clear;
            }
            let at = Pose { position: approach.position, ..Pose::IDENTITY };
            let gap = distance(&Shape::ball(approach.radius + MARGIN), at, shape, *pose);
            clear.min(approach.time_to_cross(gap))
        })
    }
}

impl TryFrom<TerrainDef> for Terrain {
    type Error = TerrainError;

    fn try_from(def: TerrainDef) -> Result<Self, TerrainError> {
        Self::new(def)
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.def.serialize(serializer)
    }
}
