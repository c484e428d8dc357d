//! How far a path is from the pass that ends a leg, in the usual B-plane terms: how far to the side of the celestial
//! it comes in, and when.
//!
//! Both are nearly linear in a burn, from a miss of millions of kilometres down to none. The side is worked out afresh
//! from the path's own velocity of arrival, so that the flyby turns it on to the next leg.

use glam::DVec2;
use periapse_physics::{CelestialId, Coast, Ephemeris, Tick};

use super::digest::Digest;
use super::model::{Centre, Waypoint};
use super::swing::Well;
use super::{Route, RouteLeg};
use crate::Conic;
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
    /// The path is followed among all the celestials until the tick `exact_until`, and from there in a digest.
    pub(super) fn follow(&self, mut coast: Coast, exact_until: Tick) -> (DVec2, Tick) {
        let pass_tick =
            |coast: &Coast, id| Pass::at(coast, id).periapsis_tick(coast.ephemeris().seconds_per_tick());
        if Pass::next(&mut coast, self.leg.to, self.measuring_radius(), exact_until).is_some() {
            return (self.miss_at(&coast), pass_tick(&coast, self.leg.to));
        }
        let mut digest = Digest::of(&coast, self.centre, seconds_to(&coast, self.leg.arrival));
        let Some(target) = self.in_digest(&digest, coast.tick()) else {
            return (DVec2::INFINITY, self.leg.arrival);
        };
        target.follow_to_pass(&mut digest.coast);
        (target.miss_at(&digest.coast), coast.tick().saturating_add(pass_tick(&digest.coast, target.leg.to)))
    }

    /// How far `coast` is from the celestial itself at the time of the pass, m: in distance from the centre, and round
    /// it. Many spheres of influence out, the B-plane turns with the miss, and this is the better guide.
    pub(super) fn rough_miss(&self, mut coast: Coast, exact_until: Tick) -> DVec2 {
        coast.advance_to(exact_until);
        let seconds = seconds_to(&coast, self.leg.arrival);
        let mut digest = Digest::of(&coast, self.centre, seconds);
        let Some(target) = self.in_digest(&digest, coast.tick()) else { return DVec2::INFINITY };
        // It stops short of where the celestial would bend it, and goes on along its conic.
        let coast = &mut digest.coast;
        coast.advance_to(((1.0 - UNBENT_SHARE) * target.leg.arrival as f64) as Tick);
        let planet = coast.ephemeris().celestial(target.leg.to).motion.into();
        let [own, theirs] = [(&*coast).into(), planet].map(|state| {
            Conic::around(coast.ephemeris(), target.centre, state)
                .state_after(seconds_to(coast, target.leg.arrival))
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

    fn in_digest(&self, digest: &Digest, origin: Tick) -> Option<Self> {
        let moved = |leg: RouteLeg| {
            Some(RouteLeg { to: digest.handle(leg.to)?, arrival: leg.arrival.saturating_sub(origin), ..leg })
        };
        let next = match self.next {
            Some(next) => Some(moved(next)?),
            None => None,
        };
        Some(Self { centre: digest.handle(self.centre)?, leg: moved(self.leg)?, next, ..*self })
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
        let nearest = velocities.min_by(|a, b| a.distance(planned).total_cmp(&b.distance(planned)));
        Some(nearest.unwrap_or(planned) - from.velocity)
    }
}

fn seconds_to(coast: &Coast, tick: Tick) -> f64 {
    (tick as f64 - coast.tick() as f64) * coast.ephemeris().seconds_per_tick()
}
