//! Whether a ship can be flown: off its pad, and between each drop and the next.

use glam::DVec2;
use periapse_game::{Action, Allocator, Axis, Craft, CraftId, Game, Order, ThrusterKind};
use periapse_pilot::{Firing, Thruster};

use crate::figures::thrusters_of;
use crate::{Bounds, Design, Figures, Ground, Problem, Role, Staging, Structure, Trouble, to_metres};

/// The most that gimbals may swing just to point through the centre of mass, radians. It wastes 0.02% of the thrust.
const MOST_TRIM: f64 = 0.02;
/// A ship that accelerates less burns for weeks, in which the wobble of any trim adds up to whole turns, m/s².
const FEEBLE: f64 = 0.01;
/// Air below this pressure at the ground is too thin to turn a rocket or to land it, Pa.
const THIN_AIR: f64 = 2000.0;
/// A force or torque below this share of what could be had is rounding.
const ROUNDING: f64 = 1e-9;

pub(crate) struct Inspection<'a> {
    pub(crate) design: &'a Design,
    pub(crate) structure: &'a Structure,
    pub(crate) staging: &'a Staging,
}

impl Inspection<'_> {
    /// What any ship needs.
    pub(crate) fn check_equipment(&self, root: usize, problems: &mut Vec<Problem>) {
        if !self.design.parts[root].kind.role.commands() {
            problems.push(Problem::on(root, Trouble::NoCommand));
        }
        if !self.design.station && self.engines(|lights, drops| lights < drops).next().is_none() {
            problems.push(Problem::on(root, Trouble::NoEngine));
        }
    }

    /// What it needs to leave the ground, and to return to it.
    pub(crate) fn check_lift_off(
        &self,
        root: usize,
        figures: &Figures,
        ground: Ground,
        problems: &mut Vec<Problem>,
    ) {
        let aboard = || self.staging.stages().iter().flat_map(|stage| &stage.parts).copied();
        let outline = |part: usize| &self.structure.outlines()[part];
        let lowest = aboard().min_by_key(|&part| outline(part).bounds().min.x).unwrap_or(root);
        let corners = aboard().flat_map(|part| outline(part).corners()).copied();
        let base = Bounds::of(corners.filter(|corner| corner.x == outline(lowest).bounds().min.x))
            .unwrap_or_default();
        if !(to_metres(base.min).y < figures.centre_of_mass.y
            && figures.centre_of_mass.y < to_metres(base.max).y)
        {
            problems.push(Problem::on(lowest, Trouble::Topples));
        }
        // That it has no thrust at all follows from whatever else is wrong, if anything is.
        let is_news = figures.thrust.is_some() || problems.is_empty();
        if is_news && figures.lifts_off() == Some(false) {
            problems.push(Problem::on(
                self.engines(|lights, _| lights == 0).next().unwrap_or(lowest),
                Trouble::TooHeavy,
            ));
        }
        if ground.pressure > THIN_AIR {
            if figures.thrust.is_some() && figures.centre_of_pressure.x > figures.centre_of_mass.x {
                problems.push(Problem::on(lowest, Trouble::Unstable));
            }
            let has_parachute = |&part: &usize| !self.design.parts[part].kind.class().parachutes.is_empty();
            if self.design.parts[root].kind.role == Role::Crew
                && self.engines(|_, _| true).next().is_some()
                && !self.staging.stages()[0].parts.iter().any(has_parachute)
            {
                problems.push(Problem::on(root, Trouble::NoParachute));
            }
        }
    }

    /// Drops each stage of the game's one craft in turn, and tries what is left whenever that has an engine lit.
    pub(crate) fn check_handling(&self, root: usize, game: &mut Game, problems: &mut Vec<Problem>) {
        let lit = |orders: u32| self.engines(move |lights, drops| (lights..drops).contains(&orders));
        let last = (0..=self.staging.orders()).rfind(|&orders| lit(orders).next().is_some()).unwrap_or(0);
        let has_port = self.staging.stages()[0]
            .parts
            .iter()
            .any(|&it| !self.design.parts[it].kind.class().ports.is_empty());
        for orders in 0..=last {
            let craft = game.craft(CraftId(0)).expect("staging keeps the craft");
            let (layout, specs) = (craft.layout(), thrusters_of(craft));
            let is_main = |index: usize| specs[index].kind == ThrusterKind::Main;
            let mut tell = |part: usize, trouble: Trouble| {
                let problem = Problem::on(part, trouble);
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            };
            if let Some(engine) = lit(orders).next() {
                let engines: Vec<_> = (0..layout.len())
                    .filter(|&it| is_main(it) && layout[it].thrust > 0.0)
                    .map(|it| layout[it])
                    .collect();
                let forward: Vec<_> =
                    engines.iter().copied().filter(|engine| engine.direction.x > ROUNDING).collect();
                if forward.is_empty() && !engines.is_empty() {
                    tell(engine, Trouble::EngineAskew);
                } else if !is_balanced(craft, &forward) || !stays_on_line(craft, &layout) {
                    tell(engine, Trouble::OffCentre);
                }
                for (axis, sense) in [(Axis::TurnLeft, 1.0), (Axis::TurnRight, -1.0)] {
                    // A fixed engine could turn it only by going out.
                    let turns = |index: usize| {
                        layout[index].gimbal > 0.0 && layout[index].thrust > 0.0
                            || !is_main(index) && can_turn(&layout[index], sense)
                    };
                    if !(0..layout.len()).any(turns) {
                        tell(engine, Trouble::Uncontrolled(axis));
                    }
                }
            }
            if orders < last {
                game.give(Order::new(CraftId(0), Action::Stage));
            } else if has_port && !self.design.station {
                let thrusters = Allocator::using(&layout, |index| !is_main(index));
                let is_lacking =
                    |axis: &Axis| axis.direction().is_some_and(|along| thrusters.max_force(along) <= 0.0);
                Axis::ALL
                    .into_iter()
                    .filter(is_lacking)
                    .for_each(|axis| tell(root, Trouble::Uncontrolled(axis)));
            }
        }
    }

    /// Those of the stages that are wanted, by the orders that light and drop them.
    fn engines(&self, is_wanted: impl Fn(u32, u32) -> bool) -> impl Iterator<Item = usize> {
        let stages = self.staging.stages().iter().filter(move |stage| is_wanted(stage.lights, stage.drops));
        stages
            .flat_map(|stage| &stage.parts)
            .copied()
            .filter(|&part| self.design.parts[part].kind.is_engine())
    }
}

fn can_turn(thruster: &Thruster, sense: f64) -> bool {
    let torque = |throttle: f64| sense * thruster.wrench(Firing::straight(throttle)).torque;
    torque(1.0).max(torque(-thruster.reverse)) > ROUNDING * thruster.thrust
}

/// Whether the engines push straight ahead through the centre of mass, or need only a slight trim to, both with full
/// tanks and with dry ones.
fn is_balanced(craft: Craft<'_>, engines: &[Thruster]) -> bool {
    let centre = craft.assembly().motion.position;
    let (mass, moment) = craft.vessel().into_iter().fold((0.0, DVec2::ZERO), |(mass, moment), part| {
        // Only the tanks of lit stages drain, but those are most of the mass.
        (mass + part.empty_mass(), moment + (part.motion().position - centre) * part.empty_mass())
    });
    let is_feeble = engines.iter().map(|engine| engine.thrust).sum::<f64>() < FEEBLE * craft.assembly().mass;
    let most_trim = if is_feeble { 0.0 } else { MOST_TRIM };
    [DVec2::ZERO, moment / mass].into_iter().all(|shift| {
        let (mut force, mut torque, mut trim) = (DVec2::ZERO, 0.0, 0.0);
        for engine in engines {
            let (arm, push) = (engine.position - shift, engine.direction * engine.thrust);
            (force, torque) = (force + push, torque + arm.perp_dot(push));
            trim +=
                arm.dot(push).abs() * engine.gimbal.min(most_trim) + ROUNDING * arm.length() * engine.thrust;
        }
        torque.abs() <= trim && force.y.abs() <= ROUNDING * force.x
    })
}

/// Whether the thrust stays on its line as the lit stages run dry, one after another.
fn stays_on_line(craft: Craft<'_>, layout: &[Thruster]) -> bool {
    let mut thrusters = layout.iter();
    let burns = craft.vessel().into_iter().filter_map(|part| {
        let own = part.class().thrusters.iter().zip(thrusters.by_ref());
        let lit = own.filter(|(spec, engine)| spec.kind == ThrusterKind::Main && engine.thrust > 0.0);
        let [thrust, moment, flow] = lit.fold([0.0; 3], |[thrust, moment, flow], (spec, engine)| {
            [thrust + engine.thrust, moment + engine.thrust * engine.position.y, flow + spec.mass_flow()]
        });
        (thrust > 0.0).then(|| (part.propellant() / flow, thrust, moment))
    });
    let burns: Vec<_> = burns.collect();
    // Where those that burn for at least so long push, across the ship. It must not move as they go out.
    let line = |least_seconds: f64| {
        let lasting = burns.iter().filter(|burn| burn.0 >= least_seconds * (1.0 - ROUNDING));
        let (thrust, moment) = lasting.fold((0.0, 0.0), |sum, burn| (sum.0 + burn.1, sum.1 + burn.2));
        moment / thrust
    };
    burns.iter().all(|burn| (line(burn.0) - line(0.0)).abs() < 1e-3)
}
