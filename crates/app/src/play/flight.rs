//! One flight on the screen: its timeline, and the view of it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use periapse_bot::News;
use periapse_canvas::Canvas;
use periapse_career::Career;
use periapse_game::{
    Berthing, Challenge, Craft, CraftId, Event, EventKind, Game, Order, SetupError, seconds_in,
};
use periapse_office::{Next, Office};
use periapse_scene::{Diagnostic, Scene, Source};
use periapse_timeline::{Branch, Timeline};
use periapse_view::orders::{self, Aim, HeldKeys};
use periapse_view::{Action, Company, Request, Status, View};

use super::bot::{Bot, BotCommand};
use super::clerk::title_of;
use super::held::Held;
use super::progress::ToBeat;
use super::rivals::Rivals;
use super::watch::Watch;
use crate::source;
use crate::status::status_of;

const BACKDROP: &str = "saturn";
/// Fast enough to be seen to move, and slow enough to look smooth in few frames.
const BACKDROP_WARP: f64 = 3.0;
/// The seconds for which a run goes on after its end.
const AFTERMATH: f64 = 1.5;

pub(super) struct Flight {
    pub(super) timeline: Timeline,
    pub(super) view: View,
    pub(super) watch: Option<Watch>,
    pub(super) bot: Option<Bot>,
    /// As they stood when the flight began.
    pub(super) to_beat: ToBeat,
    pub(super) rivals: Rivals,
    /// Whether it was taken up from a save or a recording.
    pub(super) is_resumed: bool,
    /// Whether a recording of it is being written.
    pub(super) is_recorded: bool,
    /// Whether it only decorates the title screen, and so is neither saved nor recorded.
    pub(super) is_backdrop: bool,
    /// Whether it tries a design out. Those are many, and must not take the place of the flight to continue.
    pub(super) is_test: bool,
    /// The name or path that it was opened by.
    pub(super) source: Option<PathBuf>,
    /// Of a career: its file, its screens, and whether those are shown in place of the flight.
    pub(super) career_file: Option<PathBuf>,
    pub(super) office: Office,
    pub(super) is_in_office: bool,
    pub(super) simulation_time: Duration,
}

impl Flight {
    pub(super) fn open(name_or_path: &Path, bot: Option<BotCommand>) -> Result<Self, Diagnostic> {
        let source = source::open(name_or_path)?;
        let watch = Watch::of(name_or_path, &source);
        let is_challenge = matches!(&source, Source::Scene(scene)
            if scene.scenario.challenge().is_some());
        let is_resumed = matches!(source, Source::Save(_) | Source::Recording(_));
        let flight = match bot {
            None if !is_challenge => Self::of(Timeline::open(source)?, watch),
            bot => Self::of_branch(Branch::open(source)?, watch, bot),
        };
        Ok(Self { is_resumed, source: Some(name_or_path.into()), ..flight })
    }

    /// One that goes on from a save which is in no file.
    pub(super) fn resume(save: Source) -> Result<Self, Diagnostic> {
        Ok(Self { is_resumed: true, ..Self::of(Timeline::open(save)?, None) })
    }

    /// One that the shipyard starts.
    pub(super) fn test(scene: Scene) -> Result<Self, Diagnostic> {
        Ok(Self { is_test: true, ..Self::of(Timeline::open(Source::Scene(scene.into()))?, None) })
    }

    /// The same scene from its start, with the same bot.
    pub(super) fn restarted(&mut self, seed: Option<u64>) -> Result<Self, SetupError> {
        let (watch, is_challenge) = (self.watch.clone(), self.challenge().is_some());
        let mut flight = match self.bot_command() {
            None if !is_challenge => Self::of(self.timeline.restarted(seed)?, watch),
            bot => Self::of_branch(self.timeline.branch().restarted(seed)?, watch, bot),
        };
        (flight.rivals, flight.is_test) = (self.rivals.clone(), self.is_test);
        Ok(flight)
    }

    /// A timeline that comes of a branch keeps every order from the start, as a bot and a proof both need.
    fn of_branch(branch: Branch, watch: Option<Watch>, bot: Option<BotCommand>) -> Self {
        let mut timeline = Timeline::behind(&branch);
        if bot.is_none() {
            timeline.stop_following();
            // A scene may ask for slow motion, which is no part of its course.
            timeline.pace_mut().set_warp(1.0);
            timeline.pace_mut().set_paused(true);
        }
        Self { bot: bot.map(|command| Bot::new(command, branch)), ..Self::of(timeline, watch) }
    }

    pub(super) fn bot_command(&self) -> Option<BotCommand> {
        self.bot.as_ref().map(|bot| bot.command.clone())
    }

    /// The scene behind the title screen, in which the ship makes for its nearest berth.
    pub(super) fn backdrop() -> Result<Self, Diagnostic> {
        let mut flight = Self { is_backdrop: true, ..Self::open(Path::new(BACKDROP), None)? };
        if let Some(Berthing { own, berth }) = flight.craft().and_then(Craft::likely_berth) {
            let dock = periapse_game::Action::Dock { target: berth.craft.into(), port: Some(berth.index) };
            flight.timeline.order(Order::new(own.craft, dock));
        }
        flight.timeline.pace_mut().set_warp(BACKDROP_WARP);
        Ok(flight)
    }

    fn of(timeline: Timeline, watch: Option<Watch>) -> Self {
        let mut view = View::new(timeline.game());
        view.restore_draft(timeline.draft(), timeline.game());
        Self {
            timeline,
            view,
            watch,
            bot: None,
            to_beat: ToBeat::default(),
            rivals: Rivals::default(),
            is_resumed: false,
            is_recorded: false,
            is_backdrop: false,
            is_test: false,
            source: None,
            career_file: None,
            office: Office::default(),
            is_in_office: false,
            simulation_time: Duration::ZERO,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub(super) fn career(&self) -> Option<Career<'_>> {
        Career::of(self.game())
    }

    pub(super) fn title(&self) -> &str {
        title_of(self.game())
    }

    pub(super) fn challenge(&self) -> Option<Challenge> {
        self.game().scenario().challenge()
    }

    /// Whether it is a challenge that was begun at its start, and so can be proved.
    pub(super) fn is_fresh_run(&self) -> bool {
        self.challenge().is_some() && !self.is_resumed
    }

    /// Whether it is played for a moment, and so is not what the player will want to continue.
    pub(super) fn is_pastime(&self) -> bool {
        let scenario = self.game().scenario();
        self.challenge().is_some() || scenario.storm.is_some() || scenario.rules.survival
    }

    /// Whether its mission is complete.
    pub(super) fn is_won(&self) -> bool {
        let outcome = self.game().mission().and_then(|mission| mission.outcome_without_par());
        outcome.is_some_and(|outcome| outcome.failure.is_none())
    }

    /// Whether it has its result, so that a restart loses nothing.
    pub(super) fn has_ended(&self) -> bool {
        let game = self.game();
        game.mission().is_some_and(|mission| mission.is_over())
            || game.storm().is_some_and(|storm| storm.lives() == 0)
    }

    /// Whether it is a run whose clock waits for the first key.
    fn is_waiting(&self) -> bool {
        self.is_fresh_run() && self.game().tick() == 0 && self.timeline.pace().is_paused()
    }

    /// Whether it is a run whose end has been seen. Time stops then, so that a winner does not fly on into a wall.
    fn is_lingering(&self) -> bool {
        let outcome = self.challenge().and_then(|_| self.game().mission()?.outcome_without_par());
        outcome.is_some_and(|outcome| self.game().time() > outcome.seconds + AFTERMATH)
    }

    fn set_off(&mut self) {
        if self.is_waiting() {
            self.timeline.pace_mut().set_paused(false);
        }
    }

    /// The craft that the player flies, while it exists.
    pub(super) fn craft(&self) -> Option<Craft<'_>> {
        self.game().craft(self.game().player()?)
    }

    /// That craft, its stages and all that is docked with it.
    pub(super) fn joined(&self) -> Vec<Craft<'_>> {
        self.craft().into_iter().flat_map(Craft::stack).filter_map(|id| self.game().craft(id)).collect()
    }

    /// The stages that are still on it.
    pub(super) fn stages(&self) -> Vec<CraftId> {
        self.craft().into_iter().flat_map(Craft::vessel).skip(1).map(Craft::id).collect()
    }

    /// Does what a press of `action` does to the craft, the clock or the view. Returns what is left to the app.
    pub(super) fn press(&mut self, action: Action) -> Vec<Request> {
        if matches!(action, Action::Faster | Action::TakeOver) {
            self.set_off();
        }
        let is_raced = self.is_fresh_run() && !self.has_ended();
        let pace = self.timeline.pace_mut();
        match action {
            Action::Slower if is_raced && pace.warp() <= 1.0 => {
                self.view.notice("A challenge is not flown in slow motion")
            }
            Action::Slower => pace.slower(),
            Action::Faster => pace.faster(),
            Action::RealTime => pace.set_warp(1.0),
            Action::Pause => pace.set_paused(!pace.is_paused()),
            _ => {}
        }
        if action == Action::Faster && self.is_bot_flying() {
            // The view would explain a limit that does not apply.
            return Vec::new();
        }
        let game = self.timeline.game();
        let flight_order = orders::on_press(action, game).map(Request::Order);
        flight_order.into_iter().chain(self.view.command(action, game)).collect()
    }

    /// Gives the player's order, and so takes the craft from a bot.
    pub(super) fn order(&mut self, order: Order) {
        if let Some(bot) = &mut self.bot {
            bot.take_over(&mut self.timeline);
        }
        if !matches!(order.action, periapse_game::Action::Select(_) | periapse_game::Action::Arm(_)) {
            self.set_off();
        }
        self.timeline.order(order);
    }

    /// Takes up what the bot has flown and has to say, and returns whether there is anything new to draw.
    pub(super) fn hear_bot(&mut self, elapsed: Duration, is_under_menu: bool) -> bool {
        let Some(bot) = &mut self.bot else { return false };
        let news = bot.lead(&mut self.timeline, elapsed, is_under_menu);
        for news in &news {
            match news {
                News::Restarted => {
                    let old = std::mem::replace(&mut self.view, View::new(self.timeline.game()));
                    (self.view.style, self.view.keys) = (old.style, old.keys);
                }
                News::Error(cause) => self.view.notice(format!("The bot's request failed: {cause}")),
                _ => {}
            }
        }
        !news.is_empty()
    }

    /// Applies what is held to the craft, the camera and the rewind.
    pub(super) fn steer(&mut self, held: &Held, elapsed: Duration) {
        self.timeline.set_rewinding(held.is_down(Action::Rewind));
        let steering = orders::on_hold(held, self.game(), elapsed);
        self.view.move_camera(steering.pan, steering.zoom, elapsed.as_secs_f64());
        if steering.is_by_hand {
            self.set_off();
        }
        // Keys that are up would otherwise undo what a bot holds down.
        let is_hands_off = self.is_bot_flying() && !steering.is_by_hand;
        if self.timeline.is_running() && !is_hands_off {
            steering.orders.into_iter().for_each(|order| self.order(order));
        }
    }

    /// Whether frames would differ from the last one.
    pub(super) fn is_moving(&self, held: &Held) -> bool {
        use Action::{NewSeed, PanDown, PanLeft, PanRight, PanUp, Restart, ZoomIn, ZoomOut};
        let is_held = |action| held.value(action) > 0.0;
        self.timeline.is_running()
            || self.view.is_animating()
            || [PanLeft, PanRight, PanUp, PanDown, ZoomIn, ZoomOut, Restart, NewSeed].into_iter().any(is_held)
    }

    /// Moves time on by a frame, simulating for no longer than `budget`, and returns what happened.
    pub(super) fn advance(&mut self, elapsed: Duration, budget: Duration) -> Vec<Event> {
        // A bot needs no time to react, and a player who warps to a moment has said when to stop.
        let is_guarded = !self.is_bot_flying() && self.timeline.pace().destination().is_none();
        let impact = self.view.warp_limit(self.timeline.game()).filter(|_| is_guarded);
        self.timeline.pace_mut().set_impact(impact);
        let (aim, was_lingering) = (Aim::of(self.game()), self.is_lingering());
        let frame = self.timeline.live_frame(elapsed, budget);
        if let Some(aim) = aim.filter(|_| self.is_in_players_hands()) {
            aim.renewal(self.game()).into_iter().for_each(|order| self.timeline.order(order));
        }
        if self.is_lingering() && !was_lingering && self.is_in_players_hands() {
            self.timeline.pace_mut().set_paused(true);
        }
        self.simulation_time = frame.work;
        if frame.events.iter().any(|event| self.needs_real_time(event)) && self.timeline.pace().warp() > 1.0 {
            self.timeline.pace_mut().set_warp(1.0);
        }
        self.view.observe(self.timeline.game(), &frame.events);
        self.bot.iter_mut().for_each(|bot| bot.observe(&frame.events));
        frame.events
    }

    /// Whether `event` is one that the player should see in real time.
    fn needs_real_time(&self, event: &Event) -> bool {
        let is_on_plan =
            |ship| self.career().and_then(|it| it.contract_of(ship)).is_some_and(|it| it.is_on_plan());
        match event.kind {
            EventKind::Bulletin { about, .. } => about.is_some(),
            // The plan goes on, or the goal is another ship's, and the career says when either needs the player.
            EventKind::GoalMet { craft, .. } | EventKind::Docked { craft, .. }
                if self.career().is_some() && (Some(craft) != self.game().player() || is_on_plan(craft)) =>
            {
                false
            }
            EventKind::Destroyed { craft, .. } => Some(craft) == self.game().player(),
            EventKind::MissionComplete { .. } | EventKind::MissionFailed { .. } => true,
            // The next goal may want something done at this very moment, such as a burn at apoapsis.
            EventKind::GoalMet { .. } => {
                self.is_in_players_hands() && !self.craft().is_some_and(Craft::is_steered)
            }
            // The ship is the player's again.
            EventKind::AutopilotDone { craft } | EventKind::OrderFailed { craft, .. } => {
                let is_idle = self.game().craft(craft).is_some_and(|ship| ship.autopilot().is_none());
                self.is_in_players_hands() && Some(craft) == self.game().player() && is_idle
            }
            // A docking task ends with this alone.
            EventKind::Docked { .. } => {
                let is_own = self.game().player().is_some_and(|id| event.kind.objects().contains(&id.into()));
                self.is_in_players_hands() && is_own
            }
            // An autopilot has dropped a spent stage by now. One that is still on waits for the player.
            EventKind::OutOfPropellant { craft } => {
                self.is_in_players_hands() && self.stages().contains(&craft)
            }
            _ => false,
        }
    }

    fn is_bot_flying(&self) -> bool {
        self.bot.as_ref().is_some_and(Bot::is_flying)
    }

    fn is_in_players_hands(&self) -> bool {
        self.timeline.playback().is_none() && !self.is_bot_flying()
    }

    /// Draws the flight. `finish` adds to the status what the flight does not know.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, finish: impl FnOnce(&mut Status<'_>)) {
        let mut status = status_of(&self.timeline);
        status.simulation_time = self.simulation_time.as_secs_f64();
        (status.best, status.best_score) = (self.to_beat.best, self.to_beat.score);
        status.high_scores = &self.to_beat.high_scores;
        let rivals = self.rivals.at(self.game().time() + status.fraction * seconds_in(1));
        (status.race.rivals, status.race.is_waiting) = (&rivals, self.is_waiting());
        status.race.is_resumed = self.is_resumed && status.playback.is_none();
        status.is_test_flight = self.is_test;
        status.bot = self.bot.as_ref().and_then(Bot::status);
        let career = self.career().map(|career| (career.money().to_string(), self.office.guidance(career)));
        if let Some((money, guidance)) = &career {
            let mut company = Company::default();
            (company.money, company.advice, company.is_under_way) =
                (money, &guidance.advice, guidance.next == Next::Warp);
            company.verdict = guidance.verdict.as_ref().map(|(text, is_done)| (&**text, *is_done));
            // Skipping asks for more than any computer gives.
            (status.company, status.lagging) = (Some(company), status.lagging && !company.is_under_way);
        }
        finish(&mut status);
        self.view.draw(canvas, self.timeline.game(), &status);
        // Every change of the draft is followed by a frame, so this keeps saves up to date.
        self.timeline.set_draft(self.view.draft());
    }
}
