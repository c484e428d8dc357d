//! Going to the shipyard and from it, and what the session does meanwhile. The flight waits underneath.

use std::path::Path;
use std::time::Instant;

use periapse_menu::Menu;
use periapse_scene::PartCatalogue;
use periapse_shipyard::{Command, Request};

use super::app::App;
use super::flight::Flight;
use super::yard::{Yard, own_designs};

impl App {
    /// Shows the shipyard: with `yard`'s design, or else as it was left.
    pub(super) fn enter_yard(&mut self, yard: Option<Yard>) {
        if let Some(career) = self.flight.career() {
            let kinds = PartCatalogue::default();
            self.locked_parts =
                kinds.kinds().map(|kind| kind.name.clone()).filter(|it| !career.has_part(it)).collect();
            self.flight.office.leave();
        }
        // A design that is on no disk is not given up for another.
        let unsaved = self.yard.as_mut().filter(|_| yard.is_some()).and_then(|old| old.secure().err());
        let yard = yard.filter(|_| unsaved.is_none()).or(self.yard.take());
        let yard = self.yard.insert(yard.unwrap_or_else(|| Yard::latest(&self.home)));
        if self.flight.career().is_some() {
            yard.screen.notice(
                self.flight
                    .view
                    .keys
                    .fill("{office} returns to the office, where designs are built. Test flights are free."),
            );
        }
        unsaved.into_iter().for_each(|cause| yard.screen.notice(cause));
        self.flight.timeline.set_rewinding(false);
        self.flight.timeline.flush_recording();
        self.held.release_all();
        (self.menu, self.is_in_yard) = (None, true);
        self.apply_settings();
    }

    pub(super) fn open_in_yard(&mut self, source: &Path) {
        if self.yard.as_ref().is_some_and(|yard| yard.is_of(source)) {
            return self.enter_yard(None);
        }
        match Yard::open(&self.home, source) {
            Ok(yard) => self.enter_yard(Some(yard)),
            Err(refusal) => self.notify("It cannot be opened", &refusal.to_string()),
        }
    }

    /// Gives the shipyard some input, if it is shown and no menu is over it, and does what it asks.
    pub(super) fn use_yard(&mut self, input: impl FnOnce(&mut Yard) -> Option<Request>) {
        let Some(yard) = self.yard.as_mut().filter(|_| self.is_in_yard && self.menu.is_none()) else {
            return;
        };
        let request = input(yard);
        yard.keep();
        match request {
            Some(Request::Fly(scene)) => match Flight::test(*scene) {
                Ok(flight) => self.switch_to(flight),
                Err(refusal) => yard.screen.notice(format!("It cannot start there: {}", refusal.cause())),
            },
            Some(Request::Carry) => match yard.carrying(&self.home) {
                Some(carrier) => self.enter_yard(Some(carrier)),
                None => yard.screen.notice("It is too large to carry."),
            },
            Some(_) => {
                self.context.library.own_designs = own_designs(&self.home);
                self.show(Menu::designs(!self.flight.is_backdrop));
            }
            None => {}
        }
    }

    /// A design whose file the player has deleted leaves the grid too.
    pub(super) fn forget_design(&mut self, file: &Path) {
        self.context.library.own_designs.retain(|design| design.source != file);
        if let Some(yard) = self.yard.as_mut().filter(|yard| yard.is_of(file)) {
            *yard = Yard::blank(&self.home);
            self.apply_settings();
        }
    }

    pub(super) fn command_yard(&mut self, command: Command) {
        self.use_yard(|yard| yard.screen.command(command));
    }

    /// Gives again the command of a button that is held.
    pub(super) fn repeat_in_yard(&mut self, now: Instant) {
        let held = &self.held;
        let command = self.yard.as_mut().and_then(|yard| yard.repeat(|pad| held.is_pressed(pad), now));
        command.into_iter().for_each(|command| self.command_yard(command));
    }
}
