use std::cell::Cell;

use glam::DVec2;
use periapse_geometry::{CastHit, Pose, Shape};

use super::World;
use crate::circles::Circle;
use crate::hit::cast_at;
use crate::{Collider, Hit};

impl World {
    /// What a ray meets first within `limit` metres, which may be infinite, of the bodies and celestials that `accept`
    /// takes. Everything stands as it is now. Of two that are as near, a body comes first, and then the lesser handle.
    ///
    /// # Panics
    /// If `direction` is zero or not finite. Its length does not matter.
    pub fn cast_ray(
        &self,
        origin: DVec2,
        direction: DVec2,
        limit: f64,
        accept: impl Fn(Collider) -> bool,
    ) -> Option<Hit> {
        self.cast(None, Pose { position: origin, ..Pose::IDENTITY }, direction, limit, accept)
    }

    /// The same for a shape that sets out from `start`, and does not turn.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        start: Pose,
        direction: DVec2,
        limit: f64,
        accept: impl Fn(Collider) -> bool,
    ) -> Option<Hit> {
        self.cast(Some(shape), start, direction, limit, accept)
    }

    fn cast(
        &self,
        moving: Option<&Shape>,
        start: Pose,
        direction: DVec2,
        limit: f64,
        accept: impl Fn(Collider) -> bool,
    ) -> Option<Hit> {
        let direction = direction.try_normalize().expect("a cast needs a direction");
        let (state, best) = (&self.state, Cell::new(None::<Hit>));
        let limit = || best.get().map_or(limit, |hit| hit.distance);
        let offer = |collider: Collider, hit: Option<CastHit>| {
            let Some(CastHit { distance, point, normal, .. }) = hit else { return };
            if best.get().is_none_or(|best| (distance, collider) < (best.distance, best.collider)) {
                best.set(Some(Hit { collider, distance, point, normal }));
            }
        };
        for (id, celestial) in self.celestials().filter(|&(id, _)| accept(Collider::Celestial(id))) {
            let pose = celestial.motion.pose();
            let hit = match state.ephemeris.terrain(id) {
                Some(terrain) => {
                    let (start, direction) =
                        (pose.inverse_transform_pose(start), pose.inverse_transform_vector(direction));
                    terrain.cast(moving, start, direction, limit()).map(|hit| hit.transformed(pose))
                }
                None => cast_at(moving, start, direction, &Shape::ball(celestial.radius), pose, limit()),
            };
            offer(Collider::Celestial(id), hit);
        }
        let radius = moving.map_or(0.0, Shape::bounding_radius);
        let is_in_the_way = |circle: Circle| {
            let ahead = (circle.centre - start.position).dot(direction).min(limit()).max(0.0);
            // The last term is for rounding, so that a tie is settled by handle and not by the order of the search.
            Circle { centre: start.position + direction * ahead, radius: radius + 1e-9 * (1.0 + ahead) }
                .meets(circle)
        };
        self.broad.tracker().for_each_where(state, is_in_the_way, |index| {
            let (shape, sample) = (state.shape(index), state.sample(index, 0.0));
            let (centre, collider) = (sample.position.rounded(), Collider::Body(state.id(index)));
            if is_in_the_way(Circle { centre, radius: shape.bounding_radius() }) && accept(collider) {
                offer(
                    collider,
                    cast_at(moving, start, direction, shape, Pose::new(centre, sample.heading), limit()),
                );
            }
        });
        best.get()
    }
}
