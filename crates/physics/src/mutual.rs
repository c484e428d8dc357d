//! The celestials' pull on each other: one stride of the whole group.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::motion::Turn;
use crate::series::{GravitySeries, ORDERS, Series, time_scale_squared};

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

/// Fills in gravity's terms on paths that hold a position and a velocity. Returns the ticks they are good for.
pub(crate) fn expand(records: &mut [CelestialRecord], dt: f64, pulls: &mut Vec<GravitySeries<f64>>) -> u32 {
    pulls.resize(pairs(records.len()).count(), GravitySeries::new(0.0));
    for order in 0..ORDERS {
        // The term that this order settles gathers the acceleration first.
        for ((first, second), pull) in pairs(records.len()).zip(pulls.iter_mut()) {
            let (a, b) = (&records[first].path, &records[second].path);
            let carry = if order == 0 { b.carry - a.carry } else { DVec2::ZERO };
            (pull.x[order], pull.y[order]) = (b.terms[order] - a.terms[order] + carry).into();
            let term = DVec2::from(pull.term((), order));
            let (first_gm, second_gm) = (records[first].gm, records[second].gm);
            records[first].path.terms[order + 2] += term * second_gm;
            records[second].path.terms[order + 2] -= term * first_gm;
        }
        for record in records.iter_mut() {
            record.path.integrate(order, record.path.terms[order + 2]);
        }
    }
    let time_scale = |(first, second): (usize, usize)| {
        let (a, b) = (&records[first], &records[second]);
        let apart = |power: usize| a.path.terms[power].distance_squared(b.path.terms[power]);
        time_scale_squared(apart(0), apart(1), a.gm + b.gm)
    };
    let shortest = pairs(records.len()).map(time_scale).fold(f64::INFINITY, f64::min).sqrt();
    records.iter_mut().fold(u32::MAX, |_, record| record.path.limit_to(shortest, dt))
}

/// The first tick of a stride of `ticks` by which two celestials have touched, and which two.
pub(crate) fn first_touch(records: &[CelestialRecord], ticks: u32, dt: f64) -> Option<(u32, usize, usize)> {
    let touch = |(first, second): (usize, usize)| {
        let (a, b) = (&records[first], &records[second]);
        let span = f64::from(ticks) * dt;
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
            if clear_ticks == 0 {
                let step = apart(tick + 1) - from;
                let along = (-from.dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
                if (from + step * along).length() <= radii {
                    return Some((tick + 1, first, second));
                }
            }
            tick = tick.saturating_add(clear_ticks.max(1));
        }
        None
    };
    pairs(records.len()).filter_map(touch).min()
}
