//! The ground in short chains that contact can sweep against.
//!
//! The tiles are fixed, and each depends on its index alone. So what a body meets never depends on which tiles were
//! looked at, or on which are still kept.

use std::f64::consts::TAU;
use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec2;
use periapse_geometry::{Chain, angle_of};

use super::ground::Ground;
use super::relief::Cell;

/// A tile has about 2³ edges.
const TILE_HALVINGS: u32 = 3;
/// Up to this many tiles are tried in a row. Among more, most are passed over by their bounds.
const FEW_TILES: f64 = 8.0;
const KEPT_TILES: usize = 509;
/// How far a body can be driven into the ground and still be pushed out, m. A crashing assembly's corners need
/// centimetres. Short edges make it less, down to the least.
const SKIN: [f64; 2] = [0.002, 0.1];

#[derive(Debug)]
pub(super) struct Tile {
    pub(super) index: u64,
    /// The chain's origin, in the celestial's frame.
    pub(super) origin: DVec2,
    pub(super) chain: Chain,
    /// From the origin.
    pub(super) corners: Vec<DVec2>,
    /// The neighbouring corners before the first and after the last.
    pub(super) ghosts: [DVec2; 2],
}

#[derive(Debug)]
pub(super) struct Tiles {
    depth: u32,
    skin: f64,
    /// Each has one place, by its index.
    kept: Mutex<Vec<Option<Arc<Tile>>>>,
}

impl Tiles {
    pub(super) fn new(ground: &Ground) -> Self {
        let shortest = ground.profile.shortest_piece().min(ground.edge_length() / 4.0);
        Self {
            depth: ground.relief.depth() - TILE_HALVINGS,
            skin: (shortest / 5.0).clamp(SKIN[0], SKIN[1]).min(ground.edge_length() / 20.0),
            kept: Mutex::default(),
        }
    }

    /// Visits every tile that reaches into a circle, and some others, in an order that depends only on the circle.
    pub(super) fn for_each_near(
        &self,
        ground: &Ground,
        centre: DVec2,
        radius: f64,
        mut visit: impl FnMut(&Tile),
    ) {
        let (distance, angle, count) = (centre.length(), angle_of(centre), (1_u64 << self.depth) as f64);
        // Rounding a sharp corner may swell it by a few skins.
        let radius = radius + 4.0 * self.skin;
        let mut try_tile = |index: u64| {
            let tile = self.get(ground, index);
            if tile.origin.distance(centre) <= tile.chain.bounding_radius() + radius {
                visit(&tile);
            }
        };
        // The circle spans at most its tangent either way, and a tile's last edge may reach past the tile.
        let spread = (radius / (distance - radius).max(0.0) / TAU + ground.edge) * count;
        if 2.0 * spread <= FEW_TILES {
            let [first, last] = [-spread, spread].map(|side| (angle / TAU * count + side).floor() as i64);
            return (first..=last).for_each(|index| try_tile(index.rem_euclid(1 << self.depth) as u64));
        }
        self.any_tile_near(ground, centre, radius, |index| {
            try_tile(index);
            false
        });
    }

    /// Whether any ground might reach into a circle.
    pub(super) fn may_reach(&self, ground: &Ground, centre: DVec2, radius: f64) -> bool {
        self.any_tile_near(ground, centre, radius, |_| true)
    }

    /// Whether `test` holds of any tile whose bounds reach into a circle.
    fn any_tile_near(
        &self,
        ground: &Ground,
        centre: DVec2,
        radius: f64,
        mut test: impl FnMut(u64) -> bool,
    ) -> bool {
        let (distance, angle, mut open) = (centre.length(), angle_of(centre), vec![ground.relief.root()]);
        while let Some(cell) = open.pop() {
            // The law of cosines, to the nearest point of the sector under the stretch's highest ground.
            let stretch = ground.stretch(&cell);
            let (sin, cos) = libm::sincos(stretch.angle_from(angle));
            let along = (distance * cos).clamp(0.0, ground.radius + stretch.highest);
            if DVec2::new(distance * cos - along, distance * sin).length() > radius {
                continue;
            }
            if cell.depth < self.depth {
                open.extend(ground.halves(&cell).into_iter().rev());
            } else if test(cell.index) {
                return true;
            }
        }
        false
    }

    fn get(&self, ground: &Ground, index: u64) -> Arc<Tile> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.resize(KEPT_TILES, None);
        let place = &mut kept[(index % KEPT_TILES as u64) as usize];
        place.take_if(|tile| tile.index != index);
        Arc::clone(place.get_or_insert_with(|| Arc::new(self.build(ground, index))))
    }

    /// Its own corners, with one of the tile before as a ghost, and two of the next: its last corner, and a ghost.
    fn build(&self, ground: &Ground, index: u64) -> Tile {
        let corners = |cell: Cell| {
            let mut corners = Vec::new();
            ground.for_each_corner(&cell, &mut |turn, height| corners.push(ground.point(turn, height)));
            corners
        };
        let count = 1 << self.depth;
        let [before, own, after] =
            [count - 1, 0, 1].map(|step| corners(ground.relief.cell(self.depth, (index + step) % count)));
        let origin = own[0].midpoint(after[0]);
        let points = before[before.len() - 1..].iter().chain(&own).chain(&after[..2]);
        let points: Vec<_> = points.map(|&point| point - origin).collect();
        Tile {
            index,
            origin,
            chain: Chain::new(&points, self.skin),
            corners: points[1..points.len() - 1].to_vec(),
            ghosts: [points[0], points[points.len() - 1]],
        }
    }
}
