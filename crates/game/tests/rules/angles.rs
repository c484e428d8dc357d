//! Holding a heading or a pitch.

use periapse_game::{Action, DVec2};

use crate::rig::{Flown, assert_near, built_in};

#[test]
fn a_heading_is_held_whatever_the_orbit_does() {
    let mut game = built_in("orbit");
    game.order("Wren", Action::HoldHeading(-330.0));
    for _ in 0..4 {
        game.fly(700.0);
        assert_near(game.ship("Wren").motion().heading.to_degrees(), 30.0, 1.5);
    }
}

#[test]
fn a_pitch_is_above_the_horizon_ahead_unless_the_other_is_asked_for() {
    for (clockwise, from_vertical_deg, throttle) in
        [(None, 70.0, 0.0), (Some(true), -70.0, 0.0), (None, 70.0, 0.02)]
    {
        let mut game = built_in("orbit");
        game.order("Wren", Action::HoldPitch(20.0, clockwise));
        game.order("Wren", Action::Engines(throttle));
        for _ in 0..3 {
            game.fly(500.0);
            let ship = game.ship("Wren");
            let up = ship.orbit().unwrap().conic.state().position;
            assert_near(
                up.angle_to(DVec2::from_angle(ship.motion().heading)).to_degrees(),
                from_vertical_deg,
                1.5,
            );
        }
    }
}

#[test]
fn an_angle_must_be_a_number() {
    assert!(built_in("orbit").refusal("Wren", Action::HoldHeading(f64::NAN)).contains("angle"));
}
