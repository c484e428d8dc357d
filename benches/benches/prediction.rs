//! Looking ahead with no world: whole voyages, stride by stride.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use periapse_benches::{TICKS_PER_SECOND, earth_to_mars, low_orbit};

const DAY: u64 = 86_400 * TICKS_PER_SECOND;

fn prediction(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("prediction");
    let voyages =
        [("a day in low orbit", low_orbit(true), DAY), ("Earth to Mars", earth_to_mars(true), 259 * DAY)];
    for (name, (world, probe), ticks) in voyages {
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || world.coast(probe),
                |coast| coast.advance_to(ticks),
                BatchSize::SmallInput,
            );
        });
    }
    group.finish();
}

criterion_group!(benches, prediction);
criterion_main!(benches);
