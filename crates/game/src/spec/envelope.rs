//! What a celestial has besides a smooth disc: air, ground and buildings.

use glam::DVec2;
use periapse_physics::{Atmosphere, AtmosphereError, TerrainDef};
use serde::{Deserialize, Serialize};

use super::Site;
use crate::class::check_hull;
use crate::limits::{MAX_FEATURES, MAX_ROWS, Range};
use crate::{KeyPath, SetupError};

type Checked = Result<(), SetupError>;

/// `[celestial.atmosphere]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AtmosphereSpec {
    /// Rows of a height above the radius, m, and the density there, kg/m³. The heights rise.
    pub density: Vec<[f64; 2]>,
    /// The constant k in the heat flux k √(ρ/r) u³. That of the Earth's air by default.
    pub heating: f64,
}

impl AtmosphereSpec {
    /// Air of those densities that heats as the Earth's does.
    pub fn new(density: Vec<[f64; 2]>) -> Self {
        Self { density, heating: Atmosphere::HEATING }
    }

    /// `at` is its own table.
    pub(crate) fn build(&self, at: &KeyPath) -> Result<Atmosphere, SetupError> {
        at.number("heating", self.heating, Range::HEATING)?;
        at.tables("density", &self.density, MAX_ROWS, |at, &[height, density]| {
            at.value(height, Range::HEIGHT).and_then(|()| at.value(density, Range::AIR_DENSITY))
        })?;
        Atmosphere::new(&self.density, self.heating).map_err(|error| match error {
            AtmosphereError::HeightOutOfOrder(row) => at.key("density").index(row).invalid(format!(
                "the heights are out of order: {} m is not above the {} m before it",
                self.density[row][0],
                self.density[row - 1][0]
            )),
            _ => at.key("density").invalid(error.to_string()),
        })
    }
}

/// `[celestial.terrain]`. Each key is optional. Angles are polar angles when the celestial's heading is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TerrainSpec {
    /// Corners of the ground: an angle in degrees, and a height above the radius, m. The angles rise.
    pub profile: Vec<[f64; 2]>,
    /// Hills and craters are added within this height either way, m.
    pub relief: f64,
    /// What they are drawn from. By default the scene's seed and the celestial's name.
    pub seed: Option<u64>,
    /// The share of the craters that are kept, 0 to 1. All by default.
    pub craters: f64,
    /// Stretches that are level at height 0, each counter-clockwise from one angle to another, in degrees.
    pub seas: Vec<[f64; 2]>,
    /// The tangent of the steepest slope on which a ball stays put. 0.1 by default.
    pub rolling_resistance: f64,
}

impl Default for TerrainSpec {
    fn default() -> Self {
        Self {
            profile: Vec::new(),
            relief: 0.0,
            seed: None,
            craters: 1.0,
            seas: Vec::new(),
            rolling_resistance: TerrainDef::ROLLING_RESISTANCE,
        }
    }
}

impl TerrainSpec {
    pub(super) fn check(&self, at: &KeyPath, radius: f64) -> Checked {
        at.number("relief", self.relief, Range::HEIGHT.or_zero())?;
        at.number("craters", self.craters, Range::FRACTION)?;
        at.number("rolling_resistance", self.rolling_resistance, Range::FRACTION)?;
        at.tables("seas", &self.seas, MAX_FEATURES, |at, sea| {
            sea.iter().try_for_each(|&angle| at.value(angle, Range::ANGLE))
        })?;
        if self.relief >= radius {
            return Err(at
                .key("relief")
                .invalid("the ground would go below the centre: it must be less than the radius"));
        }
        let mut before = f64::NEG_INFINITY;
        at.tables("profile", &self.profile, MAX_ROWS, |at, &[angle, height]| {
            at.value(angle, Range::ANGLE)?;
            at.value(height, Range::HEIGHT)?;
            let [first, first_height] = self.profile[0];
            let fault = if angle <= before {
                format!("the angles are out of order: {angle}° is not above the {before}° before it")
            } else if angle > first + 360.0 || angle == first + 360.0 && height != first_height {
                format!(
                    "the profile goes more than once round: {angle}° is a whole turn or more from {first}°"
                )
            } else if radius + height - self.relief <= 0.0 {
                format!("the ground would go below the centre: {height} m, on a radius of {radius} m")
            } else {
                before = angle;
                return Ok(());
            };
            Err(at.clone().invalid(fault))
        })
    }
}

/// Something solid that is fixed to the ground, such as a pad, a base or a cave's wall: `[[celestial.structure]]`.
///
/// Its coordinates start on the ground, with +y up and +x to the right of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// Optional.
    pub name: Option<String>,
    /// The site at whose middle it stands, in place of `angle_deg`.
    pub site: Option<String>,
    /// Its polar angle when the celestial's heading is 0. 0 by default.
    pub angle_deg: f64,
    /// Added to every point of it, m. `[0, 0]` by default.
    pub offset: DVec2,
    /// The solid outline: a simple polygon.
    pub hull: Vec<DVec2>,
    /// Open lines that are drawn and touch nothing. Optional.
    pub detail: Vec<Vec<DVec2>>,
}

impl Structure {
    /// A bare outline at that angle.
    pub fn new(angle_deg: f64, hull: Vec<DVec2>) -> Self {
        Self { name: None, site: None, angle_deg, offset: DVec2::ZERO, hull, detail: Vec::new() }
    }

    /// Checks it, and adds it to a terrain. `at` is its own table.
    pub(super) fn add_to(
        &self,
        at: &KeyPath,
        def: TerrainDef,
        sites: &[Site],
    ) -> Result<TerrainDef, SetupError> {
        at.number("angle_deg", self.angle_deg, Range::ANGLE)?;
        at.point("offset", self.offset, Range::OFFSET)?;
        self.detail.iter().flatten().try_for_each(|&point| at.point("detail", point, Range::OFFSET))?;
        let hull: Vec<_> = self.hull.iter().map(|&point| point + self.offset).collect();
        let angle_deg = match &self.site {
            Some(name) => sites[Site::find(at, sites, name)?].angle_deg,
            None => self.angle_deg,
        };
        Ok(def.structure(angle_deg.to_radians(), check_hull(at, &hull)?))
    }
}

impl Site {
    /// The place among `sites` of the one that the key `site` of the table `at` names.
    pub(crate) fn find(at: &KeyPath, sites: &[Self], name: &str) -> Result<usize, SetupError> {
        at.key("site").find("site", name, sites.iter().map(|site| &*site.name))
    }
}
