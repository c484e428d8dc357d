//! Roots and minima of functions of one variable, in a bounded number of steps.

/// Enough bisections to exhaust an f64, should Newton's method never take hold.
const MAX_ITERATIONS: usize = 200;

/// The root of a rising function, by Newton's method inside a bracket that only shrinks.
///
/// `function` gives the value and the slope. `high` may be infinite; NaN counts as too high.
pub(crate) fn newton(function: impl Fn(f64) -> (f64, f64), mut low: f64, mut high: f64, guess: f64) -> f64 {
    let (mut x, mut last_step) = (guess, f64::INFINITY);
    for _ in 0..MAX_ITERATIONS {
        let (value, slope) = function(x);
        *(if value < 0.0 { &mut low } else { &mut high }) = x;
        let step = -value / slope;
        if slope.is_finite() && step.abs() <= 1e-13 * x.abs() {
            return x + step;
        }
        let converging = x + step > low && x + step < high && step.abs() < 0.5 * last_step;
        let next = match (converging, high.is_finite()) {
            (true, _) => x + step,
            (false, true) => 0.5 * (low + high),
            (false, false) => x + x.abs().max(1e-3),
        };
        if next == x {
            break;
        }
        (last_step, x) = ((next - x).abs(), next);
    }
    x
}

/// Where between `low` and `high` a condition comes true, to one part in 2^`halvings`. The answer is on the true side.
pub fn bisect(mut low: f64, mut high: f64, halvings: u32, mut holds: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..halvings {
        let middle = 0.5 * (low + high);
        *(if holds(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

/// Where between `low` and `high` a cost is least: the best of a coarse scan, narrowed by golden section. The cost may
/// be infinite in places, and need have only one dip near its least.
pub fn minimise(low: f64, high: f64, mut cost: impl FnMut(f64) -> f64) -> f64 {
    const SCAN: u32 = 8;
    const NARROWINGS: u32 = 14;
    const GOLDEN: f64 = 0.381_966_011_250_105;
    let step = (high - low) / f64::from(SCAN);
    let scan = (0..=SCAN).map(|index| low + step * f64::from(index)).map(|x| (x, cost(x)));
    let (mut best, mut least) = scan.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((low, f64::INFINITY));
    let (mut left, mut right) = ((best - step).max(low), (best + step).min(high));
    for _ in 0..NARROWINGS {
        let probe = best + GOLDEN * if right - best > best - left { right - best } else { left - best };
        let value = cost(probe);
        if value < least {
            *(if probe > best { &mut left } else { &mut right }) = best;
            (best, least) = (probe, value);
        } else {
            *(if probe > best { &mut right } else { &mut left }) = probe;
        }
    }
    best
}
