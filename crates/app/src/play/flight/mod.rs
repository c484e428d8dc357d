//! One flight on the screen: its timeline, and the view of it.

mod drawing;
mod running;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use periapse_career::{Career, Dollars};
use periapse_game::{Berthing, Challenge, Craft, CraftId, Game, Order, SetupError};
use periapse_office::Office;
use periapse_scene::{Diagnostic, Scene, Source};
use periapse_timeline::{Branch, Timeline};
use periapse_view::View;

use super::bot::{Bot, BotCommand};
use super::clerk::title_of;
use super::progress::ToBeat;
use super::rivals::Rivals;
use super::watch::{Stamp, Watch, stamp};
use crate::home::Claim;
use crate::source;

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
    /// That of the source, from before it was read.
    source_stamp: Stamp,
    /// Of a career: its file, its screens, and whether those are shown in place of the flight.
    pub(super) career_file: Option<Rc<Claim>>,
    pub(super) office: Office,
    pub(super) is_in_office: bool,
    /// Whether it has had to leave its career's file to another game, and the player has yet to hear of that.
    pub(super) has_parted: bool,
    /// Whether time is running to the next moment that needs the player.
    pub(super) is_skipping: bool,
    /// What the player has last been told that propellant costs.
    pub(super) named_price: Option<Dollars>,
    simulation_time: Duration,
}

impl Flight {
    pub(super) fn open(name_or_path: &Path, bot: Option<BotCommand>) -> Result<Self, Diagnostic> {
        let source_stamp = stamp(name_or_path);
        let source = source::open(name_or_path)?;
        let watch = Watch::of(name_or_path, &source);
        let is_challenge = matches!(&source, Source::Scene(scene)
            if scene.scenario.challenge().is_some());
        let is_resumed = matches!(source, Source::Save(_) | Source::Recording(_));
        let flight = match bot {
            None if !is_challenge => Self::of(Timeline::open(source)?, watch),
            bot => Self::of_branch(Branch::open(source)?, watch, bot),
        };
        Ok(Self { is_resumed, source: Some(name_or_path.into()), source_stamp, ..flight })
    }

    /// A career that has just been founded, and is to be kept in that file.
    pub(super) fn of_career(game: Game, file: Claim) -> Self {
        Self { is_resumed: true, career_file: Some(file.into()), ..Self::of(Timeline::new(game), None) }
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
            source_stamp: None,
            career_file: None,
            office: Office::default(),
            is_in_office: false,
            has_parted: false,
            is_skipping: false,
            named_price: None,
            simulation_time: Duration::ZERO,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub(super) fn career(&self) -> Option<Career<'_>> {
        Career::of(self.game())
    }

    pub(super) fn career_path(&self) -> Option<&Path> {
        self.career_file.as_deref().map(Claim::path)
    }

    /// Whether the file that it was opened from has been written since.
    pub(super) fn is_behind_source(&self) -> bool {
        self.source.as_deref().is_some_and(|source| stamp(source) != self.source_stamp)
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
}
