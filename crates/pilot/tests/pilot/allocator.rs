use glam::{DMat3, DVec2, DVec3, dvec2};
use periapse_pilot::{Allocator, Authority, Axis, Firing, Thruster, Wrench};
use rand_pcg::Pcg64Mcg;

use crate::between;

fn main_engine(y: f64) -> Thruster {
    Thruster::new(dvec2(-5.0, y), DVec2::X, 40e3, 3100.0)
}

fn tug() -> Vec<Thruster> {
    let mut thrusters = vec![main_engine(0.0)];
    for side in [-1.0, 1.0] {
        for end in [-1.0, 1.0] {
            thrusters.push(Thruster::new(dvec2(5.0 * end, 1.5 * side), dvec2(-end, 0.0), 800.0, 2450.0));
            thrusters.push(Thruster::new(dvec2(4.0 * end, 2.0 * side), dvec2(0.0, -side), 800.0, 2450.0));
        }
    }
    thrusters
}

fn random_vector(random: &mut Pcg64Mcg, size: f64) -> DVec2 {
    dvec2(between(random, -size, size), between(random, -size, size))
}

fn random_thruster(random: &mut Pcg64Mcg) -> Thruster {
    let (thrust, exhaust_speed) = (between(random, 200.0, 2000.0), between(random, 2000.0, 4000.0));
    Thruster::new(random_vector(random, 5.0), random_vector(random, 1.0), thrust, exhaust_speed)
}

#[test]
fn authority_of_a_symmetric_tug() {
    let authority = Authority::of(&Allocator::new(&tug()));
    let expected = [41_600.0, 1600.0, 1600.0, 1600.0, 8800.0, 8800.0];
    for (axis, expected) in Axis::ALL.into_iter().zip(expected) {
        assert!((authority.along(axis) - expected).abs() < 1e-6, "{axis:?}: {authority:?}");
    }
    assert_eq!(authority.uncontrolled().count(), 0);
}

#[test]
fn thrusters_that_are_left_off_stay_off() {
    let allocator = Allocator::using(&tug(), |index| index != 0);
    let allocation = allocator.allocate(Wrench::new(DVec2::X * f64::MAX, 0.0));
    assert_eq!(allocation.firings[0], Firing::OFF);
    assert!((allocation.wrench.force.x - 1600.0).abs() < 1e-6);
}

#[test]
fn torque_comes_before_force_and_the_force_keeps_its_direction() {
    let wanted = Wrench::new(dvec2(-3e4, 4e4), 3000.0);
    let got = Allocator::new(&tug()).allocate(wanted).wrench;
    assert!((got.torque - 3000.0).abs() < 1e-6);
    assert!(got.force.normalize().distance(wanted.force.normalize()) < 1e-9);
}

#[test]
fn a_lone_engine_does_its_best() {
    let gimballed = Allocator::new(&[main_engine(0.0).with_gimbal(0.1)]);
    assert_eq!(gimballed.max_torque(1.0), 0.0);
    assert!((gimballed.allocate(Wrench::new(DVec2::ZERO, 500.0)).wrench.torque - 500.0).abs() < 1e-6);
    assert_eq!(gimballed.allocate(Wrench::new(DVec2::Y * 500.0, 0.0)).mass_flow, 0.0);

    let off_centre = Allocator::new(&[main_engine(1.0)]);
    assert_eq!(Authority::of(&off_centre).uncontrolled().count(), 6);
    assert_eq!(off_centre.allocate(Wrench::new(DVec2::X * 1e6, 0.0)).firings, [Firing::straight(1.0)]);
}

#[test]
fn reversible_side_engines_turn_without_pushing() {
    let allocator =
        Allocator::new(&[main_engine(2.0).with_reverse(0.2), main_engine(-2.0).with_reverse(0.2)]);
    assert!((allocator.max_torque(1.0) - 32e3).abs() < 1e-6);
    assert!((allocator.max_force(DVec2::NEG_X) - 16e3).abs() < 1e-6);
}

#[test]
fn no_thrusters_make_nothing() {
    assert_eq!(Allocator::new(&[]).allocate(Wrench::new(DVec2::X, 1.0)).wrench, Wrench::ZERO);
}

/// The least flow that makes `wanted`, by trying every vertex: three thrusters free, each other off or full.
fn least_flow_by_brute_force(thrusters: &[Thruster], wanted: Wrench) -> f64 {
    let as_vector = |wrench: Wrench| wrench.force.extend(wrench.torque);
    let column = |index: usize| as_vector(thrusters[index].wrench(Firing::straight(1.0)));
    let flow = |index: usize| thrusters[index].mass_flow(Firing::straight(1.0));
    let members = |set: u32| (0..thrusters.len()).filter(move |index| set >> index & 1 == 1);
    let sets = 0..1u32 << thrusters.len();
    let mut least = f64::INFINITY;
    for free_set in sets.clone().filter(|set| set.count_ones() == 3) {
        let free: Vec<usize> = members(free_set).collect();
        let inverse = DMat3::from_cols(column(free[0]), column(free[1]), column(free[2])).inverse();
        for full in sets.clone().filter(|set| set & free_set == 0) {
            let throttles = inverse * (as_vector(wanted) - members(full).map(column).sum::<DVec3>());
            if throttles.min_element() >= 0.0 && throttles.max_element() <= 1.0 {
                let free_flow = throttles.dot(DVec3::new(flow(free[0]), flow(free[1]), flow(free[2])));
                least = least.min(free_flow + members(full).map(flow).sum::<f64>());
            }
        }
    }
    least
}

#[test]
fn random_layouts_spend_the_least_propellant() {
    let random = &mut Pcg64Mcg::new(1);
    for _ in 0..300 {
        let thrusters: Vec<Thruster> = (0..7).map(|_| random_thruster(random)).collect();
        let wanted = thrusters.iter().map(|t| t.wrench(Firing::straight(between(random, 0.0, 1.0)))).sum();
        let got = Allocator::new(&thrusters).allocate_pure(wanted);
        assert!(got.wrench.force.distance(wanted.force) + (got.wrench.torque - wanted.torque).abs() < 1e-6);
        assert!((got.mass_flow / least_flow_by_brute_force(&thrusters, wanted) - 1.0).abs() < 1e-6);
    }
}

#[test]
fn turning_does_not_push_and_sliding_does_not_turn() {
    let random = &mut Pcg64Mcg::new(2);
    for _ in 0..1000 {
        let thrusters: Vec<Thruster> = (0..9)
            .map(|_| {
                let (gimbal, reverse) = (between(random, -1.0, 0.6), between(random, -1.0, 0.5));
                random_thruster(random).with_gimbal(gimbal).with_reverse(reverse)
            })
            .collect();
        let allocator = Allocator::new(&thrusters);
        let turn = allocator.allocate_pure(Wrench::new(DVec2::ZERO, between(random, -3e4, 3e4)));
        assert!(turn.wrench.force.length() < 1e-6, "{turn:?}");
        let force = random_vector(random, 5e3);
        let slide = allocator.allocate_pure(Wrench::new(force, 0.0));
        assert!(slide.wrench.torque.abs() + slide.wrench.force.perp_dot(force.normalize()).abs() < 1e-6);
        for (thruster, firing) in thrusters.iter().zip(slide.firings) {
            assert!(
                (-thruster.reverse..=1.0).contains(&firing.throttle)
                    && firing.gimbal.abs() <= thruster.gimbal
            );
        }
    }
}
