//! What each key means.

use periapse_game::{self as game, Attitude, Craft, Game, Order, WeaponKind};

use super::docked;
use super::situational::{self, Advice};
use crate::Action;
use crate::lookup::player_ship;
use crate::wingmen::WingOrder;

/// There is no catch-all arm, so a new action does not compile until it is given a meaning here.
pub(crate) fn meaning_of(action: Action) -> Meaning {
    use Meaning::{App, CycleTarget, Flight, View};
    use game::Action::{Arm, StopSpin};
    let axis = |axis, sign| Flight(FlightKey::Axis(axis, sign));
    let ship = |order| Meaning::Order(OrderKey::Ship(order));
    let fleet = |order| Meaning::Order(OrderKey::Fleet(order));
    match action {
        Action::Forward => axis(Axis::Forward, 1.0),
        Action::Backward => axis(Axis::Forward, -1.0),
        Action::TurnLeft => axis(Axis::TurnLeft, 1.0),
        Action::TurnRight => axis(Axis::TurnLeft, -1.0),
        Action::SlideLeft => axis(Axis::SlideLeft, 1.0),
        Action::SlideRight => axis(Axis::SlideLeft, -1.0),
        Action::ThrustersOnly => Flight(FlightKey::ThrustersOnly),
        Action::ThrottleUp => Flight(FlightKey::Throttle(1.0)),
        Action::ThrottleDown => Flight(FlightKey::Throttle(-1.0)),
        Action::ThrottleToggle => Flight(FlightKey::Press(situational::toggle_throttle)),
        Action::Stop => Flight(FlightKey::Press(|_| StopSpin)),
        Action::Fire => Flight(FlightKey::Trigger),

        Action::Stage => ship(situational::stage),
        Action::Parachute => ship(situational::arm_parachutes),
        Action::MatchVelocity => ship(situational::match_velocity),
        Action::HoldPrograde => ship(|_, craft| Ok(situational::hold(craft, Attitude::Prograde))),
        Action::HoldRetrograde => ship(|_, craft| Ok(situational::hold(craft, Attitude::Retrograde))),
        Action::HoldTarget => ship(situational::hold_target),
        Action::HoldRadial => ship(situational::hold_radial),
        Action::Voyage => ship(situational::autopilot_to_orbit),
        Action::Autopilot => Meaning::PlanOr(OrderKey::Ship(situational::autopilot_to_target)),
        Action::Dock => ship(docked::dock_or_release),
        Action::Refuel => ship(docked::refuel),
        Action::Supply => ship(docked::supply),
        Action::SteerFrom => ship(docked::steer_from),
        Action::DockedThrusters => ship(docked::toggle_thrusters),
        Action::Rocket => ship(|_, _| Ok(Arm(WeaponKind::Rocket))),
        Action::Homing => ship(|_, _| Ok(Arm(WeaponKind::Homing))),
        Action::Railgun => ship(|_, _| Ok(Arm(WeaponKind::Railgun))),
        Action::PointDefence => ship(|_, craft| Ok(game::Action::PointDefence(!craft.has_point_defence()))),
        Action::NextWingman => View(ViewKey::NextWingman),
        Action::Attack => Meaning::Wingmen(WingOrder::Attack),
        Action::Escort => Meaning::Wingmen(WingOrder::Escort),
        Action::HoldPosition => Meaning::Wingmen(WingOrder::HoldPosition),
        Action::Return => Meaning::Wingmen(WingOrder::Return),
        Action::HoldFire => Meaning::Wingmen(WingOrder::HoldFire),
        Action::StationKeeping => fleet(situational::toggle_station_keeping),
        Action::NextCraft => fleet(situational::command_next_ship),
        Action::PreviousTarget => CycleTarget { forwards: false },
        Action::NextTarget => CycleTarget { forwards: true },

        Action::ZoomIn => axis(Axis::ZoomIn, 1.0),
        Action::ZoomOut => axis(Axis::ZoomIn, -1.0),
        Action::PanLeft => axis(Axis::PanRight, -1.0),
        Action::PanRight => axis(Axis::PanRight, 1.0),
        Action::PanUp => axis(Axis::PanUp, 1.0),
        Action::PanDown => axis(Axis::PanUp, -1.0),
        Action::FollowShip => View(ViewKey::FollowShip),
        Action::FollowStation => View(ViewKey::FollowStation),
        Action::ToggleFollow => View(ViewKey::ToggleFollow),
        Action::Path => View(ViewKey::TogglePath),
        Action::Ports => View(ViewKey::TogglePorts),
        Action::Map => View(ViewKey::ToggleMap),
        Action::Missiles => View(ViewKey::ToggleMissiles),
        Action::Help => View(ViewKey::ToggleHelp),
        Action::Diagnostics => View(ViewKey::ToggleDiagnostics),
        Action::Faster => View(ViewKey::ExplainWarpLimit),
        Action::TakeOver => View(ViewKey::TakeOver),

        Action::Slower
        | Action::RealTime
        | Action::Pause
        | Action::Rewind
        | Action::Restart
        | Action::NewSeed
        | Action::Shipyard
        | Action::Office
        | Action::QuickSave
        | Action::QuickLoad
        | Action::Menu
        | Action::FullScreen
        | Action::Screenshot
        | Action::Quit => App,
    }
}

/// The half of the docking key that lets go, for a click that must never mean a capture.
pub(crate) fn release_key() -> OrderKey {
    OrderKey::Ship(docked::release)
}

pub(crate) enum Meaning {
    /// A press gives an order, or is refused with a reason.
    Order(OrderKey),
    /// A press flies the drafted plan. Without one it gives this order.
    PlanOr(OrderKey),
    /// A press gives an order to the chosen wingman, or to them all.
    Wingmen(WingOrder),
    /// A press selects the next or the previous target.
    CycleTarget {
        forwards: bool,
    },
    /// It flies the ship or moves the camera by hand, through `on_press` and `on_hold`.
    Flight(FlightKey),
    View(ViewKey),
    /// It is for time, files or the window, which whoever runs the game looks after.
    App,
}

pub(crate) enum OrderKey {
    /// For the player's ship. It does nothing once that is gone.
    Ship(fn(&Game, Craft<'_>) -> Result<game::Action, Advice>),
    /// For a craft that the function chooses.
    Fleet(fn(&Game) -> Result<Order, Advice>),
}

impl OrderKey {
    /// What a press gives now.
    pub(crate) fn orders(self, game: &Game) -> Result<Vec<Order>, Advice> {
        let order = match (self, player_ship(game)) {
            (Self::Ship(action), Some(ship)) => Order::new(ship.id(), action(game, ship)?),
            (Self::Ship(_), None) => return Ok(Vec::new()),
            (Self::Fleet(order), _) => order(game)?,
        };
        Ok(situational::select_host_before(&order, game).into_iter().chain([order]).collect())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum FlightKey {
    /// While held, it pushes an axis this way: 1 or -1.
    Axis(Axis, f64),
    /// While held, the axes use the manoeuvring thrusters alone.
    ThrustersOnly,
    /// A press steps the throttle this way, and holding it goes on stepping.
    Throttle(f64),
    /// A press pulls the trigger, and letting go releases it.
    Trigger,
    /// A press gives this order, and holding it adds nothing.
    Press(fn(Craft<'_>) -> game::Action),
}

/// Each is named for its positive direction.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Forward,
    TurnLeft,
    SlideLeft,
    PanRight,
    PanUp,
    ZoomIn,
}

/// What a key asks of the view itself.
pub(crate) enum ViewKey {
    FollowShip,
    FollowStation,
    ToggleFollow,
    TogglePath,
    TogglePorts,
    ToggleMap,
    ToggleMissiles,
    ToggleHelp,
    ToggleDiagnostics,
    NextWingman,
    /// The app raises the warp. The view only says why, when it will not stay raised.
    ExplainWarpLimit,
    TakeOver,
}
