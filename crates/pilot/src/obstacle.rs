//! Steering round loose bodies.

use glam::DVec2;
use periapse_orbits::State;

/// A rock or a craft to keep clear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// In the scene's frame.
    pub state: State,
    /// Of a circle that holds it, m.
    pub radius: f64,
}

/// A velocity near `wanted` that passes `room` metres clear of the first obstacle in its way.
///
/// This is the velocity obstacle method, for one obstacle: the relative velocity is turned to the edge of the cone
/// that would hit it, and keeps its speed.
///
/// Obstacles farther off than `reach` metres are left for later. The result does not depend on their order.
pub(crate) fn avoiding_velocity(
    position: DVec2,
    wanted: DVec2,
    room: f64,
    reach: f64,
    obstacles: &[Obstacle],
) -> Option<DVec2> {
    let in_the_way = obstacles.iter().filter_map(|obstacle| {
        let (towards, course) = (obstacle.state.position - position, wanted - obstacle.state.velocity);
        let (distance, radius) = (towards.length(), obstacle.radius + room);
        let aside = course.normalize_or_zero().perp_dot(towards);
        (distance - radius < reach && course.dot(towards) > 0.0 && aside.abs() < radius).then(|| {
            // Along the tangent to its circle, on the side that the craft is already passing.
            let sin = (radius / distance).min(1.0);
            let turn = DVec2::new((1.0 - sin * sin).sqrt(), if aside > 0.0 { -sin } else { sin });
            (distance - radius, obstacle.state.velocity + turn.rotate(towards) * (course.length() / distance))
        })
    });
    let first = in_the_way
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.x.total_cmp(&b.1.x)).then(a.1.y.total_cmp(&b.1.y)));
    first.map(|(_, velocity)| velocity)
}
