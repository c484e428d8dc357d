//! What a desktop does to the window.

use std::collections::BTreeSet;
use std::fs;

use rustix::process::Signal;

use crate::desk::{Desk, load, on_each_desktop, ship};
use crate::waiting::wait_for;

fn has_setting(desk: &Desk, line: &str) -> Option<()> {
    fs::read_to_string(desk.home.join("settings.toml")).ok()?.contains(line).then_some(())
}

#[test]
fn a_hidden_window_waits_in_silence_comes_back_and_can_be_closed() {
    let mut desk = Desk::on_wayland("hidden");
    let hide = |desk: &Desk| {
        let times = desk.errors().matches("is hidden").count();
        desk.compositor().command("workspace elsewhere");
        desk.hear("is hidden", times + 1);
    };
    let sound = desk.home.join("sound.raw");
    let last_sound_is = |is_loud: bool| {
        let bytes = fs::read(&sound).ok()?;
        (bytes.last_chunk::<4800>()?.iter().any(|&byte| byte != 0) == is_loud).then_some(())
    };
    desk.start("play orbit");
    desk.xdotool("key z");
    let before = desk.look_until("a burn", |game| ship(game).engines() == 1.0);
    wait_for("the sound of the engines", || last_sound_is(true));

    hide(&desk);
    wait_for("silence", || last_sound_is(false));
    desk.focus();
    wait_for("the engines again", || last_sound_is(true));
    let after = desk.look_until("time to pass", |game| game.tick() > before.tick());

    hide(&desk);
    desk.close_window();
    assert!(load(&desk.home.join("saves/Autosave.save")).tick() >= after.tick());
}

#[test]
fn the_rate_is_that_of_the_monitor_which_the_window_is_on() {
    let mut desk = Desk::on_wayland("rate");
    desk.compositor().command("output HEADLESS-1 mode --custom 640x480@144Hz; focus output HEADLESS-1");
    desk.start("play orbit");
    desk.hear("144 Hz", 1);
    let sway = desk.compositor();
    sway.command("move container to output X11-1; output HEADLESS-1 mode --custom 640x480@75Hz");
    sway.command("[app_id=periapse] move container to output HEADLESS-1");
    desk.hear("75 Hz", 1);
}

#[test]
fn with_no_decorations_from_the_compositor_the_title_bar_has_a_title() {
    let mut desk = Desk::on_wayland("title-bar");
    desk.start("play orbit");
    desk.compositor().command("floating enable, border csd, resize set 600 400, move position 0 0");
    wait_for("letters on a grey bar", || {
        let shades =
            |x| desk.server.pixels([x, 8], [80, 20]).chunks(4).map(|pixel| pixel[1]).collect::<BTreeSet<_>>();
        let (beside, middle) = (shades(120), shades(260));
        (beside.len() == 1 && !beside.contains(&0) && middle.len() > 10).then_some(())
    });
}

#[test]
fn f11_follows_the_compositor() {
    let mut desk = Desk::on_wayland("full-screen");
    desk.start("play orbit");
    let impose = |desk: &Desk, is_full: bool| {
        desk.compositor().command(if is_full { "fullscreen enable" } else { "fullscreen disable" });
        wait_for("the setting to follow", || has_setting(desk, &format!("full_screen = {is_full}")));
    };
    let press_for = |desk: &mut Desk, is_full: bool| {
        desk.xdotool("key F11");
        wait_for("the window to follow", || {
            (desk.compositor().window()?["fullscreen_mode"] == u8::from(is_full)).then_some(())
        });
        // The game has then heard the compositor's answer, too.
        desk.look();
    };
    impose(&desk, true);
    press_for(&mut desk, false);
    press_for(&mut desk, true);
    impose(&desk, false);
    press_for(&mut desk, true);
}

#[test]
fn the_setting_follows_a_window_manager_that_fills_the_screen() {
    let mut desk = Desk::on_x11("full-screen");
    desk.start("play orbit");
    desk.server.mark_as_full_screen(desk.window);
    wait_for("the setting to follow", || has_setting(&desk, "full_screen = true"));
}

#[test]
fn a_1440p_monitor_at_125_percent_gets_a_window_of_the_usual_size() {
    let mut desk = Desk::on_wayland("scaled");
    desk.compositor().command("output HEADLESS-1 mode --custom 2560x1440 scale 1.25");
    desk.start("");
    desk.hear("opens at 1280x720\n", 1);
}

fn a_signal_saves_the_flight_and_seals_its_recording(mut desk: Desk) {
    for signal in [Signal::INT, Signal::TERM] {
        desk.start("play orbit --record flight.replay");
        desk.xdotool("keydown a");
        desk.look_until("a turn", |game| ship(game).motion().spin != 0.0);
        desk.xdotool("keyup a key p");
        let left = desk.look();
        desk.signal(signal);
        desk.expect_exit();
        assert_eq!(load(&desk.home.join("saves/Autosave.save")).hash(), left.hash());
        let played = desk.periapse("run flight.replay").output().unwrap();
        assert!(
            played.status.success() && !String::from_utf8(played.stderr).unwrap().contains("never finished")
        );
    }
}

fn a_chord_of_the_desktops_does_not_fly_the_ship(mut desk: Desk) {
    desk.start("play orbit");
    desk.xdotool("key super+z");
    assert_eq!(ship(&desk.look()).engines(), 0.0);
    desk.xdotool("key z");
    assert_eq!(ship(&desk.look()).engines(), 1.0);
}

on_each_desktop!(
    a_signal_saves_the_flight_and_seals_its_recording,
    a_chord_of_the_desktops_does_not_fly_the_ship
);
