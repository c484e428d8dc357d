//! The classes that a game has: its scenario's, and any that orders have brought since.

use std::ops::Index;
use std::sync::Arc;

use glam::DVec2;
use periapse_geometry::{Polygon, Shape};
use periapse_physics::{ShapeId, World};
use serde::{Deserialize, Serialize};

use super::validation::{Validated, ensure};
use crate::class::PreparedClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ClassId(usize);

/// A class never changes or leaves, so clones of a game share them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Classes(Arc<Vec<Entry>>);

/// A class, and the shapes in the world that all its craft share.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    prepared: Arc<PreparedClass>,
    hull: ShapeId,
    /// In the order of the class's weapons.
    rounds: Vec<ShapeId>,
}

impl Classes {
    pub(crate) fn add(&mut self, class: Arc<PreparedClass>, world: &mut World) -> ClassId {
        let mut add_shape = |outline| world.add_shape(Shape::polygon(outline));
        let hull = add_shape(class.hull().clone());
        let rounds = class.centred().weapons.iter().map(|weapon| add_shape(rod(weapon.length))).collect();
        Arc::make_mut(&mut self.0).push(Entry { prepared: class, hull, rounds });
        ClassId(self.0.len() - 1)
    }

    /// The class of a stage. Two files may use one name for different classes, so the name alone does not find it.
    pub(crate) fn find_or_add(&mut self, class: &Arc<PreparedClass>, world: &mut World) -> ClassId {
        let is_same = |entry: &Entry| {
            entry.prepared.name() == class.name() && entry.prepared.as_written() == class.as_written()
        };
        self.0.iter().position(is_same).map_or_else(|| self.add(Arc::clone(class), world), ClassId)
    }

    pub(crate) fn find(&self, name: &str) -> Option<ClassId> {
        self.names().position(|known| known == name).map(ClassId)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.prepared.name())
    }

    /// The classes after the first `count`.
    pub(crate) fn after(&self, count: usize) -> impl Iterator<Item = &PreparedClass> {
        self.0.iter().skip(count).map(|entry| &*entry.prepared)
    }

    /// A class that can be held while the game changes.
    pub(crate) fn share(&self, id: ClassId) -> Arc<PreparedClass> {
        Arc::clone(&self.0[id.0].prepared)
    }

    pub(crate) fn hull_shape(&self, id: ClassId) -> ShapeId {
        self.0[id.0].hull
    }

    /// The shape of the rounds of one weapon, by its place in the class.
    pub(crate) fn round_shape(&self, id: ClassId, weapon: usize) -> ShapeId {
        self.0[id.0].rounds[weapon]
    }

    pub(super) fn get(&self, id: ClassId) -> Option<&PreparedClass> {
        self.0.get(id.0).map(|entry| &*entry.prepared)
    }

    pub(super) fn validate(&self, world: &World) -> Validated {
        let fits = |entry: &Entry| {
            entry.rounds.len() == entry.prepared.centred().weapons.len()
                && entry.rounds.iter().chain([&entry.hull]).all(|shape| shape.index() < world.shape_count())
        };
        ensure(self.0.iter().all(fits), "classes")
    }
}

impl Index<ClassId> for Classes {
    type Output = PreparedClass;

    fn index(&self, id: ClassId) -> &PreparedClass {
        &self.0[id.0].prepared
    }
}

/// The pointed outline of a round.
fn rod(length: f64) -> Polygon {
    let points = [(0.5, 0.0), (0.3, 0.1), (-0.5, 0.1), (-0.5, -0.1), (0.3, -0.1)];
    let outline = Polygon::new(&points.map(|(x, y)| DVec2::new(x, y) * length));
    outline.expect("a checked length scales a valid outline").centred()
}
