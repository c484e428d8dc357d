//! Bodies that lean on each other, and bodies at rest.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use periapse_benches::{Heap, TICKS_PER_SECOND};
use periapse_physics::World;

fn measure(criterion: &mut Criterion, name: &str, start: &World, seconds: u64) {
    let end = start.tick() + seconds * TICKS_PER_SECOND;
    criterion.bench_function(name, |bencher| {
        bencher.iter_batched_ref(|| start.clone(), |world| world.advance_until(end), BatchSize::LargeInput)
    });
}

fn piles(criterion: &mut Criterion) {
    let heaps = [
        ("1,000 dropped boxes", Heap::dropped(1000), 3),
        ("a pyramid of 5,050", Heap::pyramid(100), 0),
        ("a drum of 30", Heap::tumbled(30), 5),
        ("a drum of 1,000", Heap::tumbled(1000), 5),
    ];
    for (name, heap, lead_in_s) in heaps {
        let (mut world, _) = heap.world();
        world.advance_until(lead_in_s * TICKS_PER_SECOND);
        measure(criterion, &format!("piles/a second of {name}"), &world, 1);
    }
}

fn rest(criterion: &mut Criterion) {
    for (name, rows) in [("one box", 1), ("a pyramid of 465", 30)] {
        measure(criterion, &format!("rest/a year of {name}"), &Heap::pyramid(rows).at_rest(), 365 * 86_400);
    }
}

criterion_group!(name = benches; config = Criterion::default().sample_size(10); targets = piles, rest);
criterion_main!(benches);
