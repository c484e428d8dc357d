//! Gravity and thrust. Positions come from REBOUND's IAS15 and, under thrust, SciPy's DOP853.

use periapse_physics::*;

use crate::scenes::*;

fn probe(world: &mut World, motion: Motion) -> BodyId {
    add(world, hull(&[(2.0, 0.0), (-1.0, 1.0), (-1.0, -1.0)]), 1000.0, motion)
}

fn earth_and_moon(world: &mut World) -> CelestialId {
    add_planet(world, EARTH, Motion::default());
    add_planet(world, MOON, orbit(EARTH.0 + MOON.0, 3.844e8, 3.844e8, 127.0))
}

fn engine(force: f64, isp: f64, dry_mass: f64) -> Thrust {
    Thrust { force: xy(force, 0.0), torque: 0.0, mass_flow: force / (isp * 9.80665), dry_mass }
}

#[test]
fn a_month_in_low_orbit_ends_within_a_metre() {
    let mut world = world(0.3, 0.4);
    add_planet(&mut world, EARTH, Motion::default());
    let probe = probe(&mut world, orbit(EARTH.0, 6.8e6, 7.4e6, 0.0));
    run(&mut world, 2_592_000.0);
    assert_near(world.motion(probe).position, (-4591373.549193488, 5651282.336785542), 1.0);
}

#[test]
fn a_coast_foretells_a_lunar_flyby_bit_for_bit() {
    let mut world = world(0.3, 0.4);
    let moon = earth_and_moon(&mut world);
    let probe = probe(&mut world, orbit(EARTH.0, 6.6e6, 4.6e8, 0.0));
    let mut coast = world.coast(probe);
    coast.advance_to(345_600 * 120);
    run(&mut world, 345_600.0);
    assert_near(world.motion(probe).position, (-385946853.6356773, 57633323.73197357), 1.0);
    assert_near(world.celestial(moon).motion.position, (-385973982.90505093, 2618382.903723646), 1.0);
    assert_eq!(
        (coast.position(), coast.velocity()),
        (world.motion(probe).position, world.motion(probe).velocity)
    );
}

#[test]
fn the_figure_eight_closes() {
    let mut world = world(0.3, 0.4);
    let velocity = xy(1735.560841078505, 2663.5885086512008);
    let starts = [(-1e7, velocity), (1e7, velocity), (0.0, -2.0 * velocity)];
    let stars = starts.map(|(x, velocity)| {
        add_planet(&mut world, (249993201350363.9, 100.0), moving((x, 0.0), velocity.into()))
    });
    run(&mut world, 12_652.0);
    for (star, (x, _)) in stars.into_iter().zip(starts) {
        assert_near(world.celestial(star).motion.position, (x, 0.0), 1.0);
    }
}

#[test]
fn single_ticks_converge_at_second_order() {
    let error = |ticks_per_second: u32| {
        let mut world =
            World::new(Settings::default().with_strides(false).with_ticks_per_second(ticks_per_second));
        add_planet(&mut world, EARTH, Motion::default());
        let probe = probe(&mut world, orbit(EARTH.0, 7e6, 7e6, 30.0));
        world.advance_until(8743 * Tick::from(ticks_per_second));
        world.motion(probe).position.distance(xy(-6061328.553095219, -3501470.5726926657))
    };
    assert_close(error(2) / error(4), 4.0, 0.01);
    assert!(error(120) < 0.01);
}

#[test]
fn a_reversed_orbit_retraces_itself() {
    let mut world = world(0.3, 0.4);
    add_planet(&mut world, EARTH, Motion::default());
    let start = orbit(EARTH.0, 7e6, 4e7, 0.0);
    let probe = probe(&mut world, start);
    run(&mut world, 50_000.0);
    let there = world.motion(probe);
    world.set_motion(probe, Motion { velocity: -there.velocity, ..there });
    run(&mut world, 50_000.0);
    assert_near(world.motion(probe).position, start.position.into(), 0.1);
}

#[test]
fn a_tank_runs_dry_in_mid_tick_at_the_rocket_equations_speed() {
    let mut world = world(0.3, 0.4);
    let tug = add(&mut world, slab(10.0, 4.0), 10_000.0, Motion::default());
    world.set_thrust(tug, engine(40_000.0, 320.0, 8000.0));
    let events = run(&mut world, 300.0);
    assert_near(world.motion(tug).velocity, (700.2530263985584, 0.0), 1e-6);
    assert_eq!((world.mass(tug), world.thrust(tug)), (8000.0, Thrust::NONE));
    assert!(matches!(events[..], [(_, Event::BurntOut { .. })]));
}

#[test]
fn a_burn_in_orbit_ends_where_an_adaptive_integrator_says() {
    let mut world = world(0.3, 0.4);
    add_planet(&mut world, EARTH, Motion::default());
    let start = Motion { heading: 90_f64.to_radians(), ..orbit(EARTH.0, 6.8e6, 6.8e6, 0.0) };
    let tug = add(&mut world, slab(10.0, 4.0), 10_000.0, start);
    world.set_thrust(tug, engine(40_000.0, 320.0, 8000.0));
    run(&mut world, 100.0);
    world.set_thrust(tug, Thrust::NONE);
    run(&mut world, 3000.0);
    assert_near(world.motion(tug).position, (-8401217.136189068, 1521402.095535409), 0.01);
    assert_close(world.mass(tug), 8725.35473377759, 1e-6);
}

#[test]
fn an_off_centre_engine_curls_the_path() {
    let outline = [(10.0, 10.0), (22.0, 10.0), (22.0, 13.0), (14.0, 13.0), (14.0, 19.0), (10.0, 19.0)];
    let centroid = Polygon::new(&outline.map(DVec2::from)).unwrap().centroid();
    let force = periapse_geometry::direction(5_f64.to_radians()) * 9000.0;
    let mut world = world(0.3, 0.4);
    let tug = add(&mut world, hull(&outline), 8000.0, Motion::default());
    world.set_thrust(
        tug,
        Thrust { force, torque: (xy(10.0, 13.0) - centroid).perp_dot(force), ..engine(9000.0, 80.0, 5000.0) },
    );
    run(&mut world, 20.0);
    world.set_thrust(tug, Thrust::NONE);
    run(&mut world, 5.0);
    assert_near(world.motion(tug).position, (326.09135356431125, -48.05176574520354), 0.001);
    assert_close(world.motion(tug).spin.to_degrees(), -6.121224213759748, 1e-7);
}

#[test]
fn a_ticking_ship_keeps_station_with_a_striding_one_at_ten_au() {
    let mut world = world(0.3, 0.4);
    let sun = (1.32712440018e20, 6.957e8);
    add_planet(&mut world, sun, Motion::default());
    let start = orbit(sun.0, 1.5e12, 1.5e12, 40.0);
    let striding = probe(&mut world, start);
    let ticking = probe(&mut world, Motion { position: start.position + xy(100.0, 0.0), ..start });
    world.set_thrust(ticking, Thrust { torque: 1e-9, ..Thrust::NONE });
    run(&mut world, 600.0);
    assert_near(world.motion(ticking).position - world.motion(striding).position, (100.0, 0.0), 0.001);
}

#[test]
fn touching_celestials_stop_the_world_on_their_tick() {
    let mut world = world(0.3, 0.4);
    let a = add_planet(&mut world, (1e-9, 1000.0), moving((-11_004.0, 0.0), (1000.0, 0.0)));
    let b = add_planet(&mut world, (1e-9, 1000.0), moving((1000.0, 0.0), (0.0, 0.0)));
    world.advance_until(1_000_000);
    assert_eq!((world.tick(), world.events()), (1201, &[Event::CelestialsTouched { a, b }][..]));
    world.step();
    assert_eq!(world.tick(), 1201);
}

#[test]
fn the_primary_is_the_smallest_sphere_of_influence() {
    let mut world = world(0.3, 0.4);
    let moon = earth_and_moon(&mut world);
    let (ephemeris, centre) = (world.ephemeris(), world.celestial(moon).motion.position);
    assert_close(ephemeris.sphere_of_influence(moon), 6.62e7, 1e5);
    assert_eq!(ephemeris.primary_of(centre + xy(6.5e7, 0.0)), Some(moon));
    assert_eq!(ephemeris.primary_of(centre + xy(6.7e7, 0.0)), ephemeris.parent_of(moon));
    assert_eq!(ephemeris.parent_of(ephemeris.parent_of(moon).unwrap()), None);
}
