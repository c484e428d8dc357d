//! Whether a class's stages make a vessel: their number, their sequence, and the room that they take.

use std::collections::BTreeSet;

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
    let mut placed = vec![("the hull".to_owned(), Shape::polygon(class.outline()), Pose::IDENTITY)];
    for (index, stage) in class.stages.iter().enumerate() {
        let (name, hulls) = (format!("the stage {:?}", stage.name), hulls_of(stage));
        for (hull, pose) in &hulls {
            if let Some((other, ..)) =
                placed.iter().find(|(_, other, at)| interpenetrate(hull, *pose, other, *at))
            {
                return Err(at
                    .key("stage")
                    .index(index)
                    .key("position")
                    .fault(Fault::Overlap(name, other.clone())));
            }
        }
        placed.extend(hulls.into_iter().map(|(hull, pose)| (name.clone(), hull, pose)));
    }
    Ok(())
}

fn hulls_of(stage: &Stage) -> Vec<(Shape, Pose)> {
    let parts = stage.class.parts().into_iter();
    parts.map(|(class, pose)| (Shape::polygon(class.outline()), stage.pose().transform_pose(pose))).collect()
}
