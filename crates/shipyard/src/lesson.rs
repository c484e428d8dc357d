//! Steps that lead a newcomer from an empty grid to a mission.

use periapse_design::{Design, Survey};
use serde::Deserialize;

/// A built-in lesson. It keeps no place of its own: the step that is shown is the first that the design does not meet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(skip)]
    mission: &'static str,
    #[serde(rename = "step")]
    steps: Vec<Task>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Task {
    pub(crate) text: String,
    /// The kind that the list points at.
    pub(crate) part: Option<String>,
    /// It is met once this many parts of that kind's category are aboard, so that any other of them will do.
    count: Option<usize>,
    /// It is met once the ship reaches orbit.
    #[serde(default)]
    orbit: bool,
    /// It is met once there is no problem.
    #[serde(default)]
    sound: bool,
}

impl Lesson {
    /// The one for a player who has built nothing.
    pub fn first() -> Self {
        Self::before(periapse_assets::LESSONS[0].name).expect("it is in the list")
    }

    /// The one that leads to the built-in mission of that name.
    pub fn before(mission: &str) -> Option<Self> {
        let asset = periapse_assets::LESSONS.iter().find(|lesson| lesson.name == mission)?;
        Some(Self { mission: asset.name, ..toml::from_str(asset.text).expect("a built-in lesson is sound") })
    }

    pub(crate) fn mission(&self) -> &'static str {
        self.mission
    }

    /// The step to do now, with its number and how many there are. `is_alike` says whether a part, by its place, is
    /// of the category of the kind that is named.
    pub(crate) fn step(
        &self,
        design: &Design,
        survey: &Survey,
        is_in_orbit: bool,
        is_alike: impl Fn(usize, &str) -> bool,
    ) -> (usize, usize, &Task) {
        let is_met = |task: &Task| match task.part.as_deref().zip(task.count) {
            Some((kind, count)) => {
                (0..design.parts.len())
                    .filter(|&it| survey.structure.is_aboard(it) && is_alike(it, kind))
                    .count()
                    >= count
            }
            None => task.orbit && is_in_orbit || task.sound && survey.problems.is_empty(),
        };
        let index = self.steps.iter().position(|task| !is_met(task)).unwrap_or(self.steps.len() - 1);
        (index + 1, self.steps.len(), &self.steps[index])
    }
}
