//! The keys, buttons and sticks that an action can be bound to, and their names.

use std::collections::BTreeMap;
use std::fmt;

/// Every key that can be bound, by its place on a US keyboard. The names are the W3C's key codes without
/// `Key`, `Digit` or `Arrow`.
const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Up Down Left Right Home End PageUp PageDown Insert Delete \
    Escape Tab Space Enter Backspace CapsLock Pause ScrollLock PrintScreen ContextMenu \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight \
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash \
    IntlBackslash IntlRo IntlYen Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
    MouseMiddle MouseBack MouseForward";

/// The keys whose sign depends on the layout, besides the letters, with what a US keyboard prints on them.
const SIGNS: &[(&str, &str)] = &[
    ("Backquote", "`"),
    ("Minus", "−"),
    ("Equal", "="),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("IntlBackslash", "<"),
    ("IntlRo", "Ro"),
    ("IntlYen", "¥"),
];

/// The keys that are shown by something shorter than their names.
const SHORT_LABELS: &[(&str, &str)] = &[
    ("Escape", "Esc"),
    ("PageUp", "PgUp"),
    ("PageDown", "PgDn"),
    ("ShiftLeft", "Shift"),
    ("ShiftRight", "Right Shift"),
    ("ControlLeft", "Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("AltLeft", "Alt"),
    ("AltRight", "Right Alt"),
    ("NumpadAdd", "Num +"),
    ("NumpadSubtract", "Num −"),
    ("NumpadMultiply", "Num *"),
    ("NumpadDivide", "Num /"),
    ("NumpadDecimal", "Num ."),
];

/// A key by its position, or one of the mouse's spare buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

impl Key {
    /// The Escape key, which always backs out of a menu.
    pub const ESCAPE: Self = Self("Escape");

    /// Every key.
    pub fn all() -> impl Iterator<Item = Self> {
        KEYS.split(' ').map(Self)
    }

    /// The key with this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|key| key.0.eq_ignore_ascii_case(name))
    }

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it is either Ctrl key.
    pub fn is_ctrl(self) -> bool {
        self.0.starts_with("Control")
    }

    fn varies_with_layout(self) -> bool {
        matches!(self.0.as_bytes(), [b'A'..=b'Z']) || SIGNS.iter().any(|(name, _)| *name == self.0)
    }

    fn us_label(self) -> String {
        let listed = SIGNS.iter().chain(SHORT_LABELS).find(|(name, _)| *name == self.0);
        listed.map_or_else(
            || self.0.replace("Numpad", "Num ").replace("Mouse", "Mouse "),
            |(_, label)| (*label).into(),
        )
    }
}

macro_rules! pad_controls {
    ($($variant:ident $label:literal,)*) => {
        /// A gamepad's button, trigger, or one direction of a stick. Each is worth 0 to 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Pad {
            $(#[doc = $label] $variant,)*
        }

        impl Pad {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant),)* }
            }

            /// What the screen calls it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }
    };
}

pad_controls! {
    South "(A)",
    East "(B)",
    West "(X)",
    North "(Y)",
    LeftBumper "LB",
    RightBumper "RB",
    LeftTrigger "LT",
    RightTrigger "RT",
    Select "Select",
    Start "Start",
    DpadUp "D-pad ↑",
    DpadDown "D-pad ↓",
    DpadLeft "D-pad ←",
    DpadRight "D-pad →",
    LeftStickPress "LS press",
    LeftStickUp "LS ↑",
    LeftStickDown "LS ↓",
    LeftStickLeft "LS ←",
    LeftStickRight "LS →",
    RightStickPress "RS press",
    RightStickUp "RS ↑",
    RightStickDown "RS ↓",
    RightStickLeft "RS ←",
    RightStickRight "RS →",
}

/// Something that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// A key.
    Key(Key),
    /// A key pressed while Ctrl is held.
    CtrlKey(Key),
    /// Part of a gamepad.
    Pad(Pad),
}

impl Control {
    /// Every control.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = Key::all().map(Self::Key).chain(Key::all().map(Self::CtrlKey));
        keys.chain(Pad::ALL.iter().copied().map(Self::Pad))
    }

    /// Whether it is part of a gamepad.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

/// Its name in the settings file.
impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => formatter.write_str(key.name()),
            Self::CtrlKey(key) => write!(formatter, "Ctrl+{}", key.name()),
            Self::Pad(pad) => formatter.write_str(pad.name()),
        }
    }
}

/// What is printed on the player's keys, as far as it is known. The rest are taken to be as in the US.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(BTreeMap<Key, char>);

impl Layout {
    /// Notes that `key`, with no modifier, types `character`. Returns whether its label changed.
    pub fn learn(&mut self, key: Key, character: char) -> bool {
        let drawable = periapse_canvas::TextStyle::has_glyph(character) && !character.is_whitespace();
        if !key.varies_with_layout() || !drawable {
            return false;
        }
        let before = self.label(Control::Key(key));
        self.0.insert(key, character);
        before != self.label(Control::Key(key))
    }

    /// What the screen calls a control.
    pub fn label(&self, control: Control) -> String {
        match control {
            Control::Key(key) => self.0.get(&key).map_or_else(|| key.us_label(), |&typed| key_cap(typed)),
            Control::CtrlKey(key) => format!("Ctrl+{}", self.label(Control::Key(key))),
            Control::Pad(pad) => pad.label().into(),
        }
    }
}

fn key_cap(character: char) -> String {
    match character {
        '-' => "−".into(),
        // ß would become SS.
        _ if character.to_uppercase().len() > 1 => character.into(),
        _ => character.to_uppercase().collect(),
    }
}
