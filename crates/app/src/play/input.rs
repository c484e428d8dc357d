//! Sends each key, button and move of the mouse to the menu, to a field being typed in, to the shipyard, to the
//! office or to the flight.

use std::time::Instant;

use periapse_menu::{Choice, Context, Control, Key, Menu, Pad, Step};
use periapse_view::{Action, Pointer, Typed};

use super::app::App;
use super::yard::Yard;
use crate::platform::keyboard::Modifier;

/// A key going down, or repeating.
pub(super) struct Keystroke<'a> {
    pub(super) key: Key,
    /// What it types now, and what it types with no modifier.
    pub(super) text: &'a str,
    pub(super) plain: Option<char>,
    pub(super) modifier: Modifier,
    pub(super) is_repeat: bool,
}

impl App {
    pub(super) fn key_down(&mut self, stroke: &Keystroke<'_>) {
        self.learn(stroke);
        let chord = Control::CtrlKey(stroke.key);
        let is_chord =
            stroke.modifier.makes_chord() && self.context.settings.bindings.actions(chord).next().is_some();
        if stroke.modifier == Modifier::Desktop {
            return;
        }
        if self.menu.as_ref().is_some_and(Menu::is_binding) {
            // Ctrl may be the start of a chord, so it is bound by itself only when it comes up again.
            if !stroke.key.is_ctrl() && !stroke.is_repeat {
                let control = if stroke.modifier.makes_chord() { chord } else { Control::Key(stroke.key) };
                self.use_menu(|menu, context| menu.bind(control, context));
            }
        } else if stroke.modifier == Modifier::Command && !is_chord {
            self.command_key(stroke);
        } else if (is_chord || !self.edit(stroke)) && !stroke.is_repeat {
            let control = if is_chord { chord } else { Control::Key(stroke.key) };
            let actions = self.held.press(control, &self.context.settings.bindings);
            actions.into_iter().for_each(|action| self.handle_action(action));
            if !self.is_flying() {
                self.held.release_all();
            }
        }
    }

    /// A key with Cmd that is bound to nothing. As in any program on a Mac, it goes by its letter and types nothing.
    fn command_key(&mut self, stroke: &Keystroke<'_>) {
        if stroke.plain == Some('w') {
            self.wants_to_quit = true;
        } else if self.is_in_yard && self.menu.is_none() {
            self.give_yard_command(stroke, stroke.text);
        }
    }

    pub(super) fn key_up(&mut self, key: Key) {
        self.held.release(key);
        if key.is_ctrl() {
            self.use_menu(|menu, context| menu.bind(Control::Key(key), context));
        }
    }

    /// Part of a gamepad has moved to `travel`, from 0 to 1.
    pub(super) fn gamepad(&mut self, pad: Pad, travel: f64) {
        let is_press = self.held.is_press(pad, travel);
        let settings = &self.context.settings;
        if self.is_flying() {
            self.held.tilt(pad, travel, settings.dead_zone, &settings.bindings);
        }
        if !is_press {
            return;
        }
        let actions: Vec<_> = settings.bindings.actions(Control::Pad(pad)).collect();
        if !std::mem::replace(&mut self.context.on_gamepad, true) {
            self.apply_settings();
        }
        match (&self.menu, pad_step(pad)) {
            (Some(menu), _) if menu.is_binding() => {
                self.use_menu(|menu, context| menu.bind(Control::Pad(pad), context))
            }
            (Some(_), Some(step)) => self.step(step),
            (Some(_), None) if actions.contains(&Action::Menu) => self.step(Step::Back),
            (None, _) if self.is_in_yard => self.use_yard(|yard| {
                yard.press(pad, Instant::now()).and_then(|command| yard.screen.command(command))
            }),
            (None, Some(step)) if self.is_in_office() => self.step(step),
            _ => actions.into_iter().for_each(|action| self.handle_action(action)),
        }
    }

    pub(super) fn pointer(&mut self, pointer: Pointer) {
        if let Pointer::Moved(at) = pointer {
            self.pointer_at = Some(at);
        }
        // The view follows the pointer under a menu too, so that a drag ends and a click lands where it should.
        if self.is_flying() || matches!(pointer, Pointer::Moved(_) | Pointer::Released(_) | Pointer::Left) {
            let requests = self.flight.view.pointer(pointer, self.flight.timeline.game());
            self.handle_requests(requests);
        }
        // A click that opens or closes a menu must not also act on what it brings up.
        match self.menu {
            Some(_) => self.use_menu(|menu, context| menu.pointer(pointer, context)),
            None if self.is_in_office() => self.use_office(|office, career| office.pointer(pointer, career)),
            None => self.use_yard(|yard| yard.screen.pointer(pointer)),
        }
    }

    /// The window hears no keys while another has the focus, so none may stay down.
    pub(super) fn lose_focus(&mut self) {
        self.held.release_all();
        self.pointer(Pointer::Left);
    }

    /// Keeps the names on the screen those of the device in the player's hands.
    fn learn(&mut self, &Keystroke { key, plain, .. }: &Keystroke<'_>) {
        let is_new = plain.filter(|&character| self.context.layout.learn(key, character));
        if let Some(character) = is_new {
            // A name that is not kept is only learnt again.
            self.progress.update(&self.home, |progress| progress.note_key(key, character)).ok();
        }
        if std::mem::take(&mut self.context.on_gamepad) || is_new.is_some() {
            self.apply_settings();
        }
    }

    /// Gives a key to the menu or to the view's field, and returns whether either had a use for it.
    fn edit(&mut self, stroke: &Keystroke<'_>) -> bool {
        let text: String = stroke.text.chars().filter(|character| !character.is_control()).collect();
        let Some(menu) = &mut self.menu else {
            if self.is_in_yard {
                return self.key_in_yard(stroke, &text);
            }
            if self.is_in_office() {
                return self.key_in_office(stroke);
            }
            return self.flight.view.is_typing() && self.type_in_view(stroke, &text);
        };
        if menu.is_typing() && !text.is_empty() {
            menu.type_text(&text);
        } else if menu.is_typing() && stroke.key.name() == "Backspace" {
            menu.step(Step::Clear, &mut self.context);
        } else if let Some(step) = key_step(stroke.key) {
            // A held Enter must not go on through one page after another.
            if !(stroke.is_repeat && matches!(step, Step::Accept | Step::Back | Step::Clear)) {
                self.step(step);
            }
        } else {
            return false;
        }
        true
    }

    fn key_in_office(&mut self, stroke: &Keystroke<'_>) -> bool {
        let step = if stroke.key.name() == "Tab" { Some(Step::PageDown) } else { key_step(stroke.key) };
        // A held Enter must not take a contract that the player has not seen.
        step.filter(|step| !stroke.is_repeat || step.direction().is_some())
            .into_iter()
            .for_each(|step| self.step(step));
        step.is_some()
    }

    fn key_in_yard(&mut self, stroke: &Keystroke<'_>, text: &str) -> bool {
        let is_typing = self.yard.as_ref().is_some_and(|yard| yard.screen.is_typing());
        if let Some(typed) = typed(stroke, text).filter(|_| is_typing) {
            self.use_yard(|yard| {
                yard.screen.typed(typed);
                None
            });
            return true;
        }
        self.give_yard_command(stroke, text)
    }

    /// Returns whether the key has a command in the shipyard.
    fn give_yard_command(&mut self, stroke: &Keystroke<'_>, text: &str) -> bool {
        let command = Yard::command_of_key(
            stroke.key,
            text,
            stroke.plain,
            stroke.modifier.makes_chord(),
            stroke.is_repeat,
        );
        command.map(|command| self.command_yard(command)).is_some()
    }

    fn type_in_view(&mut self, stroke: &Keystroke<'_>, text: &str) -> bool {
        let Some(typed) = typed(stroke, text) else { return false };
        let requests = self.flight.view.typed(typed, self.flight.timeline.game());
        self.handle_requests(requests);
        true
    }

    fn step(&mut self, step: Step) {
        self.sound.click();
        match self.menu {
            Some(_) => self.use_menu(|menu, context| menu.step(step, context)),
            None => self.use_office(|office, career| office.step(step, career)),
        }
    }

    fn use_menu(&mut self, input: impl FnOnce(&mut Menu, &mut Context) -> Option<Choice>) {
        if let Some(choice) = self.menu.as_mut().and_then(|menu| input(menu, &mut self.context)) {
            self.handle_choice(choice);
        }
    }
}

fn typed(stroke: &Keystroke<'_>, text: &str) -> Option<Typed> {
    Some(match (stroke.key.name(), text.chars().next()) {
        ("Backspace", _) => Typed::Backspace,
        ("Enter" | "NumpadEnter", _) => Typed::Enter,
        ("Tab", _) => Typed::Tab,
        ("Escape", _) => Typed::Escape,
        (_, character) => Typed::Character(character?),
    })
}

/// The menus' keys are fixed, so that no binding can lock the player out of them.
fn key_step(key: Key) -> Option<Step> {
    Some(match key.name() {
        "Up" | "W" => Step::Up,
        "Down" | "S" | "Tab" => Step::Down,
        "Left" | "A" => Step::Left,
        "Right" | "D" => Step::Right,
        "PageUp" => Step::PageUp,
        "PageDown" => Step::PageDown,
        "Enter" | "NumpadEnter" | "Space" => Step::Accept,
        "Escape" | "MouseBack" => Step::Back,
        "Delete" | "Backspace" => Step::Clear,
        _ => return None,
    })
}

fn pad_step(pad: Pad) -> Option<Step> {
    Some(match pad {
        Pad::DpadUp | Pad::LeftStickUp => Step::Up,
        Pad::DpadDown | Pad::LeftStickDown => Step::Down,
        Pad::DpadLeft | Pad::LeftStickLeft => Step::Left,
        Pad::DpadRight | Pad::LeftStickRight => Step::Right,
        Pad::LeftBumper => Step::PageUp,
        Pad::RightBumper => Step::PageDown,
        Pad::South => Step::Accept,
        Pad::East => Step::Back,
        Pad::West => Step::Clear,
        _ => return None,
    })
}
