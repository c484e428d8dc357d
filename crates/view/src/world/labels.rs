//! Names beside things. They are collected while the world is drawn, and placed last, in what room is left.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Color, Rect};

use crate::Theme;

/// More labels than this are clutter, and each costs a pass over the picture.
const MOST_LABELS: usize = 32;

/// The longest that a label may be, in layout units.
const WIDEST: f64 = 230.0;

/// How much further off than it asked a label may stand, to find clear sky, in layout units.
const FURTHER: [f64; 3] = [0.0, 18.0, 44.0];

/// Which label gives way when two want one place: the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Warning,
    Target,
    Mark,
    Name,
    Detail,
}

pub(crate) struct Label {
    rank: Rank,
    at: DVec2,
    /// The side of `at` on which it would rather stand.
    side: DVec2,
    clearance: f64,
    text: String,
    color: Color,
}

impl Label {
    /// Asks for it to stand in this direction from its place, if there is room.
    pub(crate) fn towards(&mut self, side: DVec2) {
        self.side = side;
    }

    /// Its own side first, and then further and further round.
    fn places(&self, size: DVec2, unit: f64, further: f64) -> [Rect; 8] {
        [0, 4, -1, 1, -2, 2, -3, 3].map(|eighths| {
            let side = DVec2::from_angle(f64::from(eighths) * FRAC_PI_4).rotate(self.side);
            let to_edge =
                (side * 1.5).clamp(DVec2::NEG_ONE, DVec2::ONE) * (size / 2.0 + dvec2(5.0, 2.0) * unit);
            Rect::around(self.at + side * (self.clearance + further * unit) + to_edge, size)
        })
    }
}

#[derive(Default)]
pub(crate) struct Labels {
    wanted: Vec<Label>,
    /// Circles that labels cover only if they have nowhere else to go.
    signs: Vec<(DVec2, f64)>,
    /// Areas that labels never cover.
    reserved: Vec<Rect>,
}

impl Labels {
    /// Asks for `text`, which may have several lines, to be written `clearance` pixels from `at`.
    pub(crate) fn add(
        &mut self,
        rank: Rank,
        at: DVec2,
        clearance: f64,
        text: impl Into<String>,
        color: Color,
    ) -> &mut Label {
        self.keep_clear(at, clearance);
        self.wanted.push_mut(Label { rank, at, side: DVec2::X, clearance, text: text.into(), color })
    }

    /// Keeps labels off something that the player must be able to see.
    pub(crate) fn reserve(&mut self, area: Rect) {
        self.reserved.push(area);
    }

    /// Asks labels to stay off something that has been drawn.
    pub(crate) fn keep_clear(&mut self, at: DVec2, radius: f64) {
        self.signs.push((at, radius));
    }

    /// `hides` says whether text in an area would cover something that matters.
    pub(crate) fn draw(
        mut self,
        canvas: &mut Canvas,
        theme: &Theme,
        taken: &[Rect],
        hides: impl Fn(Rect) -> bool,
    ) {
        let screen = canvas.bounds().grow(-3.0 * theme.unit);
        self.wanted
            .retain(|label| screen.contains(label.at) && !taken.iter().any(|area| area.contains(label.at)));
        self.wanted.sort_by_key(|label| label.rank);
        let mut written: Vec<Rect> = Vec::new();
        for label in &self.wanted {
            let style = theme.text(8.5, label.color);
            let lines: Vec<_> =
                label.text.lines().map(|line| style.elide(line, WIDEST * theme.unit)).collect();
            let width = lines.iter().map(|line| style.width(line)).fold(0.0, f64::max);
            let size = dvec2(width, lines.len() as f64 * style.line_height());
            let is_free = |area: &Rect| {
                let padded = area.grow(2.0 * theme.unit);
                screen.encloses(*area)
                    && !taken.iter().chain(&self.reserved).chain(&written).any(|other| other.overlaps(padded))
            };
            let covered = |area: &Rect| {
                self.signs.iter().filter(|(at, radius)| area.distance_to(*at) < *radius).count()
            };
            let free = |further| label.places(size, theme.unit, further).into_iter().filter(is_free);
            let in_clear_sky = |further| free(further).filter(|&area| !hides(area)).min_by_key(covered);
            // With a planet behind everything, what the pilot must know is written on it all the same.
            let anywhere = || free(0.0).min_by_key(covered).filter(|_| label.rank <= Rank::Name);
            let Some(area) = FURTHER.into_iter().find_map(in_clear_sky).or_else(anywhere) else { continue };
            canvas.erase(area);
            for (index, line) in lines.iter().enumerate() {
                let shade = if index == 0 { label.color } else { label.color.fade(0.75) };
                canvas.text(
                    area.min + DVec2::Y * index as f64 * style.line_height(),
                    line,
                    style.colored(shade),
                );
            }
            written.push(area);
            if written.len() == MOST_LABELS {
                break;
            }
        }
    }
}
