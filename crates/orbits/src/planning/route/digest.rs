//! A system with its quick moons folded into their planets, for following a path across it for years.
//!
//! Every celestial takes the strides of the quickest. With Phobos among them a year costs a second, and without it a
//! two-hundredth of that. From afar, a planet and its moons pull as one mass at their barycentre.

use glam::DVec2;
use periapse_physics::{Celestial, CelestialId, Coast, Ephemeris, Motion};

use crate::Conic;

/// A moon is folded in if it would go round more often than this on the way.
const MOST_LAPS: f64 = 40.0;

/// A coast among fewer celestials. Its ticks count from 0, and its celestials have handles of their own.
pub(super) struct Digest {
    pub(super) coast: Coast,
    kept: Vec<CelestialId>,
}

impl Digest {
    /// That of `coast`, for the next so many seconds round `centre`. What goes round that directly is always kept.
    pub(super) fn of(coast: &Coast, centre: CelestialId, seconds: f64) -> Self {
        let ephemeris = coast.ephemeris();
        let folds_into = |id: CelestialId| {
            let parent = ephemeris.parent_of(id).filter(|&parent| parent != centre && id != centre)?;
            let lap = Conic::around(ephemeris, parent, ephemeris.celestial(id).motion.into()).period()?;
            (MOST_LAPS * lap < seconds && ephemeris.parent_of(parent) == Some(centre)).then_some(parent)
        };
        let folded: Vec<_> = ephemeris.celestials().map(|(id, _)| (id, folds_into(id))).collect();
        let kept: Vec<_> = folded.iter().filter(|(_, into)| into.is_none()).map(|&(id, _)| id).collect();
        let whole = |&id: &CelestialId| {
            let moons = folded.iter().filter(|(_, into)| *into == Some(id)).map(|&(moon, _)| moon);
            with_moons(ephemeris, id, moons)
        };
        let celestials: Vec<_> = kept.iter().map(whole).collect();
        let digest = Ephemeris::new(ephemeris.ticks_per_second(), &celestials);
        Self { coast: Coast::new(digest, coast.position(), coast.velocity()), kept }
    }

    /// The handle here of a celestial that was kept.
    pub(super) fn handle(&self, id: CelestialId) -> Option<CelestialId> {
        let index = self.kept.iter().position(|&kept| kept == id)?;
        self.coast.ephemeris().celestials().nth(index).map(|(id, _)| id)
    }
}

/// A celestial with the mass of those moons added, moving as their barycentre does.
pub(super) fn with_moons(
    ephemeris: &Ephemeris,
    id: CelestialId,
    moons: impl Iterator<Item = CelestialId>,
) -> Celestial {
    let planet = ephemeris.celestial(id);
    let (mut gm, mut offset, mut drift) = (planet.gm, DVec2::ZERO, DVec2::ZERO);
    for moon in moons.map(|moon| ephemeris.celestial(moon)) {
        gm += moon.gm;
        offset += moon.gm * (moon.motion.position - planet.motion.position);
        drift += moon.gm * (moon.motion.velocity - planet.motion.velocity);
    }
    if gm == planet.gm {
        return planet;
    }
    let (position, velocity) = (planet.motion.position + offset / gm, planet.motion.velocity + drift / gm);
    Celestial { gm, motion: Motion { position, velocity, ..planet.motion }, ..planet }
}
