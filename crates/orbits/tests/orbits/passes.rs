//! Flybys, captures and free returns, each checked by a prediction of the path that it gives.

use periapse_orbits::{
    Burn, Conic, Goal, Horizon, Marker, MarkerKind, PlanError, Planner, Predictor, Target,
};
use periapse_physics::{CelestialId, Ephemeris};

use crate::{EARTH_GM, TICKS_PER_SECOND, TUG, earth, earth_and_moon, id, orbiting, planet, ticks};

fn goal(ephemeris: &Ephemeris, index: usize, distance: f64, clockwise: bool) -> Goal {
    let mut goal = Goal::new(Target::Celestial(id(ephemeris, index)), ephemeris);
    (goal.distance, goal.clockwise) = (distance, clockwise);
    goal
}

/// The periapsides after `burns`, each with its celestial.
fn periapsides(planner: &Planner, burns: &[Burn]) -> Vec<(CelestialId, Marker)> {
    let horizon = Horizon { ticks: ticks(40.0 * 86_400.0), revolutions: 2.0 };
    let path = Predictor::new(planner.after(burns).coast().clone(), horizon).finish();
    let periapsis = |marker: &Marker| {
        if let MarkerKind::Periapsis(id) = marker.kind { Some((id, *marker)) } else { None }
    };
    path.markers().iter().filter_map(periapsis).collect()
}

fn on_the_way_to_the_moon() -> (Ephemeris, Planner, u64) {
    let ephemeris = earth_and_moon();
    let planner = Planner::new(orbiting(&ephemeris, 0, 6.8e6, 0.0, 1.0), TUG, 30.0);
    let goal = goal(&ephemeris, 1, 2e6, false);
    let window = planner.best_window(&goal).unwrap();
    let burn = planner.intercept(&goal, &window).unwrap();
    (ephemeris, planner.after(&[burn]).until(burn.tick + ticks(20_000.0)), window.arrival)
}

#[test]
fn a_flyby_is_aimed_by_side_and_height() {
    let (ephemeris, planner, arrival) = on_the_way_to_the_moon();
    for (distance, clockwise) in [(1.8e6, true), (9e6, true), (1.8e6, false), (9e6, false)] {
        let burn = planner.aim(&goal(&ephemeris, 1, distance, clockwise), arrival).unwrap();
        let (at, pass) = periapsides(&planner, &[burn])[0];
        assert_eq!((at, pass.relative.angular_rate() < 0.0), (id(&ephemeris, 1), clockwise));
        assert!((pass.distance() / distance - 1.0).abs() < 1e-3, "{pass:?}");
    }
}

#[test]
fn a_capture_is_planned_days_ahead_and_costs_less_than_a_circle() {
    let (ephemeris, planner, _) = on_the_way_to_the_moon();
    let moon = id(&ephemeris, 1);
    let burn = planner.capture(moon).unwrap().unwrap();
    assert!(burn.tick.abs_diff(periapsides(&planner, &[])[0].1.tick) < ticks(1.0));
    assert!(burn.delta_v() < 0.5 * planner.match_velocity(&Target::Celestial(moon)).unwrap().delta_v());
    let captured = planner.after(&[burn]);
    assert_eq!(captured.capture(moon).map(|again| again.is_none_or(|burn| burn.delta_v() < 1.0)), Ok(true));
    let later = captured.until(burn.tick + ticks(30.0 * 86_400.0));
    let orbit = Conic::around(later.coast().ephemeris(), moon, later.coast().into());
    assert!(orbit.apoapsis().unwrap() < 2e7 && orbit.periapsis() > 1737e3, "{orbit:?}");
}

#[test]
fn a_capture_needs_a_pass_that_clears_the_ground() {
    let (ephemeris, planner, arrival) = on_the_way_to_the_moon();
    let (moon, parked) =
        (id(&ephemeris, 1), Planner::new(orbiting(&ephemeris, 0, 6.8e6, 0.0, 1.0), TUG, 30.0));
    assert_eq!(parked.capture(moon), Err(PlanError::NoPass));
    // Half of the way to the other side is through the middle.
    let across = planner.aim(&goal(&ephemeris, 1, 2e6, true), arrival).unwrap();
    let half = Burn { prograde: 0.5 * across.prograde, radial: 0.5 * across.radial, ..across };
    assert_eq!(planner.after(&[half]).capture(moon), Err(PlanError::PassTooLow));
}

#[test]
fn a_free_return_comes_back_to_where_it_left() {
    let moons = [
        (4.9e12, 384e6, 1.85e6, 1.0),
        (4.9e12, 384e6, 9e6, 1.0),
        (9e12, 200e6, 2.2e6, 1.0),
        (4.9e12, 384e6, 2e6, -1.0),
    ];
    for (case, (gm, distance, pass, sense)) in moons.into_iter().enumerate() {
        let planet_and_moon =
            [earth().celestial(id(&earth(), 0)), planet(gm, 1737e3, EARTH_GM, distance, case as f64)];
        let ephemeris = Ephemeris::new(TICKS_PER_SECOND, &planet_and_moon);
        let planner = Planner::new(orbiting(&ephemeris, 0, 6.7e6, 0.0, sense), TUG, 30.0);
        let burn = planner
            .free_return(&goal(&ephemeris, 1, pass, false))
            .unwrap_or_else(|why| panic!("{case}: {why}"));
        let found = periapsides(&planner, &[burn]);
        let [(moon, out), (home, back), ..] = found[..] else { panic!("{case}: {found:?}") };
        assert_eq!([moon, home], [1, 0].map(|index| id(&ephemeris, index)));
        assert!(
            (out.distance() / pass - 1.0).abs() < 2e-3 && (back.distance() / 6.7e6 - 1.0).abs() < 2e-3,
            "{found:?}"
        );
        assert!(burn.delta_v() < 3200.0, "{case}: {burn:?}");
    }
}

#[test]
fn the_three_choices_each_win_on_their_own_measure() {
    let planner = Planner::new(orbiting(&earth(), 0, 6.8e6, 0.0, 1.0), TUG, 30.0);
    let goal = Goal::new(Target::Body(orbiting(&earth(), 0, 7.4e6, 3.0, 1.0)), &earth());
    let choices = planner.choices(&goal, 5000.0, [8, 8]).unwrap();
    let (cheapest, soonest, quickest) = (choices.cheapest, choices.soonest, choices.quickest);
    assert!(soonest.departure < cheapest.departure, "{choices:?}");
    assert!(quickest.arrival - quickest.departure < cheapest.arrival - cheapest.departure, "{choices:?}");
    assert!(soonest.delta_v().max(quickest.delta_v()) <= 1.5 * cheapest.delta_v());

    let tight = planner.choices(&goal, 1.02 * cheapest.delta_v(), [8, 8]).unwrap();
    assert!(tight.soonest.delta_v().max(tight.quickest.delta_v()) <= 1.02 * cheapest.delta_v());
}
