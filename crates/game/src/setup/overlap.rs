//! Refusing bodies that start inside each other.

use std::collections::BTreeSet;

use glam::DVec2;
use periapse_geometry::{Pose, Shape, angle_of, interpenetrate};
use periapse_physics::Terrain;

use super::layout::Layout;
use super::roster::{Entry, Roster};
use crate::class::PreparedClass;
use crate::placing::{Ground, is_buried};
use crate::{Fault, SetupError};

/// Bodies are sorted along a direction that no hand-made row or column is square to.
const SWEEP_AXIS: DVec2 = DVec2::new(0.8, 0.6);

struct Solid<'a> {
    entry: Entry,
    is_stage: bool,
    shape: &'a Shape,
    pose: Pose,
}

impl Solid<'_> {
    /// Where its bounding circle begins (-1) or ends (1) along the sweep.
    fn edge(&self, side: f64) -> f64 {
        self.pose.position.dot(SWEEP_AXIS) + side * self.shape.bounding_radius()
    }
}

pub(super) fn refuse_overlaps(roster: &Roster, layout: &Layout, rocks: &[Shape]) -> Result<(), SetupError> {
    let celestials = roster.scenario.celestials.iter().zip(&layout.terrains);
    let discs: Vec<_> = celestials
        .map(|(spec, terrain)| Shape::ball(terrain.as_ref().map_or(spec.radius, Terrain::top_radius)))
        .collect();
    let outlines = |class: &PreparedClass| -> Vec<_> {
        class.hulls().into_iter().map(|(hull, pose)| (Shape::polygon(hull.clone()), pose)).collect()
    };
    let hulls: Vec<_> = roster.classes.iter().map(|class| outlines(class)).collect();
    let solids = layout.motions.iter().flat_map(|(&entry, motion)| {
        let shapes = match entry {
            Entry::Celestial(index) => vec![(&discs[index], Pose::IDENTITY)],
            Entry::Craft(index) => {
                hulls[roster.class_index(index)].iter().map(|(hull, pose)| (hull, *pose)).collect()
            }
            Entry::Rock(index) => vec![(&rocks[index], Pose::IDENTITY)],
        };
        shapes.into_iter().enumerate().map(move |(number, (shape, pose))| Solid {
            entry,
            is_stage: number > 0,
            shape,
            pose: motion.pose().transform_pose(pose),
        })
    });
    sweep_and_prune(solids.collect(), roster, layout)
}

fn sweep_and_prune(mut solids: Vec<Solid>, roster: &Roster, layout: &Layout) -> Result<(), SetupError> {
    // A port may lie inside its hull, and a landed craft was stood on its surface exactly.
    let docked = layout.docked.iter().map(|link| link.ports().map(|port| Entry::Craft(port.craft.index())));
    let landed = layout.landed.iter().map(|&(craft, ground)| [Entry::Craft(craft), Entry::Celestial(ground)]);
    let fixed: BTreeSet<_> = docked.chain(landed).map(|[a, b]| (a.min(b), a.max(b))).collect();
    solids.sort_by(|a, b| a.edge(-1.0).total_cmp(&b.edge(-1.0)));
    for (index, a) in solids.iter().enumerate() {
        for b in solids[index + 1..].iter().take_while(|b| b.edge(-1.0) <= a.edge(1.0)) {
            let (first, second) = (a.entry.min(b.entry), a.entry.max(b.entry));
            let may_touch = matches!(first, Entry::Celestial(_)) || !a.is_stage && !b.is_stage;
            let is_excused = first == second || may_touch && fixed.contains(&(first, second));
            if is_excused {
                continue;
            }
            let (lesser, greater) = if a.entry == first { (a, b) } else { (b, a) };
            let [outer, inner] = [first, second].map(|entry| move || roster.describe(entry));
            let fault = match (first, second) {
                (Entry::Celestial(index), Entry::Craft(_) | Entry::Rock(_))
                    if layout.terrains[index].is_some() =>
                {
                    is_buried(greater.shape, greater.pose, layout.ground(roster, index)).then(|| {
                        buried(&inner(), &outer(), greater.pose.position, layout.ground(roster, index))
                    })
                }
                _ => interpenetrate(lesser.shape, lesser.pose, greater.shape, greater.pose)
                    .then(|| Fault::Overlap(inner(), outer())),
            };
            if let Some(fault) = fault {
                return Err(second.path().key(roster.placement(second).place.key()).fault(fault));
            }
        }
    }
    Ok(())
}

/// Says how high the ground is there, since a file does not show it.
fn buried(body: &str, celestial: &str, position: DVec2, ground: Ground) -> Fault {
    let local = ground.motion.pose().inverse_transform_point(position);
    let height = ground.terrain.map_or(0.0, |terrain| terrain.height(angle_of(local)));
    Fault::Invalid(format!(
        "{body} and {celestial} overlap: it starts inside the ground or a structure. Its centre is {:.1} m above the \
         radius, and the ground there is at {height:.1} m",
        local.length() - ground.spec.radius
    ))
}
