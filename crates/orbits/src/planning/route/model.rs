//! The patched-conic model of a route: planets on conics, Lambert arcs between them, and what each joint costs.

use glam::DVec2;
use periapse_physics::{Celestial, CelestialId, Ephemeris, Motion};

use super::swing::Well;
use crate::{Conic, Lambert, LambertArc, State, circular_speed};

/// A flyby stays this share of the radius above the hills and the air, which leaves room for errors of aim.
const CLEARANCE: f64 = 0.02;
/// And within this share of the sphere of influence, where the pass is still a conic.
const FARTHEST_SHARE: f64 = 0.3;
/// A leg stays so many of the centre's radii from it, unless it starts or ends lower.
const CENTRE_CLEARANCE: f64 = 2.0;
/// The share of their speed by which two arcs that go right round must differ.
const FOLD_MARGIN: f64 = 0.1;

/// A celestial that a route may pass.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) id: CelestialId,
    pub(super) orbit: Conic,
    pub(super) well: Well,
}

impl Waypoint {
    /// Its orbit is that of its barycentre with its moons. Earth itself swings 12 m/s to and fro each month, and a
    /// conic through that would be days out after a few years.
    pub(super) fn new(ephemeris: &Ephemeris, id: CelestialId, centre: CelestialId) -> Self {
        let (whole, middle) = (with_moons(ephemeris, id), ephemeris.celestial(centre));
        let state = State::from(whole.motion) - middle.motion.into();
        let lowest = (1.0 + CLEARANCE) * ephemeris.clear_radius(id);
        let radii = [lowest, lowest.max(FARTHEST_SHARE * ephemeris.sphere_of_influence(id))];
        Self {
            id,
            orbit: Conic::new(middle.gm + whole.gm, state.position, state.velocity),
            well: Well { gm: ephemeris.celestial(id).gm, radii },
        }
    }
}

/// What the legs go round.
#[derive(Clone, Copy)]
pub(super) struct Centre {
    pub(super) gm: f64,
    radius: f64,
}

impl Centre {
    pub(super) fn new(ephemeris: &Ephemeris, id: CelestialId) -> Self {
        Self { gm: ephemeris.celestial(id).gm, radius: ephemeris.clear_radius(id) }
    }

    /// The arcs from one state's place to another's that go its way round, at most twice, and clear the centre.
    pub(super) fn arcs(self, from: State, to: DVec2, seconds: f64) -> impl Iterator<Item = LambertArc> {
        let clockwise = from.position.perp_dot(from.velocity) < 0.0;
        let problem = Lambert { gm: self.gm, from: from.position, to, seconds, clockwise };
        let lowest = (CENTRE_CLEARANCE * self.radius)
            .min(self.radius.midpoint(from.position.length().min(to.length())));
        let clears = move |arc: &LambertArc| {
            let conic = Conic::new(self.gm, from.position, arc.departure);
            conic.periapsis() > lowest || conic.time_to_periapsis().is_none_or(|time| time > seconds)
        };
        // The two arcs that go right round merge at the least time for that. Near there the arrival hardly answers a
        // burn in one direction, and the slightest disturbance leaves no arc at all.
        let are_apart =
            |[a, b]: &[LambertArc; 2]| a.departure.distance(b.departure) > FOLD_MARGIN * a.departure.length();
        let winding = problem.after_revolutions(1).filter(are_apart);
        problem.direct().into_iter().chain(winding.into_iter().flatten()).filter(clears)
    }
}

/// One order in which to visit celestials. Times are seconds from the moment at which the conics were taken.
pub(super) struct Sequence {
    pub(super) centre: Centre,
    /// The craft's orbit round the centre, or that of the planet that it is parked at.
    pub(super) home: Conic,
    /// That planet's GM, and the radius of the parking orbit.
    pub(super) parking: Option<(f64, f64)>,
    /// The flybys, and last the destination.
    pub(super) stops: Vec<Waypoint>,
    /// The periapsis at the destination, m, and the energy of the orbit that a capture leaves, J/kg.
    pub(super) capture: (f64, f64),
}

impl Sequence {
    /// The orbit from which a leg starts.
    pub(super) fn origin(&self, leg: usize) -> &Conic {
        leg.checked_sub(1).map_or(&self.home, |before| &self.stops[before].orbit)
    }

    /// The excess velocities at both ends of each way to fly a leg between two times.
    pub(super) fn excesses(&self, leg: usize, [start, end]: [f64; 2]) -> impl Iterator<Item = [DVec2; 2]> {
        let (from, to) = (self.origin(leg).state_after(start), self.stops[leg].orbit.state_after(end));
        let arcs = self.centre.arcs(from, to.position, end - start);
        arcs.map(move |arc| [arc.departure - from.velocity, arc.arrival - to.velocity])
    }

    pub(super) fn departure_cost(&self, excess: DVec2) -> f64 {
        self.parking.map_or(excess.length(), |(gm, radius)| {
            (excess.length_squared() + 2.0 * gm / radius).sqrt() - circular_speed(gm, radius)
        })
    }

    pub(super) fn capture_cost(&self, excess: DVec2) -> f64 {
        let (radius, energy) = self.capture;
        let depth = 2.0 * self.stops[self.stops.len() - 1].well.gm / radius;
        (excess.length_squared() + depth).sqrt() - (2.0 * energy + depth).sqrt()
    }

    /// The least Δv with the departure and each pass at these times, and each leg's excess velocities for it.
    pub(super) fn cheapest(&self, times: &[f64]) -> Option<(f64, Vec<[DVec2; 2]>)> {
        let first = self.excesses(0, [times[0], times[1]]);
        let mut ways: Vec<_> = first.map(|ends| (self.departure_cost(ends[0]), vec![ends])).collect();
        for leg in 1..self.stops.len() {
            let extended = |ends: [DVec2; 2]| {
                let well = self.stops[leg - 1].well;
                let costs = ways
                    .iter()
                    .map(|(cost, legs)| (cost + well.swing(legs[leg - 1][1], ends[0]).delta_v, legs));
                let (cost, legs) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
                Some((cost, [&legs[..], &[ends]].concat()))
            };
            ways = self.excesses(leg, [times[leg], times[leg + 1]]).filter_map(extended).collect();
        }
        let whole =
            ways.into_iter().map(|(cost, legs)| (cost + self.capture_cost(legs[legs.len() - 1][1]), legs));
        whole.filter(|(cost, _)| cost.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// A celestial with the mass of its moons added, moving as their barycentre does.
fn with_moons(ephemeris: &Ephemeris, id: CelestialId) -> Celestial {
    let planet = ephemeris.celestial(id);
    let (mut gm, mut offset, mut drift) = (planet.gm, DVec2::ZERO, DVec2::ZERO);
    for (_, moon) in ephemeris.celestials().filter(|&(moon, _)| ephemeris.parent_of(moon) == Some(id)) {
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
