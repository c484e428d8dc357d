//! What a craft's engines and thrusters throw out, and the dust that it raises.

use glam::{DVec2, dvec2};
use periapse_game::{Craft, FlightModel, ThrusterKind};

use super::Painter;
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::ground;
use crate::hull::{self, ScreenPose};
use crate::viewport::{ramp, scatter};

/// How many times a real second a flame changes its length.
const FLICKER_RATE: f64 = 30.0;
/// The densities of air at which a plume is at its narrowest and its widest, kg/m³.
const THINNING: [f64; 2] = [1.0, 1e-3];
/// How far a jet carries to raise dust: so many of the vessel's radii, and so many metres more.
const JET_REACH: [f64; 2] = [4.0, 25.0];
/// Grains of dust in the air at once.
const GRAINS: u64 = 56;

/// About 1, and different in each frame.
pub(super) fn flicker(context: &DrawContext<'_>, seed: usize) -> f64 {
    let step = if context.status.paused { 0 } else { (context.age * FLICKER_RATE) as u64 };
    0.88 + 0.24 * scatter(step * 64 + seed as u64)
}

/// From 0 in thick air to 1 in a vacuum.
fn thinness(context: &DrawContext<'_>, craft: Craft<'_>) -> f64 {
    let ephemeris = context.game.world().ephemeris();
    let density = craft.primary().and_then(|id| {
        let celestial = ephemeris.celestial(id);
        let height = craft.motion().position.distance(celestial.motion.position) - celestial.radius;
        Some(ephemeris.atmosphere(id)?.density(height))
    });
    ramp(density.unwrap_or(0.0).max(THINNING[1]).ln(), THINNING[0].ln(), THINNING[1].ln())
}

pub(super) fn draw(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    craft: Craft<'_>,
    screen_pose: ScreenPose,
) {
    let (theme, class) = (painter.theme, craft.class());
    let (flame, core) = (theme.pen(theme.palette.flame), theme.pen(theme.palette.ship));
    let radius = screen_pose.pixels(craft.radius());
    let push = f64::from(craft.controls().forward);
    if matches!(class.flight, FlightModel::Arcade(_)) && push > 0.0 {
        let stern =
            screen_pose.point(DVec2::X * 0.7 * class.hull.iter().map(|point| point.x).fold(0.0, f64::min));
        let reach = -screen_pose.direction(0.0) * 1.6 * radius * push * flicker(context, 0);
        hull::plume(painter.canvas, stern, reach, 0.25 * radius, flame, core);
    }
    let strongest = class.thrusters.iter().map(|thruster| thruster.thrust).fold(0.0, f64::max);
    for (index, (thruster, firing)) in class.thrusters.iter().zip(craft.firings()).enumerate() {
        if firing.throttle == 0.0 {
            continue;
        }
        let nozzle = screen_pose.point(thruster.position);
        let back = -screen_pose.direction(thruster.direction_deg.to_radians() + firing.gimbal)
            * firing.throttle.signum();
        let power = firing.throttle.abs().sqrt() * flicker(context, index);
        if thruster.kind == ThrusterKind::Main && firing.throttle > 0.0 {
            let size = radius * (thruster.thrust / strongest).sqrt();
            let (reach, thinness) = (back * 1.25 * size * power, thinness(context, craft));
            hull::plume(painter.canvas, nozzle, reach, (0.06 + 0.04 * thinness) * size, flame, core);
            billow(painter, nozzle, reach, 0.06 * size, thinness);
        } else {
            let length = (0.3 * radius).clamp(painter.units(7.0), painter.units(60.0)) * (0.3 + 0.7 * power);
            let pen =
                if thruster.kind == ThrusterKind::Main { flame } else { theme.pen(theme.palette.accent) };
            hull::puff(painter.canvas, nozzle, back * length, pen);
        }
    }
    if let Some(keeping) = craft.station_keeping().filter(|keeping| keeping.force != DVec2::ZERO) {
        let to_rim = -screen_pose.vector(keeping.force).normalize_or_zero() * radius;
        hull::puff(painter.canvas, screen_pose.centre + to_rim, to_rim * 0.2 * flicker(context, 0), flame);
    }
}

/// The gas round a flame. Thick air squeezes it into a long jet with shock diamonds, and in thin air it fans out.
fn billow(painter: &mut Painter<'_>, nozzle: DVec2, reach: DVec2, throat: f64, thinness: f64) {
    const STEPS: u32 = 6;
    let (pen, across) = (painter.theme.pen(painter.theme.palette.flame), reach.normalize_or_zero().perp());
    for side in [-1.0, -0.55, 0.55, 1.0] {
        let point = |step: u32| {
            let along = f64::from(step) / f64::from(STEPS);
            let out = throat + 0.5 * thinness * reach.length() * along.powf(0.7);
            nozzle + reach * along * (1.9 - 0.7 * thinness) + across * out * side
        };
        for step in 0..STEPS {
            let left = 1.0 - f64::from(step) / f64::from(STEPS);
            painter.canvas.line(point(step), point(step + 1), pen.fade(0.4 * left * left));
        }
    }
    for knot in (0..4).map(f64::from).filter(|_| thinness < 0.6) {
        let (at, half) = (nozzle + reach * (0.5 + 0.3 * knot), reach * 0.1);
        let wide = across * throat * (0.6 - 0.1 * knot);
        let strength = (0.8 - 0.17 * knot) * ramp(thinness, 0.6, 0.1);
        painter.canvas.polygon([at - half, at + wide, at + half, at - wide], pen.fade(strength));
    }
}

/// Dust that flies from where a vessel's jet meets the ground: in straight lines in a vacuum, and in clouds in air.
pub(super) fn dust(painter: &mut Painter<'_>, context: &DrawContext<'_>, craft: Craft<'_>) {
    let Frame::Surface(id) = context.frame else { return };
    let (middle, radius) = context.circle(craft.object());
    let (up, (push, thrust)) =
        (ground::up(context, id, middle), craft.thrust_acceleration().normalize_and_length());
    let (carries, upright) = (JET_REACH[0] * radius + JET_REACH[1], push.dot(up));
    if upright < 0.3 {
        return;
    }
    let distance = ground::altitude_as_drawn(context, id, middle) / upright;
    let strength = ramp(distance - radius, carries, 0.25 * carries) * ramp(thrust, 0.2, 2.0);
    if strength <= 0.0 {
        return;
    }
    let (centre, spread) = (middle - push * distance, (2.0 * radius + 14.0) * (0.5 + 0.5 * strength));
    let (thickness, pen) = (1.0 - thinness(context, craft), painter.theme.pen(painter.theme.palette.rock));
    for grain in 0..GRAINS {
        let turns = context.time() * (1.6 - thickness) + scatter(grain);
        let [far, high] = [0, 1].map(|part| scatter((turns as u64 * GRAINS + grain) * 2 + part));
        let side = if grain % 2 == 0 { 1.0 } else { -1.0 };
        let place = |flown: f64| {
            let rise = (0.03 + 0.25 * high) * flown * (1.0 + thickness * (flown - 0.5));
            let out = dvec2(side * flown, rise) * spread * (0.4 + 0.6 * far);
            painter.viewport.point(ground::beneath(context, id, centre - up.perp() * out.x) + up * out.y)
        };
        let (flown, pen) = (turns.fract(), pen.fade(strength * (1.0 - turns.fract())));
        let (tail, head) = (place((flown - 0.12).max(0.0)), place(flown));
        if thickness > 0.5 && grain % 4 < 2 {
            let size = painter.viewport.pixels(spread * 0.09 * flown * (0.5 + high));
            let above = painter.viewport.direction(up);
            painter.canvas.arc(head + above * 0.5 * size, size, above.to_angle() - 2.0, 4.0, pen);
        } else {
            painter.canvas.line(tail, head, pen);
        }
    }
}
