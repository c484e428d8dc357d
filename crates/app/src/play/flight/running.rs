//! Keys and frames: what moves a flight on, and what brings its warp down.

use std::time::Duration;

use periapse_bot::News;
use periapse_game::{Craft, Event, EventKind, Order};
use periapse_view::orders::{self, Aim, HeldKeys};
use periapse_view::{Action, Request, View};

use super::Flight;
use crate::play::bot::Bot;
use crate::play::held::Held;

impl Flight {
    /// Does what a press of `action` does to the craft, the clock or the view. Returns what is left to the app.
    pub(in crate::play) fn press(&mut self, action: Action) -> Vec<Request> {
        if matches!(action, Action::Faster | Action::TakeOver) {
            self.set_off();
        }
        let is_raced = self.is_fresh_run() && !self.has_ended();
        self.is_skipping &= !matches!(action, Action::Slower | Action::Faster);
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
    pub(in crate::play) fn order(&mut self, order: Order) {
        if let Some(bot) = &mut self.bot {
            bot.take_over(&mut self.timeline);
        }
        if !matches!(order.action, periapse_game::Action::Select(_) | periapse_game::Action::Arm(_)) {
            self.set_off();
        }
        self.timeline.order(order);
    }

    /// Takes up what the bot has flown and has to say, and returns whether there is anything new to draw.
    pub(in crate::play) fn hear_bot(&mut self, elapsed: Duration, is_under_menu: bool) -> bool {
        let Some(bot) = &mut self.bot else { return false };
        let news = bot.lead(&mut self.timeline, elapsed, is_under_menu);
        for news in &news {
            match news {
                News::Restarted => self.look_afresh(),
                News::Error(cause) => self.view.notice(format!("The bot's request failed: {cause}")),
                _ => {}
            }
        }
        !news.is_empty()
    }

    /// Begins the view again, as if the flight had just been opened.
    pub(in crate::play) fn look_afresh(&mut self) {
        let old = std::mem::replace(&mut self.view, View::new(self.timeline.game()));
        (self.view.style, self.view.keys) = (old.style, old.keys);
    }

    /// Applies what is held to the craft, the camera and the rewind.
    pub(in crate::play) fn steer(&mut self, held: &Held, elapsed: Duration) {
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
    pub(in crate::play) fn is_moving(&self, held: &Held) -> bool {
        use Action::{NewSeed, PanDown, PanLeft, PanRight, PanUp, Restart, ZoomIn, ZoomOut};
        let is_held = |action| held.value(action) > 0.0;
        self.timeline.is_running()
            || self.view.is_animating()
            || [PanLeft, PanRight, PanUp, PanDown, ZoomIn, ZoomOut, Restart, NewSeed].into_iter().any(is_held)
    }

    /// Moves time on by a frame, simulating for no longer than `budget`, and returns what happened.
    pub(in crate::play) fn advance(&mut self, elapsed: Duration, budget: Duration) -> Vec<Event> {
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
        // The camera and the preview have not kept up with a skip, and would tell of a moment long gone.
        if self.is_skipping && self.timeline.pace().warp() <= 1.0 {
            self.is_skipping = false;
            self.look_afresh();
        }
        self.view.observe(self.timeline.game(), &frame.events);
        self.bot.iter_mut().for_each(|bot| bot.observe(&frame.events));
        frame.events
    }

    /// Whether `event` is one that the player should see in real time.
    fn needs_real_time(&self, event: &Event) -> bool {
        let is_on_plan = |ship| self.career().is_some_and(|career| career.is_on_plan(ship));
        match event.kind {
            EventKind::Bulletin { about, .. } => about.is_some(),
            // A skip stops at what is worth seeing, too.
            EventKind::GoalMet { craft, .. } | EventKind::ParachuteOpened { craft, parachute: 1.., .. }
                if self.is_skipping && Some(craft) == self.game().player() =>
            {
                true
            }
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
}
