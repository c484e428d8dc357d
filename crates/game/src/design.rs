//! A class made ready for flight: checked, and measured from its centre of mass.

use std::sync::Arc;

use glam::DVec2;
use periapse_geometry::Polygon;

use crate::{Class, KeyPath, Scenario, SetupError, WeaponKind};

#[derive(Debug)]
pub(crate) struct Design {
    pub(crate) name: String,
    pub(crate) class: Class,
    pub(crate) hull: Polygon,
}

impl Design {
    /// One for each of a scenario's classes, used or not, in order of name.
    pub(crate) fn all_of(scenario: &Scenario) -> Result<Arc<[Self]>, SetupError> {
        scenario.classes.iter().map(|(name, class)| Self::new(name, class)).collect()
    }

    /// The place among `designs` of the one with that name.
    pub(crate) fn position(designs: &[Self], name: &str) -> usize {
        designs
            .binary_search_by(|design| design.name.as_str().cmp(name))
            .expect("a craft's class has been checked")
    }

    fn new(name: &str, class: &Class) -> Result<Self, SetupError> {
        let hull = class.check_at(&KeyPath::root("class").key(name))?;
        let (mut class, hull) = (class.centred_on(&hull), hull.centred());
        let nose = hull.vertices().iter().fold(0.0, |x: f64, vertex| x.max(vertex.x));
        for weapon in class.weapons.iter_mut().filter(|weapon| weapon.tubes.is_empty()) {
            weapon.tubes.push(DVec2::new(nose + weapon.length, 0.0));
        }
        Ok(Self { name: name.to_owned(), class, hull })
    }

    pub(crate) fn weapon_index(&self, kind: WeaponKind) -> Option<usize> {
        self.class.weapons.iter().position(|weapon| weapon.kind == kind)
    }
}
