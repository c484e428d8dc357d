//! A bot that flies in a window.
//!
//! The bot flies a branch of its own, on another thread, and the window's timeline flies the same orders a little
//! behind. So the window never waits for the bot, and what the bot tries out and takes back need not be shown. When
//! the player steps in, the window's flight is the true one, and the bot's is replaced by it.

mod board;
mod conversation;
mod process;

use std::io::{self, BufReader, BufWriter};
use std::mem::{replace, take};
use std::process::ExitStatus;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use periapse_game::{Event, ticks_in};
use periapse_timeline::Timeline;

use self::board::{Board, Handover};
use self::conversation::Conversation;
use self::process::Process;
use crate::reply::Intervention;
use crate::session::Session;

/// The bot is kept so far ahead, in real time, that a frame does not run out of flight: this, or so many frames.
const LEAST_LEAD: Duration = Duration::from_millis(50);
const LEAD_FRAMES: u32 = 3;

/// What a window must know of its bot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// It has started the scene anew, so nothing that was drawn of the last flight holds.
    Restarted,
    /// A request failed, for this reason. The flight goes on.
    Error(String),
    /// It is gone, as this sentence says. The flight is paused, and the player's.
    Ended(String),
}

/// A program that flies a window's flight. Dropping it ends the program.
pub struct Link {
    board: Arc<Board>,
    process: Arc<Process>,
    is_taken_over: bool,
    is_rewinding: bool,
    is_paused: bool,
    /// Those of the window's flight that the bot has not been told of.
    events: Vec<Event>,
    /// Why the bot is gone, while the window has yet to show the last of its flight.
    ending: Option<String>,
    waited: Duration,
}

impl Link {
    /// Starts `command` by the system's shell. The window's timeline must be [behind](Timeline::behind) the session's
    /// branch.
    pub fn start(command: &str, session: Session) -> io::Result<Self> {
        let (process, pipes) = Process::start(command)?;
        let (board, process) = (Arc::<Board>::default(), Arc::new(process));
        let link = Self {
            board: Arc::clone(&board),
            process: Arc::clone(&process),
            is_taken_over: false,
            is_rewinding: false,
            is_paused: false,
            events: Vec::new(),
            ending: None,
            waited: Duration::ZERO,
        };
        thread::Builder::new().name("bot".to_owned()).spawn(move || {
            let conversation = Conversation::new(session, &board);
            let outcome = conversation.hold(BufReader::new(pipes.requests), BufWriter::new(pipes.replies));
            let ending = describe_ending(outcome, process.end(), &pipes.last_words.wait());
            board.lock().for_window.ending = Some(ending);
        })?;
        Ok(link)
    }

    /// Whether the bot has the craft, and not the player.
    pub fn is_flying(&self) -> bool {
        !self.is_taken_over
    }

    /// For how long the flight has stood still, waiting for the bot.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    /// Gives the player the craft, as it stands in the window.
    pub fn take_over(&mut self, timeline: &mut Timeline) {
        if !replace(&mut self.is_taken_over, true) {
            timeline.stop_following();
            self.hand_over(timeline, Intervention::TakenOver);
        }
    }

    /// Gives it back to the bot.
    pub fn hand_back(&mut self, timeline: &mut Timeline) {
        if take(&mut self.is_taken_over) {
            self.hand_over(timeline, Intervention::HandedBack);
        }
    }

    /// Takes note of the events of a frame.
    pub fn observe(&mut self, events: &[Event]) {
        // The bot has those of its own steps already.
        if self.is_taken_over {
            self.events.extend_from_slice(events);
        }
    }

    /// Tells the bot whether time stands still, as it does in a pause or under a menu.
    pub fn set_paused(&mut self, is_paused: bool) {
        if replace(&mut self.is_paused, is_paused) != is_paused && !self.is_taken_over {
            let intervention = if is_paused { Intervention::Paused } else { Intervention::Resumed };
            self.board.post(|notes| notes.for_bot.interventions.push(intervention));
        }
    }

    /// Leads `timeline` on by what the bot has flown. Call it before each frame, with the real time since the last.
    pub fn lead(&mut self, timeline: &mut Timeline, elapsed: Duration) -> Vec<News> {
        self.follow_rewind(timeline);
        let posted = take(&mut self.board.lock().for_window);
        let is_restarted = posted.jump.is_some_and(|branch| timeline.jump_to(&branch));
        posted.course.iter().for_each(|course| timeline.follow(course));
        self.ending = self.ending.take().or(posted.ending);

        let lead = LEAST_LEAD.max(elapsed * LEAD_FRAMES).as_secs_f64() * timeline.pace().warp();
        let wanted = timeline.game().tick().saturating_add(ticks_in(lead));
        self.board.post(|notes| notes.for_window.jump.is_none().then(|| notes.for_bot.wanted = wanted));
        let is_waiting = timeline.has_caught_up() && !self.is_paused;
        self.waited = if is_waiting { self.waited + elapsed } else { Duration::ZERO };

        let ending = self.ending.take_if(|_| timeline.has_caught_up() || self.is_taken_over);
        if ending.is_some() && !self.is_taken_over {
            timeline.stop_following();
            timeline.pace_mut().set_paused(true);
        }
        let news =
            [is_restarted.then_some(News::Restarted), posted.error.map(News::Error), ending.map(News::Ended)];
        news.into_iter().flatten().collect()
    }

    fn follow_rewind(&mut self, timeline: &mut Timeline) {
        match (replace(&mut self.is_rewinding, timeline.is_rewinding()), self.is_rewinding) {
            (false, true) => self.board.post(|notes| {
                notes.for_bot.is_held = true;
                (notes.for_window.jump, notes.for_window.course) = (None, None);
            }),
            (true, false) => self.hand_over(timeline, Intervention::Rewound),
            _ => {}
        }
    }

    fn hand_over(&mut self, timeline: &mut Timeline, intervention: Intervention) {
        let is_held = self.is_taken_over || self.is_rewinding;
        let branch = timeline.branch();
        if !is_held {
            timeline.follow(&branch.course());
        }
        self.board.post(|notes| {
            let (now, unread) = (branch.game().tick(), notes.for_bot.handover.take());
            let (parting, mut events) =
                unread.map_or((now, Vec::new()), |unread| (unread.parting, unread.events));
            events.append(&mut self.events);
            events.retain(|event| event.tick <= now);
            notes.for_bot.handover = Some(Handover { branch, parting: parting.min(now), events });
            notes.for_bot.is_held = is_held;
            notes.for_bot.interventions.push(intervention);
            (notes.for_window.jump, notes.for_window.course) = (None, None);
        });
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.board.post(|notes| notes.for_bot.is_closed = true);
        self.process.end();
    }
}

fn describe_ending(outcome: Result<(), String>, status: Option<ExitStatus>, last_words: &str) -> String {
    match (outcome, status) {
        (Err(line), _) => format!("The bot wrote a line that is no request: {line:?}"),
        (Ok(()), None) => "The bot closed its output".to_owned(),
        (Ok(()), Some(status)) if status.success() && last_words.is_empty() => {
            "The bot has finished".to_owned()
        }
        (Ok(()), Some(status)) if status.success() => format!("The bot has finished: {last_words}"),
        (Ok(()), Some(status)) if last_words.is_empty() => format!("The bot failed ({status})"),
        (Ok(()), Some(_)) => format!("The bot failed: {last_words}"),
    }
}
