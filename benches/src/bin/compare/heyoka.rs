use std::process::Command;

use periapse_benches::{TICKS_PER_SECOND, low_orbit};
use periapse_physics::{DVec2, Motion};

use crate::Outcome;
use crate::timing::{best_time, print_ratio};

const MONTH: u64 = 30 * 86_400;
const YEAR: u64 = 31_557_600;
/// Both are limited by rounding alone, so after a month they should be this close to the exact orbit, m.
const AGREEMENT: f64 = 0.001;

pub(crate) fn compare() -> Outcome {
    let (start, probe) = low_orbit(true);
    let ours = best_time(|| start.clone().advance_until(YEAR * TICKS_PER_SECOND));

    let gm = start.celestials().next().ok_or("the orbit has no planet")?.1.gm;
    let Motion { position, velocity, .. } = start.motion(probe);
    let output = Command::new("python3")
        .args(["-c", include_str!("heyoka_orbit.py")])
        .args([gm, position.x, velocity.y, MONTH as f64, YEAR as f64].map(|number| number.to_string()))
        .output()
        .map_err(|error| format!("python3 did not start: {error}"))?;
    if !output.status.success() {
        return Err("it needs `pip install --only-binary heyoka heyoka mpmath`".into());
    }
    let numbers = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    let [theirs, x, y, exact_x, exact_y] = numbers[..] else {
        return Err("the script's answer was not five numbers".into());
    };
    print_ratio("a year in low orbit", ours, "heyoka at 1e-15", theirs);

    let mut world = start;
    world.advance_until(MONTH * TICKS_PER_SECOND);
    let [our_error, their_error] = [world.motion(probe).position, DVec2::new(x, y)]
        .map(|end| end.distance(DVec2::new(exact_x, exact_y)));
    println!(
        "    after a month we are {:.2} mm from Kepler's equation, and heyoka {:.2} mm",
        1e3 * our_error,
        1e3 * their_error
    );
    if our_error.max(their_error) < AGREEMENT { Ok(()) } else { Err("the engines did different work".into()) }
}
