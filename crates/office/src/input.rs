//! Keys, the gamepad and the mouse.

use periapse_career::Career;
use periapse_widgets::{Button, Pointer, Step, cycle};

use crate::chart::Hierarchy;
use crate::office::Cursor;
use crate::pages::{self, craft, map};
use crate::sheet::{Control, Page, Press};
use crate::{Office, Request};

impl Office {
    /// Up and down choose a row, left and right a button, and the pages turn with Page Up and Page Down.
    pub fn step(&mut self, step: Step, career: Career<'_>) -> Option<Request> {
        let (sheet, mut cursor) = (pages::sheet(self, career), self.cursor);
        let among = |count: usize| Vec::from_iter(0..count.max(1));
        self.notice = None;
        self.is_undecided &= step == Step::Accept;
        match step {
            Step::Up | Step::Down => {
                cycle(&mut cursor.row, &among(sheet.rows.len()), step == Step::Down);
                self.cursor = Cursor::at(cursor.page, cursor.row);
            }
            Step::Left | Step::Right => {
                cycle(&mut self.cursor.button, &among(sheet.buttons.len()), step == Step::Right);
                self.cursor.is_confirming = false;
            }
            Step::PageUp | Step::PageDown => {
                cycle(&mut cursor.page, &Page::ALL, step == Step::PageDown);
                self.cursor = Cursor::at(cursor.page, 0);
            }
            Step::Accept => return self.press(sheet.buttons.into_iter().nth(cursor.button)?.1?),
            Step::Back if std::mem::take(&mut self.cursor.is_confirming) => {}
            Step::Back => return Some(leave(career)),
            _ => {}
        }
        None
    }

    /// Follows the mouse over the screen as it was last drawn.
    pub fn pointer(&mut self, pointer: Pointer, career: Career<'_>) -> Option<Request> {
        match pointer {
            Pointer::Moved(at) => self.pointer = Some(at),
            Pointer::Left => self.pointer = None,
            Pointer::Pressed(Button::Left) => return self.click(self.hits.at(self.pointer?)?, career),
            Pointer::Wheel(notches) => {
                (self.wheel, self.is_undecided) = (self.wheel + notches, false);
                let row = self.cursor.row.saturating_add_signed(-self.wheel.trunc() as isize);
                self.cursor =
                    if row == self.cursor.row { self.cursor } else { Cursor::at(self.cursor.page, row) };
                self.wheel = self.wheel.fract();
            }
            _ => {}
        }
        None
    }

    fn click(&mut self, control: Control, career: Career<'_>) -> Option<Request> {
        (self.notice, self.is_undecided) = (None, false);
        self.cursor = match control {
            Control::Page(page) => Cursor::at(page, 0),
            Control::Row(row) => Cursor::at(self.cursor.page, row),
            Control::Craft(id) => {
                Cursor::at(Page::Craft, craft::listed(career).iter().position(|it| it.id() == id)?)
            }
            Control::World(id) => Cursor::at(
                Page::Map,
                map::listed(career.game(), &Hierarchy::of(career.game())).iter().position(|&it| it == id)?,
            ),
            Control::Leave => return Some(leave(career)),
            Control::Button(button) => {
                self.cursor.is_confirming &= std::mem::replace(&mut self.cursor.button, button) == button;
                return self.step(Step::Accept, career);
            }
        };
        None
    }

    fn press(&mut self, press: Press) -> Option<Request> {
        match press {
            Press::Confirm(_) if !self.cursor.is_confirming => self.cursor.is_confirming = true,
            Press::Ask(request) | Press::Confirm(request) => {
                (self.cursor.is_confirming, self.cursor.button) = (false, 0);
                return Some(request);
            }
            Press::NextChoice => self.cursor.choice += 1,
            Press::Turn(page) => self.cursor = Cursor::at(page, 0),
        }
        None
    }
}

/// With no ship there is no flight to go back to.
pub(crate) fn leave(career: Career<'_>) -> Request {
    let ship = career.game().player().and_then(|id| career.game().craft(id));
    let has_flight = ship.is_some() && (!career.ledger().is_empty() || !career.contracts().is_empty());
    if has_flight { Request::Close } else { Request::Menu }
}
