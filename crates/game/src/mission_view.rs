//! A mission as the screen sees it.

use crate::condition::{Measure, Test};
use crate::mission::holds;
use crate::state::{MISSION_CRAFT, Progress};
use crate::{Game, Mission, ObjectId, Outcome, Par, SiteId, seconds_in, solution};

/// A look at the mission under way. In its texts, `{forward}` and the like stand for the player's keys.
#[derive(Clone, Copy)]
pub struct MissionView<'a> {
    game: &'a Game,
    spec: &'a Mission,
    progress: &'a Progress,
}

/// One goal of a mission.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalView<'a> {
    /// The goal in a few words.
    pub text: &'a str,
    /// Whether it has been met.
    pub met: bool,
    /// Whether it is the one to work on now.
    pub current: bool,
    /// Where the craft must be, if the goal says.
    pub zone: Option<Zone>,
    /// The site that it names.
    pub site: Option<SiteId>,
}

/// A circle round a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// The body.
    pub object: ObjectId,
    /// From its centre, m.
    pub radius: f64,
}

impl Game {
    /// The scene's mission, if it has one.
    pub fn mission(&self) -> Option<MissionView<'_>> {
        Some(MissionView {
            game: self,
            spec: self.scenario.mission.as_ref()?,
            progress: self.state.mission.as_ref()?,
        })
    }
}

impl<'a> MissionView<'a> {
    /// What the mission is about.
    pub fn briefing(self) -> Option<&'a str> {
        self.spec.briefing.as_deref()
    }

    /// The advice that fits what the craft is doing now.
    pub fn prompt(self) -> Option<&'a str> {
        let (craft, now) =
            (self.game.craft(MISSION_CRAFT).filter(|_| !self.is_over())?, self.progress.goals_met());
        let mut prompts =
            self.spec.goals.get(now)?.prompts.iter().zip(&self.progress.present_goal()?.prompts);
        prompts.find(|(_, check)| holds(check, craft)).map(|(prompt, _)| &*prompt.text)
    }

    /// Every goal, in order.
    pub fn goals(self) -> impl Iterator<Item = GoalView<'a>> {
        self.spec.goals.iter().zip(self.progress.goals()).enumerate().map(move |(index, (goal, checks))| {
            let zone = checks.goal.tests.iter().find_map(|test| {
                let (Test::Within(Measure::Distance, [_, greatest]), Some(object), None) =
                    (test, checks.goal.target, checks.goal.site)
                else {
                    return None;
                };
                let surface =
                    object.celestial().and(self.game.object(object)).map_or(0.0, |ground| ground.radius());
                Some(Zone { object, radius: surface + greatest })
            });
            let met = self.progress.goals_met();
            GoalView {
                text: &goal.text,
                met: index < met,
                current: index == met && !self.is_over(),
                zone,
                site: checks.goal.site,
            }
        })
    }

    /// Seconds until the time limit, if there is one.
    pub fn time_left(self) -> Option<f64> {
        let now = self.progress.end().map_or(self.game.tick(), |(tick, _)| tick);
        self.spec.time_limit.map(|limit| (limit - seconds_in(now)).max(0.0))
    }

    /// Kilograms that may still be burnt, if there is a limit.
    pub fn propellant_left(self) -> Option<f64> {
        self.spec.propellant_limit.map(|limit| (limit - self.progress.burnt()).max(0.0))
    }

    /// Whether it has been completed or has failed.
    pub fn is_over(self) -> bool {
        self.progress.end().is_some()
    }

    /// How it ended. The first call after a success flies the mission's solution, to find the par.
    pub fn outcome(self) -> Option<Outcome> {
        let outcome = self.outcome_without_par()?;
        let fly = || {
            let solved = solution::fly(&self.game.scenario).ok()?.mission()?.outcome_without_par()?;
            solved.failure.is_none().then_some(Par { seconds: solved.seconds, propellant: solved.propellant })
        };
        let has_par = outcome.failure.is_none() && !self.progress.solution().is_empty();
        Some(Outcome { par: has_par.then(|| *self.game.par.get_or_init(fly)).flatten(), ..outcome })
    }

    /// The same at once, with no par.
    pub fn outcome_without_par(self) -> Option<Outcome> {
        let (tick, failure) = self.progress.end()?;
        let failure = failure.map(str::to_owned);
        Some(Outcome {
            failure,
            seconds: seconds_in(tick),
            propellant: self.progress.burnt(),
            par: None,
            assisted: self.progress.is_assisted(),
        })
    }
}
