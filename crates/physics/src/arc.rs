//! One body's true path through a tick, by [substeps](crate::substep), and its meetings with crushing surfaces.
//!
//! Contact sweeps along chords, which say nothing of an arc that goes half round a celestial in the tick. And a bounce
//! would fly straight for the rest of it, out of a well that it could never climb. So here the surface is found along
//! the arc, and the arc goes on after the bounce.

use glam::DVec2;
use periapse_geometry::direction;

use crate::compensated::Compensated;
use crate::handle::Index;
use crate::series::Series;
use crate::stride::add_steady_forces;
use crate::substep::{MAX_SUBSTEPS, Pieces, SUBSTEP_SHARE};
use crate::{CelestialId, Ephemeris, Kernels, Material};

/// A substep near a surface is tried at so many points. They are under 1/128 of the radius apart, so a graze that is
/// missed is shallower than about 1e-5 of it.
const SAMPLES: u32 = 4;
const BISECTIONS: u32 = 48;
/// A body stays where it strikes if it would bounce less high than this share of the radius.
const LEAST_HOP: f64 = 1e-3;
/// A closing speed under this share of a low orbit's is rounding, which must not hold down a body that lifts off.
const LEAST_CLOSING: f64 = 1e-10;

/// What an arc needs to know of a solid body.
pub(crate) struct Hull<'a> {
    /// How far it reaches from its centre, m.
    pub(crate) extent: f64,
    /// How far its outline is from a point, which is measured from its centre so many seconds into the tick.
    pub(crate) distance: &'a dyn Fn(DVec2, f64) -> f64,
    /// Against a celestial.
    pub(crate) material: Material,
}

/// One root's arc through the present tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substepped {
    pub(crate) root: Index,
    pub(crate) start: (Compensated, DVec2),
    /// What its burn gives on average, m/s², and the part of that which is added after the tick, m/s.
    pub(crate) push: DVec2,
    pub(crate) deferred: DVec2,
    pub(crate) end: ArcEnd,
    /// As it was given to contact.
    pub(crate) chord: (Compensated, DVec2),
    /// It has no arc unless it is struck.
    pub(crate) is_resting: bool,
}

/// What contact does to a body in a tick: the time into that, and the changes of position and velocity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub(crate) seconds: f64,
    pub(crate) shift: DVec2,
    pub(crate) kick: DVec2,
}

/// A meeting with a crushing surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub(crate) celestial: CelestialId,
    /// Into the tick.
    pub(crate) seconds: f64,
    /// Of the body's centre: in the world, and from the celestial's.
    pub(crate) position: DVec2,
    pub(crate) arm: DVec2,
    /// Of the ground under it, m.
    pub(crate) radius: f64,
    /// Over that ground, just before.
    pub(crate) velocity: DVec2,
}

impl Strike {
    pub(crate) fn closing_speed(&self) -> f64 {
        -self.velocity.dot(self.arm.normalize_or(DVec2::X))
    }
}

/// How an arc ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArcEnd {
    pub(crate) state: (Compensated, DVec2),
    pub(crate) hardest: Option<Strike>,
    /// The strike after which it stayed on the ground.
    pub(crate) landing: Option<Strike>,
}

/// A body that is being flown through the ephemeris' present tick.
pub(crate) struct ArcFlight<'a> {
    ephemeris: &'a Ephemeris,
    pieces: Pieces<'a>,
    /// With none it is a point, which passes through surfaces.
    hull: Option<Hull<'a>>,
    /// Thrust and drag, m/s².
    push: DVec2,
    kernels: Kernels,
    seconds: f64,
    taken: u32,
    so_far: ArcEnd,
}

impl<'a> ArcFlight<'a> {
    pub(crate) fn new(
        ephemeris: &'a Ephemeris,
        state: (Compensated, DVec2),
        push: DVec2,
        hull: Option<Hull<'a>>,
        kernels: Kernels,
    ) -> Self {
        let so_far = ArcEnd { state, hardest: None, landing: None };
        Self { ephemeris, pieces: ephemeris.pieces(), hull, push, kernels, seconds: 0.0, taken: 0, so_far }
    }

    /// Flies to `seconds` into the tick.
    pub(crate) fn velocity_at(&mut self, seconds: f64) -> DVec2 {
        self.fly_to(seconds);
        self.so_far.state.1
    }

    /// Flies to a blow, and takes it.
    pub(crate) fn push(&mut self, Blow { seconds, shift, kick }: Blow) {
        self.fly_to(seconds);
        let (position, velocity) = self.so_far.state;
        self.so_far.state = (position.plus(shift), velocity + kick);
    }

    /// Flies the rest of the tick.
    pub(crate) fn finish(mut self) -> ArcEnd {
        let (now, dt) = (self.ephemeris.now(), self.ephemeris.seconds_per_tick());
        self.fly_to(dt);
        if let Some(Strike { celestial, seconds, arm, .. }) = self.so_far.landing {
            let spin = self.ephemeris.record(celestial).turn.spin;
            let arm = direction(spin * (dt - seconds)).rotate(arm);
            let (centre, velocity) = self.ephemeris.state(celestial, now.plus_ticks(1));
            self.so_far.state = (centre.plus(arm), velocity + arm.perp() * spin);
        }
        self.so_far
    }

    fn fly_to(&mut self, until: f64) {
        while self.seconds < until && self.so_far.landing.is_none() {
            if self.seconds >= self.pieces.end {
                self.pieces.next();
                continue;
            }
            let (position, velocity) = self.so_far.state;
            let (mut path, since) = (Series::starting(position, velocity), self.seconds - self.pieces.start);
            self.taken += 1;
            // The celestials' substeps cut the body's, so it is allowed as many more.
            let is_spent = self.taken > 2 * MAX_SUBSTEPS;
            if is_spent && self.hull.is_some() {
                return self.capture(&path);
            }
            if is_spent || self.is_buried(&path) {
                (self.so_far.state, self.seconds) = (path.state(until - self.seconds), until);
                return;
            }
            let time_scale = add_steady_forces(
                &mut path,
                self.ephemeris,
                (&self.pieces.records, since),
                self.push,
                self.kernels,
            );
            let end = until.min(self.pieces.end).min(self.seconds + SUBSTEP_SHARE * time_scale);
            let span = end - self.seconds;
            let strikes =
                self.ephemeris.ids().filter_map(|id| Some((self.time_of_strike(&path, id, span)?, id)));
            match strikes.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((after, id)) => self.bounce(&path, id, after),
                None => (self.so_far.state, self.seconds) = (path.state(span), end),
            }
        }
    }

    /// A path that starts now, as a celestial sees it `after` so many seconds.
    fn relative(&self, path: &Series, id: CelestialId, after: f64) -> (DVec2, DVec2) {
        let origin = self.pieces.records[id.index()].path.state(self.seconds - self.pieces.start + after);
        (path.position(after).minus(origin.0), path.velocity(after) - origin.1)
    }

    /// Whether it is deep inside a surface that does not stop it here. It then goes straight, clear of the centre's
    /// endless pull, and leaves the rest to contact.
    fn is_buried(&self, path: &Series) -> bool {
        self.ephemeris.ids().any(|id| {
            let distance = self.relative(path, id, 0.0).0.length();
            distance < self.ephemeris.bedrock_radius(id) / 2.0
                && (distance == 0.0 || self.solid_to(id).is_none())
        })
    }

    fn solid_to(&self, id: CelestialId) -> Option<&Hull<'a>> {
        self.hull
            .as_ref()
            .filter(|_| self.ephemeris.record(id).is_crushing(self.ephemeris.seconds_per_tick()))
    }

    /// The radius of the ground under a body at `arm` from the centre, and the gap from that to its outline.
    fn ground(&self, hull: &Hull, id: CelestialId, arm: DVec2, after: f64) -> (f64, f64) {
        let (record, seconds) = (self.ephemeris.record(id), self.seconds + after);
        let radius = self.ephemeris.terrain(id).map_or(record.radius, |terrain| {
            let heading = record.turn.heading_at(self.ephemeris.now().plus(seconds));
            terrain.radius_under(direction(-heading).rotate(arm))
        });
        (radius, (hull.distance)(-arm, seconds) - radius)
    }

    /// How soon, within `span`, the outline is in a crushing surface and closing.
    fn time_of_strike(&self, path: &Series, id: CelestialId, span: f64) -> Option<f64> {
        let reach = self.ephemeris.top_radius(id) + self.hull.as_ref()?.extent;
        // A substep changes the distance by little more than its share.
        if (1.0 - 2.0 * SUBSTEP_SHARE) * self.relative(path, id, 0.0).0.length() > reach {
            return None;
        }
        let (hull, gm) = (self.solid_to(id)?, self.ephemeris.record(id).gm);
        let has_struck = |after: f64| {
            let (arm, velocity) = self.relative(path, id, after);
            arm.length_squared() < reach * reach
                && -arm.dot(velocity) > LEAST_CLOSING * (gm * arm.length()).sqrt()
                && self.ground(hull, id, arm, after).1 < 0.0
        };
        let sample = |number: u32| span * f64::from(number) / f64::from(SAMPLES);
        let first = (0..=SAMPLES).find(|&number| has_struck(sample(number)))?;
        let (mut clear, mut struck) = (sample(first.saturating_sub(1)), sample(first));
        for _ in 0..if first > 0 { BISECTIONS } else { 0 } {
            let middle = clear.midpoint(struck);
            *(if has_struck(middle) { &mut struck } else { &mut clear }) = middle;
        }
        Some(struck)
    }

    /// Puts it on the ground that is under it `after` so many seconds, with the velocity of that ground.
    fn strike(&mut self, path: &Series, id: CelestialId, after: f64) -> Option<Strike> {
        let (arm, velocity) = self.relative(path, id, after);
        let (radius, gap) = self.ground(self.hull.as_ref()?, id, arm, after);
        let lift = arm.normalize_or(DVec2::X) * -gap;
        let (position, arm) = (path.position(after).plus(lift), arm + lift);
        let velocity = velocity - arm.perp() * self.ephemeris.record(id).turn.spin;
        self.seconds += after;
        self.so_far.state = (position, path.velocity(after) - velocity);
        let strike = Strike {
            celestial: id,
            seconds: self.seconds,
            position: position.rounded(),
            arm,
            radius,
            velocity,
        };
        if self.so_far.hardest.is_none_or(|hardest| strike.closing_speed() > hardest.closing_speed()) {
            self.so_far.hardest = Some(strike);
        }
        Some(strike)
    }

    /// Newton's restitution and Coulomb's friction, both through the centre of mass: a blow at orbital speed on a
    /// corner would spin a hull far faster than ticks can follow.
    fn bounce(&mut self, path: &Series, id: CelestialId, after: f64) {
        let (Some(strike), Some(hull)) = (self.strike(path, id, after), &self.hull) else { return };
        let (up, closing) = (strike.arm.normalize_or(DVec2::X), strike.closing_speed());
        let (rebound, sliding) = (hull.material.restitution * closing, up.perp_dot(strike.velocity));
        let sliding =
            (sliding.abs() - hull.material.friction * (closing + rebound)).max(0.0).copysign(sliding);
        let orbital = self.ephemeris.record(id).gm / strike.arm.length();
        if rebound * rebound <= 2.0 * LEAST_HOP * orbital && sliding * sliding <= orbital {
            self.so_far.landing = Some(strike);
        }
        self.so_far.state.1 += up * rebound + up.perp() * sliding;
    }

    /// An orbit that needs more substeps than there are is ended on the celestial whose tide is strongest, as a blow at
    /// its whole speed.
    fn capture(&mut self, path: &Series) {
        let tide = |id: CelestialId| {
            let distance = self.relative(path, id, 0.0).0.length();
            self.ephemeris.record(id).gm / (distance * distance * distance)
        };
        let Some(id) = self.ephemeris.ids().max_by(|&a, &b| tide(a).total_cmp(&tide(b))) else { return };
        let head_on = |strike: Strike| Strike {
            velocity: strike.arm.normalize_or(DVec2::X) * -strike.velocity.length(),
            ..strike
        };
        self.so_far.landing = self.strike(path, id, 0.0).map(head_on);
        self.so_far.hardest = self.so_far.landing;
    }
}
