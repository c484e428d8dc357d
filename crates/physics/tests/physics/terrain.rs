//! The shape of the ground, and bodies on it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_physics::*;

use crate::scenes::*;

/// Relief, a profile with cliffs, seas and sites, on anything from a boulder to a planet.
pub(crate) fn random_terrain(rng: &mut Rng, radius: f64) -> TerrainDef {
    let relief = radius.min(2e4) * between(rng, 0.0, 0.2);
    let mut corners: Vec<_> =
        (0..rng.usize(..8)).map(|_| [between(rng, -7.0, 7.0), between(rng, -1.0, 1.0) * relief]).collect();
    corners.extend(corners.first().map(|&[angle, height]| [angle + 5.0 / radius, height + relief / 4.0]));
    let mut def = TerrainDef::new(radius).relief(relief, rng.u64(..)).profile(&corners);
    for _ in 0..rng.usize(..4) {
        let (angle, width) = (between(rng, -7.0, 7.0), radius * between(rng, 0.0, 1.0).powi(4));
        def = if rng.bool() { def.sea(angle, width) } else { def.level(angle, width) };
    }
    def
}

/// The Moon with an even slope that falls towards +x through (0, its radius).
fn slope(degrees: f64) -> (World, CelestialId) {
    let (half, rise) = (500.0 / MOON.1, 500.0 * degrees.to_radians().tan());
    let def =
        TerrainDef::new(MOON.1).profile(&[[FRAC_PI_2 - half, -rise], [FRAC_PI_2 + half, rise], [2.0, 0.0]]);
    planet_world(MOON, 0.0, &[], Some(def))
}

/// A slab that lies just above that slope.
fn add_on_slope(world: &mut World, degrees: f64, (width, height): (f64, f64)) -> BodyId {
    let heading = -degrees.to_radians();
    let position = xy(0.0, MOON.1) + direction(heading).perp() * (height / 2.0 + 0.01);
    add(world, slab(width, height), 1000.0, Motion { position, heading, ..Motion::default() })
}

#[test]
fn every_bound_holds_on_random_ground() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let radius = 10.0_f64.powf(between(&mut rng, 1.5, 7.0));
        let terrain = Terrain::new(random_terrain(&mut rng, radius)).unwrap();
        for _ in 0..20 {
            let angle = between(&mut rng, 0.0, TAU);
            let height = terrain.height(angle);
            assert!((terrain.lowest()..=terrain.highest()).contains(&height));
            let holds = |stretch: Stretch| {
                let is_within = (stretch.from..stretch.to).contains(&angle);
                assert!(
                    !is_within || (stretch.lowest - 1e-6..=stretch.highest + 1e-6).contains(&height),
                    "{stretch:?}"
                );
                is_within
            };
            terrain.trace(holds, |angle, corner| {
                assert!((terrain.height(angle) - corner).abs() < 0.02, "{angle}")
            });
            let spread = between(&mut rng, 0.0, 1.0).powi(8);
            assert!(terrain.highest_between(angle - spread, angle + spread / 2.0, 5.0) >= height - 1e-6);
        }
    }
}

#[test]
fn relief_is_within_its_height_has_every_scale_and_follows_the_seed() {
    let [terrain, other] =
        [1, 2].map(|seed| Terrain::new(TerrainDef::new(MOON.1).relief(4000.0, seed)).unwrap());
    assert!(terrain.highest() > 2000.0 && terrain.lowest() < -2000.0);
    let angles = || (0..2000).map(|step| f64::from(step) * TAU / 2000.0);
    assert!(angles().all(|angle| terrain.height(angle).abs() < 4000.0));
    assert!(angles().filter(|&angle| terrain.height(angle) == other.height(angle)).count() <= 1);
    for metres in [10.0, 100.0, 1000.0, 1e4] {
        let at = |angle: f64, side: f64| terrain.height(angle + side * metres / MOON.1);
        let bend: f64 =
            angles().map(|angle| (at(angle, 1.0) + at(angle, -1.0) - 2.0 * at(angle, 0.0)).abs()).sum();
        assert!((0.01..0.3).contains(&(bend / 2000.0 / metres)), "{metres} m: {}", bend / 2000.0 / metres);
    }
}

#[test]
fn a_level_stretch_is_level_and_meets_the_ground_beside_it() {
    for seed in 0..40 {
        // It lies across the wrap, in every other case.
        let middle = if seed % 2 == 0 { 1e-6 } else { seed as f64 };
        let terrain =
            Terrain::new(TerrainDef::new(MOON.1).relief(4000.0, seed).level(middle, 200.0)).unwrap();
        let at = |metres: f64| terrain.height(middle + metres / MOON.1);
        assert!((-99..100).all(|metres| at(metres.into()) == at(0.0)));
        assert!((-3000..3000).all(|metres| (at(metres.into()) - at(f64::from(metres + 1))).abs() < 1.5));
    }
}

#[test]
fn ground_below_the_centre_is_refused() {
    let pit = TerrainDef::new(100.0).profile(&[[0.0, 0.0], [1.0, -150.0]]);
    assert_eq!(Terrain::new(pit).err(), Some(TerrainError::BelowCentre));
    assert_eq!(
        Terrain::new(TerrainDef::new(100.0).relief(f64::NAN, 0)).err(),
        Some(TerrainError::OutOfRange)
    );
}

#[test]
fn a_low_orbit_meets_a_turning_mountain_on_time() {
    let peak =
        [[59.5_f64, 0.0], [60.0, 3000.0], [60.5, 0.0]].map(|[angle, height]| [angle.to_radians(), height]);
    for (radius, time) in [(1_738_900.0, Some(1317.875)), (1_740_410.0, None)] {
        let (mut world, _) = planet_world(MOON, 0.01, &[], Some(TerrainDef::new(MOON.1).profile(&peak)));
        add(
            &mut world,
            hull(&[(2.0, 0.0), (-1.0, 1.0), (-1.0, -1.0)]),
            1e3,
            orbit(MOON.0, radius, radius, 0.0),
        );
        world.advance_until(120 * 86_400);
        let met = (!world.events().is_empty()).then(|| world.tick() as f64 / 120.0);
        assert!(met.zip(time).map_or(met == time, |(met, time)| (met - time).abs() < 0.02), "{met:?}");
    }
}

#[test]
fn nothing_tunnels_through_a_needle_or_a_wall() {
    let mut rng = Rng::with_seed(2);
    for case in 0..200 {
        let (angle, half) = (between(&mut rng, -PI, PI), between(&mut rng, 0.2, 10.0));
        let wall =
            Polygon::new(&[xy(-0.05, -1.0), xy(0.05, -1.0), xy(0.05, 500.0), xy(-0.05, 500.0)]).unwrap();
        let def = TerrainDef::new(MOON.1);
        let def = match case % 2 {
            0 => def.profile(&[[angle - half / MOON.1, 0.0], [angle, 500.0], [angle + half / MOON.1, 0.0]]),
            _ => def.structure(angle, wall),
        };
        let (mut world, _) = planet_world(MOON, 0.0, &[], Some(def));
        let (up, speed) = (direction(angle), 10.0_f64.powf(between(&mut rng, 2.5, 6.0)));
        let along = up.perp() * if rng.bool() { 1.0 } else { -1.0 };
        let position =
            up * (MOON.1 + between(&mut rng, 100.0, 400.0)) - along * between(&mut rng, 20.0, 2000.0);
        let shape = if rng.bool() { Shape::ball(0.02) } else { slab(0.5, 0.02) };
        let slug = add(
            &mut world,
            shape,
            1.0,
            Motion { position, velocity: along * speed, spin: 3.0, heading: 0.0 },
        );
        world.advance_until(1200);
        let [Event::Impact(first)] = world.events() else { panic!("case {case}") };
        assert!(
            (-half..0.0).contains(&first.point.dot(along)) && first.normal.dot(along) > 0.9,
            "case {case}"
        );
        run(&mut world, 0.02);
        // A faster one has time to glance off the ground, and over the top.
        assert!(speed > 1e4 || world.motion(slug).position.dot(along) < 0.0, "case {case}");
    }
}

#[test]
fn whatever_crashes_on_random_ground_stays_above_it_at_every_warp() {
    let mut rng = Rng::with_seed(3);
    for case in 0..30 {
        let radius = 10.0_f64.powf(between(&mut rng, 2.5, 6.5));
        let def = random_terrain(&mut rng, radius);
        let spin = (between(&mut rng, 0.0, 0.3) * (2.0 / radius).sqrt()).to_degrees();
        let (mut world, planet) = planet_world((2.0 * radius * radius, radius), spin, &[], Some(def));
        let angle = between(&mut rng, -PI, PI);
        let reach = 40.0 / radius;
        let above = radius
            + world.ephemeris().terrain(planet).unwrap().highest_between(angle - reach, angle + reach, 1.0)
            + 30.0;
        let position = direction(angle) * above;
        let velocity =
            position.perp() * spin.to_radians() + in_square(&mut rng, 20.0) - direction(angle) * 30.0;
        let parts = [0.0, 17.0].map(|side| {
            let position = position + direction(angle).perp() * side;
            add(&mut world, rock(&mut rng), 1e4, Motion { position, velocity, heading: 0.0, spin: 0.0 })
        });
        if case % 2 == 0 {
            world.join(parts[0], parts[1]);
        }
        let mut other = world.clone();
        for _ in 0..30 {
            run(&mut world, 1.0);
            let frame = world.celestial(planet).motion.pose();
            for part in parts {
                let pose = frame.inverse_transform_pose(world.motion(part).pose());
                let terrain = world.ephemeris().terrain(planet).unwrap();
                assert!(world.ephemeris().altitude(planet, world.motion(part).position) > 0.0, "case {case}");
                let corners =
                    world.shape(world.shape_of(part)).as_polygon().map_or(&[][..], Polygon::vertices);
                let depth = |corner: &DVec2| {
                    terrain.radius_under(pose.transform_point(*corner))
                        - pose.transform_point(*corner).length()
                };
                assert!(corners.iter().all(|corner| depth(corner) < 0.5), "case {case}");
            }
        }
        while other.tick() < world.tick() {
            other.advance_until((other.tick() + rng.u64(1..200)).min(world.tick()));
            if rng.u8(..8) == 0 {
                other = postcard::from_bytes(&bytes(&other)).unwrap();
            }
        }
        assert!(bytes(&other) == bytes(&world), "case {case}");
    }
}

#[test]
fn a_slab_holds_on_a_gentle_slope_and_slides_down_a_steep_one() {
    let (mut world, moon) = slope(20.0);
    let held = add_on_slope(&mut world, 20.0, (4.0, 0.5));
    assert!(rests(&run(&mut world, 5.0))[0] < 1.5);
    assert_eq!(world.resting_on(held), Some(moon));

    let (mut world, _) = slope(35.0);
    let sliding = add_on_slope(&mut world, 35.0, (4.0, 0.5));
    run(&mut world, 20.0);
    let (sin, cos) = 35.0_f64.to_radians().sin_cos();
    let wanted = 20.0 * MOON.0 / MOON.1.powi(2) * (sin - 0.4 * cos);
    assert!((world.motion(sliding).velocity.length() / wanted - 1.0).abs() < 0.005, "it tripped on a seam");
}

#[test]
fn a_tall_body_tips_only_where_its_weight_falls_outside_its_base() {
    // 2 m by 10 m tips at 11.3°.
    for (degrees, tips) in [(10.0, false), (12.5, true)] {
        let (mut world, _) = slope(degrees);
        let tower = add_on_slope(&mut world, degrees, (2.0, 10.0));
        assert_eq!(rests(&run(&mut world, 60.0)).len(), 1);
        let lean = wrap_angle(world.motion(tower).heading + degrees.to_radians()).abs();
        assert!(if tips { lean > 1.5 } else { lean < 1e-3 }, "{degrees}°: {lean}");
    }
}

#[test]
fn legs_that_land_on_rough_ground_settle_without_rocking() {
    let lander = [
        (5.0, 1.0),
        (0.0, 1.5),
        (-3.0, 4.0),
        (-3.0, 3.4),
        (-1.5, 0.0),
        (-3.0, -3.4),
        (-3.0, -4.0),
        (0.0, -1.5),
        (5.0, -1.0),
    ];
    let mut rng = Rng::with_seed(4);
    let mut tried = 0;
    while tried < 40 {
        let (mut world, moon) =
            planet_world(MOON, 1.5e-4, &[], Some(TerrainDef::new(MOON.1).relief(4000.0, rng.u64(..))));
        let (angle, terrain) = (between(&mut rng, -PI, PI), world.ephemeris().terrain(moon).unwrap());
        if (terrain.height(angle + 4.0 / MOON.1) - terrain.height(angle - 4.0 / MOON.1)).abs() > 1.6 {
            continue;
        }
        tried += 1;
        let position =
            direction(angle) * (terrain.standing_radius(&[(hull(&lander), Pose::IDENTITY)], angle) + 0.01);
        let velocity = world.celestial(moon).motion.velocity_at(position) - direction(angle);
        let body =
            add(&mut world, hull(&lander), 1e4, Motion { position, velocity, heading: angle, spin: 0.0 });
        let rested = rests(&run(&mut world, 30.0));
        assert!(matches!(rested[..], [time] if time < 6.0), "{rested:?}");
        assert!(wrap_angle(world.motion(body).heading - angle_of(world.motion(body).position)).abs() < 0.25);
    }
}

#[test]
fn a_boulder_rolls_to_a_stop_and_stays_on_a_slope_that_its_resistance_holds() {
    let (mut world, _) = planet_world(MOON, 0.0, &[], Some(TerrainDef::new(MOON.1)));
    let boulder = add(
        &mut world,
        Shape::ball(2.0),
        1e4,
        Motion { spin: -1.5, ..moving((0.0, MOON.1 + 2.0), (3.0, 0.0)) },
    );
    assert_eq!(rests(&run(&mut world, 60.0)).len(), 1);
    // It slows at μ g / (1 + 2/5).
    let distance = 9.0 / (2.0 * 0.1 * MOON.0 / MOON.1.powi(2) / 1.4);
    assert!((world.motion(boulder).position.x / distance - 1.0).abs() < 0.01, "{:?}", world.motion(boulder));

    for (degrees, stays) in [(5.0_f64, true), (6.5, false)] {
        let (mut world, _) = slope(degrees);
        let ball = add(&mut world, Shape::ball(1.0), 1e3, moving((0.0, MOON.1 + 1.01), (0.0, 0.0)));
        run(&mut world, 20.0);
        assert_eq!(world.resting_on(ball).is_some(), stays, "{degrees}°");
    }
}

#[test]
fn a_body_stands_on_a_pad_and_under_a_roof() {
    let block = |low: f64, high: f64| {
        Polygon::new(&[xy(-9.0, low), xy(9.0, low), xy(9.0, high), xy(-9.0, high)]).unwrap()
    };
    let def = TerrainDef::new(MOON.1)
        .relief(2000.0, 7)
        .level(1.0, 60.0)
        .structure(1.0, block(-1.0, 2.0))
        .structure(1.0, block(20.0, 22.0));
    let (mut world, moon) = planet_world(MOON, 0.01, &[], Some(def));
    let terrain = world.ephemeris().terrain(moon).unwrap();
    let (ground, standing) =
        (MOON.1 + terrain.height(1.0), terrain.standing_radius(&[(slab(4.0, 4.0), Pose::IDENTITY)], 1.0));
    assert!((standing - ground - 4.0).abs() < 1e-4, "{}", standing - ground);
    let at = |height: f64| Pose::new(direction(1.0) * (ground + height), 1.0);
    assert_eq!(
        [-30.0, 3.9, 4.0, 10.0, 19.0].map(|height| terrain.buries(&slab(4.0, 4.0), at(height))),
        [true, true, false, false, true]
    );

    let position = at(10.0).position;
    let thrown = Motion {
        position,
        velocity: world.celestial(moon).motion.velocity_at(position) + direction(1.0) * 12.0,
        heading: 1.0,
        spin: 0.01_f64.to_radians(),
    };
    let body = add(&mut world, slab(4.0, 4.0), 1e3, thrown);
    let events = run(&mut world, 60.0);
    assert!(impacts(&events)[0].1.normal.dot(direction(1.0)) > 0.99, "it strikes the roof first");
    assert_eq!(rests(&events).len(), 1);
    assert!((world.ephemeris().altitude(moon, world.motion(body).position) - 2.0).abs() < 0.01);
}
