use glam::{DVec2, dvec2};

/// An upright rectangle, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// From the top left and bottom right corners.
    pub const fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max }
    }

    /// From the top left corner and the size.
    pub fn at(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    /// From the centre and the size.
    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self::at(centre - size / 2.0, size)
    }

    /// Width and height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// Top left, top right, bottom right, bottom left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    /// Larger by `margin` on every side; a negative margin shrinks it.
    #[must_use]
    pub fn grow(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// What both rectangles cover. If they are apart, it contains no point.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: DVec2) -> bool {
        (point.x >= self.min.x) & (point.y >= self.min.y) & (point.x <= self.max.x) & (point.y <= self.max.y)
    }

    /// Whether all of `other` is inside.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// How far `point` is from the rectangle: 0 inside it.
    pub fn distance_to(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length()
    }

    /// The part of a line that is inside, running the same way. `None` if it misses, or is not finite.
    pub fn clip(self, from: DVec2, to: DVec2) -> Option<(DVec2, DVec2)> {
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let mut ends = [from, to];
        for axis in 0..2 {
            for (edge, outward) in [(self.min[axis], -1.0), (self.max[axis], 1.0)] {
                let beyond = ends.map(|end| (end[axis] - edge) * outward);
                let (outside, inside) = match beyond.map(|distance| distance > 0.0) {
                    [true, true] => return None,
                    [true, false] => (0, 1),
                    [false, true] => (1, 0),
                    [false, false] => continue,
                };
                // Measured from the nearer end, so that a very distant one costs no precision.
                let (near, far) =
                    if beyond[outside] < -beyond[inside] { (outside, inside) } else { (inside, outside) };
                let share = beyond[near] / (beyond[near] - beyond[far]);
                ends[outside] = ends[near] + (ends[far] - ends[near]) * share;
                ends[outside][axis] = edge;
            }
        }
        (ends[0].is_finite() && ends[1].is_finite()).then_some((ends[0], ends[1]))
    }
}
