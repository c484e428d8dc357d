//! The ground less its relief: a height that is linear between *knots*, with stretches levelled.
//!
//! Places are in turns, from 0 up to 1.

use std::f64::consts::TAU;

use super::def::Level;
use super::relief::Relief;

/// Knots closer than this along the ground are one, m.
const SAME_KNOT: f64 = 1e-3;
/// The slope that grading may add beside a level stretch: a site, and a shore.
const GRADES: [f64; 2] = [0.2, 0.04];
/// An arc with more pieces than this takes the bounds of the whole circle, which cost nothing.
const MOST_PIECES_SCANNED: usize = 16;

/// The ground from one knot to the next.
#[derive(Clone, Copy, Debug)]
struct Piece {
    start: f64,
    heights: [f64; 2],
    /// The relief is left out of it.
    is_level: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Profile {
    /// In order, and the first starts at 0.
    pieces: Vec<Piece>,
    /// m.
    circumference: f64,
    whole: [f64; 2],
}

/// The same place, from 0 up to 1.
pub(super) fn wrap(turn: f64) -> f64 {
    let turn = turn - turn.floor();
    if turn < 1.0 { turn } else { 0.0 }
}

impl Profile {
    pub(super) fn new(corners: &[[f64; 2]], levels: &[Level], relief: &Relief, circumference: f64) -> Self {
        let mut knots: Vec<_> = corners.iter().map(|&[angle, height]| (wrap(angle / TAU), height)).collect();
        knots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (first, last) =
            (knots.first().copied().unwrap_or_default(), knots.last().copied().unwrap_or_default());
        if first.0 > 0.0 || knots.is_empty() {
            knots.insert(0, (0.0, last.1 + (first.1 - last.1) * (1.0 - last.0) / (1.0 - last.0 + first.0)));
        }
        let ends = knots[1..].iter().chain(&knots[..1]);
        let piece = |(&(start, from), &(_, to))| Piece { start, heights: [from, to], is_level: false };
        let mut pieces: Vec<_> = knots.iter().zip(ends).map(piece).collect();
        pieces.dedup_by(|later, kept| {
            let is_same = later.start == kept.start;
            kept.heights[1] = if is_same { later.heights[1] } else { kept.heights[1] };
            is_same
        });
        let mut profile = Self { pieces, circumference, whole: [0.0; 2] };
        levels.iter().for_each(|level| profile.level(level, relief));
        let heights = profile.pieces.iter().flat_map(|piece| piece.heights);
        profile.whole = heights.fold(NO_RANGE, |range, height| widen(range, [height; 2]));
        profile
    }

    fn index_at(&self, turn: f64) -> usize {
        self.pieces.partition_point(|piece| piece.start <= turn).max(1) - 1
    }

    fn end_of(&self, index: usize) -> f64 {
        self.pieces.get(index + 1).map_or(1.0, |next| next.start)
    }

    fn height_in(&self, index: usize, turn: f64) -> f64 {
        let Piece { start, heights: [from, to], .. } = self.pieces[index];
        from + (to - from) * ((turn - start) / (self.end_of(index) - start)).clamp(0.0, 1.0)
    }

    /// The ground's height, where `relief` gives the relief's.
    #[inline]
    pub(super) fn height(&self, turn: f64, relief: impl FnOnce() -> f64) -> f64 {
        let index = self.index_at(turn);
        self.height_in(index, turn) + if self.pieces[index].is_level { 0.0 } else { relief() }
    }

    /// Bounds on the ground's height over an arc, given the relief's. It may reach a little past 0 or 1.
    pub(super) fn bounds(&self, [from, to]: [f64; 2], relief: [f64; 2]) -> [f64; 2] {
        let (first, last) = (self.index_at(from), self.index_at(to));
        if last - first > MOST_PIECES_SCANNED {
            return [self.whole[0] + relief[0].min(0.0), self.whole[1] + relief[1].max(0.0)];
        }
        let mut range = (first..=last).fold(NO_RANGE, |range, index| {
            let [a, b] = [from, to].map(|turn| self.height_in(index, turn));
            let [down, up] = if self.pieces[index].is_level { [0.0; 2] } else { relief };
            widen(range, [a.min(b) + down, a.max(b) + up])
        });
        for overhang in [[from + 1.0, 1.0], [0.0, to - 1.0]].into_iter().filter(|arc| arc[0] < arc[1]) {
            range = widen(range, self.bounds(overhang, relief));
        }
        range
    }

    /// The knots from one place up to another.
    pub(super) fn knots(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = f64> + '_ {
        let first = self.pieces.partition_point(|piece| piece.start < from);
        self.pieces[first..].iter().map(|piece| piece.start).take_while(move |&start| start < to)
    }

    /// The least distance between two knots, m.
    pub(super) fn shortest_piece(&self) -> f64 {
        let length = |(index, piece): (usize, &Piece)| {
            let across = (self.end_of(index) - piece.start) * self.circumference;
            across.max((piece.heights[1] - piece.heights[0]).abs())
        };
        self.pieces.iter().enumerate().map(length).fold(f64::INFINITY, f64::min)
    }

    /// Makes sure of a knot at a place, and returns exactly where that is.
    fn split(&mut self, turn: f64) -> f64 {
        let (turn, near) = (wrap(turn), SAME_KNOT / self.circumference);
        let index = self.index_at(turn);
        let (piece, end) = (self.pieces[index], self.end_of(index));
        if let Some(knot) = [piece.start, end].into_iter().find(|knot| (knot - turn).abs() < near) {
            return wrap(knot);
        }
        let height = self.height_in(index, turn);
        self.pieces[index].heights[1] = height;
        self.pieces.insert(index + 1, Piece { start: turn, heights: [height, piece.heights[1]], ..piece });
        turn
    }

    /// The pieces from one knot counter-clockwise to another.
    fn between(&self, from: f64, to: f64) -> impl Iterator<Item = usize> + use<> {
        let (first, count) = (self.index_at(from), self.pieces.len());
        (0..(self.index_at(to) + count - first) % count).map(move |step| (first + step) % count)
    }

    fn level(&mut self, level: &Level, relief: &Relief) {
        // A little is always left, so that the two ends are different knots.
        let (middle, half) = (wrap(level.angle / TAU), (level.width / self.circumference).min(0.999) / 2.0);
        let [from, to] = [middle - half, middle + half].map(|turn| self.split(turn));
        let earlier = self.between(from, to).map(|index| self.pieces[index]).find(|piece| piece.is_level);
        let height = match earlier {
            _ if level.is_sea => 0.0,
            Some(earlier) => earlier.heights[0],
            None => self.height(middle, || relief.height_at(middle)),
        };
        for index in self.between(from, to) {
            self.pieces[index] = Piece { heights: [height; 2], is_level: true, ..self.pieces[index] };
        }
        for (edge, sense) in [(from, -1.0), (to, 1.0)].into_iter().filter(|_| from != to) {
            self.grade(edge, sense, height - relief.height_at(edge), GRADES[usize::from(level.is_sea)]);
        }
    }

    /// Raises or lowers the ground beside a level stretch, by less and less, so that at their common knot its height
    /// less the relief is `wanted`. `sense` is 1 for the counter-clockwise side, and −1 for the other.
    fn grade(&mut self, edge: f64, sense: f64, wanted: f64, slope: f64) {
        let (count, is_ahead) = (self.pieces.len(), sense > 0.0);
        let beside = self.pieces[(self.index_at(edge) + if is_ahead { 0 } else { count - 1 }) % count];
        let step = wanted - beside.heights[usize::from(!is_ahead)];
        if beside.is_level || step.abs() < SAME_KNOT {
            return;
        }
        let distance = |turn: f64| wrap((turn - edge) * sense);
        // It ends at the next level stretch, which at worst is the far end of this one.
        let near_end = |index: usize| if is_ahead { self.pieces[index].start } else { self.end_of(index) };
        let levels = (0..count).filter(|&index| self.pieces[index].is_level);
        let room =
            levels.map(|index| distance(near_end(index))).filter(|&room| room > 0.0).fold(1.0, f64::min);
        let foot = self.split(edge + sense * room.min((step.abs() / slope).max(4.0) / self.circumference));
        for index in if is_ahead { self.between(edge, foot) } else { self.between(foot, edge) } {
            let ends = [self.pieces[index].start, self.end_of(index)];
            for (height, end) in self.pieces[index].heights.iter_mut().zip(ends) {
                *height += step * (1.0 - distance(wrap(end)) / distance(foot));
            }
        }
    }
}

const NO_RANGE: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

fn widen(range: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [range[0].min(other[0]), range[1].max(other[1])]
}
