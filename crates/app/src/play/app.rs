//! The session: which flight is open, whether a menu is over it, and what is kept on the disk.

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use glam::DVec2;
use periapse_career::Career;
use periapse_menu::{CareerStep, Context, Menu, Settings};
use periapse_office::Next;
use periapse_render::{Picture, RenderError};
use periapse_timeline::Notice;
use periapse_view::{Action, Pointer};

use super::clerk::{Clerk, Errand};
use super::flight::Flight;
use super::held::Held;
use super::library;
use super::progress::Progress;
use super::yard::Yard;
use crate::failure::{Failure, print_to_stderr};
use crate::home::{Home, RECORDING, SAVE, Seat, change_settings, numbered, read_settings, reserved};
use crate::picture::write_png;
use crate::sound::Sound;

pub(super) struct App {
    pub(super) home: Home,
    pub(super) seat: Seat,
    pub(super) context: Context,
    /// The settings as they were when they were last read or written.
    kept_settings: Settings,
    pub(super) progress: Progress,
    pub(super) clerk: Clerk,
    /// The flight, or the backdrop of the title screen.
    pub(super) flight: Flight,
    /// The file of the career that this game last had open. The newest may be another game's.
    pub(super) last_career: Option<PathBuf>,
    /// The shipyard, once it has been visited, and whether it is shown in place of the flight.
    pub(super) yard: Option<Yard>,
    pub(super) is_in_yard: bool,
    /// The kinds of part that the career from which the shipyard was entered has yet to unlock.
    pub(super) locked_parts: BTreeSet<String>,
    pub(super) menu: Option<Menu>,
    pub(super) held: Held,
    /// Where the mouse last was, for a menu that opens under it.
    pub(super) pointer_at: Option<DVec2>,
    pub(super) sound: Sound,
    /// Whether the player has heard that changes are not being kept.
    has_warned: bool,
    pub(super) wants_screenshot: bool,
    pub(super) wants_to_quit: bool,
}

/// Flights and menus coming and going.
impl App {
    pub(super) fn start(home: Home, flight: Option<Flight>, record: Option<&Path>) -> Result<Self, Failure> {
        home.make_folders();
        let (settings, progress) = (read_settings(&home), Progress::read(&home));
        let warnings: Vec<_> =
            [settings.as_ref().err(), progress.as_ref().err()].into_iter().flatten().cloned().collect();
        let (settings, progress) = (settings.unwrap_or_default(), progress.unwrap_or_default());
        if !home.settings_file().exists() {
            // Only so that there is a file to edit: a failure matters once there is a change to keep.
            change_settings(&home, &settings, &settings).ok();
        }
        let mut context = Context::default();
        (context.settings, context.layout) = (settings, progress.layout());

        let mut app = Self {
            clerk: Clerk::start(home.clone()),
            seat: Seat::take(&home),
            home,
            kept_settings: context.settings.clone(),
            context,
            progress,
            flight: flight.map_or_else(Flight::backdrop, Ok)?,
            last_career: None,
            yard: None,
            is_in_yard: false,
            locked_parts: BTreeSet::new(),
            menu: None,
            held: Held::default(),
            pointer_at: None,
            sound: Sound::start(),
            has_warned: false,
            wants_screenshot: false,
            wants_to_quit: false,
        };
        if let Some(path) = record {
            app.flight.timeline.record_to(path)?;
            app.flight.is_recorded = true;
        }
        app.enter_flight();
        warnings.iter().for_each(|warning| app.warn_of_file(warning));
        Ok(app)
    }

    /// Puts the flight and the design on the disk. An error says what could not be written.
    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let notices = self.leave_flight();
        self.hear_clerk(true);
        self.seat.leave();
        self.flight.career_file = None;
        let failures = notices.iter().filter(|notice| matches!(notice, Notice::WriteFailed(_)));
        let unsaved = self.yard.as_mut().and_then(|yard| yard.secure().err());
        let failures: Vec<_> = failures.map(Notice::to_string).chain(unsaved).collect();
        if failures.is_empty() { Ok(()) } else { Err(Failure::other(failures.join("\n"))) }
    }

    /// Leaves the present flight for another.
    pub(super) fn switch_to(&mut self, flight: Flight) {
        let notices = self.leave_flight();
        self.flight = flight;
        self.enter_flight();
        self.show_notices(notices);
    }

    fn leave_flight(&mut self) -> Vec<Notice> {
        if self.flight.is_fresh_run() && self.flight.game().tick() > 0 {
            self.clerk.send(Errand::Record(self.flight.timeline.branch()));
        }
        self.flight.timeline.finish()
    }

    fn enter_flight(&mut self) {
        self.is_in_yard = false;
        self.held.release_all();
        if !self.flight.is_test {
            self.locked_parts.clear();
        }
        self.apply_settings();
        self.recall_results();
        if self.flight.is_backdrop {
            self.show(Menu::title());
        } else {
            self.menu = None;
            if self.flight.career().is_some() {
                let file = self.career_file();
                self.flight.timeline.autosave_to(file.path());
                self.last_career = Some(file.path().into());
            } else if self.flight.is_test {
                self.flight.timeline.autosave_to(&self.seat.save(&self.home, "Test flight"));
            } else if !self.flight.is_pastime() {
                self.flight.source.iter().for_each(|source| self.seat.follow(&self.home, source));
                self.flight.timeline.autosave_to(&self.seat.autosave(&self.home));
            }
            // The tries of a challenge are many, and only the last and the best are worth a file.
            if !self.flight.is_fresh_run() {
                self.record();
            }
            self.flight.bot.iter_mut().for_each(|bot| bot.start(&mut self.flight.timeline));
            let is_idle =
                |career: Career<'_>| career.game().player().is_none_or(|it| career.contract_of(it).is_none());
            if self.flight.career().is_some_and(is_idle) && self.flight.timeline.takes_orders() {
                self.enter_office();
            }
        }
    }

    /// Sees to it that a flight which the player is flying is recorded.
    pub(super) fn record(&mut self) {
        if self.flight.timeline.playback().is_none() && !mem::replace(&mut self.flight.is_recorded, true) {
            let path = reserved(&self.home.recordings(), self.flight.title(), RECORDING);
            if let Err(error) = self.flight.timeline.record_to(&path) {
                self.notify("The flight is not being recorded", &error.to_string());
            }
        }
    }

    /// Returns whether it could be opened. If not, the player is told why and the present flight stays.
    pub(super) fn open(&mut self, source: &Path) -> bool {
        self.flight.timeline.wait_for_files();
        if self.flight.career_path() == Some(source) && self.flight.timeline.takes_orders() {
            // Its file is behind the flight.
            self.enter_office();
            return true;
        }
        let opened = Flight::open(source, None).map(|mut flight| {
            self.pass_career_on(source, &mut flight);
            self.switch_to(flight)
        });
        opened.map_err(|refusal| self.refuse_to_open(source, &refusal)).is_ok()
    }

    pub(super) fn restart(&mut self, seed: Option<u64>) {
        if self.flight.career().is_some() {
            self.held.release_all();
            return self
                .flight
                .view
                .notice("A career is not started again. The menu begins a new one beside it");
        }
        match self.flight.restarted(seed) {
            Ok(flight) => self.switch_to(flight),
            Err(error) => self.pause().tell("It cannot be restarted", &error.to_string()),
        }
    }

    pub(super) fn reload(&mut self, source: &Path) {
        match Flight::open(source, self.flight.bot_command()) {
            Ok(flight) => {
                self.switch_to(flight);
                self.flight
                    .view
                    .notice(format!("Reloaded {}", source.file_name().unwrap_or_default().display()));
            }
            Err(refusal) => {
                // The fault may be in a class file that the scene has only now begun to use.
                self.flight.watch.iter_mut().for_each(|watch| watch.add(refusal.file().into()));
                self.flight.view.error(Some(refusal.to_string()));
            }
        }
    }

    /// The open menu, or else the pause menu, now opened.
    pub(super) fn pause(&mut self) -> &mut Menu {
        match self.menu {
            Some(ref mut menu) => menu,
            None => {
                let title = self.flight.title();
                let name = numbered(&self.home.saves(), title, SAVE);
                let next = library::mission_after(title).filter(|_| self.flight.is_won());
                self.flight.timeline.set_rewinding(false);
                self.flight.timeline.flush_recording();
                self.show(Menu::pause(
                    self.flight.title(),
                    &name.file_stem().unwrap_or_default().to_string_lossy(),
                    next,
                ))
            }
        }
    }

    pub(super) fn show(&mut self, mut menu: Menu) -> &mut Menu {
        if let Some(at) = self.pointer_at {
            menu.pointer(Pointer::Moved(at), &mut self.context);
        }
        self.context.career_step =
            self.flight.career().map(|career| match self.flight.office.guidance(career).next {
                Next::FlyPlan(_) => CareerStep::Autopilot,
                Next::Warp => CareerStep::Warp,
                _ => CareerStep::Office,
            });
        if self.flight.career().is_some() {
            // So that the list of careers has it as it stands.
            self.flight.timeline.autosave_now();
            self.flight.timeline.wait_for_files();
        }
        self.held.release_all();
        self.refresh_library();
        self.menu.insert(menu)
    }

    pub(super) fn refresh_library(&mut self) {
        self.clerk.send(Errand::Survey);
        self.scan_library();
    }

    pub(super) fn scan_library(&mut self) {
        library::scan(&mut self.context.library, &self.home, &self.progress);
    }

    /// Puts the player's changes to the settings into effect, and into the file.
    pub(super) fn keep_settings(&mut self) {
        self.apply_settings();
        let outcome = change_settings(&self.home, &self.kept_settings, &self.context.settings);
        if outcome.is_ok() {
            self.kept_settings.clone_from(&self.context.settings);
        }
        self.warn_once_if_unwritten(outcome);
    }

    pub(super) fn apply_settings(&mut self) {
        let Context { settings, layout, on_gamepad, .. } = &self.context;
        self.flight.view.style = settings.style();
        self.flight.view.keys = settings.bindings.names(layout, *on_gamepad);
        (self.flight.office.style, self.flight.office.on_gamepad) = (settings.style(), *on_gamepad);
        if let Some(yard) = &mut self.yard {
            yard.screen.locked.clone_from(&self.locked_parts);
            yard.screen.style = settings.style();
            yard.name_keys(self.flight.view.keys.of(Action::Shipyard), *on_gamepad);
        }
        self.sound.set_volume(settings.volume);
    }
}

/// Telling the player.
impl App {
    /// Tells of something without stopping the flight.
    pub(super) fn notify(&mut self, heading: &str, text: &str) {
        match (&mut self.menu, self.yard.as_mut().filter(|_| self.is_in_yard)) {
            (Some(menu), _) => menu.tell(heading, text),
            (None, Some(yard)) => yard.screen.notice(text),
            (None, None) if self.flight.is_in_office => self.flight.office.notice(text),
            (None, None) => self.flight.view.notice(text),
        }
    }

    pub(super) fn keep_screenshot(&mut self, picture: Result<Picture, RenderError>) {
        let subject = if self.is_in_yard { "Shipyard" } else { self.flight.title() };
        let path = numbered(&self.home.screenshots(), subject, "png");
        match picture.map_err(Into::into).and_then(|picture| write_png(&picture, &path)) {
            Ok(()) => self.notify("Screenshot", &format!("Saved {}", path.display())),
            Err(error) => self.notify("No screenshot", &error.to_string()),
        }
    }

    pub(super) fn show_notices(&mut self, notices: Vec<Notice>) {
        for notice in notices {
            match notice {
                Notice::Saved(_) => self.flight.view.notice(notice.to_string()),
                _ => self.notify("Files", &notice.to_string()),
            }
        }
    }

    /// Says, the first time, that the settings or the results could not be written.
    pub(super) fn warn_once_if_unwritten(&mut self, outcome: Result<(), String>) {
        if let Err(warning) = outcome
            && !mem::replace(&mut self.has_warned, true)
        {
            self.warn_of_file(&warning);
        }
    }

    fn warn_of_file(&mut self, warning: &str) {
        print_to_stderr(format_args!("warning: {warning}"));
        self.notify("Changes are not kept", warning);
    }
}
