//! Rays and shapes cast against a world.

use fastrand::Rng;
use periapse_geometry::{cast_ray, cast_shape, direction};
use periapse_physics::*;

use crate::scenes::*;
use crate::terrain::random_terrain;

#[test]
fn a_cast_finds_what_trying_every_body_finds_whether_they_fly_pile_or_rest() {
    for seed in seeds(6) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = if seed % 2 == 0 { floored(0.1, 0.8).0 } else { world(0.5, 0.4) };
        add_crowd(&mut world, rng, 7, 2.0, still_at(0.0, 90.0));
        let mut hits = 0;
        for _ in 0..30 {
            run(&mut world, 1.0);
            for _ in 0..10 {
                let (start, along) =
                    (Pose::new(in_square(rng, 150.0), rng.f64()), direction(between(rng, 0.0, 7.0)));
                let (moving, limit) = (rng.bool().then(|| rock(rng)), [60.0, f64::INFINITY][rng.usize(..2)]);
                let shunned = world.bodies().nth(rng.usize(..49)).map(Collider::Body);
                let accept = |collider| Some(collider) != shunned;
                let each = world.bodies().filter(|&id| accept(Collider::Body(id))).filter_map(|id| {
                    let (shape, pose) = (world.shape(world.shape_of(id)), world.motion(id).pose());
                    match &moving {
                        Some(moving) => cast_shape(moving, start, along, shape, pose, limit),
                        None => cast_ray(start.position, along, shape, pose, limit),
                    }
                });
                let wanted = each.map(|hit| hit.distance).reduce(f64::min);
                let found = match &moving {
                    Some(moving) => world.cast_shape(moving, start, along, limit, accept),
                    None => world.cast_ray(start.position, 3.0 * along, limit, accept),
                };
                assert_close(found.map_or(-1.0, |hit| hit.distance), wanted.unwrap_or(-1.0), 1e-9);
                hits += usize::from(found.is_some());
            }
        }
        assert!(hits > 30, "seed {seed}");
    }
}

#[test]
fn a_ray_from_above_ends_on_the_turning_ground_with_nothing_before_it() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let radius = [500.0, 2e4, MOON.1][rng.usize(..3)];
        let (mut world, id) = planet_world((1.0, radius), 1.0, &[], Some(random_terrain(rng, radius)));
        run(&mut world, 40.0);
        let (terrain, heading) = (world.ephemeris().terrain(id).unwrap(), world.celestial(id).motion.heading);
        let height = |at: DVec2| at.length() - radius - terrain.height(at.to_angle() - heading);
        let up = direction(between(rng, 0.0, 7.0));
        let (origin, along) = (up * 1.5 * radius, -up.rotate(direction(between(rng, -0.4, 0.4))));
        let hit = world.cast_ray(origin, along, f64::INFINITY, |_| true).unwrap();
        assert_eq!(hit.collider, Collider::Celestial(id));
        // Heights run linearly in the angle, while edges are straight.
        let sag = 25.0 / radius;
        assert_close(height(hit.point), 0.0, sag);
        assert!(hit.normal.dot(along) < 0.0);
        assert!((0..2000).all(|step| height(origin + along * hit.distance * f64::from(step) / 2000.0) > 0.0));

        let ball = world
            .cast_shape(&Shape::ball(3.0), Pose::new(origin, 0.0), along, f64::INFINITY, |_| true)
            .unwrap();
        assert_close(ball.point.distance(origin + along * ball.distance), 3.0, 1e-6);
        assert_close(height(ball.point), 0.0, sag);
        assert!(ball.distance <= hit.distance - 3.0 + 1e-6);
        assert_eq!(world.cast_ray(origin, -along, f64::INFINITY, |_| true), None);
    }
}
