//! A mission as the screen sees it.

use crate::condition::{Measure, Test};
use crate::mission::{holds, subject};
use crate::state::{MISSION_CRAFT, Progress};
use crate::{
    Anchor, Challenge, Craft, CraftId, DVec2, Game, Mission, ObjectId, Order, Outcome, Par, SiteId, Split,
    seconds_in, solution,
};

/// A look at the mission under way. In its texts, `{forward}` and the like stand for the player's keys.
#[derive(Clone, Copy)]
pub struct MissionView<'a> {
    game: &'a Game,
    own: CraftId,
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
    /// Whether it can be met now. Of goals that go in any order, several can.
    pub current: bool,
    /// Where the craft must be, if the goal says.
    pub zone: Option<Zone>,
    /// The site that it names.
    pub site: Option<SiteId>,
    /// The body that it speaks of: its target, or else the craft to dock with, or one to destroy.
    pub target: Option<ObjectId>,
    /// What its gate and its region are fixed to.
    pub anchor: Anchor,
    /// The posts to pass between, if it is a gate.
    pub gate: Option<[DVec2; 2]>,
    /// The corners of the region to be in, if it has one.
    pub region: Option<&'a [DVec2]>,
}

/// What a prompt may depend on that the game does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// Whether the map is open.
    pub is_map: bool,
    /// Whether time runs faster than real time.
    pub is_warped: bool,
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
    /// The scene's mission, or else the [assignment](Craft::assignment) of the player's craft.
    pub fn mission(&self) -> Option<MissionView<'_>> {
        match self.scenario.mission.as_ref().zip(self.state.mission.as_ref()) {
            Some((spec, progress)) => Some(MissionView { game: self, own: MISSION_CRAFT, spec, progress }),
            None => self.craft(self.player()?)?.assignment(),
        }
    }
}

impl<'a> Craft<'a> {
    /// The mission that has been [set](crate::Overseer::assign) for it, or for one of its stages.
    pub fn assignment(self) -> Option<MissionView<'a>> {
        let game = self.game;
        let is_own =
            |id: CraftId| id == self.id() || game.craft(id).is_some_and(|it| it.lead().id() == self.id());
        let found = game.state.assignments.iter().find(|assignment| is_own(assignment.craft))?;
        Some(MissionView { game, own: found.craft, spec: &found.mission, progress: &found.progress })
    }
}

impl<'a> MissionView<'a> {
    /// What the mission is about.
    pub fn briefing(self) -> Option<&'a str> {
        self.spec.briefing.as_deref()
    }

    /// Its ranking and medals, if it is a challenge.
    pub fn challenge(self) -> Option<Challenge> {
        self.spec.challenge
    }

    /// The advice that fits what the craft is doing now, in real time and with the map closed.
    pub fn prompt(self) -> Option<&'a str> {
        self.prompt_on(Screen::default())
    }

    /// The same on any screen.
    pub fn prompt_on(self, screen: Screen) -> Option<&'a str> {
        let craft = subject(self.game, self.spec, self.own).filter(|_| !self.is_over())?;
        let mut prompts = self.progress.open_goals().flat_map(|goal| {
            let specs = self.spec.goals.get(goal).into_iter().flat_map(|spec| &spec.prompts);
            specs.zip(&self.progress.goals()[goal].prompts)
        });
        let (prompt, _) = prompts.find(|(prompt, check)| {
            prompt.map.is_none_or(|wanted| wanted == screen.is_map)
                && prompt.warped.is_none_or(|wanted| wanted == screen.is_warped)
                && holds(check, craft)
        })?;
        Some(&prompt.text)
    }

    /// Every goal, in order.
    pub fn goals(self) -> impl Iterator<Item = GoalView<'a>> {
        let open: Vec<_> = self.progress.open_goals().filter(|_| !self.is_over()).collect();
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
            let named = checks.goal.tests.iter().find_map(|test| match *test {
                Test::DockedTo(host, _) => Some(host.into()),
                Test::Gone(id) => self.game.object(id).map(|_| id),
                _ => None,
            });
            GoalView {
                text: &goal.text,
                met: self.progress.is_met(index),
                current: open.contains(&index),
                zone,
                site: checks.goal.site,
                target: checks.goal.target.or(named),
                anchor: checks.goal.anchor(),
                gate: checks.goal.gate().copied(),
                region: checks.goal.region.as_ref().map(|region| region.vertices()),
            }
        })
    }

    /// The orders of its solution.
    pub fn solution(self) -> impl Iterator<Item = &'a Order> {
        self.progress.solution().iter().map(|(_, order)| order)
    }

    /// The goals that have been met, in the order in which they were.
    pub fn splits(self) -> &'a [Split] {
        self.progress.splits()
    }

    /// The craft whose loss fails it, besides the first.
    pub fn protected(self) -> &'a [CraftId] {
        self.progress.protected()
    }

    /// Kilograms burnt so far.
    pub fn burnt(self) -> f64 {
        self.progress.burnt()
    }

    /// Hit points that may still be lost, if there is a limit.
    pub fn damage_left(self) -> Option<f64> {
        self.spec.damage_limit.map(|limit| (limit - self.progress.damage()).max(0.0))
    }

    /// Whether an autopilot has flown any of it. Holds and stopping a spin do not count.
    pub fn is_assisted(self) -> bool {
        self.progress.is_assisted()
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
