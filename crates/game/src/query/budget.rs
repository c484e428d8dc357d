//! What a vessel's engines can still give, if it burns at full throttle and drops each stage once that is spent.

use periapse_orbits::Rocket;

use super::craft::{Craft, expect_craft};
use super::plumbing::{Part, Plumbing};
use crate::class::facing;
use crate::{CraftId, STANDARD_GRAVITY, Stage, Thruster, ThrusterKind};

/// Stages that go together are spent once one is dry and the others hold less than this share of a tank. Steering
/// leaves two boosters unequal, and the last drops of one alone would only turn the vessel.
const DREGS_SHARE: f64 = 0.02;
/// Tanks that run dry within this share of a phase do so together.
const SIMULTANEOUS: f64 = 1e-9;
/// An engine with less than this share of its thrust along the nose is square to it, but for rounding.
pub(crate) const LEAST_FORWARD: f64 = 1e-6;

/// What one stage gives, or several that are dropped together, or the craft itself at the end.
///
/// The figures are those of the whole vessel from the drop before until this one, in a vacuum and at full throttle.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StageBudget {
    /// The stages' names, with " + " between them; for the craft itself, its own.
    pub name: String,
    /// The craft that they fly as.
    pub craft: Vec<CraftId>,
    /// What their tanks hold, kg.
    pub propellant: f64,
    /// What those hold when full, kg.
    pub capacity: f64,
    /// m/s.
    pub delta_v: f64,
    /// s.
    pub burn_time: f64,
    /// As it begins to burn, N.
    pub thrust: f64,
    /// Of all that the engines then push, kg.
    pub mass: f64,
}

impl StageBudget {
    /// Its thrust over its weight as it begins to burn, under that `gravity` in m/s².
    pub fn thrust_to_weight(&self, gravity: f64) -> f64 {
        if self.thrust > 0.0 { self.thrust / (self.mass * gravity) } else { 0.0 }
    }
}

/// A time in which the same engines burn from the same tanks.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    /// How many `stage` orders come before it, from now.
    pub(super) orders: u32,
    pub(super) rocket: Rocket,
}

/// The phases that are left, in order. With no main engine, or nothing for one to burn, there are none.
pub(super) fn phases(plumbing: &Plumbing<'_>) -> Vec<Phase> {
    let (craft, mut plumbing) = (plumbing.parts[0].craft, plumbing.clone());
    let (mut phases, mut mass, mut orders) = (Vec::new(), craft.assembly().mass, 0);
    let has_forward =
        plumbing.parts.iter().any(|part| engines(part, craft).any(|(_, along)| along > LEAST_FORWARD));
    loop {
        let (thrust, flows) = full_throttle(&plumbing, has_forward);
        if thrust > 0.0 && !is_next_spent(&plumbing, &flows) {
            let lasts = |(part, flow): (&Part, &f64)| part.propellant / flow;
            let seconds = plumbing.parts.iter().zip(&flows).map(lasts).fold(f64::INFINITY, f64::min);
            let mut burnt = 0.0;
            for (part, flow) in plumbing.parts.iter_mut().zip(&flows) {
                let runs_dry = part.propellant <= flow * seconds * (1.0 + SIMULTANEOUS);
                let taken = if runs_dry { part.propellant } else { flow * seconds };
                part.propellant -= taken;
                burnt += taken;
            }
            let exhaust_speed = thrust / flows.iter().sum::<f64>();
            phases.push(Phase {
                orders,
                rocket: Rocket { thrust, exhaust_speed, mass, dry_mass: mass - burnt },
            });
            mass -= burnt;
        } else if orders < craft.stage_orders_left() {
            mass -= plumbing.stage().iter().map(dropped_mass).sum::<f64>();
            orders += 1;
        } else {
            return phases;
        }
    }
}

/// The thrust of the lit main engines, N, and the flow out of each part's tank, kg/s.
///
/// If it `has_forward` engines in any stage, only those count: a retro rocket is no part of a burn.
fn full_throttle(plumbing: &Plumbing<'_>, has_forward: bool) -> (f64, Vec<f64>) {
    let (mut thrust, mut flows) = (0.0, vec![0.0; plumbing.parts.len()]);
    for (index, part) in plumbing.parts.iter().enumerate() {
        let tanks = plumbing.tanks(index, ThrusterKind::Main);
        for (engine, along) in engines(part, plumbing.parts[0].craft) {
            if !tanks.is_empty() && (!has_forward || along > LEAST_FORWARD) {
                thrust += engine.thrust * if has_forward { along } else { 1.0 };
                tanks.iter().for_each(|&(tank, share)| flows[tank] += share * engine.mass_flow());
            }
        }
    }
    (thrust, flows)
}

/// A part's main engines, each with the share of its thrust that pushes the `lead` forward.
fn engines<'a>(part: &Part<'a>, lead: Craft<'_>) -> impl Iterator<Item = (&'a Thruster, f64)> + use<'a> {
    let forward = part.pose.inverse_transform_vector(lead.forward());
    let mains = part.craft.class().thrusters.iter().filter(|each| each.kind == ThrusterKind::Main);
    mains.map(move |engine| (engine, facing(engine.direction_deg).dot(forward)))
}

/// Whether the stages that go next have a tank that is dry, and no more than dregs in any that is being burnt.
fn is_next_spent(plumbing: &Plumbing<'_>, flows: &[f64]) -> bool {
    let next = || plumbing.parts.iter().zip(flows).filter(|(part, _)| part.drops_in == 1);
    let capacity = |part: &Part| part.craft.class().propellant;
    next().any(|(part, _)| capacity(part) > 0.0 && part.propellant <= 0.0)
        && next().all(|(part, &flow)| flow == 0.0 || part.propellant < DREGS_SHARE * capacity(part))
}

/// With whatever is docked to it, kg.
fn dropped_mass(part: &Part<'_>) -> f64 {
    let (game, id) = (part.craft.game, part.craft.id());
    let cargo = game.state.docking.mates(id).flat_map(|(_, mate)| game.state.branch(mate, id));
    part.craft.empty_mass() + part.propellant + cargo.map(|id| expect_craft(game, id).mass()).sum::<f64>()
}

impl Craft<'_> {
    /// The change of velocity that is left, m/s: by its main engines over all its stages, or with no main engine by
    /// its thrusters.
    pub fn delta_v(self) -> f64 {
        let plumbing = Plumbing::of(self);
        let thrusters = || plumbing.parts.iter().flat_map(|part| &part.craft.class().thrusters);
        if thrusters().any(|thruster| thruster.kind == ThrusterKind::Main) {
            return phases(&plumbing).iter().fold(0.0, |sum, phase| sum + phase.rocket.delta_v());
        }
        let (thrust, flow) =
            thrusters().fold((0.0, 0.0), |sum, each| (sum.0 + each.thrust, sum.1 + each.mass_flow()));
        let keeping = self.class().station_keeping.map_or(0.0, |keeping| keeping.isp * STANDARD_GRAVITY);
        let exhaust_speed = if flow > 0.0 { thrust / flow } else { keeping };
        let mass = self.assembly().mass;
        exhaust_speed * libm::log(mass / (mass - propellant_for_thrusters(&plumbing)))
    }

    /// Whether an autopilot would stage now: the next stages are spent, or nothing that is lit can burn, and later
    /// engines can.
    pub fn is_staging_due(self) -> bool {
        self.stage_orders_due() > 0
    }

    /// How many `stage` orders an autopilot would give now.
    pub(crate) fn stage_orders_due(self) -> u32 {
        if self.stage_orders_left() == 0 {
            return 0;
        }
        phases(&Plumbing::of(self)).first().map_or(0, |phase| phase.orders)
    }

    /// Its stages in the order in which they will be dropped, and then the craft itself. Their Δv adds up to that of
    /// its main engines.
    pub fn stage_budgets(self) -> Vec<StageBudget> {
        let (class, done) = (self.class(), self.state.staging.orders());
        let mut budgets = vec![StageBudget::default(); class.last_drop().saturating_sub(done) as usize + 1];
        let last = budgets.len() - 1;
        for (index, id) in self.state.staging.attached() {
            let stage = &class.stages[index];
            let budget = &mut budgets[(stage.drop_order(index) - done - 1) as usize];
            add_tanks(budget, &stage.name, &expect_craft(self.game, id).vessel());
        }
        add_tanks(&mut budgets[last], self.name(), &[self]);
        for Phase { orders, rocket } in phases(&Plumbing::of(self)) {
            let budget = &mut budgets[last.min(orders as usize)];
            if budget.thrust == 0.0 {
                (budget.thrust, budget.mass) = (rocket.thrust, rocket.mass);
            }
            budget.delta_v += rocket.delta_v();
            budget.burn_time += rocket.burn_time(rocket.delta_v());
        }
        // A payload only rides along, and a stage that was destroyed leaves an order with nothing to drop. What burns
        // meanwhile belongs to a later stage.
        for index in 0..last {
            let mut due = self
                .state
                .staging
                .attached()
                .map(|(place, _)| (place, &class.stages[place]))
                .filter(|(place, stage)| stage.drop_order(*place) - done == index as u32 + 1);
            let burns = |(place, stage): (usize, &Stage)| {
                let mut thrusters = stage.class.parts().into_iter().flat_map(|(class, _)| &class.thrusters);
                stage.feeds
                    || stage.light_order(place) < stage.drop_order(place)
                        && thrusters.any(|it| it.kind == ThrusterKind::Main)
            };
            if !due.any(burns) {
                let StageBudget { delta_v, burn_time, thrust, mass, .. } = budgets[index];
                let idle = &mut budgets[index];
                (idle.delta_v, idle.burn_time, idle.thrust) = (0.0, 0.0, 0.0);
                let next = &mut budgets[index + 1];
                (next.delta_v, next.burn_time) = (next.delta_v + delta_v, next.burn_time + burn_time);
                if thrust > 0.0 {
                    (next.thrust, next.mass) = (thrust, mass);
                }
            }
        }
        budgets.retain(|budget| !budget.craft.is_empty());
        budgets
    }
}

/// What the parts that have thrusters hold, or else the craft itself, kg.
pub(super) fn propellant_for_thrusters(plumbing: &Plumbing<'_>) -> f64 {
    let has_rcs =
        |part: &&Part| part.craft.class().thrusters.iter().any(|each| each.kind != ThrusterKind::Main);
    let tanks = plumbing.parts.iter().filter(has_rcs).map(|part| part.propellant);
    tanks.reduce(|sum, propellant| sum + propellant).unwrap_or(plumbing.parts[0].propellant)
}

fn add_tanks(budget: &mut StageBudget, name: &str, parts: &[Craft<'_>]) {
    budget.name += if budget.name.is_empty() { "" } else { " + " };
    budget.name += name;
    for part in parts {
        budget.craft.push(part.id());
        budget.propellant += part.propellant();
        budget.capacity += part.class().propellant;
    }
}
