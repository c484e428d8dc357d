//! What the mouse means.

use glam::DVec2;
use periapse_game::Game;

use super::pointer_state::{Drag, PointerState};
use super::{Request, View};
use crate::hud::{Control, MapControl, tick_at};
use crate::map::Field;
use crate::orders::release_key;
use crate::{Button, Pointer};

/// How many times one notch of the wheel magnifies.
const WHEEL_STEP: f64 = 1.4;

impl View {
    /// Answers the mouse.
    pub fn pointer(&mut self, input: Pointer, game: &Game) -> Vec<Request> {
        match input {
            Pointer::Moved(at) => return self.moved(at, game),
            Pointer::Left => self.pointer = PointerState::default(),
            Pointer::Wheel(notches) if let Some(field) = self.burn_field_under_pointer() => {
                self.nudge(field, notches, game)
            }
            Pointer::Wheel(notches) => self.magnify(WHEEL_STEP.powf(notches), self.pointer.at),
            Pointer::Released(_) => self.pointer.drag = None,
            Pointer::Pressed(Button::Right) => self.pointer.drag = Some(Drag::Camera),
            Pointer::Pressed(Button::Left) => {
                return self.pointer.at.map_or(Vec::new(), |at| self.click(at, game));
            }
            _ => {}
        }
        Vec::new()
    }

    fn moved(&mut self, at: DVec2, game: &Game) -> Vec<Request> {
        let from = self.pointer.at.replace(at).unwrap_or(at);
        match self.pointer.drag {
            Some(Drag::Camera) if at != from => self.camera_mut().drag(at - from),
            Some(Drag::Burn(_)) if at != from => self.drag_burn(game),
            Some(Drag::Timeline(bar, ticks)) => return vec![Request::Seek(tick_at(bar, ticks, at.x))],
            _ => {}
        }
        Vec::new()
    }

    fn burn_field_under_pointer(&self) -> Option<Field> {
        match self.last.placed.controls.at(self.pointer.at?)? {
            Control::Map(MapControl::Edit(field)) if field.next().is_some() => Some(field),
            _ => None,
        }
    }

    fn click(&mut self, at: DVec2, game: &Game) -> Vec<Request> {
        if std::mem::take(&mut self.toggles.help) {
            return Vec::new();
        }
        self.finish_typing(game);
        match self.last.placed.controls.hit(at) {
            Some((bar, Control::Timeline(ticks))) => {
                self.pointer.drag = Some(Drag::Timeline(bar, ticks));
                return self.moved(at, game);
            }
            Some((_, Control::Follow(id))) => {
                game.object(id).into_iter().for_each(|body| self.look_at(game, body))
            }
            Some((_, Control::Select(id))) => return self.select(game, Some(id.into())),
            Some((_, Control::Wingman(id))) => {
                self.toggles.wingman = Some(id).filter(|&id| Some(id) != self.toggles.wingman)
            }
            Some((_, Control::Key(action))) => return self.command(action, game),
            Some((_, Control::Release)) if self.last.is_playback => {}
            Some((_, Control::Release)) => return self.press_order_key(release_key(), game),
            Some((area, Control::Map(control))) => {
                return self.press(control, (at - area.min) / area.size(), game);
            }
            None => return self.click_world(at, game),
        }
        Vec::new()
    }

    fn click_world(&mut self, at: DVec2, game: &Game) -> Vec<Request> {
        let unit = self.style.theme(self.last.viewport.area.size()).unit;
        let is_covered = self.last.placed.areas.iter().any(|area| area.contains(at));
        if let Some(handle_drag) =
            (self.map.is_open && !is_covered).then(|| self.grab(at, unit, game)).flatten()
        {
            self.pointer.drag = Some(Drag::Burn(handle_drag));
            return Vec::new();
        }
        let pick = match is_covered {
            _ if self.is_on_radar() => self.radar.picks.at(at, unit),
            true => None,
            false => self.last.picks.at(at, unit),
        };
        match pick.and_then(|pick| Some((pick.choice, game.object(pick.choice.target().object)?))) {
            Some((_, body)) if body.round().is_some() && self.toggles.missiles => self.look_at(game, body),
            Some((choice, _)) => return self.select(game, Some(choice)),
            None => {}
        }
        Vec::new()
    }
}
