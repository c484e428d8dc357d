//! Heights above the real ground, sites, and when to brake for it.

use std::f64::consts::FRAC_PI_2;

use periapse_geometry::direction;
use periapse_orbits::{Braking, Lander};
use periapse_physics::{Celestial, Motion};

use super::planning::legs;
use super::{Craft, Drive, Object};
use crate::{Anchor, Game, Site, SiteId};

impl Game {
    /// One site, if there is such a one.
    pub fn site(&self, id: SiteId) -> Option<&Site> {
        self.scenario.celestials.get(id.celestial.index())?.appearance.sites.get(id.index)
    }

    /// The middle of a site on the turning ground. Its heading is straight up.
    pub fn site_motion(&self, id: SiteId) -> Option<Motion> {
        self.site(id)?;
        self.site_motion_on(self.world.celestial(id.celestial), id)
    }

    /// The origin and the +x axis of an anchor, a fraction of the way through the next tick. None if it is gone.
    pub fn anchor_motion(&self, anchor: Anchor, fraction: f64) -> Option<Motion> {
        match anchor {
            Anchor::Scene => Some(Motion::default()),
            Anchor::Body(id) => Some(self.object(self.state.bodies.last_successor(id))?.motion_at(fraction)),
            Anchor::Site(id) => {
                self.site(id)?;
                let site = self.site_motion_on(self.world.celestial_at(id.celestial, fraction), id)?;
                Some(Motion { heading: site.heading - FRAC_PI_2, ..site })
            }
        }
    }

    fn site_motion_on(&self, celestial: Celestial, id: SiteId) -> Option<Motion> {
        let angle = self.site(id)?.angle_deg.to_radians();
        let height =
            self.world.ephemeris().terrain(id.celestial).map_or(0.0, |terrain| terrain.height(angle));
        let heading = celestial.motion.heading + angle;
        let position = celestial.motion.position + direction(heading) * (celestial.radius + height);
        Some(Motion {
            position,
            velocity: celestial.motion.velocity_at(position),
            heading,
            spin: celestial.motion.spin,
        })
    }
}

impl Object<'_> {
    /// The height of its centre of mass above its primary's ground, or above a structure that is under it, m.
    pub fn altitude(self) -> Option<f64> {
        Some(self.game.world.ephemeris().altitude(self.primary()?, self.motion().position))
    }

    /// Whether it rests within a site's width.
    pub fn is_at_site(self, id: SiteId) -> bool {
        let Some((site, middle)) = self.game.site(id).zip(self.game.site_motion(id)) else { return false };
        let celestial = self.game.world.celestial(id.celestial);
        let [own, theirs] = [self.motion(), middle].map(|motion| motion.position - celestial.motion.position);
        let angle = libm::atan2(own.perp_dot(theirs).abs(), own.dot(theirs));
        self.resting_on() == Some(id.celestial) && angle * celestial.radius <= site.width / 2.0
    }
}

impl Craft<'_> {
    /// The site that it has selected on its target.
    pub fn site(self) -> Option<SiteId> {
        self.state.site().filter(|&id| self.game.site(id).is_some())
    }

    /// When it must brake for its primary's ground, if it is on its way down there and has an engine that can burn.
    ///
    /// It flies the descent several times over, which takes a good part of a millisecond.
    pub fn braking(self) -> Option<Braking> {
        let (world, orbit) = (&self.game.world, self.orbit().filter(|_| self.resting_on().is_none())?);
        let rocket = Some(self.staged_rocket()).filter(|rocket| rocket.delta_v() > 0.0)?;
        if orbit.conic.periapsis() > world.ephemeris().clear_radius(orbit.around) {
            return None;
        }
        let drive = Drive::of(self);
        let axis = drive.handling(&drive.allocator()).axis;
        let lander = Lander::new(&rocket, legs(self, axis))
            .in_air(world.drag_area(self.body(), -axis), drive.stall_pressure());
        lander.braking(world.ephemeris(), orbit.around, self.assembly().motion.into())
    }
}
