//! Months of thrust. On single ticks these would take hours, so that they end at all shows that they stride.

use periapse_game::{Action, Attitude, DVec2, Game, Order, Placement, ticks_in};
use periapse_orbits::{Frame, Horizon};

use crate::rig::{EARTH, Flown, assert_near, built_in, count, start};

const DAY: f64 = 86_400.0;

/// A tug of 2 t with 0.6 N, with `more` keys in its class.
fn ion_tug(rules: &str, more: &str) -> Game {
    start(&format!(
        "craft = [{{ name = 'a', class = 'ion', orbit = {{ around = 'Earth', radius = 7e6 }}, heading_deg = 80 }}]
        order = [{{ craft = 'a', do = 'hold', attitude = 'prograde' }}, {{ craft = 'a', do = 'engines', level = 1 }}]
        {rules}
        {EARTH}
        [class.crate]
        hull = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
        dry_mass = 100
        [class.ion]
        hull = [[5, -2], [5, 2], [-5, 2], [-5, -2]]
        dry_mass = 1600
        propellant = 400
        thruster = [
            {{ name = 'main', kind = 'main', position = [-5, 0], direction_deg = 0, thrust = 0.6, isp = 3000, gimbal_deg = 4 }},
            {{ name = 'a', position = [4, -2], direction_deg = 90, thrust = 2, isp = 250 }},
            {{ name = 'b', position = [-4, -2], direction_deg = 90, thrust = 2, isp = 250 }},
            {{ name = 'c', position = [4, 2], direction_deg = 270, thrust = 2, isp = 250 }},
            {{ name = 'd', position = [-4, 2], direction_deg = 270, thrust = 2, isp = 250 }},
        ]
        {more}"
    ))
}

fn circular_speed(game: &Game) -> f64 {
    let conic = game.ship("a").orbit().unwrap().conic;
    (-2.0 * conic.energy()).sqrt()
}

/// Edelbaum: on a slow spiral the circular speed falls by the Δv spent.
#[test]
fn a_spiral_lowers_the_circular_speed_by_its_delta_v_with_or_without_a_load_on_one_side() {
    for more in ["", "lights = 0\nstage = [{ name = 'load', class = 'crate', position = [0, 3] }]"] {
        let mut game = ion_tug("", more);
        let (speed, mass) = (circular_speed(&game), game.ship("a").assembly().mass);
        assert!(game.fly(120.0 * DAY).is_empty());
        let spent = 3000.0 * 9.80665 * (mass / game.ship("a").assembly().mass).ln();
        assert!(spent > 3000.0);
        assert_near((speed - circular_speed(&game)) / spent, 1.0, 2e-3);
        let motion = game.ship("a").motion();
        assert_near(motion.pose().rotation.angle_to(motion.velocity), 0.0, 0.01);
    }
}

#[test]
fn a_tug_that_trims_by_its_gimbal_still_turns_by_its_thrusters() {
    let mut game = ion_tug("", "lights = 0\nstage = [{ name = 'load', class = 'crate', position = [0, 3] }]");
    game.order("a", Action::Engines(1.0));
    game.fly(1.0);
    game.order("a", Action::Hold(Attitude::RadialOut));
    game.fly(200.0);
    let motion = game.ship("a").motion();
    assert_near(motion.pose().rotation.angle_to(motion.position), 0.0, 0.01);
}

#[test]
fn a_settled_hold_flies_the_same_with_strides_as_on_single_ticks() {
    let [striding, ticking] = ["", "rules.strides = false"].map(|rules| {
        let mut game = ion_tug(rules, "");
        game.fly(3000.0);
        (game.ship("a").motion(), game.ship("a").mass())
    });
    assert_near(striding.0.position.distance(ticking.0.position), 0.0, 0.01);
    assert_near(striding.0.heading, ticking.0.heading, 1e-6);
    assert_near(striding.1, ticking.1, 1e-7);
}

#[test]
fn a_spiral_has_the_same_bits_at_every_warp_and_misses_no_order() {
    let mut whole = ion_tug("", "");
    whole.queue(ticks_in(5.0 * DAY) + 7, Order::new(whole.id("a"), Action::Engines(0.0)));
    whole.queue(ticks_in(6.0 * DAY), Order::new(whole.id("a"), Action::Engines(0.5)));
    whole.queue(ticks_in(8.0 * DAY), Order::new(whole.id("a"), Action::Hold(Attitude::RadialOut)));
    let mut sliced = whole.clone();
    whole.fly(10.0 * DAY);
    for turn in 0.. {
        sliced.advance_until(whole.tick().min(sliced.tick() + 7_u64.pow(turn % 9)));
        sliced = postcard::from_bytes(&postcard::to_stdvec(&sliced).unwrap()).unwrap();
        if sliced.tick() == whole.tick() {
            break;
        }
    }
    assert_eq!(whole.hash(), sliced.hash());
    assert_near(400.0 - whole.ship("a").propellant(), 7.0 * DAY * 0.6 / (3000.0 * 9.80665), 0.2);
}

#[test]
fn a_spiral_down_ends_on_the_ground() {
    let mut scenario = ion_tug("", "").scenario().clone();
    // From a circle it would come down too gently to be harmed.
    scenario.craft[0].placement = Placement::at(DVec2::X * 6.6e6, DVec2::Y * 9.5e3);
    let mut game = Game::new(&scenario).unwrap();
    game.fly(1.0);
    game.order("a", Action::Hold(Attitude::Retrograde));
    assert_eq!(count(&game.fly(30.0 * DAY), "destroyed"), 1);
}

#[test]
fn the_preview_of_a_spiral_is_where_it_will_be_flown() {
    let mut game = ion_tug("", "");
    game.fly(600.0);
    assert!(game.ship("a").is_on_long_burn());
    let path = game.ship("a").predictor(Horizon { ticks: ticks_in(1000.0 * DAY), revolutions: 1.0 }).finish();
    let segments: Vec<_> = path.segments(Frame::Scene).collect();
    assert!(segments.len() < 6000, "{}", segments.len());
    assert!(segments[0].burning && !segments[segments.len() - 1].burning);
    for segment in segments.iter().step_by(97).filter(|segment| segment.burning) {
        game.advance_until(segment.end);
        assert_near(game.ship("a").motion().position.distance(segment.points[3]), 0.0, 1.0);
    }
    assert!(game.time() > 150.0 * DAY);
}

#[test]
fn the_built_in_tug_spirals_out_to_the_relay() {
    let mut game = built_in("spiral");
    let (tug, relay) = (game.ship("Snail").id(), game.ship("Relay").orbit().unwrap().conic.periapsis());
    game.give(Order::new(tug, Action::Hold(Attitude::Prograde)));
    game.give(Order::new(tug, Action::Engines(1.0)));
    game.fly(60.0);
    let horizon = Horizon { ticks: ticks_in(150.0 * DAY), revolutions: 1.0 };
    let path = game.ship("Snail").predictor(horizon).with_target(game.body("Relay").as_target()).finish();
    let mut nearest = f64::INFINITY;
    while game.ship("Snail").orbit().unwrap().conic.periapsis() < 1.2 * relay {
        assert!(game.fly(600.0).is_empty() && game.time() < 150.0 * DAY);
        nearest =
            nearest.min(game.ship("Snail").motion().position.distance(game.ship("Relay").motion().position));
    }

    assert_near(path.closest_approach().unwrap().distance() / nearest, 1.0, 0.01);
    assert!(game.ship("Snail").delta_v() > 4500.0, "it cannot come back");
}
