//! Where a mission's goals are.

use glam::DVec2;
use periapse_canvas::Color;
use periapse_game::{Game, GoalView, Medal};

use crate::Palette;
use crate::context::DrawContext;
use crate::lookup::player_ship;

/// A circle round all that a goal marks, a `fraction` of the way through the next tick: its middle and its radius.
/// None for a goal that is nowhere in particular, such as an orbit.
pub(crate) fn place(game: &Game, goal: &GoalView<'_>, fraction: f64) -> Option<(DVec2, f64)> {
    let corners = outline(game, goal, fraction);
    if !corners.is_empty() {
        let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
        return Some((middle, corners.iter().map(|corner| corner.distance(middle)).fold(0.0, f64::max)));
    }
    if let Some(site) = goal.site {
        return Some((game.anchor_motion(goal.anchor, fraction)?.position, game.site(site)?.width / 2.0));
    }
    game.object(goal.target?).map(|body| (body.motion_at(fraction).position, body.radius()))
}

/// The posts of its gate, or the corners of its region, in the scene's frame.
pub(crate) fn outline(game: &Game, goal: &GoalView<'_>, fraction: f64) -> Vec<DVec2> {
    let points = goal.gate.as_ref().map(<[_; 2]>::as_slice).or(goal.region).unwrap_or_default();
    let pose = game.anchor_motion(goal.anchor, fraction).map(|motion| motion.pose());
    pose.into_iter().flat_map(|pose| points.iter().map(move |&point| pose.transform_point(point))).collect()
}

/// The goals that can be met now.
pub(crate) fn open_goals(game: &Game) -> impl Iterator<Item = GoalView<'_>> {
    game.mission().into_iter().flat_map(|mission| mission.goals()).filter(|goal| goal.current)
}

/// The way from the ship to the nearest of those.
pub(crate) fn way_on(context: &DrawContext<'_>) -> Option<DVec2> {
    let ship = context.motion(context.ship?.object()).position;
    let ways = open_goals(context.game)
        .filter_map(|goal| Some(place(context.game, &goal, context.status.fraction)?.0 - ship));
    ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

/// Whether the ship is meant to be flying low and fast, so that the ground and the orbit are no news.
pub(crate) fn is_racing(game: &Game) -> bool {
    game.scenario().view.steady && open_goals(game).any(|goal| goal.site.is_none() || is_marked(goal))
}

/// Whether a goal is a place that is drawn for it, and not a body or a site that can be selected.
pub(crate) fn is_marked(goal: GoalView<'_>) -> bool {
    goal.gate.is_some() || goal.region.is_some()
}

/// Whether it is a challenge that has been completed, or has failed.
pub(crate) fn is_run_over(game: &Game) -> bool {
    game.mission().is_some_and(|mission| mission.challenge().is_some() && mission.is_over())
}

/// Whether the one gate that is open lies astern of the ship's way, as it does once it has been missed.
pub(crate) fn is_gate_astern(game: &Game) -> bool {
    /// The least speed away from it, m/s, and the least share of the ship's speed that this is.
    const LEAVING: (f64, f64) = (10.0, 0.6);
    let is_astern = |goal: GoalView<'_>| {
        let (ship, (middle, _)) = (player_ship(game)?.motion(), goal.gate.and(place(game, &goal, 0.0))?);
        let velocity = ship.velocity - game.anchor_motion(goal.anchor, 0.0)?.velocity_at(middle);
        let leaving = velocity.dot((ship.position - middle).normalize_or_zero());
        Some(leaving > LEAVING.0.max(LEAVING.1 * velocity.length()))
    };
    open_goals(game).map(is_astern).reduce(Option::min).flatten().unwrap_or(false)
}

/// The colour that stands for a medal.
pub fn medal_color(palette: Palette, medal: Medal) -> Color {
    match medal {
        Medal::Gold => palette.target,
        Medal::Silver => palette.text,
        _ => palette.flame,
    }
}
