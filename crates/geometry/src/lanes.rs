use glam::DVec2;

use crate::Polygon;

pub(crate) const LANES: usize = 8;

/// An outline's corners laid out for SIMD: every x, then every y. Each list goes on round the outline to fill the
/// last block, which changes no answer, and has one corner more, so that edges end where the next ones start.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeLanes {
    coordinates: Box<[f64]>,
    corners: usize,
}

/// Eight edges, one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) x: &'a [f64; LANES + 1],
    pub(crate) y: &'a [f64; LANES + 1],
}

impl EdgeLanes {
    pub(crate) fn of(polygon: &Polygon) -> Self {
        let corners = polygon.vertices().len();
        let round = polygon.vertices().iter().cycle().take(corners.next_multiple_of(LANES) + 1);
        let coordinates = round.clone().map(|corner| corner.x).chain(round.map(|corner| corner.y));
        Self { coordinates: coordinates.collect(), corners }
    }

    #[inline(always)]
    fn axes(&self) -> (&[f64], &[f64]) {
        self.coordinates.split_at(self.coordinates.len() / 2)
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let (x, y) = self.axes();
        x.array_windows().zip(y.array_windows()).step_by(LANES).map(|(x, y)| Block { x, y })
    }

    /// Each corner once.
    #[inline(always)]
    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec2> {
        let (x, y) = self.axes();
        x.iter().zip(y).take(self.corners).map(|(&x, &y)| DVec2::new(x, y))
    }
}

impl Block<'_> {
    #[inline(always)]
    pub(crate) fn edge(&self, lane: usize) -> (DVec2, DVec2) {
        (DVec2::new(self.x[lane], self.y[lane]), DVec2::new(self.x[lane + 1], self.y[lane + 1]))
    }
}
