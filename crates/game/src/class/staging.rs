//! Whether a class's stages make a vessel: their number, their sequence, and the room that they take.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use glam::DVec2;
use periapse_geometry::{Pose, Shape, interpenetrate};

use super::{Class, Stage};
use crate::limits::{MAX_STAGE_DEPTH, MAX_STAGES, Range};
use crate::{Fault, KeyPath, SetupError};

type Checked = Result<(), SetupError>;

/// Comes before any other check, since those visit every stage.
pub(super) fn check_number(at: &KeyPath, class: &Class) -> Checked {
    let mut count = 0;
    for (index, stage) in class.stages.iter().enumerate() {
        let at = || at.key("stage").index(index);
        let mut level = vec![stage];
        for depth in 1.. {
            count += level.len();
            level = level.iter().flat_map(|stage| &stage.class.stages).collect();
            if count > MAX_STAGES {
                let why = format!("too many stages: the limit is {MAX_STAGES}, those of stages included");
                return Err(at().invalid(why));
            }
            if level.is_empty() {
                break;
            }
            if depth == MAX_STAGE_DEPTH {
                return Err(at().invalid(format!("stages of stages go {MAX_STAGE_DEPTH} deep at most")));
            }
        }
    }
    Ok(())
}

/// Each stage's own class must have been checked.
pub(super) fn check_stages(at: &KeyPath, class: &Class) -> Checked {
    let mut names = BTreeSet::new();
    at.tables("stage", &class.stages, MAX_STAGES, |at, stage| {
        at.new_name(&stage.name, &mut names)?;
        // "a" with a stage "b" would fly under the same name as "a b".
        stage.class.stage_names(&stage.name).iter().try_for_each(|name| at.new_name(name, &mut names))?;
        at.point("position", stage.position, Range::OFFSET)?;
        at.number("heading_deg", stage.heading_deg, Range::ANGLE)?;
        at.optional("drops", stage.drops.map(f64::from), Range::new(1.0, MAX_STAGES as f64, ""))?;
        at.number("separation", stage.separation, Range::SEPARATION_SPEED)
    })?;
    check_sequence(at, class)?;
    check_room(at, class)
}

fn check_sequence(at: &KeyPath, class: &Class) -> Checked {
    let stages = || class.stages.iter().enumerate();
    let orders: BTreeSet<u32> = stages().map(|(index, stage)| stage.drop_order(index)).collect();
    for (index, stage) in stages() {
        let (at, drops) = (at.key("stage").index(index), stage.drop_order(index));
        if drops > 1 && !orders.contains(&(drops - 1)) {
            return Err(at.key("drops").invalid(format!(
                "there is a gap in the order of drops: {:?} goes on order {drops}, and no stage on order {}",
                stage.name,
                drops - 1
            )));
        }
        if stage.light_order(index) > drops {
            let why = format!("{:?} is dropped on order {drops}, before it would light", stage.name);
            return Err(at.key("lights").invalid(why));
        }
    }
    let latest = class.last_drop() + 1;
    if class.light_order() > latest {
        let why = format!("there is a gap before its engines light: it can be {latest} at most");
        return Err(at.key("lights").invalid(why));
    }
    Ok(())
}

fn check_room(at: &KeyPath, class: &Class) -> Checked {
    if class.stages.is_empty() {
        return Ok(());
    }
    let mut placed = vec![PlacedHull::new(None, class, Pose::IDENTITY)];
    for (index, stage) in class.stages.iter().enumerate() {
        let parts = stage.class.parts().into_iter();
        let hulls: Vec<_> = parts
            .map(|(class, pose)| PlacedHull::new(Some(stage), class, stage.pose().transform_pose(pose)))
            .collect();
        for hull in &hulls {
            if let Some(other) = placed.iter().find(|other| hull.enters(other)) {
                let fault = Fault::Overlap(hull.name(), other.name());
                return Err(at.key("stage").index(index).key("position").fault(fault));
            }
        }
        placed.extend(hulls);
    }
    Ok(())
}

/// One hull of a vessel, in its lead's axes.
struct PlacedHull<'a> {
    /// The lead's stage that it is, or is on.
    stage: Option<&'a Stage>,
    class: &'a Class,
    pose: Pose,
    /// The corners of the box round it. Stages are stacked, so few boxes overlap, and few shapes are ever needed.
    min: DVec2,
    max: DVec2,
    shape: OnceCell<Shape>,
}

impl<'a> PlacedHull<'a> {
    fn new(stage: Option<&'a Stage>, class: &'a Class, pose: Pose) -> Self {
        let corners = class.hull.iter().map(|&corner| pose.transform_point(corner));
        let (min, max) = corners.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        Self { stage, class, pose, min, max, shape: OnceCell::new() }
    }

    fn enters(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all()
            && other.min.cmplt(self.max).all()
            && interpenetrate(self.shape(), self.pose, other.shape(), other.pose)
    }

    fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| Shape::polygon(self.class.outline()))
    }

    fn name(&self) -> String {
        self.stage.map_or("the hull".into(), |stage| format!("the stage {:?}", stage.name))
    }
}
