//! A quick sample of the random trips that `cargo xtask trips` flies by the thousand.

use periapse_benches::trips::{Trip, Verdict, fly};
use rayon::prelude::*;

#[test]
fn random_trips_arrive_or_with_too_little_propellant_say_why_not() {
    // A trip between planets takes years, most of which is the physics' work and not the autopilot's.
    let trips: Vec<_> = (0..)
        .map(|seed| (seed, Trip::new(seed)))
        .filter(|(_, trip)| !trip.text.contains("Star"))
        .take(60)
        .collect();
    let fault = |(seed, trip): &(u64, Trip)| match fly(trip, |_| {}).verdict {
        Verdict::Done => None,
        Verdict::Refused(_) if !trip.is_ample => None,
        verdict => Some(format!("{seed} {:?}: {verdict:?}", trip.kinds)),
    };
    assert_eq!(trips.par_iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_ship_that_waits_for_a_window_does_not_coast_into_a_planet_with_moons() {
    assert_eq!(fly(&Trip::new(1893), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_ship_on_a_hyperbola_brakes_while_it_waits_for_its_target() {
    assert_eq!(fly(&Trip::new(659), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_host_with_a_task_of_its_own_does_not_dodge_its_visitor() {
    assert_eq!(fly(&Trip::new(1870), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_long_vessel_round_a_small_asteroid_plans_for_its_centre_of_mass() {
    assert_eq!(fly(&Trip::new(1620), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_hop_over_smooth_ground_goes_to_its_site() {
    assert_eq!(fly(&Trip::new(442), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_host_does_not_dodge_its_visitors_cargo_either() {
    assert_eq!(fly(&Trip::new(10_101), |_| {}).verdict, Verdict::Done);
}

#[test]
fn a_weak_lander_comes_down_against_a_planets_tide() {
    assert_eq!(fly(&Trip::new(10_571), |_| {}).verdict, Verdict::Done);
}

#[test]
fn trips_that_go_wrong_end_safely_and_with_a_word() {
    // A capture that is given up beside a moon, an engine of 12 g, and a ship that is leaving its system.
    let fault = |&seed: &u64| match fly(&Trip::new(seed), |_| {}).verdict {
        Verdict::Done | Verdict::Refused(_) => None,
        verdict => Some(format!("{seed}: {verdict:?}")),
    };
    assert_eq!([1936, 20_576, 21_955].par_iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}
