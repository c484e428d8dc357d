//! Ourselves against ourselves: more threads, more rocks, awkward company.

use periapse_benches::{Field, TICKS_PER_SECOND};
use periapse_physics::{BodyDef, DVec2, Motion, Shape, World};
use periapse_scene::Source;
use periapse_timeline::Timeline;

use crate::timing::{print_ratio, time, time_steps};
use crate::{ALLOCATOR, Outcome};

/// Long enough for several rebuilds of the broad phase and for most strides to be renewed.
const TICKS: u64 = 400 * TICKS_PER_SECOND;

fn orbiting(count: usize) -> Field {
    Field::orbiting(count, 0.01, 0.5)
}

pub(crate) fn compare_threads() -> Outcome {
    const TURNS: u64 = 8;
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (one_thread, two_threads, field) = (pool(1)?, pool(2)?, orbiting(100_000));
    for (name, strides) in [("strides off", false), ("strides on", true)] {
        let mut runs = [&one_thread, &two_threads].map(|pool| (pool, field.world(strides), 0.0));
        // The two take turns, so that a machine whose speed drifts favours neither.
        for turn in 1..=TURNS {
            for (pool, world, seconds) in &mut runs {
                *seconds += pool.install(|| time(|| world.advance_until(TICKS * turn / TURNS)));
            }
        }
        let [(one, one_end), (two, two_end)] = runs.map(|(_, world, seconds)| {
            (seconds / TICKS as f64, world.bodies().map(|id| world.motion(id)).collect::<Vec<_>>())
        });
        print_ratio(&format!("100,000 rocks, {name}, two threads"), two, "one thread", one);
        if one_end != two_end {
            return Err("the threads changed the result".into());
        }
    }
    let start = |pool: &rayon::ThreadPool| pool.install(|| Timeline::open(Source::open("ring")?));
    let mut runs = [(&one_thread, start(&one_thread)?, 0.0), (&two_threads, start(&two_threads)?, 0.0)];
    for turn in 1..=TURNS {
        for (pool, timeline, seconds) in &mut runs {
            *seconds += pool.install(|| time(|| _ = timeline.advance_until(TICKS * turn / TURNS)));
        }
    }
    print_ratio(
        "the scene `ring`, two threads",
        runs[1].2 / TICKS as f64,
        "one thread",
        runs[0].2 / TICKS as f64,
    );
    if runs[0].1.game().hash() == runs[1].1.game().hash() {
        Ok(())
    } else {
        Err("the threads changed `ring`".into())
    }
}

fn bytes_held() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

pub(crate) fn compare_sizes() -> Outcome {
    let [small, large] = [100_000, 1_000_000].map(|count| {
        let field = orbiting(count);
        let before = bytes_held();
        let mut world = field.world(true);
        let seconds = time_steps(&mut world, TICKS);
        println!("    {count} rocks hold {} bytes each", (bytes_held() - before) / count as isize);
        seconds / count as f64
    });
    print_ratio("a thousand rocks' tick among 100,000", 1000.0 * small, "among 1,000,000", 1000.0 * large);
    Ok(())
}

pub(crate) fn compare_intruders() -> Outcome {
    let field = orbiting(100_000);
    let centre =
        Motion { position: DVec2::X * 1.31584e8, velocity: DVec2::Y * 16_978.4, ..Motion::default() };
    let with = |radius: f64, mass: f64, offset: DVec2, velocity: DVec2| -> World {
        let mut world = field.world(true);
        let shape = world.add_shape(Shape::ball(radius));
        let motion =
            Motion { position: centre.position + offset, velocity: centre.velocity + velocity, ..centre };
        world.add_body(BodyDef::new(shape, mass, motion));
        world
    };
    let alone = time_steps(&mut field.world(true), TICKS);
    let slug = time_steps(&mut with(0.5, 5e3, DVec2::X * -1e5, DVec2::X * 6000.0), TICKS);
    let moonlet = time_steps(&mut with(2e4, 3e16, DVec2::Y * -6.1e4, DVec2::ZERO), TICKS);
    print_ratio("100,000 rocks alone: a tick", alone, "with a 6 km/s slug", slug);
    print_ratio("100,000 rocks alone: a tick", alone, "beside a 20 km ball", moonlet);
    Ok(())
}

pub(crate) fn count_allocations() -> Outcome {
    let calls = || ALLOCATOR.stats().allocations + ALLOCATOR.stats().reallocations;
    for (name, strides) in [("strides on", true), ("strides off", false)] {
        let mut world = orbiting(10_000).world(strides);
        world.advance_until(4 * TICKS);
        let (before, impacts) = (calls(), world.impact_count());
        time_steps(&mut world, TICKS);
        let (made, impacts) = (calls() - before, world.impact_count() - impacts);
        println!("  10,000 rocks, {name}: {made} allocations in {TICKS} ticks with {impacts} impacts");
    }
    Ok(())
}
