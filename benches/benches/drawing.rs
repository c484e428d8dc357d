//! CPU time to turn lines, circles, text and worlds into segments that are ready to upload.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use periapse_benches::short_lines;
use periapse_canvas::{Canvas, Color, Pen, TextStyle, dvec2};
use periapse_scene::Source;
use periapse_view::{Status, View};

const SIZE: (u32, u32) = (1920, 1080);
const PEN: Pen = Pen::new(1.5, Color::WHITE);

fn drawing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("drawing");
    let mut canvas = Canvas::default();
    let mut frame = |draw: &dyn Fn(&mut Canvas)| {
        canvas.reset(SIZE.0, SIZE.1);
        draw(&mut canvas);
        black_box(canvas.segments());
    };

    let horizon = |canvas: &mut Canvas| canvas.circle(black_box(dvec2(960.0, 1e9 + 540.0)), 1e9, PEN);
    group.bench_function("a horizon", |bencher| bencher.iter(|| frame(&horizon)));

    let page = |canvas: &mut Canvas| {
        for row in 0..50 {
            let at = dvec2(20.0, 20.0 * f64::from(row));
            canvas.text(at, black_box("Periapsis 6,771.4 km"), TextStyle::new(10.0, PEN));
        }
    };
    group.bench_function("1,000 characters", |bencher| bencher.iter(|| frame(&page)));

    let lines = short_lines(10_000);
    let all_lines =
        |canvas: &mut Canvas| black_box(&lines).iter().for_each(|&(from, to)| canvas.line(from, to, PEN));
    group.throughput(Throughput::Elements(10_000));
    group.bench_function("10,000 segments", |bencher| bencher.iter(|| frame(&all_lines)));
    group.finish();
}

/// A world with no instruments over it. Each row's throughput is its number of segments.
fn surfaces(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("drawing");
    let (mut canvas, mut status) = (Canvas::default(), Status::default());
    status.backdrop = true;
    // A pebble holds the camera, at that distance above the centre.
    let views = [
        ("the Earth's globe", "earth", "16000 km", None),
        ("the Earth from low orbit", "earth", "3000 km", Some("6771 km")),
        ("the Moon's ground", "moon", "300 m", Some("1737.42 km")),
        ("Saturn and its rings", "saturn", "300000 km", None),
    ];
    for (name, world, span, distance) in views {
        let mut scene = format!("[[celestial]]\nworld = '{world}'\n[view]\nspan = '{span}'\n");
        if let Some(distance) = distance {
            scene += &format!(
                "follow = 'A'\n[[rock]]\nname = 'A'\nradius = 0.1\nmass = 1\nposition = [0, '{distance}']"
            );
        }
        let game =
            Source::from_bytes(name, scene.as_bytes()).and_then(Source::into_game).expect("a valid scene");
        let mut view = View::new(&game);
        let mut frame = || {
            canvas.reset(SIZE.0, SIZE.1);
            view.draw(&mut canvas, &game, &status);
            black_box(canvas.segments()).len()
        };
        group.throughput(Throughput::Elements(frame() as u64));
        group.bench_function(name, |bencher| bencher.iter(&mut frame));
    }
    group.finish();
}

criterion_group!(benches, drawing, surfaces);
criterion_main!(benches);
