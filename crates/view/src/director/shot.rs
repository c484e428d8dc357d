//! One way of looking, and how to find the one that shows certain things.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;

/// A view, told from the body that the camera follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    /// From the bottom of the view to its top, m.
    pub span: f64,
    /// From the body to the middle of the view, in spans, with x right and y up.
    pub lean: DVec2,
    /// The world direction that points right on the screen.
    pub right: DVec2,
}

/// A box round the things that a shot has to show, along the screen's axes.
pub(super) struct Cast {
    right: DVec2,
    least: DVec2,
    most: DVec2,
}

impl Cast {
    pub(super) fn new(right: DVec2) -> Self {
        Self { right, least: DVec2::INFINITY, most: DVec2::NEG_INFINITY }
    }

    /// Adds a disc, by its offset from the followed body along the world's axes.
    pub(super) fn with(self, offset: DVec2, radius: f64) -> Self {
        let at = dvec2(self.right.dot(offset), self.right.perp_dot(offset));
        Self { least: self.least.min(at - radius), most: self.most.max(at + radius), ..self }
    }

    /// The closest shot, of at least `least_span`, that has all of it in the middle of `room`.
    pub(super) fn centred(&self, screen: Rect, room: Rect, least_span: f64) -> Shot {
        self.pinned(self.least.midpoint(self.most), room.centre(), screen, room, least_span)
    }

    /// The same, with its lowest point on the bottom of `room`.
    pub(super) fn standing(&self, screen: Rect, room: Rect, least_span: f64) -> Shot {
        let foot = dvec2(self.least.x.midpoint(self.most.x), self.least.y);
        self.pinned(foot, dvec2(room.centre().x, room.max.y), screen, room, least_span)
    }

    fn pinned(&self, point: DVec2, pixel: DVec2, screen: Rect, room: Rect, least_span: f64) -> Shot {
        let height = screen.size().y;
        // Text may leave no room at all, and then a little is taken from under it.
        let size = room.size().max(DVec2::splat(0.12 * height));
        let span = (((self.most - self.least) / size).max_element() * height).max(least_span);
        let lean = point / span + (screen.centre() - pixel) * dvec2(1.0, -1.0) / height;
        Shot { span, lean, right: self.right }
    }
}
