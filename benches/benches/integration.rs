//! One tick of many bodies round two attractors: the world's public step, beside a plain loop over glam vectors.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use periapse_benches::{Field, TICKS_PER_SECOND};
use periapse_physics::{Celestial, DVec2, Kernels};

struct Particle {
    position: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
}

/// Velocity Verlet as most would write it, with one evaluation of gravity a tick.
fn plain_tick(particles: &mut [Particle], attractors: &[Celestial]) {
    let dt = 1.0 / TICKS_PER_SECOND as f64;
    for particle in particles {
        particle.velocity += particle.acceleration * (dt / 2.0);
        particle.position += particle.velocity * dt;
        let pull = |attractor: &Celestial| {
            let towards = attractor.motion.position - particle.position;
            let squared = towards.length_squared();
            towards * (attractor.gm / (squared * squared.sqrt()))
        };
        particle.acceleration = attractors.iter().map(pull).sum();
        particle.velocity += particle.acceleration * (dt / 2.0);
    }
}

fn integration(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("nothing has used the pool yet");
    let mut group = criterion.benchmark_group("integration");
    for count in [1000, 100_000] {
        let field = Field::ring(count);
        group.throughput(Throughput::Elements(count as u64));
        for (name, kernels) in [("widest", Kernels::Widest), ("scalar", Kernels::Scalar)] {
            let mut world = field.world(false);
            world.set_kernels(kernels);
            group.bench_function(BenchmarkId::new(name, count), |bencher| bencher.iter(|| world.step()));
        }
        let particles = field.rocks.iter().map(|rock| Particle {
            position: rock.motion.position,
            velocity: rock.motion.velocity,
            acceleration: DVec2::ZERO,
        });
        let mut particles: Vec<_> = particles.collect();
        group.bench_function(BenchmarkId::new("plain glam loop", count), |bencher| {
            bencher.iter(|| plain_tick(&mut particles, &field.celestials));
        });
    }
    group.finish();
}

criterion_group!(benches, integration);
criterion_main!(benches);
