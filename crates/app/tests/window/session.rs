use std::fs;

use periapse_scene::{BuiltInKind, built_ins};

use crate::desk::{Desk, load, on_each_desktop, ship};
use crate::waiting::wait_for;

fn the_first_start_leads_to_the_first_mission_and_the_next_continues_it(mut desk: Desk) {
    desk.start("");
    desk.xdotool("key Return");
    let mission = built_ins().find(|built_in| built_in.kind == BuiltInKind::Mission).unwrap();
    assert_eq!(desk.look().scenario().title, Some(mission.heading().0));
    desk.xdotool("keydown a");
    desk.look_until("a turn", |game| ship(game).motion().spin != 0.0);
    desk.xdotool("keyup a key p");
    let left = desk.look();
    desk.quit();
    assert_eq!(load(&desk.home.join("saves/Autosave.save")).hash(), left.hash());

    desk.start("");
    desk.xdotool("key Return");
    let continued = desk.look();
    assert!(continued.tick() >= left.tick() && ship(&continued).propellant() <= ship(&left).propellant());
}

fn quick_load_and_restart_go_back_and_a_named_save_is_kept(mut desk: Desk) {
    desk.start("play orbit");
    let full = ship(&desk.look()).propellant();
    let quick_save = desk.home.join("saves/Quick save.save");
    let first = fs::read(&quick_save).unwrap();
    let burn = |desk: &mut Desk| {
        desk.xdotool("key z");
        desk.look_until("a burn", |game| ship(game).propellant() < full)
    };

    burn(&mut desk);
    fs::write(&quick_save, first).unwrap();
    desk.xdotool("key F9");
    assert_eq!(ship(&desk.look()).propellant(), full);

    let burnt = burn(&mut desk);
    desk.xdotool("keydown r");
    desk.look_until("a restart", |game| ship(game).propellant() == full);
    desk.xdotool("keyup r");
    assert!(load(&desk.home.join("saves/Autosave.save")).tick() >= burnt.tick());

    desk.xdotool("key Escape Down Down Return w s Return");
    let named = desk.home.join("saves/ws.save");
    wait_for("the named save", || named.exists().then(|| load(&named)));
}

fn a_key_rebound_in_the_menu_works_and_is_kept(mut desk: Desk) {
    desk.start("play orbit");
    desk.xdotool("key Escape Up Up Up Return Up Return Return i Escape Escape Escape keydown i");
    desk.look_until("thrust", |game| ship(game).controls().forward == 1.0);
    assert!(fs::read_to_string(desk.home.join("settings.toml")).unwrap().contains("forward = [\"I\"]"));
}

fn the_open_file_reloads_when_it_is_saved_and_survives_a_fault(mut desk: Desk) {
    let file = desk.home.join("mine.toml");
    let scene = |name: &str| format!("[[craft]]\nname = \"{name}\"\nclass = \"shuttle\"\n");
    fs::write(&file, scene("First")).unwrap();
    desk.start("play mine.toml");
    let began = desk.look().time();

    fs::write(&file, "[[craft]]\nnmae = 3").unwrap();
    assert_eq!(ship(&desk.look_until("time to pass", |game| game.time() > began + 1.0)).name(), "First");
    fs::write(&file, scene("Second")).unwrap();
    desk.look_until("the new scene", |game| ship(game).name() == "Second");
}

on_each_desktop!(
    the_first_start_leads_to_the_first_mission_and_the_next_continues_it,
    quick_load_and_restart_go_back_and_a_named_save_is_kept,
    a_key_rebound_in_the_menu_works_and_is_kept,
    the_open_file_reloads_when_it_is_saved_and_survives_a_fault,
);
