//! Which key gives which order.

use std::time::Duration;

use periapse_canvas::{DVec2, dvec2};
use periapse_game::{Action as Do, Attitude, Controls, ObjectId, Order, WeaponKind};
use periapse_view::orders::{HeldKeys, Steering, on_hold, on_press};
use periapse_view::{Action, Playback, Request};

use crate::screen::Screen;

const FRAME: Duration = Duration::from_millis(20);
const ALONE: &str = r#"craft = [{ name = "Wren", class = "shuttle" }]"#;
const FLIGHT_PRESSES: [Action; 5] =
    [Action::ThrottleUp, Action::ThrottleDown, Action::ThrottleToggle, Action::Stop, Action::Fire];

/// Actions and how hard each is held, all for the same time.
struct Keys<'a>(&'a [(Action, f64)], Duration);

impl HeldKeys for Keys<'_> {
    fn value(&self, action: Action) -> f64 {
        self.0.iter().find(|(held, _)| *held == action).map_or(0.0, |&(_, value)| value)
    }

    fn is_down(&self, action: Action) -> bool {
        self.value(action) > 0.5
    }

    fn time_down(&self, action: Action) -> Duration {
        if self.is_down(action) { self.1 } else { Duration::ZERO }
    }
}

impl Screen {
    fn id_of(&self, name: &str) -> ObjectId {
        self.game.find(name).unwrap().id()
    }

    /// The orders that the view answers a press with. They are not carried out.
    fn command(&mut self, action: Action) -> Vec<Order> {
        let requests = self.view.command(action, &self.game).into_iter();
        requests
            .map(|request| if let Request::Order(order) = request { order } else { panic!("{request:?}") })
            .collect()
    }

    fn hold(&self, keys: &[(Action, f64)]) -> Steering {
        on_hold(&Keys(keys, FRAME), &self.game, FRAME)
    }

    fn for_ship(&self, action: Do) -> Order {
        Order::new(self.ship().id(), action)
    }

    #[track_caller]
    fn assert_gives(&mut self, key: Action, order: Do) {
        assert_eq!(self.command(key), [self.for_ship(order)], "{key:?}");
    }
}

#[test]
fn each_order_key_gives_its_order() {
    let mut screen = Screen::built_in("rendezvous");
    let (depot, berth) = (screen.id_of("Halfway"), screen.ship().likely_berth().unwrap().berth);
    for (key, order) in [
        (Action::MatchVelocity, Do::MatchVelocity(depot)),
        (Action::HoldPrograde, Do::Hold(Attitude::Prograde)),
        (Action::HoldRetrograde, Do::Hold(Attitude::Retrograde)),
        (Action::HoldTarget, Do::Hold(Attitude::Target)),
        (Action::HoldRadial, Do::Hold(Attitude::RadialOut)),
        (Action::Autopilot, Do::Dock { target: depot, port: None }),
        (Action::Dock, Do::Capture { target: depot, port: Some(berth.index) }),
        (Action::Refuel, Do::Refuel(None)),
        (Action::Rocket, Do::Arm(WeaponKind::Rocket)),
        (Action::Homing, Do::Arm(WeaponKind::Homing)),
        (Action::Railgun, Do::Arm(WeaponKind::Railgun)),
    ] {
        screen.assert_gives(key, order);
    }
}

#[test]
fn two_keys_give_orders_to_other_craft() {
    let mut screen = Screen::built_in("skirmish");
    let (next, station) = (screen.game.next_ship().unwrap(), screen.id_of("Encke Station").craft().unwrap());
    assert_eq!(screen.command(Action::NextCraft), [Order::new(next, Do::TakeCommand)]);
    for on in [false, true] {
        assert_eq!(screen.command(Action::StationKeeping), [Order::new(station, Do::StationKeeping(on))]);
        screen.press(Action::StationKeeping);
    }
}

#[test]
fn a_hold_key_pressed_again_moves_on_or_lets_go() {
    let mut screen = Screen::built_in("orbit");
    screen.press(Action::HoldPrograde);
    screen.assert_gives(Action::HoldPrograde, Do::Cancel);
    screen.press(Action::HoldRadial);
    screen.assert_gives(Action::HoldRadial, Do::Hold(Attitude::RadialIn));
    screen.press(Action::HoldRadial);
    screen.assert_gives(Action::HoldRadial, Do::Cancel);
}

#[test]
fn the_autopilot_lands_on_a_celestial_and_halts_at_a_rock() {
    let mut screen = Screen::scene(
        r#"celestial = [{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }]
        craft = [{ name = "Wren", class = "shuttle", position = [0, 1.71e6] }]
        rock = [{ name = "Ida", radius = 5, mass = 2000, position = [500, 1.71e6] }]"#,
    );
    let (moon, rock) = (screen.id_of("Moon"), screen.id_of("Ida"));
    screen.assert_gives(Action::Autopilot, Do::Land(moon));
    screen.assert_gives(Action::NextTarget, Do::Select(Some(rock.into())));
    screen.assert_gives(Action::PreviousTarget, Do::Select(Some(moon.into())));
    screen.press(Action::NextTarget);
    screen.assert_gives(Action::Autopilot, Do::HaltAt(rock));
}

#[test]
fn a_key_that_can_give_no_order_says_why() {
    for (key, reason) in [
        (Action::MatchVelocity, "Select a target first"),
        (Action::HoldTarget, "Select a target first"),
        (Action::Autopilot, "Select a target first"),
        (Action::Dock, "No free port fits this ship"),
        (Action::NextCraft, "There is no other ship to fly"),
        (Action::StationKeeping, "Nothing here keeps station"),
    ] {
        let mut screen = Screen::scene(ALONE);
        assert_eq!(screen.command(key), [], "{key:?}");
        screen.draw();
        screen.assert_shows(reason);
    }
}

#[test]
fn no_key_gives_an_order_through_the_view_in_a_recording() {
    let mut screen = Screen::built_in("skirmish");
    screen.status.playback = Some(Playback { start: 0, end: 100, events: &[] });
    screen.draw();
    for &key in Action::ALL.iter().filter(|&&key| key != Action::TakeOver) {
        assert_eq!(screen.command(key), [], "{key:?}");
    }
}

#[test]
fn the_press_of_a_flight_key_gives_its_order() {
    let mut screen = Screen::scene(ALONE);
    let pressed = |screen: &Screen, key| on_press(key, &screen.game).map(|order| order.action);
    assert_eq!(pressed(&screen, Action::ThrottleDown), None);
    assert_eq!(pressed(&screen, Action::ThrottleToggle), Some(Do::Engines(1.0)));
    screen.order(Do::Engines(0.5));
    let expected = [Do::Engines(0.55), Do::Engines(0.45), Do::Engines(0.0), Do::StopSpin, Do::Trigger(true)];
    assert_eq!(FLIGHT_PRESSES.map(|key| pressed(&screen, key)), expected.map(Some));
    for &key in Action::ALL.iter().filter(|key| !FLIGHT_PRESSES.contains(key)) {
        assert_eq!(pressed(&screen, key), None, "{key:?}");
    }
}

/// A program may give the flight keys' orders itself, and must not get them twice.
#[test]
fn the_view_gives_nothing_for_the_flight_keys() {
    use Action::{Backward, Forward, SlideLeft, SlideRight, ThrustersOnly, TurnLeft, TurnRight};
    let mut screen = Screen::built_in("skirmish");
    screen.order(Do::Engines(0.5));
    let held = [Forward, Backward, TurnLeft, TurnRight, SlideLeft, SlideRight, ThrustersOnly];
    for key in FLIGHT_PRESSES.into_iter().chain(held) {
        assert_eq!(screen.command(key), [], "{key:?}");
    }
}

#[test]
fn held_keys_set_the_controls_until_they_are_let_go() {
    let mut screen = Screen::scene(ALONE);
    assert_eq!(screen.hold(&[(Action::ThrustersOnly, 1.0)]).orders, []);
    let keys = [(Action::Forward, 1.0), (Action::TurnLeft, 0.25), (Action::SlideLeft, 0.5)];
    let controls = Controls { forward: 1.0, left: 0.5, turn: 0.25, fine: false };
    assert_eq!(screen.hold(&keys).orders, [screen.for_ship(Do::Controls(controls))]);
    screen.order(Do::Controls(controls));
    assert_eq!(screen.hold(&keys).orders, []);

    let opposite = [
        (Action::Backward, 1.0),
        (Action::TurnRight, 0.25),
        (Action::SlideRight, 0.5),
        (Action::ThrustersOnly, 1.0),
    ];
    let controls = Controls { forward: -1.0, left: -0.5, turn: -0.25, fine: true };
    assert_eq!(screen.hold(&opposite).orders, [screen.for_ship(Do::Controls(controls))]);

    let [Order { action: Do::Controls(rest), .. }] = screen.hold(&[]).orders[..] else { panic!("no order") };
    assert_eq!([rest.forward, rest.left, rest.turn].map(f32::to_bits), [0; 3], "not even a negative zero");
}

#[test]
fn letting_go_of_the_fire_key_releases_the_trigger() {
    let mut screen = Screen::built_in("skirmish");
    screen.order(Do::Trigger(true));
    assert_eq!(screen.hold(&[(Action::Fire, 1.0)]).orders, []);
    assert_eq!(screen.hold(&[]).orders, [screen.for_ship(Do::Trigger(false))]);
}

#[test]
fn a_held_throttle_key_repeats_after_a_delay() {
    let mut screen = Screen::scene(ALONE);
    screen.order(Do::Engines(0.5));
    for (key, down_ms, frame_ms, level) in [
        (Action::ThrottleUp, 290, 20, None),
        (Action::ThrottleUp, 310, 20, Some(0.55)),
        (Action::ThrottleUp, 330, 20, None),
        (Action::ThrottleDown, 450, 200, Some(0.35)),
    ] {
        let [down, frame] = [down_ms, frame_ms].map(Duration::from_millis);
        let orders = on_hold(&Keys(&[(key, 1.0)], down), &screen.game, frame).orders;
        assert_eq!(
            orders,
            Vec::from_iter(level.map(|level| screen.for_ship(Do::Engines(level)))),
            "{down:?}"
        );
    }
}

#[test]
fn the_arrows_pan_the_camera_but_fly_an_arcade_ship() {
    let keys = [(Action::PanUp, 1.0), (Action::PanLeft, 0.5), (Action::ZoomOut, 1.0)];
    for scene in ["orbit", "cradle"] {
        let steering = Screen::built_in(scene).hold(&keys);
        assert_eq!((steering.orders, steering.pan, steering.zoom), (vec![], dvec2(-0.5, 1.0), -1.0));
    }
    let screen = Screen::built_in("arcade");
    let steering = screen.hold(&[&keys[..], &[(Action::Forward, 1.0)]].concat());
    let controls = Controls { forward: 1.0, turn: 0.5, ..Controls::default() };
    assert_eq!((steering.orders, steering.pan), (vec![screen.for_ship(Do::Controls(controls))], DVec2::ZERO));
}

#[test]
fn with_no_target_the_autopilot_lands_a_ship_that_is_falling_back() {
    let orders_at = |speed: f64| {
        let mut screen = Screen::scene(&format!(
            "celestial = [{{ name = 'Moon', gm = 4.9e12, radius = 1737e3 }}]
            craft = [{{ name = 'Wren', class = 'shuttle', position = [1900e3, 0], velocity = [0, {speed}] }}]"
        ));
        let moon = screen.id_of("Moon");
        screen.command(Action::Autopilot).iter().filter(|order| order.action == Do::Land(moon)).count()
    };
    assert_eq!([600.0, 1600.0].map(orders_at), [1, 0]);
}
