//! The Lagrange points of a pair of celestials, on the map.

use std::f64::consts::FRAC_PI_3;

use glam::DVec2;
use periapse_game::{CelestialId, Object};
use periapse_orbits::bisect;

use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::frame::Frame;
use crate::symbols;

/// A point nearer than this to the lighter of the two would only hide it, in layout units.
const LEAST_GAP: f64 = 16.0;

/// L1 to L5, for a lighter body at (1, 0) that has the share `mu` of the pair's mass and goes counter-clockwise round
/// the heavier at the origin. On an ellipse the whole figure grows and shrinks with the distance between them.
fn points(mu: f64) -> [DVec2; 5] {
    // The acceleration along the line in the turning frame: centrifugal about the barycentre, less the two pulls. It
    // rises from −∞ to +∞ between each body and the next, or infinity, so each stretch has one root.
    let outward =
        |x: f64| x - mu - (1.0 - mu) * x.signum() / (x * x) - mu * (x - 1.0).signum() / (x - 1.0).powi(2);
    let root = |[low, high]: [f64; 2]| DVec2::X * bisect(low, high, 52, |x| outward(x) >= 0.0);
    let [l1, l2, l3] = [[0.0, 1.0], [1.0, 2.0], [-2.0, 0.0]].map(root);
    [l1, l2, l3, DVec2::from_angle(FRAC_PI_3), DVec2::from_angle(-FRAC_PI_3)]
}

/// The lighter of the pair to show: the one that the map turns with, else the target, else the ship's primary.
fn secondary(context: &DrawContext<'_>) -> Option<(CelestialId, CelestialId)> {
    if let Frame::Rotating(first, second) = context.frame {
        return Some((first, second));
    }
    let target = context.target.and_then(|target| target.object.celestial());
    let mut candidates = target.into_iter().chain(context.subject.and_then(Object::primary));
    candidates.find_map(|id| Some((context.game.world().ephemeris().parent_of(id)?, id)))
}

pub(crate) fn draw(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    let Some((first, second)) = secondary(context) else { return };
    let gm = |id| context.game.world().celestial(id).gm;
    let Some((heavy, light)) = context.game.object(first).zip(context.game.object(second)) else { return };
    let (origin, line) = (context.state(heavy), context.state(light) - context.state(heavy));
    let (mu, sense) = (gm(second) / (gm(first) + gm(second)), line.angular_rate().signum());
    let (color, beside) = (context.theme.palette.dim, painter.viewport.point(context.state(light).position));
    for (number, point) in (1..).zip(points(mu)).filter(|_| mu > 0.0) {
        let at =
            painter.viewport.point(origin.position + line.position.rotate(point * DVec2::new(1.0, sense)));
        if at.distance(beside) > painter.units(LEAST_GAP) && painter.viewport.area.contains(at) {
            symbols::plus(painter.canvas, at, painter.units(4.0), painter.theme.pen(color));
            painter.labels.add(Rank::Detail, at, painter.units(4.0), format!("L{number}"), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_each_point_gravity_just_supplies_the_turn() {
        for mu in [3e-6, 0.012_15, 0.5] {
            for point in points(mu) {
                let pull = |from: DVec2, mass: f64| (from - point) * mass / from.distance(point).powi(3);
                let left = pull(DVec2::ZERO, 1.0 - mu) + pull(DVec2::X, mu) + (point - DVec2::X * mu);
                assert!(left.length() < 1e-12, "{mu}: {point} is left with {left}");
            }
        }
    }

    #[test]
    fn those_of_the_moon_are_where_the_books_have_them() {
        let [l1, l2, l3, l4, _] = points(0.012_15).map(|point| point * 384_400.0);
        assert_eq!([l1.x, l2.x, l3.x].map(|km| (km / 100.0).round()), [3264.0, 4489.0, -3817.0]);
        assert!(l4.y > 0.0);
    }
}
