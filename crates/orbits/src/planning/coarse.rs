//! Looking far ahead without following every lap of every moon.
//!
//! The celestials stride at the pace of the quickest moon, so a year with Phobos in it is a hundred times the work of
//! one without. From afar a planet and its moons pull as one mass at their barycentre. A plan that looks many laps
//! ahead therefore merges each quick moon that it will not come near into its planet. What that leaves out is mended by
//! the corrections, which look less far and so see every moon.

use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use crate::conic::lap_time;
use crate::{Conic, Sphere};

/// A moon is quick if it goes round more often than this in the time that is looked ahead.
const QUICK_LAPS: f64 = 20.0;
/// A path that stays this many times as far out as a moon never comes near it.
const FAR_OUTSIDE: f64 = 2.5;

/// Which moons to merge, and from when.
pub(super) struct Coarsening {
    /// By then a craft that is leaving their planet is clear of them.
    pub(super) from: Tick,
    /// Each moon with what it is merged into, the moons of moons first.
    merged: Vec<(CelestialId, CelestialId)>,
}

impl Coarsening {
    /// For a body on `coast`, or for the celestials alone, until a tick. `kept` stays, with all that it goes round. None
    /// if nothing is merged.
    pub(super) fn new(
        ephemeris: &Ephemeris,
        coast: Option<&Coast>,
        until: Tick,
        kept: Option<CelestialId>,
    ) -> Option<Self> {
        let seconds = until.saturating_sub(ephemeris.tick()) as f64 * ephemeris.seconds_per_tick();
        if seconds < QUICK_LAPS * quickest_lap(ephemeris) {
            return None;
        }
        let spheres: Vec<_> = ephemeris.celestials().map(|(id, _)| Sphere::of(ephemeris, id)).collect();
        let lineage = |id: Option<CelestialId>| std::iter::successors(id, |id| spheres[id.index()].parent);
        let own = coast
            .and_then(|coast| Sphere::holding(ephemeris, coast.position()))
            .map(|sphere| sphere.celestial);
        let (mut merged, mut lead) = (Vec::new(), 0.0_f64);
        for sphere in &spheres {
            let Some((parent, orbit)) = sphere.parent.zip(sphere.orbit(ephemeris)) else { continue };
            let lap = lap_time(&orbit);
            if QUICK_LAPS * lap > seconds
                || lineage(kept).chain(lineage(own)).any(|id| id == sphere.celestial)
            {
                continue;
            }
            if let Some(coast) = coast.filter(|_| lineage(own).any(|id| id == parent)) {
                let path = Conic::around(ephemeris, parent, coast.into());
                let leaves = path.apoapsis().is_none_or(|apoapsis| apoapsis > spheres[parent.index()].edge);
                if path.periapsis() < FAR_OUTSIDE * orbit.apoapsis().unwrap_or(f64::INFINITY) {
                    if !leaves || own != Some(parent) {
                        continue;
                    }
                    let inbound = path.time_to_periapsis().filter(|_| path.state().range_rate() < 0.0);
                    lead = lead.max(inbound.unwrap_or(0.0) + lap);
                }
            }
            merged.push((sphere.celestial, parent));
        }
        merged.sort_by_key(|&(moon, _)| std::cmp::Reverse(lineage(Some(moon)).count()));
        let from = ephemeris.tick().saturating_add((lead / ephemeris.seconds_per_tick()) as Tick);
        (!merged.is_empty() && from < until).then_some(Self { from, merged })
    }

    pub(super) fn of_ephemeris(&self, ephemeris: &Ephemeris) -> Ephemeris {
        ephemeris.merging(&self.merged)
    }

    pub(super) fn of_coast(&self, mut coast: Coast) -> Coast {
        coast.advance_to(self.from);
        coast.restarted(self.of_ephemeris(coast.ephemeris()), coast.position(), coast.velocity(), 1.0)
    }
}

/// The coast from which to look ahead to `until`. It may have moved on a little.
pub(super) fn for_looking_ahead(coast: Coast, until: Tick, kept: Option<CelestialId>) -> Coast {
    match Coarsening::new(coast.ephemeris(), Some(&coast), until, kept) {
        Some(coarsening) => coarsening.of_coast(coast),
        None => coast,
    }
}

/// The shortest period in which any two celestials could circle each other where they are, s. The work of looking
/// ahead goes by it.
pub fn quickest_lap(ephemeris: &Ephemeris) -> f64 {
    let all: Vec<_> = ephemeris.celestials().map(|(_, celestial)| celestial).collect();
    let pairs = all.iter().enumerate().flat_map(|(index, a)| all[..index].iter().map(move |b| (a, b)));
    let squared = pairs.map(|(a, b)| {
        let distance = a.motion.position.distance(b.motion.position);
        distance * distance * distance / (a.gm + b.gm)
    });
    std::f64::consts::TAU * squared.fold(f64::INFINITY, f64::min).sqrt()
}
