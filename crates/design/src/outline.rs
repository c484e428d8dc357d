//! Outlines in whole millimetres, on which touching and overlapping are exact.

use glam::{DVec2, I64Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;

/// Two faces hold each other if they share this much of their length, mm.
const LEAST_SEAM_MM: i64 = 50;

/// The nearest whole millimetres. Halves round away from zero, so mirror images stay so.
pub fn to_millimetres(metres: DVec2) -> I64Vec2 {
    (metres * 1e3).round().as_i64vec2()
}

/// The reverse.
pub fn to_metres(millimetres: I64Vec2) -> DVec2 {
    millimetres.as_dvec2() / 1e3
}

/// A box along the axes, mm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Its aft, right corner.
    pub min: I64Vec2,
    /// Its fore, left corner.
    pub max: I64Vec2,
}

impl Bounds {
    /// The box round some points, if there are any.
    pub fn of(points: impl IntoIterator<Item = I64Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The box round both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its length and width.
    pub fn size(self) -> I64Vec2 {
        self.max - self.min
    }

    /// Its middle, rounded towards the origin.
    pub fn centre(self) -> I64Vec2 {
        (self.min + self.max) / 2
    }

    /// The gap between the two along each axis. It is 0 where they touch, and negative where they overlap.
    pub fn gap(self, other: Self) -> I64Vec2 {
        self.min.max(other.min) - self.max.min(other.max)
    }
}

/// An edge that lies along an axis. Parts are joined by these alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Its two ends.
    pub span: Bounds,
    /// The unit vector out of the part.
    pub normal: I64Vec2,
}

impl Face {
    /// What it shares with a face that it lies against, if that is enough to hold.
    pub fn seam(self, other: Self) -> Option<Self> {
        let span = Bounds { min: self.span.min.max(other.span.min), max: self.span.max.min(other.span.max) };
        (self.normal == -other.normal
            && span.size().min_element() == 0
            && span.size().max_element() >= LEAST_SEAM_MM)
            .then_some(Self { span, ..self })
    }
}

/// A simple polygon, counter-clockwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    corners: Vec<I64Vec2>,
    bounds: Bounds,
}

impl Outline {
    pub(crate) fn new(corners: Vec<I64Vec2>) -> Self {
        Self { bounds: Bounds::of(corners.iter().copied()).unwrap_or_default(), corners }
    }

    /// Its corners, mm.
    pub fn corners(&self) -> &[I64Vec2] {
        &self.corners
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its corners, m.
    pub fn in_metres(&self) -> Vec<DVec2> {
        self.corners.iter().copied().map(to_metres).collect()
    }

    /// The edges that it can be joined by.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone {
        let ends = self
            .corners
            .windows(2)
            .map(|pair| (&pair[0], &pair[1]))
            .chain(self.corners.last().zip(self.corners.first()));
        ends.filter(|(from, to)| from.x == to.x || from.y == to.y).map(|(&from, &to)| Face {
            span: Bounds { min: from.min(to), max: from.max(to) },
            normal: -(to - from).signum().perp(),
        })
    }

    /// Whether the two share any area. To touch is not to overlap.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.bounds.gap(other.bounds).max_element() < 0
            && !Overlay::from_subj_and_clip(&self.contour(), &other.contour())
                .overlay(OverlayRule::Intersect, FillRule::NonZero)
                .is_empty()
    }

    /// The outline round some that are joined, followed by those of any holes in it.
    pub(crate) fn unite<'a>(outlines: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let contours: Vec<_> = outlines.map(Self::contour).collect();
        // This option parts a hole from the outline where the two meet at a corner. A hull may not touch itself.
        let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::default() };
        let shape = contours.simplify(FillRule::NonZero, options).into_iter().next().unwrap_or_default();
        let corner = |point: &IntPoint<i32>| I64Vec2::new(point.x.into(), point.y.into());
        shape.iter().map(|contour| Self::new(contour.iter().map(corner).collect())).collect()
    }

    /// The limits on a part's size and place keep every coordinate within 32 bits.
    fn contour(&self) -> Vec<IntPoint<i32>> {
        self.corners.iter().map(|corner| IntPoint::new(corner.x as i32, corner.y as i32)).collect()
    }
}
