use glam::DVec2;

use crate::Polygon;

pub(crate) const LANES: usize = 8;

/// Eight edges of an outline, one in each SIMD lane. Spare lanes repeat the last edge, which changes no answer.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct EdgeLanes {
    pub(crate) from_x: [f64; LANES],
    pub(crate) from_y: [f64; LANES],
    pub(crate) to_x: [f64; LANES],
    pub(crate) to_y: [f64; LANES],
}

impl EdgeLanes {
    pub(crate) fn of(polygon: &Polygon) -> Box<[Self]> {
        let edges: Vec<(DVec2, DVec2)> = polygon.edges().collect();
        let block = |chunk: &[(DVec2, DVec2)]| {
            let edges: [_; LANES] = std::array::from_fn(|lane| chunk[lane.min(chunk.len() - 1)]);
            Self {
                from_x: edges.map(|(from, _)| from.x),
                from_y: edges.map(|(from, _)| from.y),
                to_x: edges.map(|(_, to)| to.x),
                to_y: edges.map(|(_, to)| to.y),
            }
        };
        edges.chunks(LANES).map(block).collect()
    }

    #[inline(always)]
    pub(crate) fn edge(&self, lane: usize) -> (DVec2, DVec2) {
        (DVec2::new(self.from_x[lane], self.from_y[lane]), DVec2::new(self.to_x[lane], self.to_y[lane]))
    }
}
