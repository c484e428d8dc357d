//! Keys by position, and what is printed on them.

use periapse_menu::{Key, Layout};
use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::{self, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// What is held with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    None,
    /// It makes a chord. Where there is no such chord the key acts alone, since Ctrl may be bound to an action too.
    Ctrl,
    /// The Mac's Cmd, which makes the same chords, and nothing else.
    Command,
    /// The logo key of other systems, whose chords are the desktop's.
    Desktop,
}

impl Modifier {
    pub(crate) fn of(held: ModifiersState) -> Self {
        match (held.super_key(), held.control_key()) {
            (true, _) if cfg!(target_os = "macos") => Self::Command,
            (true, _) => Self::Desktop,
            (false, true) => Self::Ctrl,
            (false, false) => Self::None,
        }
    }

    pub(crate) fn makes_chord(self) -> bool {
        matches!(self, Self::Ctrl | Self::Command)
    }
}

pub(crate) fn key_at(position: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = position else { return None };
    // winit names its variants after the W3C's key codes, as `Key` does.
    let code = format!("{code:?}");
    Key::from_name(
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code),
    )
}

/// A mouse button that the view leaves free to be bound.
pub(crate) fn spare_button(button: MouseButton) -> Option<Key> {
    Key::from_name(&format!("Mouse{button:?}"))
}

/// What the key of `event` types with no modifier.
pub(crate) fn plain_character(event: &KeyEvent) -> Option<char> {
    match event.key_without_modifiers() {
        keyboard::Key::Character(text) => text.chars().next(),
        keyboard::Key::Dead(accent) => accent,
        _ => None,
    }
}

/// Asks the X server (or XWayland) for its keymap. Elsewhere a key's name is learnt when it is first pressed.
#[cfg(target_os = "linux")]
pub(crate) fn read_layout(layout: &mut Layout) -> Option<()> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers its keys this much higher than the kernel does.
    const OFFSET: u32 = 8;

    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let map = server.get_keyboard_mapping(first, last - first).ok()?.reply().ok()?;
    for (symbols, code) in
        map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1)).zip(u32::from(first)..)
    {
        let key = key_at(PhysicalKey::from_scancode(code.saturating_sub(OFFSET)));
        if let Some((key, character)) = key.zip(printed(symbols[0].into())) {
            layout.learn(key, character);
        }
    }
    Some(())
}

#[cfg(target_os = "linux")]
fn printed(symbol: xkeysym::Keysym) -> Option<char> {
    use xkeysym::Keysym;
    match symbol {
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_grave => Some('`'),
        Keysym::dead_tilde => Some('~'),
        _ => symbol.key_char(),
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn read_layout(_: &mut Layout) -> Option<()> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::platform::scancode::PhysicalKeyExtScancode;

    use super::*;

    #[test]
    fn every_key_that_can_be_bound_can_be_pressed() {
        let keys = (0..256).map(PhysicalKey::from_scancode).filter_map(key_at);
        let buttons = [MouseButton::Middle, MouseButton::Back, MouseButton::Forward].map(spare_button);
        let pressable: Vec<_> = keys.chain(buttons.into_iter().flatten()).collect();
        assert_eq!(Key::all().filter(|key| !pressable.contains(key)).collect::<Vec<_>>(), []);
    }
}
