//! The built-in scenes, classes, parts, missions and worlds of Periapse, as the TOML text that players could write.
//!
//! Every `.toml` file in the package's folders of those names is embedded. A number at the start of a file's name
//! sets its place in the list, and is no part of its name.

/// One embedded file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asset {
    /// What the command line and other files call it.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
}

/// The scenes for free flight.
pub const SCENES: &[Asset] = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));

/// The missions, easiest first. Each is a scene too.
pub const MISSIONS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/missions.rs"));

/// The challenges, easiest first. Each is a mission too.
pub const CHALLENGES: &[Asset] = include!(concat!(env!("OUT_DIR"), "/challenges.rs"));

/// The classes of ship and station.
pub const CLASSES: &[Asset] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

/// The ships that were built in the shipyard, from the smallest. Each is a class too.
pub const DESIGNS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/designs.rs"));

/// The shipyard's kinds of part. A file holds several.
pub const PARTS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

/// The shipyard's lessons. Each has the name of the mission that it leads to.
pub const LESSONS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// The terms of a career: its prices, stations, ladder and contracts.
pub const CHARTER: &str = include_str!("../career/charter.toml");

/// What a career's contracts ask. Each is a scene with gaps, which the charter fills in.
pub const JOBS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/jobs.rs"));

/// The catalogue of stars, planets and moons, outwards from the Sun. A world may have the name of a scene.
pub const WORLDS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/worlds.rs"));

/// The text of the scene, mission or challenge of that name.
pub fn scene(name: &str) -> Option<&'static str> {
    SCENES.iter().chain(MISSIONS).chain(CHALLENGES).find(|asset| asset.name == name).map(|asset| asset.text)
}

/// The text of the class or design of that name.
pub fn class(name: &str) -> Option<&'static str> {
    CLASSES.iter().chain(DESIGNS).find(|asset| asset.name == name).map(|asset| asset.text)
}
