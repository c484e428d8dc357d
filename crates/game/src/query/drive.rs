//! All the thrusters that one craft's keys and autopilot fire, as one layout.

use glam::DVec2;
use periapse_pilot::{Allocator, Handling, Thruster};

use super::Craft;
use super::plumbing::Plumbing;
use crate::{Fitting, ThrusterKind};

/// What is left of a stalled engine's thrust, so that its exhaust speed is not 0.
const LEAST_THRUST_SHARE: f64 = 1e-6;

/// The share of the pressure at which its engines stall to which that of the air is rounded up.
const PRESSURE_STEP: f64 = 0.002;

/// The thrusters of a craft's [`Plumbing`], part after part, in its axes and about its assembly's centre of mass.
#[derive(Clone)]
pub(crate) struct Drive<'a> {
    pub(crate) plumbing: Plumbing<'a>,
    /// One that is not lit, has nothing to burn or is knocked out keeps its place but has no thrust.
    pub(crate) layout: Vec<Thruster>,
    /// For each thruster, its part and its kind.
    pub(crate) origins: Vec<(usize, ThrusterKind)>,
}

impl<'a> Drive<'a> {
    pub(crate) fn of(craft: Craft<'a>) -> Self {
        let (plumbing, centre) = (Plumbing::of(craft), craft.assembly_centre());
        // A design is described by its thrusters even with nothing in its tanks.
        let is_empty = plumbing.parts.iter().all(|part| part.propellant <= 0.0);
        let (mut layout, mut origins) = (Vec::new(), Vec::new());
        for (index, part) in plumbing.parts.iter().enumerate() {
            let [has_main, has_rcs] =
                [ThrusterKind::Main, ThrusterKind::Rcs].map(|kind| !plumbing.tanks(index, kind).is_empty());
            let class = part.craft.class();
            let thrusters = class.thrusters.iter().zip(part.craft.class.layout().iter().copied());
            for (place, (spec, mut thruster)) in thrusters.enumerate() {
                thruster.position = part.pose.transform_point(thruster.position) - centre;
                thruster.direction = part.pose.transform_vector(thruster.direction);
                let is_fed = is_empty || if spec.kind == ThrusterKind::Main { has_main } else { has_rcs };
                if !is_fed || part.craft.knocked_out().contains(&Fitting::Thruster(place)) {
                    thruster.thrust = 0.0;
                }
                layout.push(thruster);
                origins.push((index, spec.kind));
            }
        }
        Self { plumbing, layout, origins }
    }

    pub(crate) fn craft(&self) -> Craft<'a> {
        self.plumbing.parts[0].craft
    }

    pub(crate) fn is_main(&self, thruster: usize) -> bool {
        self.origins[thruster].1 == ThrusterKind::Main
    }

    pub(crate) fn allocator(&self) -> Allocator {
        Allocator::new(&self.layout).preferring(|thruster| self.is_main(thruster))
    }

    pub(crate) fn handling(&self, allocator: &Allocator) -> Handling {
        Handling::of(allocator, |thruster| self.is_main(thruster))
    }

    /// The pressure at which each thruster has no thrust left, Pa.
    fn stall_pressures(&self) -> impl Iterator<Item = f64> + use<'a> {
        let specs: Vec<_> =
            self.plumbing.parts.iter().flat_map(|part| &part.craft.class().thrusters).collect();
        specs.into_iter().map(|spec| spec.stall_pressure().unwrap_or(f64::INFINITY))
    }

    /// That of its main engines together, while none of them has stalled.
    pub(crate) fn stall_pressure(&self) -> f64 {
        let mains = self
            .layout
            .iter()
            .zip(self.stall_pressures())
            .enumerate()
            .filter(|&(index, _)| self.is_main(index));
        let (thrust, loss) = mains.fold((0.0, 0.0), |(sum, loss), (_, (engine, stall))| {
            (sum + engine.thrust, loss + engine.thrust / stall)
        });
        if loss > 0.0 { thrust / loss } else { f64::INFINITY }
    }

    /// The same drive with the thrust that the air now leaves it, and the same flows.
    pub(crate) fn in_present_air(mut self) -> Self {
        let Some(flow) = self.craft().airflow() else { return self };
        // Rounding spares a new measure of the handling in each period. The thrust is then understated a little.
        let step = PRESSURE_STEP * self.stall_pressure();
        let pressure = if step.is_finite() { (flow.pressure / step).ceil() * step } else { flow.pressure };
        let stalls = self.stall_pressures();
        for (thruster, stall) in self.layout.iter_mut().zip(stalls) {
            let share = (1.0 - pressure / stall).max(LEAST_THRUST_SHARE);
            (thruster.thrust, thruster.exhaust_speed) =
                (thruster.thrust * share, thruster.exhaust_speed * share);
        }
        self
    }

    /// The same drive with each thruster placed to a 256th of the craft's radius.
    pub(crate) fn rounded(mut self) -> Self {
        let step = self.craft().radius() / 256.0;
        self.layout
            .iter_mut()
            .for_each(|thruster| thruster.position = (thruster.position / step).round() * step);
        self
    }

    /// The same drive about a centre that has moved by `shift`, in axes whose +x lies along `forward`.
    pub(crate) fn seen_from(mut self, shift: DVec2, forward: DVec2) -> Self {
        let turn_back = DVec2::new(forward.x, -forward.y);
        for thruster in &mut self.layout {
            thruster.position = turn_back.rotate(thruster.position - shift);
            thruster.direction = turn_back.rotate(thruster.direction);
        }
        self
    }
}

impl Craft<'_> {
    /// An allocator for its [layout](Self::layout).
    pub fn allocator(self) -> Allocator {
        Drive::of(self).allocator()
    }

    /// Its thrusters, placed from the [assembly's](Self::assembly) centre, in its own axes. Those of its stages
    /// follow, and then any [docked ones](Self::uses_docked_thrusters) that it uses. An engine that is not lit, or
    /// whose tank is dry while others are not, has no thrust here.
    pub fn layout(self) -> Vec<Thruster> {
        Drive::of(self).layout
    }
}
