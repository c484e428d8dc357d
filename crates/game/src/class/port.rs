//! Docking ports, their limits and their corridors.

use glam::DVec2;
use periapse_geometry::{Polygon, Pose, direction};
use serde::{Deserialize, Serialize};

use super::facing;

/// A port is watched from this many times the distance at which it could first matter.
const REACH_MARGIN: f64 = 2.0;

/// A docking port: `[[port]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Port {
    /// What orders and the screen call it.
    pub name: String,
    /// Where it is, m.
    pub position: DVec2,
    /// The way it faces, outward.
    pub direction_deg: f64,
    /// `"light"`, `"medium"` or `"heavy"`. A port with no size fits every other.
    pub size: Option<PortSize>,
    /// `latch = { distance, speed, spin_deg_s, angle_deg }`, each optional.
    pub latch: Latch,
    /// `corridor = { length, width }`. By default in proportion to the latch distance.
    pub corridor: Option<Corridor>,
}

impl Port {
    /// A port of no size class, with the default limits.
    pub fn new(name: impl Into<String>, position: DVec2, direction_deg: f64) -> Self {
        let name = name.into();
        Self { name, position, direction_deg, size: None, latch: Latch::default(), corridor: None }
    }

    /// The corridor as stated, or the default one.
    pub fn approach(&self) -> Corridor {
        let unit = self.latch.distance.max(Latch::default().distance);
        self.corridor.unwrap_or(Corridor { length: 60.0 * unit, width: 8.0 * unit })
    }

    /// Whether this port, as a berth, is large enough for a visitor's port.
    pub fn takes(&self, visitor: &Port) -> bool {
        self.size.zip(visitor.size).is_none_or(|(berth, visitor)| berth >= visitor)
    }
}

/// A visitor's pose in its host's frame, when its port is at `offset` in the berth's axes and turned by `angle`.
pub(crate) fn mated_pose(own: &Port, berth: &Port, offset: DVec2, angle: f64) -> Pose {
    let (outward, own_outward) = (facing(berth.direction_deg), facing(own.direction_deg));
    let undo_own = DVec2::new(own_outward.x, -own_outward.y);
    let rotation = (-outward).rotate(undo_own).rotate(direction(angle));
    Pose { position: berth.position + outward.rotate(offset) - rotation.rotate(own.position), rotation }
}

/// A berth takes ports of its own size and smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PortSize {
    /// `"light"`.
    Light,
    /// `"medium"`.
    Medium,
    /// `"heavy"`.
    Heavy,
}

impl PortSize {
    /// Every size, smallest first.
    pub const ALL: [Self; 3] = [Self::Light, Self::Medium, Self::Heavy];

    /// The word used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Medium => "medium",
            Self::Heavy => "heavy",
        }
    }
}

/// The four limits within which two ports latch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Latch {
    /// Between the ports, m. 0.5 by default.
    pub distance: f64,
    /// Of one port relative to the other, m/s. 1 by default.
    pub speed: f64,
    /// Of one craft relative to the other. 2 by default.
    pub spin_deg_s: f64,
    /// From facing each other. 12 by default.
    pub angle_deg: f64,
}

impl Default for Latch {
    fn default() -> Self {
        Self { distance: 0.5, speed: 1.0, spin_deg_s: 2.0, angle_deg: 12.0 }
    }
}

impl Latch {
    /// The limits that apply to a pair of ports: the wider of each.
    #[must_use]
    pub fn widest(self, other: Self) -> Self {
        Self {
            distance: self.distance.max(other.distance),
            speed: self.speed.max(other.speed),
            spin_deg_s: self.spin_deg_s.max(other.spin_deg_s),
            angle_deg: self.angle_deg.max(other.angle_deg),
        }
    }
}

/// The rectangle in front of a port, down which a visitor's port approaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corridor {
    /// From the port to the corridor's mouth, m.
    pub length: f64,
    /// From side to side, m.
    pub width: f64,
}

/// How near another port must come for this one's passage to be watched, m. It is measured as the hull is.
pub(super) fn beacon_range(port: &Port, hull: &Polygon) -> f64 {
    let corridor = port.approach();
    let frame = Pose { position: port.position, rotation: facing(port.direction_deg) };
    // How far the craft's own hull stands out in front of the port, within the corridor.
    let recess = hull.edges().fold(0.0, |recess: f64, (a, b)| {
        let (a, b) = (frame.inverse_transform_point(a), frame.inverse_transform_point(b));
        let crossings = [-0.5, 0.5].map(|side| (side * corridor.width - a.y) / (b.y - a.y));
        let crossings =
            crossings.into_iter().filter(|along| (0.0..=1.0).contains(along)).map(|along| a.lerp(b, along));
        let inside = crossings.chain((a.y.abs() <= corridor.width / 2.0).then_some(a));
        inside.fold(recess, |recess, point| recess.max(point.x.min(corridor.length)))
    });
    REACH_MARGIN * (port.latch.distance + recess)
}
