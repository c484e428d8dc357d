//! Showing a flight that something else flies, a little ahead, in a branch.

use std::sync::Arc;

use periapse_game::Tick;
use periapse_scene::JournalEntry;

use super::Timeline;
use crate::branch::{Branch, Course};
use crate::history::Snapshot;
use crate::moment::Moment;
use crate::trail::Trail;

/// Following a [`Branch`]. The timeline flies the branch's orders again at its own pace, and so gets the same bits.
impl Timeline {
    /// A flight that stands where `branch` does, at the warp that its scene asks for, and waits for it to go on.
    pub fn behind(branch: &Branch) -> Self {
        let mut timeline = Self::at_scenes_warp(Arc::clone(&branch.start));
        timeline.archive.draft.clone_from(&branch.draft);
        timeline.jump_to(branch);
        timeline
    }

    /// Lets frames go on to the end of `course`, and no further. That must continue the last course or jump, or the
    /// last [`branch`](Self::branch). Until it [stops following](Self::stop_following), it takes no orders.
    pub fn follow(&mut self, course: &Course) {
        let entries = course.trail.after(self.journal.entries.len());
        if !entries.is_empty() {
            self.archive.set_flown_by_bot();
        }
        entries.iter().for_each(|entry| self.foresight.note_order(&entry.order.action));
        self.journal.entries.extend(entries);
        self.horizon = Some(course.end);
    }

    /// Whether it follows a branch, and has caught up with it.
    pub fn has_caught_up(&self) -> bool {
        self.horizon.is_some_and(|end| self.game().tick() >= end)
    }

    /// Goes at once to where `branch` stands, and follows it from there. The recording becomes that of the branch.
    /// Returns whether that has another start, and so is a new flight.
    pub fn jump_to(&mut self, branch: &Branch) -> bool {
        self.set_rewinding(false);
        self.abandon_seek();
        self.abandon_run();
        self.flush_recording();
        let entries = branch.trail.after(0);
        let goal = Moment { game: Arc::clone(&branch.game), orders: entries.len() };
        let is_new = !self.origin.as_ref().is_some_and(|origin| Arc::ptr_eq(origin, &branch.start));
        self.was_rewound = branch.was_rewound;
        match self.last_on_the_way(&entries, goal.tick()).filter(|_| !is_new) {
            Some(fork) => self.go_back_to(fork),
            None => self.start_again(branch),
        }
        self.history.push(self.present.clone());
        // What lay between was not flown here, so a rewind must jump over it too.
        self.present.odometer.stalls += 1;
        (self.journal.entries, self.journal.playback, self.present.moment) = (entries, None, goal);
        self.history.push(self.present.clone());
        if branch.was_flown_by_bot {
            self.archive.set_flown_by_bot();
        }
        self.horizon = Some(branch.game.tick());
        self.pace.forget_predictions();
        is_new
    }

    /// The flight as it stands, for something else to fly on.
    pub fn branch(&mut self) -> Branch {
        self.abandon_run();
        let (game, mut trail) = (Arc::clone(&self.present.moment.game), Trail::default());
        if self.origin.is_some() {
            trail.extend(self.journal.entries()[..self.present.moment.orders].iter().cloned());
        }
        Branch {
            start: self.origin.clone().unwrap_or_else(|| Arc::clone(&game)),
            game,
            trail,
            played: None,
            was_rewound: self.was_rewound,
            was_flown_by_bot: self.archive.was_flown_by_bot,
            draft: self.archive.draft.clone(),
        }
    }

    /// Whether a bot has given any of the flight's orders.
    pub fn was_flown_by_bot(&self) -> bool {
        self.archive.was_flown_by_bot
    }

    /// The latest moment at hand through which a flight of those orders, to that `end`, passes too.
    fn last_on_the_way(&self, entries: &[JournalEntry], end: Tick) -> Option<Snapshot> {
        let shared =
            self.journal.entries.iter().zip(entries).take_while(|(ours, theirs)| ours == theirs).count();
        let is_on_the_way = |moment: &Moment| {
            moment.orders <= shared
                && moment.tick() <= entries.get(moment.orders).map_or(end, |next| next.tick)
        };
        let at_hand = self.history.snapshots().iter().chain([&self.present]);
        at_hand.rev().find(|snapshot| is_on_the_way(&snapshot.moment)).cloned()
    }

    fn go_back_to(&mut self, fork: Snapshot) {
        if fork.moment.position() != self.present.moment.position() {
            self.history.forget_after(fork.moment.position());
            self.present = fork;
            self.archive.rewind_to(&self.present.moment, &self.journal.entries);
        }
    }

    fn start_again(&mut self, branch: &Branch) {
        self.origin = Some(Arc::clone(&branch.start));
        self.present.moment = Moment { game: Arc::clone(&branch.start), orders: 0 };
        self.history.keep_first(0);
        self.archive.was_flown_by_bot = branch.was_flown_by_bot;
        self.archive.restart_recording(&self.present.moment, self.was_rewound);
    }
}
