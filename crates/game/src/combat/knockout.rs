//! Hits that put a thruster or a turret out of action.

use glam::DVec2;
use periapse_pilot::Allocator;

use crate::emit::emit;
use crate::query::{Drive, expect_craft};
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Fitting, Game, ThrusterKind};

/// The chance of a knockout, as a multiple of the share of the whole hull that the hit took.
const CHANCE_PER_SHARE: f64 = 3.0;

/// A weapon has struck a craft at `point`, and taken that share of its hit points.
pub(super) fn on_hit(game: &mut Game, id: CraftId, point: DVec2, share: f64) {
    if !game.scenario.rules.knockouts || game.state.random.unit() >= CHANCE_PER_SHARE * share {
        return;
    }
    if let Some(fitting) = nearest_fitting(expect_craft(game, id), point) {
        game.state.fleet[id].knock_out(fitting);
        notify(game, Change::Drive(expect_craft(game, id).lead().id()));
        emit(game, EventKind::KnockedOut { craft: id, fitting });
    }
}

/// Of those that it can do without. A ship that could not turn, thrust or shoot would only drift until it was finished
/// off, so its main engines, its last turret and its last means of turning either way are spared.
fn nearest_fitting(craft: Craft<'_>, point: DVec2) -> Option<Fitting> {
    let (class, point) = (craft.class(), craft.motion().pose().inverse_transform_point(point));
    let works = |(fitting, _): &(Fitting, DVec2)| !craft.knocked_out().contains(fitting);
    let turrets =
        class.turrets.iter().enumerate().map(|(index, turret)| (Fitting::Turret(index), turret.position));
    let mut turrets: Vec<_> = turrets.filter(works).collect();
    if turrets.len() == 1 {
        turrets.clear();
    }
    let drive = Drive::of(craft);
    let can_spare = |spared: usize| {
        let rest = Allocator::using(&drive.layout, |index| index != spared && !drive.is_main(index));
        rest.max_torque(1.0) > 0.0 && rest.max_torque(-1.0) > 0.0
    };
    let thrusters = (class.thrusters.iter().enumerate())
        .filter(|&(index, thruster)| thruster.kind == ThrusterKind::Rcs && can_spare(index))
        .map(|(index, thruster)| (Fitting::Thruster(index), thruster.position));
    let nearest = thrusters
        .filter(works)
        .chain(turrets)
        .min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
    nearest.map(|(fitting, _)| fitting)
}
