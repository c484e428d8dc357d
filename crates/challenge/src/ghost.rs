//! A run as a trace of places, which needs no rules to play, and so outlives them.

use periapse_game::{
    CraftId, DVec2, Fingerprint, Game, Outcome, Ranking, Scenario, Solution, Split, TICKS_PER_SECOND, Tick,
    seconds_in,
};
use periapse_geometry::wrap_angle;
use serde::{Deserialize, Serialize};

/// The newest layout of a ghost's file.
const FORMAT: u32 = 1;
/// Ticks between samples. A straight line between two strays by a t²/8: 3 cm under 25 m/s².
const SAMPLE_TICKS: Tick = 12;
/// A run too long for this many is sampled less often.
const MOST_SAMPLES: Tick = 20_000;

/// Why a run is ranked apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what was used")]
pub enum Practice {
    Autopilot,
    Bot,
    Rewind,
}

impl Practice {
    /// What was used, as in "flown with ...".
    pub fn words(self) -> &'static str {
        match self {
            Self::Autopilot => "an autopilot",
            Self::Bot => "a bot",
            Self::Rewind => "rewind",
        }
    }
}

/// A completed run of one course.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    format: u32,
    course: Fingerprint,
    seconds: f64,
    propellant: f64,
    practice: Option<Practice>,
    splits: Vec<Split>,
    sample_ticks: Tick,
    /// From the start: x and y in the scene's frame, the heading, and whether the main engines burn.
    samples: Vec<(f64, f64, f32, bool)>,
}

/// Where a ghost is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// In the scene's frame, m.
    pub position: DVec2,
    /// Radians.
    pub heading: f64,
    /// Whether its main engines burn.
    pub is_burning: bool,
}

impl Ghost {
    /// That of a mission's own solution, if it has one that completes it.
    pub fn of_solution(scenario: &Scenario) -> Option<Self> {
        let Solution { mut game, end, .. } = Solution::of(scenario).ok()??;
        Self::trace(&mut game, end, Game::advance_until)
    }

    /// Watches a game from its start, while `advance` takes it to one tick after another. None if it has not completed
    /// its mission by the tick `end`.
    pub(crate) fn trace(
        game: &mut Game,
        end: Tick,
        mut advance: impl FnMut(&mut Game, Tick),
    ) -> Option<Self> {
        let (sample_ticks, mut samples) = (SAMPLE_TICKS.max(end.div_ceil(MOST_SAMPLES)), Vec::new());
        // The mission is judged as time leaves a tick, so the last sample lies beyond its end.
        for tick in (0..=end / sample_ticks + 1).map(|count| count * sample_ticks) {
            advance(game, tick);
            game.take_events();
            samples.extend(sample(game));
        }
        let mission = game.mission()?;
        let Outcome { seconds, propellant, assisted, .. } =
            mission.outcome_without_par().filter(|outcome| outcome.failure.is_none())?;
        Some(Self {
            format: FORMAT,
            course: game.scenario().fingerprint(),
            seconds,
            propellant,
            practice: assisted.then_some(Practice::Autopilot),
            splits: mission.splits().to_vec(),
            sample_ticks,
            samples,
        })
    }

    /// Marks it as practice, unless it is already.
    pub(crate) fn or_practice(self, practice: Option<Practice>) -> Self {
        Self { practice: self.practice.or(practice), ..self }
    }

    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |error| format!("it is damaged: {error}");
        match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format {
            ..=FORMAT => serde_json::from_slice(bytes).map_err(damaged),
            format => Err(format!("it is of format {format}, and this release reads format {FORMAT}")),
        }
    }

    pub(crate) fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a ghost is plain data")
    }

    /// The course that it flew.
    pub fn course(&self) -> Fingerprint {
        self.course
    }

    /// Its time in seconds, or its propellant in kilograms.
    pub fn figure(&self, ranking: Ranking) -> f64 {
        ranking.choose(self.seconds, self.propellant)
    }

    /// Why it is ranked apart, if it is.
    pub fn practice(&self) -> Option<Practice> {
        self.practice
    }

    /// Its goals, in the order in which it met them.
    pub fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// Where it was so many seconds after the start. None once it has finished.
    pub fn pose_at(&self, seconds: f64) -> Option<Pose> {
        let place = seconds * f64::from(TICKS_PER_SECOND) / self.sample_ticks as f64;
        let &[before, after] = self.samples.get(place as usize..)?.first_chunk()?;
        let (from, turn) = (f64::from(before.2), wrap_angle(f64::from(after.2) - f64::from(before.2)));
        (seconds <= self.seconds + seconds_in(1)).then(|| Pose {
            position: DVec2::new(before.0, before.1).lerp(DVec2::new(after.0, after.1), place.fract()),
            heading: from + turn * place.fract(),
            is_burning: before.3,
        })
    }
}

fn sample(game: &Game) -> Option<(f64, f64, f32, bool)> {
    let craft = game.craft(CraftId(0))?;
    // Centimetres are enough to draw, and keep the file short.
    let position = (craft.motion().position * 100.0).round() / 100.0;
    let is_burning = craft.engines() > 0.0 || craft.controls().forward > 0.0 && !craft.controls().fine;
    Some((position.x, position.y, craft.motion().heading as f32, is_burning))
}
