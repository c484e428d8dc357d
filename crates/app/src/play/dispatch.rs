//! Carries out what the player asks of the session: by a key, through the view, or in a menu.

use std::fs;

use periapse_menu::{Choice, Step};
use periapse_shipyard::{Command, Lesson};
use periapse_view::{Action, Request};

use super::app::App;
use super::flight::Flight;
use super::library;
use super::yard::Yard;
use crate::home::{SAVE, numbered};

impl App {
    pub(super) fn handle_action(&mut self, action: Action) {
        match action {
            Action::Quit => self.wants_to_quit = true,
            Action::Screenshot => self.wants_screenshot = true,
            Action::FullScreen => {
                self.context.settings.full_screen ^= true;
                self.keep_settings();
            }
            _ if self.menu.is_some() => {}
            Action::Shipyard if self.is_in_yard => self.command_yard(Command::Fly),
            Action::Office if self.is_in_office() => {
                self.use_office(|office, career| office.step(Step::Back, career))
            }
            // It has no autosave, so a slip of the finger would lose it.
            Action::Office if self.flight.is_pastime() && !self.is_in_yard => {
                self.flight.view.notice("The career is in the menu")
            }
            Action::Office => self.enter_office(),
            _ if self.is_in_yard => {}
            Action::Shipyard => self.enter_yard(None),
            Action::QuickSave => self.flight.timeline.save_to(&self.quick_save_file()),
            Action::QuickLoad => self.quick_load(),
            Action::Menu if self.is_in_office() => _ = self.pause(),
            _ if self.is_in_office() || self.press_in_career(action) => {}
            Action::Menu if self.flight.view.close() => {}
            Action::Menu => _ = self.pause(),
            Action::Restart | Action::NewSeed if self.flight.challenge().is_some() => self.restart(None),
            Action::Restart if self.flight.has_ended() => self.restart(None),
            Action::TakeOver if self.flight.timeline.playback().is_some() => {
                self.handle_requests([Request::TakeOver])
            }
            Action::TakeOver if self.flight.is_won() => match library::mission_after(self.flight.title()) {
                Some(next) => self.handle_choice(Choice::Open(next.source)),
                None => _ = self.pause(),
            },
            Action::TakeOver if let Some(bot) = &mut self.flight.bot => {
                bot.change_hands(&mut self.flight.timeline)
            }
            _ => {
                let requests = self.flight.press(action);
                self.handle_requests(requests);
            }
        }
    }

    pub(super) fn handle_requests(&mut self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            match request {
                Request::Order(order) => self.flight.order(order),
                Request::WarpTo(tick) => self.flight.timeline.pace_mut().warp_to(tick),
                Request::Seek(tick) => self.flight.timeline.seek(tick),
                Request::TakeOver => {
                    self.flight.timeline.take_over();
                    self.record();
                    self.flight.view.notice("You have control");
                }
                _ => {}
            }
        }
    }

    pub(super) fn handle_choice(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.menu = None,
            Choice::Open(source) if self.is_in_yard && !source.starts_with(self.home.careers()) => {
                self.open_in_yard(&source)
            }
            Choice::Open(source) => match Lesson::before(&source.to_string_lossy()) {
                Some(lesson) => self.enter_yard(Some(Yard::teaching(&self.home, lesson))),
                None => _ = self.open(&source),
            },
            Choice::Shipyard => self.enter_yard(None),
            Choice::Flight if self.flight.is_in_office => self.enter_office(),
            Choice::Flight => (self.menu, self.is_in_yard) = (None, false),
            Choice::NewCareer => self.found_career(),
            Choice::Office => self.enter_office(),
            Choice::CareerStep => {
                self.menu = None;
                self.leave_office();
                self.press_in_career(Action::TakeOver);
            }
            Choice::NewDesign => self.enter_yard(Some(Yard::blank(&self.home))),
            Choice::Lesson => self.enter_yard(Some(Yard::teaching(&self.home, Lesson::first()))),
            Choice::CopyDesign => {
                self.yard.iter_mut().for_each(Yard::copy);
                self.menu = None;
            }
            Choice::Help => {
                self.menu = None;
                self.leave_office();
                self.handle_action(Action::Help);
            }
            Choice::Restart => self.restart(None),
            Choice::Save(name) => self.save_as(&name),
            Choice::Delete(path) => {
                match fs::remove_file(&path) {
                    Ok(()) => {
                        self.forget_design(&path);
                        self.forget_career(&path);
                    }
                    Err(error) => {
                        self.notify("It cannot be deleted", &format!("{}: {error}", path.display()))
                    }
                }
                self.refresh_library();
            }
            Choice::KeepSettings => self.keep_settings(),
            Choice::Refresh => self.refresh_library(),
            Choice::Title => match Flight::backdrop() {
                Ok(backdrop) => self.switch_to(backdrop),
                Err(refusal) => self.notify("There is no title screen", &refusal.to_string()),
            },
            Choice::Quit => self.wants_to_quit = true,
            _ => {}
        }
    }

    fn save_as(&mut self, name: &str) {
        let file = self.home.save(name);
        // The menu warns of the saves that it lists. One that it does not was made meanwhile, by another game.
        let is_listed = self.context.library.has_save(name);
        let file = if file.exists() && !is_listed { numbered(&self.home.saves(), name, SAVE) } else { file };
        self.flight.timeline.save_to(&file);
        self.menu = None;
    }

    fn quick_load(&mut self) {
        self.flight.timeline.wait_for_files();
        let was_paused = self.flight.timeline.pace().is_paused();
        if !self.quick_save_file().exists() {
            let advice = self.flight.view.keys.fill("There is no quick save yet: {quick_save} makes one");
            self.flight.view.notice(advice);
        } else if self.open(&self.quick_save_file()) {
            self.flight.timeline.pace_mut().set_paused(was_paused);
            self.flight.view.notice("Loaded the quick save");
        }
    }
}
