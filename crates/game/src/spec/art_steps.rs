//! How the lines of art are stored: as whole hundredths of a degree from each point to the next.
//!
//! Every state in a recording holds the scenario, and as floats the Earth's coasts would be most of each.

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serializer};

const STEPS_A_DEGREE: f64 = 100.0;

pub(super) fn serialize<S: Serializer>(lines: &[Vec<DVec2>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lines.iter().map(|line| {
        let mut last = DVec2::ZERO;
        let step = |point: &DVec2| {
            let whole = (*point * STEPS_A_DEGREE).round();
            (whole - std::mem::replace(&mut last, whole)).to_array().map(|step| step as i32)
        };
        line.iter().flat_map(step).collect::<Vec<_>>()
    }))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<DVec2>>, D::Error> {
    let line = |steps: Vec<i32>| {
        let mut whole = DVec2::ZERO;
        let point = |&[east, north]: &[i32; 2]| {
            whole += DVec2::new(east.into(), north.into());
            whole / STEPS_A_DEGREE
        };
        steps.as_chunks().0.iter().map(point).collect()
    };
    Ok(Vec::deserialize(deserializer)?.into_iter().map(line).collect())
}
