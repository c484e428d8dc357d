use std::fs;

use periapse_game::{CanopyState, Game, ticks_in};
use periapse_scene::Summary;

use crate::desk::{Desk, on_each_desktop, ship};
use crate::waiting::wait_for;

fn eccentricity(game: &Game) -> f64 {
    ship(game).orbit().unwrap().conic.eccentricity()
}

fn holding_w_changes_the_orbit_and_is_heard(mut desk: Desk) {
    desk.start("play orbit");
    let before = desk.look();
    assert!(eccentricity(&before) < 0.001);

    desk.xdotool("keydown w");
    let after = desk.look_until("an elliptic orbit", |game| eccentricity(game) > 0.003);
    assert!(ship(&after).propellant() < ship(&before).propellant());
    wait_for("the sound of the engines", || {
        let sound = fs::read(desk.home.join("sound.raw")).ok()?;
        sound.chunks_exact(2).any(|sample| i16::from_le_bytes([sample[0], sample[1]]) > 2000).then_some(())
    });
    desk.xdotool("keyup w");
    desk.look_until("the engines to stop", |game| ship(game).controls().is_neutral());
    desk.quit();
}

fn a_flight_with_changes_of_warp_and_a_rewind_plays_back_to_the_same_hash(mut desk: Desk) {
    desk.start("play orbit --record flight.replay");
    desk.xdotool("keydown a");
    desk.look_until("a turn", |game| ship(game).motion().spin > 0.05);
    desk.xdotool("keyup a key period period period");
    let warped = desk.look_until("minutes to pass", |game| game.time() > 120.0);
    desk.xdotool("key slash keydown w");
    let burnt = desk.look_until("a burn", |game| ship(game).propellant() < ship(&warped).propellant() - 10.0);

    desk.xdotool("keyup w keydown BackSpace");
    desk.look_until("time to run back", |game| game.tick() + ticks_in(1.0) < burnt.tick());
    desk.xdotool("keyup BackSpace keydown q");
    desk.look_until("a slide", |game| ship(game).controls().left == 1.0);
    desk.xdotool("keyup q key period key p");
    let end = desk.look();
    desk.close_window();

    assert!(Summary::read(&desk.home.join("flight.replay")).unwrap().rewound);
    let played = desk.periapse("run flight.replay --json").output().unwrap();
    let report = String::from_utf8(played.stdout).unwrap();
    assert!(played.status.success() && report.contains(&format!("{:016x}", end.hash())), "{report}");

    // Taking over part of the way through starts a flight, and a recording, of one's own.
    desk.start("play flight.replay");
    desk.xdotool("key Return keydown s");
    desk.look_until("reverse thrust", |game| ship(game).controls().forward == -1.0);
    desk.xdotool("keyup s");
    desk.quit();
    assert_eq!(fs::read_dir(desk.home.join("recordings")).unwrap().count(), 1);
}

fn the_throttle_stays_set_until_it_is_cut(mut desk: Desk) {
    desk.start("play orbit");
    desk.xdotool("keydown Prior");
    desk.look_until("full throttle", |game| ship(game).engines() == 1.0);
    desk.xdotool("keyup Prior");
    assert_eq!(ship(&desk.look()).engines(), 1.0);
    desk.xdotool("key x");
    assert_eq!(ship(&desk.look()).engines(), 0.0);
}

fn a_key_arms_the_parachutes(mut desk: Desk) {
    desk.start("play launch");
    desk.xdotool("key 4");
    desk.look_until("armed parachutes", |game| {
        ship(game).parachutes().all(|(_, state)| state == CanopyState::Armed)
    });
}

fn the_arrows_fly_in_the_arcade(mut desk: Desk) {
    desk.start("play arcade");
    desk.xdotool("keydown Up keydown Left");
    desk.look_until("thrust and a turn", |game| {
        let controls = ship(game).controls();
        (controls.forward, controls.turn) == (1.0, 1.0)
    });
}

on_each_desktop!(
    holding_w_changes_the_orbit_and_is_heard,
    a_flight_with_changes_of_warp_and_a_rewind_plays_back_to_the_same_hash,
    the_throttle_stays_set_until_it_is_cut,
    a_key_arms_the_parachutes,
    the_arrows_fly_in_the_arcade,
);
