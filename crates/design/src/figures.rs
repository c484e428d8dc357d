//! What a class can do, read off a craft of it in the game that would fly it.

use glam::DVec2;
use periapse_game::{Allocator, Craft, StageBudget, Thruster, ThrusterKind};
use periapse_pilot::{Firing, Wrench, flip_time};

/// The least thrust over weight that counts as lifting off.
const LEAST_LIFT: f64 = 1.05;

/// The ground that a ship is to lift off from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// m/s².
    pub gravity: f64,
    /// Pa.
    pub pressure: f64,
}

impl Ground {
    /// With that gravity and that pressure of air.
    pub fn new(gravity: f64, pressure: f64) -> Self {
        Self { gravity, pressure }
    }
}

/// A ship's figures at its start, with full tanks. Places are in its class's coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// kg.
    pub mass: f64,
    /// By its main engines in a vacuum, m/s.
    pub delta_v: f64,
    /// What each `stage` order drops, and then what is left.
    pub stages: Vec<StageBudget>,
    /// m.
    pub centre_of_mass: DVec2,
    /// Where the air pushes sideways when it flies nearly nose first, m.
    pub centre_of_pressure: DVec2,
    /// Where the engines that are lit push, m, and their force in a vacuum, N.
    pub thrust: Option<(DVec2, DVec2)>,
    /// Their forward thrust over its weight, on the ground that it was surveyed for and in that air.
    pub lift: Option<f64>,
    /// The seconds that it takes to turn half round, from rest to rest, by its thrusters alone.
    pub half_turn: Option<f64>,
    /// The same with its engines burning, if they swivel.
    pub powered_half_turn: Option<f64>,
}

impl Figures {
    /// Whether it rises briskly enough for the autopilot to launch it. None if it was surveyed for no ground.
    pub fn lifts_off(&self) -> Option<bool> {
        self.lift.map(|lift| lift >= LEAST_LIFT)
    }

    /// `origin` is where the craft's own centre lies in its class's coordinates.
    pub(crate) fn of(
        craft: Craft<'_>,
        origin: DVec2,
        centre_of_pressure: f64,
        ground: Option<Ground>,
    ) -> Self {
        let (whole, layout, specs) = (craft.assembly(), craft.layout(), thrusters_of(craft));
        let centre_of_mass = origin + whole.motion.position - craft.motion().position;
        let is_main = |index: usize| specs[index].kind == ThrusterKind::Main;
        let lit = || {
            layout.iter().zip(&specs).filter(|(it, spec)| spec.kind == ThrusterKind::Main && it.thrust > 0.0)
        };
        let total: f64 = lit().map(|(engine, _)| engine.thrust).sum();
        let force: DVec2 = lit().map(|(engine, _)| engine.wrench(Firing::straight(1.0)).force).sum();
        let arm = lit().map(|(engine, _)| engine.position * engine.thrust).sum::<DVec2>() / total;
        let lift = ground.map(|Ground { gravity, pressure }| {
            let upward = lit().map(|(engine, spec)| engine.direction.x.max(0.0) * spec.thrust_at(pressure));
            upward.sum::<f64>() / (whole.mass * gravity)
        });

        let half_turn = |torque: &dyn Fn(f64) -> f64| {
            flip_time([f64::MAX, f64::MIN].map(|wanted| torque(wanted).abs()), whole.inertia)
        };
        let (thrusters, engines) =
            (Allocator::using(&layout, |index| !is_main(index)), Allocator::using(&layout, is_main));
        let stages = craft.stage_budgets();
        let swivels = lit().any(|(engine, _)| engine.gimbal > 0.0);
        Self {
            mass: whole.mass,
            delta_v: stages.iter().fold(0.0, |sum, stage| sum + stage.delta_v),
            stages,
            centre_of_mass,
            centre_of_pressure: centre_of_mass + DVec2::X * centre_of_pressure,
            thrust: (total > 0.0).then_some((centre_of_mass + arm, force)),
            lift,
            half_turn: half_turn(&|torque| {
                thrusters.allocate(Wrench::new(DVec2::ZERO, torque)).wrench.torque
            }),
            powered_half_turn: swivels
                .then(|| {
                    half_turn(&|torque| engines.allocate_vectored(Wrench::new(force, torque)).wrench.torque)
                })
                .flatten(),
        }
    }
}

/// Those of a craft and its stages, in the order of its layout.
pub(crate) fn thrusters_of(craft: Craft<'_>) -> Vec<&Thruster> {
    craft.vessel().into_iter().flat_map(|part| &part.class().thrusters).collect()
}
