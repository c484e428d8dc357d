//! The thread that checks and files results. Each must be flown again for that, and no frame may wait for it.

use std::collections::{BTreeMap, btree_map};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use periapse_challenge::{Board, Daily, Ghost, Pilot, Run};
use periapse_game::{Challenge, Fingerprint, Game, Outcome, Ranking, Scenario};
use periapse_menu::{ChallengeEntry, Entry, file_name};
use periapse_timeline::Branch;

use super::courses::{self, Course};
use crate::home::{Home, RECORDING};

pub(super) enum Errand {
    /// List the challenges, with what is new in the folders.
    Survey,
    /// Find the runs of this challenge.
    Rank(Box<Scenario>),
    /// Keep this completed run if it is the player's best, and then rank its challenge.
    Keep(Branch),
    /// Record this run over the last try of its challenge.
    Record(Branch),
    /// Score this completed mission.
    Score(Box<Game>),
}

pub(super) enum Report {
    Survey { challenges: Vec<ChallengeEntry>, unranked: Vec<Entry> },
    Ranked(Standings),
    Scored { title: String, outcome: Outcome },
    Unwritten(String),
}

/// The runs of one course.
pub(super) struct Standings {
    pub(super) course: Fingerprint,
    /// From the best, without practice.
    pub(super) runs: Vec<Run>,
    /// That of the course's own solution.
    pub(super) pacer: Option<Arc<Ghost>>,
}

pub(super) struct Clerk {
    errands: Sender<Errand>,
    /// One for each errand.
    replies: Receiver<Option<Report>>,
    /// How many errands have had no reply yet.
    pending: usize,
}

impl Clerk {
    pub(super) fn start(home: Home) -> Self {
        let ((errands, inbox), (outbox, replies)) = (channel(), channel());
        thread::spawn(move || {
            let board = Board::new(home.ghosts(), home.friends());
            let mut desk = Desk {
                home,
                board,
                day: None,
                standard: Vec::new(),
                recent: Vec::new(),
                pacers: BTreeMap::new(),
            };
            inbox.into_iter().try_for_each(|errand| outbox.send(desk.carry_out(errand))).ok();
        });
        Self { errands, replies, pending: 0 }
    }

    pub(super) fn send(&mut self, errand: Errand) {
        self.pending += usize::from(self.errands.send(errand).is_ok());
    }

    /// The reports that are ready, or with `patience` those of every errand.
    pub(super) fn reports(&mut self, patience: bool) -> Vec<Report> {
        let replies: Vec<_> = if patience {
            self.replies.iter().take(self.pending).collect()
        } else {
            self.replies.try_iter().collect()
        };
        self.pending -= replies.len();
        replies.into_iter().flatten().collect()
    }
}

/// What the thread knows.
struct Desk {
    home: Home,
    board: Board,
    /// The day for which the next two were listed.
    day: Option<Daily>,
    standard: Vec<Course>,
    recent: Vec<Fingerprint>,
    /// Every course that has been opened.
    pacers: BTreeMap<Fingerprint, Option<Arc<Ghost>>>,
}

impl Desk {
    fn carry_out(&mut self, errand: Errand) -> Option<Report> {
        match errand {
            Errand::Survey => {
                let challenges = self.refresh().iter().map(|course| course.card(&self.board)).collect();
                Some(Report::Survey { challenges, unranked: courses::unranked(&self.board) })
            }
            Errand::Rank(scenario) => self.rank(&scenario),
            Errand::Keep(run) => match self.keep(&run) {
                Ok(()) => self.rank(run.game().scenario()),
                Err(cause) => Some(Report::Unwritten(cause)),
            },
            Errand::Record(run) => self.record(&run, "last try").err().map(Report::Unwritten),
            Errand::Score(game) => {
                Some(Report::Scored { title: title_of(&game).into(), outcome: game.mission()?.outcome()? })
            }
        }
    }

    /// Reads the folders, and returns the courses to list.
    fn refresh(&mut self) -> Vec<Course> {
        let today = Daily::today();
        if self.day.replace(today) != Some(today) {
            (self.standard, self.recent) = (courses::standard(today), courses::recent(today));
        }
        let listed: Vec<_> = self.standard.iter().cloned().chain(courses::own(&self.home.scenes())).collect();
        let known =
            listed.iter().map(|course| &course.fingerprint).chain(&self.recent).chain(self.pacers.keys());
        self.board.refresh(&known.copied().collect::<Vec<_>>());
        listed
    }

    fn rank(&mut self, scenario: &Scenario) -> Option<Report> {
        let (course, ranking) = (scenario.fingerprint(), scenario.challenge()?.ranking);
        if let btree_map::Entry::Vacant(place) = self.pacers.entry(course) {
            place.insert(Ghost::of_solution(scenario).map(Arc::new));
            self.refresh();
        }
        let mut runs = self.board.standings(course, ranking);
        runs.retain(|run| run.ghost.practice().is_none());
        Some(Report::Ranked(Standings { course, runs, pacer: self.pacers[&course].clone() }))
    }

    fn keep(&mut self, run: &Branch) -> Result<(), String> {
        let (game, course) = (run.game(), run.game().scenario().fingerprint());
        let outcome = game.mission().and_then(|mission| mission.outcome_without_par());
        let Some((outcome, Challenge { ranking, .. })) = outcome.zip(game.scenario().challenge()) else {
            return Ok(());
        };
        let figure = ranking.choose(outcome.seconds, outcome.propellant);
        let is_practice = outcome.assisted || run.was_rewound() || run.was_flown_by_bot();
        let is_as_good = |earlier: &Run| {
            earlier.pilot == Pilot::Own
                && earlier.ghost.practice().is_some() == is_practice
                && earlier.ghost.figure(ranking) <= figure
        };
        if self.board.standings(course, ranking).iter().any(is_as_good) {
            return Ok(());
        }
        let unit = if ranking == Ranking::Time { "s" } else { "kg" };
        let practice = if is_practice { " in practice" } else { "" };
        let recording = self.record(run, &format!("{figure:.2} {unit}{practice}"))?;
        self.board.add_own(&recording, course).map_err(|cause| format!("{}: {cause}", recording.display()))
    }

    fn record(&self, run: &Branch, remark: &str) -> Result<PathBuf, String> {
        let name = format!("{}, {remark}.{RECORDING}", file_name(title_of(run.game())));
        let path = self.home.recordings().join(name);
        run.record_to(&path).map_err(|error| error.to_string())?;
        Ok(path)
    }
}

/// What a flight's files and results go by.
pub(super) fn title_of(game: &Game) -> &str {
    game.scenario().title.as_deref().unwrap_or("Flight")
}
