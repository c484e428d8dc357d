use std::time::{Duration, Instant};

use periapse_physics::World;

/// Seconds that `work` takes.
pub(crate) fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of as many runs as fit in half a second: for work too short to time once.
pub(crate) fn best_time(mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    let mut best = time(&mut work);
    while start.elapsed() < Duration::from_millis(500) {
        best = best.min(time(&mut work));
    }
    best
}

/// Mean seconds a tick, calling the public step once for each.
pub(crate) fn time_steps(world: &mut World, ticks: u64) -> f64 {
    time(|| (0..ticks).for_each(|_| world.step())) / ticks as f64
}

fn readable(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{:.2} {unit}", seconds / size)
}

/// Prints one row: the work, our time, what it is set beside, and how many times ours that is.
pub(crate) fn print_ratio(work: &str, ours: f64, beside: &str, theirs: f64) {
    println!(
        "  {work:<44} {:>10}   {beside:<22} {:>10} {:>10.2}×",
        readable(ours),
        readable(theirs),
        theirs / ours
    );
}
