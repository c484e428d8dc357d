//! A class's lines and exhaust, wherever it is drawn: in flight or on a blueprint.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Pen};
use periapse_game::{Class, Port};

use crate::viewport::ramp;

/// From a craft's own coordinates to pixels.
#[derive(Clone, Copy)]
pub(crate) struct ScreenPose {
    /// Its centre of mass on the screen.
    pub centre: DVec2,
    /// One metre along its nose, on the screen.
    pub nose: DVec2,
}

impl ScreenPose {
    pub(crate) fn point(self, local: DVec2) -> DVec2 {
        self.centre + self.vector(local)
    }

    pub(crate) fn vector(self, local: DVec2) -> DVec2 {
        self.nose.rotate(dvec2(local.x, -local.y))
    }

    /// The unit vector on the screen for an angle from the nose, in radians.
    pub(crate) fn direction(self, angle: f64) -> DVec2 {
        self.vector(DVec2::from_angle(angle)).normalize_or_zero()
    }

    pub(crate) fn pixels(self, metres: f64) -> f64 {
        metres * self.nose.length()
    }
}

/// Draws the outline, and as much of the detail as `radius` pixels can show.
pub(crate) fn outline(canvas: &mut Canvas, class: &Class, screen_pose: ScreenPose, radius: f64, pen: Pen) {
    let detail = ramp(radius / f64::from(pen.width), 10.0, 45.0);
    if detail > 0.0 {
        for line in &class.detail {
            canvas.polyline(
                line.iter().map(|&point| screen_pose.point(point)),
                pen.widen(0.85).fade(0.55 * detail),
            );
        }
    }
    canvas.polygon(
        class.hull.iter().map(|&point| screen_pose.point(point)),
        pen.widen(1.0 + 0.25 * detail as f32),
    );
}

/// Draws the turrets, each at its angle from the nose.
pub(crate) fn turrets(
    canvas: &mut Canvas,
    class: &Class,
    screen_pose: ScreenPose,
    angles: impl Iterator<Item = f64>,
    pen: Pen,
) {
    for (turret, angle) in class.turrets.iter().zip(angles) {
        let (pivot, barrel) = (screen_pose.point(turret.position), screen_pose.pixels(turret.barrel));
        if barrel > 2.5 {
            canvas.circle(pivot, 0.35 * barrel, pen.fade(0.8));
            canvas.line(pivot, pivot + screen_pose.direction(angle) * barrel, pen);
        }
    }
}

/// Draws a port as a pair of open jaws, `size` pixels to each side.
pub(crate) fn jaws(canvas: &mut Canvas, port: &Port, screen_pose: ScreenPose, size: f64, pen: Pen) {
    let (at, outward) =
        (screen_pose.point(port.position), screen_pose.direction(port.direction_deg.to_radians()) * size);
    let corners = [(0.6, 1.0), (0.0, 0.55), (0.0, -0.55), (0.6, -1.0)];
    canvas.polyline(corners.map(|(x, y)| at + outward.rotate(dvec2(x, y))), pen);
}

/// An engine's flame: nested leaves that fade to their tips. `reach` runs from the nozzle to the tip.
pub(crate) fn plume(
    canvas: &mut Canvas,
    nozzle: DVec2,
    reach: DVec2,
    half_width: f64,
    flame: Pen,
    core: Pen,
) {
    const PROFILE: [(f64, f64); 6] =
        [(0.0, 0.7), (0.1, 0.95), (0.25, 1.0), (0.5, 0.72), (0.75, 0.36), (1.0, 0.0)];
    let across = reach.normalize_or_zero().perp() * half_width;
    let between = Pen { color: flame.color.mix(core.color, 0.4), ..flame };
    for (length, width, pen) in [(1.0, 1.0, flame), (0.66, 0.62, between), (0.34, 0.3, core)] {
        for side in [-width, width] {
            let point = |(along, out): (f64, f64)| nozzle + reach * along * length + across * out * side;
            for pair in PROFILE.windows(2) {
                canvas.line(point(pair[0]), point(pair[1]), pen.fade(1.0 - 0.8 * pair[0].0));
            }
        }
    }
}

/// A thruster's puff: three rays that spread and fade.
pub(crate) fn puff(canvas: &mut Canvas, nozzle: DVec2, reach: DVec2, pen: Pen) {
    for (spread, length) in [(-0.24, 0.72), (0.0, 1.0), (0.24, 0.72)] {
        let ray = (reach + reach.perp() * spread) * length;
        canvas.line(nozzle + ray * 0.08, nozzle + ray * 0.55, pen);
        canvas.line(nozzle + ray * 0.55, nozzle + ray, pen.fade(0.45));
    }
}
