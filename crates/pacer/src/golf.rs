//! Gravity golf: wait, push along the path or against it, and do that again.

use periapse_game::{Attitude, DVec2};

use crate::cockpit::Cockpit;
use crate::genes::Genes;

/// Seconds between looks at how near the hole is.
const LOOK: f64 = 0.3;

/// One push, with the seconds to wait before it and for which to burn, to start the search from.
pub(crate) type Stroke = (Attitude, f64, f64);

pub(crate) fn gene_count(strokes: &[Stroke]) -> usize {
    2 * strokes.len()
}

/// Returns how near it came to the first hole that it did not reach, m.
pub(crate) fn fly(strokes: &[Stroke], cockpit: &mut Cockpit, genes: &Genes, until: f64) -> f64 {
    let mut nearest = (0, f64::INFINITY);
    let mut coast = |cockpit: &mut Cockpit, seconds: f64| {
        let end = until.min(cockpit.game().time() + seconds);
        while let Some((ship, (index, goal))) =
            cockpit.ship().zip(cockpit.goal()).filter(|_| cockpit.game().time() < end - 0.05)
        {
            let frame = cockpit.game().anchor_motion(goal.anchor, 0.0).unwrap_or_default();
            let corners = goal.region.unwrap_or_default();
            let hole = frame.pose().transform_point(corners.iter().sum::<DVec2>() / corners.len() as f64);
            let distance = hole.distance(ship.motion().position);
            nearest = (index, if nearest.0 == index { distance.min(nearest.1) } else { distance });
            cockpit.wait(LOOK.min(end - cockpit.game().time()));
        }
    };
    for (number, &(attitude, wait, burn)) in strokes.iter().enumerate() {
        cockpit.hold(attitude);
        coast(cockpit, genes.near(2 * number, wait, wait / 2.0));
        cockpit.keys([1, 0, 0], false);
        coast(cockpit, genes.near(2 * number + 1, burn, burn / 5.0));
        cockpit.keys([0; 3], false);
    }
    coast(cockpit, f64::INFINITY);
    nearest.1
}
