//! The program that `--bot` names, and who has the craft.

use std::path::PathBuf;
use std::time::Duration;

use periapse_bot::{Link, News, Session};
use periapse_game::Event;
use periapse_timeline::{Branch, Timeline};
use periapse_view::BotStatus;

use crate::failure::print_to_stderr;

/// What the command line said. Nothing else can name a program to run.
#[derive(Clone)]
pub(super) struct BotCommand {
    pub(super) command: String,
    pub(super) source: PathBuf,
    pub(super) record: Option<PathBuf>,
}

enum State {
    /// It will fly this once there is a window.
    Ready(Branch),
    Running(Link),
    /// With why, until the player has gone on without it.
    Gone(Option<String>),
}

pub(super) struct Bot {
    pub(super) command: BotCommand,
    state: State,
}

impl Bot {
    pub(super) fn new(command: BotCommand, branch: Branch) -> Self {
        Self { command, state: State::Ready(branch) }
    }

    /// Runs the program, unless it is running. One that has ended starts again from where the flight stands.
    pub(super) fn start(&mut self, timeline: &mut Timeline) {
        let branch = match &self.state {
            State::Ready(branch) => branch.clone(),
            State::Running(_) => return,
            State::Gone(_) => timeline.branch(),
        };
        timeline.follow(&branch.course());
        timeline.pace_mut().set_paused(false);
        let mut session = Session::new(branch).protecting_source(&self.command.source);
        if let Some(path) = &self.command.record {
            session = session.protecting_recording(path);
        }
        match Link::start(&self.command.command, session) {
            Ok(link) => self.state = State::Running(link),
            Err(error) => {
                timeline.stop_following();
                timeline.pace_mut().set_paused(true);
                self.end(format!("The bot cannot be started: {error}"));
            }
        }
    }

    fn end(&mut self, why: String) {
        print_to_stderr(format_args!("note: {why}"));
        self.state = State::Gone(Some(why));
    }

    pub(super) fn is_flying(&self) -> bool {
        matches!(&self.state, State::Running(link) if link.is_flying())
    }

    pub(super) fn take_over(&mut self, timeline: &mut Timeline) {
        if let State::Running(link) = &mut self.state {
            link.take_over(timeline);
        }
    }

    /// Gives the craft to whichever of the two does not have it.
    pub(super) fn change_hands(&mut self, timeline: &mut Timeline) {
        match &mut self.state {
            State::Running(link) if link.is_flying() => link.take_over(timeline),
            State::Running(link) => link.hand_back(timeline),
            _ => self.start(timeline),
        }
    }

    /// See [`Link::lead`].
    pub(super) fn lead(
        &mut self,
        timeline: &mut Timeline,
        elapsed: Duration,
        is_under_menu: bool,
    ) -> Vec<News> {
        let is_paused = timeline.pace().is_paused();
        let news = match &mut self.state {
            State::Running(link) => {
                link.set_paused(is_paused || is_under_menu);
                link.lead(timeline, elapsed)
            }
            State::Gone(why) if !is_paused => {
                *why = None;
                Vec::new()
            }
            _ => Vec::new(),
        };
        if let Some(News::Ended(why)) = news.last() {
            self.end(why.clone());
        }
        news
    }

    pub(super) fn observe(&mut self, events: &[Event]) {
        if let State::Running(link) = &mut self.state {
            link.observe(events);
        }
    }

    pub(super) fn status(&self) -> Option<BotStatus<'_>> {
        match &self.state {
            State::Running(link) if link.is_flying() => Some(BotStatus::Flying(link.waited().as_secs_f64())),
            State::Running(_) => Some(BotStatus::Relieved),
            State::Gone(why) => why.as_deref().map(BotStatus::Gone),
            State::Ready(_) => None,
        }
    }
}
