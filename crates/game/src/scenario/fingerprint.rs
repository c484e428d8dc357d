//! Telling whether two scenarios are one course.

use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::{Class, Presentation, digest};

/// A digest of all in a scenario that bears on a flight and its result. Texts, colours, art, the view, prompts, medals
/// and the solution are left out, so they can be mended without cutting a course off from its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Scenario {
    /// It is the same on every platform, and under every revision of the rules.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut bare = Self { title: None, description: None, view: Presentation::default(), ..self.clone() };
        for celestial in &mut bare.celestials {
            let look = &mut celestial.appearance;
            (look.colour, look.art) = (None, None);
            look.rings.clear();
            celestial.structures.iter_mut().for_each(|structure| structure.detail.clear());
        }
        bare.rocks.iter_mut().for_each(|rock| rock.colour = None);
        bare.classes.values_mut().for_each(strip_class);
        if let Some(mission) = &mut bare.mission {
            (mission.briefing, mission.debrief, mission.challenge) = (None, None, None);
            mission.solution.clear();
            mission.waves.iter_mut().for_each(|wave| wave.text = None);
            for goal in &mut mission.goals {
                goal.text.clear();
                goal.prompts.clear();
            }
        }
        Fingerprint(digest::of(&bare))
    }
}

fn strip_class(class: &mut Class) {
    (class.title, class.description, class.colour) = (None, None, None);
    class.detail.clear();
    class.stages.iter_mut().for_each(|stage| strip_class(&mut stage.class));
}
