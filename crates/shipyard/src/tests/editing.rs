//! Placing, moving, stretching and deleting, and the stages that follow.

use periapse_design::{Design, I64Vec2, PartId, Trouble, to_millimetres};

use super::rig::{Build, built, kind, stock, survey};
use crate::edit::Editor;

const TWO_STAGES: &str = "capsule parachute heat-shield-38 tank-38 j-2 decoupler-38 tank-38:14 rd-180 fin";
/// In that.
const UPPER_TANK: PartId = PartId(6);
const LOWER_TANK: PartId = PartId(12);

fn length(editor: &Editor) -> f64 {
    let bounds = editor.design().parts.iter().map(|part| part.outline().bounds()).reduce(|a, b| a.union(b));
    bounds.unwrap().size().x as f64 / 1e3
}

/// Each stage's name, the order that drops it, and the one that lights it.
fn sequence(editor: &Editor) -> Vec<(String, u32, u32)> {
    let stages = survey(editor.design()).class.unwrap().stages.into_iter();
    let mut sequence: Vec<_> = stages.map(|it| (it.name, it.drops.unwrap(), it.lights.unwrap())).collect();
    sequence.sort_by_key(|(name, drops, _)| (*drops, name.clone()));
    sequence
}

#[track_caller]
fn assert_sequence(editor: &Editor, expected: &[(&str, u32, u32)]) {
    assert_eq!(
        sequence(editor),
        expected.iter().map(|&(name, a, b)| (name.to_owned(), a, b)).collect::<Vec<_>>()
    );
}

#[test]
fn a_stack_has_the_figures_of_the_rocket_equation() {
    let editor = built("probe tank-24:4 merlin-vacuum");
    // 16.28 m³ of kerosene in 324 kg of skin, and the probe's own 30 kg.
    let fill = 4.0 * 4.07 * 1030.0;
    let (dry, load) = (110.0 + 4.0 * 81.0 + 0.025 * fill + 550.0, fill + 30.0);
    let figures = survey(editor.design()).figures.unwrap();
    assert!((figures.mass - dry - load).abs() < 1e-6);
    assert!((figures.delta_v - 348.0 * 9.80665 * f64::ln(1.0 + load / dry)).abs() < 1e-6);
    // The probe's middle, the tank's, and the engine's pumps.
    let moment = 140.0 * 0.3 + (324.0 + 1.025 * fill) * 2.6 + 550.0 * (4.6 + 0.936);
    assert!(
        (figures.centre_of_mass.x + moment / figures.mass).abs() < 1e-5 && figures.centre_of_mass.y == 0.0
    );
}

#[test]
fn stages_follow_from_the_decouplers_and_the_shield_goes_last() {
    let mut editor = built(TWO_STAGES);
    let (x, _) = editor.middle(LOWER_TANK);
    editor.add_at("side-decoupler", x + 3.0, 2.0);
    editor.add("black-brant");
    editor.add_at("fuel-line", editor.middle(UPPER_TANK).0 + 2.0, 2.0);
    editor.add("tank-12");
    let expected = [
        ("left booster", 1, 0),
        ("right booster", 1, 0),
        ("stage 1", 2, 0),
        ("left tank", 3, 2),
        ("right tank", 3, 2),
        ("stage 2", 4, 2),
        ("shield", 5, 4),
    ];
    assert_sequence(&editor, &expected);
    // The first stage would drink the upper one's hydrogen.
    assert!(editor.troubles().contains(&Trouble::WrongFeed("RD-180".into())));
}

#[test]
fn the_order_of_stages_can_change_but_none_goes_before_what_it_holds() {
    let mut editor = built("probe tank-24:8");
    let tank = editor.design().parts[1].id;
    editor.add("rutherford decoupler-12 tank-12 merlin");
    let strap = editor.add_at("side-decoupler", editor.middle(tank).0, 1.4);
    editor.add("black-brant");
    assert_sequence(&editor, &[("stage 1", 1, 0), ("left booster", 2, 1), ("right booster", 2, 1)]);
    editor.choose(Some(strap));
    editor.reorder(true).unwrap();
    assert_sequence(&editor, &[("left booster", 1, 0), ("right booster", 1, 0), ("stage 1", 2, 0)]);
    assert!(editor.reorder(true).is_err());
    // A stage that is added later still goes before what holds it.
    editor.choose(None);
    editor.add("decoupler-12 star-48");
    assert_eq!(sequence(&editor).iter().map(|it| it.1).collect::<Vec<_>>(), [1, 2, 2, 3]);

    let mut editor = built(TWO_STAGES);
    editor.choose(Some(LOWER_TANK));
    assert_eq!(editor.reorder(false), Err("A stage must stay on until all that it holds has gone."));
}

#[test]
fn a_booster_on_two_straps_is_one_stage() {
    let mut editor = built("guidance-ring tank-38:24 rd-180");
    editor.add_at("side-decoupler", -10.0, 2.0);
    editor.add("gem-63");
    editor.add_at("side-decoupler", -15.0, 2.0);
    assert_sequence(&editor, &[("left booster", 1, 0), ("right booster", 1, 0)]);
    assert!(!editor.troubles().contains(&Trouble::IdleDecoupler));
}

#[test]
fn stretching_and_deleting_keep_the_ship_whole() {
    let mut editor = built(TWO_STAGES);
    let before = length(&editor);
    editor.choose(Some(UPPER_TANK));
    editor.stretch_by(3).unwrap();
    assert!((length(&editor) - before - 3.0).abs() < 1e-9 && editor.troubles().is_empty());
    editor.choose(Some(LOWER_TANK));
    editor.delete().unwrap();
    assert!((length(&editor) - before + 11.0).abs() < 1e-9);
    assert_eq!(
        (editor.design().parts.len(), survey(editor.design()).fault()),
        (7, None),
        "the fins go with it"
    );
}

#[test]
fn a_part_that_is_held_to_a_joint_goes_in_between() {
    let mut editor = built("probe tank-24 vinci tank-24 merlin");
    assert!(matches!(editor.troubles()[..], [Trouble::BlockedExhaust(_), ..]));
    editor.add_at("decoupler-24", -8.0, 0.1);
    assert_sequence(&editor, &[("stage 1", 1, 0)]);
    assert_eq!(survey(editor.design()).fault(), None);
}

#[test]
fn a_section_moves_by_the_part_that_holds_it_and_its_twin_follows() {
    let mut editor = Editor::new(stock("heavy-lifter").design().clone());
    let before = editor.design().clone();
    let strap = before.parts.iter().find(|part| part.kind.name == "side-decoupler").unwrap();
    editor.choose(Some(strap.id));
    editor.grab(None).unwrap();
    editor.nudge(I64Vec2::X);
    editor.commit().unwrap();
    let shifts =
        before.parts.iter().zip(&editor.design().parts).map(|(old, new)| new.position_mm - old.position_mm);
    let shifts: Vec<_> = shifts.filter(|&shift| shift != I64Vec2::ZERO).collect();
    assert_eq!(shifts, [I64Vec2::X * 500; 6], "two straps, two boosters and two fins");
}

#[test]
fn a_fin_faces_the_side_that_it_is_held_to_and_has_a_twin_only_in_the_mirror() {
    for (is_mirroring, side) in [(true, -1.0), (false, -1.0), (false, 1.0)] {
        let mut editor = built("probe tank-24");
        if !is_mirroring {
            editor.toggle_mirror();
        }
        let fin = editor.add_at("small-fin", -4.0, 1.7 * side);
        assert_eq!(
            (editor.middle(fin).1, editor.design().parts.len()),
            (1.45 * side, 3 + usize::from(is_mirroring))
        );
    }
}

#[test]
fn engines_cluster_and_a_ring_goes_under_them_all() {
    let mut editor = built("guidance-ring tank-38");
    editor.add_at("merlin", -7.9, 1.1);
    let ring = editor.add_at("decoupler-38", -9.3, 0.7);
    assert_eq!((editor.design().parts.len(), editor.middle(ring).1), (5, 0.0));
}

#[test]
fn a_part_that_is_let_go_far_off_lies_loose_and_turns_where_it_lies() {
    let mut editor = built("probe");
    editor.toggle_mirror();
    editor.take(kind("beam"));
    editor.move_to(to_millimetres((-9.0, 9.0).into()), 1000);
    editor.commit().unwrap();
    editor.turn().unwrap();
    let bounds = editor.design().parts[1].outline().bounds();
    assert!(bounds.size() == I64Vec2::new(600, 3000) && bounds.centre().y > 8000);
    assert_eq!(editor.troubles()[0], Trouble::Loose);
}

#[test]
fn undo_has_no_limit() {
    let mut editor = built("probe tank-24");
    (0..3000).for_each(|step| editor.stretch_by(if step % 2 == 0 { 1 } else { -1 }).unwrap());
    assert_eq!(std::iter::from_fn(|| editor.undo().ok()).count(), 3002);
    assert_eq!(*editor.design(), Design::default());
}

#[test]
fn a_payload_on_the_roof_of_a_bay_holds_no_engine_back() {
    let mut editor = built("guidance-ring cargo-bay:12 tank-38 merlin");
    editor.add_at("sounding-rocket", -6.0, 0.0);
    let bay = editor.design().parts[1].outline().bounds();
    assert_eq!(editor.design().parts[4].outline().bounds().max.x, bay.max.x - 400);
    assert_eq!(survey(editor.design()).class.unwrap().lights, Some(0));
    assert!(
        survey(editor.design()).cost
            > survey(built("guidance-ring cargo-bay:12 tank-38 merlin").design()).cost + 5e5
    );
}

#[test]
fn a_fuel_line_feeds_whichever_strap_it_is() {
    let delta_v = |[upper, lower]: [&str; 2]| {
        let mut editor = built("guidance-ring tank-38:12 rd-180");
        editor.add_at(upper, -4.0, 2.1);
        editor.add("tank-24:10");
        editor.add_at(lower, -7.0, 2.1);
        survey(editor.design()).figures.unwrap().delta_v
    };
    let [one, other, none] =
        [["fuel-line", "side-decoupler"], ["side-decoupler", "fuel-line"], ["side-decoupler"; 2]]
            .map(delta_v);
    assert!((one - other).abs() < 1e-6 && one > 2.0 * none, "{one} {other} {none}");
}

#[test]
fn a_booster_is_turned_only_where_it_fits_and_is_deleted_whole() {
    let mut editor = built("guidance-ring tank-38:14 rd-180");
    editor.add_at("side-decoupler", -10.0, 2.0);
    let tank = editor.add("tank-24:10");
    let (x, y) = editor.middle(tank);
    editor.add_at("nose-24", x + 6.7, y);
    editor.add_at("merlin", x - 6.1, y);
    editor.choose(Some(tank));
    let (strap, count) = (editor.design().parts[3].id, editor.design().parts.len());
    for _ in 0..4 {
        _ = editor.turn();
        let (design, surveyed) = (editor.design(), survey(editor.design()));
        let joints = surveyed.structure.joints(design.index_of(tank).unwrap());
        assert!(
            design.parts.len() == count && joints.iter().any(|joint| design.parts[joint.part].id == strap)
        );
    }
    while editor.design().parts[editor.subject().unwrap()].quarter_turns > 0 {
        editor.undo().unwrap();
    }
    editor.delete().unwrap();
    assert_eq!((editor.design().parts.len(), survey(editor.design()).fault()), (5, None));
}

#[test]
fn delta_v_belongs_to_the_engines_that_give_it() {
    let figures = |editor: &Editor| survey(editor.design()).figures.unwrap();
    assert_eq!(figures(&built("capsule tank-38")).delta_v, 0.0);
    let mut editor = built("capsule tank-38 j-2");
    let alone = figures(&editor).delta_v;
    editor.add("decoupler-38");
    assert!(figures(&editor).delta_v > 0.95 * alone);
    editor.add_at("side-decoupler", -6.0, 2.0);
    editor.add("tank-12");
    let stages = figures(&editor).stages;
    assert!(stages[0].delta_v == 0.0 && stages[1].delta_v > 3000.0, "{stages:?}");
}
