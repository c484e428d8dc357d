//! Everything that a key or button can be bound to, and what the player's keys are called.

use std::collections::BTreeMap;

macro_rules! actions {
    ($($variant:ident $name:literal $description:literal,)*) => {
        /// Something that a player does with a key or a button.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Action {
            $(#[doc = $description] $variant,)*
        }

        impl Action {
            /// Every action, in the order in which lists show them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in settings files and in mission prompts.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it does, in a few words.
            pub fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

actions! {
    Forward "forward" "Main engines",
    Backward "backward" "Reverse thrust",
    TurnLeft "turn_left" "Turn left",
    TurnRight "turn_right" "Turn right",
    SlideLeft "slide_left" "Slide left",
    SlideRight "slide_right" "Slide right",
    ThrustersOnly "thrusters_only" "Thrusters only",
    ThrottleUp "throttle_up" "Throttle up",
    ThrottleDown "throttle_down" "Throttle down",
    ThrottleToggle "throttle_toggle" "Throttle full or cut",
    Stop "stop" "Cut throttle, stop spin",
    Stage "stage" "Jettison a stage",
    Parachute "parachute" "Arm the parachutes",
    MatchVelocity "match_velocity" "Match target's velocity",
    HoldPrograde "hold_prograde" "Hold prograde",
    HoldRetrograde "hold_retrograde" "Hold retrograde",
    HoldTarget "hold_target" "Hold on the target",
    HoldRadial "hold_radial" "Hold radial out or in",
    Autopilot "autopilot" "Autopilot to the target",
    Voyage "voyage" "Autopilot to an orbit",
    Dock "dock" "Soft capture, undock",
    Refuel "refuel" "Refuel when docked",
    Supply "supply" "Give propellant",
    SteerFrom "steer_from" "Steer from another port",
    DockedThrusters "docked_thrusters" "Docked craft's thrusters",
    StationKeeping "station_keeping" "Station-keeping",
    Rocket "rocket" "Rocket",
    Homing "homing" "Homing missile",
    Railgun "railgun" "Railgun",
    Fire "fire" "Fire",
    PointDefence "point_defence" "Point defence",
    NextWingman "next_wingman" "Choose a wingman, or all",
    Attack "attack" "Wingmen: attack my target",
    Escort "escort" "Wingmen: escort me",
    HoldPosition "hold_position" "Wingmen: hold here",
    Return "return" "Wingmen: return and dock",
    HoldFire "hold_fire" "Wingmen: hold fire",
    NextCraft "next_craft" "Next craft",
    PreviousTarget "previous_target" "Previous target",
    NextTarget "next_target" "Next target",
    ZoomIn "zoom_in" "Zoom in",
    ZoomOut "zoom_out" "Zoom out",
    PanLeft "pan_left" "Camera left",
    PanRight "pan_right" "Camera right",
    PanUp "pan_up" "Camera up",
    PanDown "pan_down" "Camera down",
    FollowShip "follow_ship" "Follow the ship",
    FollowStation "follow_station" "Follow the station",
    ToggleFollow "toggle_follow" "Follow or free camera",
    Path "path" "Path preview",
    Ports "ports" "Ports and corridors",
    Map "map" "Map, flight computer",
    Missiles "missiles" "Missiles in flight",
    Slower "slower" "Slower",
    Faster "faster" "Faster",
    RealTime "real_time" "Real time",
    Pause "pause" "Pause",
    Rewind "rewind" "Rewind (hold)",
    TakeOver "take_over" "Take over; go on in a career",
    Restart "restart" "Restart (hold)",
    NewSeed "new_seed" "New seed (hold)",
    Shipyard "shipyard" "Shipyard, and back",
    Office "office" "The career's office",
    QuickSave "quick_save" "Quick save",
    QuickLoad "quick_load" "Quick load",
    Help "help" "Help",
    Diagnostics "diagnostics" "Diagnostics",
    Menu "menu" "Menu",
    FullScreen "full_screen" "Full screen",
    Screenshot "screenshot" "Screenshot",
    Quit "quit" "Quit",
}

impl Action {
    /// The action with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name)
    }
}

/// What the player's keys are called, for help, hints and prompts. Collect it from `(Action, String)` pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyNames(BTreeMap<Action, String>);

impl KeyNames {
    /// The name of the key for `action`.
    pub fn of(&self, action: Action) -> &str {
        self.0.get(&action).map_or("unbound", String::as_str)
    }

    /// The names of several keys, side by side.
    pub(crate) fn list(&self, actions: &[Action]) -> String {
        actions.iter().map(|&action| self.of(action)).collect::<Vec<_>>().join("  ")
    }

    /// The text with each `{action_name}` replaced by its key in square brackets, unless the key is a bracket itself.
    /// Other braces stay as they are.
    pub fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut filled = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((Action::from_name(name)?, rest))) {
                Some((action, rest)) => {
                    let key = self.of(action).replace(' ', "\u{a0}");
                    let [open, close] = if key.contains(['[', ']']) { ["", ""] } else { ["[", "]"] };
                    filled.extend([open, &key, close, rest]);
                }
                None => filled.extend(["{", piece]),
            }
        }
        filled
    }
}

impl FromIterator<(Action, String)> for KeyNames {
    fn from_iter<I: IntoIterator<Item = (Action, String)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}
