//! Each problem is found on the part that has it, and the warnings come true in flight.

use periapse_design::{Start, Trouble};
use periapse_game::{Action, Axis, Controls, Order, ticks_in};

use super::rig::{Build, SHIP, built, launch, ship, survey};
use crate::edit::Editor;

/// The kinds of the parts that have the trouble.
fn bearers(editor: &Editor, trouble: &Trouble) -> Vec<String> {
    let found = survey(editor.design()).problems.into_iter().filter(|problem| problem.trouble == *trouble);
    found.map(|problem| editor.design().parts[problem.part.unwrap()].kind.name.clone()).collect()
}

#[test]
fn each_is_on_its_part() {
    let blocked = Trouble::BlockedExhaust("Tank 2.4 m".into());
    for (kinds, trouble, part) in [
        ("tank-24 merlin", Trouble::NoCommand, "tank-24"),
        ("probe", Trouble::NoEngine, "probe"),
        ("probe merlin", Trouble::NoTank, "merlin"),
        ("probe tank-24 decoupler-24 merlin", Trouble::NoTank, "merlin"),
        ("probe tank-24 decoupler-24 merlin", Trouble::UnusedTank, "tank-24"),
        ("probe tank-12 star-48", Trouble::UnusedTank, "tank-12"),
        ("probe tank-24 merlin tank-24", blocked, "merlin"),
        ("probe tank-24 merlin decoupler-24", Trouble::IdleDecoupler, "decoupler-24"),
        ("probe tank-38:20 merlin", Trouble::TooHeavy, "merlin"),
        ("probe nose-12 tank-12:12 merlin", Trouble::Unstable, "merlin"),
        ("capsule tank-38 rd-180 fin", Trouble::NoParachute, "capsule"),
        ("tank-24 decoupler-24 black-brant", Trouble::Uncontrolled(Axis::TurnLeft), "black-brant"),
        ("tank-24 port merlin", Trouble::Uncontrolled(Axis::Left), "port"),
    ] {
        assert_eq!(bearers(&built(kinds), &trouble), [part], "{kinds}: {trouble}");
    }
}

#[test]
fn all_are_shown_at_once_and_the_faults_first() {
    let mut editor = built("capsule tank-38 decoupler-38 merlin");
    editor
        .change(|design| {
            let (mut loose, mut clashing) = (design.parts[1].clone(), design.parts[1].clone());
            (loose.id.0, loose.position_mm.y, clashing.id.0, clashing.position_mm.y) =
                (90, 20_000, 91, 20_100);
            design.parts.extend([loose.clone(), clashing]);
            (loose.id.0, loose.position_mm.y) = (92, -20_000);
            design.parts.push(loose);
        })
        .unwrap();
    let troubles = editor.troubles();
    assert_eq!(troubles[..3], [Trouble::Overlapping, Trouble::Overlapping, Trouble::Loose]);
    assert!(
        [Trouble::NoTank, Trouble::UnusedTank, Trouble::NoParachute].iter().all(|it| troubles.contains(it))
    );
}

#[test]
fn a_stage_holds_one_propellant_so_a_thrifty_engine_cannot_burn_a_dense_one() {
    let mut editor = built("guidance-ring tank-38 thrust-plate merlin");
    let alone = survey(editor.design()).figures.unwrap();
    editor.add_at("rl10", -10.0, 2.2);
    assert_eq!(bearers(&editor, &Trouble::WrongPropellant("kerosene".into())), ["rl10", "rl10"]);
    let mixed = survey(editor.design()).figures.unwrap();
    assert!(mixed.delta_v < alone.delta_v && mixed.stages[0].thrust == alone.stages[0].thrust);
}

#[test]
fn a_lopsided_ship_veers_and_topples() {
    let mut editor = built("probe tank-12 rutherford");
    editor.toggle_mirror();
    editor.add_at("cargo-pod:2", -1.6, 1.8);
    assert!(editor.troubles().contains(&Trouble::OffCentre) && editor.troubles().contains(&Trouble::Topples));
    editor.change(|design| design.launch.start = Start::Range).unwrap();
    assert!(!editor.troubles().contains(&Trouble::Topples));
}

/// The greatest angle to the wind after one tap of a turning key, degrees.
fn swing(editor: &Editor) -> f64 {
    let mut game = launch(editor.design()).start().unwrap();
    game.give(Order::new(SHIP, Action::Engines(1.0)));
    for (seconds, turn) in [(15.0, 1.0), (15.2, 0.0)] {
        game.queue(
            ticks_in(seconds),
            Order::new(SHIP, Action::Controls(Controls { turn, ..Controls::default() })),
        );
    }
    let angles = (16..45).map(|second| {
        game.advance_until(ticks_in(second.into()));
        let (nose, wind) = (ship(&game).motion().pose().rotation, ship(&game).airflow().unwrap().velocity);
        nose.angle_to(wind).abs().to_degrees()
    });
    angles
        .scan(0.0, |most, angle| (std::mem::replace(most, angle) < 60.0).then_some(angle))
        .fold(0.0, f64::max)
}

#[test]
fn a_rocket_that_is_said_to_flip_does_and_fins_cure_it() {
    let mut editor = built("capsule parachute tank-38:10 j-2 decoupler-38 tank-38:12 rd-180");
    assert!(editor.troubles() == [Trouble::Unstable] && swing(&editor) > 60.0, "{}", swing(&editor));
    editor.add("fin");
    assert!(editor.troubles().is_empty() && swing(&editor) < 10.0, "{}", swing(&editor));
}

#[test]
fn an_engine_that_is_only_carried_ahead_is_no_engine() {
    let mut editor = built("tank-24 merlin decoupler-24");
    editor.add_at("probe", -6.9, 0.0);
    assert_eq!(bearers(&editor, &Trouble::NoEngine), ["probe"]);
}

#[test]
fn boosters_that_run_dry_at_different_times_and_a_lopsided_ion_ship_will_veer() {
    let mut editor = built("guidance-ring tank-38:20 f-1");
    editor.add_at("side-decoupler", -15.0, 2.0);
    let tank = editor.add("tank-24:8");
    editor.add_at("merlin", editor.middle(tank).0 - 5.1, editor.middle(tank).1);
    assert!(!editor.troubles().contains(&Trouble::OffCentre));
    editor.toggle_mirror();
    editor.choose(Some(tank));
    editor.stretch_by(1).unwrap();
    assert!(editor.troubles().contains(&Trouble::OffCentre));

    for (engine, veers) in [("aj10", false), ("ion-drive", true)] {
        let mut editor = built(&format!("probe tank-24:6 {engine}"));
        editor.toggle_mirror();
        editor.add("thruster-block");
        assert_eq!(editor.troubles().contains(&Trouble::OffCentre), veers, "{engine}");
    }
}
