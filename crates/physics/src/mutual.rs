//! The celestials' pull on each other: one stride of the whole group.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::distant::{FEW_CELESTIALS, distant_pull};
use crate::motion::Turn;
use crate::series::{
    GravitySeries, ORDERS, STRIDE_SHARE, Series, for_each_order, nearest_on_chord, time_scale_squared,
};

/// A celestial and its path through the present stride.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Orb")]
pub(crate) struct CelestialRecord {
    pub(crate) gm: f64,
    pub(crate) radius: f64,
    pub(crate) turn: Turn,
    pub(crate) path: Series,
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
}

/// The series of the pull between two celestials, by their places.
pub(crate) type PairPull = ((usize, usize), GravitySeries<f64>);

/// Fills in gravity's terms on paths that hold a position and a velocity. Returns the shortest time scale.
/// `pulls` is scratch space, and is left empty: only its room is kept, which a copy does not pay for.
pub(crate) fn expand(records: &mut [CelestialRecord], pulls: &mut Vec<PairPull>) -> f64 {
    let time_scale = |pair| pair_time_scale_squared(records, pair);
    let shortest = pairs(records.len()).map(time_scale).fold(f64::INFINITY, f64::min).sqrt();
    // The term that an order settles gathers the acceleration first.
    let attract =
        |records: &mut [CelestialRecord], (first, second): (usize, usize), order: usize, term: DVec2| {
            let (first_gm, second_gm) = (records[first].gm, records[second].gm);
            records[first].path.terms[order + 2] += term * second_gm;
            records[second].path.terms[order + 2] -= term * first_gm;
        };
    for pair in pairs(records.len()) {
        let (a, b) = (&records[pair.0], &records[pair.1]);
        let [offset, velocity] = [0, 1].map(|power| b.path.terms[power] - a.path.terms[power]);
        let distant = || distant_pull(offset, velocity, a.gm.max(b.gm), STRIDE_SHARE * shortest);
        match (records.len() > FEW_CELESTIALS).then(distant).flatten() {
            Some(terms) => (0..2).for_each(|order| attract(records, pair, order, terms[order])),
            None => pulls.push((pair, GravitySeries::new(0.0))),
        }
    }
    for_each_order!(order < ORDERS => {
        for (pair, pull) in pulls.iter_mut() {
            let (a, b) = (&records[pair.0].path, &records[pair.1].path);
            let carry = if order == 0 { b.carry - a.carry } else { DVec2::ZERO };
            (pull.x[order], pull.y[order]) = (b.terms[order] - a.terms[order] + carry).into();
            attract(records, *pair, order, DVec2::from(pull.term((), order)));
        }
        for record in records.iter_mut() {
            record.path.integrate(order, record.path.terms[order + 2]);
        }
    });
    pulls.clear();
    shortest
}

fn pair_time_scale_squared(records: &[CelestialRecord], (first, second): (usize, usize)) -> f64 {
    let (a, b) = (&records[first], &records[second]);
    let apart = |power: usize| a.path.terms[power].distance_squared(b.path.terms[power]);
    time_scale_squared(apart(0), apart(1), a.gm + b.gm)
}

/// The two with the shortest time scale.
pub(crate) fn quickest_pair(records: &[CelestialRecord]) -> Option<(usize, usize)> {
    let time_scale = |pair| pair_time_scale_squared(records, pair);
    pairs(records.len()).min_by(|&a, &b| time_scale(a).total_cmp(&time_scale(b)))
}

/// Two that touch on their chords through the first `seconds`, which are a substep at most.
pub(crate) fn touching(records: &[CelestialRecord], seconds: f64) -> Option<(usize, usize)> {
    pairs(records.len()).find(|&(first, second)| {
        let (a, b) = (&records[first], &records[second]);
        let radii = a.radius + b.radius;
        let apart = |seconds: f64| b.path.position(seconds).minus(a.path.position(seconds));
        (b.path.terms[0] - a.path.terms[0]).abs().max_element() <= 2.0 * radii
            && nearest_on_chord(apart(0.0), apart(seconds)).length() <= radii
    })
}

/// The first tick of a stride of `ticks` by which two celestials have touched, and which two.
pub(crate) fn first_touch(records: &[CelestialRecord], ticks: u32, dt: f64) -> Option<(u32, usize, usize)> {
    let span = f64::from(ticks) * dt;
    // Most pairs could not come near, which their first terms show.
    let may_touch = |&(first, second): &(usize, usize)| {
        let (a, b) = (&records[first], &records[second]);
        let apart = |power: usize| (b.path.terms[power] - a.path.terms[power]).abs();
        apart(0).max_element()
            <= a.radius + b.radius + 4.0 * (apart(1) + apart(2) * span).element_sum() * span
    };
    let touch = |(first, second): (usize, usize)| {
        let (a, b) = (&records[first], &records[second]);
        let radii = a.radius + b.radius;
        let apart =
            |tick: u32| b.path.position(f64::from(tick) * dt).minus(a.path.position(f64::from(tick) * dt));
        // A stride is short beside every time scale, so the speed changes little and evenly within it.
        let speed = |seconds: f64| a.path.velocity(seconds).distance(b.path.velocity(seconds));
        let most_per_tick = 1.5 * speed(0.0).max(speed(span)) * dt;
        // Conservative advancement in whole ticks; within a tick of touching, the chord is tested. The speed above
        // is an estimate with a wide margin, not a strict bound.
        let mut tick = 0;
        while tick < ticks {
            let from = apart(tick);
            let clear_ticks = ((from.length() - radii) / most_per_tick) as u32;
            if clear_ticks == 0 && nearest_on_chord(from, apart(tick + 1)).length() <= radii {
                return Some((tick + 1, first, second));
            }
            tick = tick.saturating_add(clear_ticks.max(1));
        }
        None
    };
    let mut earliest = None;
    pairs(records.len())
        .filter(may_touch)
        .for_each(|pair| earliest = earliest.into_iter().chain(touch(pair)).min());
    earliest
}
