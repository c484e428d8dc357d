//! The session: which flight is open, whether a menu is over it, and what is kept on the disk.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;
use std::{fs, mem};

use periapse_canvas::Canvas;
use periapse_menu::{Choice, Context, Menu};
use periapse_render::{Picture, RenderError};
use periapse_timeline::{Notice, Restraint};
use periapse_view::{Action, Request};

use super::flight::Flight;
use super::held::Held;
use super::library;
use super::progress::Progress;
use crate::cli::{Failure, remark};
use crate::home::{Home, RECORDING, SAVE, numbered};
use crate::platform::keyboard;
use crate::shot::write_png;
use crate::sound::Sound;

/// The scene behind the title screen.
const BACKDROP: &str = "kepler";
/// How long a restart key must be held, so that a slip of the finger loses nothing.
const RESTART_HOLD: Duration = Duration::from_millis(700);
/// New seeds are below this, so that one is easy to read out and to type.
const SEEDS: u64 = 1_000_000;

/// The times that the window measures for a frame.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    /// Since the last frame.
    pub(super) elapsed: Duration,
    /// What this frame may spend on simulating.
    pub(super) budget: Duration,
    /// What the last frame took to draw.
    pub(super) drawing: Duration,
}

pub(super) struct App {
    pub(super) home: Home,
    pub(super) context: Context,
    pub(super) progress: Progress,
    /// The flight, or the backdrop of the title screen.
    pub(super) flight: Flight,
    is_backdrop: bool,
    pub(super) menu: Option<Menu>,
    pub(super) held: Held,
    pub(super) sound: Sound,
    /// Whether the player has heard that changes are not being kept.
    has_complained: bool,
    pub(super) wants_screenshot: bool,
    pub(super) wants_to_quit: bool,
}

/// Starting and ending.
impl App {
    pub(super) fn start(home: Home, flight: Option<Flight>, record: Option<&Path>) -> Result<Self, Failure> {
        home.make_folders();
        let (settings, progress) = (home.read_settings(), Progress::read(&home.progress_file()));
        let complaints: Vec<_> =
            [settings.as_ref().err(), progress.as_ref().err()].into_iter().flatten().cloned().collect();
        let (settings, progress) = (settings.unwrap_or_default(), progress.unwrap_or_default());
        if !home.settings_file().exists() {
            // Only so that there is a file to edit: a failure matters once there is a change to keep.
            home.write_settings(&settings).ok();
        }
        let mut context = Context { settings, layout: progress.layout(), ..Context::default() };
        keyboard::read_layout(&mut context.layout);

        let is_backdrop = flight.is_none();
        let mut app = Self {
            home,
            context,
            progress,
            flight: flight.map_or_else(|| Flight::open(Path::new(BACKDROP)), Ok)?,
            is_backdrop,
            menu: None,
            held: Held::default(),
            sound: Sound::start(),
            has_complained: false,
            wants_screenshot: false,
            wants_to_quit: false,
        };
        if let Some(path) = record {
            app.flight.timeline.record_to(path)?;
            app.flight.is_recorded = true;
        }
        app.enter_flight();
        complaints.iter().for_each(|complaint| app.complain(complaint));
        Ok(app)
    }

    /// Puts the flight on the disk. An error says what could not be written.
    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let notices = self.flight.timeline.finish();
        let failures = notices.iter().filter(|notice| matches!(notice, Notice::WriteFailed(_)));
        let failures: Vec<_> = failures.map(Notice::to_string).collect();
        if failures.is_empty() { Ok(()) } else { Err(Failure::other(failures.join("\n"))) }
    }

    /// Leaves the present flight, which is autosaved, for another.
    fn switch_to(&mut self, flight: Flight, is_backdrop: bool) {
        let notices = mem::replace(&mut self.flight, flight).timeline.finish();
        self.is_backdrop = is_backdrop;
        self.enter_flight();
        self.pass_on(notices);
    }

    fn enter_flight(&mut self) {
        self.held.release_all();
        self.apply_settings();
        self.flight.best = self.progress.best(self.flight.title());
        if self.is_backdrop {
            self.show(Menu::title());
        } else {
            self.menu = None;
            self.flight.timeline.autosave_to(&self.home.autosave());
            self.record();
        }
    }

    /// Sees to it that a flight which the player is flying is recorded.
    fn record(&mut self) {
        if self.flight.timeline.playback().is_none() && !mem::replace(&mut self.flight.is_recorded, true) {
            let path = numbered(&self.home.recordings(), self.flight.title(), RECORDING);
            if let Err(error) = self.flight.timeline.record_to(&path) {
                self.say("The flight is not being recorded", &error.to_string());
            }
        }
    }

    fn open(&mut self, source: &Path) {
        self.flight.timeline.wait_for_files();
        match Flight::open(source) {
            Ok(flight) => self.switch_to(flight, false),
            Err(refusal) => self.pause().tell("It cannot be opened", &refusal.to_string()),
        }
    }

    fn restart(&mut self, seed: Option<u64>) {
        match self.flight.timeline.restarted(seed) {
            Ok(timeline) => self.switch_to(Flight::of(timeline, self.flight.watch.clone()), false),
            Err(error) => self.pause().tell("It cannot be restarted", &error.to_string()),
        }
    }

    fn reload(&mut self, source: &Path) {
        match Flight::open(source) {
            Ok(flight) => {
                self.switch_to(flight, false);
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
}

/// What the player asks for.
impl App {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.wants_to_quit = true,
            Action::Screenshot => self.wants_screenshot = true,
            Action::FullScreen => {
                self.context.settings.full_screen ^= true;
                self.choose(Choice::KeepSettings);
            }
            _ if self.menu.is_some() => {}
            Action::Menu if self.flight.view.close() => {}
            Action::Menu => drop(self.pause()),
            Action::QuickSave => self.flight.timeline.save_to(&self.home.quick_save()),
            Action::QuickLoad => self.quick_load(),
            Action::TakeOver if self.flight.result().is_some() => {
                match library::mission_after(self.flight.title()) {
                    Some(next) => self.open(&next.source),
                    None => drop(self.pause()),
                }
            }
            _ => {
                let requests = self.flight.press(action);
                self.grant(requests);
            }
        }
    }

    pub(super) fn grant(&mut self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            match request {
                Request::Order(order) => self.flight.timeline.order(order),
                Request::WarpTo(tick) => self.flight.timeline.pace_mut().warp_to(tick),
                Request::Seek(tick) => self.flight.timeline.seek(tick),
                Request::TakeOver => {
                    self.flight.timeline.take_over();
                    self.record();
                    self.flight.view.notice("You have control");
                }
            }
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.menu = None,
            Choice::Open(source) => self.open(&source),
            Choice::Restart => self.restart(None),
            Choice::Save(name) => {
                self.flight.timeline.save_to(&self.home.save(&name));
                self.menu = None;
            }
            Choice::Delete(path) => {
                if let Err(error) = fs::remove_file(&path) {
                    self.say("It cannot be deleted", &format!("{}: {error}", path.display()));
                }
                self.choose(Choice::Refresh);
            }
            Choice::KeepSettings => {
                self.apply_settings();
                let outcome = self.home.write_settings(&self.context.settings);
                self.check_kept(outcome);
            }
            Choice::Refresh => self.context.library = library::scan(&self.home, &self.progress),
            Choice::Title => match Flight::open(Path::new(BACKDROP)) {
                Ok(backdrop) => self.switch_to(backdrop, true),
                Err(refusal) => self.say("There is no title screen", &refusal.to_string()),
            },
            Choice::Quit => self.wants_to_quit = true,
        }
    }

    fn quick_load(&mut self) {
        self.flight.timeline.wait_for_files();
        if self.home.quick_save().exists() {
            self.open(&self.home.quick_save());
        } else {
            let advice = self.flight.view.keys.fill("There is no quick save yet: {quick_save} makes one");
            self.flight.view.notice(advice);
        }
    }

    /// The open menu, or else the pause menu, now opened.
    fn pause(&mut self) -> &mut Menu {
        match self.menu {
            Some(ref mut menu) => menu,
            None => {
                let title = self.flight.title();
                let name = numbered(&self.home.saves(), title, SAVE);
                let next = self.flight.result().and_then(|_| library::mission_after(title));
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

    fn show(&mut self, menu: Menu) -> &mut Menu {
        self.held.release_all();
        self.choose(Choice::Refresh);
        self.menu.insert(menu)
    }

    pub(super) fn apply_settings(&mut self) {
        let Context { settings, layout, on_gamepad, .. } = &self.context;
        self.flight.view.style = settings.style();
        self.flight.view.keys = settings.bindings.names(layout, *on_gamepad);
        self.sound.set_volume(settings.volume);
    }
}

/// Telling the player.
impl App {
    /// Tells of something without stopping the flight.
    pub(super) fn say(&mut self, heading: &str, text: &str) {
        match &mut self.menu {
            Some(menu) => menu.tell(heading, text),
            None => self.flight.view.notice(text),
        }
    }

    pub(super) fn keep_screenshot(&mut self, picture: Result<Picture, RenderError>) {
        let path = numbered(&self.home.screenshots(), self.flight.title(), "png");
        match picture.map_err(Into::into).and_then(|picture| write_png(&picture, &path)) {
            Ok(()) => self.say("Screenshot", &format!("Saved {}", path.display())),
            Err(error) => self.say("No screenshot", &error.to_string()),
        }
    }

    fn pass_on(&mut self, notices: Vec<Notice>) {
        for notice in notices {
            match notice {
                Notice::Saved(_) => self.flight.view.notice(notice.to_string()),
                _ => self.say("Files", &notice.to_string()),
            }
        }
    }

    /// Says, the first time, that the settings or the results could not be written.
    pub(super) fn check_kept(&mut self, outcome: Result<(), String>) {
        if let Err(complaint) = outcome
            && !mem::replace(&mut self.has_complained, true)
        {
            self.complain(&complaint);
        }
    }

    fn complain(&mut self, complaint: &str) {
        remark(format_args!("warning: {complaint}"));
        self.say("Changes are not kept", complaint);
    }
}

/// Frames.
impl App {
    /// Looks for news from the disk, and returns whether there is any to draw.
    pub(super) fn poll(&mut self) -> bool {
        let notices = self.flight.timeline.take_notices();
        let has_news = !notices.is_empty();
        self.pass_on(notices);
        let watch = self.flight.watch.as_mut().filter(|_| self.menu.is_none());
        watch.and_then(|watch| watch.changed()).map(|source| self.reload(&source)).is_some() || has_news
    }

    pub(super) fn is_at_title(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::is_at_title)
    }

    /// Whether a flight needs frames even without input.
    pub(super) fn is_moving(&self) -> bool {
        self.menu.is_none() && self.flight.is_moving(&self.held)
    }

    pub(super) fn advance(&mut self, beat: Beat) {
        if self.menu.is_none() {
            self.fly(beat);
        } else if self.is_at_title() {
            self.flight.advance(beat.elapsed, beat.budget);
        }
        let is_audible =
            self.menu.is_none() && self.flight.timeline.is_running() && !self.flight.timeline.is_rewinding();
        self.sound.follow(self.flight.craft().filter(|_| is_audible));
    }

    fn fly(&mut self, beat: Beat) {
        if self.held.time_down(Action::Restart) >= RESTART_HOLD {
            return self.restart(None);
        } else if self.held.time_down(Action::NewSeed) >= RESTART_HOLD {
            let seed = RandomState::new().hash_one(self.flight.game().tick()) % SEEDS;
            self.restart(Some(seed));
            return self.flight.view.notice(format!("Seed {}", self.flight.game().scenario().seed));
        }
        let is_warned = |flight: &Flight| flight.timeline.pace().restraint() == Some(Restraint::Impact);
        let (tick, was_warned) = (self.flight.game().tick(), is_warned(&self.flight));
        self.flight.steer(&self.held, beat.elapsed);
        let events = self.flight.advance(beat.elapsed, beat.budget);
        if self.flight.game().tick() != tick
            || !self.flight.timeline.is_running()
            || self.flight.timeline.is_rewinding()
        {
            self.held.forget_taps();
        }
        if is_warned(&self.flight) && !was_warned {
            self.sound.warn();
        }
        if let Some(ship) = self.flight.game().player() {
            self.sound.hear(&events, ship);
        }
        for feat in events.iter().filter_map(|event| self.flight.feat(event)).collect::<Vec<_>>() {
            let title = self.flight.title();
            let outcome =
                self.progress.update(&self.home.progress_file(), |progress| progress.note(title, feat));
            self.check_kept(outcome);
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, beat: Beat) {
        /// How much of the world shows behind the title screen, and behind a page.
        const BRIGHTNESS: [f64; 2] = [0.85, 0.4];
        let restart_held = self.held.time_down(Action::Restart).max(self.held.time_down(Action::NewSeed));
        let backdrop = self.menu.is_some();
        self.flight.draw(canvas, |status| {
            status.elapsed = beat.elapsed.as_secs_f64();
            status.frame_time = beat.drawing.as_secs_f64();
            status.restarting = restart_held.div_duration_f64(RESTART_HOLD).min(1.0);
            status.backdrop = backdrop;
        });
        if let Some(menu) = &mut self.menu {
            canvas.fade(BRIGHTNESS[usize::from(!menu.is_at_title())]);
            menu.draw(canvas, &self.context);
        }
    }
}
