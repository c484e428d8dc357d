//! Beginning, reading and ending strides under thrust.
//!
//! Within one, the stored masses and mounts are those of its start, and the present ones are worked out when asked
//! for. Whatever changes the root must first put it back on single ticks.

use glam::DVec2;

use super::State;
use super::air::ThinAir;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::{Mount, Sample};
use crate::powered::{PoweredStride, Propulsion, SteeringTank};
use crate::thrust::{Burn, Thrust};

/// A root's mass, now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MassProperties {
    pub(crate) mass: f64,
    /// About the centre.
    pub(crate) inertia: f64,
    /// The centre of mass in the root's frame: its origin, except in a powered stride.
    pub(crate) centre: DVec2,
}

impl MassProperties {
    /// The motion of the centre of mass, from the root's.
    #[inline]
    pub(crate) fn centred(&self, root: Sample) -> Sample {
        if self.centre == DVec2::ZERO {
            root
        } else {
            root.at_mount(Mount { offset: self.centre, angle: 0.0 })
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn powered_stride(&self, root: Index) -> Option<&PoweredStride> {
        if let Regime::Powered(stride) = &self.body(root).regime { Some(stride) } else { None }
    }

    /// A solid body's own mass, now.
    #[inline]
    pub(crate) fn mass(&self, index: Index) -> f64 {
        let root = self.root(index);
        let burnt = |powered: &PoweredStride| {
            self.flow_from(index, root, powered) * self.now().seconds_since(powered.stride.start)
        };
        self.body(index).mass - self.powered_stride(root).map_or(0.0, burnt)
    }

    /// kg/s.
    pub(super) fn flow_from(&self, part: Index, root: Index, powered: &PoweredStride) -> f64 {
        let steers =
            powered.steering_flow > 0.0 && self.steering_of(root).is_some_and(|(tank, _)| tank == part);
        self.thrust(part).mass_flow + if steers { powered.steering_flow } else { 0.0 }
    }

    #[inline]
    pub(crate) fn mass_properties(&self, root: Index) -> MassProperties {
        if self.powered_stride(root).is_none() {
            return MassProperties {
                mass: self.body(root).mass,
                inertia: self.inertia(root),
                centre: DVec2::ZERO,
            };
        }
        let (mut mass, mut moment, mut inertia) = (0.0, DVec2::ZERO, 0.0);
        for &part in self.parts(&root) {
            let (own, arm) = (self.mass(part), self.mount(part).offset);
            mass += own;
            moment += arm * own;
            inertia += own * (self.shape(part).inertia_per_kg() + arm.length_squared());
        }
        let centre = moment / mass;
        MassProperties { mass, inertia: inertia - mass * centre.length_squared(), centre }
    }

    /// Between ticks: gives a root under thrust its next stride, or else leaves it on single ticks for a while.
    /// Returns whether the broad phase must look at it again.
    pub(super) fn renew_powered_stride(&mut self, root: Index) -> bool {
        let before = self.powered_stride(root).map(|powered| powered.allowance);
        let start = self.settle(root);
        let steering = self.steering_of(root).map(|(part, steering)| {
            let Thrust { mass_flow, dry_mass, .. } = self.thrust(part);
            SteeringTank {
                steering,
                propellant: self.body(part).mass - dry_mass.max(steering.dry_mass),
                flow: mass_flow,
            }
        });
        let (propulsion, allowance) = (self.propulsion(root), before.unwrap_or(0.0));
        let medium = self.medium(root, start);
        let air = medium.as_ref().and_then(ThinAir::of);
        let next = medium.and_then(|medium| {
            PoweredStride::new(
                &self.ephemeris,
                start,
                &propulsion,
                steering,
                (medium, allowance),
                self.kernels,
            )
        });
        let is_changed = before != next.as_ref().map(|next| next.allowance);
        match next {
            Some(next) => {
                self.note_thin_air(root, start.heading, air);
                self.set_regime(root, Regime::Powered(Box::new(next)));
            }
            None if before.is_some() => self.set_ticking_from(root, start),
            None => self.note_push(root),
        }
        is_changed
    }

    /// Between ticks: puts a root on single ticks if it is in a powered stride, and returns whether it was.
    pub(crate) fn end_powered_stride(&mut self, root: Index) -> bool {
        let is_powered = self.powered_stride(root).is_some();
        if is_powered {
            let sample = self.settle(root);
            self.set_ticking_from(root, sample);
        }
        is_powered
    }

    /// Within a tick: the same, as if it had been done before the tick began. Returns the root's burn in this tick.
    pub(crate) fn end_powered_stride_in_tick(&mut self, root: Index) -> Option<Burn> {
        self.end_powered_stride(root).then(|| {
            let burn = self.start_burn(root);
            self.step_one(root);
            burn
        })
    }

    /// Stores what a powered stride has burnt, and returns the motion of the centre of mass. A root that was in one
    /// must be given a new regime at once.
    fn settle(&mut self, root: Index) -> Sample {
        let sample = self.sample(root, 0.0);
        if self.powered_stride(root).is_none() {
            return sample;
        }
        for number in 0..self.parts(&root).len() {
            let part = self.parts(&root)[number];
            self.body_mut(part).mass = self.mass(part);
        }
        let offset = self.recentre(root);
        let sample = Sample { position: sample.position.normalised(), ..sample };
        if offset == DVec2::ZERO { sample } else { sample.at_mount(Mount { offset, angle: 0.0 }) }
    }

    fn propulsion(&self, root: Index) -> Propulsion {
        let mut sum = Propulsion {
            mass: self.body(root).mass,
            inertia: self.inertia(root),
            endurance: f64::INFINITY,
            extent: self.extent(root),
            has_parts: self.body(root).is_hidden_root,
            ..Propulsion::default()
        };
        for &part in self.parts(&root) {
            let Some(thrust) = self.thrusts.get(&part) else { continue };
            let (force, arm) = self.force_on_root(part, thrust);
            sum.force += force;
            sum.torque += thrust.torque + arm.perp_dot(force);
            sum.mass_flow += thrust.mass_flow;
            sum.moment_flow += arm * thrust.mass_flow;
            sum.inertia_flow += thrust.mass_flow * (self.shape(part).inertia_per_kg() + arm.length_squared());
            sum.endurance = thrust.duration(self.body(part).mass, sum.endurance);
        }
        sum
    }
}
