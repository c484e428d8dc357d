//! Adding up all that asks for thrust, and handing it to the world.

use std::collections::{BTreeMap, BTreeSet};

use periapse_physics::{BodyId, Nozzle, Thrust, Tick};
use periapse_pilot::{Firing, Wrench};

use super::demand::demand;
use super::holding::steering;
use crate::emit::emit;
use crate::query::{Drive, Plumbing, expect_craft};
use crate::state::Guidance;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Fitting, FlightModel, Game, ObjectId, arcade, ticks_in};

/// Shuts down whatever was set to stay on.
pub(crate) fn cut_throttles(game: &mut Game, id: CraftId) {
    game.state.fleet[id].helm.cut_throttles();
    notify(game, Change::Controls(id));
}

/// Sets the throttle that stays set, for an autopilot.
pub(crate) fn set_engines(game: &mut Game, id: CraftId, level: f64) {
    if game.state.fleet[id].helm.engines() != level {
        game.state.fleet[id].helm.set_engines(level);
        notify(game, Change::Controls(id));
    }
}

pub(crate) fn set_guidance(game: &mut Game, id: CraftId, guidance: Guidance) {
    if game.state.fleet[id].helm.set_guidance(guidance) {
        notify(game, Change::Guidance(id));
    }
}

/// Changes what a craft carries, kg, and leaves its velocity as it is.
pub(crate) fn set_load(game: &mut Game, id: CraftId, empty_mass: f64, propellant: f64) {
    let craft = &mut game.state.fleet[id];
    craft.set_empty_mass(empty_mass);
    game.world.set_mass(craft.body(), empty_mass + propellant);
    notify(game, Change::Mass(id));
}

pub(crate) fn on_burnout(game: &mut Game, body: BodyId) {
    if let ObjectId::Craft(craft) = game.id_of(body) {
        emit(game, EventKind::OutOfPropellant { craft });
        notify(game, Change::Mass(craft));
    }
}

/// The world could not follow a hold's aim, so the hold steers by pulses again.
pub(crate) fn on_steering_ended(game: &mut Game, body: BodyId) {
    let ObjectId::Craft(craft) = game.id_of(body) else { return };
    for member in game.state.members(craft) {
        if matches!(game.state.fleet[member].helm.guidance(), Guidance::Follow(_)) {
            set_guidance(game, member, Guidance::None);
            notify(game, Change::Controls(member));
        }
    }
}

/// What is asked of each craft's own thrusters.
type Asked = BTreeMap<CraftId, Vec<Firing>>;

/// One craft's firings, and the thrust of all that burns from its tank.
struct Outcome {
    craft: CraftId,
    firings: Vec<Firing>,
    thrust: Thrust,
    /// The part of that which air takes.
    nozzles: Vec<Nozzle>,
}

/// What the helms that have just run found out about their assemblies. A change to an assembly wakes every helm in
/// it, and without this each would walk the whole of it again. It holds only while no other rule runs.
#[derive(Default)]
pub(crate) struct Crews {
    /// Members of assemblies in which each craft fires only its own thrusters.
    independent: BTreeSet<CraftId>,
    /// Craft whose thrusters were set together with another's, and when their helms are next due.
    done: BTreeMap<CraftId, Option<Tick>>,
}

/// A stage's helm does nothing: whatever wakes it wakes its lead's too.
pub(crate) fn run(game: &mut Game, id: CraftId, crews: &mut Crews) -> Option<Tick> {
    let craft = game.craft(id).filter(|craft| craft.stage_of().is_none())?;
    if let FlightModel::Arcade(model) = craft.class().flight {
        return arcade::fly(game, id, model);
    }
    if let Some(next) = crews.done.remove(&id) {
        return next;
    }
    let (leads, mut asked, mut seconds) = (leads_with(craft, crews), Asked::new(), f64::INFINITY);
    let mut steerings = BTreeMap::new();
    for &lead in &leads {
        let drive = Drive::of(lead);
        let demand = demand(&drive);
        seconds = seconds.min(demand.seconds);
        add_demand(&mut asked, &drive, &demand.firings);
        if let Guidance::Follow(aim) = *lead.state.helm.guidance() {
            steerings.extend(steering(&drive, aim));
        }
    }
    let next = game.tick().checked_add(ticks_in(seconds)).filter(|&tick| tick < Tick::MAX);
    crews.done.extend(leads.iter().filter(|lead| lead.id() != id).map(|lead| (lead.id(), next)));
    let outcomes: Vec<_> = leads.into_iter().flat_map(|lead| outcomes(lead, &asked)).collect();
    for Outcome { craft, firings, thrust, nozzles } in outcomes {
        if game.state.fleet[craft].helm.set_firings(firings) {
            notify(game, Change::Firings(craft));
        }
        let body = game.state.fleet[craft].body();
        game.world.set_steering(body, steerings.get(&craft).copied());
        let is_changed = game.world.thrust(body) != thrust;
        game.world.set_thrust_in_air(body, thrust, &nozzles);
        if is_changed {
            notify(game, Change::Thrust);
        }
    }
    next
}

/// The craft whose thrusters must be set together with this one's: every lead of its assembly if any of them uses
/// the others' thrusters, and otherwise itself alone.
fn leads_with<'a>(craft: Craft<'a>, crews: &mut Crews) -> Vec<Craft<'a>> {
    if crews.independent.contains(&craft.id()) {
        return vec![craft];
    }
    let mut members: Vec<_> = craft.stack().into_iter().map(|id| expect_craft(craft.game, id)).collect();
    members.retain(|member| member.stage_of().is_none() && member.class().flight == FlightModel::Newtonian);
    if !members.iter().any(|member| member.uses_docked_thrusters()) {
        crews.independent.extend(members.iter().map(|member| member.id()).filter(|&id| id != craft.id()));
        return vec![craft];
    }
    // The sums must not depend on whose job this is.
    members.sort_by_key(|member| member.id());
    members
}

/// Where two craft ask for one thruster, the throttles add, and the greater sets the gimbal.
fn add_demand(asked: &mut Asked, drive: &Drive<'_>, firings: &[Firing]) {
    let mut firings = firings.iter();
    for part in &drive.plumbing.parts {
        let count = part.craft.class().thrusters.len();
        let sums = asked.entry(part.craft.id()).or_insert_with(|| vec![Firing::OFF; count]);
        for (sum, firing) in sums.iter_mut().zip(firings.by_ref()) {
            let gimbal = if firing.throttle.abs() >= sum.throttle.abs() { firing.gimbal } else { sum.gimbal };
            *sum = Firing { throttle: sum.throttle + firing.throttle, gimbal };
        }
    }
}

/// What each part of a vessel does.
///
/// The world ends a body's thrust when that body's tank is dry. So an engine's force and torque are handed to the
/// part whose tank it burns from, which on a rigid vessel has the same effect.
fn outcomes(lead: Craft<'_>, asked: &Asked) -> Vec<Outcome> {
    let plumbing = Plumbing::of_vessel(lead);
    let mut outcomes: Vec<_> = plumbing.parts.iter().map(|part| keeping_alone(part.craft)).collect();
    for (index, part) in plumbing.parts.iter().enumerate() {
        let (craft, class) = (part.craft, part.craft.class());
        let levels = asked[&craft.id()].iter().zip(craft.state.helm.direct());
        for ((firing, direct), (spec, thruster)) in
            levels.zip(class.thrusters.iter().zip(craft.class.layout()))
        {
            let firing =
                Firing { throttle: (firing.throttle + direct).clamp(-thruster.reverse, 1.0), ..*firing };
            let fitting = Fitting::Thruster(outcomes[index].firings.len());
            let is_idle = firing.throttle == 0.0 || craft.knocked_out().contains(&fitting);
            let tanks = if is_idle { Vec::new() } else { plumbing.tanks(index, spec.kind) };
            outcomes[index].firings.push(if tanks.is_empty() { Firing::OFF } else { firing });
            for (tank, share) in tanks {
                let Wrench { force, torque } = thruster.wrench(firing) * share;
                let pose = plumbing.parts[tank].craft.pose_of(craft);
                let (force, sum) = (pose.transform_vector(force), &mut outcomes[tank].thrust);
                let torque = torque + pose.position.perp_dot(force);
                sum.force += force;
                sum.torque += torque;
                sum.mass_flow += thruster.mass_flow(firing) * share;
                outcomes[tank]
                    .nozzles
                    .extend(spec.stall_pressure().map(|stall| Nozzle::new(force, torque, stall)));
            }
        }
    }
    outcomes
        .iter_mut()
        .filter(|each| each.thrust.mass_flow == 0.0)
        .for_each(|each| each.thrust = Thrust::NONE);
    outcomes
}

/// The outcome before any thruster is counted.
fn keeping_alone(craft: Craft<'_>) -> Outcome {
    let keeping = craft.station_keeping().filter(|_| craft.propellant() > 0.0).unwrap_or_default();
    // Station-keeping pushes through the centre of the assembly.
    let torque = keeping.torque + craft.assembly_centre().perp_dot(keeping.force);
    let thrust =
        Thrust { force: keeping.force, torque, mass_flow: keeping.mass_flow, dry_mass: craft.empty_mass() };
    Outcome { craft: craft.id(), firings: Vec::new(), thrust, nozzles: Vec::new() }
}
