//! The solvers by round trips, and prediction and planning against physical law.

mod passes;
mod planning;
mod prediction;
mod routes;
mod solvers;

use glam::{DVec2, dvec2};
use periapse_orbits::{Rocket, circular_speed};
use periapse_physics::{Celestial, CelestialId, Coast, Ephemeris, Motion};

const EARTH_GM: f64 = 3.986_004_418e14;
const EARTH_RADIUS: f64 = 6371e3;
const TICKS_PER_SECOND: u32 = 120;
const TUG: Rocket = Rocket { thrust: 240e3, exhaust_speed: 4400.0, mass: 30e3, dry_mass: 6e3 };

fn ticks(seconds: f64) -> u64 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u64
}

fn heading(angle: f64) -> DVec2 {
    dvec2(libm::cos(angle), libm::sin(angle))
}

/// A celestial on a circle round the origin.
fn planet(gm: f64, radius: f64, central_gm: f64, distance: f64, angle: f64) -> Celestial {
    let velocity = heading(angle).perp() * circular_speed(central_gm + gm, distance);
    Celestial {
        gm,
        radius,
        motion: Motion { position: heading(angle) * distance, velocity, ..Motion::default() },
    }
}

fn earth() -> Ephemeris {
    Ephemeris::new(
        TICKS_PER_SECOND,
        &[Celestial { gm: EARTH_GM, radius: EARTH_RADIUS, motion: Motion::default() }],
    )
}

fn earth_and_moon() -> Ephemeris {
    let earth = earth();
    Ephemeris::new(
        TICKS_PER_SECOND,
        &[earth.celestial(id(&earth, 0)), planet(4.904_869_5e12, 1737e3, EARTH_GM, 384_400e3, 2.0)],
    )
}

fn id(ephemeris: &Ephemeris, index: usize) -> CelestialId {
    ephemeris.celestials().nth(index).unwrap().0
}

/// Round a celestial at `speed` times the circular speed; a negative one goes clockwise.
fn orbiting(ephemeris: &Ephemeris, index: usize, radius: f64, angle: f64, speed: f64) -> Coast {
    let Celestial { gm, motion, .. } = ephemeris.celestial(id(ephemeris, index));
    let velocity = heading(angle).perp() * speed * circular_speed(gm, radius);
    Coast::new(ephemeris.clone(), motion.position + heading(angle) * radius, motion.velocity + velocity)
}
