//! Names beside things. They are collected while the world is drawn, and placed last, in what room is left.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Color, Rect};

use crate::Theme;

/// More labels than this are clutter, and each costs a pass over the picture.
const MOST_LABELS: usize = 32;

/// The longest that a label may be, in layout units.
const WIDEST: f64 = 230.0;

/// Which label gives way when two want one place: the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Warning,
    Target,
    Mark,
    Name,
    Detail,
}

struct Label {
    rank: Rank,
    at: DVec2,
    clearance: f64,
    text: String,
    color: Color,
}

#[derive(Default)]
pub(crate) struct Labels(Vec<Label>);

impl Labels {
    /// Asks for `text`, which may have several lines, to be written `clearance` pixels from `at`.
    pub(crate) fn add(
        &mut self,
        rank: Rank,
        at: DVec2,
        clearance: f64,
        text: impl Into<String>,
        color: Color,
    ) {
        self.0.push(Label { rank, at, clearance, text: text.into(), color });
    }

    pub(crate) fn draw(mut self, canvas: &mut Canvas, theme: &Theme, taken: &[Rect]) {
        let screen = canvas.bounds().grow(-3.0 * theme.unit);
        self.0.retain(|label| screen.contains(label.at) && !taken.iter().any(|area| area.contains(label.at)));
        self.0.sort_by_key(|label| label.rank);
        let mut written: Vec<Rect> = Vec::new();
        for label in &self.0 {
            let style = theme.text(8.5, label.color);
            let lines: Vec<_> =
                label.text.lines().map(|line| style.elide(line, WIDEST * theme.unit)).collect();
            let width = lines.iter().map(|line| style.width(line)).fold(0.0, f64::max);
            let size = dvec2(width, lines.len() as f64 * style.line_height());
            let is_free = |area: &Rect| {
                let padded = area.grow(2.0 * theme.unit);
                screen.encloses(*area) && !taken.iter().chain(&written).any(|other| other.overlaps(padded))
            };
            let Some(area) = places(label, size, theme.unit).into_iter().find(is_free) else { continue };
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

/// To the right, to the left, below and above.
fn places(label: &Label, size: DVec2, unit: f64) -> [Rect; 4] {
    let reach = size / 2.0 + label.clearance + dvec2(5.0, 2.0) * unit;
    [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|side| Rect::around(label.at + side * reach, size))
}
