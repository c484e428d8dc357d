//! Moving about the pages.

use periapse_canvas::{Canvas, DVec2, Rect};
use periapse_view::{Action, Button, Pointer};

use crate::draw::{Hit, Sheet};
use crate::pages::{Does, Level, Page, Paused, Row};
use crate::settings::Slot;
use crate::{Bindings, Choice, Context, Control, Entry, Key, Step, file_name};

/// The rows that Page Up and Page Down move by.
const LEAP: usize = 10;

/// The title screen or the pause menu, with the pages opened from it.
#[derive(Clone, Debug)]
pub struct Menu {
    level: Level,
    /// The pages that Back returns to, the first one first.
    trail: Vec<Level>,
    /// The action whose next key or button is awaited.
    binding: Option<Action>,
    /// What was where when the menu was last drawn, topmost last.
    hits: Vec<(Rect, Hit)>,
    pointer: Option<DVec2>,
    /// Turns of the wheel that have not yet made a whole notch.
    wheel: f64,
}

impl Menu {
    /// The title screen.
    pub fn title() -> Self {
        Self::on(Page::Title)
    }

    /// The pause menu of a flight called `title`. It offers `save_name` for a save, and the next mission if any.
    pub fn pause(title: &str, save_name: &str, next_mission: Option<Entry>) -> Self {
        Self::on(Page::Pause(Paused { title: title.into(), save_name: save_name.into(), next_mission }))
    }

    fn on(page: Page) -> Self {
        let level = Level { page, row: 0, column: 0, top: 0 };
        Self { level, trail: Vec::new(), binding: None, hits: Vec::new(), pointer: None, wheel: 0.0 }
    }

    /// Whether the title screen itself is showing, and no page over it.
    pub fn is_at_title(&self) -> bool {
        self.level.page == Page::Title
    }

    /// Whether letters should go to [`type_text`](Self::type_text).
    pub fn is_typing(&self) -> bool {
        matches!(self.level.page, Page::SaveAs(_))
    }

    /// Whether the next key or button should go to [`bind`](Self::bind).
    pub fn is_binding(&self) -> bool {
        self.binding.is_some()
    }

    /// Shows a message over the present page, until the player closes it.
    pub fn tell(&mut self, heading: &str, text: &str) {
        self.enter(Page::Message { heading: heading.into(), text: text.into() }, 0);
    }

    /// Draws the menu over whatever is on the canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        self.hits = Sheet::new(canvas, context, self.binding.is_some()).draw(&mut self.level, &rows);
    }

    /// Makes a move.
    pub fn step(&mut self, step: Step, context: &mut Context) -> Option<Choice> {
        let rows = self.rows(context);
        let does = rows.get(self.level.row).map_or(Does::Nothing, |row| row.does.clone());
        if let (Step::Clear, Page::SaveAs(name)) = (step, &mut self.level.page) {
            name.pop();
            return None;
        }
        match (step, does) {
            (Step::Up | Step::Down, _) => self.move_by(1, step == Step::Down, true, &rows),
            (Step::PageUp | Step::PageDown, _) => self.move_by(LEAP, step == Step::PageDown, false, &rows),
            (Step::Left | Step::Right, Does::Adjust(setting)) => {
                setting.adjust(&mut context.settings, step == Step::Right);
                return Some(Choice::KeepSettings);
            }
            (Step::Left, Does::Bind(_)) => self.level.column = self.level.column.saturating_sub(1),
            (Step::Right, Does::Bind(_)) => {
                self.level.column = (self.level.column + 1).min(Slot::ALL.len() - 1)
            }
            (Step::Clear, Does::Bind(action)) => return self.set_binding(action, None, context),
            (Step::Clear, Does::OpenFile(entry)) => self.enter(Page::ConfirmDelete(entry), 0),
            (Step::Accept, does) => return self.accept(does, context),
            (Step::Back, _) => return self.back(),
            (Step::Left | Step::Right | Step::Clear, _) => {}
        }
        None
    }

    /// Adds to the name being typed whatever of `text` can stand in a file's name.
    pub fn type_text(&mut self, text: &str) {
        if let Page::SaveAs(name) = &mut self.level.page {
            *name = file_name(&format!("{name}{text}"));
            self.level.row = 0;
        }
    }

    /// Binds the awaited action to `control`. Escape, or a control of the other device, calls it off.
    pub fn bind(&mut self, control: Control, context: &mut Context) -> Option<Choice> {
        let action = self.binding.take()?;
        let escapes = control == Control::Key(Key::ESCAPE) && action != Action::Menu;
        if escapes || control.is_pad() != Slot::ALL[self.level.column].is_pad() {
            return None;
        }
        self.set_binding(action, Some(control), context)
    }

    /// Follows the mouse over the menu as it was last drawn.
    pub fn pointer(&mut self, pointer: Pointer, context: &mut Context) -> Option<Choice> {
        if let Pointer::Moved(at) = pointer {
            self.pointer = Some(at);
        }
        if self.is_binding() {
            self.binding.take_if(|_| matches!(pointer, Pointer::Pressed(_)));
            return None;
        }
        match pointer {
            Pointer::Moved(_) => drop(self.point()),
            Pointer::Pressed(Button::Left) => return self.point().and_then(|step| self.step(step, context)),
            Pointer::Pressed(Button::Right) => return self.back(),
            Pointer::Wheel(notches) => {
                self.wheel += notches;
                let rows = self.rows(context);
                self.move_by(self.wheel.abs() as usize, self.wheel < 0.0, false, &rows);
                self.wheel = self.wheel.fract();
            }
            _ => {}
        }
        None
    }

    /// Moves to what is under the pointer, and returns what a click on it would do.
    fn point(&mut self) -> Option<Step> {
        let at = self.pointer?;
        let &(_, hit) = self.hits.iter().rev().find(|(area, _)| area.contains(at))?;
        self.level.row = hit.row.unwrap_or(self.level.row);
        self.level.column = hit.column.unwrap_or(self.level.column);
        Some(hit.step)
    }

    /// The page's rows, with the cursor put on one that can be chosen.
    fn rows(&mut self, context: &Context) -> Vec<Row> {
        let rows = self.level.page.rows(context);
        let from = self.level.row.min(rows.len());
        let mut nearest = (from..rows.len()).chain((0..from).rev());
        self.level.row = nearest.find(|&row| rows[row].can_be_chosen()).unwrap_or(0);
        rows
    }

    fn move_by(&mut self, count: usize, down: bool, wraps: bool, rows: &[Row]) {
        let stops: Vec<_> = (0..rows.len()).filter(|&row| rows[row].can_be_chosen()).collect();
        let Some(place) = stops.iter().position(|&row| row == self.level.row) else { return };
        self.level.row = stops[match (down, wraps) {
            (true, true) => (place + count) % stops.len(),
            (false, true) => (place + stops.len() - count) % stops.len(),
            (true, false) => place.saturating_add(count).min(stops.len() - 1),
            (false, false) => place.saturating_sub(count),
        }];
    }

    fn accept(&mut self, does: Does, context: &mut Context) -> Option<Choice> {
        match does {
            Does::Nothing => None,
            Does::Go(page) => {
                let row = page.first_row(context);
                self.enter(page, row);
                Some(Choice::Refresh)
            }
            Does::Back => self.back(),
            Does::Choose(choice) => Some(choice),
            Does::Conclude(choice) => {
                self.back();
                Some(choice)
            }
            Does::OpenFile(entry) => Some(Choice::Open(entry.source)),
            Does::Adjust(_) => self.step(Step::Right, context),
            Does::Bind(action) => {
                self.binding = Some(action);
                None
            }
            Does::ResetControls => {
                context.settings.bindings = Bindings::default();
                Some(Choice::KeepSettings)
            }
        }
    }

    fn set_binding(&self, action: Action, control: Option<Control>, context: &mut Context) -> Option<Choice> {
        context.settings.bindings.set(action, Slot::ALL[self.level.column], control);
        Some(Choice::KeepSettings)
    }

    fn enter(&mut self, page: Page, row: usize) {
        self.trail.push(std::mem::replace(&mut self.level, Level { page, row, column: 0, top: 0 }));
        self.binding = None;
        self.hits.clear();
    }

    fn back(&mut self) -> Option<Choice> {
        let Some(level) = self.trail.pop() else { return (!self.is_at_title()).then_some(Choice::Resume) };
        self.level = level;
        self.hits.clear();
        None
    }
}
