//! A class made ready for flight: centred, with its shapes in the world.

use glam::DVec2;
use periapse_geometry::{Polygon, Shape};
use periapse_physics::{ShapeId, World};
use serde::{Deserialize, Serialize};

use crate::{Class, Weapon, WeaponKind};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Design {
    pub(crate) name: String,
    /// Measured from the centre of mass.
    pub(crate) class: Class,
    pub(crate) hull: Polygon,
    pub(crate) shape: ShapeId,
    /// In the order of the class's weapons.
    pub(crate) round_shapes: Vec<ShapeId>,
}

impl Design {
    /// `hull` is the class's, checked and not yet centred.
    pub(crate) fn new(name: &str, class: &Class, hull: &Polygon, world: &mut World) -> Self {
        let (mut class, hull) = (class.centred_on(hull), hull.centred());
        let nose = hull.vertices().iter().fold(0.0, |x: f64, vertex| x.max(vertex.x));
        for weapon in class.weapons.iter_mut().filter(|weapon| weapon.tubes.is_empty()) {
            weapon.tubes.push(DVec2::new(nose + weapon.length, 0.0));
        }
        Self {
            name: name.to_owned(),
            shape: world.add_shape(Shape::polygon(hull.clone())),
            round_shapes: class.weapons.iter().map(|weapon| world.add_shape(round_shape(weapon))).collect(),
            class,
            hull,
        }
    }

    pub(crate) fn weapon_index(&self, kind: WeaponKind) -> Option<usize> {
        self.class.weapons.iter().position(|weapon| weapon.kind == kind)
    }
}

/// A pointed rod.
fn round_shape(weapon: &Weapon) -> Shape {
    let points = [(0.5, 0.0), (0.3, 0.1), (-0.5, 0.1), (-0.5, -0.1), (0.3, -0.1)];
    let outline = Polygon::new(&points.map(|(x, y)| DVec2::new(x, y) * weapon.length));
    Shape::polygon(outline.expect("a checked length scales a valid outline").centred())
}
