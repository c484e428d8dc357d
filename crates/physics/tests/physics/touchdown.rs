//! The point at which a coast meets the ground is the point at which the body does.

use std::f64::consts::PI;

use fastrand::Rng;
use periapse_geometry::direction;
use periapse_physics::*;

use crate::scenes::*;
use crate::terrain::random_terrain;

#[test]
fn random_entries_on_random_terrain_land_where_their_coasts_do() {
    let mut rng = Rng::with_seed(6);
    for case in 0..24 {
        let planet = [EARTH, MOON, (4.282837e13, 3_389_500.0)][case % 3];
        let thinning = 10.0_f64.powf(between(&mut rng, -3.0, 0.0));
        let air = EARTH_AIR.map(|[height, density]| [height, density * thinning]);
        let air = if case % 4 == 0 { &[][..] } else { &air[..14] };
        let def = random_terrain(&mut rng, planet.1);
        let (mut world, id) = planet_world(planet, between(&mut rng, -0.005, 0.005), air, Some(def));
        let (up, speed) = (
            direction(between(&mut rng, -PI, PI)),
            (planet.0 / planet.1).sqrt() * between(&mut rng, 0.3, 0.9),
        );
        let velocity = direction(between(&mut rng, -1.4, 1.4)).rotate(-up) * speed;
        let start = Motion {
            position: up * (planet.1 + 2e5),
            velocity,
            heading: 1.0,
            spin: between(&mut rng, -0.3, 0.3),
        };
        let body = add(&mut world, rock(&mut rng), between(&mut rng, 5e4, 5e5), start);
        // Others tumble by their outlines, and some have only drag.
        if case % 5 > 0 {
            world.set_airframe(body, Airframe::new(1.0, 1e12));
        }
        // A crowd far away changes every epoch and every jump of the world's.
        add_crowd(&mut world, &mut rng, 3, 1.0, orbit(planet.0, 3.0 * planet.1, 3.0 * planet.1, 0.0));
        let mut coast = world.coast(body);
        coast.advance_to(120 * 3600);
        let foretold = coast.touchdown().unwrap_or_else(|| panic!("case {case} stays up"));

        let is_down = |impact: &(f64, Impact)| impact.1.other == Collider::Celestial(id);
        let events = run(&mut world, foretold.tick as f64 / 120.0);
        let [(_, flown)] = impacts(&events).into_iter().filter(is_down).collect::<Vec<_>>()[..] else {
            panic!("case {case}")
        };
        let then = world.celestial_at(id, -flown.seconds_ago * 120.0).motion.pose();
        assert_eq!(flown.tick, foretold.tick);
        assert!(then.inverse_transform_point(flown.point).distance(foretold.point) < 1e-6, "case {case}");
    }
}
