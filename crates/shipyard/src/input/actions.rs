//! What each control and command does.

use std::sync::Arc;

use periapse_design::Start;
use periapse_widgets::{Step, TextField, Typed, cycle};

use crate::control::Control;
use crate::edit::Refused;
use crate::{Command, Request, Shipyard};

/// The most characters of a title.
const LONGEST_TITLE: usize = 40;
const ZOOM_STEP: f64 = 1.25;

impl Shipyard {
    /// Answers a key while the title is being typed.
    pub fn typed(&mut self, key: Typed) {
        let Some(field) = &mut self.title_field else { return };
        match key {
            Typed::Character(character) => field.push(character),
            Typed::Backspace => field.pop(),
            Typed::Escape => self.title_field = None,
            _ => self.finish_typing(),
        }
    }

    pub(super) fn finish_typing(&mut self) {
        if let Some(field) = self.title_field.take().filter(|field| !field.is_offer()) {
            let title = Some(field.text().trim().to_owned()).filter(|title| !title.is_empty());
            self.rename(title);
        }
    }

    pub(super) fn report(&mut self, outcome: Result<(), Refused>) {
        self.notice = outcome.err().map(String::from).or(self.notice.take());
    }

    pub(super) fn put_down(&mut self) {
        let outcome = self.editor.commit();
        self.report(outcome);
    }

    /// Does what a click on a control does.
    pub(super) fn activate(&mut self, control: Control) -> Option<Request> {
        let mut outcome = Ok(());
        match control {
            Control::Do(command) => return self.carry_out(command),
            Control::Menu => {
                self.editor.cancel();
                return Some(Request::Menu);
            }
            Control::Carry => return Some(Request::Carry),
            Control::Category(category) => self.shelf.open(category),
            Control::Kind(row) => {
                self.shelf.rows().nth(row).into_iter().for_each(|kind| self.editor.take(Arc::clone(kind)))
            }
            Control::Part(id) => {
                self.editor.choose(Some(id));
                outcome = self.editor.grab(None);
            }
            Control::Stage(id) | Control::Problem(_, id) => {
                self.editor.cancel();
                self.editor.choose(Some(id));
            }
            Control::Start(is_next) => {
                outcome = self.editor.change(|design| cycle(&mut design.launch.start, &Start::ALL, is_next));
            }
            Control::World(is_next) => {
                let world = self.world().neighbour(is_next).name().to_lowercase();
                outcome = self.editor.change(|design| design.launch.world = Some(world));
            }
            Control::EndLesson => self.lesson = None,
            Control::Grip => {}
        }
        self.report(outcome);
        None
    }

    /// Any command but those that move the cursor.
    pub(super) fn carry_out(&mut self, command: Command) -> Option<Request> {
        let (editor, middle) = (&mut self.editor, self.camera.area().centre());
        let outcome = match command {
            Command::Fly => {
                editor.cancel();
                return self
                    .flight()
                    .map(|scene| Request::Fly(scene.into()))
                    .map_err(|why| self.notice(why))
                    .ok();
            }
            Command::Turn => editor.turn(),
            Command::Flip => editor.flip(),
            Command::Copy => editor.copy(),
            Command::Longer => editor.stretch_by(1),
            Command::Shorter => editor.stretch_by(-1),
            Command::Sooner => editor.reorder(true),
            Command::Later => editor.reorder(false),
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Step(Step::Clear) => editor.delete(),
            _ => {
                match command {
                    Command::Mirror => editor.toggle_mirror(),
                    Command::ZoomIn => self.camera.zoom(ZOOM_STEP, middle),
                    Command::ZoomOut => self.camera.zoom(ZOOM_STEP.recip(), middle),
                    Command::Fit => self.camera.fit(),
                    Command::Rename if self.exhibit.is_none() => {
                        editor.cancel();
                        self.title_field = Some(TextField::new(
                            editor.design().title.clone().unwrap_or_default(),
                            LONGEST_TITLE,
                        ));
                    }
                    _ => {}
                }
                Ok(())
            }
        };
        self.report(outcome);
        None
    }
}
