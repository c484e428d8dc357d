//! A celestial from close by. One bright line is the solid ground, and all that is fainter only gives it depth.

mod foreground;
mod land;
mod ridges;
mod sites;
mod structures;

use glam::{DVec2, FloatExt};
use land::Land;

use super::Painter;
use super::skyline::Skyline;
use crate::atlas::Page;
use crate::viewport::ramp;

/// What is left of the ground's line at night: from far off, and from close enough to land on it.
const NIGHT: [f64; 2] = [0.5, 0.8];

pub(super) fn draw(painter: &mut Painter<'_>, skyline: &Skyline<'_>, page: &Page) {
    let land = Land::new(skyline, page);
    ridges::draw(painter, &land);
    foreground::draw(painter, &land);
    solid_line(painter, &land);
    structures::draw(painter, &land);
    sites::draw(painter, &skyline.disc);
}

fn solid_line(painter: &mut Painter<'_>, land: &Land<'_>) {
    let disc = land.disc;
    let nearness = ramp(disc.size, 600.0, 4000.0);
    let night = 1.0.lerp(NIGHT[0], ramp(disc.size, 5.0, 30.0)).lerp(NIGHT[1], nearness);
    let mut start = None;
    for [from, to] in land.skyline.steps() {
        // Steps too short to see are drawn as one.
        let begun = start.take().filter(|&(angle, _)| angle == from.angle).map_or(from.at, |(_, at)| at);
        if begun.distance_squared(to.at) < 0.5 {
            start = Some((to.angle, begun));
            continue;
        }
        let angle = from.angle.midpoint(to.angle);
        let pen = painter
            .theme
            .pen(disc.color.mix(land.color_at(angle), nearness))
            .widen(1.3 + 0.3 * nearness as f32);
        painter.canvas.line(begun, to.at, pen.fade(disc.light.on_limb(DVec2::from_angle(angle), night)));
    }
}
