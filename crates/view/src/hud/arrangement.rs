//! Moves the text of the middle column to whichever end of the screen has clear sky.
//!
//! The text is first laid out unseen, at both ends. That tells the camera what room is left, and then tells which
//! arrangement would hide least of what the camera shows.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;

use super::{Column, Layout};
use crate::director::Stage;
use crate::world::Scenery;

/// Between the prompts and the orbit when they are at one end, in layout units.
const GAP: f64 = 10.0;
/// Text that has moved stays for this long, in real seconds, so that it can be read.
const DWELL: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Ends {
    /// Prompts at the top and the orbit at the bottom.
    #[default]
    Both,
    Top,
    Bottom,
}

/// Where the text went when it was laid out at both ends.
pub(crate) struct Draft {
    pub stage: Stage,
    lines: Vec<Rect>,
    /// How far the text of one end would move to join the other, in pixels.
    slack: f64,
}

impl Draft {
    /// `column` is what the middle column had free before the text went into `layout`.
    pub(super) fn of(layout: Layout<'_>, column: Rect, unit: f64) -> Self {
        let free = layout.free(Column::Middle);
        let [left, right] = layout.between_sides();
        let clear = Rect::new(dvec2(left, free.min.y), dvec2(right, free.max.y));
        let slack = (free.size().y - GAP * unit).max(0.0).floor();
        let under_text = Rect::new(dvec2(left, column.max.y - slack), dvec2(right, column.max.y));
        let mut lines = layout.placed.areas;
        lines.retain(|line| column.contains(line.centre()));
        Self { stage: Stage { screen: layout.canvas.bounds(), clear, under_text }, lines, slack }
    }

    fn lines_over(&self, scenery: &Scenery<'_>, ends: Ends) -> usize {
        let moved = self.lines.iter().map(|line| {
            let down = match (ends, line.centre().y < self.stage.clear.centre().y) {
                (Ends::Top, false) => -self.slack,
                (Ends::Bottom, true) => self.slack,
                _ => 0.0,
            };
            Rect::at(line.min + DVec2::Y * down, line.size())
        });
        moved.filter(|&line| scenery.is_under(line)).count()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arrangement {
    ends: Ends,
    /// The view's age until which it stays.
    stays_until: f64,
    slack: f64,
}

impl Arrangement {
    /// `age` is the view's, in real seconds. A still picture has no past to keep to.
    pub(crate) fn revise(&mut self, draft: &Draft, scenery: &Scenery<'_>, age: f64, is_still: bool) {
        self.slack = draft.slack;
        if age < self.stays_until && !is_still {
            return;
        }
        let choices = [Ends::Both, Ends::Top, Ends::Bottom];
        let best =
            choices.into_iter().min_by_key(|&ends| draft.lines_over(scenery, ends)).unwrap_or_default();
        if std::mem::replace(&mut self.ends, best) != best {
            self.stays_until = age + DWELL;
        }
    }

    /// Takes from the middle column the room that is to stay empty.
    pub(super) fn apply(self, layout: &mut Layout<'_>) {
        let end = match self.ends {
            Ends::Both => return,
            Ends::Top => super::End::Bottom,
            Ends::Bottom => super::End::Top,
        };
        layout.take(Column::Middle, end, self.slack);
    }
}
