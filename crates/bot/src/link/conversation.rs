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
        // A program that reads no replies, such as `cat`, can still fly.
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
        let board = self.screen.board;
        let (mut shows_step, mut is_stale) = (false, false);
        match &request {
            Request::Step { look, .. } => {
                // A bot is told at once that the player has the craft, and only then kept waiting.
                let notes = board.wait_for(|window| !window.is_held || window.handover.is_some());
                is_stale = notes.for_bot.is_overruled();
                shows_step = look.is_shown;
            }
            // These do not depend on how the flight stands, so they are carried out whatever the player has done.
            Request::Restore { .. } | Request::Reset { .. } => {
                if let Some(handover) = board.wait_for(|window| !window.is_held).for_bot.handover.take() {
                    self.screen.shown = handover.branch.course();
                    self.session.branch = handover.branch;
                }
            }
            _ => {}
        }
        if shows_step {
            self.screen.jump_to(&self.session.branch);
        }
        let mut answer = self.session.carry_out(request, &mut |branch| match shows_step {
            true => self.screen.lead_to(branch),
            false if board.lock().for_bot.is_overruled() => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })?;
        let Answer::Report(stepped, look) = &mut answer else { return Ok((answer, Vec::new())) };
        if shows_step {
            _ = self.screen.lead_to(&self.session.branch);
        } else if look.is_shown {
            self.screen.jump_to(&self.session.branch);
        }
        let interventions = self.await_window(stepped, shows_step && !is_stale);
        Ok((answer, interventions))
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
