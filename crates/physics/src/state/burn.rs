//! Thrust through one tick, to second order: force and torque act at the heading and mass of the burn's middle.
//!
//! A burn's change of velocity is split in two. The first part is the mean over the tick, and goes into the chord
//! so that the body ends in the right place; the rest is added when the tick is over. A steady burn that gives Δv in
//! the first τ of a tick moves the body by Δv (dt − τ/2), so the share that is deferred is τ / 2 dt.

use glam::DVec2;
use periapse_geometry::direction;

use super::State;
use crate::Event;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::thrust::{Burn, Thrust};

/// Impulses summed over a root's parts, in its frame; `deferred` is the share that waits for the end of the tick.
#[derive(Default)]
struct Impulses {
    linear: DVec2,
    angular: f64,
    deferred_linear: DVec2,
    deferred_angular: f64,
    burnt_mass: f64,
    burnt_inertia: f64,
    longest: f64,
}

impl State {
    pub(crate) fn thrust(&self, index: Index) -> Thrust {
        self.thrusts.get(&index).copied().unwrap_or(Thrust::NONE)
    }

    pub(crate) fn set_thrust(&mut self, index: Index, thrust: Thrust) {
        let is_idle = thrust.force == DVec2::ZERO && thrust.torque == 0.0 && thrust.mass_flow == 0.0;
        if is_idle || thrust.duration(self.body(index).mass, self.now().dt) == 0.0 {
            self.thrusts.remove(&index);
        } else {
            self.thrusts.insert(index, thrust);
        }
    }

    #[inline]
    pub(crate) fn has_thrust(&self) -> bool {
        !self.thrusts.is_empty()
    }

    pub(crate) fn is_thrusting(&self, root: Index) -> bool {
        self.parts(&root).iter().any(|part| self.thrusts.contains_key(part))
    }

    pub(crate) fn thrusting_riders(&self) -> impl Iterator<Item = Index> + '_ {
        let roots = self.thrusts.keys().map(|&index| self.root(index));
        roots.filter(|&root| matches!(self.body(root).regime, Regime::Riding(_)))
    }

    /// Before the bodies are moved: works out each burn, and bends its root's chord. `burns` ends up sorted by root.
    pub(crate) fn start_burns(&mut self, burns: &mut Vec<Burn>) {
        burns.clear();
        let idle = |&index: &Index| Burn {
            root: self.root(index),
            total: MotionDelta::default(),
            deferred: MotionDelta::default(),
        };
        burns.extend(self.thrusts.keys().map(idle));
        burns.sort_unstable_by_key(|burn| burn.root);
        burns.dedup_by_key(|burn| burn.root);
        for burn in burns {
            *burn = self.burn(burn.root);
            let (velocity, spin) =
                (burn.total.velocity - burn.deferred.velocity, burn.total.spin - burn.deferred.spin);
            self.apply_delta(burn.root, MotionDelta { velocity, spin, ..MotionDelta::default() });
        }
    }

    fn burn(&self, root: Index) -> Burn {
        let (body, now) = (self.body(root), self.now());
        let sum = self.impulses(root);
        let mass = body.mass - sum.burnt_mass / 2.0;
        let inertia = self.inertia(root) - sum.burnt_inertia / 2.0;
        let spin = sum.angular / inertia;
        // The mean heading over the burn. A spin that grows evenly by Δω in a time τ adds Δω τ/6 to it.
        let heading = body.turn.heading_at(now.plus(sum.longest / 2.0)) + spin * sum.longest / 6.0;
        let per_kg = direction(heading) / mass;
        Burn {
            root,
            total: MotionDelta { velocity: per_kg.rotate(sum.linear), spin, ..MotionDelta::default() },
            deferred: MotionDelta {
                velocity: per_kg.rotate(sum.deferred_linear),
                spin: sum.deferred_angular / inertia,
                ..MotionDelta::default()
            },
        }
    }

    fn impulses(&self, root: Index) -> Impulses {
        let dt = self.now().dt;
        let mut sum = Impulses::default();
        for &part in self.parts(&root) {
            let Some(thrust) = self.thrusts.get(&part) else { continue };
            let (force, arm) = match self.body(part).regime {
                Regime::Joined { mount, .. } => (direction(mount.angle).rotate(thrust.force), mount.offset),
                _ => (thrust.force, DVec2::ZERO),
            };
            let seconds = thrust.duration(self.body(part).mass, dt);
            let (linear, angular) = (force * seconds, (thrust.torque + arm.perp_dot(force)) * seconds);
            let (mean_time_share, burnt) = (seconds / (2.0 * dt), thrust.mass_flow * seconds);
            sum.linear += linear;
            sum.angular += angular;
            sum.deferred_linear += linear * mean_time_share;
            sum.deferred_angular += angular * mean_time_share;
            sum.burnt_mass += burnt;
            sum.burnt_inertia += burnt * (self.shape(part).inertia_per_kg() + arm.length_squared());
            sum.longest = sum.longest.max(seconds);
        }
        sum
    }

    /// Once the clock has moved on: gives a root the rest of its burn, and takes the propellant.
    /// Returns how far that moved its centre of mass within it.
    pub(crate) fn finish_burn(&mut self, burn: &Burn, events: &mut Vec<Event>) -> f64 {
        self.apply_delta(burn.root, burn.deferred);
        let dt = self.now().dt;
        for number in 0..self.parts(&burn.root).len() {
            let part = self.parts(&burn.root)[number];
            let Some(&Thrust { mass_flow, dry_mass, .. }) = self.thrusts.get(&part) else { continue };
            let body = self.body_mut(part);
            if mass_flow == 0.0 || body.mass - mass_flow * dt > dry_mass {
                body.mass -= mass_flow * dt;
                continue;
            }
            body.mass = body.mass.min(dry_mass);
            if body.is_reported {
                events.push(Event::BurntOut { body: self.id(part) });
            }
            self.thrusts.remove(&part);
        }
        self.follow_centre_of_mass(burn.root)
    }
}
