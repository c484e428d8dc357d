//! The broad phase, the narrow phase and the whole step.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use periapse_benches::{Encounter, Field, TICKS_PER_SECOND, concave_outline, convex_outline, encounters};
use periapse_geometry::{DVec2, Pose, Shape, Sweep, distance, overlap, time_of_impact};

const ROCKS: usize = 10_000;
const PAIRS: usize = 256;

fn broad_phase(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("nothing has used the pool yet");
    let mut group = criterion.benchmark_group("broad phase from nothing");
    group.throughput(Throughput::Elements(ROCKS as u64));
    let fields =
        [("20% fill", Field::drifting(ROCKS, 0.2, 10.0)), ("orbiting", Field::orbiting(ROCKS, 0.01, 0.5))];
    for (name, field) in fields {
        let world = field.world(true);
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| world.clone(), |world| world.step(), BatchSize::LargeInput)
        });
    }
    group.finish();
}

fn narrow_phase(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("narrow phase");
    group.throughput(Throughput::Elements(PAIRS as u64));
    let convex = encounters(PAIRS, 0.1, |rng, radius| convex_outline(rng, 10, radius));
    let concave = encounters(PAIRS, 0.35, |rng, radius| concave_outline(rng, 24, radius));
    for (name, pairs) in [("convex 10-gons", convex), ("concave 24-gons", concave)] {
        let prepare = |Encounter { outlines, headings, offset }| {
            (
                outlines.map(Shape::polygon),
                Pose::new(DVec2::ZERO, headings[0]),
                Pose::new(offset, headings[1]),
            )
        };
        let pairs: Vec<_> = pairs.into_iter().map(prepare).collect();
        let mut measure = |query: &str, ask: fn(&Shape, Pose, &Shape, Pose) -> f64| {
            let ask_all = || {
                black_box(&pairs)
                    .iter()
                    .map(|([a, b], pose_a, pose_b)| ask(a, *pose_a, b, *pose_b))
                    .sum::<f64>()
            };
            group.bench_function(format!("{query} of {name}"), |bencher| bencher.iter(ask_all));
        };
        measure("overlap", |a, pose_a, b, pose_b| f64::from(overlap(a, pose_a, b, pose_b)));
        measure("distance", distance);
        measure("time of impact", |a, pose_a, b, pose_b| {
            let thrown =
                Sweep::new(b, Pose { position: 2.0 * pose_b.position, ..pose_b }, -pose_b.position, 0.5);
            time_of_impact(&Sweep::new(a, pose_a, DVec2::ZERO, -0.3), &thrown, 1.0).unwrap_or(1.0)
        });
    }
    group.finish();
}

fn whole_step(criterion: &mut Criterion) {
    const TICKS: u64 = 5 * TICKS_PER_SECOND;
    let mut group = criterion.benchmark_group("whole step");
    group.sample_size(10).throughput(Throughput::Elements(ROCKS as u64 * TICKS));
    let fields = [
        ("1% fill, ticks", Field::drifting(ROCKS, 0.01, 1.0), false),
        ("20% fill, ticks", Field::drifting(ROCKS, 0.2, 10.0), false),
        ("orbiting, strides", Field::orbiting(ROCKS, 0.01, 0.5), true),
    ];
    for (name, field, strides) in fields {
        let mut warm = field.world(strides);
        warm.advance_until(TICKS);
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || warm.clone(),
                |world| (0..TICKS).for_each(|_| world.step()),
                BatchSize::LargeInput,
            );
        });
    }
    group.finish();
}

criterion_group!(benches, broad_phase, narrow_phase, whole_step);
criterion_main!(benches);
