//! The mouse. A part can be dragged, or clicked once to take it and once to put it down.

use glam::DVec2;
use periapse_design::{PartId, Structure, to_millimetres};
use periapse_widgets::{Button, Pointer};

use crate::control::Control;
use crate::edit::{moving_end, stretch_step};
use crate::shipyard::Drag;
use crate::{Request, Shipyard};

// In layout units.
/// A press that moves less is a click.
const SLOP: f64 = 5.0;
/// How far a part leaps to join the ship.
const SNAP_REACH: f64 = 48.0;

const WHEEL_STEP: f64 = 1.2;

impl Shipyard {
    /// Answers the mouse, over the screen as it was last drawn.
    pub fn pointer(&mut self, pointer: Pointer) -> Option<Request> {
        match pointer {
            Pointer::Moved(at) => self.moved(at),
            Pointer::Pressed(button) => {
                self.finish_typing();
                (self.notice, self.is_keyed) = (None, false);
                match button {
                    Button::Left => return self.press(self.mouse.at?),
                    _ => self.mouse.drag = (!self.editor.cancel()).then_some(Drag::Camera),
                }
            }
            Pointer::Released(_) => self.release(),
            Pointer::Wheel(notches) => self.wheel(notches),
            _ => {
                self.mouse.at = None;
                if self.mouse.drag.take().is_some() {
                    self.editor.cancel();
                }
            }
        }
        None
    }

    fn moved(&mut self, at: DVec2) {
        let from = self.mouse.at.replace(at).unwrap_or(at);
        self.is_keyed &= at == from;
        match self.mouse.drag {
            _ if at == from => {}
            Some(Drag::Camera) => self.camera.drag(at - from),
            Some(Drag::Pressed(start)) if start.distance(at) > SLOP * self.unit => {
                self.mouse.drag = self
                    .editor
                    .grab(Some(to_millimetres(self.camera.under(start))))
                    .ok()
                    .map(|()| Drag::FromShip);
                self.carry(at);
            }
            Some(Drag::Stretch { length_mm, from, along }) => {
                let Some(part) = self.editor.subject_part() else { return };
                let step = stretch_step(&part.kind).min(500) as f64;
                let growth = (1e3 * (self.camera.under(at) - from).dot(along) / step).round() * step;
                let outcome = self.editor.stretch_to(length_mm.saturating_add(growth as i64));
                self.report(outcome);
            }
            _ => self.carry(at),
        }
    }

    /// Over a panel, what is in hand waits where it was, or where it usually goes if it is new.
    fn carry(&mut self, at: DVec2) {
        if self.is_over_yard(at) {
            let reach = 1e3 * SNAP_REACH * self.unit / self.camera.scale();
            self.editor.move_to(to_millimetres(self.camera.under(at)), reach as i64);
        }
    }

    fn press(&mut self, at: DVec2) -> Option<Request> {
        let control = self.hits.at(at);
        let is_again = matches!(control, Some(Control::Kind(_))) && control == Some(self.focus);
        self.focus = control.filter(|&control| control != Control::Grip).unwrap_or(self.focus);
        match control {
            // A second click on the list puts the part where it is shown.
            _ if self.editor.is_holding() && (is_again || self.is_over_yard(at)) => self.put_down(),
            Some(Control::Grip) => {
                let (parts, part) = (&self.design().parts, self.editor.subject()?);
                let along = moving_end(parts, &Structure::of(parts), part).as_dvec2();
                self.mouse.drag = Some(Drag::Stretch {
                    length_mm: parts[part].length_mm,
                    from: self.camera.under(at),
                    along,
                });
            }
            Some(control) => {
                self.mouse.drag = matches!(control, Control::Kind(_)).then_some(Drag::FromList);
                return self.activate(control);
            }
            None if self.is_over_yard(at) => {
                let part = self.part_at(at);
                self.editor.choose(part);
                self.mouse.drag = Some(if part.is_some() { Drag::Pressed(at) } else { Drag::Camera });
            }
            None => {}
        }
        None
    }

    fn release(&mut self) {
        let (drag, Some(at)) = (self.mouse.drag.take(), self.mouse.at) else { return };
        match drag {
            Some(Drag::FromShip) if at.x < self.camera.area().min.x && self.editor.is_holding() => {
                let outcome = self.editor.delete();
                self.report(outcome);
            }
            Some(Drag::FromList) if !self.is_over_yard(at) => {}
            Some(Drag::FromList | Drag::FromShip | Drag::Stretch { .. }) => self.put_down(),
            _ => {}
        }
    }

    fn wheel(&mut self, notches: f64) {
        let Some(at) = self.mouse.at.filter(|_| notches.is_finite()) else { return };
        if at.x < self.camera.area().min.x {
            self.mouse.wheel += notches;
            self.shelf.scroll.shift((-self.mouse.wheel) as isize);
            self.mouse.wheel = self.mouse.wheel.fract();
        } else {
            self.camera.zoom(WHEEL_STEP.powf(notches), at);
        }
    }

    /// Between the two columns, and on no button.
    fn is_over_yard(&self, at: DVec2) -> bool {
        (self.camera.area().min.x..self.camera.area().max.x).contains(&at.x)
            && self.hits.at(at).is_none_or(|it| it == Control::Grip)
    }

    pub(crate) fn part_at(&self, at: DVec2) -> Option<PartId> {
        self.part_hits.at(at).filter(|_| self.is_over_yard(at))
    }
}
