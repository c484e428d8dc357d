//! How far a path is from the pass that ends a leg, in the usual B-plane terms: how far to the side of the celestial
//! it comes in, and when.
//!
//! Both are nearly linear in a burn, from a miss of millions of kilometres down to none. The side is worked out afresh
//! from the path's own velocity of arrival, so that the flyby turns it on to the next leg.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::model::{Centre, Waypoint};
use super::swing::Well;
use super::{Route, RouteLeg};
use crate::Conic;
use crate::planning::coarse::for_looking_ahead;
use crate::planning::pass::Pass;

/// The pass is measured at this many times its periapsis, so that a trial never dives through the celestial.
const MEASURING_SHARE: f64 = 3.0;
/// A rough miss leaves out the celestial's own pull over this share of the way.
const UNBENT_SHARE: f64 = 0.05;

/// One leg's pass, and the leg that is to follow from it.
#[derive(Clone, Copy)]
pub(super) struct PassTarget {
    pub(super) centre: CelestialId,
    pub(super) leg: RouteLeg,
    next: Option<RouteLeg>,
    well: Well,
    /// The radius of the sphere of influence that it passes through, m.
    pub(super) sphere: f64,
    /// How late a path may be, in ticks.
    overtime: Tick,
}

impl PassTarget {
    pub(super) fn new(route: &Route, index: usize, ephemeris: &Ephemeris) -> Option<Self> {
        let (leg, next) = (*route.legs.get(index)?, route.legs.get(index + 1).copied());
        let well = Waypoint::new(ephemeris, leg.to, route.centre).well;
        Some(Self {
            centre: route.centre,
            leg,
            next,
            well,
            sphere: ephemeris.sphere_of_influence(leg.to),
            overtime: leg.arrival.saturating_sub(route.start_of(index)) / 4,
        })
    }

    /// A trial burn larger than this has gone astray, m/s.
    pub(super) fn most_delta_v(&self) -> f64 {
        3.0 * self.leg.orbit.state().velocity.length()
    }

    /// The miss of `coast`, m: to the side, and along its way. The end of the last leg may come when it will. Also the
    /// tick of its pass.
    ///
    /// The path is followed among all the celestials until the tick `exact_until`, and from there with quick moons
    /// merged into their planets.
    pub(super) fn follow(&self, mut coast: Coast, exact_until: Tick) -> (DVec2, Tick) {
        if Pass::next(&mut coast, self.leg.to, self.measuring_radius(), exact_until).is_none() {
            coast = for_looking_ahead(coast, self.leg.arrival, Some(self.leg.to));
            self.follow_to_pass(&mut coast);
        }
        (
            self.miss_at(&coast),
            Pass::at(&coast, self.leg.to).periapsis_tick(coast.ephemeris().seconds_per_tick()),
        )
    }

    /// How far `coast` is from the celestial itself at the time of the pass, m: in distance from the centre, and round
    /// it. Many spheres of influence out, the B-plane turns with the miss, and this is the better guide.
    pub(super) fn rough_miss(&self, mut coast: Coast, exact_until: Tick) -> DVec2 {
        let RouteLeg { to, arrival, .. } = self.leg;
        coast.advance_to(exact_until);
        let mut coast = for_looking_ahead(coast, arrival, Some(to));
        // It stops short of where the celestial would bend it, and goes on along its conic.
        coast.advance_to(arrival - (UNBENT_SHARE * arrival.saturating_sub(exact_until) as f64) as Tick);
        let planet = coast.ephemeris().celestial(to).motion.into();
        let [own, theirs] = [(&coast).into(), planet].map(|state| {
            Conic::around(coast.ephemeris(), self.centre, state)
                .state_after(seconds_to(&coast, arrival))
                .position
        });
        let angle = libm::atan2(theirs.perp_dot(own), theirs.dot(own));
        DVec2::new(own.length() - theirs.length(), angle * theirs.length())
    }

    fn measuring_radius(&self) -> f64 {
        MEASURING_SHARE * self.leg.periapsis
    }

    /// A path that is late is followed on for as long as it comes nearer.
    fn follow_to_pass(&self, coast: &mut Coast) {
        let (id, radius) = (self.leg.to, self.measuring_radius());
        let mut found = Pass::next(coast, id, radius, self.leg.arrival);
        let latest = self.leg.arrival + self.overtime;
        while found.is_none() && coast.tick() < latest && Pass::at(coast, id).conic.state().range_rate() < 0.0
        {
            found = Pass::next(coast, id, radius, coast.stride_end().min(latest));
        }
    }

    /// The miss of a coast that has been brought to the pass.
    fn miss_at(&self, coast: &Coast) -> DVec2 {
        let (leg, pass) = (self.leg, Pass::at(coast, self.leg.to));
        let (incoming, sense) = (pass.excess_in(), if leg.clockwise { -1.0 } else { 1.0 });
        let speed =
            if incoming == DVec2::ZERO { pass.conic.state().velocity.length() } else { incoming.length() };
        // While the path is still far out its velocity says little, so the aim stays near the route's own.
        let periapsis = self.excess_out(coast).map_or(leg.periapsis, |outgoing| {
            self.well.swing(incoming, outgoing).periapsis.clamp(0.5 * leg.periapsis, 2.0 * leg.periapsis)
        });
        let late = self.next.map_or(0.0, |_| pass.seconds_to_periapsis() - seconds_to(coast, leg.arrival));
        DVec2::new(pass.momentum_error(periapsis, sense) / speed, late * speed)
    }

    /// The excess velocity with which the next leg should leave, by the celestials as they are on `coast`, which is
    /// near the pass. None after the last leg.
    pub(super) fn excess_out(&self, coast: &Coast) -> Option<DVec2> {
        let (next, ephemeris) = (self.next?, coast.ephemeris());
        let [start, end] = [self.leg.arrival, next.arrival].map(|tick| seconds_to(coast, tick));
        let planet = Conic::around(ephemeris, self.centre, ephemeris.celestial(self.leg.to).motion.into());
        let (from, to) = (
            planet.state_after(start),
            Waypoint::new(ephemeris, next.to, self.centre).orbit.state_after(end),
        );
        let planned = next.orbit.state().velocity;
        let velocities =
            Centre::new(ephemeris, self.centre).arcs(from, to.position, end - start).map(|arc| arc.departure);
        // A far, quick planet may have been merged away, and then the route's own figure must do.
        let velocities = velocities.filter(|_| ephemeris.celestial(next.to).gm > 0.0);
        let nearest = velocities.min_by(|a, b| a.distance(planned).total_cmp(&b.distance(planned)));
        Some(nearest.unwrap_or(planned) - from.velocity)
    }
}

fn seconds_to(coast: &Coast, tick: Tick) -> f64 {
    (tick as f64 - coast.tick() as f64) * coast.ephemeris().seconds_per_tick()
}
