//! What the game remembers of the player from one start to the next, besides the settings.

use std::collections::BTreeMap;

use periapse_game::Outcome;
use periapse_menu::{Key, Layout};
use periapse_scene::Number;
use periapse_view::{Best, HighScore};
use serde::{Deserialize, Serialize};

use crate::home::{Claim, Home, read_or_default, write_text};

/// The rows of a table of high scores.
const HIGH_SCORES: usize = 10;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Progress {
    /// The best pass of each mission, by its title, which a save of it keeps too.
    missions: BTreeMap<String, Pass>,
    /// The longest survival in each arcade scene, s.
    survival: BTreeMap<String, Number<f64>>,
    /// The best games of each storm, from the best.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    storms: BTreeMap<String, Vec<StormGame>>,
    /// What each key types, for systems that tell only when it is pressed.
    key_caps: BTreeMap<String, char>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pass {
    time: Number<f64>,
    propellant: Number<f64>,
    /// Format 1 kept none.
    score: Option<Number<u32>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StormGame {
    score: Number<u32>,
    wave: Number<u32>,
}

/// Something to be remembered if it is among the best so far.
#[derive(Clone, Debug)]
pub(super) enum Achievement {
    Passed(Outcome),
    Survived(f64),
    Stormed { score: u32, wave: u32 },
}

/// The earlier results of one scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ToBeat {
    pub(super) best: Option<Best>,
    pub(super) score: Option<u32>,
    pub(super) high_scores: Vec<HighScore>,
}

impl Progress {
    pub(super) fn read(home: &Home) -> Result<Self, String> {
        read_or_default(&home.progress_file(), |text| text.deserialize().map_err(|fault| fault.to_string()))
    }

    /// Makes a change here and in the file, which another running game may have added to.
    pub(super) fn update(&mut self, home: &Home, change: impl Fn(&mut Self)) -> Result<(), String> {
        change(self);
        let claim = Claim::wait_for(home, home.progress_file());
        let mut stored = Self::read(home)?;
        change(&mut stored);
        write_text(claim.path(), &toml::to_string(&stored).map_err(|error| error.to_string())?)
    }

    pub(super) fn note(&mut self, title: &str, achievement: &Achievement) {
        match *achievement {
            Achievement::Passed(ref outcome) => {
                // Both are scored against today's par. Of equal scores the quicker is the better.
                let scored = |Pass { time, propellant, .. }| {
                    let mut outcome = outcome.clone();
                    (outcome.seconds, outcome.propellant) = (time.0, propellant.0);
                    Pass { time, propellant, score: Some(Number(outcome.score())) }
                };
                let pass = scored(Pass {
                    time: Number(outcome.seconds),
                    propellant: Number(outcome.propellant),
                    score: None,
                });
                let best = self.missions.get(title).copied().map(scored);
                let best = best.filter(|best| (best.score, -best.time.0) >= (pass.score, -pass.time.0));
                self.missions.insert(title.into(), best.unwrap_or(pass));
            }
            Achievement::Survived(time) => {
                let best = self.survival.entry(title.into()).or_default();
                best.0 = best.0.max(time);
            }
            Achievement::Stormed { score, wave } => {
                let (score, wave) = (Number(score), Number(wave));
                let table = self.storms.entry(title.into()).or_default();
                table.insert(table.partition_point(|game| game.score >= score), StormGame { score, wave });
                table.truncate(HIGH_SCORES);
            }
        }
    }

    pub(super) fn to_beat(&self, title: &str, is_mission: bool) -> ToBeat {
        let pass = self.missions.get(title).filter(|_| is_mission);
        let survival = self
            .survival
            .get(title)
            .filter(|_| !is_mission)
            .map(|&Number(time)| Best { time, propellant: 0.0 });
        let high_scores = self.storms.get(title).into_iter().flatten().map(|game| {
            let mut row = HighScore::default();
            (row.score, row.wave) = (game.score.0, game.wave.0);
            row
        });
        ToBeat {
            best: pass.map(|pass| Best { time: pass.time.0, propellant: pass.propellant.0 }).or(survival),
            score: pass.and_then(|pass| Some(pass.score?.0)),
            high_scores: high_scores.collect(),
        }
    }

    pub(super) fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        for (key, &character) in
            self.key_caps.iter().filter_map(|(name, cap)| Some((Key::from_name(name)?, cap)))
        {
            layout.learn(key, character);
        }
        layout
    }

    pub(super) fn note_key(&mut self, key: Key, character: char) {
        self.key_caps.insert(key.name().into(), character);
    }
}

#[cfg(test)]
mod tests {
    use periapse_game::Game;
    use periapse_scene::Source;

    use super::*;

    const LESSON: &str = "Turn \"and\" stop";

    /// A pass of the first lesson, in these multiples of its par.
    fn pass(time: f64, propellant: f64) -> Outcome {
        let Ok(Source::Scene(scene)) = Source::open("mission-turn") else { panic!("no first lesson") };
        let mut outcome = Game::fly_solution(&scene.scenario).unwrap().mission().unwrap().outcome().unwrap();
        (outcome.seconds, outcome.propellant) = (time * outcome.seconds, propellant * outcome.propellant);
        outcome
    }

    fn stored(progress: &Progress) -> Progress {
        toml::from_str(&toml::to_string(progress).unwrap()).unwrap()
    }

    #[test]
    fn the_best_score_is_kept_though_another_pass_was_quicker() {
        let mut progress = Progress::default();
        for (time, propellant) in [(2.0, 2.0), (1.25, 1.0), (0.5, 4.0)] {
            progress.note(LESSON, &Achievement::Passed(pass(time, propellant)));
        }
        let ToBeat { best, score, .. } = stored(&progress).to_beat(LESSON, true);
        assert_eq!((best.unwrap().time, score), (pass(1.25, 1.0).seconds, Some(90)));
    }

    #[test]
    fn the_longest_survival_and_the_ten_best_storms_are_kept() {
        let mut progress = Progress::default();
        for number in [3, 12, 1, 7, 9, 2, 11, 5, 8, 4, 10, 6] {
            progress.note("Arcade", &Achievement::Survived(number.into()));
            progress.note("Storm", &Achievement::Stormed { score: 100 * number, wave: number });
        }
        let progress = stored(&progress);
        assert_eq!(progress.to_beat("Arcade", false).best.unwrap().time, 12.0);
        assert_eq!(progress.to_beat("Arcade", true), ToBeat::default());
        let waves: Vec<_> =
            progress.to_beat("Storm", false).high_scores.iter().map(|game| game.wave).collect();
        assert_eq!(waves, [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    }

    #[test]
    fn a_file_of_format_1_keeps_its_results_and_a_worse_pass_only_scores_them() {
        let Outcome { seconds: time, propellant, .. } = pass(1.0, 2.0);
        let file = format!(
            "[missions.{LESSON:?}]\ntime = {time:?}\npropellant = {propellant:?}\n\n\
             [missions.Dock]\ntime = 80.5\npropellant = 12.0\n\n[survival]\nArcade = 41.25\n\n[key_caps]\nW = \"z\"\n"
        );
        let mut progress: Progress = toml::from_str(&file).unwrap();
        progress.note(LESSON, &Achievement::Passed(pass(0.9, 5.0)));
        let progress = stored(&progress);
        let [lesson, dock] = [LESSON, "Dock"].map(|title| progress.to_beat(title, true));
        assert_eq!((lesson.best, lesson.score), (Some(Best { time, propellant }), Some(75)));
        assert_eq!((dock.best, dock.score), (Some(Best { time: 80.5, propellant: 12.0 }), None));
        assert_eq!(progress.to_beat("Arcade", false).best.unwrap().time, 41.25);
        assert_eq!(progress.key_caps["W"], 'z');
    }
}
