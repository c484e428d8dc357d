//! From the names that people write to handles.

use std::collections::BTreeMap;

use periapse_physics::CelestialId;

use crate::{CelestialSpec, Class, CraftId, KeyPath, ObjectId, SetupError, Site, SiteId};

/// An index of a game's named bodies. In each lookup, `at` is where the name was written.
pub(crate) struct Names<'a> {
    bodies: BTreeMap<&'a str, ObjectId>,
    /// By [`CraftId`].
    classes: Vec<&'a Class>,
    celestials: &'a [CelestialSpec],
}

impl<'a> Names<'a> {
    /// Where several of `bodies` have one name, it means the last.
    pub(crate) fn new(
        bodies: impl Iterator<Item = (&'a str, ObjectId)>,
        classes: Vec<&'a Class>,
        celestials: &'a [CelestialSpec],
    ) -> Self {
        let mut names = Self { bodies: BTreeMap::new(), classes, celestials };
        names.bodies.extend(bodies);
        names
    }

    pub(crate) fn object(&self, at: KeyPath, name: &str) -> Result<ObjectId, SetupError> {
        self.of_kind(at, "body", name, Some)
    }

    pub(crate) fn craft(&self, at: KeyPath, name: &str) -> Result<CraftId, SetupError> {
        self.of_kind(at, "craft", name, ObjectId::craft)
    }

    pub(crate) fn celestial(&self, at: KeyPath, name: &str) -> Result<CelestialId, SetupError> {
        self.of_kind(at, "celestial", name, ObjectId::celestial)
    }

    /// The port of `target` that the key `port` of the table `at` names, if it names one.
    pub(crate) fn port(
        &self,
        at: &KeyPath,
        target: ObjectId,
        name: Option<&str>,
    ) -> Result<Option<usize>, SetupError> {
        let ports = target.craft().map_or(&[][..], |craft| &self.class_of(craft).ports);
        name.map(|name| at.key("port").find("port", name, ports.iter().map(|port| &*port.name))).transpose()
    }

    /// The site of a celestial that the key `site` of the table `at` names.
    pub(crate) fn site(
        &self,
        at: &KeyPath,
        celestial: CelestialId,
        name: &str,
    ) -> Result<SiteId, SetupError> {
        Site::find(at, &self.celestials[celestial.index()].appearance.sites, name)
            .map(|index| SiteId { celestial, index })
    }

    pub(crate) fn class_of(&self, craft: CraftId) -> &'a Class {
        self.classes[craft.index()]
    }

    fn of_kind<T>(
        &self,
        at: KeyPath,
        kind: &'static str,
        name: &str,
        narrow: fn(ObjectId) -> Option<T>,
    ) -> Result<T, SetupError> {
        let known = || self.bodies.iter().filter(|&(_, &id)| narrow(id).is_some()).map(|(&name, _)| name);
        self.bodies.get(name).copied().and_then(narrow).ok_or_else(|| at.unknown(kind, name, known()))
    }
}
