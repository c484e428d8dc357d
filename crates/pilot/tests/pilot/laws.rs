use glam::{DVec2, dvec2};
use periapse_pilot::{State, TurnLimits, lead, proportional_navigation};
use rand_pcg::Pcg64Mcg;

use crate::between;

#[test]
fn a_turn_ends_on_its_heading_without_overshoot() {
    let limits = TurnLimits { left: 0.3, right: 0.05, rate: 0.4 };
    let period = 0.1;
    for start in [-3.0, -0.01, 0.2, 3.0_f64] {
        let (mut error, mut spin) = (start, 0.0);
        for _ in 0..((limits.time_to_turn(start) + 4.0) / period) as usize {
            let acceleration = limits.steer(error, spin, period);
            error -= (spin + 0.5 * acceleration * period) * period;
            spin += acceleration * period;
            assert!(error * start.signum() > -1e-9 && spin.abs() <= 0.4 + 1e-12);
        }
        assert!(error.abs() < 1e-5 && spin.abs() < 1e-5, "{start}: {error}, {spin}");
    }
}

#[test]
fn a_led_shot_meets_its_target() {
    let target = State::new(dvec2(2e4, -5e3), dvec2(-100.0, 900.0));
    let acceleration = dvec2(3.0, -8.0);
    let aim = lead(target, acceleration, 6000.0).unwrap();
    let there = target.position + (target.velocity + 0.5 * acceleration * aim.time) * aim.time;
    assert!(there.distance(aim.direction * 6000.0 * aim.time) < 1e-6);
}

#[test]
fn a_faster_target_in_flight_has_no_lead() {
    assert_eq!(lead(State::new(DVec2::X, dvec2(200.0, 0.0)), DVec2::ZERO, 100.0), None);
    assert_eq!(lead(State::new(DVec2::X, dvec2(-1.0, 200.0)), DVec2::ZERO, 100.0), None);
}

#[test]
fn a_missile_hits_a_crossing_target() {
    let random = &mut Pcg64Mcg::new(3);
    let step = 0.05;
    for _ in 0..50 {
        let velocity = dvec2(between(random, -200.0, 200.0), between(random, -200.0, 200.0));
        let mut target = State::new(dvec2(between(random, 3e3, 3e4), 0.0), velocity);
        while target.position.length() > 2.0 * step * target.velocity.length() {
            let change = -proportional_navigation(target, 50.0) * step;
            target.position += (target.velocity + 0.5 * change) * step;
            target.velocity += change;
            assert!(target.position.length() < 4e4, "flew past");
        }
        assert!(target.position.perp_dot(target.velocity.normalize()).abs() < 0.5);
    }
}
