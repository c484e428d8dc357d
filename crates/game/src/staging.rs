//! Dropping stages: by order, by an autopilot when they are spent, and when what held them is lost.

use glam::{DMat2, DVec2};
use periapse_physics::{BodyId, World};

use crate::emit::emit;
use crate::query::expect_craft;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Game, Refusal};

/// Drops the next stages and lights the next engines.
pub(crate) fn stage(game: &mut Game, id: CraftId) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    if craft.stage_orders_left() == 0 {
        return Err(Refusal::NoStageLeft { craft: craft.name().into() });
    }
    let (stages, order) = (&craft.class().stages, craft.state.staging.orders() + 1);
    let due = craft.state.staging.attached().filter(|&(index, _)| stages[index].drop_order(index) == order);
    let (dropped, speeds): (Vec<_>, Vec<_>) =
        due.map(|(index, stage)| (stage, stages[index].separation)).unzip();
    let (body, before) = (craft.body(), craft.assembly().motion.velocity);

    game.state.fleet[id].staging.count_order();
    dropped.iter().for_each(|&stage| release(game, id, stage));
    let bodies = dropped.iter().map(|&stage| game.state.fleet[stage].body());
    let leaving: Vec<_> = bodies.zip(speeds).collect();
    push_apart(&mut game.world, body, &leaving);

    let (kick, now) = (game.world.assembly(body).motion.velocity - before, game.tick());
    game.state.fleet[id].autopilot.iter_mut().for_each(|autopilot| autopilot.credit_burn(kick, now));
    notify(game, Change::Drive(id));
    emit(game, EventKind::Staged { craft: id, dropped });
    Ok(())
}

/// Stages for as long as the next stages are spent, or nothing that is lit can burn, and later engines can.
pub(crate) fn drop_spent(game: &mut Game, id: CraftId) {
    for _ in 0..game.craft(id).map_or(0, Craft::stage_orders_due) {
        stage(game, id).expect("a budget counts only the orders that are left");
    }
}

/// Ends the ties of a craft that is about to leave the game. Its own stages come loose. So do those that would have
/// been dropped before it: they are the ones that it held.
pub(crate) fn detach(game: &mut Game, id: CraftId) {
    let own: Vec<_> = game.state.fleet[id].staging.attached().collect();
    own.into_iter().for_each(|(_, stage)| release(game, id, stage));
    let Some(owner) = expect_craft(game, id).stage_of().map(|owner| expect_craft(game, owner)) else {
        return;
    };
    let with_order =
        |(index, stage): (usize, CraftId)| (stage, owner.class().stages[index].drop_order(index));
    let (stages, owner): (Vec<_>, _) = (owner.state.staging.attached().map(with_order).collect(), owner.id());
    let lost = stages.iter().find(|&&(stage, _)| stage == id).map_or(0, |&(_, order)| order);
    for (stage, _) in stages.into_iter().filter(|&(stage, order)| stage == id || order < lost) {
        release(game, owner, stage);
    }
}

/// Cuts a stage loose, with no impulse. Its own helm was never set, so its engines stop.
fn release(game: &mut Game, owner: CraftId, stage: CraftId) {
    let (lead, leaving) = (expect_craft(game, owner).lead().id(), expect_craft(game, stage));
    let (propellant, hp) = (leaving.vessel_propellant(), leaving.vessel_hp());
    let own = game.state.missions_mut().filter(|&(craft, _)| craft == lead);
    own.for_each(|(_, progress)| progress.discount(propellant, hp));
    game.world.separate(game.state.fleet[owner].body(), game.state.fleet[stage].body());
    game.state.fleet.detach(owner, stage);
    [owner, stage].into_iter().for_each(|id| notify(game, Change::Drive(id)));
}

/// Gives each body its speed away from what is left of the vessel, by equal and opposite impulses along the line
/// between their centres of mass.
///
/// With an impulse J n on each, the vessel's mass M recoils by P = Σ J n / M, and one of mass m leaves at
/// s = J/m + n·P. Putting J = m (s − n·P) into the sum gives (M + Σ m n nᵀ) P = Σ m s n.
fn push_apart(world: &mut World, vessel: BodyId, leaving: &[(BodyId, f64)]) {
    let left = world.assembly(vessel);
    let (mut inertia, mut momentum, mut pushed) =
        (DMat2::from_diagonal(DVec2::splat(left.mass)), DVec2::ZERO, Vec::new());
    for &(body, speed) in leaving.iter().filter(|&&(_, speed)| speed > 0.0) {
        let stage = world.assembly(body);
        let away = (stage.motion.position - left.motion.position).normalize_or(DVec2::NEG_X);
        inertia += DMat2::from_cols(away * away.x, away * away.y) * stage.mass;
        momentum += away * (stage.mass * speed);
        pushed.push((body, stage, away, speed));
    }
    let (recoil, mut total) = (inertia.inverse() * momentum, DVec2::ZERO);
    for &(body, stage, away, speed) in &pushed {
        // The recoil from the others may part them faster already, and a spring does not pull.
        let impulse = away * (stage.mass * (speed - away.dot(recoil)).max(0.0));
        world.apply_impulse(body, impulse, stage.motion.position);
        total += impulse;
    }
    world.apply_impulse(vessel, -total, left.motion.position);
}
