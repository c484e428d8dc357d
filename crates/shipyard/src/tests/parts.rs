//! The built-in kinds of part.

use periapse_design::{Category, PartKind};
use periapse_game::Scenario;
use periapse_scene::PartCatalogue;

use super::rig::{Build, built, survey};

/// All of a kind that bears on a design's shape and flight.
fn pin(kind: &PartKind) -> String {
    let mut scenario = Scenario::default();
    scenario.classes.insert(String::new(), kind.class().clone());
    let PartKind { name, role, volume, tankage, burns, stretch_mm, .. } = kind;
    let (density, [usual, longest]) = (burns.density.unwrap_or(0.0), stretch_mm.unwrap_or_default());
    format!(
        "{name} {} {role:?} {volume} {tankage} {} {density} {usual} {longest}",
        scenario.fingerprint(),
        burns.name
    )
}

/// A player's design only names its parts. A released one that changed would break it, so a better one gets a new name.
#[test]
fn each_keeps_its_figures() {
    let fresh: Vec<_> = PartCatalogue::default().kinds().map(|kind| pin(kind)).collect();
    assert!(include_str!("parts.txt").lines().eq(&fresh), "parts.txt would be:\n{}\n", fresh.join("\n"));
}

#[test]
fn there_are_forty_and_each_is_described_and_can_be_joined_to_a_ship() {
    let kinds: Vec<_> = PartCatalogue::default().kinds().cloned().collect();
    assert!(kinds.len() >= 40);
    assert!(
        Category::ALL
            .iter()
            .all(|&it| it == Category::Payloads || kinds.iter().any(|kind| kind.category == it))
    );
    for kind in kinds {
        let class = kind.class();
        assert!(class.description.is_some() && !class.detail.is_empty() && kind.cost > 0.0, "{}", kind.name);
        let mut editor = built("guidance-ring tank-38:12");
        editor.add(&kind.name);
        assert_eq!(survey(editor.design()).fault(), None, "{}", kind.name);
    }
}
