//! Plans a trip from low Earth orbit into orbit round the Moon, and prints what happens on the way.

use glam::dvec2;
use periapse_orbits::{Goal, Horizon, PlanError, Planner, Predictor, Rocket, Target, circular_speed};
use periapse_physics::{Celestial, Coast, Ephemeris, Motion};

const TICKS_PER_SECOND: u32 = 120;

fn main() -> Result<(), PlanError> {
    let earth = Celestial { gm: 3.986004418e14, radius: 6371e3, motion: Motion::default() };
    let motion =
        Motion { position: dvec2(384_400e3, 0.0), velocity: dvec2(0.0, 1024.5), ..Motion::default() };
    let ephemeris =
        Ephemeris::new(TICKS_PER_SECOND, &[earth, Celestial { gm: 4.9048695e12, radius: 1737e3, motion }]);
    let moon = Target::Celestial(ephemeris.primary_of(motion.position).expect("the Moon is its own primary"));
    let goal = Goal::new(moon.clone(), &ephemeris);
    let coast = Coast::new(ephemeris, dvec2(6800e3, 0.0), dvec2(0.0, circular_speed(earth.gm, 6800e3)));
    let rocket = Rocket { thrust: 300e3, exhaust_speed: 4400.0, mass: 30e3, dry_mass: 10e3 };

    let planner = Planner::new(coast.clone(), rocket, 30.0);
    let departure = planner.intercept(&goal, &planner.best_window(&goal)?)?;
    let capture = planner.after(&[departure]).match_velocity(&moon)?;

    let horizon = Horizon { ticks: 86_400 * u64::from(TICKS_PER_SECOND), revolutions: 1.0 };
    let path = Predictor::new(coast, horizon).with_plan(rocket, &[departure, capture]).finish();
    let hours = |tick: u64| tick as f64 / f64::from(TICKS_PER_SECOND) / 3600.0;
    for burn in path.burns() {
        let (at, delta_v) = (hours(burn.start), burn.delta_v);
        println!(
            "{at:6.1} h  burn {delta_v:.0} m/s in {:.0} s, using {:.0} kg",
            burn.duration, burn.propellant
        );
    }
    for marker in path.markers() {
        println!("{:6.1} h  {:?} at {:.0} km", hours(marker.tick), marker.kind, marker.distance() / 1e3);
    }
    Ok(())
}
