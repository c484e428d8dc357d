//! A class made ready for flight: checked, and measured from its centre of mass.

use std::sync::Arc;

use glam::DVec2;
use periapse_geometry::{Polygon, Pose};
use periapse_pilot::Thruster;
use serde::{Deserialize, Serialize, Serializer};

use super::Class;
use super::port::beacon_range;
use crate::{KeyPath, SetupError};

/// Only what was written is stored. Centring a centred class would move it by a rounding error.
#[derive(Debug, Deserialize)]
#[serde(try_from = "NamedClass")]
pub(crate) struct PreparedClass {
    written: NamedClass,
    centred: Class,
    hull: Polygon,
    layout: Vec<Thruster>,
    /// In the order of the class's ports, m.
    beacon_ranges: Vec<f64>,
    /// In the order of the class's stages.
    stages: Vec<Arc<Self>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct NamedClass {
    name: String,
    class: Class,
}

impl PreparedClass {
    pub(crate) fn new(name: &str, class: &Class) -> Result<Self, SetupError> {
        NamedClass { name: name.to_owned(), class: class.clone() }.try_into()
    }

    pub(crate) fn name(&self) -> &str {
        &self.written.name
    }

    pub(crate) fn as_written(&self) -> &Class {
        &self.written.class
    }

    pub(crate) fn centred(&self) -> &Class {
        &self.centred
    }

    /// About the centre of mass.
    pub(crate) fn hull(&self) -> &Polygon {
        &self.hull
    }

    /// The centred class's [layout](Class::layout), which every change of a throttle needs.
    pub(crate) fn layout(&self) -> &[Thruster] {
        &self.layout
    }

    /// How near another port must come for the passage to one of its own to be watched, m.
    pub(crate) fn beacon_range(&self, port: usize) -> f64 {
        self.beacon_ranges[port]
    }

    pub(crate) fn stages(&self) -> &[Arc<Self>] {
        &self.stages
    }

    /// The hull of each of the class's [parts](Class::parts), with its pose about the craft's own centre.
    pub(crate) fn hulls(&self) -> Vec<(&Polygon, Pose)> {
        let mut hulls = vec![(&self.hull, Pose::IDENTITY)];
        for (stage, class) in self.centred.stages.iter().zip(&self.stages) {
            hulls.extend(
                class.hulls().into_iter().map(|(hull, pose)| (hull, stage.pose().transform_pose(pose))),
            );
        }
        hulls
    }
}

impl TryFrom<NamedClass> for PreparedClass {
    type Error = SetupError;

    fn try_from(written: NamedClass) -> Result<Self, SetupError> {
        let hull = written.class.check_at(&KeyPath::root("class").key(&written.name))?;
        Ok(prepare(written, &hull))
    }
}

/// The class has been checked, and its stages with it.
fn prepare(written: NamedClass, hull: &Polygon) -> PreparedClass {
    let (mut centred, hull) = (written.class.centred_on(hull), hull.about(written.class.centre(hull)));
    let nose = hull.vertices().iter().fold(0.0, |x: f64, vertex| x.max(vertex.x));
    for weapon in centred.weapons.iter_mut().filter(|weapon| weapon.tubes.is_empty()) {
        weapon.tubes.push(DVec2::new(nose + weapon.length, 0.0));
    }
    let stages = written.class.stages.iter().map(|stage| {
        let written = NamedClass { name: stage.class_name.clone(), class: stage.class.clone() };
        Arc::new(prepare(written, &stage.class.outline()))
    });
    let (stages, beacon_ranges) =
        (stages.collect(), centred.ports.iter().map(|port| beacon_range(port, &hull)).collect());
    PreparedClass { written, layout: centred.layout(), centred, hull, beacon_ranges, stages }
}

impl Serialize for PreparedClass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written.serialize(serializer)
    }
}
