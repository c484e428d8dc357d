use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::desk::{Desk, load, on_each_desktop, ship};
use crate::waiting::wait_for;

fn the_example_lands_after_the_player_has_had_a_turn_and_its_recording_plays_without_it(mut desk: Desk) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../bot/examples/land.py");
    fs::write(desk.home.join("fly"), format!("#!/bin/sh\nexec python3 -B '{script}'")).unwrap();
    fs::set_permissions(desk.home.join("fly"), Permissions::from_mode(0o755)).unwrap();
    desk.start("play landing --record flight.replay --bot ./fly");
    desk.look_until("the bot to light the engines", |game| ship(game).engines() > 0.0);
    desk.xdotool("keydown q");
    desk.look_until("the player to have the craft", |game| ship(game).controls().left == 1.0);
    desk.xdotool("keyup q");
    desk.look_until("the key to come up", |game| ship(game).controls().is_neutral());
    desk.xdotool("key Return key period period");
    wait_for("the bot to finish", || desk.errors().contains("The bot has finished: landed").then_some(()));
    let end = desk.look();
    assert!(ship(&end).object().resting_on().is_some() && ship(&end).hp() == 100.0);
    desk.quit();

    assert!(desk.periapse("run flight.replay --save end.save").output().unwrap().status.success());
    assert_eq!(load(&desk.home.join("end.save")).hash(), end.hash());
}

on_each_desktop!(the_example_lands_after_the_player_has_had_a_turn_and_its_recording_plays_without_it,);
