//! What dragging a part costs in a ship of 200: its figures alone, and a whole frame.

use criterion::{Criterion, criterion_group, criterion_main};
use periapse_canvas::{Canvas, DVec2};
use periapse_design::{Design, Ground, I64Vec2, Part, Survey};
use periapse_scene::PartCatalogue;
use periapse_shipyard::{Command, Shipyard};
use periapse_widgets::{Pointer, Step};

/// Adds a part, and its twin if it is off the axis. Lengths are mm.
fn add(design: &mut Design, kind: &str, x: i64, y: i64) {
    let kind = PartCatalogue::default().kind(kind).expect("it is built in").clone();
    let part = Part::new(design.next_id(), kind, I64Vec2::new(x, y));
    let mut twin = part.mirror_image();
    twin.id.0 += 1;
    design.parts.extend([Some(part), (y != 0).then_some(twin)].into_iter().flatten());
}

/// Ten stages in line, each with two boosters strapped on.
fn staged() -> Design {
    let mut design = Design::default();
    add(&mut design, "capsule", 0, 0);
    for stage in 0..10 {
        let top = -2900 - 9900 * stage;
        for (kind, x, y) in [
            ("decoupler-38", 0, 0),
            ("tank-38", -500, 0),
            ("j-2", -6500, 0),
            ("side-parachute", -5000, 1900),
            ("thruster-block", -2900, 4700),
            ("side-decoupler", -2500, 1900),
            ("nose-24", 2000, 3500),
            ("tank-24", -1500, 3500),
            ("merlin", -5500, 3500),
            ("thruster-block", -1800, 4700),
            ("small-fin", -3900, 4700),
        ] {
            add(&mut design, kind, top + x, y);
        }
    }
    (0..9).for_each(|ring| add(&mut design, "guidance-ring", 800 + 800 * ring, 0));
    design
}

/// Four stages of seven tanks, each tank with three pairs of fittings.
fn launcher() -> Design {
    let (mut design, mut top) = (Design::default(), -2900);
    add(&mut design, "capsule", 0, 0);
    for stage in 0..4 {
        add(&mut design, "decoupler-38", top, 0);
        top -= 500;
        for _ in 0..if stage == 0 { 6 } else { 7 } {
            add(&mut design, "tank-38", top, 0);
            for (kind, x) in [("thruster-block", -400), ("side-parachute", -1500), ("small-fin", -2800)] {
                add(&mut design, kind, top + x, 1900);
            }
            top -= 6000;
        }
        add(&mut design, "j-2", top, 0);
        top -= 3400;
    }
    add(&mut design, "port", 400, 0);
    add(&mut design, "nose-12", 2200, 0);
    design
}

/// One stage, which makes one long outline.
fn single() -> Design {
    let mut design = Design::default();
    add(&mut design, "capsule", 0, 0);
    for tank in 0..39 {
        let top = -2900 - 6000 * tank;
        add(&mut design, "tank-38", top, 0);
        add(&mut design, if tank % 2 == 0 { "thruster-block" } else { "side-parachute" }, top - 500, 1900);
        add(&mut design, "small-fin", top - 2000, 1900);
    }
    add(&mut design, "tank-38", -236_900, 0);
    add(&mut design, "fin", -238_400, 1900);
    add(&mut design, "f-1", -242_900, 0);
    design
}

fn shipyard(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shipyard");
    for (name, design) in [("one stage", single()), ("four stages", launcher()), ("30 stages", staged())] {
        let ground = Some(Ground::new(9.82, 101_325.0));
        let survey = Survey::of(&design, ground);
        assert!(
            design.parts.len() == 200 && survey.fault().is_none(),
            "{}: {:?}",
            design.parts.len(),
            survey.fault()
        );
        group.bench_function(format!("figures, {name}"), |bencher| {
            bencher.iter(|| Survey::of(&design, ground))
        });

        // A part from the list goes up and down the ship's side, to a new place in each frame.
        let (mut yard, mut canvas) =
            (Shipyard::new(design, PartCatalogue::default().kinds().cloned()), Canvas::new(1920, 1080));
        yard.draw(&mut canvas, 1.0);
        yard.command(Command::Step(Step::Accept));
        let mut heights = (300..800).step_by(37).cycle();
        group.bench_function(format!("frame of a drag, {name}"), |bencher| {
            bencher.iter(|| {
                yard.pointer(Pointer::Moved(DVec2::new(925.0, heights.next().unwrap_or(0).into())));
                canvas.reset(1920, 1080);
                yard.draw(&mut canvas, 0.016);
            });
        });
    }
    group.finish();
}

criterion_group!(benches, shipyard);
criterion_main!(benches);
