//! The field, whose edges wrap, and the wells on it.

use glam::DVec2;
use periapse_physics::Motion;

use crate::state::StormState;
use crate::{Game, TICK_SECONDS, Well};

/// A well pulls as a mass of this gm would, m³/s², but softened within about this radius, m. The pull is greatest at
/// 0.7 of that radius, where it is 0.385 gm / radius²: 150 m/s², which the ship's engine beats.
const WELL_GM: f64 = 1.4e6;
const SOFTENING: f64 = 60.0;
/// Places that are drawn in search of one with room round it.
const DRAWS: u32 = 12;

pub(super) fn state(game: &mut Game) -> &mut StormState {
    game.state.storm.as_mut().expect("only a storm's rules call this")
}

pub(super) fn size(game: &Game) -> DVec2 {
    game.scenario.rules.wrap.expect("a storm's scenario has been checked")
}

/// The shortest way from one point to another, across the edges too.
pub(super) fn way(game: &Game, from: DVec2, to: DVec2) -> DVec2 {
    to - from - ((to - from) / size(game)).round() * size(game)
}

/// Of some places within that share of the field, the first that is `room` metres from all the `taken` ones, or else
/// the one that is farthest from them.
pub(super) fn free_place(game: &mut Game, share: f64, room: f64, taken: &[DVec2]) -> DVec2 {
    let half = size(game) * (share / 2.0);
    let places: Vec<_> = (0..DRAWS)
        .map(|_| DVec2::new(game.state.random.spread(half.x), game.state.random.spread(half.y)))
        .collect();
    let gap = |place: DVec2| taken.iter().map(|&other| way(game, place, other).length()).fold(room, f64::min);
    places.into_iter().min_by(|&a, &b| gap(b).total_cmp(&gap(a))).unwrap_or_default()
}

/// Gives every body one tick of the wells' pull.
pub(super) fn pull(game: &mut Game, wells: &[Well]) {
    for body in game.world.bodies().filter(|_| !wells.is_empty()).collect::<Vec<_>>() {
        let motion = game.world.motion(body);
        let towards = |well: &Well| {
            let offset = way(game, motion.position, well.position);
            let squared = offset.length_squared() + SOFTENING * SOFTENING;
            offset * (WELL_GM / (squared * squared.sqrt()))
        };
        let velocity = motion.velocity + wells.iter().map(towards).sum::<DVec2>() * TICK_SECONDS;
        game.world.set_motion(body, Motion { velocity, ..motion });
    }
}
