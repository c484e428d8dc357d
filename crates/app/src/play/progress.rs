//! What the game remembers of the player from one start to the next, besides the settings.

use std::collections::BTreeMap;
use std::path::Path;

use periapse_menu::{Key, Layout};
use periapse_view::Best;
use serde::{Deserialize, Serialize};

use crate::home::{read_or_default, write_text};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Progress {
    /// The quickest pass of each mission, by its title, which a save of it keeps too.
    missions: BTreeMap<String, Pass>,
    /// The longest survival in each arcade scene, s.
    survival: BTreeMap<String, f64>,
    /// What each key types, for systems that tell only when it is pressed.
    key_caps: BTreeMap<String, char>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pass {
    time: f64,
    propellant: f64,
}

/// Something to be remembered if it is the best so far.
#[derive(Clone, Copy, Debug)]
pub(super) enum Achievement {
    Passed(Best),
    Survived(f64),
}

impl Progress {
    pub(super) fn read(file: &Path) -> Result<Self, String> {
        read_or_default(file, |text| toml::from_str(text).map_err(|error| error.to_string()))
    }

    /// Makes a change here and in the file, which another running game may have added to.
    pub(super) fn update(&mut self, file: &Path, change: impl Fn(&mut Self)) -> Result<(), String> {
        change(self);
        let mut stored = Self::read(file)?;
        change(&mut stored);
        write_text(file, &toml::to_string(&stored).map_err(|error| error.to_string())?)
    }

    pub(super) fn note(&mut self, title: &str, achievement: Achievement) {
        match achievement {
            Achievement::Passed(Best { time, propellant }) => {
                if self.missions.get(title).is_none_or(|best| time < best.time) {
                    self.missions.insert(title.into(), Pass { time, propellant });
                }
            }
            Achievement::Survived(time) => {
                let best = self.survival.entry(title.into()).or_default();
                *best = best.max(time);
            }
        }
    }

    pub(super) fn best_pass(&self, title: &str) -> Option<Best> {
        self.missions.get(title).map(|&Pass { time, propellant }| Best { time, propellant })
    }

    pub(super) fn best_survival(&self, title: &str) -> Option<Best> {
        self.survival.get(title).map(|&time| Best { time, propellant: 0.0 })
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
    use super::*;

    #[test]
    fn the_quickest_pass_and_the_longest_survival_are_kept() {
        let mut progress = Progress::default();
        for time in [30.0, 20.0, 25.0] {
            progress.note("Turn \"and\" stop", Achievement::Passed(Best { time, propellant: time / 2.0 }));
            progress.note("Arcade", Achievement::Survived(time));
        }
        let progress: Progress = toml::from_str(&toml::to_string(&progress).unwrap()).unwrap();
        assert_eq!(progress.best_pass("Turn \"and\" stop"), Some(Best { time: 20.0, propellant: 10.0 }));
        assert_eq!(progress.best_survival("Arcade").unwrap().time, 30.0);
        assert_eq!(progress.best_pass("Arcade"), None);
    }
}
