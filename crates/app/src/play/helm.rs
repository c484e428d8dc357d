//! Turns the flight keys and sticks into orders.

use std::time::Duration;

use glam::{DVec2, dvec2};
use periapse_game::{Action as Command, Controls, Craft, FlightModel};
use periapse_view::Action;

use super::held::Held;

/// The throttle moves by one of this many steps for a press.
const THROTTLE_STEPS: f64 = 20.0;
/// A throttle key that is held for this long goes on stepping, at this interval.
const REPEAT_DELAY: Duration = Duration::from_millis(300);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// What a press of `action` tells the craft.
pub(super) fn on_press(action: Action, craft: Craft<'_>) -> Option<Command> {
    match action {
        Action::ThrottleUp => step_throttle(craft, 1.0),
        Action::ThrottleDown => step_throttle(craft, -1.0),
        Action::ThrottleToggle => Some(Command::Engines(if craft.engines() > 0.0 { 0.0 } else { 1.0 })),
        Action::Fire => Some(Command::Trigger(true)),
        Action::Stop => Some(Command::StopSpin),
        _ => None,
    }
}

/// What the craft must be told to match the keys that have been held over the last frame. It is compared with the
/// craft and not with the last frame's keys, because a rewind or a load brings back the keys that were held then.
pub(super) fn on_hold(held: &Held, craft: Craft<'_>, elapsed: Duration) -> Vec<Command> {
    let mut stick =
        dvec2(held.axis(Action::TurnLeft, Action::TurnRight), held.axis(Action::Backward, Action::Forward));
    if arrows_fly(craft) {
        stick = (stick + arrows(held)).clamp(DVec2::NEG_ONE, DVec2::ONE);
    }
    let mut controls = Controls {
        forward: stick.y as f32,
        left: held.axis(Action::SlideRight, Action::SlideLeft) as f32,
        turn: (0.0 - stick.x) as f32,
        fine: false,
    };
    controls.fine = held.is_down(Action::ThrustersOnly) && !controls.is_neutral();

    let repeats = |action| {
        let count =
            |time: Duration| time.saturating_sub(REPEAT_DELAY).div_duration_f64(REPEAT_INTERVAL).ceil();
        let time = held.time_down(action);
        count(time) - count(time.saturating_sub(elapsed))
    };
    let steps = repeats(Action::ThrottleUp) - repeats(Action::ThrottleDown);
    [
        (controls != craft.controls()).then_some(Command::Controls(controls)),
        (craft.is_trigger_held() && !held.is_down(Action::Fire)).then_some(Command::Trigger(false)),
        (steps != 0.0).then(|| step_throttle(craft, steps)).flatten(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Which way the keys pan the camera, y up.
pub(super) fn pan(held: &Held, craft: Option<Craft<'_>>) -> DVec2 {
    if craft.is_some_and(arrows_fly) { DVec2::ZERO } else { arrows(held) }
}

fn arrows(held: &Held) -> DVec2 {
    dvec2(held.axis(Action::PanLeft, Action::PanRight), held.axis(Action::PanDown, Action::PanUp))
}

fn arrows_fly(craft: Craft<'_>) -> bool {
    matches!(craft.class().flight, FlightModel::Arcade(_))
}

fn step_throttle(craft: Craft<'_>, steps: f64) -> Option<Command> {
    let level = (((craft.engines() * THROTTLE_STEPS).round() + steps) / THROTTLE_STEPS).clamp(0.0, 1.0);
    (level != craft.engines()).then_some(Command::Engines(level))
}
