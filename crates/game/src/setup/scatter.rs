//! Throwing circles into a region so that none overlaps another or an obstacle.

use glam::DVec2;

use super::region::{Circle, Region};
use crate::random::Random;

/// Throws for one circle before the region counts as full. With 1% of it free, a circle fails once in 10¹³.
const MOST_THROWS_EACH: u32 = 3_000;
/// Points along each side of the lattice by which the free share is estimated.
const SAMPLES: u32 = 100;
const END_OF_LIST: u32 = u32::MAX;

/// A grid on the region's chart, in which each circle is listed in every cell that it may reach.
pub(super) struct Scatter {
    region: Region,
    columns: usize,
    rows: usize,
    circles: Vec<Circle>,
    /// For each cell, the last of its `links`.
    heads: Vec<u32>,
    /// A circle, and the link before it in the same cell.
    links: Vec<(u32, u32)>,
}

impl Scatter {
    /// An empty region that expects `count` circles of up to that radius.
    pub(super) fn new(region: Region, count: usize, radius: f64) -> Self {
        let size = region.size();
        let cell = (size.x * size.y / count.max(1) as f64).sqrt().max(4.0 * radius);
        let cells = |length: f64| ((length / cell) as usize).clamp(1, count.max(1));
        let (columns, rows) = (cells(size.x), cells(size.y));
        let heads = vec![END_OF_LIST; columns * rows];
        Self { region, columns, rows, circles: Vec::new(), heads, links: Vec::new() }
    }

    /// Marks a circle as taken.
    pub(super) fn block(&mut self, circle: Circle) {
        for cell in self.cells_under(circle) {
            self.links.push((self.circles.len() as u32, self.heads[cell]));
            self.heads[cell] = self.links.len() as u32 - 1;
        }
        self.circles.push(circle);
    }

    /// Finds a free place for a circle's centre and takes it, unless the region seems full.
    pub(super) fn throw(&mut self, radius: f64, random: &mut Random) -> Option<DVec2> {
        for _ in 0..MOST_THROWS_EACH {
            let centre = self.region.random_point(random);
            let circle = Circle { centre, radius };
            if self.is_free(circle) {
                self.block(circle);
                return Some(centre);
            }
        }
        None
    }

    /// About what share of the region nothing covers yet.
    pub(super) fn free_share(&self) -> f64 {
        let point = |index: u32| {
            (DVec2::new(f64::from(index % SAMPLES), f64::from(index / SAMPLES)) + 0.5) / f64::from(SAMPLES)
        };
        let free = (0..SAMPLES * SAMPLES).filter(|&index| {
            self.is_free(Circle { centre: self.region.point_at(point(index)), radius: 0.0 })
        });
        free.count() as f64 / f64::from(SAMPLES * SAMPLES)
    }

    fn is_free(&self, circle: Circle) -> bool {
        !self.cells_under(circle).any(|cell| self.is_blocked_in(cell, circle))
    }

    /// A number that is close for points that are close, row by row.
    pub(super) fn cell_of(&self, point: DVec2) -> usize {
        let (column, row) = self.coordinates(self.region.chart(point));
        row * self.columns + column
    }

    fn coordinates(&self, share: DVec2) -> (usize, usize) {
        let along = |share: f64, cells: usize| ((share * cells as f64) as usize).min(cells - 1);
        (along(share.x, self.columns), along(share.y, self.rows))
    }

    fn cells_under(&self, circle: Circle) -> impl Iterator<Item = usize> + use<> {
        let corners = |corners: [DVec2; 2]| corners.map(|corner| self.coordinates(corner));
        let (boxes, columns) = (self.region.boxes_round(circle).map(|each| each.map(corners)), self.columns);
        boxes.into_iter().flatten().flat_map(move |[(left, bottom), (right, top)]| {
            (bottom..=top).flat_map(move |row| (left..=right).map(move |column| row * columns + column))
        })
    }

    fn is_blocked_in(&self, cell: usize, circle: Circle) -> bool {
        let mut link = self.heads[cell];
        while let Some(&(index, before)) = self.links.get(link as usize) {
            let other = self.circles[index as usize];
            let reach = other.radius + circle.radius;
            if other.centre.distance_squared(circle.centre) <= reach * reach {
                return true;
            }
            link = before;
        }
        false
    }
}
