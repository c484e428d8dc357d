use periapse_benches::{Field, TICKS_PER_SECOND, earth_to_mars, low_orbit};

use crate::Outcome;
use crate::timing::{best_time, print_ratio, time, time_steps};

const DAY: u64 = 86_400 * TICKS_PER_SECOND;

/// Single ticks cost the same all the way, so their first day is timed and multiplied up.
pub(crate) fn compare_voyages() -> Outcome {
    let voyages =
        [("a month in low orbit", low_orbit as fn(bool) -> _, 30), ("Earth to Mars", earth_to_mars, 259)];
    for (name, voyage, days) in voyages {
        let ours = best_time(|| voyage(true).0.advance_until(days * DAY));
        let ticking = time(|| voyage(false).0.advance_until(DAY));
        print_ratio(name, ours, "strides off", ticking * days as f64);
    }
    Ok(())
}

pub(crate) fn compare_field() -> Outcome {
    let field = Field::orbiting(250_000, 0.01, 0.5);
    let [striding, ticking] =
        [true, false].map(|strides| time_steps(&mut field.world(strides), 300 * TICKS_PER_SECOND));
    print_ratio("250,000 orbiting rocks: a tick", striding, "strides off", ticking);
    Ok(())
}
