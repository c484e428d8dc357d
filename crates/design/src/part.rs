//! One part, where it lies in a design.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use crate::{Outline, PartKind, Role, to_metres, to_millimetres};

/// How far from a design's origin a part's may lie, mm.
pub const MAX_REACH_MM: i64 = 50_000_000;

/// A part's handle. It stays the same through every edit, and ties the part to its comments in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId(pub u32);

/// `[[part]]`. Its kind is stretched, then mirrored, then turned, then moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Its handle.
    pub id: PartId,
    /// What it is.
    pub kind: Arc<PartKind>,
    /// Where its kind's origin lies, within [`MAX_REACH_MM`].
    pub position_mm: I64Vec2,
    /// Counter-clockwise, 0 to 3.
    pub quarter_turns: u8,
    /// Whether its left and right are swapped. A payload's never are.
    pub mirrored: bool,
    /// Stretching moves all that is drawn aft of its middle.
    pub length_mm: i64,
    /// If it begins a stage, where that comes among those that are dropped. With none, the design's shape decides.
    pub drops: Option<u32>,
}

/// Kinds are nearly always shared, and are slow to compare where they are not.
impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        let own = |&Self { id, kind: _, position_mm, quarter_turns, mirrored, length_mm, drops }: &Self| {
            (id, position_mm, quarter_turns, mirrored, length_mm, drops)
        };
        own(self) == own(other) && (Arc::ptr_eq(&self.kind, &other.kind) || self.kind == other.kind)
    }
}

impl Part {
    /// One as it comes from the list.
    pub fn new(id: PartId, kind: Arc<PartKind>, position_mm: I64Vec2) -> Self {
        let length_mm = kind.stretch_mm.map_or(kind.least_length_mm(), |[usual, _]| usual);
        Self { id, kind, position_mm, quarter_turns: 0, mirrored: false, length_mm, drops: None }
    }

    /// Its image across the design's axis.
    #[must_use]
    pub fn mirror_image(&self) -> Self {
        Self {
            position_mm: self.position_mm * I64Vec2::new(1, -1),
            quarter_turns: (4 - self.quarter_turns % 4) % 4,
            mirrored: !self.mirrored && self.kind.role != Role::Payload,
            ..self.clone()
        }
    }

    /// The way that its kind's +x points.
    pub fn nose(&self) -> I64Vec2 {
        [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y][usize::from(self.quarter_turns % 4)]
    }

    /// Its solid outline.
    pub fn outline(&self) -> Outline {
        let mut corners: Vec<_> = self.kind.corners().iter().map(|&corner| self.place_mm(corner)).collect();
        if self.mirrored {
            corners.reverse();
        }
        Outline::new(corners)
    }

    /// Where a point of its kind lies in the design, to the millimetre.
    pub fn place(&self, point: DVec2) -> DVec2 {
        to_metres(self.place_mm(to_millimetres(point)))
    }

    /// Stretching keeps it at the same share of the length.
    pub(crate) fn centre_of_mass(&self) -> DVec2 {
        let (drawn, fore) = (self.kind.centre(), to_metres(self.kind.bounds().max).x);
        let own = DVec2::new(
            fore + (drawn.x - fore) * self.stretch(),
            if self.mirrored { -drawn.y } else { drawn.y },
        );
        to_metres(self.position_mm) + self.nose().as_dvec2().rotate(own)
    }

    /// Where a direction of its kind points in the design.
    pub fn aim(&self, direction_deg: f64) -> f64 {
        let own = if self.mirrored { -direction_deg } else { direction_deg };
        (own + 90.0 * f64::from(self.quarter_turns)).rem_euclid(360.0) + 0.0
    }

    /// Its length over that at which its kind is drawn.
    pub fn stretch(&self) -> f64 {
        self.length_mm as f64 / self.kind.least_length_mm() as f64
    }

    fn place_mm(&self, mut point: I64Vec2) -> I64Vec2 {
        let drawn = self.kind.bounds();
        if 2 * point.x < drawn.min.x + drawn.max.x {
            point.x -= self.length_mm - drawn.size().x;
        }
        if self.mirrored {
            point.y = -point.y;
        }
        self.position_mm + self.nose().rotate(point)
    }
}
