//! Thrust through one tick, to second order: force and torque act at the heading and mass of the burn's middle.
//!
//! A burn's change of velocity is split in two. The first part is the mean over the tick, and goes into the chord
//! so that the body ends in the right place; the rest is added when the tick is over. A steady burn that gives Δv in
//! the first τ of a tick moves the body by Δv (dt − τ/2), so the share that is deferred is τ / 2 dt.

use glam::DVec2;
use periapse_geometry::direction;

use super::State;
use crate::body::Regime;
use crate::handle::Index;
use crate::motion::MotionDelta;
use crate::thrust::{Burn, Thrust};
use crate::{Event, Nozzle};

/// Impulses summed over a root's parts, in its frame; `deferred` is the share that waits for the end of the tick.
#[derive(Default)]
struct Impulses {
    linear: DVec2,
    angular: f64,
    deferred_linear: DVec2,
    deferred_angular: f64,
    burnt_mass: f64,
    burnt_moment: DVec2,
    burnt_inertia: f64,
    longest: f64,
}

impl State {
    pub(crate) fn thrust(&self, index: Index) -> Thrust {
        self.thrusts.get(&index).copied().unwrap_or(Thrust::NONE)
    }

    pub(crate) fn nozzles(&self, index: Index) -> &[Nozzle] {
        self.nozzles.get(&index).map_or(&[], Vec::as_slice)
    }

    /// The root must not be in a powered stride.
    pub(crate) fn set_thrust(&mut self, index: Index, thrust: Thrust, nozzles: &[Nozzle]) {
        self.note_push(self.root(index));
        self.end_thrust(index);
        let is_idle = thrust.force == DVec2::ZERO && thrust.torque == 0.0 && thrust.mass_flow == 0.0;
        if !is_idle
            && !self.body(index).is_fixed()
            && thrust.duration(self.body(index).mass, self.now().dt) != 0.0
        {
            self.thrusts.insert(index, thrust);
            self.nozzles.extend((!nozzles.is_empty()).then(|| (index, nozzles.to_vec())));
        }
    }

    pub(super) fn end_thrust(&mut self, index: Index) {
        self.thrusts.remove(&index);
        self.nozzles.remove(&index);
    }

    /// What a back pressure leaves of a part's thrust, if it has any.
    #[inline]
    fn thrust_against(&self, part: Index, pressure: f64) -> Option<Thrust> {
        let mut thrust = *self.thrusts.get(&part)?;
        for nozzle in if pressure > 0.0 { self.nozzles(part) } else { &[] } {
            let (force, torque) = nozzle.loss(pressure);
            (thrust.force, thrust.torque) = (thrust.force - force, thrust.torque - torque);
        }
        Some(thrust)
    }

    /// Whether any thrust needs single ticks.
    #[inline]
    pub(crate) fn has_burns(&self) -> bool {
        self.burning_roots().next().is_some()
    }

    /// Those that have thrust and no powered stride, once for each part that has it.
    #[inline]
    fn burning_roots(&self) -> impl Iterator<Item = Index> + '_ {
        self.thrusts.keys().map(|&index| self.root(index)).filter(|&root| self.powered_stride(root).is_none())
    }

    /// A part's force in its root's frame, and its arm there.
    #[inline]
    pub(super) fn force_on_root(&self, part: Index, thrust: &Thrust) -> (DVec2, DVec2) {
        match self.body(part).regime {
            Regime::Joined { mount, .. } => (direction(mount.angle).rotate(thrust.force), mount.offset),
            _ => (thrust.force, DVec2::ZERO),
        }
    }

    /// What thrust does to a root's centre of mass now, m/s².
    pub(crate) fn thrust_acceleration(&self, root: Index) -> DVec2 {
        let pressure = self.back_pressure(root);
        let force = |&part: &Index| Some(self.force_on_root(part, &self.thrust_against(part, pressure)?).0);
        self.parts(&root).iter().filter_map(force).reduce(|sum, force| sum + force).map_or(
            DVec2::ZERO,
            |force| {
                direction(self.turn_at(root, self.now()).heading_at(self.now())).rotate(force)
                    / self.mass_properties(root).mass
            },
        )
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
        let idle = |root| Burn {
            root,
            total: MotionDelta::default(),
            deferred: MotionDelta::default(),
            has_thrust: true,
        };
        burns.extend(self.burning_roots().map(idle));
        burns.sort_unstable_by_key(|burn| burn.root);
        burns.dedup_by_key(|burn| burn.root);
        for burn in burns {
            *burn = self.start_burn(burn.root);
        }
    }

    pub(super) fn start_burn(&mut self, root: Index) -> Burn {
        let burn = self.burn(root);
        let (velocity, spin) =
            (burn.total.velocity - burn.deferred.velocity, burn.total.spin - burn.deferred.spin);
        self.apply_burn_delta(root, MotionDelta { velocity, spin, ..MotionDelta::default() });
        burn
    }

    fn burn(&self, root: Index) -> Burn {
        let (body, now) = (self.body(root), self.now());
        let sum = self.impulses(root);
        let mass = body.mass - sum.burnt_mass / 2.0;
        let inertia = self.inertia(root) - sum.burnt_inertia / 2.0;
        // Half way, the centre of mass has moved away from the tanks that burn, and the torque is about that.
        let shift_moment = (sum.burnt_moment / (2.0 * mass)).perp_dot(sum.linear);
        let spin = (sum.angular + shift_moment) / inertia;
        // The mean heading over the burn. A spin that grows evenly by Δω in a time τ adds Δω τ/6 to it.
        let heading = body.turn.heading_at(now.plus(sum.longest / 2.0)) + spin * sum.longest / 6.0;
        let per_kg = direction(heading) / mass;
        Burn {
            root,
            has_thrust: true,
            total: MotionDelta { velocity: per_kg.rotate(sum.linear), spin, ..MotionDelta::default() },
            deferred: MotionDelta {
                velocity: per_kg.rotate(sum.deferred_linear),
                spin: (sum.deferred_angular + shift_moment / 2.0) / inertia,
                ..MotionDelta::default()
            },
        }
    }

    fn impulses(&self, root: Index) -> Impulses {
        let (dt, pressure) = (self.now().dt, self.back_pressure(root));
        let mut sum = Impulses::default();
        for &part in self.parts(&root) {
            let Some(thrust) = self.thrust_against(part, pressure) else { continue };
            let (force, arm) = self.force_on_root(part, &thrust);
            let seconds = thrust.duration(self.body(part).mass, dt);
            let (linear, angular) = (force * seconds, (thrust.torque + arm.perp_dot(force)) * seconds);
            let (mean_time_share, burnt) = (seconds / (2.0 * dt), thrust.mass_flow * seconds);
            sum.linear += linear;
            sum.angular += angular;
            sum.deferred_linear += linear * mean_time_share;
            sum.deferred_angular += angular * mean_time_share;
            sum.burnt_mass += burnt;
            sum.burnt_moment += arm * burnt;
            sum.burnt_inertia += burnt * (self.shape(part).inertia_per_kg() + arm.length_squared());
            sum.longest = sum.longest.max(seconds);
        }
        sum
    }

    /// Once the clock has moved on: gives a root the rest of its burn, takes the propellant, and steers. Returns a
    /// bound on the speed that this adds to the burn's total, at any point of the root.
    pub(crate) fn finish_burn(&mut self, burn: &Burn, events: &mut Vec<Event>) -> f64 {
        self.apply_burn_delta(burn.root, burn.deferred);
        if !burn.has_thrust {
            return 0.0;
        }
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
            self.end_thrust(part);
            self.note_push(burn.root);
        }
        let mut shift = self.follow_centre_of_mass(burn.root);
        let mut speed = 0.0;
        if self.steering_of(burn.root).is_some() {
            // Its jump of heading counts for half as much again.
            speed = 1.5 * self.steer(burn.root, events) * self.extent(burn.root);
            shift += self.follow_centre_of_mass(burn.root);
        }
        speed + shift * (1.0 / dt + self.body(burn.root).turn.spin.abs())
    }
}
