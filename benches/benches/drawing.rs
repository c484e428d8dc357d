//! CPU time to turn lines, circles and text into segments that are ready to upload.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use periapse_benches::short_lines;
use periapse_canvas::{Canvas, Color, Pen, TextStyle, dvec2};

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

criterion_group!(benches, drawing);
criterion_main!(benches);
