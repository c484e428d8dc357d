//! From a celestial as a file describes it to its terrain.

use periapse_physics::TerrainDef;

use super::CelestialSpec;
use crate::limits::MAX_FEATURES;
use crate::{KeyPath, SetupError, digest};

/// Checks a celestial's terrain and structures, and describes its ground. None if that is a smooth disc.
pub(crate) fn terrain_def(
    at: &KeyPath,
    celestial: &CelestialSpec,
    scene_seed: u64,
) -> Result<Option<TerrainDef>, SetupError> {
    if celestial.terrain.is_none() && celestial.structures.is_empty() {
        return Ok(None);
    }
    let (spec, sites) = (celestial.terrain.clone().unwrap_or_default(), &celestial.appearance.sites);
    spec.check(&at.key("terrain"), celestial.radius)?;
    // A profile may end with its first corner again.
    let is_new = |corner: &&[f64; 2]| corner[0] < spec.profile[0][0] + 360.0;
    let profile: Vec<_> =
        spec.profile.iter().filter(is_new).map(|&[angle, height]| [angle.to_radians(), height]).collect();
    let seed = spec.seed.unwrap_or_else(|| digest::of(&(scene_seed, &celestial.name)));
    let mut def = TerrainDef::new(celestial.radius)
        .profile(&profile)
        .relief(spec.relief, seed)
        .craters(spec.craters)
        .rolling_resistance(spec.rolling_resistance);
    for &[from, to] in &spec.seas {
        let span = if to > from { to - from } else { (to - from).rem_euclid(360.0) }.to_radians();
        def = def.sea(from.to_radians() + span / 2.0, span * celestial.radius);
    }
    def = sites.iter().fold(def, |def, site| def.level(site.angle_deg.to_radians(), site.width));
    at.tables("structure", &celestial.structures, MAX_FEATURES, |_, _| Ok(()))?;
    let mut structures = celestial.structures.iter().enumerate();
    structures
        .try_fold(def, |def, (index, each)| each.add_to(&at.key("structure").index(index), def, sites))
        .map(Some)
}
