//! Beacons and zones: circles on bodies that are noticed, not hit.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::handle::Index;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Sensor {
    Beacon {
        offset: DVec2,
        range: f64,
    },
    /// `inside` is sorted. Remembering it makes each entry one event, whatever rounding does at the rim.
    Zone {
        radius: f64,
        hits: u16,
        inside: Vec<Index>,
    },
}

impl Sensor {
    pub(crate) fn inside(&self) -> &[Index] {
        if let Self::Zone { inside, .. } = self { inside } else { &[] }
    }

    /// How far from its host's centre it can notice anything.
    pub(crate) fn reach(&self) -> f64 {
        match *self {
            Self::Beacon { offset, range } => offset.length() + range,
            Self::Zone { radius, .. } => radius,
        }
    }
}
