//! The terms that a career is played under. It keeps its own copy, so that no later release changes a career in hand.

use std::collections::BTreeMap;
use std::path::Path;

use periapse_design::Dollars;
use periapse_game::Class;
use periapse_scene::{DesignFile, PartCatalogue, Source, built_in};
use serde::{Deserialize, Serialize};

use crate::template::Values;
use crate::{Blueprint, Skill};

/// `assets/career/charter.toml`, and a copy of all that it names.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Charter {
    pub(crate) scene: String,
    pub(crate) home: Home,
    pub(crate) money: Dollars,
    /// Dollars for each kilogram.
    pub(crate) pad_propellant: f64,
    pub(crate) sale_share: f64,
    pub(crate) hand_bonus: f64,
    /// The kinds of part that need no first.
    pub(crate) parts: Vec<String>,
    holds: Vec<String>,
    #[serde(rename = "station")]
    pub(crate) stations: Vec<Station>,
    #[serde(rename = "first")]
    pub(crate) firsts: Vec<Listing>,
    #[serde(rename = "contract")]
    pub(crate) contracts: Vec<Listing>,

    #[serde(default)]
    pub(crate) catalogue: BTreeMap<String, PartTerms>,
    #[serde(default)]
    pub(crate) stock: Vec<(String, Blueprint)>,
    #[serde(default)]
    pub(crate) classes: BTreeMap<String, Class>,
    #[serde(default)]
    pub(crate) jobs: BTreeMap<String, String>,
}

/// Where the pad is.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Home {
    pub(crate) world: String,
    pub(crate) site: String,
}

/// A kind of part, at its least length.
#[derive(Serialize, Deserialize)]
pub(crate) struct PartTerms {
    pub(crate) title: String,
    pub(crate) price: f64,
    pub(crate) commands: bool,
    /// The freight that it holds, kg.
    pub(crate) hold: f64,
}

/// A public station.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Station {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) around: String,
    pub(crate) radius_km: f64,
    pub(crate) angle_deg: f64,
    /// Dollars for each kilogram.
    pub(crate) lift: f64,
    pub(crate) propellant: f64,
    /// The first after which it builds ships.
    pub(crate) opens_with: String,
    /// Whether it is not even there until then.
    #[serde(default, rename = "unbuilt")]
    pub(crate) is_unbuilt: bool,
}

/// A first, or a kind of contract.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Listing {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) after: Vec<String>,
    pub(crate) job: String,
    pub(crate) with: Values,
    pub(crate) draw: BTreeMap<String, [f64; 3]>,
    pub(crate) pay: Dollars,
    /// Dollars more for each unit of a value.
    pub(crate) pay_for: BTreeMap<String, f64>,
    pub(crate) ships: Vec<String>,
    /// The station that it starts from. With none it is the pad.
    pub(crate) yard: Option<String>,
    /// Kinds of part, of which the ship must have one.
    pub(crate) needs: Vec<String>,
    pub(crate) needs_station: bool,
    pub(crate) needs_weapons: bool,
    /// Whether the ship is the client's afterwards.
    pub(crate) hands_over: bool,
    pub(crate) lends: bool,
    #[serde(rename = "standing")]
    pub(crate) is_standing: bool,
    /// Whether its plan calls on the autopilot that it unlocks, so that the player must fly that step.
    #[serde(rename = "by_hand")]
    pub(crate) is_by_hand: bool,
    // What a first unlocks.
    pub(crate) parts: Vec<String>,
    pub(crate) autopilots: Vec<Skill>,
    #[serde(rename = "grant")]
    pub(crate) grants: Vec<Grant>,
}

/// A ship that a first gives, docked at a station.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grant {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) at: String,
}

impl Charter {
    /// That of a career which begins today.
    pub(crate) fn built_in() -> Self {
        let mut charter: Self =
            toml::from_str(periapse_assets::CHARTER).expect("the built-in charter is sound");
        let parts = PartCatalogue::default();
        for kind in parts.kinds() {
            let hold = if charter.holds.contains(&kind.name) { kind.class().dry_mass } else { 0.0 };
            let terms = PartTerms {
                title: kind.title().into(),
                price: kind.cost,
                commands: kind.role.commands(),
                hold,
            };
            charter.catalogue.insert(kind.name.clone(), terms);
        }
        let design = |name: &str| Some(DesignFile::open(Path::new(name), &parts).ok()??.design().clone());
        let blueprint = |name: &str| {
            let mut blueprint = Blueprint::of(&design(name)?, &design).ok()?;
            blueprint.class.description = Some(built_in(name).ok()?.heading().1);
            Some((name.to_owned(), blueprint))
        };
        charter.stock = periapse_assets::DESIGNS.iter().filter_map(|asset| blueprint(asset.name)).collect();

        let granted = charter.firsts.iter().flat_map(|first| &first.grants).map(|grant| &grant.class);
        let class = |name: &String| match Source::open(name) {
            Ok(Source::Class(file)) => (name.clone(), file.class),
            _ => panic!("`{name}` is a built-in class"),
        };
        charter.classes =
            charter.stations.iter().map(|station| &station.class).chain(granted).map(class).collect();
        charter.jobs = periapse_assets::JOBS.iter().map(|job| (job.name.into(), job.text.into())).collect();
        charter
    }

    pub(crate) fn listing(&self, name: &str, is_first: bool) -> Option<&Listing> {
        if is_first { &self.firsts } else { &self.contracts }.iter().find(|listing| listing.name == name)
    }

    pub(crate) fn station(&self, name: &str) -> Option<&Station> {
        self.stations.iter().find(|station| station.name == name)
    }

    pub(crate) fn part_title<'a>(&'a self, kind: &'a str) -> &'a str {
        self.catalogue.get(kind).map_or(kind, |terms| &terms.title)
    }
}
