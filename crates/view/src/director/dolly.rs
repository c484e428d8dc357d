//! Moves smoothly from one shot to the next.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec4, dvec2, dvec4};

use super::shot::Shot;

/// How quickly each of the two stages of easing settles, per real second. With two, a move starts gently too.
const RATE: f64 = 4.5;
/// Beyond this warp the moves quicken with it, or the camera would fall behind an orbit.
const BRISK_WARP: f64 = 20.0;
/// A move that has less than this left, in spans or radians, is over.
const SETTLED: f64 = 2e-4;

/// Both stages, each as the logarithm of the span, the lean, and the angle of the screen's right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dolly {
    stages: [DVec4; 2],
    pub is_moving: bool,
}

impl Dolly {
    pub(super) fn at(shot: Shot) -> Self {
        Self { stages: [pack(shot); 2], is_moving: false }
    }

    pub(super) fn shot(&self) -> Shot {
        let now = self.stages[1];
        Shot { span: now.x.exp(), lean: dvec2(now.y, now.z), right: DVec2::from_angle(now.w) }
    }

    /// Takes up a span that something else has set, so that the next move starts from it.
    pub(super) fn set_span(&mut self, span: f64) {
        self.stages.iter_mut().for_each(|stage| stage.x = span.ln());
    }

    /// A still picture, with no time gone by, shows where the move ends.
    pub(super) fn advance(&mut self, towards: Shot, real_seconds: f64, warp: f64) -> Shot {
        let mut goal = pack(towards);
        goal.w = self.stages[0].w + (goal.w - self.stages[0].w + PI).rem_euclid(TAU) - PI;
        let left = (-RATE * (warp / BRISK_WARP).max(1.0) * real_seconds).exp();
        self.stages[0] = goal.lerp(self.stages[0], left);
        self.stages[1] = self.stages[0].lerp(self.stages[1], left);
        self.is_moving = real_seconds > 0.0 && self.stages.iter().any(|at| !at.abs_diff_eq(goal, SETTLED));
        if self.is_moving {
            return self.shot();
        }
        *self = Self::at(towards);
        towards
    }
}

fn pack(shot: Shot) -> DVec4 {
    dvec4(shot.span.ln(), shot.lean.x, shot.lean.y, shot.right.to_angle())
}
