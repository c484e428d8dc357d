//! Flying by hand: the keys and sticks that count for as long as they are held.

use std::time::Duration;

use glam::{DVec2, dvec2};
use periapse_game::{self as game, Controls, Craft, FlightModel, Game, Order};

use super::meaning::{Axis, FlightKey, Meaning, meaning_of};
use crate::Action;
use crate::lookup::player_ship;

/// The throttle moves by one of this many steps for a press.
const THROTTLE_STEPS: f64 = 20.0;
/// A throttle key that is held for this long goes on stepping, at this interval.
const REPEAT_DELAY: Duration = Duration::from_millis(300);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// The state of the keys, buttons and sticks, by the actions that they are bound to.
pub trait HeldKeys {
    /// How hard an action is held, from 0 to 1.
    fn value(&self, action: Action) -> f64;

    /// Whether it is held hard enough to count as a button that is down.
    fn is_down(&self, action: Action) -> bool;

    /// For how long it has been held, in real time. Zero if it is not.
    fn time_down(&self, action: Action) -> Duration;
}

/// What the held keys ask for in one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// For the player's ship. There are none while it already does as the keys say.
    pub orders: Vec<Order>,
    /// Whether any key that flies the ship is held. If none is, the orders only let go.
    pub is_by_hand: bool,
    /// For [`View::move_camera`](crate::View::move_camera). It is zero while these keys fly an arcade ship.
    pub pan: DVec2,
    /// For [`View::move_camera`](crate::View::move_camera).
    pub zoom: f64,
}

/// The order that the press of a flight key gives the player's ship. Every other key gives nothing here, so each
/// press can go both to this and to [`View::command`](crate::View::command).
pub fn on_press(action: Action, game: &Game) -> Option<Order> {
    let ship = player_ship(game)?;
    let order = match flight_key(action)? {
        FlightKey::Throttle(steps) => step_throttle(ship, steps)?,
        FlightKey::Trigger => game::Action::Trigger(true),
        FlightKey::Press(order) => order(ship),
        FlightKey::Axis(..) | FlightKey::ThrustersOnly => return None,
    };
    Some(Order::new(ship.id(), order))
}

/// What the keys ask for that have been held over the last frame, which took `elapsed` of real time.
///
/// They are compared with the ship and not with the last frame's keys, because a rewind or a load brings back the
/// keys that were held then.
pub fn on_hold(held: &impl HeldKeys, game: &Game, elapsed: Duration) -> Steering {
    let (mut pushes, mut throttle_steps) = (Vec::new(), 0.0);
    let (mut is_fine, mut is_firing) = (false, false);
    for &action in Action::ALL {
        match flight_key(action) {
            Some(FlightKey::Axis(axis, sign)) => pushes.push((axis, sign * held.value(action))),
            Some(FlightKey::ThrustersOnly) => is_fine |= held.is_down(action),
            Some(FlightKey::Throttle(sign)) => {
                throttle_steps += sign * repeats(held.time_down(action), elapsed)
            }
            Some(FlightKey::Trigger) => is_firing |= held.is_down(action),
            Some(FlightKey::Press(_)) | None => {}
        }
    }
    // Starting from +0 keeps a negative zero out of the orders, whose bits are recorded and hashed.
    let axis =
        |wanted| pushes.iter().filter(|(axis, _)| *axis == wanted).fold(0.0, |sum, (_, push)| sum + push);
    let (mut pan, zoom) = (dvec2(axis(Axis::PanRight), axis(Axis::PanUp)), axis(Axis::ZoomIn));
    let Some(ship) = player_ship(game) else {
        return Steering { orders: Vec::new(), is_by_hand: false, pan, zoom };
    };

    // In the arcade the camera's keys fly the ship too.
    let is_arcade = matches!(ship.class().flight, FlightModel::Arcade(_));
    let arrows = if is_arcade { std::mem::take(&mut pan) } else { DVec2::ZERO };
    let mut controls = Controls {
        forward: (axis(Axis::Forward) + arrows.y).clamp(-1.0, 1.0) as f32,
        left: axis(Axis::SlideLeft) as f32,
        turn: (axis(Axis::TurnLeft) - arrows.x).clamp(-1.0, 1.0) as f32,
        fine: false,
    };
    controls.fine = is_fine && !controls.is_neutral();

    let changes = [
        (controls != ship.controls()).then_some(game::Action::Controls(controls)),
        (ship.is_trigger_held() && !is_firing).then_some(game::Action::Trigger(false)),
        (throttle_steps != 0.0).then(|| step_throttle(ship, throttle_steps)).flatten(),
    ];
    let orders = changes.into_iter().flatten().map(|change| Order::new(ship.id(), change)).collect();
    Steering { orders, is_by_hand: !controls.is_neutral() || is_firing || throttle_steps != 0.0, pan, zoom }
}

fn flight_key(action: Action) -> Option<FlightKey> {
    if let Meaning::Flight(key) = meaning_of(action) { Some(key) } else { None }
}

/// How many times a key that has been down for `time_down` repeated in the last `elapsed` of that.
fn repeats(time_down: Duration, elapsed: Duration) -> f64 {
    let count = |time: Duration| time.saturating_sub(REPEAT_DELAY).div_duration_f64(REPEAT_INTERVAL).ceil();
    count(time_down) - count(time_down.saturating_sub(elapsed))
}

fn step_throttle(ship: Craft<'_>, steps: f64) -> Option<game::Action> {
    let level = (((ship.engines() * THROTTLE_STEPS).round() + steps) / THROTTLE_STEPS).clamp(0.0, 1.0);
    (level != ship.engines()).then_some(game::Action::Engines(level))
}
