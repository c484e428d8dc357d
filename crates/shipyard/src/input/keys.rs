//! The cursor of the keys and the gamepad.

use glam::DVec2;
use periapse_canvas::Rect;
use periapse_design::to_metres;
use periapse_widgets::Step;

use crate::camera::on_screen;
use crate::control::Control;
use crate::shipyard::Drag;
use crate::{Command, Request, Shipyard};

impl Shipyard {
    /// Answers a key or a button of the gamepad.
    pub fn command(&mut self, command: Command) -> Option<Request> {
        if let (Some(field), Command::Step(step)) = (&mut self.title_field, command) {
            match step {
                Step::Back => self.title_field = None,
                _ if step.direction().is_some() => field.step(step),
                _ => self.finish_typing(),
            }
            return None;
        }
        self.finish_typing();
        // Keys may turn or stretch what the mouse is carrying, but the mouse no longer stretches what they have changed.
        if self.mouse.drag.take_if(|drag| matches!(drag, Drag::Stretch { .. })).is_some() {
            self.editor.cancel();
        }
        self.notice = None;
        let request = match command {
            Command::Step(Step::Back) if self.editor.cancel() => None,
            Command::Step(Step::Back) => self.activate(Control::Menu),
            Command::Step(Step::Clear) => self.carry_out(command),
            Command::Step(step) => {
                self.is_keyed = true;
                self.step(step)
            }
            Command::NextRegion => {
                self.is_keyed = true;
                self.next_region();
                None
            }
            _ => self.carry_out(command),
        };
        if let Some(part) = self.editor.subject_part().filter(|_| self.is_keyed)
            && (self.editor.is_holding() || self.focus == Control::Part(part.id))
        {
            self.camera.show(to_metres(part.outline().bounds().centre()));
        }
        request
    }

    fn step(&mut self, step: Step) -> Option<Request> {
        match (step, step.direction()) {
            (_, Some(direction)) if self.editor.is_holding() => {
                self.editor.nudge(on_screen(direction).as_i64vec2())
            }
            (_, Some(direction)) => self.move_focus(direction),
            (Step::Accept, _) if self.editor.is_holding() => self.put_down(),
            (Step::Accept, _) => return self.activate(self.focus),
            (Step::PageUp | Step::PageDown, _) if self.exhibit.is_none() => {
                self.editor.cancel();
                self.shelf.turn_page(step == Step::PageDown);
                self.focus = Control::Kind(0);
            }
            _ => {}
        }
        None
    }

    fn move_focus(&mut self, direction: DVec2) {
        // The list scrolls, so its next row may not have been drawn.
        if let Control::Kind(row) = self.focus
            && let Some(row) = row.checked_add_signed(direction.y as isize).filter(|_| direction.y != 0.0)
            && row < self.shelf.rows().count()
        {
            return self.set_focus(Control::Kind(row));
        }
        let Some(from) = self.place_of(self.focus) else { return self.next_region() };
        let on_ship = match self.focus {
            Control::Part(_) => self.part_hits.towards(from, direction, |_| true).map(Control::Part),
            _ => None,
        };
        let next = on_ship.or_else(|| {
            let next = self.hits.towards(from, direction, |control| control != Control::Grip);
            // The drawing lies between the two columns, though no part of it may be in line.
            let (area, to) = (self.camera.area(), next.and_then(|next| self.place_of(next)).unwrap_or(from));
            let [near, far] =
                [from, to].map(|place| (place.centre().x - area.centre().x) * direction.x / area.size().x);
            self.ship_focus().filter(|_| near < -0.5 && far > -0.5).or(next)
        });
        next.into_iter().for_each(|next| self.set_focus(next));
    }

    fn next_region(&mut self) {
        let list = if self.exhibit.is_some() { Control::Carry } else { Control::Kind(0) };
        self.editor.cancel();
        self.set_focus(match self.focus {
            Control::Kind(_) | Control::Category(_) | Control::Carry => {
                self.ship_focus().unwrap_or(Control::Do(Command::Fly))
            }
            Control::Part(_) => Control::Do(Command::Fly),
            Control::Do(Command::Fly) | Control::Start(_) | Control::World(_) => Control::Menu,
            _ => list,
        });
    }

    /// The chosen part, or else the first.
    fn ship_focus(&self) -> Option<Control> {
        self.editor.shown().parts.get(self.editor.subject().unwrap_or(0)).map(|part| Control::Part(part.id))
    }

    fn set_focus(&mut self, focus: Control) {
        self.focus = focus;
        if let Control::Part(id) = focus {
            self.editor.choose(Some(id));
        }
    }

    fn place_of(&self, control: Control) -> Option<Rect> {
        match control {
            Control::Part(id) => self.part_hits.place_of(id),
            _ => self.hits.place_of(control),
        }
    }

    /// Keeps the cursor on something that is there: on the ship it follows the chosen part.
    pub(crate) fn mend_focus(&mut self) {
        self.focus = match self.focus {
            Control::Part(_) => self.ship_focus().unwrap_or(Control::Kind(0)),
            Control::Kind(row) => Control::Kind(row.min(self.shelf.rows().count().saturating_sub(1))),
            focus => focus,
        };
        if let Control::Part(id) = self.focus
            && self.is_keyed
            && !self.editor.is_holding()
        {
            self.editor.choose(Some(id));
        }
    }
}
