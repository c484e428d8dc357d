//! The scenes, missions, challenges, classes and worlds that come with the game.

use std::sync::Arc;

use periapse_assets::{CHALLENGES, CLASSES, DESIGNS, MISSIONS, SCENES, WORLDS};

use crate::diagnostic::{Diagnostic, suggest};
use crate::read::{Contents, read_file, world};
use crate::toml_file::Document;

/// Which list a built-in belongs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltInKind {
    /// A scene for free flight.
    Scene,
    /// A scene with goals.
    Mission,
    /// A class of ship or station.
    Class,
    /// A world of the catalogue, which only [`worlds`] and [`built_in_world`] give. It is no source by itself.
    World,
    /// A mission that is ranked, and raced against ghosts.
    Challenge,
    /// A class that is built from parts, and can be changed in the shipyard.
    Design,
}

/// One file embedded in the program. [`Source::open`](crate::Source::open) takes its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the command line and other files call it.
    pub name: &'static str,
    /// Which list it belongs in.
    pub kind: BuiltInKind,
    /// Its TOML.
    pub text: &'static str,
}

impl BuiltIn {
    /// Its title, or else its name, and its description, which may be empty.
    pub fn heading(&self) -> (String, String) {
        let index = worlds().position(|world| world == *self);
        if let Some(Ok(world)) = index.map(world) {
            return (world.celestial.name.clone(), world.description.clone());
        }
        let document = Document::decode(self.name, None, self.text.as_bytes());
        let (title, description) = match document.and_then(|document| read_file(&Arc::new(document))) {
            Ok(Contents::Scene(scenario, _)) => (scenario.title, scenario.description),
            Ok(Contents::Class(_, class, _)) => (class.title, class.description),
            Err(_) => (None, None),
        };
        (title.unwrap_or_else(|| self.name.to_owned()), description.unwrap_or_default())
    }
}

/// The scenes, then the missions and the challenges from the easiest, then the classes and the designs.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
    [
        (BuiltInKind::Scene, SCENES),
        (BuiltInKind::Mission, MISSIONS),
        (BuiltInKind::Challenge, CHALLENGES),
        (BuiltInKind::Class, CLASSES),
        (BuiltInKind::Design, DESIGNS),
    ]
    .into_iter()
    .flat_map(|(kind, assets)| {
        assets.iter().map(move |asset| BuiltIn { name: asset.name, kind, text: asset.text })
    })
}

/// The built-in of that name, or else a refusal with the nearest name.
pub fn built_in(name: &str) -> Result<BuiltIn, Diagnostic> {
    built_ins().find(|built_in| built_in.name == name).ok_or_else(|| {
        Diagnostic::new(name, "there is no such built-in scene or class")
            .with_help(suggest(name, built_ins().map(|built_in| built_in.name)))
    })
}

/// The catalogue of worlds, by the names that a scene's `world` key takes.
pub fn worlds() -> impl Iterator<Item = BuiltIn> {
    WORLDS.iter().map(|asset| BuiltIn { name: asset.name, kind: BuiltInKind::World, text: asset.text })
}

/// The world of that name, or else a refusal with the nearest name.
pub fn built_in_world(name: &str) -> Result<BuiltIn, Diagnostic> {
    worlds().find(|world| world.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Diagnostic::new(name, "the catalogue has no such world")
            .with_help(suggest(name, worlds().map(|world| world.name)))
    })
}
