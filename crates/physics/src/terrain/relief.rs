//! Hills and craters at every scale, from an integer hash. Nothing is stored.
//!
//! The circle is halved again and again, and each halving moves the midpoint of a *cell* off the line between its
//! ends (midpoint displacement). All that later halvings can add is known beforehand, so any cell has bounds on its
//! heights, and a search can pass over it without looking closer.
//!
//! A crater fills one cell. Its section is linear between 17 points, so it is exactly the displacements of four
//! halvings (its Faber-Schauder coefficients), and joins the same scheme.
//!
//! The sum of all the displacements' bounds is several times their usual sum. So the sum is not scaled to fit the
//! relief, but squashed by x/√(1 + x²), which rises with x and so carries bounds to bounds.

/// The slope that one halving can add: on the smallest scale, and on top of that among mountains.
const FINE_SLOPE: f64 = 0.05;
const MOUNTAIN_SLOPE: f64 = 0.3;
/// The width of a mountain, and of a region of one roughness, in heights of the relief.
const MOUNTAIN_WIDTH: f64 = 8.0;
const REGION_WIDTH: f64 = 32.0;
/// The most that one halving moves the ground, in heights of the relief: within a region, and between regions.
const MOUNTAIN_HEIGHT: f64 = 0.6;
const CONTINENT_HEIGHT: f64 = 0.2;
/// The roughness of the smoothest plain, where the roughest highland's is 1.
const SMOOTHEST: f64 = 0.25;
/// The share of cells that hold a crater.
const CRATERED_SHARE: f64 = 0.14;
/// The widest crater with its ejecta, in heights of the relief.
const WIDEST_CRATER: f64 = 12.0;
/// A fresh crater's section in widths of its cell: a bowl a sixth as deep as it is across, with a raised rim.
const CRATER: [f64; 17] = [
    0.0, 0.0005, 0.002, 0.007, 0.02, -0.012, -0.04, -0.055, -0.06, -0.055, -0.04, -0.012, 0.02, 0.007, 0.002,
    0.0005, 0.0,
];
const CRATER_DEPTH: f64 = 0.06;
const CRATER_HALVINGS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Relief {
    height: f64,
    seed: u64,
    cratered_share: f64,
    /// The depth at which each cell draws a roughness for all within it.
    region_depth: u32,
    /// By depth. A cell of the last is one edge of the ground.
    scales: Vec<Scale>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    /// The most that a midpoint moves, craters aside, and the sum of that over this depth and all below, m.
    hill: f64,
    hills_left: f64,
    /// The width of a crater that starts here, or 0; and the depth of those that could start below, m.
    crater: f64,
    craters_left: f64,
}

/// One of the 2^`depth` equal arcs of the circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) depth: u32,
    pub(super) index: u64,
    /// The sums of the displacements at its ends, m.
    ends: [f64; 2],
    /// Its own displacement as a share of the most, −1 to 1.
    draw: f64,
    roughness: f64,
    /// The sizes of its own crater and those of its last three ancestors, m.
    craters: [f64; CRATER_HALVINGS],
}

impl Cell {
    /// Where it starts and ends, in turns.
    pub(super) fn turns(&self) -> [f64; 2] {
        let width = 1.0 / (1_u64 << self.depth) as f64;
        [self.index as f64 * width, (self.index + 1) as f64 * width]
    }

    /// Each crater that it lies in, by its size and the part of its section that the cell covers.
    fn sections(&self) -> impl Iterator<Item = (f64, &'static [f64])> + '_ {
        self.craters.iter().enumerate().filter(|&(_, &size)| size > 0.0).map(|(age, &size)| {
            let (steps, place) = ((CRATER.len() - 1) >> age, self.index as usize & ((1 << age) - 1));
            (size, &CRATER[place * steps..=(place + 1) * steps])
        })
    }
}

impl Relief {
    /// For a circle of that `circumference`, m, with 2^`depth` edges.
    pub(super) fn new(height: f64, seed: u64, craters: f64, circumference: f64, depth: u32) -> Self {
        let width_at = |depth: u32| circumference / (1_u64 << depth) as f64;
        let region_depth = (0..depth).find(|&at| width_at(at) <= REGION_WIDTH * height).unwrap_or(0);
        let mut scales = vec![Scale::default(); depth as usize + 1];
        for at in (0..depth).rev().filter(|_| height > 0.0) {
            let (width, below) = (width_at(at), scales[at as usize + 1]);
            let slope = FINE_SLOPE + MOUNTAIN_SLOPE * libm::cbrt(width / (MOUNTAIN_WIDTH * height)).min(1.0);
            let highest = height * if at < region_depth { CONTINENT_HEIGHT } else { MOUNTAIN_HEIGHT };
            let hill = highest.min(slope * width / 2.0);
            let has_craters = width <= WIDEST_CRATER * height && at + CRATER_HALVINGS as u32 <= depth;
            scales[at as usize] = Scale {
                hill,
                hills_left: hill + below.hills_left,
                crater: if has_craters && craters > 0.0 && at >= 2 { width } else { 0.0 },
                craters_left: CRATER_DEPTH * below.crater + below.craters_left,
            };
        }
        Self { height, seed: mix(seed), cratered_share: CRATERED_SHARE * craters, region_depth, scales }
    }

    /// The depth of the cells that are single edges.
    pub(super) fn depth(&self) -> u32 {
        self.scales.len() as u32 - 1
    }

    pub(super) fn is_flat(&self) -> bool {
        self.height == 0.0
    }

    /// The whole circle.
    pub(super) fn root(&self) -> Cell {
        let [start, draw, ..] = self.draws(0, 0).map(|share| 2.0 * share - 1.0);
        let ends = [start * self.scales[0].hill; 2];
        Cell { depth: 0, index: 0, ends, draw, roughness: 1.0, craters: Default::default() }
    }

    /// Four numbers from 0 to 1 that belong to a cell.
    #[inline]
    fn draws(&self, depth: u32, index: u64) -> [f64; 4] {
        // The leading 1 tells the depths apart.
        let bits = mix(self.seed ^ ((1 << depth) | index));
        [0, 16, 32, 48].map(|at| f64::from((bits >> at) as u16) / 65_535.0)
    }

    /// A cell's first half (`side` 0) or its second (1).
    #[inline]
    pub(super) fn half(&self, cell: &Cell, side: u64) -> Cell {
        let (depth, index) = (cell.depth + 1, 2 * cell.index + side);
        let bulge = |(size, section): (f64, &[f64])| {
            size * (section[section.len() / 2] - (section[0] + section[section.len() - 1]) / 2.0)
        };
        let mut ends = cell.ends;
        ends[1 - side as usize] = (cell.ends[0] + cell.ends[1]) / 2.0
            + cell.draw * cell.roughness * self.scales[cell.depth as usize].hill
            + cell.sections().map(bulge).sum::<f64>();

        let [draw, chance, wear, region] = self.draws(depth, index);
        let roughness = if depth == self.region_depth {
            SMOOTHEST + (1.0 - SMOOTHEST) * region * region
        } else {
            cell.roughness
        };
        let freshness = if chance < self.cratered_share { 0.3 + 0.7 * wear * wear } else { 0.0 };
        let [parent, second, third, _] = cell.craters;
        let craters = [freshness * self.scales[depth as usize].crater, parent, second, third];
        Cell { depth, index, ends, draw: 2.0 * draw - 1.0, roughness, craters }
    }

    /// The cell of that depth and index.
    pub(super) fn cell(&self, depth: u32, index: u64) -> Cell {
        (0..depth).rev().fold(self.root(), |cell, below| self.half(&cell, (index >> below) & 1))
    }

    /// The heights at a cell's ends, m.
    pub(super) fn ends(&self, cell: &Cell) -> [f64; 2] {
        cell.ends.map(|sum| self.squash(sum))
    }

    /// The height at a place from 0 up to 1, m.
    pub(super) fn height_at(&self, turn: f64) -> f64 {
        if self.is_flat() {
            return 0.0;
        }
        let edges = turn * (1_u64 << self.depth()) as f64;
        let [from, to] = self.ends(&self.cell(self.depth(), edges as u64));
        from + (to - from) * (edges - edges.floor())
    }

    /// No height within the cell is outside these, m.
    pub(super) fn bounds(&self, cell: &Cell) -> [f64; 2] {
        let off_chord = |(size, section): (f64, &[f64])| {
            let (first, steps) = (section[0], (section.len() - 1) as f64);
            let rise = (section[section.len() - 1] - first) / steps;
            let gaps =
                (0..).zip(section).map(|(step, height)| (height - first - rise * f64::from(step)).abs());
            size * gaps.fold(0.0, f64::max)
        };
        let scale = &self.scales[cell.depth as usize];
        let most = cell.roughness * scale.hills_left
            + scale.craters_left
            + cell.sections().map(off_chord).sum::<f64>();
        let [from, to] = cell.ends;
        [from.min(to) - most, from.max(to) + most].map(|sum| self.squash(sum))
    }

    fn squash(&self, sum: f64) -> f64 {
        if self.is_flat() { 0.0 } else { sum * self.height / (self.height * self.height + sum * sum).sqrt() }
    }
}

/// SplitMix64's finaliser: each bit of the result depends on every bit of the argument.
fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
