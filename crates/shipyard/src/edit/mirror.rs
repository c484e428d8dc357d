//! Mirror symmetry. Nothing records that two parts are twins: they are so while each lies where the other's image would.

use periapse_design::{I64Vec2, Part, Structure};

/// The other part that is this one's mirror image.
pub(super) fn twin(parts: &[Part], structure: &Structure, part: usize) -> Option<usize> {
    let image = parts[part].mirror_image();
    let bounds = image.outline().bounds();
    (0..parts.len()).find(|&other| {
        other != part
            && structure.outlines()[other].bounds() == bounds
            && parts[other].nose() == image.nose()
            && parts[other].kind.name == image.kind.name
    })
}

/// The twin of each part of a section, if another section is its image through and through.
pub(super) fn twin_section(parts: &[Part], structure: &Structure, section: &[usize]) -> Option<Vec<usize>> {
    let other = structure.section(twin(parts, structure, section[0])?);
    let twins = section
        .iter()
        .map(|&part| twin(parts, structure, part).filter(|it| other.contains(it) && !section.contains(it)));
    let twins: Vec<_> = twins.collect::<Option<_>>()?;
    // Two parts that overlap exactly would share one twin.
    other.iter().all(|part| twins.contains(part)).then_some(twins).filter(|twins| twins.len() == other.len())
}

/// A section's image across the middle of its first part.
pub(super) fn flipped(section: &[Part]) -> Vec<Part> {
    let images: Vec<_> = section.iter().map(Part::mirror_image).collect();
    let offset = section[0].outline().bounds().min.y - images[0].outline().bounds().min.y;
    moved(&images, I64Vec2::new(0, offset))
}

pub(super) fn moved(section: &[Part], offset: I64Vec2) -> Vec<Part> {
    let mut section = section.to_vec();
    section.iter_mut().for_each(|part| part.position_mm += offset);
    section
}
