//! Keeps what the player achieves, and brings up what there is to beat.

use periapse_game::{CraftId, Event, EventKind};

use super::app::App;
use super::clerk::{Errand, Report, Standings};
use super::progress::Achievement;
use super::rivals::Rivals;

impl App {
    /// For a flight that has just been entered.
    pub(super) fn recall_results(&mut self) {
        let (game, title) = (self.flight.game(), self.flight.title());
        if self.flight.challenge().is_some() {
            self.clerk.send(Errand::Rank(game.scenario().clone().into()));
            self.context.library.last_challenge = Some(title.into());
        }
        self.flight.to_beat = self.progress.to_beat(title, game.mission().is_some());
    }

    /// Watching a recording achieves nothing, and nor does a bot, but for practice in a challenge.
    pub(super) fn keep_result(&mut self, event: &Event) {
        let flight = &mut self.flight;
        let is_by_player = flight.timeline.playback().is_none() && !flight.timeline.was_flown_by_bot();
        match event.kind {
            EventKind::MissionComplete { .. } if flight.is_fresh_run() => {
                self.clerk.send(Errand::Keep(flight.timeline.branch()))
            }
            _ if !is_by_player || flight.challenge().is_some() || flight.career().is_some() => {}
            EventKind::MissionComplete { .. } => self.clerk.send(Errand::Score(flight.game().clone().into())),
            EventKind::Returned { survived, .. } => self.note_for_flight(Achievement::Survived(survived)),
            EventKind::Destroyed { craft: CraftId(0), .. }
                if !flight.timeline.was_rewound() && !flight.is_resumed =>
            {
                if let Some(storm) = flight.game().storm() {
                    let game = Achievement::Stormed { score: storm.score(), wave: storm.wave() };
                    self.note_for_flight(game);
                }
            }
            _ => {}
        }
    }

    /// Takes up the clerk's reports, and returns whether there were any. With `patience` it waits for them all.
    pub(super) fn hear_clerk(&mut self, patience: bool) -> bool {
        let reports = self.clerk.reports(patience);
        let has_news = !reports.is_empty();
        for report in reports {
            match report {
                Report::Survey { challenges, unranked } => {
                    (self.context.library.challenges, self.context.library.unranked) = (challenges, unranked);
                }
                Report::Ranked(standings) => self.race(standings),
                Report::Scored { title, outcome } => {
                    self.note(&title, &Achievement::Passed(outcome));
                    self.scan_library();
                }
                Report::Unwritten(warning) => self.warn_once_if_unwritten(Err(warning)),
            }
        }
        has_news
    }

    fn race(&mut self, standings: Standings) {
        let game = self.flight.game();
        // A result is shown among the runs that it set out to beat.
        let challenge =
            game.mission().filter(|mission| !mission.is_over()).and_then(|mission| mission.challenge());
        if let Some(challenge) = challenge.filter(|_| standings.course == game.scenario().fingerprint()) {
            self.flight.rivals = Rivals::of(standings, challenge.ranking);
        }
    }

    fn note_for_flight(&mut self, achievement: Achievement) {
        let title = self.flight.title().to_owned();
        self.note(&title, &achievement);
    }

    fn note(&mut self, title: &str, achievement: &Achievement) {
        let outcome = self.progress.update(&self.home, |progress| progress.note(title, achievement));
        self.warn_once_if_unwritten(outcome);
    }
}
