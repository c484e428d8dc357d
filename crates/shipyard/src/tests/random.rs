//! Random edits.

use std::fs;

use fastrand::Rng;
use periapse_design::{Design, I64Vec2, PartId, Start, Survey};
use periapse_game::{Action, CraftSpec, Game, Motion, Order, Placement, Scenario, ticks_in};
use periapse_scene::{DesignFile, PartCatalogue, Source};

use super::rig::{SHIP, kind, seeds, ship, stock, survey};
use crate::edit::Editor;

/// One thing that a player might do. A refusal is as good an answer as any.
fn edit(editor: &mut Editor, random: &mut Rng) {
    let parts = &editor.design().parts;
    let chosen = random.choice(parts).map(|part| (part.id, part.outline().bounds().centre()));
    let near = chosen.map_or(I64Vec2::ZERO, |(_, at)| at)
        + I64Vec2::new(random.i64(-4000..4000), random.i64(-4000..4000));
    let reach = if random.u8(..8) == 0 { 0 } else { i64::MAX };
    editor.choose(chosen.map(|(id, _)| id));
    let kinds: Vec<_> =
        PartCatalogue::default().kinds().cloned().chain(["ion-tug", "lunar-module"].map(kind)).collect();
    match random.u8(..17) {
        0..6 => editor.take(random.choice(kinds).unwrap()),
        6..8 => _ = editor.grab(None),
        8 => _ = editor.copy(),
        9 => _ = editor.turn(),
        10 => _ = editor.flip(),
        11..14 => _ = editor.stretch_by(random.i64(-4..5)),
        14 => _ = editor.delete(),
        15 => _ = editor.reorder(random.bool()),
        _ => editor.toggle_mirror(),
    }
    match random.u8(..4) {
        0 => {}
        1 => editor.nudge(random.choice([I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y]).unwrap()),
        _ => editor.move_to(near, reach),
    }
    editor.commit().unwrap();
}

/// An empty design or a built-in one.
fn begin(random: &mut Rng) -> DesignFile {
    let designs = periapse_assets::DESIGNS;
    designs.get(random.usize(..designs.len() + 3)).map(|asset| stock(asset.name)).unwrap_or_default()
}

/// With handles as a file gives them.
fn renumbered(design: &Design) -> Design {
    let mut design = design.clone();
    design.parts.iter_mut().zip(0..).for_each(|(part, id)| part.id = PartId(id));
    design
}

#[test]
fn undo_restores_every_design_and_a_file_keeps_it() {
    let (folder, catalogue) = (tempfile::TempDir::new().unwrap(), PartCatalogue::default());
    let path = folder.path().join("design.toml");
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let file = begin(&mut random);
        let (mut editor, mut states) = (Editor::new(file.design().clone()), vec![file.design().clone()]);
        for _ in 0..25 {
            edit(&mut editor, &mut random);
            let design = editor.design();
            assert!(design.parts.is_sorted_by(|a, b| a.id < b.id), "seed {seed}");
            if states.last() == Some(design) {
                continue;
            }
            states.push(design.clone());
            fs::write(&path, file.text(design, &catalogue)).unwrap();
            assert!(
                *DesignFile::open(&path, &catalogue).unwrap().unwrap().design() == renumbered(design),
                "seed {seed}"
            );
            // The reader makes the class that the screen showed, or refuses what the screen did.
            let surveyed = Survey::of(design, None);
            match Source::open(&path) {
                Ok(Source::Class(mut read)) => {
                    read.class.description = None;
                    assert!(surveyed.fault().is_none() && Some(read.class) == surveyed.class, "seed {seed}");
                }
                _ => assert!(surveyed.fault().is_some(), "seed {seed}"),
            }
        }
        for state in states.iter().rev().skip(1) {
            assert!(editor.undo().is_ok() && editor.design() == state, "seed {seed}");
        }
        for state in &states[1..] {
            assert!(editor.redo().is_ok() && editor.design() == state, "seed {seed}");
        }
    }
}

/// Burns a design dry in empty space with nobody steering, and returns the speed that its engines gave it, m/s.
///
/// One that is slightly lopsided drifts slowly round. So the gain is summed over
/// pieces in which it turns by a degree at most, and it must never turn faster than a pilot would easily stop.
fn burn(design: &Design) -> f64 {
    let mut scenario = Scenario::default();
    scenario.classes.insert("it".into(), survey(design).class.unwrap());
    scenario.craft.push(CraftSpec::new("it", "it", Placement::default()));
    let (mut game, mut gained) = (Game::new(&scenario).unwrap(), 0.0);
    game.give(Order::new(SHIP, Action::Engines(1.0)));
    for _ in 0..1_000_000 {
        if ship(&game).is_staging_due() {
            game.give(Order::new(SHIP, Action::Stage));
            // What has been dropped is not under test, and may be run into.
            let loose: Vec<_> = game
                .fleet()
                .filter(|it| it.id() != SHIP && it.stage_of().is_none())
                .map(|it| it.id())
                .collect();
            loose.into_iter().for_each(|id| game.give(Order::new(id, Action::Remove)));
        } else if ship(&game).stage_budgets().iter().all(|stage| stage.delta_v == 0.0) {
            return gained;
        } else {
            let Motion { velocity: before, spin, .. } = ship(&game).assembly().motion;
            let spin_deg_s = spin.abs().to_degrees();
            assert!(spin_deg_s < 2.0, "it veers at {spin_deg_s}°/s");
            game.advance_until_event(game.tick() + ticks_in(spin_deg_s.recip().min(1e3 + game.time())));
            gained += ship(&game).assembly().motion.velocity.distance(before);
        }
        game.take_events();
    }
    panic!("it never runs dry");
}

#[test]
fn every_design_with_no_warning_flies_the_delta_v_that_is_shown() {
    let (mut flown, mut worst) = (0, 0.0_f64);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let mut editor = Editor::new(begin(&mut random).design().clone());
        // On the range, fewer warnings stand between a design and this test.
        editor.change(|design| design.launch.start = Start::Range).unwrap();
        for step in 0..40 {
            let before = editor.design().clone();
            edit(&mut editor, &mut random);
            let Survey { problems, figures, .. } = survey(editor.design());
            // A walk that kept every problem would soon have no design without one.
            if problems.len() > survey(&before).problems.len().max(if step < 10 { 1 } else { 0 }) {
                editor.undo().unwrap();
            } else if problems.is_empty() && *editor.design() != before && step % 2 == 0 {
                let (shown, gained) = (figures.unwrap().delta_v, burn(editor.design()));
                assert!(
                    (gained / shown - 1.0).abs() < 1e-3,
                    "seed {seed}, step {step}: {gained} of {shown} m/s"
                );
                (flown, worst) = (flown + 1, worst.max((gained / shown - 1.0).abs()));
            }
        }
    }
    println!("{flown} designs flown, the worst {:.4}% off", 100.0 * worst);
    assert!(flown > 100, "{flown}");
}
