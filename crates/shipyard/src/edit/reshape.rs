//! Stretching and deleting a part, with the rest of the ship kept together.

use periapse_design::{I64Vec2, Joint, Part, PartKind, Structure};

/// The length that one press adds: about half of the shortest, mm.
pub(crate) fn stretch_step(kind: &PartKind) -> i64 {
    (kind.least_length_mm() / 500).max(1) * 250
}

/// The way in which a part grows: away from where the ship holds it.
pub(crate) fn moving_end(parts: &[Part], structure: &Structure, part: usize) -> I64Vec2 {
    let holder = structure.joints(part).iter().find(|&&joint| structure.beyond(part, joint).is_empty());
    let aft = -parts[part].nose();
    if holder.is_some_and(|&joint| towards(structure, part, joint, aft) > 0) { -aft } else { aft }
}

/// How far a joint lies from the middle of its part, in a direction.
fn towards(structure: &Structure, part: usize, joint: Joint, direction: I64Vec2) -> i64 {
    (joint.seam.span.centre() - structure.outlines()[part].bounds().centre()).dot(direction)
}

/// Gives a part the nearest length that it can have. What hangs from the half that moves goes with that.
pub(super) fn stretch(parts: &mut [Part], part: usize, length_mm: i64) {
    let Some([_, longest]) = parts[part].kind.stretch_mm else { return };
    let structure = Structure::of(parts);
    let (length, end) =
        (length_mm.clamp(parts[part].kind.least_length_mm(), longest), moving_end(parts, &structure, part));
    let shift = end * (length - parts[part].length_mm);
    let joints = structure.joints(part).iter().filter(|&&joint| towards(&structure, part, joint, end) >= 0);
    let mut moving: Vec<_> = joints.flat_map(|&joint| structure.beyond(part, joint)).collect();
    moving.extend((end == parts[part].nose()).then_some(part));
    moving.sort_unstable();
    moving.dedup();
    moving.into_iter().for_each(|other| parts[other].position_mm += shift);
    parts[part].length_mm = length;
}

/// Removes a part and what is fixed to its sides. If it stood in a stack, the stack closes up. If it was itself held by
/// its side, all that it holds goes with it, since that would have nothing left to hang from.
pub(super) fn delete(parts: &mut Vec<Part>, part: usize) {
    let structure = Structure::of(parts);
    let on = |wanted: fn(I64Vec2) -> bool| {
        structure.joints(part).iter().copied().filter(move |it| wanted(it.seam.normal))
    };
    let beyond = |joints: &mut dyn Iterator<Item = Joint>| {
        let mut held: Vec<_> = joints.flat_map(|joint| structure.beyond(part, joint)).collect();
        held.sort_unstable();
        held.dedup();
        held
    };
    let [ahead, behind] = [beyond(&mut on(|normal| normal.x > 0)), beyond(&mut on(|normal| normal.x < 0))];
    let mut gone = beyond(&mut on(|normal| normal.x == 0));
    if let Some((fore, aft)) = on(|normal| normal.x > 0).next().zip(on(|normal| normal.x < 0).next()) {
        let gap = fore.seam.span.min.x - aft.seam.span.min.x;
        let (moving, shift) = if behind.is_empty() { (&ahead, -gap) } else { (&behind, gap) };
        moving.iter().for_each(|&other| parts[other].position_mm.x += shift);
    }
    gone.retain(|other| !ahead.contains(other) && !behind.contains(other));
    if on(|normal| normal.x == 0).any(|joint| structure.beyond(part, joint).is_empty()) {
        gone = structure.section(part);
    }
    let ids: Vec<_> = gone.into_iter().chain([part]).map(|other| parts[other].id).collect();
    parts.retain(|part| !ids.contains(&part.id));
}
