//! Event detection: finding markers in a path's newest segment, by bisection on its cubic.

use periapse_geometry::direction;
use periapse_physics::{Celestial, CelestialId, Ephemeris, Motion, Touchdown};

use super::{Marker, MarkerKind, Path};
use crate::root::bisect;
use crate::{Conic, State};

/// Halvings that find a moment within a segment: a tick in a year.
const HALVINGS: u32 = 32;
/// Below this eccentricity an orbit's apsides are noise, and are not marked.
const MIN_ECCENTRICITY: f64 = 1e-5;

/// The craft's motion relative to one body, over the newest segment.
struct Pass<'a, F> {
    path: &'a Path,
    index: usize,
    relative: F,
}

impl<F: Fn(usize) -> State> Pass<'_, F> {
    fn at(&self, fraction: f64) -> State {
        self.path.cubic(self.index, &self.relative).state(fraction, self.path.seconds(self.index))
    }

    /// The fraction at which the distance turns from falling to rising (`sign` 1), or the other way (−1).
    fn turning_point(&self, sign: f64) -> Option<f64> {
        let past = |state: State| sign * state.position.dot(state.velocity) >= 0.0;
        let turns = !past((self.relative)(self.index - 1)) && past((self.relative)(self.index));
        turns.then(|| bisect(0.0, 1.0, HALVINGS, |fraction| past(self.at(fraction))))
    }

    /// The fraction at which the distance first falls below `radius`, be it only between the samples.
    fn entry(&self, radius: f64) -> Option<f64> {
        let lowest = self.turning_point(1.0).unwrap_or(1.0);
        let inside = |fraction: f64| self.at(fraction).position.length() < radius;
        inside(lowest).then(|| bisect(0.0, lowest, HALVINGS, inside))
    }

    fn marker(&self, kind: MarkerKind, fraction: f64) -> Marker {
        let segment = self.path.segment(self.index, &self.relative);
        Marker { kind, tick: segment.tick(fraction), leg: segment.leg, relative: self.at(fraction) }
    }
}

impl Path {
    fn pass_by(&self, body: impl Fn(usize) -> State) -> Pass<'_, impl Fn(usize) -> State> {
        Pass {
            path: self,
            index: self.samples.len() - 1,
            relative: move |at: usize| self.samples[at].craft - body(at),
        }
    }

    fn pass_by_celestial(&self, id: CelestialId) -> Pass<'_, impl Fn(usize) -> State> {
        self.pass_by(move |at| self.celestial(at, id))
    }

    /// Where the centre of a craft that passes through surfaces meets one. Terrain is taken to be as high all along the
    /// segment as it is under its end.
    pub(super) fn find_impact(&self, ephemeris: &Ephemeris) -> Option<(Marker, Touchdown)> {
        let end = self.samples[self.samples.len() - 1].craft.position;
        let impacts = ephemeris.celestials().filter_map(|(id, celestial)| {
            let pass = self.pass_by_celestial(id);
            pass.entry(ephemeris.top_radius(id))?;
            let marker = pass.marker(MarkerKind::Impact(id), pass.entry(ephemeris.ground_radius(id, end))?);
            let State { position, velocity } = marker.relative;
            let point = direction(-self.heading_at(id, marker.tick)).rotate(position);
            Some((
                marker,
                Touchdown::new(id, marker.tick, point, velocity - position.perp() * celestial.motion.spin),
            ))
        });
        impacts.min_by_key(|(marker, _)| marker.tick)
    }

    /// The end of the newest segment, at which a coast has touched down.
    pub(super) fn mark_touchdown(&self, touchdown: Touchdown) -> Marker {
        self.pass_by_celestial(touchdown.celestial).marker(MarkerKind::Impact(touchdown.celestial), 1.0)
    }

    pub(super) fn find_apsis(&self, ephemeris: &Ephemeris, primary: CelestialId) -> Option<Marker> {
        let pass = self.pass_by_celestial(primary);
        let low = pass.turning_point(1.0).map(|at| pass.marker(MarkerKind::Periapsis(primary), at));
        let apsis = low
            .or_else(|| pass.turning_point(-1.0).map(|at| pass.marker(MarkerKind::Apoapsis(primary), at)))?;
        let conic =
            Conic::new(ephemeris.celestial(primary).gm, apsis.relative.position, apsis.relative.velocity);
        (conic.eccentricity() > MIN_ECCENTRICITY).then_some(apsis)
    }

    pub(super) fn find_approach(&self) -> Option<Marker> {
        let pass = self.pass_by(|at| self.samples[at].target);
        pass.turning_point(1.0).map(|fraction| pass.marker(MarkerKind::Approach, fraction))
    }

    /// The moment in the newest segment at which `primary` takes over.
    pub(super) fn find_handover(&self, ephemeris: &Ephemeris, primary: CelestialId) -> Marker {
        let pass = self.pass_by_celestial(primary);
        let fraction = bisect(0.0, 1.0, HALVINGS, |fraction| {
            // The ephemeris cannot go back, so one is set up with the celestials as they then stood round the craft.
            let then = ephemeris.celestials().map(|(id, celestial)| {
                let State { position, velocity } = self.pass_by_celestial(id).at(fraction);
                Celestial {
                    motion: Motion { position: -position, velocity: -velocity, ..celestial.motion },
                    ..celestial
                }
            });
            Ephemeris::new(1, &then.collect::<Vec<_>>()).primary_of(glam::DVec2::ZERO) == Some(primary)
        });
        pass.marker(MarkerKind::NewPrimary(primary), fraction)
    }
}
