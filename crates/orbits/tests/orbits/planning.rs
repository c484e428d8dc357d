use periapse_orbits::{Apsis, Burn, Conic, Goal, Hohmann, PlanError, Planner, Rocket, State, Target};
use periapse_physics::{Celestial, Ephemeris, Motion};

use crate::{EARTH_GM, EARTH_RADIUS, TICKS_PER_SECOND, TUG, earth, earth_and_moon, id, orbiting, planet};

fn planner(ephemeris: &Ephemeris, index: usize, radius: f64, speed: f64) -> Planner {
    Planner::new(orbiting(ephemeris, index, radius, 0.0, speed), TUG, 30.0)
}

fn orbit_after(planner: &Planner, burns: &[Burn], index: usize) -> Conic {
    let after = planner.after(burns);
    Conic::around(after.coast().ephemeris(), id(after.coast().ephemeris(), index), after.coast().into())
}

#[track_caller]
fn assert_apsides(conic: Conic, periapsis: f64, apoapsis: f64, share: f64) {
    let (low, high) = (conic.periapsis(), conic.apoapsis().unwrap());
    assert!(
        (low / periapsis - 1.0).abs() < share && (high / apoapsis - 1.0).abs() < share,
        "{low} by {high}"
    );
}

#[test]
fn hohmann_costs_what_the_textbook_says() {
    for (from, to, speed) in [(6.8e6, 12e6, 1.0), (42e6, 7e6, -1.0), (7e6, 7.02e6, 1.0)] {
        let planner = planner(&earth(), 0, from, speed);
        let burns = planner.hohmann(to).unwrap();
        let cost = burns.iter().map(Burn::delta_v).sum::<f64>() / Hohmann::new(EARTH_GM, from, to).delta_v();
        assert!(burns.len() == 2 && (1.0..1.003).contains(&(cost + 1e-6)), "{burns:?} {cost}");
        assert_apsides(orbit_after(&planner, &burns, 0), to, to, 1e-5);
    }
}

#[test]
fn a_weak_engine_transfers_in_several_passes() {
    let planner = Planner::new(orbiting(&earth(), 0, 7e6, 0.0, 1.0), Rocket { thrust: 8e3, ..TUG }, 30.0);
    let burns = planner.hohmann(12e6).unwrap();
    assert!(
        burns.len() > 4
            && burns.iter().map(Burn::delta_v).sum::<f64>()
                < 1.05 * Hohmann::new(EARTH_GM, 7e6, 12e6).delta_v()
    );
    assert_apsides(orbit_after(&planner, &burns, 0), 12e6, 12e6, 5e-4);
}

#[test]
fn apsides_are_moved_and_rounded_off() {
    let planner = planner(&earth(), 0, 7e6, 1.1);
    let high = orbit_after(&planner, &[], 0).apoapsis().unwrap();
    let after = |burn: Result<Burn, PlanError>| orbit_after(&planner, &[burn.unwrap()], 0);
    assert_apsides(after(planner.change_apsis(Apsis::Periapsis, 8e6)), 8e6, high, 1e-4);
    assert_apsides(after(planner.change_apsis(Apsis::Apoapsis, 2e7)), 7e6, 2e7, 1e-3);
    assert_apsides(after(planner.circularise(Some(Apsis::Apoapsis))), high, high, 1e-4);
    assert!(after(planner.circularise(None)).eccentricity() < 1e-7);
}

#[test]
fn what_cannot_be_planned_says_why() {
    let ephemeris = earth_and_moon();
    assert_eq!(planner(&ephemeris, 0, 7e6, 1.0).hohmann(6e6), Err(PlanError::BelowSurface));
    assert_eq!(planner(&ephemeris, 1, 2e6, 1.0).hohmann(1e8), Err(PlanError::OutsideSphere));
    assert_eq!(
        planner(&ephemeris, 0, 7e6, 1.5).circularise(Some(Apsis::Apoapsis)),
        Err(PlanError::NoSuchApsis)
    );
    let engineless = Planner::new(orbiting(&ephemeris, 0, 7e6, 0.0, 1.0), Rocket::default(), 0.0);
    assert_eq!(engineless.circularise(None), Err(PlanError::NoEngine));
}

#[test]
fn an_intercept_ends_at_rest_beside_the_target() {
    for (radius, phase, sense, most) in
        [(7.2e6, 0.6, 1.0, 220.0), (6.6e6, 1.0, -1.0, 120.0), (6.8e6, 0.6, 1.0, 55.0)]
    {
        let planner = planner(&earth(), 0, 6.8e6, sense);
        let mut goal = Goal::new(Target::Body(orbiting(&earth(), 0, radius, phase, sense)), &earth());
        let map = planner.transfer_map(&goal, [24, 16]).unwrap();
        let cells = (0..24).flat_map(|column| (0..16).map(move |row| (column, row)));
        assert!(cells.filter_map(|(column, row)| map.window(column, row)).count() > 50);
        let first = planner.intercept(&goal, &map.best).unwrap();
        let second = planner.after(&[first]).match_velocity(&goal.target).unwrap();
        let end = planner.after(&[first, second]);
        let apart = State::from(end.coast()) - goal.target.state(end.coast().ephemeris());
        assert!(apart.position.length() < 210.0 && apart.velocity.length() < 1e-3, "{apart:?}");
        assert!(first.delta_v() + second.delta_v() < most, "{first:?} {second:?}");
    }
}

/// Flies to the celestial `to` and enters orbit; gives the Δv of both burns.
fn voyage(planner: &Planner, to: usize) -> f64 {
    let ephemeris = planner.coast().ephemeris();
    let goal = Goal::new(Target::Celestial(id(ephemeris, to)), ephemeris);
    let first = match planner.best_window(&goal) {
        Ok(window) => planner.intercept(&goal, &window).unwrap(),
        Err(_) => planner.return_to_parent(&goal).unwrap().0,
    };
    let second = planner.after(&[first]).match_velocity(&goal.target).unwrap();
    let orbit = orbit_after(planner, &[first, second], to);
    assert_apsides(orbit, goal.distance, goal.distance, 0.02);
    assert!(orbit.sense() > 0.0);
    first.delta_v() + second.delta_v()
}

#[test]
fn to_the_moon_and_back() {
    let there = voyage(&planner(&earth_and_moon(), 0, 6.8e6, 1.0), 1);
    let back = voyage(&planner(&earth_and_moon(), 1, 1.9e6, 1.0), 0);
    assert!(there < 3950.0 && back < 3950.0, "{there} {back}");
}

#[test]
fn from_low_earth_orbit_to_low_mars_orbit() {
    let sun = Celestial { gm: 1.327_124_4e20, radius: 696e6, motion: Motion::default() };
    let planets = [
        planet(EARTH_GM, EARTH_RADIUS, sun.gm, 1.496e11, 0.0),
        planet(4.282_837e13, 3390e3, sun.gm, 2.279e11, 0.85),
    ];
    let ephemeris = Ephemeris::new(TICKS_PER_SECOND, &[sun, planets[0], planets[1]]);
    let cost = voyage(&planner(&ephemeris, 1, 6.8e6, 1.0), 2);
    assert!(cost < 5800.0, "{cost}");
}
