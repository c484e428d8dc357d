use glam::DVec2;

/// A straight line between two points, which may coincide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) from: DVec2,
    pub(crate) to: DVec2,
}

impl From<(DVec2, DVec2)> for Segment {
    #[inline]
    fn from((from, to): (DVec2, DVec2)) -> Self {
        Self { from, to }
    }
}

impl Segment {
    /// Positive where `point` lies to the left.
    #[inline]
    pub(crate) fn side(self, point: DVec2) -> f64 {
        (self.to - self.from).perp_dot(point - self.from)
    }

    #[inline]
    pub(crate) fn distance_squared(self, point: DVec2) -> f64 {
        let along = self.to - self.from;
        let offset = point - self.from;
        let fraction = (offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (offset - along * fraction).length_squared()
    }

    /// Whether the two share a point. The box test settles the collinear case, where every side is zero.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.boxes_meet(other) && self.is_straddled_by(other) && other.is_straddled_by(self)
    }

    #[inline]
    fn boxes_meet(self, other: Self) -> bool {
        self.from.min(self.to).cmple(other.from.max(other.to)).all()
            && other.from.min(other.to).cmple(self.from.max(self.to)).all()
    }

    #[inline]
    fn is_straddled_by(self, other: Self) -> bool {
        let (first, second) = (self.side(other.from), self.side(other.to));
        first.min(second) <= 0.0 && first.max(second) >= 0.0
    }
}
