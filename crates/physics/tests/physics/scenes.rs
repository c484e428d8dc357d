//! Builders and measures for the tests.

use std::f64::consts::TAU;

use fastrand::Rng;
use periapse_geometry::direction;
use periapse_physics::*;

pub(crate) const EARTH: (f64, f64) = (3.986004418e14, 6.371e6);
pub(crate) const MOON: (f64, f64) = (4.9048695e12, 1.7374e6);
pub(crate) const SATURN: (f64, f64) = (3.7931207e16, 6.0268e7);

pub(crate) fn xy(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub(crate) fn moving(position: (f64, f64), velocity: (f64, f64)) -> Motion {
    Motion { position: position.into(), velocity: velocity.into(), ..Motion::default() }
}

pub(crate) fn world(restitution: f64, friction: f64) -> World {
    World::new(Settings::default().with_restitution(restitution).with_friction(friction))
}

pub(crate) fn add_planet(world: &mut World, (gm, radius): (f64, f64), motion: Motion) -> CelestialId {
    world.add_celestial(Celestial { gm, radius, motion })
}

/// At periapsis, `angle_deg` round from +x.
pub(crate) fn orbit(gm: f64, periapsis: f64, apoapsis: f64, angle_deg: f64) -> Motion {
    let out = direction(angle_deg.to_radians());
    let speed = (2.0 * gm * apoapsis / (periapsis * (periapsis + apoapsis))).sqrt();
    Motion { position: out * periapsis, velocity: out.perp() * speed, ..Motion::default() }
}

pub(crate) fn add(world: &mut World, shape: Shape, mass: f64, motion: Motion) -> BodyId {
    let shape = world.add_shape(shape);
    world.add_body(BodyDef::new(shape, mass, motion).reported())
}

pub(crate) fn add_precise(world: &mut World, shape: Shape, mass: f64, motion: Motion) -> BodyId {
    let shape = world.add_shape(shape);
    world.add_body(BodyDef::new(shape, mass, motion).reported().precise())
}

pub(crate) fn hull(points: &[(f64, f64)]) -> Shape {
    Shape::polygon(
        Polygon::new(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()).unwrap().centred(),
    )
}

pub(crate) fn slab(width: f64, height: f64) -> Shape {
    hull(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)])
}

pub(crate) fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub(crate) fn in_square(rng: &mut Rng, half: f64) -> DVec2 {
    xy(between(rng, -half, half), between(rng, -half, half))
}

/// A ball or a concave rock, within 10 m of its centre.
pub(crate) fn rock(rng: &mut Rng) -> Shape {
    if rng.u8(..5) == 0 {
        return Shape::ball(between(rng, 2.0, 9.0));
    }
    let corners = rng.usize(5..12);
    let corner =
        |number: usize| (direction(TAU * number as f64 / corners as f64) * between(rng, 3.0, 8.0)).into();
    hull(&(0..corners).map(corner).collect::<Vec<_>>())
}

/// A square of `side`² tumbling rocks, 22 m apart, that move at up to `speed` and towards their middle.
pub(crate) fn add_crowd(
    world: &mut World,
    rng: &mut Rng,
    side: usize,
    speed: f64,
    centre: Motion,
) -> Vec<BodyId> {
    let cell = |number: usize| 22.0 * (number as f64 - (side - 1) as f64 / 2.0);
    let add_one = |number: usize| {
        let offset = xy(cell(number % side), cell(number / side));
        let motion = Motion {
            position: centre.position + offset,
            velocity: centre.velocity + in_square(rng, speed) - offset.normalize_or_zero() * speed,
            heading: between(rng, -3.0, 3.0),
            spin: between(rng, -0.1, 0.1) * speed.min(10.0),
        };
        add(world, rock(rng), between(rng, 1e3, 2e4), motion)
    };
    (0..side * side).map(add_one).collect()
}

/// Runs for `seconds` more, and returns each event with its time.
pub(crate) fn run(world: &mut World, seconds: f64) -> Vec<(f64, Event)> {
    let end = world.tick() + (seconds * 120.0).round() as Tick;
    let mut events = Vec::new();
    while world.tick() < end && world.ephemeris().touched().is_none() {
        world.advance_until(end);
        events.extend(world.events().iter().map(|&event| (world.tick() as f64 / 120.0, event)));
    }
    events
}

pub(crate) fn impacts(events: &[(f64, Event)]) -> Vec<(f64, Impact)> {
    events
        .iter()
        .filter_map(
            |&(time, event)| if let Event::Impact(impact) = event { Some((time, impact)) } else { None },
        )
        .collect()
}

pub(crate) fn bytes(world: &World) -> Vec<u8> {
    postcard::to_stdvec(world).unwrap()
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) momentum: DVec2,
    pub(crate) angular_momentum: f64,
    pub(crate) energy: f64,
}

pub(crate) fn totals(world: &World) -> Totals {
    world.bodies().fold(Totals::default(), |sum, id| {
        let (motion, mass, inertia) = (world.motion(id), world.mass(id), world.inertia(id));
        Totals {
            momentum: sum.momentum + motion.velocity * mass,
            angular_momentum: sum.angular_momentum
                + inertia * motion.spin
                + mass * motion.position.perp_dot(motion.velocity),
            energy: sum.energy
                + (mass * motion.velocity.length_squared() + inertia * motion.spin * motion.spin) / 2.0,
        }
    })
}

#[track_caller]
pub(crate) fn assert_near(got: DVec2, wanted: (f64, f64), within: f64) {
    let off = got.distance(wanted.into());
    assert!(off <= within, "{got} is {off:e} from {wanted:?}");
}

#[track_caller]
pub(crate) fn assert_close(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "{got} is {:e} from {wanted}", got - wanted);
}

/// No two bodies may be more than a few millimetres into each other.
#[track_caller]
pub(crate) fn assert_nothing_sunk(world: &World) {
    let bodies: Vec<_> =
        world.bodies().map(|id| (id, world.shape(world.shape_of(id)), world.motion(id).pose())).collect();
    for (number, &(a, shape_a, pose_a)) in bodies.iter().enumerate() {
        for &(b, shape_b, pose_b) in &bodies[..number] {
            let is_sunk = periapse_geometry::interpenetrate(shape_a, pose_a, shape_b, pose_b);
            assert!(!is_sunk, "{a:?} is in {b:?} at tick {}", world.tick());
        }
    }
}

/// The US Standard Atmosphere of 1976, as metres and kg/m³.
pub(crate) const EARTH_AIR: [[f64; 2]; 19] = [
    [0.0, 1.225],
    [5e3, 0.73643],
    [11e3, 0.3648],
    [20e3, 0.08891],
    [30e3, 0.01841],
    [40e3, 3.9957e-3],
    [50e3, 1.0269e-3],
    [60e3, 3.0968e-4],
    [70e3, 8.2828e-5],
    [80e3, 1.8458e-5],
    [86e3, 6.958e-6],
    [100e3, 5.604e-7],
    [120e3, 2.222e-8],
    [150e3, 2.075e-9],
    [200e3, 2.54e-10],
    [300e3, 1.915e-11],
    [400e3, 2.803e-12],
    [500e3, 5.213e-13],
    [600e3, 1.137e-13],
];

/// A world of one planet at the origin, which spins at so many degrees a second.
pub(crate) fn planet_world(
    planet: (f64, f64),
    spin_deg_s: f64,
    air: &[[f64; 2]],
    terrain: Option<TerrainDef>,
) -> (World, CelestialId) {
    let mut world = World::new(Settings::default());
    let id = add_planet(&mut world, planet, Motion { spin: spin_deg_s.to_radians(), ..Motion::default() });
    if !air.is_empty() {
        world.set_atmosphere(id, Atmosphere::new(air, Atmosphere::HEATING).unwrap());
    }
    if let Some(def) = terrain {
        world.set_terrain(id, Terrain::new(def).unwrap());
    }
    (world, id)
}

pub(crate) fn rests(events: &[(f64, Event)]) -> Vec<f64> {
    events.iter().filter(|(_, event)| matches!(event, Event::Rested { .. })).map(|&(time, _)| time).collect()
}

pub(crate) const G: f64 = 9.81;

pub(crate) fn add_fixed(world: &mut World, shape: Shape, motion: Motion) -> BodyId {
    let shape = world.add_shape(shape);
    world.add_body(BodyDef::new(shape, 1.0, motion).fixed())
}

/// A world under uniform gravity, and a fixed floor whose top is at y = 0.
pub(crate) fn floored(restitution: f64, friction: f64) -> (World, BodyId) {
    let mut world = world(restitution, friction);
    world.set_uniform_gravity(xy(0.0, -G));
    let floor = add_fixed(&mut world, slab(400.0, 2.0), still_at(0.0, -1.0));
    (world, floor)
}

pub(crate) fn still_at(x: f64, y: f64) -> Motion {
    moving((x, y), (0.0, 0.0))
}

/// The seeds of a property test: a `few`, or as many as `cargo xtask sweep` asks for.
pub(crate) fn seeds(few: u64) -> std::ops::Range<u64> {
    0..std::env::var("PERIAPSE_SEEDS").map_or(few, |count| count.parse().expect("PERIAPSE_SEEDS is a number"))
}
