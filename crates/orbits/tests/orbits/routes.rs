//! Routes with gravity assists, flown burn by burn under the gravity of every planet.

use periapse_orbits::{Burn, Conic, Goal, PlanError, Planner, Rocket, Route, Target};
use periapse_physics::{Celestial, Ephemeris, Motion};
use rand_pcg::Pcg64Mcg;

use crate::solvers::between;
use crate::{EARTH_GM, EARTH_RADIUS, TICKS_PER_SECOND, TUG, id, orbiting, planet};

const SUN_GM: f64 = 1.327_124_4e20;
const VENUS: usize = 1;
const EARTH: usize = 2;
const JUPITER: usize = 3;

fn planets([venus, jupiter]: [f64; 2]) -> Ephemeris {
    let celestials = [
        Celestial { gm: SUN_GM, radius: 696e6, motion: Motion::default() },
        planet(3.2486e14, 6052e3, SUN_GM, 1.082e11, venus),
        planet(EARTH_GM, EARTH_RADIUS, SUN_GM, 1.496e11, 0.0),
        planet(1.2669e17, 69_911e3, SUN_GM, 7.786e11, jupiter),
    ];
    Ephemeris::new(TICKS_PER_SECOND, &celestials)
}

fn goal(ephemeris: &Ephemeris, index: usize) -> Goal {
    Goal::new(Target::Celestial(id(ephemeris, index)), ephemeris)
}

fn parked(ephemeris: &Ephemeris) -> Planner {
    Planner::new(orbiting(ephemeris, EARTH, 6.8e6, 0.0, 1.0), Rocket { dry_mass: 2e3, ..TUG }, 30.0)
}

/// Flies a route with three corrections on each leg. Gives the planner at its end, and the Δv that it took.
fn fly(mut planner: Planner, route: &Route) -> Result<(Planner, f64), PlanError> {
    let mut spent = 0.0;
    let mut make = |planner: &Planner, burn: Burn| {
        spent += burn.delta_v();
        planner.after(&[burn])
    };
    planner = make(&planner, planner.depart_on(route)?);
    let mut route = route.clone();
    for index in 0..route.legs.len() {
        let start = route.start_of(index);
        for share in [0.02, 0.5, 0.9] {
            planner = planner.until(start + (share * (route.legs[index].arrival - start) as f64) as u64);
            let (burn, mended) = planner.correct_on(&route, index)?;
            (planner, route) = (make(&planner, burn), mended);
        }
        if let Some(burn) = planner.pass_on(&route, index)? {
            planner = make(&planner, burn);
        }
    }
    Ok((planner, spent))
}

/// A star of any size with four planets on ellipses, which all go one way round or all the other.
fn random_planets(random: &mut Pcg64Mcg) -> Ephemeris {
    let (gm, way) = (SUN_GM * between(random, 0.3, 2.0), between(random, -1.0, 1.0).signum());
    let mut celestials = vec![Celestial { gm, radius: 5e8, motion: Motion::default() }];
    let mut distance = between(random, 4e10, 1e11);
    for _ in 0..4 {
        let size = libm::exp(between(random, -0.5, 1.5));
        let mut world =
            planet(EARTH_GM * size.powi(3), EARTH_RADIUS * size, gm, distance, between(random, 0.0, 6.3));
        world.motion.velocity *= way * between(random, 0.97, 1.03);
        celestials.push(world);
        distance *= between(random, 1.4, 2.5);
    }
    Ephemeris::new(TICKS_PER_SECOND, &celestials)
}

#[test]
fn routes_through_random_systems_cost_about_what_they_say() {
    for seed in 0..4 {
        let random = &mut Pcg64Mcg::new(0x9e37_79b9_7f4a_7c15 * (seed + 1));
        let (ephemeris, home) = (random_planets(random), 1 + seed as usize % 4);
        let end = if home > 2 { 1 } else { 4 };
        let radius = 1.2 * ephemeris.celestial(id(&ephemeris, home)).radius;
        let coast = orbiting(&ephemeris, home, radius, 0.0, between(random, -1.0, 1.0).signum());
        let planner = Planner::new(coast, Rocket { thrust: 1e6, exhaust_speed: 3e4, ..TUG }, 30.0);
        let route = planner.routes(&goal(&ephemeris, end)).unwrap().remove(0);
        let (_, spent) = fly(planner, &route).unwrap();
        assert!(spent < 1.05 * route.delta_v(), "seed {seed}: {spent} for {route:?}");
    }
}

#[test]
fn venus_and_earth_take_a_craft_to_jupiter_for_less_wherever_they_stand() {
    for phases in [[1.9, 2.7], [4.0, 0.5], [5.5, 5.0]] {
        let ephemeris = planets(phases);
        let (planner, goal) = (parked(&ephemeris), goal(&ephemeris, JUPITER));
        let routes = planner.routes(&goal).unwrap();
        let (best, direct) = (&routes[0], routes.iter().find(|route| route.legs.len() == 1).unwrap());
        let passed: Vec<_> = best.legs.iter().map(|leg| leg.to.index()).collect();
        assert_eq!(passed, [VENUS, EARTH, JUPITER]);
        assert!(best.is_valid_in(&ephemeris) && best.delta_v() < direct.delta_v() - 500.0, "{routes:?}");

        let (end, spent) = fly(planner, best).unwrap();
        assert!(spent < 1.03 * best.delta_v(), "{spent} for {best:?}");
        let orbit = Conic::around(end.coast().ephemeris(), id(&ephemeris, JUPITER), end.coast().into());
        assert!(
            orbit.apoapsis().is_some() && (orbit.periapsis() / goal.distance - 1.0).abs() < 0.01,
            "{orbit:?}"
        );
    }
}

#[test]
fn a_route_may_start_from_an_orbit_round_the_sun_or_on_the_way_out_of_a_planet() {
    let ephemeris = planets([1.9, 2.7]);
    for coast in [orbiting(&ephemeris, 0, 1.7e11, 1.0, 0.95), orbiting(&ephemeris, EARTH, 7e6, 0.0, 1.45)] {
        let planner = Planner::new(coast, Rocket { dry_mass: 1e3, ..TUG }, 30.0);
        let route = planner
            .route(&goal(&ephemeris, JUPITER), &[id(&ephemeris, VENUS), id(&ephemeris, EARTH)])
            .unwrap();
        let (_, spent) = fly(planner, &route).unwrap();
        assert!(spent < 1.03 * route.delta_v(), "{spent} for {route:?}");
    }
}

#[test]
fn a_route_that_makes_no_sense_is_refused() {
    let ephemeris = planets([1.9, 2.7]);
    let (planner, to_jupiter) = (parked(&ephemeris), goal(&ephemeris, JUPITER));
    for via in [&[0][..], &[JUPITER], &[EARTH], &[VENUS, VENUS], &[VENUS, EARTH, VENUS]] {
        let via: Vec<_> = via.iter().map(|&index| id(&ephemeris, index)).collect();
        assert_eq!(planner.route(&to_jupiter, &via), Err(PlanError::NoRoute));
    }
    assert_eq!(planner.routes(&goal(&ephemeris, EARTH)), Err(PlanError::AlreadyThere));
    assert_eq!(planner.routes(&goal(&ephemeris, 0)), Err(PlanError::TooRemote));

    let route = planner.route(&to_jupiter, &[]).unwrap();
    let edits: [fn(&mut Route); 3] = [
        |route| route.legs.clear(),
        |route| route.departure = u64::MAX,
        |route| route.legs[0].periapsis = f64::NAN,
    ];
    for edit in edits {
        let mut edited = route.clone();
        edit(&mut edited);
        assert!(!edited.is_valid_in(&ephemeris));
    }
}
