//! From a wanted force and torque to a setting for each thruster.
//!
//! The unknowns of one linear programme are the newtons along each *ray* (a way that a thruster can push: straight,
//! swung, or in reverse) and how much of the wanted force and torque is *delivered*:
//!
//! ```text
//! Σ rays − delivered force − delivered torque + side effects = 0  three rows: x, y, torque
//! Σ a thruster's forward rays ≤ its thrust                        one row for each gimbal
//! ```
//!
//! Rewards rank torque above force above propellant, so a craft that is asked too much keeps its heading and pushes
//! less, still in the wanted direction. A pseudo-inverse would be simpler, but knows neither that thrusters only
//! push nor that they saturate.

use glam::DVec2;

use crate::simplex::LinearProgramme;
use crate::{Firing, Thruster, Wrench};

/// The reward for a newton delivered, where a newton from the thirstiest thruster costs 1.
const FORCE_REWARD: f64 = 1e4;
/// The reward for torque, per newton at the longest lever.
const TORQUE_REWARD: f64 = 1e8;
/// The cost of a newton to one side, as a share of the reward: thrusters within about 55° of a direction serve it.
const SIDE_FORCE_SHARE: f64 = 0.7;
/// The cost of unwanted torque, likewise: low enough that any off-centre engine still fires.
const SIDE_TORQUE_SHARE: f64 = 0.25;
/// The cost of a newton to one side while vectoring: just enough that none is made for nothing.
const VECTORING_COST: f64 = 1e-3;
/// Preferred engines count as this much thriftier than any other thruster, which a gimbal's loss does not undo.
const MAINS_MARGIN: f64 = 1.2;
/// Costs must stay far below the rewards.
const MOST_SURCHARGE: f64 = 100.0;
/// Radians between a gimbal's rays. Between two of them 0.8% of the thrust is out of reach, at worst.
const RAY_SPACING: f64 = 0.25;
/// Radians. An engine that misses the centre of mass by less needs no trim.
const MIN_SWING: f64 = 1e-9;
/// Gimbals that keep this share of their engines' thrust trim them without help.
const UNAIDED_SHARE: f64 = 0.9;
/// Throttles below this are rounding error.
const MIN_THROTTLE: f64 = 1e-12;

/// Settings for all of a craft's thrusters, and what they add up to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Allocation {
    /// One for each thruster, in the order given.
    pub firings: Vec<Firing>,
    /// The force and torque that they make.
    pub wrench: Wrench,
    /// The propellant that they burn, kg/s.
    pub mass_flow: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ray {
    thruster: usize,
    direction: DVec2,
    reverse: bool,
    /// The row that shares a gimballed thruster's thrust among its rays.
    gimbal_row: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum SideEffects {
    Forbidden,
    /// Force across the wanted one is free, as a gimbal's is to a rocket under way.
    Sideways,
    Allowed,
}

/// Shares a wanted force and torque among the thrusters of one layout, for the least propellant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Allocator {
    thrusters: Vec<Thruster>,
    rays: Vec<Ray>,
    /// The thrust of each gimballed thruster in use.
    gimbal_limits: Vec<f64>,
    /// Metres. Torques are divided by it, so that all rows are of one size.
    lever: f64,
    least_exhaust_speed: f64,
    /// By thruster, if any is set: how many times its propellant counts.
    surcharges: Vec<f64>,
}

impl Allocator {
    /// An allocator that may use all of `thrusters`.
    pub fn new(thrusters: &[Thruster]) -> Self {
        Self::using(thrusters, |_| true)
    }

    /// An allocator that leaves off each thruster whose index `usable` refuses.
    pub fn using(thrusters: &[Thruster], usable: impl Fn(usize) -> bool) -> Self {
        let mut allocator = Self {
            thrusters: thrusters.to_vec(),
            lever: 1e-3,
            least_exhaust_speed: f64::MAX,
            ..Self::default()
        };
        for (index, thruster) in thrusters.iter().enumerate() {
            if usable(index) && thruster.thrust > 0.0 {
                allocator.add_rays(index, thruster);
            }
        }
        allocator
    }

    /// The same allocator, but one that pushes with the main engines first even where the other thrusters are
    /// thriftier: a launcher's capsule must not spend its own tank to spare a booster's. `is_main` picks them by index.
    #[must_use]
    pub fn preferring(mut self, is_main: impl Fn(usize) -> bool) -> Self {
        let speeds = |main: bool| {
            let is_of_kind = |ray: &&Ray| is_main(ray.thruster) == main;
            self.rays
                .iter()
                .filter(is_of_kind)
                .map(|ray| self.thrusters[ray.thruster].exhaust_speed)
                .collect::<Vec<_>>()
        };
        let thirstiest_main = speeds(true).into_iter().fold(f64::INFINITY, f64::min);
        let surcharge = (MAINS_MARGIN * speeds(false).into_iter().fold(0.0, f64::max) / thirstiest_main)
            .min(MOST_SURCHARGE);
        if surcharge > 1.0 {
            self.surcharges =
                (0..self.thrusters.len()).map(|index| if is_main(index) { 1.0 } else { surcharge }).collect();
        }
        self
    }

    fn add_rays(&mut self, index: usize, thruster: &Thruster) {
        self.lever = self.lever.max(thruster.position.length());
        self.least_exhaust_speed = self.least_exhaust_speed.min(thruster.exhaust_speed);
        let straight =
            Ray { thruster: index, direction: thruster.direction, reverse: false, gimbal_row: None };
        if thruster.gimbal > 0.0 {
            let gimbal_row = Some(3 + self.gimbal_limits.len());
            self.gimbal_limits.push(thruster.thrust);
            let each_side = (thruster.gimbal / RAY_SPACING).ceil() as i32;
            self.rays.extend((-each_side..=each_side).map(|step| {
                let direction = thruster.swung(thruster.gimbal * f64::from(step) / f64::from(each_side));
                Ray { direction, gimbal_row, ..straight }
            }));
            // The swing at which an engine is left for a whole burn gets a ray of its own, so that it loses nothing.
            let inward = -thruster.position.normalize_or_zero();
            let swing = libm::atan2(thruster.direction.perp_dot(inward), thruster.direction.dot(inward));
            if (MIN_SWING..thruster.gimbal).contains(&swing.abs()) {
                self.rays.push(Ray { direction: inward, gimbal_row, ..straight });
            }
        } else {
            self.rays.push(straight);
        }
        if thruster.reverse > 0.0 {
            self.rays.push(Ray { direction: -thruster.direction, reverse: true, ..straight });
        }
    }

    /// The layout, thrusters that are left off included.
    pub fn thrusters(&self) -> &[Thruster] {
        &self.thrusters
    }

    /// As much of `wanted` as the layout gives with no other force or torque; the torque comes first.
    ///
    /// Ask for `f64::MAX` to get all there is. What the layout cannot do cleanly is left undone.
    pub fn allocate_pure(&self, wanted: Wrench) -> Allocation {
        self.solve(wanted, SideEffects::Forbidden)
    }

    /// Like [`Self::allocate_pure`], but if the force or the torque cannot be had cleanly at all, it is had with
    /// the least side effect: a lone gimballed engine pushes in order to turn.
    pub fn allocate(&self, wanted: Wrench) -> Allocation {
        let pure = self.allocate_pure(wanted);
        let noise = 1e-9 * pure.mass_flow * self.least_exhaust_speed;
        let lacks_force = wanted.force != DVec2::ZERO && pure.wrench.force.length() <= noise;
        let lacks_torque = wanted.torque != 0.0 && pure.wrench.torque.abs() <= noise * self.lever;
        if lacks_force || lacks_torque { self.solve(wanted, SideEffects::Allowed) } else { pure }
    }

    /// As much of `wanted` as the layout gives if any force across the wanted one will do: steering by thrust
    /// vectoring. The torque comes first, and is never exceeded.
    pub fn allocate_vectored(&self, wanted: Wrench) -> Allocation {
        self.solve(wanted, SideEffects::Sideways)
    }

    /// The force of the main engines once their gimbals have trimmed out their torque, which tilts it towards the
    /// centre of mass. `is_main` picks them by index. None if they have no gimbal, or need no trim.
    ///
    /// Where the gimbals cannot swing far enough, the other thrusters help.
    pub fn trimmed_thrust(&self, is_main: impl Fn(usize) -> bool) -> Option<DVec2> {
        let mains = || self.thrusters.iter().enumerate().filter(|&(index, _)| is_main(index));
        let straight: Wrench = mains().map(|(_, engine)| engine.wrench(Firing::straight(1.0))).sum();
        let can_swing = mains().any(|(_, engine)| engine.gimbal > 0.0 && engine.thrust > 0.0);
        if !can_swing || straight.torque.abs() <= MIN_SWING * straight.force.length() * self.lever {
            return None;
        }
        let trimmed = |by: &Self| by.allocate_vectored(Wrench::new(straight.force, 0.0)).wrench.force;
        let alone = trimmed(&Self::using(&self.thrusters, &is_main));
        let force =
            if alone.length() >= UNAIDED_SHARE * straight.force.length() { alone } else { trimmed(self) };
        (force != DVec2::ZERO).then_some(force)
    }

    /// The largest force along `direction` with no torque and no force across it, N.
    pub fn max_force(&self, direction: DVec2) -> f64 {
        let wanted = Wrench::new(direction.normalize_or_zero() * self.total_thrust(), 0.0);
        self.allocate_pure(wanted).wrench.force.length()
    }

    /// The size of the largest torque with the sign of `sense` and no force, N·m.
    pub fn max_torque(&self, sense: f64) -> f64 {
        self.allocate_pure(Wrench::new(DVec2::ZERO, f64::MAX.copysign(sense))).wrench.torque.abs()
    }

    /// The sum of every thruster's thrust, N: more than any force that the layout can make.
    pub fn total_thrust(&self) -> f64 {
        self.thrusters.iter().map(|thruster| thruster.thrust).sum()
    }

    /// What a set of firings, one for each thruster, adds up to.
    pub fn total(&self, firings: Vec<Firing>) -> Allocation {
        let each = || self.thrusters.iter().zip(&firings);
        Allocation {
            wrench: each().map(|(thruster, &firing)| thruster.wrench(firing)).sum(),
            mass_flow: each().fold(0.0, |flow, (thruster, &firing)| flow + thruster.mass_flow(firing)),
            firings,
        }
    }

    fn solve(&self, wanted: Wrench, side_effects: SideEffects) -> Allocation {
        if wanted == Wrench::ZERO {
            return self.total(vec![Firing::OFF; self.thrusters.len()]);
        }
        // An engine cannot push both ways at once, which no linear constraint can say. Where the optimum does
        // that, the weaker way is barred and the programme solved again.
        let mut barred = Vec::new();
        loop {
            let forces = self.optimal_forces(wanted, side_effects, &barred);
            let both_ways = |[forward, reverse]: &[DVec2; 2]| forward.length() * reverse.length() > 0.0;
            let Some(index) = forces.iter().position(both_ways) else {
                return self.total(self.thrusters.iter().zip(forces).map(firing).collect());
            };
            barred.push((index, forces[index][1].length() < forces[index][0].length()));
        }
    }

    /// Each thruster's forward and reverse force at the optimum. `barred` holds (thruster, reverse) pairs.
    fn optimal_forces(
        &self,
        wanted: Wrench,
        side_effects: SideEffects,
        barred: &[(usize, bool)],
    ) -> Vec<[DVec2; 2]> {
        let rows = 3 + self.gimbal_limits.len();
        let mut programme = LinearProgramme::new(rows, rows + self.rays.len() + 8);
        (0..3).for_each(|_| programme.add_slack(0.0, 0.0));
        self.gimbal_limits.iter().for_each(|&thrust| programme.add_slack(thrust, f64::INFINITY));
        for ray in &self.rays {
            let thruster = &self.thrusters[ray.thruster];
            let share = if ray.reverse { thruster.reverse } else { 1.0 };
            let upper =
                if barred.contains(&(ray.thruster, ray.reverse)) { 0.0 } else { share * thruster.thrust };
            let torque = thruster.position.perp_dot(ray.direction) / self.lever;
            let column = [(0, ray.direction.x), (1, ray.direction.y), (2, torque)];
            let column = column.into_iter().chain(ray.gimbal_row.map(|row| (row, 1.0)));
            let surcharge = self.surcharges.get(ray.thruster).copied().unwrap_or(1.0);
            programme.add_variable(
                column,
                upper,
                surcharge * self.least_exhaust_speed / thruster.exhaust_speed,
            );
        }
        self.add_demand(&mut programme, wanted, side_effects);
        programme.solve();

        let mut forces = vec![[DVec2::ZERO; 2]; self.thrusters.len()];
        for (index, ray) in self.rays.iter().enumerate() {
            forces[ray.thruster][usize::from(ray.reverse)] += ray.direction * programme.value(rows + index);
        }
        forces
    }

    fn add_demand(&self, programme: &mut LinearProgramme, wanted: Wrench, side_effects: SideEffects) {
        let force = libm::hypot(wanted.force.x, wanted.force.y).min(f64::MAX);
        let along = if force > 0.0 { (wanted.force / force).normalize_or(DVec2::X) } else { DVec2::X };
        let absorbing = |direction: DVec2| [(0, -direction.x), (1, -direction.y)];
        let torque = (wanted.torque / self.lever).abs();
        programme.add_variable(absorbing(along), force, -FORCE_REWARD);
        programme.add_variable([(2, -wanted.torque.signum())], torque, -TORQUE_REWARD);
        if side_effects == SideEffects::Sideways {
            for direction in [along.perp(), -along.perp()] {
                programme.add_variable(absorbing(direction), f64::INFINITY, VECTORING_COST);
            }
        }
        if side_effects == SideEffects::Allowed {
            for direction in [along, along.perp(), -along, -along.perp()] {
                programme.add_variable(absorbing(direction), f64::INFINITY, SIDE_FORCE_SHARE * FORCE_REWARD);
            }
            let cost = if torque > 0.0 { 2.0 * TORQUE_REWARD } else { SIDE_TORQUE_SHARE * FORCE_REWARD };
            for sign in [-1.0, 1.0] {
                programme.add_variable([(2, sign)], f64::INFINITY, cost);
            }
        }
    }
}

fn firing((thruster, [forward, reverse]): (&Thruster, [DVec2; 2])) -> Firing {
    let newtons = forward.length() - reverse.length();
    if newtons.abs() <= MIN_THROTTLE * thruster.thrust {
        return Firing::OFF;
    }
    let throttle = (newtons / thruster.thrust).clamp(-thruster.reverse, 1.0);
    if thruster.gimbal == 0.0 || throttle < 0.0 {
        return Firing::straight(throttle);
    }
    let gimbal = libm::atan2(thruster.direction.perp_dot(forward), thruster.direction.dot(forward));
    Firing { throttle, gimbal: gimbal.clamp(-thruster.gimbal, thruster.gimbal) }
}
