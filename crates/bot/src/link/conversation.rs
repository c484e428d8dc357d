//! The bot's thread: answers its requests, and holds each reply back until the window has nearly caught up.

use std::io::{BufRead, Write};
use std::mem::take;
use std::ops::ControlFlow;

use periapse_scene::Request;
use periapse_timeline::{Branch, Course};

use super::board::Board;
use crate::fault::Fault;
use crate::line::Lines;
use crate::reply::{Answer, Intervention, greet, reply};
use crate::session::Session;
use crate::step::{Stepped, is_news};

pub(super) struct Conversation<'a> {
    session: Session,
    screen: Screen<'a>,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(session: Session, board: &'a Board) -> Self {
        Self { screen: Screen { board, shown: session.branch.course() }, session }
    }

    /// Goes on until the bot or the window is gone. An error is the nonsense that the bot wrote.
    pub(super) fn hold(mut self, input: impl BufRead, mut output: impl Write) -> Result<(), String> {
        let mut lines = Lines::new(input);
        // A program may end without reading its last replies, and what it has asked for is still flown.
        greet(&mut output, &self.session.branch).ok();
        while let Ok(Some(line)) = lines.read() {
            let outcome = self.session.understand(line.json).and_then(|request| self.carry_out(request));
            let (answer, interventions) = outcome.unwrap_or_else(|fault| (Answer::Error(fault), Vec::new()));
            if self.screen.board.lock().for_bot.is_closed {
                break;
            }
            reply(&mut output, line.id, &answer, &self.session.branch, &interventions).ok();
            match answer {
                Answer::Error(fault) if fault.is_nonsense() => return Err(lines.excerpt()),
                Answer::Error(fault) => self.screen.board.lock().for_window.error = Some(fault.to_string()),
                _ => {}
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, request: Request) -> Result<(Answer, Vec<Intervention>), Fault> {
        let (mut answer, was_seen) = match request {
            Request::Step { .. } => self.step(request)?,
            Request::Restore { .. } | Request::Reset { .. } => (self.go_back(request)?, false),
            _ => (self.session.carry_out(request, &mut |_| ControlFlow::Continue(()))?, false),
        };
        let Answer::Report(stepped, _) = &mut answer else { return Ok((answer, Vec::new())) };
        let interventions = self.await_window(stepped, was_seen);
        Ok((answer, interventions))
    }

    /// Also says whether the window is to show it.
    fn step(&mut self, request: Request) -> Result<(Answer, bool), Fault> {
        let board = self.screen.board;
        // A bot is told at once that the player has the craft, and only then kept waiting.
        let is_stale =
            board.wait_for(|window| !window.is_held || window.handover.is_some()).for_bot.is_overruled();
        let is_shown = matches!(&request, Request::Step { look, .. } if look.is_shown);
        match request {
            Request::Step { until, look, .. } if is_stale => {
                Ok((Answer::Report(Stepped { events: Vec::new(), met: until.map(|_| false) }, look), false))
            }
            _ if is_shown => {
                self.screen.jump_to(&self.session.branch);
                let answer = self.session.carry_out(request, &mut |branch| self.screen.lead_to(branch))?;
                _ = self.screen.lead_to(&self.session.branch);
                Ok((answer, true))
            }
            _ => {
                let mut goes_on = |_: &Branch| match board.lock().for_bot.is_overruled() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                };
                Ok((self.session.carry_out(request, &mut goes_on)?, false))
            }
        }
    }

    /// A restore or a reset does not depend on how the flight stands, so it overrides a turn that the player has ended.
    fn go_back(&mut self, request: Request) -> Result<Answer, Fault> {
        drop(self.screen.board.wait_for(|window| !window.is_held));
        let answer = self.session.carry_out(request, &mut |_| ControlFlow::Continue(()))?;
        let mut notes = self.screen.board.lock();
        let is_held = notes.for_bot.is_held;
        if let Some(handover) = notes.for_bot.handover.take_if(|_| !is_held) {
            self.screen.shown = handover.branch.course();
        }
        drop(notes);
        if matches!(&answer, Answer::Report(_, look) if look.is_shown) {
            self.screen.jump_to(&self.session.branch);
        }
        Ok(answer)
    }

    /// If the player has stepped in, the flight and the step become what the window has.
    fn await_window(&mut self, stepped: &mut Stepped, was_seen: bool) -> Vec<Intervention> {
        let tick = if was_seen { self.session.branch.game().tick() } else { 0 };
        let mut notes = self.screen.board.wait_for(|window| {
            let is_due = window.wanted >= tick || !window.interventions.is_empty();
            window.handover.is_some() || is_due && !window.is_held
        });
        let (handover, interventions) =
            (notes.for_bot.handover.take(), take(&mut notes.for_bot.interventions));
        drop(notes);
        if let Some(handover) = handover {
            stepped.events.retain(|event| was_seen && event.tick <= handover.parting);
            stepped
                .events
                .extend(handover.events.into_iter().filter(|event| is_news(handover.branch.game(), event)));
            stepped.met = stepped.met.map(|_| false);
            self.screen.shown = handover.branch.course();
            self.session.branch = handover.branch;
        }
        interventions
    }
}

/// What the window has been given to show.
struct Screen<'a> {
    board: &'a Board,
    shown: Course,
}

impl Screen<'_> {
    /// Takes the window straight there, unless it is on its way already.
    fn jump_to(&mut self, branch: &Branch) {
        let (course, mut notes) = (branch.course(), self.board.lock());
        if course != self.shown && !notes.for_bot.is_overruled() {
            (notes.for_window.jump, notes.for_window.course) = (Some(branch.clone()), None);
            (notes.for_bot.wanted, self.shown) = (branch.game().tick(), course);
        }
    }

    /// Lets the window fly on as far as `branch`, unless the player has stepped in.
    fn lead_to(&mut self, branch: &Branch) -> ControlFlow<()> {
        let course = branch.course();
        if !course.has_start_of(&self.shown) {
            self.jump_to(branch);
        }
        let mut notes = self.board.lock();
        if notes.for_bot.is_overruled() {
            return ControlFlow::Break(());
        }
        (notes.for_window.course, self.shown) = (Some(course.clone()), course);
        ControlFlow::Continue(())
    }
}
