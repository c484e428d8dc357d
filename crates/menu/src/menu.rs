//! Moving about the pages.

use periapse_canvas::{Canvas, DVec2};
use periapse_view::Action;
use periapse_widgets::{Button, Hits, Pointer};

use crate::draw::{Hit, PagePainter};
use crate::file_name::allowed_part;
use crate::pages::{Effect, OpenPage, Page, Paused, Row};
use crate::settings::Slot;
use crate::{Bindings, Choice, Context, Control, Entry, Key, Step};

/// The rows that Page Up and Page Down move by.
const PAGE_ROWS: usize = 10;

/// The title screen or the pause menu, with the pages opened from it.
#[derive(Clone, Debug)]
pub struct Menu {
    open: OpenPage,
    /// The pages that Back returns to, the first one first.
    parents: Vec<OpenPage>,
    /// The action whose next key or button is awaited.
    binding: Option<Action>,
    /// What was where when the menu was last drawn.
    hits: Hits<Hit>,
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

    /// The shipyard's menu: its designs, and the way out, which is also back to a flight if it has one.
    pub fn designs(has_flight: bool) -> Self {
        Self::on(Page::Designs { has_flight })
    }

    fn on(page: Page) -> Self {
        let open = OpenPage::new(page, 0);
        Self { open, parents: Vec::new(), binding: None, hits: Hits::default(), pointer: None, wheel: 0.0 }
    }

    /// Whether the title screen itself is showing, and no page over it.
    pub fn is_at_title(&self) -> bool {
        self.open.page == Page::Title
    }

    /// Whether letters should go to [`type_text`](Self::type_text).
    pub fn is_typing(&self) -> bool {
        matches!(self.open.page, Page::SaveAs(_))
    }

    /// Whether the next key or button should go to [`bind`](Self::bind).
    pub fn is_binding(&self) -> bool {
        self.binding.is_some()
    }

    /// Shows a message over the present page, until the player closes it.
    pub fn tell(&mut self, heading: &str, text: &str) {
        self.enter(Page::Message { heading: heading.into(), text: text.into(), offer: None }, 0);
    }

    /// The same, with something to open instead of what could not be.
    pub fn offer(&mut self, heading: &str, text: &str, instead: Entry) {
        self.enter(Page::Message { heading: heading.into(), text: text.into(), offer: Some(instead) }, 0);
    }

    /// Draws the menu over whatever is on the canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        self.hits = Hits::default();
        PagePainter::new(canvas, &mut self.hits, context, self.binding.is_some()).draw(&mut self.open, &rows);
    }

    /// Makes a move.
    pub fn step(&mut self, step: Step, context: &mut Context) -> Option<Choice> {
        let rows = self.rows(context);
        let effect = rows.get(self.open.row).map_or(Effect::Nothing, |row| row.effect.clone());
        if let (Step::Clear, Page::SaveAs(name)) = (step, &mut self.open.page) {
            name.pop();
            return None;
        }
        match (step, effect) {
            (Step::Up | Step::Down, _) => self.move_by(1, step == Step::Down, true, &rows),
            (Step::PageUp | Step::PageDown, _) => {
                self.move_by(PAGE_ROWS, step == Step::PageDown, false, &rows)
            }
            (Step::Left | Step::Right, Effect::Adjust(setting)) => {
                setting.adjust(&mut context.settings, step == Step::Right);
                return Some(Choice::KeepSettings);
            }
            (Step::Left, Effect::Bind(_)) => self.open.column = self.open.column.saturating_sub(1),
            (Step::Right, Effect::Bind(_)) => {
                self.open.column = (self.open.column + 1).min(Slot::ALL.len() - 1)
            }
            (Step::Clear, Effect::Bind(action)) => return self.set_binding(action, None, context),
            (Step::Clear, Effect::OpenFile(entry)) => self.enter(Page::ConfirmDelete(entry), 0),
            (Step::Accept, effect) => return self.accept(effect, context),
            (Step::Back, _) => return self.back(),
            _ => {}
        }
        None
    }

    /// Adds to the name being typed whatever of `text` can stand in a file's name. The first replaces the name
    /// that was offered.
    pub fn type_text(&mut self, text: &str) {
        if let Page::SaveAs(name) = &mut self.open.page {
            for character in text.chars() {
                let longer = format!("{}{character}", if name.is_offer() { "" } else { name.text() });
                if allowed_part(&longer) == longer {
                    name.push(character);
                }
            }
            self.open.row = 0;
        }
    }

    /// Binds the awaited action to `control`. Escape, or a control of the other device, calls it off.
    pub fn bind(&mut self, control: Control, context: &mut Context) -> Option<Choice> {
        let action = self.binding.take()?;
        let escapes = control == Control::Key(Key::ESCAPE) && action != Action::Menu;
        if escapes || control.is_pad() != Slot::ALL[self.open.column].is_pad() {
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
        let hit = self.hits.at(self.pointer?)?;
        self.open.row = hit.row.unwrap_or(self.open.row);
        self.open.column = hit.column.unwrap_or(self.open.column);
        Some(hit.step)
    }

    /// The page's rows, with the cursor put on one that can be chosen.
    fn rows(&mut self, context: &Context) -> Vec<Row> {
        let rows = self.open.page.rows(context);
        let from = self.open.row.min(rows.len());
        let mut nearest = (from..rows.len()).chain((0..from).rev());
        self.open.row = nearest.find(|&row| rows[row].can_be_chosen()).unwrap_or(0);
        rows
    }

    fn move_by(&mut self, count: usize, down: bool, wraps: bool, rows: &[Row]) {
        let stops: Vec<_> = (0..rows.len()).filter(|&row| rows[row].can_be_chosen()).collect();
        let Some(place) = stops.iter().position(|&row| row == self.open.row) else { return };
        self.open.row = stops[match (down, wraps) {
            (true, true) => (place + count) % stops.len(),
            (false, true) => (place + stops.len() - count) % stops.len(),
            (true, false) => place.saturating_add(count).min(stops.len() - 1),
            (false, false) => place.saturating_sub(count),
        }];
    }

    fn accept(&mut self, effect: Effect, context: &mut Context) -> Option<Choice> {
        match effect {
            Effect::Nothing => None,
            Effect::Go(page) => {
                let row = page.first_row(context);
                self.enter(page, row);
                Some(Choice::Refresh)
            }
            Effect::Back => self.back(),
            Effect::Choose(choice) => Some(choice),
            Effect::BackAndChoose(choice) => {
                self.back();
                Some(choice)
            }
            Effect::OpenFile(entry) => Some(Choice::Open(entry.source)),
            Effect::Adjust(_) => self.step(Step::Right, context),
            Effect::Bind(action) => {
                self.binding = Some(action);
                None
            }
            Effect::ResetControls => {
                context.settings.bindings = Bindings::default();
                Some(Choice::KeepSettings)
            }
        }
    }

    fn set_binding(&self, action: Action, control: Option<Control>, context: &mut Context) -> Option<Choice> {
        context.settings.bindings.set(action, Slot::ALL[self.open.column], control);
        Some(Choice::KeepSettings)
    }

    fn enter(&mut self, page: Page, row: usize) {
        self.parents.push(std::mem::replace(&mut self.open, OpenPage::new(page, row)));
        self.binding = None;
        self.hits = Hits::default();
    }

    fn back(&mut self) -> Option<Choice> {
        let Some(open) = self.parents.pop() else { return (!self.is_at_title()).then_some(Choice::Resume) };
        self.open = open;
        self.hits = Hits::default();
        None
    }
}
