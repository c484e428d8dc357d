//! What the screen says during a challenge, and after it.

use periapse_game::{Action as Do, Controls};
use periapse_scene::{BuiltInKind, built_ins};

use crate::layout::assert_legible_at_every_size;
use crate::screen::Screen;

#[test]
fn medals_and_limits_are_shown_from_the_start() {
    for name in built_ins().filter(|each| each.kind == BuiltInKind::Challenge).map(|each| each.name) {
        let mut screen = Screen::built_in(name);
        screen.status.race.is_waiting = true;
        screen.draw();
        ["gold", "Time left", "try again"].into_iter().for_each(|words| screen.assert_shows(words));
    }
}

#[test]
fn a_missed_gate_is_said_to_be_behind_and_a_failure_has_the_screen_to_itself() {
    let mut screen = Screen::built_in("challenge-first-gates");
    screen.order(Do::Controls(Controls { forward: 1.0, ..Controls::default() }));
    screen.run(9.0);
    assert!(!screen.text().contains("behind you"));
    screen.run(4.0);
    screen.assert_shows("The next gate is behind you");
    screen.run(120.0);
    screen.assert_shows("FAILED");
    assert!(!screen.text().contains("MOTION"));
    assert_legible_at_every_size(&mut screen, "a failed run", false);
}
