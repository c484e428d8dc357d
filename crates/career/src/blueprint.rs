//! A design, as a career builds it.

use std::collections::BTreeMap;

use periapse_design::{Design, Role, Survey};
use periapse_game::Class;
use periapse_scene::PartCatalogue;
use serde::{Deserialize, Serialize};

/// A class, and the parts that each of its stages is made of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blueprint {
    pub(crate) class: Class,
    /// For each of [`Class::parts`], how many of each kind. One that is stretched counts as its share of lengths.
    pub(crate) members: Vec<BTreeMap<String, f64>>,
    delta_v: f64,
}

impl Blueprint {
    /// That of a design, or why it cannot be built. `payload` gives the design that a payload's name stands for.
    pub fn of(design: &Design, payload: &dyn Fn(&str) -> Option<Design>) -> Result<Self, String> {
        let survey = Survey::of(design, None);
        survey.fault().map_or(Ok(()), |fault| Err(format!("it cannot fly: {}", fault.trouble)))?;
        let mut members = Vec::new();
        for stage in survey.staging.stages() {
            let mut kinds = BTreeMap::new();
            for part in stage.parts.iter().map(|&index| &design.parts[index]) {
                if part.kind.role == Role::Payload {
                    let carried =
                        payload(&part.kind.name).map(|design| Self::of(&design, payload)).transpose()?;
                    // A class that extends a design has figures which its parts did not pay for.
                    let carried = carried.filter(|carried| {
                        let mut named = part.kind.class().clone();
                        (named.title, named.description) = (carried.class.title.clone(), None);
                        carried.class == named
                    });
                    members.extend(
                        carried
                            .ok_or_else(|| format!("{} is not built from parts", part.kind.title()))?
                            .members,
                    );
                } else if PartCatalogue::default().kind(&part.kind.name) == Some(&part.kind) {
                    *kinds.entry(part.kind.name.clone()).or_default() += part.stretch();
                } else {
                    return Err(format!(
                        "{} is a part of your own, which a career does not sell",
                        part.kind.title()
                    ));
                }
            }
            members.extend((!kinds.is_empty()).then_some(kinds));
        }
        let (class, figures) = survey.class.zip(survey.figures).ok_or("it has no parts")?;
        Ok(Self { class, members, delta_v: figures.delta_v })
    }

    /// What it is called.
    pub fn title(&self) -> &str {
        self.class.title.as_deref().unwrap_or("Ship")
    }

    /// What it flies as.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// With full tanks and holds, m/s.
    pub fn delta_v(&self) -> f64 {
        self.delta_v
    }
}
