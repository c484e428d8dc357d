//! The shipyard's keys and buttons. Like the menus', they are fixed. Letters go by what they type, as in any editor.

use periapse_menu::{Key, Pad, Step};
use periapse_shipyard::Command::{self, *};
use periapse_shipyard::KeyLabels;

/// Each command, what its key is shown as, the names or characters that give it, and its part of the gamepad.
const KEYS: &[(Command, &str, &[&str], &[Pad])] = &[
    (Command::Step(Step::Up), "Arrows", &["Up"], &[Pad::DpadUp, Pad::LeftStickUp]),
    (Command::Step(Step::Down), "↓", &["Down"], &[Pad::DpadDown, Pad::LeftStickDown]),
    (Command::Step(Step::Left), "←", &["Left"], &[Pad::DpadLeft, Pad::LeftStickLeft]),
    (Command::Step(Step::Right), "→", &["Right"], &[Pad::DpadRight, Pad::LeftStickRight]),
    (Command::Step(Step::PageUp), "PgUp", &["PageUp"], &[Pad::LeftBumper]),
    (Command::Step(Step::PageDown), "PgDn", &["PageDown"], &[Pad::RightBumper]),
    (Command::Step(Step::Accept), "Enter", &["Enter", "NumpadEnter", "Space"], &[Pad::South]),
    (Command::Step(Step::Back), "Esc", &["Escape", "MouseBack"], &[Pad::East]),
    (Command::Step(Step::Clear), "Del", &["Delete", "Backspace"], &[Pad::West]),
    (NextRegion, "Tab", &["Tab"], &[]),
    (Turn, "R", &["r"], &[Pad::RightStickLeft]),
    (Flip, "F", &["f"], &[Pad::RightStickRight]),
    (Copy, "C", &["c", "Ctrl+c"], &[Pad::North]),
    (Longer, "+", &["+", "=", "NumpadAdd"], &[Pad::RightTrigger]),
    (Shorter, "−", &["-", "NumpadSubtract"], &[Pad::LeftTrigger]),
    (Mirror, "M", &["m"], &[Pad::LeftStickPress]),
    (Undo, "Ctrl+Z", &["Ctrl+z"], &[Pad::Select]),
    (Redo, "Ctrl+Y", &["Ctrl+y", "Ctrl+Z"], &[Pad::RightStickPress]),
    (ZoomIn, "Z X", &["z"], &[Pad::RightStickUp]),
    (ZoomOut, "X", &["x"], &[Pad::RightStickDown]),
    (Fit, "Home", &["Home"], &[]),
    (Rename, "F2", &["F2"], &[]),
    (Fly, "", &[], &[Pad::Start]),
];

/// `typed` is what the key types now, and `plain` what it does with no modifier.
pub(super) fn of_key(key: Key, typed: &str, plain: Option<char>, has_ctrl: bool) -> Option<Command> {
    let find = |name: &str| {
        let name = if has_ctrl { format!("Ctrl+{name}") } else { name.to_owned() };
        KEYS.iter().find(|(_, _, names, _)| names.contains(&&*name)).map(|&(command, ..)| command)
    };
    // On a keyboard with no Latin letters, they go by their places.
    let letter = plain.filter(char::is_ascii).map_or_else(|| key.name().to_lowercase(), String::from);
    find(typed).or_else(|| find(&letter)).or_else(|| find(key.name()).filter(|_| key.name().len() > 1))
}

pub(super) fn of_pad(pad: Pad) -> Option<Command> {
    KEYS.iter().find(|(.., pads)| pads.contains(&pad)).map(|&(command, ..)| command)
}

/// Whether a key that is held gives it again and again.
pub(super) fn repeats(command: Command) -> bool {
    matches!(command, Command::Step(step) if step.direction().is_some())
        || matches!(command, Longer | Shorter | ZoomIn | ZoomOut | Undo | Redo)
}

/// `fly` is the key that the player has bound to the shipyard.
pub(super) fn labels(fly: &str, on_gamepad: bool) -> KeyLabels {
    let label = |&(command, key, _, pads): &(Command, &str, _, &[Pad])| match command {
        Command::Step(Step::Up) if on_gamepad => Some((command, "D-pad".to_owned())),
        _ if on_gamepad => Some((command, pads.first()?.label().into())),
        Fly => Some((command, fly.into())),
        _ => Some((command, key.into())),
    };
    KEYS.iter().filter_map(label).collect()
}
