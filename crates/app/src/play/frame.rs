//! What the app does with each frame, and between frames.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use periapse_canvas::Canvas;
use periapse_career::Career;
use periapse_menu::Menu;
use periapse_timeline::Restraint;
use periapse_view::Action;
use periapse_view::orders::HeldKeys;

use super::app::App;
use super::library;

/// How long a restart key must be held, so that a slip of the finger loses nothing.
const RESTART_HOLD: Duration = Duration::from_millis(700);
/// New seeds are below this, so that one is easy to read out and to type.
const SEEDS: u64 = 1_000_000;

/// The times that the window measures for a frame.
#[derive(Clone, Copy)]
pub(super) struct FrameTimes {
    /// Since the last frame.
    pub(super) elapsed: Duration,
    /// What this frame may spend on simulating.
    pub(super) budget: Duration,
    /// What the last frame took to draw.
    pub(super) drawing: Duration,
}

impl App {
    /// Looks for news from the disk, the clerk and a bot, and returns whether there is any to draw.
    pub(super) fn poll(&mut self) -> bool {
        let (notices, is_flying) = (self.flight.timeline.take_notices(), self.is_flying());
        let has_news =
            !notices.is_empty() | self.hear_clerk(false) | self.flight.hear_bot(Duration::ZERO, !is_flying);
        self.show_notices(notices);
        let has_news =
            self.tell_of_parting() || has_news || self.is_in_office() && self.flight.office.is_working();
        if self.yard.as_mut().is_some_and(|yard| self.is_in_yard && yard.follow_file(&self.home)) {
            self.apply_settings();
            return true;
        }
        let watch = self.flight.watch.as_mut().filter(|_| is_flying);
        watch.and_then(|watch| watch.changed()).map(|source| self.reload(&source)).is_some() || has_news
    }

    pub(super) fn is_at_title(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::is_at_title)
    }

    /// Whether the flight is in front, with no menu, shipyard or office over it.
    pub(super) fn is_flying(&self) -> bool {
        self.menu.is_none() && !self.is_in_yard && !self.is_in_office()
    }

    /// Whether frames are needed even without input.
    pub(super) fn is_moving(&self) -> bool {
        match self.yard.as_ref().filter(|_| self.is_in_yard) {
            Some(yard) => yard.is_moving(),
            None => self.is_flying() && self.flight.is_moving(&self.held),
        }
    }

    pub(super) fn advance(&mut self, times: FrameTimes) {
        if self.is_in_yard {
            self.repeat_in_yard(Instant::now());
        } else if self.is_flying() {
            self.fly(times);
        } else if self.is_at_title() {
            self.flight.advance(times.elapsed, times.budget);
        }
        let is_audible =
            self.is_flying() && self.flight.timeline.is_running() && !self.flight.timeline.is_rewinding();
        self.sound.follow(&if is_audible { self.flight.joined() } else { Vec::new() });
    }

    fn fly(&mut self, times: FrameTimes) {
        if self.held.time_down(Action::Restart) >= RESTART_HOLD {
            return self.restart(None);
        } else if self.held.time_down(Action::NewSeed) >= RESTART_HOLD {
            let seed = RandomState::new().hash_one(self.flight.game().tick()) % SEEDS;
            self.restart(Some(seed));
            if self.flight.game().scenario().seed == seed {
                self.flight.view.notice(format!("Seed {seed}"));
            }
            return;
        }
        let (tick, restraint) = (self.flight.game().tick(), self.flight.timeline.pace().restraint());
        // Noted first, since a stage that is destroyed is no longer known to have been aboard.
        let stages = self.flight.stages();
        self.flight.steer(&self.held, times.elapsed);
        self.flight.hear_bot(times.elapsed, false);
        let events = self.flight.advance(times.elapsed, times.budget);

        let timeline = &self.flight.timeline;
        if timeline.game().tick() != tick || !timeline.is_running() || timeline.is_rewinding() {
            self.held.forget_taps();
        }
        match timeline.pace().restraint().filter(|&now| Some(now) != restraint) {
            Some(Restraint::Impact) => {
                self.sound.warn();
                self.flight.view.notice("Warp lowered: air, the ground, an arrival or a burn is near");
            }
            Some(Restraint::Hand) => self.flight.view.notice("Warp lowered for flying by hand"),
            _ => {}
        }
        self.sound.hear(&events, self.flight.game(), &stages);
        events.iter().for_each(|event| self.keep_result(event));
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, times: FrameTimes) {
        /// How much of the world shows behind the title screen, and behind a page.
        const BRIGHTNESS: [f64; 2] = [0.85, 0.4];
        match self.yard.as_mut().filter(|_| self.is_in_yard) {
            Some(yard) => yard.screen.draw(canvas, times.elapsed.as_secs_f64()),
            None if let Some(career) =
                Career::of(self.flight.timeline.game()).filter(|_| self.flight.is_in_office) =>
            {
                self.flight.office.draw(canvas, career)
            }
            None => self.draw_flight(canvas, times),
        }
        if let Some(menu) = &mut self.menu {
            canvas.fade(BRIGHTNESS[usize::from(!menu.is_at_title())]);
            menu.draw(canvas, &self.context);
        }
    }

    fn draw_flight(&mut self, canvas: &mut Canvas, times: FrameTimes) {
        let restart_held = self.held.time_down(Action::Restart).max(self.held.time_down(Action::NewSeed));
        let backdrop = self.menu.is_some();
        let has_next_mission = library::mission_after(self.flight.title()).is_some();
        self.flight.draw(canvas, |status| {
            status.has_next_mission = has_next_mission && status.playback.is_none();
            status.elapsed = times.elapsed.as_secs_f64();
            status.frame_time = times.drawing.as_secs_f64();
            status.restarting = restart_held.div_duration_f64(RESTART_HOLD).min(1.0);
            status.backdrop = backdrop;
        });
    }
}
