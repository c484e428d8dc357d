//! Rays and shapes, against one outline and against a world.

use std::f64::consts::TAU;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use periapse_benches::{Field, concave_outline, convex_outline};
use periapse_geometry::{DVec2, Pose, Shape, cast_ray, cast_shape, direction};
use periapse_physics::{Celestial, Motion, Settings, Terrain, TerrainDef, World};

const CASTS: u32 = 256;
const MOON_RADIUS: f64 = 1.7374e6;

fn casts(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let (moving, rock) =
        (Shape::polygon(convex_outline(rng, 10, 3.0)), Shape::polygon(concave_outline(rng, 24, 10.0)));
    let mut field = Field::drifting(10_000, 0.01, 1.0).world(true);
    field.advance_until(600);
    let mut moon = World::new(Settings::default());
    let id = moon.add_celestial(Celestial { gm: 4.9e12, radius: MOON_RADIUS, motion: Motion::default() });
    moon.set_terrain(id, Terrain::new(TerrainDef::new(MOON_RADIUS).relief(4000.0, 1)).expect("it is gentle"));

    let mut group = criterion.benchmark_group("casts");
    group.throughput(Throughput::Elements(CASTS.into()));
    // Each comes in towards the origin from one of many sides.
    let mut measure = |name: &str, from: f64, cast: &dyn Fn(Pose, DVec2) -> bool| {
        let sides =
            Vec::from_iter((0..CASTS).map(|number| direction(TAU * f64::from(number) / f64::from(CASTS))));
        let hits = |&&out: &&DVec2| cast(Pose { position: out * from, ..Pose::IDENTITY }, -out);
        group.bench_function(name, |bencher| bencher.iter(|| black_box(&sides).iter().filter(hits).count()));
    };
    measure("a ray at a concave 24-gon", 30.0, &|start, along| {
        cast_ray(start.position, along, &rock, Pose::IDENTITY, 60.0).is_some()
    });
    measure("a 10-gon at a concave 24-gon", 30.0, &|start, along| {
        cast_shape(&moving, start, along, &rock, Pose::IDENTITY, 60.0).is_some()
    });
    for (name, world, from) in [("10,000 rocks", &field, 5e3), ("terrain", &moon, MOON_RADIUS + 1e4)] {
        measure(&format!("a ray at {name}"), from, &|start, along| {
            world.cast_ray(start.position, along, f64::INFINITY, |_| true).is_some()
        });
        measure(&format!("a 10-gon at {name}"), from, &|start, along| {
            world.cast_shape(&moving, start, along, f64::INFINITY, |_| true).is_some()
        });
    }
    group.finish();
}

criterion_group!(benches, casts);
criterion_main!(benches);
