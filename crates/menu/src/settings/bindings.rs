use std::collections::BTreeMap;

use periapse_view::{Action, KeyNames};

use crate::{Control, Key, Layout, Pad};

const DEFAULT_KEYS: &[(Action, &str)] = &[
    (Action::Forward, "W"),
    (Action::Backward, "S"),
    (Action::TurnLeft, "A"),
    (Action::TurnRight, "D"),
    (Action::SlideLeft, "Q"),
    (Action::SlideRight, "E"),
    (Action::ThrustersOnly, "ShiftLeft ShiftRight"),
    (Action::ThrottleUp, "PageUp"),
    (Action::ThrottleDown, "PageDown"),
    (Action::ThrottleToggle, "Z"),
    (Action::Stop, "X"),
    (Action::Stage, "J"),
    (Action::Parachute, "4"),
    (Action::MatchVelocity, "V"),
    (Action::HoldPrograde, "5"),
    (Action::HoldRetrograde, "6"),
    (Action::HoldTarget, "7"),
    (Action::HoldRadial, "8"),
    (Action::Autopilot, "L"),
    (Action::Voyage, "Semicolon"),
    (Action::Dock, "F"),
    (Action::Refuel, "U"),
    (Action::Supply, "I"),
    (Action::SteerFrom, "Y"),
    (Action::DockedThrusters, "9"),
    (Action::StationKeeping, "K"),
    (Action::Rocket, "1"),
    (Action::Homing, "2"),
    (Action::Railgun, "3"),
    (Action::Fire, "Space"),
    (Action::PointDefence, "0"),
    (Action::NextWingman, "Backquote"),
    (Action::Attack, "F2"),
    (Action::Escort, "F3"),
    (Action::HoldPosition, "F4"),
    (Action::Return, "F6"),
    (Action::HoldFire, "F7"),
    (Action::NextCraft, "Tab"),
    (Action::PreviousTarget, "BracketLeft"),
    (Action::NextTarget, "BracketRight"),
    (Action::ZoomIn, "Equal"),
    (Action::ZoomOut, "Minus"),
    (Action::PanLeft, "Left"),
    (Action::PanRight, "Right"),
    (Action::PanUp, "Up"),
    (Action::PanDown, "Down"),
    (Action::FollowShip, "Home"),
    (Action::FollowStation, "O"),
    (Action::ToggleFollow, "C"),
    (Action::Path, "T"),
    (Action::Ports, "B"),
    (Action::Map, "G"),
    (Action::Missiles, "M"),
    (Action::Slower, "Comma NumpadSubtract"),
    (Action::Faster, "Period NumpadAdd"),
    (Action::RealTime, "Slash"),
    (Action::Pause, "P"),
    (Action::Rewind, "Backspace"),
    (Action::TakeOver, "Enter"),
    (Action::Restart, "R"),
    (Action::NewSeed, "N"),
    (Action::Shipyard, "F8"),
    (Action::Office, "F10"),
    (Action::QuickSave, "F5"),
    (Action::QuickLoad, "F9"),
    (Action::Help, "H"),
    (Action::Diagnostics, "F1"),
    (Action::Menu, "Escape"),
    (Action::FullScreen, "F11"),
    (Action::Screenshot, "F12"),
    (Action::Quit, "Ctrl+Q"),
];

/// Actions that the first release lacked. A file from then may have given their default keys to others.
pub(super) const LATER_ACTIONS: &[Action] = &[
    Action::Stage,
    Action::Supply,
    Action::SteerFrom,
    Action::DockedThrusters,
    Action::Parachute,
    Action::PointDefence,
    Action::NextWingman,
    Action::Attack,
    Action::Escort,
    Action::HoldPosition,
    Action::Return,
    Action::HoldFire,
    Action::Shipyard,
    Action::Office,
];

const DEFAULT_PAD: &[(Action, Pad)] = &[
    (Action::Forward, Pad::RightTrigger),
    (Action::Backward, Pad::LeftTrigger),
    (Action::TurnLeft, Pad::LeftStickLeft),
    (Action::TurnRight, Pad::LeftStickRight),
    (Action::SlideLeft, Pad::RightStickLeft),
    (Action::SlideRight, Pad::RightStickRight),
    (Action::ThrustersOnly, Pad::LeftStickPress),
    (Action::Stop, Pad::East),
    (Action::MatchVelocity, Pad::DpadLeft),
    (Action::HoldPrograde, Pad::DpadUp),
    (Action::HoldRetrograde, Pad::DpadDown),
    (Action::Autopilot, Pad::DpadRight),
    (Action::Dock, Pad::South),
    (Action::Fire, Pad::West),
    (Action::NextTarget, Pad::North),
    (Action::ZoomIn, Pad::RightStickUp),
    (Action::ZoomOut, Pad::RightStickDown),
    (Action::Map, Pad::RightStickPress),
    (Action::Slower, Pad::LeftBumper),
    (Action::Faster, Pad::RightBumper),
    (Action::Rewind, Pad::Select),
    (Action::Menu, Pad::Start),
];

/// Which controls do which actions. A control bound to two actions does both, and is shown as a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    pub(crate) keys: BTreeMap<Action, Vec<Control>>,
    pub(crate) pad: BTreeMap<Action, Vec<Control>>,
}

impl Default for Bindings {
    fn default() -> Self {
        let key = |name| Key::from_name(name).expect("a default key exists");
        let control = |name: &'static str| match name.strip_prefix("Ctrl+") {
            Some(name) => Control::CtrlKey(key(name)),
            None => Control::Key(key(name)),
        };
        let none = || Action::ALL.iter().map(|&action| (action, Vec::new()));
        let keys =
            DEFAULT_KEYS.iter().map(|&(action, names)| (action, names.split(' ').map(control).collect()));
        let pad = DEFAULT_PAD.iter().map(|&(action, pad)| (action, vec![Control::Pad(pad)]));
        Self { keys: none().chain(keys).collect(), pad: none().chain(pad).collect() }
    }
}

impl Bindings {
    /// These, but for the actions that are bound otherwise in `after` than in `before`.
    pub(super) fn with_changes(mut self, before: &Self, after: &Self) -> Self {
        let tables = [(&mut self.keys, &before.keys, &after.keys), (&mut self.pad, &before.pad, &after.pad)];
        for (table, before, after) in tables {
            let changed = after.iter().filter(|&(action, controls)| before.get(action) != Some(controls));
            table.extend(changed.map(|(&action, controls)| (action, controls.clone())));
        }
        self
    }

    /// The actions that `control` does. Escape opens the menu when no other key does, so that nobody is locked out.
    pub fn actions(&self, control: Control) -> impl Iterator<Item = Action> {
        let bound =
            self.table(control.is_pad()).iter().filter(move |(_, controls)| controls.contains(&control));
        let way_out = control == Control::Key(Key::ESCAPE) && self.keys[&Action::Menu].is_empty();
        bound.map(|(&action, _)| action).chain(way_out.then_some(Action::Menu))
    }

    /// The name of each action's first key; or of its gamepad control, where it has one and `on_gamepad`.
    pub fn names(&self, layout: &Layout, on_gamepad: bool) -> KeyNames {
        let first = |action| self.pad[action].first().filter(|_| on_gamepad).or(self.keys[action].first());
        Action::ALL.iter().filter_map(|action| Some((*action, layout.label(*first(action)?)))).collect()
    }

    /// The other actions that `control` does besides `action`.
    pub(crate) fn conflicts(&self, action: Action, control: Control) -> impl Iterator<Item = Action> {
        self.actions(control).filter(move |&other| other != action)
    }

    pub(crate) fn get(&self, action: Action, slot: Slot) -> Option<Control> {
        self.table(slot.is_pad())[&action].get(slot.place()).copied()
    }

    /// Puts `control` in a slot, or empties the slot.
    pub(crate) fn set(&mut self, action: Action, slot: Slot, control: Option<Control>) {
        let table = if slot.is_pad() { &mut self.pad } else { &mut self.keys };
        let controls = table.entry(action).or_default();
        let place = slot.place().min(controls.len());
        controls.splice(place..(place + 1).min(controls.len()), control);
        controls.dedup();
    }

    fn table(&self, pad: bool) -> &BTreeMap<Action, Vec<Control>> {
        if pad { &self.pad } else { &self.keys }
    }
}

/// A column of the controls page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Key,
    SecondKey,
    Pad,
}

impl Slot {
    pub(crate) const ALL: [Self; 3] = [Self::Key, Self::SecondKey, Self::Pad];

    pub(crate) fn is_pad(self) -> bool {
        self == Self::Pad
    }

    fn place(self) -> usize {
        usize::from(self == Self::SecondKey)
    }
}
