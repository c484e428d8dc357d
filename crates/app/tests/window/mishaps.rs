use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use crate::desk::{Desk, on_each_desktop, ship};
use crate::waiting::wait_for;

/// The size of a picture, which must show something.
fn picture_size(path: &Path) -> (u32, u32) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.iter().filter(|&&level| level > 128).count() > 1000, "{} is blank", path.display());
    (frame.width, frame.height)
}

fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{errors}");
    errors
}

fn losing_the_focus_releases_the_keys(mut desk: Desk) {
    desk.start("play orbit");
    desk.xdotool("keydown w");
    desk.look_until("thrust", |game| ship(game).controls().forward == 1.0);
    desk.take_focus_away();
    desk.xdotool("keyup w");
    desk.focus();
    desk.look_until("the engines to stop", |game| ship(game).controls().is_neutral());
}

fn a_tiny_an_enormous_an_unmapped_and_a_rescaled_window_are_survived(mut desk: Desk) {
    desk.start("play orbit");
    let changes = [
        ("windowsize WINDOW 1 1", "floating enable, resize set 1 1"),
        ("windowsize WINDOW 20000 40", "resize set 20000 40"),
        ("windowunmap --sync WINDOW windowmap --sync WINDOW", "move scratchpad; scratchpad show"),
        ("windowsize WINDOW 450 350", "resize set 450 350, move position 0 0"),
    ];
    for (on_x11, on_wayland) in changes {
        desk.arrange(on_x11, on_wayland);
        desk.focus();
        let then = desk.look().time();
        desk.look_until("more frames", |game| game.time() > then + 0.3);
    }
    desk.double_the_scale();
    let screenshots = desk.home.join("screenshots");
    wait_for("a screenshot of twice the size", || {
        desk.xdotool("key F12");
        let screenshot = wait_for("a screenshot", || {
            let mut paths = fs::read_dir(&screenshots).unwrap().map(|entry| entry.unwrap().path());
            paths.find(|path| path.extension().is_some_and(|extension| extension == "png"))
        });
        let size = picture_size(&screenshot);
        fs::remove_file(screenshot).unwrap();
        (size == (900, 700)).then_some(())
    });
    desk.quit();
}

fn a_broken_settings_file_is_reported_and_kept(mut desk: Desk) {
    let (file, broken) = (desk.home.join("settings.toml"), "volume = 0.5\nscale = huge\n");
    fs::write(&file, broken).unwrap();
    desk.start("play orbit");
    desk.xdotool("key F11 keydown w");
    desk.look_until("thrust", |game| ship(game).controls().forward == 1.0);
    desk.quit();
    assert!(desk.errors().contains("line 2: scale = huge"), "{}", desk.errors());
    assert_eq!(fs::read_to_string(&file).unwrap(), broken);
}

fn with_no_display_or_no_adapter_the_message_says_what_to_try(desk: Desk) {
    assert!(
        complaint(desk.periapse("play orbit").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
            .contains("DISPLAY or WAYLAND_DISPLAY")
    );
    for arguments in ["play orbit", "shot orbit -o orbit.png"] {
        let mut command = desk.periapse(arguments);
        command.env("VK_DRIVER_FILES", desk.home.join("no-driver.json")).env("WGPU_BACKEND", "vulkan");
        assert!(complaint(&mut command).contains("mesa-vulkan-drivers"));
        command
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", desk.home.join("no-driver.json"))
            .env("WGPU_BACKEND", "gl");
        let advice = complaint(&mut command);
        assert!(advice.contains("Unset it to try vulkan") && !advice.contains("=gl"), "{advice}");
    }
}

#[test]
fn shot_needs_no_display() {
    let desk = Desk::on_x11("shot");
    for source in ["orbit --at 90", "shuttle"] {
        let mut shot = desk.periapse(&format!("shot {source} --size 801x603 -o shot.png"));
        assert!(shot.env_remove("DISPLAY").status().unwrap().success());
        assert_eq!(picture_size(&desk.home.join("shot.png")), (801, 603));
    }
}

on_each_desktop!(
    losing_the_focus_releases_the_keys,
    a_tiny_an_enormous_an_unmapped_and_a_rescaled_window_are_survived,
    a_broken_settings_file_is_reported_and_kept,
    with_no_display_or_no_adapter_the_message_says_what_to_try,
);
