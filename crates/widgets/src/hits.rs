//! Where a screen's controls are.

use glam::DVec2;
use periapse_canvas::Rect;

/// How much more a step to the side counts than one ahead, when an arrow key chooses the next control.
const SIDESTEP_COST: f64 = 4.0;

/// The controls of a screen as it was last drawn. A later one lies over an earlier.
#[derive(Clone, Debug)]
pub struct Hits<C>(Vec<(Rect, C)>);

impl<C> Default for Hits<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Copy + PartialEq> Hits<C> {
    /// Gives an area to a control.
    pub fn add(&mut self, area: Rect, control: C) {
        self.0.push((area, control));
    }

    /// The control under a point.
    pub fn at(&self, point: DVec2) -> Option<C> {
        self.hit(point).map(|(_, control)| control)
    }

    /// The same, with its area.
    pub fn hit(&self, point: DVec2) -> Option<(Rect, C)> {
        self.0.iter().rev().find(|(area, _)| area.contains(point)).copied()
    }

    /// Where a control is, if it is shown.
    pub fn place_of(&self, control: C) -> Option<Rect> {
        self.0.iter().find(|&&(_, other)| other == control).map(|&(area, _)| area)
    }

    /// Every control, in the order of drawing.
    pub fn controls(&self) -> impl Iterator<Item = C> {
        self.0.iter().map(|&(_, control)| control)
    }

    /// Of the controls that are wanted, the one that an arrow key leads to `from` an area. `direction` is along an axis.
    pub fn towards(&self, from: Rect, direction: DVec2, is_wanted: impl Fn(C) -> bool) -> Option<C> {
        let cost = |area: Rect| {
            let offset = area.centre() - from.centre();
            let gap = (offset.abs() - (area.size() + from.size()) / 2.0).max(DVec2::ZERO);
            let [along, across] = [direction, direction.perp()].map(DVec2::abs);
            // The distance between centres settles which of several that touch is nearest.
            gap.dot(along) + SIDESTEP_COST * gap.dot(across) + 0.01 * offset.length()
        };
        // What lies mostly beside `from` is not ahead of it, though its centre may be.
        let is_ahead = |area: Rect| {
            (area.centre() - from.centre()).dot(direction)
                > 0.45 * from.size().max(area.size()).dot(direction.abs())
        };
        let ahead = self.0.iter().filter(|&&(area, control)| is_ahead(area) && is_wanted(control));
        ahead.min_by(|a, b| cost(a.0).total_cmp(&cost(b.0))).map(|&(_, control)| control)
    }
}
