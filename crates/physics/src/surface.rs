//! Where a celestial's surface is, whether it has terrain or is a smooth disc.

use glam::DVec2;
use periapse_geometry::{Pose, direction};

use crate::{CelestialId, Ephemeris, Terrain};

/// An orbit lasts for days in air as thin as this, kg/m³. The Earth's is so at 150 km.
const LASTING_DENSITY: f64 = 2e-9;

impl Ephemeris {
    /// How far from a celestial's centre its surface is under a point of the world, now: the ground, or the top of a
    /// structure.
    pub fn ground_radius(&self, id: CelestialId, point: DVec2) -> f64 {
        let under = |terrain: &Terrain| terrain.radius_under(self.pose(id).inverse_transform_point(point));
        self.terrain(id).map_or(self.record(id).radius, under)
    }

    /// How high a point of the world is above [that](Self::ground_radius), m.
    pub fn altitude(&self, id: CelestialId, point: DVec2) -> f64 {
        point.distance(self.state(id, self.now()).0.rounded()) - self.ground_radius(id, point)
    }

    /// The radius of a circle that holds all of a celestial's ground and structures, m.
    #[inline]
    pub fn top_radius(&self, id: CelestialId) -> f64 {
        self.terrain(id).map_or(self.record(id).radius, Terrain::top_radius)
    }

    /// The least radius of an orbit that clears all of that, and any air that would soon end it, m.
    pub fn clear_radius(&self, id: CelestialId) -> f64 {
        let air = self.atmosphere(id).map_or(f64::NEG_INFINITY, |air| air.height_of(LASTING_DENSITY));
        self.top_radius(id).max(self.record(id).radius + air)
    }

    /// The pressure of a celestial's air at a height above its radius, Pa: the weight of what is above.
    pub fn pressure(&self, id: CelestialId, height: f64) -> f64 {
        let record = self.record(id);
        self.atmosphere(id).map_or(0.0, |air| air.pressure(height, record.gm, record.radius))
    }

    /// The radius of a circle that no body can enter, m.
    #[inline]
    pub(crate) fn bedrock_radius(&self, id: CelestialId) -> f64 {
        self.terrain(id).map_or(self.record(id).radius, Terrain::bedrock_radius)
    }

    fn pose(&self, id: CelestialId) -> Pose {
        let rotation = direction(self.record(id).turn.heading_at(self.now()));
        Pose { position: self.state(id, self.now()).0.rounded(), rotation }
    }
}
