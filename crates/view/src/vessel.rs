//! A craft and the stages that are still on it, seen as the one thing that the player takes them for.

use glam::DVec2;
use periapse_game::{CanopyState, Craft, Game, Object, ObjectId, Parachute, StageBudget, ThrusterKind};

use crate::viewport::ramp;

/// The craft that count by themselves: all but the stages that are still on.
pub(crate) fn leads(game: &Game) -> impl Iterator<Item = Craft<'_>> {
    game.fleet().filter(|craft| craft.stage_of().is_none())
}

pub(crate) fn is_attached(object: Object<'_>) -> bool {
    object.craft().is_some_and(|craft| craft.stage_of().is_some())
}

/// The body that stands for this one: itself, unless it is a stage that is still on.
pub(crate) fn lead_of(object: Object<'_>) -> Object<'_> {
    object.craft().map_or(object, |craft| craft.lead().object())
}

/// Whether a body is the player's craft, gone or not, or a stage on it.
pub(crate) fn is_players(game: &Game, id: ObjectId) -> bool {
    let id = game.object(id).map_or(id, |object| lead_of(object).id());
    game.player().map(ObjectId::Craft) == Some(id)
}

/// A body's mass with its stages, kg.
pub(crate) fn mass(object: Object<'_>) -> f64 {
    object.craft().map_or(object.mass(), |craft| craft.vessel().into_iter().map(|part| part.mass()).sum())
}

/// What the vessel's tanks hold when full, kg.
pub(crate) fn capacity(craft: Craft<'_>) -> f64 {
    craft.vessel().into_iter().map(|part| part.class().propellant).sum()
}

/// Every parachute of a vessel, with the part that it is on.
pub(crate) fn parachutes(craft: Craft<'_>) -> impl Iterator<Item = (Craft<'_>, &Parachute, CanopyState)> {
    craft
        .vessel()
        .into_iter()
        .flat_map(|part| part.parachutes().map(move |(spec, state)| (part, spec, state)))
}

/// The heat flux on the part of a vessel that is nearest to its limit, as a share of that.
pub(crate) fn heat(craft: Craft<'_>) -> f64 {
    craft.vessel().into_iter().map(|part| part.heat_flux() / part.heat_limit()).fold(0.0, f64::max)
}

/// How brightly the air round a vessel burns, from 0 to 1. It goes by the air alone, whatever shields the craft has.
pub(crate) fn glow(craft: Craft<'_>) -> f64 {
    /// Values of √ρ u³, to which heating is proportional: at the first glimmer, and in a return from the Moon.
    const FIERCENESS: [f64; 2] = [3e8, 8e9];
    let fierceness = craft.airflow().map_or(0.0, |air| air.density.sqrt() * air.velocity.length().powi(3));
    // Thick air heats a craft that is far too slow to make it shine.
    let speed = craft.airflow().map_or(0.0, |air| air.velocity.length());
    ramp(fierceness.max(1.0).ln(), FIERCENESS[0].ln(), FIERCENESS[1].ln()) * ramp(speed, 1200.0, 2800.0)
}

/// The corners of all its hulls, from the craft's own centre and along the world's axes.
pub(crate) fn corners(craft: Craft<'_>) -> Vec<DVec2> {
    let mut corners = Vec::new();
    for part in craft.vessel() {
        let (pose, offset) = (part.motion().pose(), part.motion().position - craft.motion().position);
        corners.extend(part.hull().vertices().iter().map(|&corner| offset + pose.transform_vector(corner)));
    }
    corners
}

/// A circle that holds a body and its stages.
///
/// The craft that leads a rocket sits at its tip, so a circle about that would be twice too large.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// From the body's own centre, in its own frame.
    pub middle: DVec2,
    pub radius: f64,
}

impl Extent {
    pub(crate) fn of(object: Object<'_>) -> Self {
        let Some(craft) = object.craft().filter(|craft| craft.vessel().len() > 1) else {
            return Self { middle: DVec2::ZERO, radius: object.radius() };
        };
        let pose = craft.motion().pose();
        let corners = corners(craft);
        let own = || corners.iter().map(|&corner| pose.inverse_transform_vector(corner));
        let [least, most] = [DVec2::min, DVec2::max].map(|pick| own().reduce(pick).unwrap_or_default());
        let middle = least.midpoint(most);
        Self { middle, radius: own().map(|corner| corner.distance(middle)).fold(0.0, f64::max) }
    }
}

/// The acceleration at full thrust along the nose, m/s².
///
/// The allocator knows only of pushes with no side force, and so makes little of an engine that its gimbal trims.
pub(crate) fn forward_acceleration(craft: Craft<'_>) -> f64 {
    let straight = craft.allocator().max_force(DVec2::X) / craft.assembly().mass;
    let is_trimmed = |engine: &periapse_game::Thruster| {
        engine.kind == ThrusterKind::Main
            && engine.gimbal_deg > 0.0
            && engine.direction_deg.to_radians().cos() > 0.0
    };
    let has_gimbal = craft.vessel().into_iter().flat_map(|part| &part.class().thrusters).any(is_trimmed);
    if has_gimbal { straight.max(craft.rocket().acceleration()) } else { straight }
}

/// The share of their full thrust that the lit main engines are giving. `None` if the vessel has no main engine.
pub(crate) fn main_throttle(craft: Craft<'_>) -> Option<f64> {
    let thrusters =
        craft.vessel().into_iter().flat_map(|part| part.class().thrusters.iter().zip(part.firings()));
    let mains = thrusters.zip(craft.layout()).filter(|((spec, _), _)| spec.kind == ThrusterKind::Main);
    // Side engines are no part of the throttle, unless there are no others.
    let thrusts = mains.map(|((_, firing), placed)| {
        let thrust = placed.thrust * placed.direction.dot(craft.forward()).max(1e-6);
        (thrust * firing.throttle, thrust)
    });
    let (given, full) = thrusts.reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    Some(if full > 0.0 { given / full } else { 0.0 })
}

/// A stage's name without its craft's in front.
pub(crate) fn stage_name<'a>(stage: &'a str, craft: &str) -> &'a str {
    stage.strip_prefix(craft).and_then(|rest| rest.strip_prefix(' ')).unwrap_or(stage)
}

/// One short name for stages that go together: "left booster" and "right booster" are "booster ×2".
pub(crate) fn group_name(names: &[&str]) -> String {
    let [first, _, ..] = names else { return names.concat() };
    let has = |name: &str, word: &str| name.split([' ', '-', '_']).any(|each| each == word);
    let shared: Vec<_> =
        first.split([' ', '-', '_']).filter(|word| names.iter().all(|name| has(name, word))).collect();
    if shared.is_empty() { names.join(" + ") } else { format!("{} ×{}", shared.join(" "), names.len()) }
}

/// What the screen calls a row of a vessel's budget.
pub(crate) fn budget_name(budget: &StageBudget) -> String {
    match budget.craft.len() {
        1 => budget.name.clone(),
        _ => group_name(&budget.name.split(" + ").collect::<Vec<_>>()),
    }
}
